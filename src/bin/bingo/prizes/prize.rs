//! One prize, and verdicts on it.

use bingo::{NumberSet, Verdict, Way};
use serde::{Deserialize, Serialize};

use super::target::Target;
use crate::bad_input::{BadInput, refuse};
use crate::text::{counted, printable, quoted};
use crate::tickets::{HallRules, Places};

/// This is enough for any picture, with four turns in each of 25 positions.
const MOST_WAYS: usize = 100;
const LONGEST_NAME: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrizeRule {
    name: String,
    title: String,
    rules: HallRules,
    targets: Vec<Target>,
}

/// A prize as it is saved. Its ways to win are written out, so that a later catalogue cannot change it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedPrize {
    name: String,
    title: String,
    ways: Vec<String>,
}

impl PrizeRule {
    pub fn new(
        name: &str,
        title: &str,
        rules: HallRules,
        targets: Vec<Target>,
    ) -> Result<Self, BadInput> {
        if let Some(long) = [name, title]
            .into_iter()
            .find(|text| text.chars().count() > LONGEST_NAME)
        {
            refuse!(
                "{} is too long for a prize's name: use {LONGEST_NAME} characters at most",
                quoted(long)
            );
        }
        if !(1..=MOST_WAYS).contains(&targets.len()) {
            refuse!(
                "{} has {} to win: a prize has from 1 to {MOST_WAYS}",
                quoted(name),
                counted(targets.len(), "way")
            );
        }
        Ok(Self {
            name: printable(name),
            title: printable(title),
            rules,
            targets,
        })
    }

    /// Its name in flags and files: `two-lines`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// As a caller says it: `two lines`.
    pub fn title(&self) -> &str {
        &self.title
    }

    pub const fn rules(&self) -> HallRules {
        self.rules
    }

    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// Every place that is in at least one of its pictures.
    pub fn places(&self) -> NumberSet {
        self.targets
            .iter()
            .filter_map(|target| target.places())
            .flat_map(NumberSet::iter)
            .collect()
    }

    /// The ways to win it on `ticket`.
    pub fn ways(&self, ticket: &Places) -> Vec<Way> {
        let numbers = ticket.numbers();
        self.targets
            .iter()
            .map(|target| target.way(ticket, numbers))
            .collect()
    }

    pub fn judge(&self, ticket: &Places, calls: &[u8]) -> Verdict {
        Verdict::of(&self.ways(ticket), calls)
    }

    /// How many more numbers `ticket` needs, once those in `called` are out.
    pub fn to_go(&self, ticket: &Places, called: NumberSet) -> usize {
        self.ways(ticket)
            .iter()
            .map(|way| way.to_go(called))
            .min()
            .unwrap_or(0)
    }

    /// A lower bound on how many numbers a ticket needs marked to win this prize.
    pub fn fewest_numbers(&self) -> usize {
        let fewest = |target: &Target| match *target {
            Target::Places(places) => places.len(),
            Target::Any(count) => count,
            Target::Third(_) => 3,
            Target::LowestAndHighest => 2,
        };
        self.targets.iter().map(fewest).min().unwrap_or(0)
    }

    pub fn save(&self) -> SavedPrize {
        let ways = self
            .targets
            .iter()
            .map(|target| target.write(self.rules))
            .collect();
        SavedPrize {
            name: self.name.clone(),
            title: self.title.clone(),
            ways,
        }
    }
}

impl SavedPrize {
    pub fn read(self, rules: HallRules) -> Result<PrizeRule, BadInput> {
        let targets = self
            .ways
            .iter()
            .map(|way| Target::read(way, rules))
            .collect::<Result<_, _>>()?;
        PrizeRule::new(&self.name, &self.title, rules, targets)
    }
}

/// The number of the call that completed a claim with this `verdict`, if any of the `calls` did.
pub const fn completing_call(verdict: Verdict, calls: &[u8]) -> Option<usize> {
    match verdict {
        Verdict::Valid => Some(calls.len()),
        Verdict::Late { call, .. } => Some(call),
        Verdict::Incomplete { .. } => None,
    }
}

/// A verdict's one word, and the reason for it.
pub fn explain(verdict: Verdict, calls: &[u8]) -> (&'static str, String) {
    let at = |call: usize| format!("call {call} (ball {})", calls[call - 1]);
    match verdict {
        Verdict::Valid => ("Valid", format!("complete at {}", at(calls.len()))),
        Verdict::Late { call, .. } => (
            "Late",
            format!(
                "complete at {}, {} ago",
                at(call),
                counted(calls.len() - call, "ball")
            ),
        ),
        Verdict::Incomplete {
            missing, needed, ..
        } if needed < missing.len() => ("Incomplete", format!("missing any {needed} of {missing}")),
        Verdict::Incomplete { missing, .. } => ("Incomplete", format!("missing {missing}")),
    }
}
