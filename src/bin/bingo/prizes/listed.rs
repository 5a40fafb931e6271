//! One prize as its game lists it: its place among the others, and what it is worth.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::prize::PrizeRule;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub prize: PrizeRule,
    /// The prizes of one stage are open together, once all those of earlier stages are won.
    pub stage: usize,
    /// 2 for the second prize of this name, and so on.
    pub nth: usize,
    /// What its winner gets, in the host's words. It may be empty.
    pub worth: String,
    /// Only a game's last prize can have one.
    pub jackpot: Option<Jackpot>,
}

/// A prize that has its worth only if it is complete `within` so many calls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Jackpot {
    pub within: usize,
    /// What it is worth after that. It may be empty.
    pub consolation: String,
}

impl Listed {
    /// Lists `prize` as the only prize of a game.
    pub fn alone(prize: &PrizeRule) -> Self {
        Self {
            prize: prize.clone(),
            stage: 0,
            nth: 1,
            worth: String::new(),
            jackpot: None,
        }
    }

    /// What it is worth to a ticket that completes it on this `call`.
    pub fn worth_at(&self, call: usize) -> &str {
        match &self.jackpot {
            Some(Jackpot {
                within,
                consolation,
            }) if call > *within => consolation,
            _ => &self.worth,
        }
    }

    /// Whether it has a jackpot, which a ticket that completes it on this `call` wins.
    pub fn pays_jackpot_at(&self, call: usize) -> bool {
        self.jackpot
            .as_ref()
            .is_some_and(|jackpot| call <= jackpot.within)
    }

    /// What it is worth, and on what terms: `£500 within 50 calls, then £50`.
    pub fn terms(&self) -> String {
        let Some(Jackpot {
            within,
            consolation,
        }) = &self.jackpot
        else {
            return self.worth.clone();
        };
        let then = if consolation.is_empty() {
            ""
        } else {
            ", then "
        };
        format!("{} within {within} calls{then}{consolation}", self.worth)
    }

    /// `full house (£50)`, or with a jackpot's terms.
    pub fn with_worth(&self) -> String {
        self.with(&self.terms())
    }

    /// Its name, and the `words` in brackets if there are any.
    pub fn with(&self, words: &str) -> String {
        match words.trim() {
            "" => self.to_string(),
            words => format!("{self} ({words})"),
        }
    }
}

/// `full house`, `second full house`.
impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.nth {
            1 => {}
            2 => f.write_str("second ")?,
            3 => f.write_str("third ")?,
            nth => write!(f, "{nth}th ")?,
        }
        f.write_str(self.prize.title())
    }
}
