//! The ways to win on a player's card.

use std::borrow::Cow;

use bingo::{Card, NumberSet, Pattern};

use super::options::Way;
use super::ways::five_lines;
use crate::prizes::prize::PrizeRule;
use crate::tickets::Face;

/// One way to win on one card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    pub name: Cow<'static, str>,
    pub numbers: NumberSet,
}

impl Goal {
    /// Those of Five lines, or of the `prize`, or else the usual 13.
    pub fn all(card: Card, way: Way, prize: Option<&PrizeRule>) -> Vec<Self> {
        if way == Way::FiveLines {
            let goal = |numbers| Self {
                name: "five lines".into(),
                numbers,
            };
            return five_lines::sets_of_five(&card)
                .into_iter()
                .map(goal)
                .collect();
        }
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
