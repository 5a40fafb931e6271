//! The ways to win on a player's card.

use std::borrow::Cow;

use bingo::{Card, NumberSet, Pattern};

use crate::prizes::prize::PrizeRule;
use crate::tickets::Face;

/// One way to win on one card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    pub name: Cow<'static, str>,
    pub numbers: NumberSet,
}

impl Goal {
    /// The ways of the `prize`, or else the usual 13.
    pub fn usual(card: Card, prize: Option<&PrizeRule>) -> Vec<Self> {
        let usual = |pattern: Pattern| Self {
            name: pattern.to_string().into(),
            numbers: pattern.numbers(&card),
        };
        let Some(prize) = prize else {
            return Pattern::all().map(usual).collect();
        };
        let ways = prize.ways(&Face::from(card).places());
        ways.into_iter()
            .map(|way| Self {
                name: prize.title().to_owned().into(),
                numbers: way.numbers(),
            })
            .collect()
    }

    /// How many of its numbers are not yet `marked`.
    pub fn to_go(&self, marked: NumberSet) -> usize {
        (self.numbers - marked).len()
    }
}

/// How near a card with these `goals` is to winning. A goal counts four times as much for each
/// number less that it needs, and a win outweighs everything else.
pub fn promise(goals: &[Goal], marked: NumberSet) -> f64 {
    const WIN: f64 = 1e6;
    let to_go = goals.iter().map(|goal| goal.to_go(marked));
    if to_go.clone().any(|numbers| numbers == 0) {
        return WIN;
    }
    to_go
        .map(|numbers| 1.0 / (1_u64 << (2 * numbers)) as f64)
        .sum()
}
