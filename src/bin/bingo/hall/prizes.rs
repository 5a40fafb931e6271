//! The prizes of a night, and verdicts in words.

use bingo::{Prize, Verdict};
use serde::{Deserialize, Serialize};

use crate::text::counted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum PrizeList {
    /// One line, then two lines, then the full house
    #[default]
    Uk,
    /// Early five, each line, corners and the full house, all open at once
    Tambola,
}

impl PrizeList {
    pub const fn prizes(self) -> &'static [Prize] {
        use Prize::{Bottom, Corners, EarlyFive, House, Line, Middle, Top, TwoLines};
        match self {
            Self::Uk => &[Line, TwoLines, House],
            Self::Tambola => &[EarlyFive, Top, Middle, Bottom, Corners, House],
        }
    }

    /// The prize that must be awarded before `prize` can be claimed.
    pub fn before(self, prize: Prize) -> Option<Prize> {
        let stages = self.prizes().windows(2).find(|stages| stages[1] == prize);
        stages.filter(|_| self == Self::Uk).map(|stages| stages[0])
    }

    pub const fn label(self) -> &'static str {
        match self {
            Self::Uk => "UK",
            Self::Tambola => "tambola",
        }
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
