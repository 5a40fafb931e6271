//! One game: its board, and what its way to play adds to that.
//!
//! Each method here only hands on to the way's own file, by a match that has no catch-all.

use std::hash::{BuildHasher, RandomState};
use std::ops::Deref;
use std::time::Instant;

use bingo::{Card, NumberSet, Odds, Rules};
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::dealer::Dealer;
use super::moves::{Move, Refusal};
use super::options::Options;
use super::seat::Seat;
use super::ways::classic::Classic;
use super::ways::five_lines::FiveLines;
use super::ways::pick::{Offer, Pick};
use super::ways::race::Race;
use super::ways::{Drum, Moment, Turns, Way};
use crate::prizes::prize::PrizeRule;

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    /// Only a game at two computers has one, so that neither counts its win twice.
    pub id: Option<GameId>,
    pub(super) board: Board,
    pub(super) play: Play,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Play {
    Classic(Classic),
    Pick(Pick),
    Race(Box<Race>),
    FiveLines(FiveLines),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId(u32);

impl GameId {
    /// An ID is not taken from the dealer, whose seed would give two evenings the same ones.
    fn fresh() -> Self {
        Self(RandomState::new().hash_one(()) as u32)
    }
}

/// Most questions about a game are about its board, whatever the way.
impl Deref for Round {
    type Target = Board;

    fn deref(&self) -> &Board {
        &self.board
    }
}

impl Round {
    /// A game with no ball out. Whatever runs by itself in it is paused.
    pub fn new(
        rules: Rules,
        cards: [Option<Card>; 2],
        options: Options,
        prize: Option<&PrizeRule>,
        first: Seat,
    ) -> Self {
        let mut board = Board::new(rules, cards, |card| {
            (options.way.nature().goals)(card, prize)
        });
        let turns = Turns {
            first,
            pointed: None,
            is_paused: options.computer().is_some(),
        };
        let play = match options.way {
            Way::Classic => Play::Classic(Classic::default()),
            Way::Pick => Play::Pick(Pick::new(turns)),
            Way::Race => Play::Race(Box::new(Race::new(options.pace, &mut board))),
            Way::FiveLines => Play::FiveLines(FiveLines { turns }),
        };
        Self {
            id: options.has_guest().then(GameId::fresh),
            board,
            play,
        }
    }

    pub const fn play(&self) -> &Play {
        &self.play
    }

    pub const fn way(&self) -> Way {
        match self.play {
            Play::Classic(_) => Way::Classic,
            Play::Pick(_) => Way::Pick,
            Play::Race(_) => Way::Race,
            Play::FiveLines(_) => Way::FiveLines,
        }
    }

    /// `draw 12`, or `call 12` where nothing is drawn.
    pub fn progress(&self) -> String {
        format!("{} {}", self.way().nature().step, self.draws())
    }

    /// The balls still to come, for a game that is new or has just been opened.
    pub(super) fn fill_drum(&mut self, dealer: &mut Dealer) -> Drum {
        match &mut self.play {
            Play::Classic(_) | Play::Race(_) => Drum::shuffled(&mut self.board, dealer),
            Play::Pick(pick) => pick.fill_drum(&mut self.board, dealer),
            Play::FiveLines(_) => Drum::empty(),
        }
    }

    pub(super) fn apply(
        &mut self,
        seat: Seat,
        made: Move,
        drum: &mut Drum,
        moment: Moment,
    ) -> Result<(), Refusal> {
        let board = &mut self.board;
        match &mut self.play {
            Play::Classic(classic) => classic.apply(board, seat, made, drum, moment),
            Play::Pick(pick) => pick.apply(board, seat, made, drum),
            Play::Race(race) => race.apply(board, seat, made, moment),
            Play::FiveLines(game) => game.apply(board, seat, made),
        }
    }

    /// The moves that would take the game on, for the person in this `seat`.
    pub fn open_moves(&self, seat: Seat, now: Instant) -> Vec<Move> {
        match &self.play {
            _ if self.is_over() => Vec::new(),
            Play::Classic(_) => vec![Move::Draw { seen: self.draws() }],
            Play::Pick(pick) => pick.open_moves(self, seat),
            Play::Race(race) => race.open_moves(self, seat, now),
            Play::FiveLines(game) => game.open_moves(self, seat),
        }
    }

    /// Takes out what the `viewer` may not see. If they `sit_apart`, the other player is not at their screen.
    pub(super) fn hide_from(&mut self, viewer: Seat, sit_apart: bool) {
        match &mut self.play {
            _ if self.board.is_over() => {}
            Play::Classic(_) | Play::Pick(_) => {}
            Play::Race(race) => race.hide_if_stopped(&mut self.board),
            Play::FiveLines(_) if sit_apart => self.board.hide_card(viewer.other()),
            Play::FiveLines(_) => {}
        }
    }

    /// When something next happens with no move made.
    pub(super) fn next_tick(&self) -> Option<Instant> {
        match &self.play {
            Play::Race(race) => race.next_tick(self),
            Play::Classic(_) | Play::Pick(_) | Play::FiveLines(_) => None,
        }
    }

    /// Does the first thing that is due.
    pub(super) fn tick(&mut self, drum: &Drum, now: Instant) {
        match &mut self.play {
            Play::Race(race) => race.tick(&mut self.board, drum, now),
            Play::Classic(_) | Play::Pick(_) | Play::FiveLines(_) => {}
        }
    }

    pub const fn is_paused(&self) -> bool {
        match &self.play {
            Play::Classic(_) => false,
            Play::Pick(Pick { turns, .. }) | Play::FiveLines(FiveLines { turns }) => {
                turns.is_paused
            }
            Play::Race(race) => race.clock.is_paused(),
        }
    }

    pub(super) fn set_paused(&mut self, is_paused: bool, now: Instant) {
        match &mut self.play {
            Play::Classic(_) => {}
            Play::Pick(Pick { turns, .. }) | Play::FiveLines(FiveLines { turns }) => {
                turns.is_paused = is_paused
            }
            Play::Race(race) => race.set_paused(&self.board, is_paused, now),
        }
    }

    const fn turns(&self) -> Option<Turns> {
        match self.play {
            Play::Pick(Pick { turns, .. }) | Play::FiveLines(FiveLines { turns }) => Some(turns),
            Play::Classic(_) | Play::Race(_) => None,
        }
    }

    /// Who is to choose the next ball, if anyone is.
    pub fn turn(&self) -> Option<Seat> {
        match &self.play {
            Play::Pick(pick) => pick.offer(self).map(|offer| offer.seat),
            Play::FiveLines(game) => game.turns.next(self),
            Play::Classic(_) | Play::Race(_) => None,
        }
    }

    /// Refuses a call that the player in this `seat` may not make now.
    pub fn check_call(&self, seat: Seat, ball: u8) -> Result<(), Refusal> {
        match &self.play {
            Play::Pick(pick) => pick.check_call(self, seat, ball),
            Play::FiveLines(game) => game.check_call(self, seat, ball),
            Play::Classic(_) | Play::Race(_) => Err(Refusal::NotInThisGame),
        }
    }

    /// The two balls to pick from, if there are any.
    pub fn offer(&self) -> Option<Offer> {
        match &self.play {
            Play::Pick(pick) => pick.offer(self),
            Play::Classic(_) | Play::Race(_) | Play::FiveLines(_) => None,
        }
    }

    /// What a player sees as marked, which takes in a mark that is being held back.
    pub fn shown_marked(&self, seat: Seat) -> NumberSet {
        match &self.play {
            Play::Race(race) => race.shown_marked(self, seat),
            Play::Classic(_) | Play::Pick(_) | Play::FiveLines(_) => self.marked(seat),
        }
    }

    /// The odds after this many `draws`, in a way that has them.
    pub fn odds_after(&self, draws: usize) -> Option<Odds> {
        self.way()
            .nature()
            .has_odds
            .then(|| self.odds_at_random(draws))?
    }

    /// Who has chosen this `ball`, if anyone has.
    pub fn caller_of(&self, ball: u8) -> Option<Seat> {
        let out = self.balls().iter().take_while(|&&called| called != ball);
        Some(self.turns()?.after(out.count()))
    }

    /// Whether each card is known to have the `ball`. A hidden one has whatever its player has called.
    pub fn holders(&self, ball: u8) -> [bool; 2] {
        Seat::BOTH.map(|seat| match self.cards()[seat] {
            Some(card) => card.numbers().contains(ball),
            None => self.called().contains(ball) && self.caller_of(ball) == Some(seat),
        })
    }

    /// The ball that the player whose turn it is has shown that they will call.
    pub fn pointed(&self) -> Option<u8> {
        self.turns()?.pointed
    }
}
