//! The rules of a match, and what the tests of each way to play share.

pub mod five_lines;
mod pick;
mod race;
mod rivalry;
pub mod seats;

use bingo::{Card, Draft, NumberSet, Rules, Seed};
use std::time::{Duration, Instant};

use super::dealer::Dealer;
use super::moves::{Move, Refusal};
use super::options::{Level, Opponent, Options, RacePace};
use super::referee::Referee;
use super::round::{Play, Round};
use super::seat::Seat::{self, One, Two};
use super::table::Table;
use super::ways::Way;
use super::ways::race::Race;
use crate::testing::first_to;

/// Balls that win for player 1, for player 2 and for both, on the cards of [`table`].
const FIRST: &[u8] = &[10, 14, 29, 33];
const SECOND: &[u8] = &[40, 34, 23, 17];
const BOTH: &[u8] = &[10, 14, 29, 35, 34, 32, 31, 33];

/// Player 1 holds 10 to 33 in order, and player 2 holds 40 down to 17.
fn table(options: Options) -> Table {
    let card = |number: fn(u8) -> u8| {
        Card::new(
            Rules::Classic,
            std::array::from_fn(|index| number(index as u8)),
        )
        .unwrap()
    };
    let mut table = Table::default();
    table.set_options(options);
    table.hand_in(One, card(|index| 10 + index));
    table.hand_in(Two, card(|index| 40 - index));
    table
}

impl Round {
    pub fn race(&self) -> Option<&Race> {
        match self.play() {
            Play::Race(race) => Some(race),
            _ => None,
        }
    }
}

/// A referee, on a clock of the test's own.
struct Game {
    referee: Referee,
    now: Instant,
}

impl Game {
    fn new(table: Table, dealer: Dealer) -> Self {
        let mut referee = Referee::new(dealer);
        referee.resume(table);
        Self {
            referee,
            now: Instant::now(),
        }
    }

    /// A first game on random cards, all of it settled by the `seed`.
    fn dealt(options: Options, seed: u64) -> Self {
        let mut dealer = Dealer::new(Seed::new(seed).ok(), None).unwrap();
        let mut table = Table::default().afresh(options);
        for seat in Seat::BOTH {
            table.hand_in(seat, dealer.fill(Draft::new(Rules::Classic)));
        }
        Self::new(table, dealer)
    }

    /// With no game begun, on the cards of [`table`].
    fn waiting(mut table: Table) -> Self {
        table.stages = [super::table::Stage::AtForm; 2];
        Self::new(table, Dealer::new(None, None).unwrap())
    }

    fn table(&self) -> &Table {
        self.referee.whole_table()
    }

    fn round(&self) -> &Round {
        self.table().round.as_ref().unwrap()
    }

    fn play(&mut self, seat: Seat, made: Move) -> Result<(), Refusal> {
        self.referee.play(seat, made, self.now)
    }

    fn draw(&mut self) -> Result<(), Refusal> {
        let seen = self.round().balls().len();
        self.play(One, Move::Draw { seen })
    }

    /// Calls the `ball` for whoever has the turn.
    fn call(&mut self, ball: u8) -> Result<(), Refusal> {
        let seen = self.round().balls().len();
        self.play(self.round().turn().unwrap(), Move::Call { ball, seen })
    }

    fn play_again(&mut self) {
        for seat in self.table().own_seats() {
            self.play(seat, Move::Ready(self.table().cards[seat].unwrap()))
                .unwrap();
        }
    }

    /// Plays a classic game with just these `balls`.
    fn replay(&mut self, balls: &[u8]) {
        self.referee.dealer = Dealer::new(None, Some(balls.to_vec())).unwrap();
        self.play_again();
        balls.iter().for_each(|_| self.draw().unwrap());
        // One draw too many, which must not count the win again.
        assert_eq!(self.draw(), Err(Refusal::NoGame));
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        while let Some(next) = self.referee.next_tick().filter(|&next| next <= end) {
            self.referee.tick(next);
        }
        self.now = end;
        self
    }
}

#[test]
fn a_shared_win_counts_for_both_and_the_match_goes_on_while_they_are_level() {
    let mut game = Game::waiting(table(Options {
        first_to: first_to(2),
        ..Options::default()
    }));
    for (balls, wins, winner) in [
        (FIRST, [1, 0], None),
        (&[10, 11][..], [1, 0], None),
        (SECOND, [1, 1], None),
        (BOTH, [2, 2], None),
        (BOTH, [3, 3], None),
        (SECOND, [3, 4], Some(Two)),
        // The next match.
        (FIRST, [1, 0], None),
        (BOTH, [2, 1], Some(One)),
    ] {
        game.replay(balls);
        let table = game.table();
        assert_eq!((table.score.wins, table.match_winner()), (wins, winner));
    }
    let games = Vec::from_iter(
        game.table()
            .score
            .games
            .iter()
            .map(|game| (game.draws, game.won_with.each_ref().map(Option::as_deref))),
    );
    assert_eq!(
        games,
        [
            (4, [Some("four corners"), None]),
            (8, [Some("four corners"), Some("row 2")])
        ]
    );
}

#[test]
fn the_score_outlives_a_change_of_options_unless_the_contest_is_another() {
    let to_three = Options {
        first_to: first_to(3),
        ..Options::default()
    };
    for (before, after, wins) in [
        (
            to_three,
            Options {
                first_to: first_to(5),
                way: Way::Race,
                ..to_three
            },
            [1, 0],
        ),
        (to_three, Options::default(), [1, 0]),
        (Options::default(), to_three, [0, 0]),
        (
            to_three,
            Options {
                opponent: Opponent::Computer(Level::Easy),
                ..to_three
            },
            [0, 0],
        ),
    ] {
        let mut game = Game::waiting(table(before));
        game.replay(FIRST);
        game.play(One, Move::SetOptions(after, None)).unwrap();
        assert_eq!(game.table().score.wins, wins, "{after:?}");
    }
}

#[test]
fn a_classic_round_agrees_with_the_librarys_duel_after_every_ball() {
    for (seed, rules) in (0..12).zip([Rules::Classic, Rules::SeventyFive].into_iter().cycle()) {
        let mut dealer = Dealer::new(Seed::new(seed).ok(), None).unwrap();
        let cards = [(); 2].map(|()| dealer.fill(Draft::new(rules)));
        let mut duel = bingo::Duel::new(cards).unwrap();
        let mut table = Table::default();
        Seat::BOTH
            .into_iter()
            .for_each(|seat| table.hand_in(seat, cards[seat]));
        let mut game = Game::new(table, dealer);
        while game.draw().is_ok() {
            let round = game.round();
            duel.play(*round.balls().last().unwrap()).unwrap();
            assert_eq!(round.winners(), duel.winners());
            assert_eq!(
                Seat::BOTH.map(|seat| round.needs(seat)),
                cards.map(|card| card.needs(duel.called()))
            );
            assert_eq!(round.odds_after(duel.balls().len()), Some(duel.odds()));
        }
    }
}
