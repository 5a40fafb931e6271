//! What a hall hosts: one game, or a night of them.

use bingo::Seed;

use super::clock::Time;
use super::events::GameEvent;
use super::game::Game;
use super::night::{Night, NightEvent, Stage, Status};
use crate::bad_input::{BadInput, refuse};
use crate::tickets::Id;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HallState {
    Game(Game),
    Night(Night),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Game(GameEvent),
    Night(NightEvent),
}

impl HallState {
    /// The game that is on.
    pub fn game(&self) -> &Game {
        match self {
            Self::Game(game) => game,
            Self::Night(night) => night.game(),
        }
    }

    pub const fn night(&self) -> Option<&Night> {
        match self {
            Self::Game(_) => None,
            Self::Night(night) => Some(night),
        }
    }

    /// Every game with its index and status. A single game is like a night of one.
    pub fn games(&self) -> Vec<(usize, &Game, Status)> {
        match self {
            Self::Night(night) => night.games().collect(),
            Self::Game(game) if game.is_over() => vec![(0, game, Status::Played)],
            Self::Game(game) if game.has_begun() => vec![(0, game, Status::UnderWay)],
            Self::Game(game) => vec![(0, game, Status::ToPlay)],
        }
    }

    /// The night's title, which may be empty.
    pub fn title(&self) -> &str {
        self.night().map_or("", |night| night.programme().title())
    }

    /// The names of those who have a night's books 1, 2 and so on.
    pub fn players(&self) -> &[String] {
        self.night()
            .map_or(&[], |night| night.programme().players())
    }

    /// The name of the game with this index, which may be empty.
    pub fn game_name(&self, index: usize) -> &str {
        self.night()
            .map_or("", |night| &night.programme().games()[index].name)
    }

    pub fn stage(&self) -> Stage {
        self.night().map_or(Stage::Game, Night::stage)
    }

    /// The seed that it is rehearsed with, if it is.
    pub const fn seed(&self) -> Option<Seed> {
        match self {
            Self::Game(game) => game.setup_at_start().seed,
            Self::Night(night) => night.seed(),
        }
    }

    /// Whether the host is typing in balls from a real cage. In a night, that carries over to the next game.
    pub fn uses_a_cage(&self) -> bool {
        self.game().is_by_hand() || self.night().is_some_and(Night::is_by_hand)
    }

    /// Whether any ball has been called, even one that was then taken back.
    pub fn has_begun(&self) -> bool {
        self.night()
            .map_or_else(|| self.game().has_begun(), Night::has_begun)
    }

    pub fn is_under_way(&self) -> bool {
        match self {
            Self::Game(game) => game.is_under_way(),
            Self::Night(night) => night.has_begun() && night.stage() != Stage::Results,
        }
    }

    /// `game` or `night`.
    pub const fn noun(&self) -> &'static str {
        if self.night().is_some() {
            "night"
        } else {
            "game"
        }
    }

    /// Reads the ID of a ticket that may claim.
    pub fn claimant(&self, typed: &str) -> Result<Id, BadInput> {
        match self {
            Self::Game(game) => game.claimant(typed),
            Self::Night(night) => night.claimant(typed),
        }
    }

    pub fn apply(&mut self, event: Event, at: Option<Time>) -> Result<(), BadInput> {
        match (self, event) {
            (Self::Game(game), Event::Game(event)) => game.apply_at(event, at),
            (Self::Game(_), Event::Night(_)) => refuse!("this is one game, not a night"),
            (Self::Night(night), Event::Game(event)) => night.play(event, at),
            (Self::Night(night), Event::Night(event)) => night.apply(event, at),
        }
    }
}
