//! Two players' games, one after another.

use std::time::Instant;

use bingo::{Card, Draft, Duel};

use super::dealer::Dealer;
use super::name::Name;
use super::options::{Options, PlayMode};
use super::race::Race;
use super::round::Round;
use super::score::{GameResult, Score};
use super::wording::patterns;
use crate::pace::Pace;
use crate::prizes::prize::PrizeRule;

/// Every move in a game goes through here, so that the score counts each win once.
pub struct Table {
    pub names: [Name; 2],
    /// The person whose seat the computer has taken. They get it back, so that their record goes on.
    pub(super) sitting_out: Option<Name>,
    /// The cards for the next game. If there are two, they follow the same rules.
    pub(super) cards: [Option<Card>; 2],
    pub(super) options: Options,
    /// What wins, if not a line or the corners.
    pub(super) prize: Option<PrizeRule>,
    pub(super) score: Score,
    /// The player who picks first in the game of Pick that is under way, or else in the next.
    pub(super) first_pick: usize,
    /// The game at the table, which stays there once it is over.
    pub(super) round: Option<Round>,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            names: [0, 1].map(Name::unset),
            sitting_out: None,
            cards: [None; 2],
            options: Options::default(),
            prize: None,
            score: Score::default(),
            first_pick: 0,
            round: None,
        }
    }
}

impl Table {
    /// The same people with these `options`, and no cards or score.
    pub fn afresh(&self, options: Options) -> Self {
        let mut fresh = Self {
            names: self.names.clone(),
            sitting_out: self.sitting_out.clone(),
            options: self.options,
            ..Self::default()
        };
        fresh.set_options(options);
        fresh
    }

    pub const fn cards(&self) -> [Option<Card>; 2] {
        self.cards
    }

    pub const fn options(&self) -> Options {
        self.options
    }

    pub const fn prize(&self) -> Option<&PrizeRule> {
        self.prize.as_ref()
    }

    /// Takes effect from the next game, so the table is cleared.
    pub fn set_prize(&mut self, prize: Option<PrizeRule>) {
        self.prize = prize;
        self.round = None;
    }

    pub const fn score(&self) -> &Score {
        &self.score
    }

    pub const fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    pub fn is_under_way(&self) -> bool {
        self.round().is_some_and(|round| !round.is_over())
    }

    /// Whether it has a score or a ball drawn.
    pub fn has_been_played(&self) -> bool {
        self.score.wins != [0; 2] || self.round().is_some_and(|round| !round.balls().is_empty())
    }

    /// Whether a game or a match is begun and not finished.
    pub fn has_more_to_play(&self) -> bool {
        let is_in_match = self.options.first_to.is_some() && self.match_winner().is_none();
        self.has_been_played() && (self.is_under_way() || is_in_match)
    }

    /// `Ann 2-1 Bob, Pick, first to 3, at draw 12`.
    pub fn standing(&self) -> String {
        let [one, two] = self.names.each_ref().map(|name| name.shortened(12));
        let [first, second] = self.score().wins;
        let mut text = format!("{one} {first}-{second} {two}");
        if self.options.mode != PlayMode::Classic {
            text += &format!(", {}", self.options.mode.title());
        }
        match (self.options().first_to, self.match_winner()) {
            (Some(_), Some(_)) => text += ", match over",
            (Some(wins), None) => text += &format!(", first to {wins}"),
            (None, _) => {}
        }
        if let Some(round) = self.round().filter(|round| !round.is_over()) {
            text += &format!(", at draw {}", round.balls().len());
        }
        text
    }

    /// Whether nothing at all has been chosen or played.
    pub fn is_blank(&self) -> bool {
        let blank = Self::default();
        (&self.names, self.cards, self.options) == (&blank.names, blank.cards, blank.options)
            && self.prize.is_none()
            && !self.has_been_played()
    }

    pub fn match_winner(&self) -> Option<usize> {
        self.score.match_winner(self.options.first_to?)
    }

    /// The other player's card is dropped if it follows other rules.
    pub fn set_card(&mut self, player: usize, card: Card) {
        self.cards[1 - player].take_if(|other| other.rules() != card.rules());
        self.cards[player] = Some(card);
    }

