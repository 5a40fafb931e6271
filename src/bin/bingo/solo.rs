//! A game alone on one strip, against a room of other strips. It is a hall's [`Game`] with no
//! host: each prize goes by itself to whoever completes it, and nothing is saved.

use bingo::{Bag, Batch, Luck, NumberSet, Series};

use crate::formats::runs::Runs;
use crate::hall::events::{Award, GameEvent};
use crate::hall::game::Game;
use crate::hall::in_play::InPlay;
use crate::hall::setup::GameSetup;
use crate::hall::standings::TicketsInPlay;
use crate::prizes::list::{PrizeIndex, PrizeList};
use crate::prizes::odds::any_full_by;
use crate::prizes::prize::PrizeRule;
use crate::tickets::{Face, HallRules, Id, Strip};

/// With this many other strips in the room, a player wins some prize in about two games of five.
pub const RIVALS: u32 = 5;

pub struct Solo {
    game: Game,
    bag: Bag,
    strip: Strip,
    room: TicketsInPlay,
    room_to_go: Option<usize>,
    /// What the player has marked by hand. There is none if every ball is marked for them.
    marks: Option<NumberSet>,
}

impl Solo {
    /// A game on the first strip of the `batch`. The room has the strips that follow it in its series.
    pub fn new(batch: Batch, rules: HallRules, is_by_hand: bool, luck: &mut Luck) -> Self {
        let own = batch.start();
        let first_rival = if own + RIVALS <= Series::STRIPS {
            own + 1
        } else {
            own - RIVALS
        };
        let room = InPlay::new(batch.series(), Runs::counting(first_rival, RIVALS))
            .expect("five strips are few enough");
        let prizes = match rules {
            HallRules::Ninety => PrizeList::usual(rules),
            HallRules::SeventyFive => {
                PrizeList::parse("line,two-lines,blackout", rules).expect("the catalogue has these")
            }
        };
        Self {
            game: Game::new(GameSetup {
                prizes,
                tickets: None,
                seed: None,
            }),
            bag: Bag::shuffled(rules.balls().collect(), luck),
            strip: rules.strips(batch).next().expect("a batch has a strip"),
            room: TicketsInPlay::new(rules, &room),
            room_to_go: None,
            marks: is_by_hand.then_some(NumberSet::EMPTY),
        }
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub const fn strip(&self) -> &Strip {
        &self.strip
    }

    pub const fn is_by_hand(&self) -> bool {
        self.marks.is_some()
    }

    pub fn marked(&self) -> NumberSet {
        self.marks.unwrap_or_else(|| self.game.called())
    }

    pub fn is_yours(&self, award: &Award) -> bool {
        self.strip.iter().any(|&(id, _)| award.ticket == Some(id))
    }

    /// The prize that is being played for, unless the game is over.
    pub fn prize(&self) -> Option<&PrizeRule> {
        Some(&self.game.prizes()[*self.game.playing_for().first()?].prize)
    }

    /// How many more numbers one of the player's tickets needs for that prize.
    pub fn to_go(&self, face: &Face) -> Option<usize> {
        Some(self.prize()?.to_go(&face.places(), self.marked()))
    }

    /// How many more numbers the room's nearest ticket needs for the prize that is being played for.
    pub const fn room_to_go(&self) -> Option<usize> {
        self.room_to_go
    }

    /// The numbers on the player's strip that were called before the last, and never marked.
    pub fn missed(&self) -> NumberSet {
        let own = self.strip.iter().fold(NumberSet::EMPTY, |all, (_, face)| {
            all | face.places().numbers()
        });
        let earlier = self
            .game
            .calls()
            .split_last()
            .map_or(&[][..], |(_, earlier)| earlier);
        (own & earlier.into()) - self.marked()
    }

    /// The numbers that one of the player's tickets has won its prizes with.
    pub fn winning_numbers(&self, id: Id) -> NumberSet {
        let places = id.face().places();
        let ways_of = |award: &Award| {
            let called = NumberSet::from(&self.game.calls()[..award.call]);
            let ways = self.game.prizes()[award.prize].prize.ways(&places);
            Vec::from_iter(ways.into_iter().filter(|way| way.to_go(called) == 0))
        };
        let own = self
            .game
            .awards()
            .iter()
            .filter(|award| award.ticket == Some(id));
        own.flat_map(ways_of)
            .flat_map(|way| way.numbers().iter())
            .collect()
    }

    /// How many of the prizes the player has won, or has a share of.
    pub fn prizes_won(&self) -> usize {
        self.game
            .prizes()
            .indices()
            .filter(|&prize| self.game.awards_of(prize).any(|award| self.is_yours(award)))
            .count()
    }

    /// Calls the next ball. Someone who marks by hand has until then to claim, so the room claims only now.
    pub fn draw(&mut self) {
        self.award(true);
        if let Some(ball) = self
            .bag
            .next_after(self.game.called())
            .filter(|_| !self.game.is_over())
        {
            self.game
                .apply(GameEvent::Draw(ball))
                .expect("the bag gives a ball that is not out");
            self.award(!self.is_by_hand());
        }
    }

    /// Marks `number` on every ticket that has it. Returns false if it has not been called.
    pub fn mark(&mut self, number: u8) -> bool {
        let is_called = self.game.called().contains(number);
        if is_called {
            self.marks = self.marks.map(|marks| marks.with(number));
            self.award(false);
        }
        is_called
    }

    /// The call that fills the first of the player's tickets, even if the game ends before it,
    /// and the exact chance that such a strip has a full ticket by then.
    pub fn first_house(&self) -> (usize, f64) {
        let tickets = self.strip.map(|(_, face)| face.places().numbers());
        let mut called = NumberSet::EMPTY;
        while !tickets.iter().any(|numbers| numbers.is_subset(called))
            && let Some(ball) = self.bag.next_after(called)
        {
            called = called.with(ball);
        }
        (
            called.len(),
            any_full_by(&tickets, called.len(), self.game.rules().last_ball().into()),
        )
    }

    /// Gives out every prize that can be claimed. Winning one may open the next to a ticket that has that too.
    fn award(&mut self, room_claims: bool) {
        loop {
            let mut claims = self.own_claims();
            // Once the last prize is won no ball follows, so the room must share it now or never.
            if claims.is_empty() && (room_claims || self.game.is_over()) {
                claims.extend(
                    self.room
                        .standings(&self.game)
                        .winners
                        .iter()
                        .flat_map(|winners| winners.awards()),
                );
            }
            if claims.is_empty() {
                break;
            }
            for claim in claims {
                self.game
                    .apply(claim)
                    .expect("the game has checked these claims");
            }
        }
        let nearest = self.room.standings(&self.game).nearest.first().copied();
        self.room_to_go = nearest.zip(self.prize()).map(|(nearest, prize)| {
            prize.to_go(&nearest.ticket.face().places(), self.game.called())
        });
    }

    fn own_claims(&self) -> Vec<GameEvent> {
        let claims_of = |prize: PrizeIndex| {
            let is_marked = move |face: &Face| {
                self.game.prizes()[prize]
                    .prize
                    .to_go(&face.places(), self.marked())
                    == 0
            };
            let winners = self.strip.iter().filter(move |(id, face)| {
                is_marked(face) && self.game.check_award(prize, Some(*id)).is_ok()
            });
            winners.map(move |&(id, _)| GameEvent::Award(prize, Some(id)))
        };
        self.game
            .open_prizes()
            .into_iter()
            .flat_map(claims_of)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use bingo::Seed;

    use super::*;

    fn solo(strip: u32, rules: HallRules, is_by_hand: bool, seed: u64) -> Solo {
        let batch = Batch::new(Seed::new(7).unwrap(), strip, 1).unwrap();
        Solo::new(
            batch,
            rules,
            is_by_hand,
            &mut Luck::seeded(Seed::new(seed).unwrap()),
        )
    }

    /// Each winner's prize, call and strip.
    fn results(solo: &Solo) -> Vec<(usize, usize, u32)> {
        let told = |award: &Award| (award.prize.get(), award.call, award.ticket.unwrap().strip());
        let mut results = Vec::from_iter(solo.game.awards().iter().map(told));
        results.sort_unstable();
        results
    }

    #[test]
    fn each_prize_goes_to_the_tickets_that_first_have_so_many_full_rows() {
        let mut wins = 0;
        for seed in 0..100 {
            let mut solo = solo(1, HallRules::Ninety, false, seed);
            (0..95).for_each(|_| solo.draw());
            let calls = solo.game.calls();
            let tickets = Vec::from_iter(
                HallRules::Ninety
                    .strips(Batch::new(Seed::new(7).unwrap(), 1, 6).unwrap())
                    .flatten(),
            );
            let mut expected = Vec::new();
            for prize in 0..3 {
                let winners_at = |call: usize| {
                    let is_full =
                        |row: &&[u8]| row.iter().all(|n| *n == 0 || calls[..call].contains(n));
                    let winners = tickets
                        .iter()
                        .filter(|(_, face)| face.rows().filter(is_full).count() > prize);
                    Vec::from_iter(winners.map(|(id, _)| (prize, call, id.strip())))
                };
                expected.extend(
                    (1..=calls.len())
                        .map(winners_at)
                        .find(|winners| !winners.is_empty())
                        .unwrap(),
                );
            }
            assert_eq!(results(&solo), expected);
            assert_eq!(
                solo.first_house().0 == calls.len(),
                expected.contains(&(2, calls.len(), 1))
            );
            wins += usize::from(expected.iter().any(|&(.., strip)| strip == 1));
        }
        assert!((25..55).contains(&wins), "{wins}");
    }

    #[test]
    fn marking_in_time_wins_the_same_and_not_marking_wins_nothing() {
        for (seed, rules) in (0..20).zip(
            [HallRules::Ninety, HallRules::SeventyFive]
                .into_iter()
                .cycle(),
        ) {
            let [mut marked_for_you, mut keen, mut idle] =
                [false, true, true].map(|is_by_hand| solo(Series::STRIPS, rules, is_by_hand, seed));
            for _ in 0..95 {
                marked_for_you.draw();
                idle.draw();
                keen.draw();
                assert!(keen.mark(*keen.game.calls().last().unwrap()));
            }
            assert_eq!(results(&keen), results(&marked_for_you));
            assert!(
                idle.game.is_over() && !idle.game.awards().iter().any(|award| idle.is_yours(award))
            );
        }
    }
}
