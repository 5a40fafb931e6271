//! Which ball the computer chooses, when it is its turn.

use bingo::NumberSet;

use crate::duel::goal::Goal;
use crate::duel::options::Level;
use crate::duel::round::{Offer, Round};

/// The ball of the `offer` that it picks at this `level`.
pub fn pick(round: &Round, offer: Offer, level: Level) -> u8 {
    let worth = |ball: u8| {
        let promise = |seat| promise(round.goals(seat), round.called().with(ball));
        match level {
            Level::Easy => 0.0,
            Level::Normal => promise(offer.seat),
            Level::Hard => promise(offer.seat) - promise(offer.seat.other()),
        }
    };
    // Between equals it takes the first out of the bag, which is to pick at random.
    let [first, second] = offer.drawn;
    if worth(second) > worth(first) {
        second
    } else {
        first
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