    /// Takes effect from the next game, so the table is cleared. A new opponent
    /// or a new match starts from no score, and a match may be lengthened.
    pub fn set_options(&mut self, options: Options) {
        let has_new_opponent = options.computer.is_some() != self.options.computer.is_some();
        let has_new_match = options.first_to.is_some() && self.options.first_to.is_none();
        if has_new_opponent {
            let name = if options.computer.is_some() {
                self.sitting_out = Some(self.names[1].clone());
                Name::computer()
            } else {
                self.sitting_out.take().unwrap_or(Name::unset(1))
            };
            self.names[1] = name.apart_from(&self.names[0]);
            self.cards[1] = None;
        }
        if has_new_opponent || has_new_match || self.match_winner().is_some() {
            self.score = Score::default();
        }
        if options.first_to.is_none() {
            self.score.games.clear();
        }
        self.options = options;
        self.round = None;
    }

    /// Sets the pace that races start at. It cannot change once a race has a ball out.
    pub fn set_pace(&mut self, pace: Pace) {
        if let Some(round) = self.round.as_mut().filter(|round| round.balls().is_empty())
            && let Some(race) = round.race_mut()
        {
            race.set_pace(pace);
            self.options.pace = pace;
        }
    }

    /// Clears the table so that the cards can be changed. The computer will take another too.
    pub fn leave_table(&mut self) {
        self.round = None;
        if self.options.computer.is_some() {
            self.cards[1] = None;
        }
    }

    /// Starts a game if the players have their cards. After a match, it starts the next.
    pub fn start_round(&mut self, dealer: &mut Dealer) {
        if let ([Some(first), None], Some(_)) = (self.cards, self.options.computer) {
            self.cards[1] = Some(dealer.fill(Draft::new(first.rules())));
        }
        let [Some(first), Some(second)] = self.cards else {
            return;
        };
        let duel = Duel::new([first, second]).expect("set_card keeps both cards to the same rules");
        if self.match_winner().is_some() {
            self.score = Score::default();
        }
        self.round = Some(Round::new(
            &duel,
            self.options,
            self.prize(),
            self.first_pick,
            dealer,
        ));
    }

    /// Draws a ball in a game that is marked for the players.
    pub fn draw(&mut self) {
        self.play(|round| {
            round.draw();
        });
    }

    /// Calls one of the two balls on offer, for the player whose turn it is.
    pub fn pick(&mut self, ball: u8) {
        self.play(|round| round.pick(ball));
    }

    /// The ball that the computer picks, if it is the computer's turn.
    pub fn computers_pick(&self) -> Option<u8> {
        let round = self.round()?;
        let level = self.options.computer.filter(|_| {
            round
                .offer()
                .is_some_and(|offer| self.options.is_computer(offer.player))
        })?;
        round.choice_at(level)
    }

    /// A player marks a number in a race.
    pub fn mark(&mut self, player: usize, number: u8, now: Instant) {
        self.play(|round| round.mark(player, number, now));
    }

    /// Starts the countdown to a race, or to the rest of one that is paused.
    pub fn run(&mut self, now: Instant) {
        if let Some(race) = self.race_under_way() {
            race.clock.start(now);
        }
    }

    pub fn pause(&mut self, now: Instant) {
        if let Some(race) = self.race_under_way() {
            race.clock.pause(now);
        }
    }

    /// When [`Table::tick`] next has something to do.
    pub fn next_tick(&self) -> Option<Instant> {
        self.round().filter(|round| !round.is_over())?.next_tick()
    }

    pub fn tick(&mut self, now: Instant) {
        self.play(|round| round.tick(now));
    }

    fn race_under_way(&mut self) -> Option<&mut Race> {
        self.round
            .as_mut()
            .filter(|round| !round.is_over())?
            .race_mut()
    }

    /// Makes a move in the game under way, and scores it if it wins.
    fn play(&mut self, make_move: impl FnOnce(&mut Round)) {
        let Some(round) = self.round.as_mut().filter(|round| !round.is_over()) else {
            return;
        };
        make_move(round);
        let winners = round.winners();
        for (wins, won) in self.score.wins.iter_mut().zip(winners) {
            *wins = wins.saturating_add(won.into());
        }
        if round.is_won() && round.mode() == PlayMode::Pick {
            self.first_pick = 1 - self.first_pick;
        }
        if round.is_won() && self.options.first_to.is_some() {
            let won_with = [0, 1].map(|player| winners[player].then(|| patterns(round, player)));
            self.score.games.push(GameResult {
                draws: round.balls().len(),
                won_with,
            });
        }
    }
}
