//! Pick: two balls are offered, and the player whose turn it is picks one for both cards.

use bingo::NumberSet;

use super::goal::Goal;
use super::options::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Whose turn it is.
    pub player: usize,
    /// The two balls, in the order in which they came out of the bag.
    pub(super) drawn: [u8; 2],
}

impl Offer {
    /// The lower ball, and then the higher.
    pub fn balls(self) -> [u8; 2] {
        let [first, second] = self.drawn;
        [first.min(second), first.max(second)]
    }

    /// The ball that the computer would pick at this `level`. It is given only what a player
    /// sees: both cards' `goals`, and the balls `called`.
    pub(super) fn choose(self, level: Level, goals: &[Vec<Goal>; 2], called: NumberSet) -> u8 {
        let worth = |ball: u8| {
            let promise = |player: usize| promise(&goals[player], called.with(ball));
            match level {
                Level::Easy => 0.0,
                Level::Normal => promise(self.player),
                Level::Hard => promise(self.player) - promise(1 - self.player),
            }
        };
        // Between equals it takes the first out of the bag, which is to pick at random.
        let [first, second] = self.drawn;
        if worth(second) > worth(first) {
            second
        } else {
            first
        }
    }
}

/// How near a card with these `goals` is to winning. A goal counts four times as much for each
/// number less that it needs, and a win outweighs everything else.
fn promise(goals: &[Goal], marked: NumberSet) -> f64 {
    const WIN: f64 = 1e6;
    let to_go = goals.iter().map(|goal| goal.to_go(marked));
    if to_go.clone().any(|numbers| numbers == 0) {
        return WIN;
    }
    to_go
        .map(|numbers| 1.0 / (1_u64 << (2 * numbers)) as f64)
        .sum()
}
