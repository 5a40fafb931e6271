//! The wins so far, and who has won a match.

use super::options::FirstTo;
use super::seat::Seat;
use super::ways::Way;

/// How one game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameResult {
    /// A game that was saved before release 2.0 does not say.
    pub way: Option<Way>,
    pub draws: usize,
    /// What each player won with, as in `row 1, four corners`.
    pub won_with: [Option<String>; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// A shared win counts for both.
    pub wins: [u32; 2],
    /// The games of the match, if there is one.
    pub games: Vec<GameResult>,
}

impl Score {
    /// Whether any game of the match was played in another way than this one.
    pub fn strays_from(&self, way: Way) -> bool {
        self.games
            .iter()
            .any(|game| game.way.is_some_and(|played| played != way))
    }

    /// The player who has reached `first_to` and is ahead. While they are level, the match goes on.
    pub fn match_winner(&self, first_to: FirstTo) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| {
            self.wins[seat] >= first_to.get() && self.wins[seat] > self.wins[seat.other()]
        })
    }
}
