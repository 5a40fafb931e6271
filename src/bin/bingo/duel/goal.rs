//! The ways to win on a player's card.

use bingo::{Card, NumberSet, Pattern};

use crate::prizes::prize::PrizeRule;
use crate::tickets::Face;

/// One way to win on one card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    pub name: String,
    pub numbers: NumberSet,
    pub crosses_centre: bool,
}

impl Goal {
    /// Those of the `prize`, or else the usual 13.
    pub fn all(card: Card, prize: Option<&PrizeRule>) -> Vec<Self> {
        let usual = |pattern: Pattern| Self {
            name: pattern.to_string(),
            numbers: pattern.numbers(&card),
            crosses_centre: pattern.covers(2, 2),
        };
        let Some(prize) = prize else {
            return Pattern::all().map(usual).collect();
        };
        let ways = prize.ways(&Face::from(card).places());
        ways.into_iter()
            .map(|way| Self {
                name: prize.title().to_owned(),
                numbers: way.numbers(),
                crosses_centre: false,
            })
            .collect()
    }

    /// How many of its numbers are not yet `marked`.
    pub fn to_go(&self, marked: NumberSet) -> usize {
        (self.numbers - marked).len()
    }
}
