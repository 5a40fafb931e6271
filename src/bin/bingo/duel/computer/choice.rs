//! Which ball the computer chooses, when it is its turn.

use bingo::{Bag, Luck, NumberSet, Seed};

use crate::duel::goal::Goal;
use crate::duel::options::Level;
use crate::duel::round::{Offer, Round};
use crate::duel::seat::Seat;
use crate::duel::ways::five_lines;

/// The ball of the `offer` that it picks at this `level`, with these balls `called`.
pub fn pick(round: &Round, called: NumberSet, offer: Offer, level: Level) -> u8 {
    let worth = |ball: u8| {
        let promise = |seat| promise(round.goals(seat), called.with(ball));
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

/// The number of its own card that it calls in Five lines. The `seed` settles a choice between equals.
pub fn call(round: &Round, seat: Seat, level: Level, seed: Seed) -> Option<u8> {
    let (card, called) = (round.cards()[seat]?, round.called());
    let lines = Vec::from_iter(five_lines::all().map(|line| line.numbers(&card) - called));
    let worth = |ball: u8| match level {
        Level::Easy => 0.0,
        // The fewer that its fullest line lacks, the better.
        Level::Normal => {
            let lacks = lines
                .iter()
                .filter(|line| line.contains(ball))
                .map(|line| line.len());
            -(lacks.min().unwrap_or_default() as f64)
        }
        Level::Hard => promise(round.goals(seat), called.with(ball)),
    };
    // The order is the same all game, so a pause cannot change its mind.
    let order = Bag::shuffled(card.numbers(), &mut Luck::seeded(seed));
    let (mut best, mut weighed) = (None, called);
    while let Some(ball) = order.next_after(weighed) {
        let worth = worth(ball);
        if best.is_none_or(|(_, most)| worth > most) {
            best = Some((ball, worth));
        }
        weighed = weighed.with(ball);
    }
    best.map(|(ball, _)| ball)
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
