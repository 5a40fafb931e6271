use std::fmt;

use crate::generator::set::NumberSet;
use crate::generator::ticket::Ticket;

/// Something to win on a 3x9 ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prize {
    /// Any one row.
    Line,
    /// Any two rows.
    TwoLines,
    /// All 15 numbers.
    House,
    /// Any five numbers.
    EarlyFive,
    /// The top row.
    Top,
    /// The middle row.
    Middle,
    /// The bottom row.
    Bottom,
    /// The first and last numbers of the top and bottom rows.
    Corners,
}

/// What a claim is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A winning pattern is complete, and holds the last ball called.
    Valid,
    /// The prize was complete before the last ball.
    #[non_exhaustive]
    Late {
        /// The call that completed it, counted from 1.
        call: usize,
    },
    /// No winning pattern is complete.
    #[non_exhaustive]
    Incomplete {
        /// The uncalled numbers of the nearest pattern.
        missing: NumberSet,
        /// How many of them it takes: all, except for early five.
        needed: usize,
    },
}

impl Prize {
    /// Every prize.
    pub fn all() -> impl Iterator<Item = Self> {
        use Prize::{Bottom, Corners, EarlyFive, House, Line, Middle, Top, TwoLines};
        [
            Line, TwoLines, House, EarlyFive, Top, Middle, Bottom, Corners,
        ]
        .into_iter()
    }

    /// Its name in flags and files, which never changes: `line`, `two-lines`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::TwoLines => "two-lines",
            Self::House => "house",
            Self::EarlyFive => "early-five",
            Self::Top => "top",
            Self::Middle => "middle",
            Self::Bottom => "bottom",
            Self::Corners => "corners",
        }
    }

    /// The prize with this [`name`](Self::name), in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|prize| prize.name().eq_ignore_ascii_case(name))
    }

    /// Judges a claim on `ticket` against the balls in the order called.
    pub fn judge(self, ticket: &Ticket, calls: &[u8]) -> Verdict {
        let lines = ticket.lines();
        let called = NumberSet::from(calls);
        let mut completions: Vec<usize> = Vec::new();
        self.each_pattern(&lines, |pattern, spare| {
            let done = |&call: &usize| (pattern - calls[..call].into()).len() <= spare;
            completions.extend((1..=calls.len()).find(done));
        });
        match completions.iter().min() {
            Some(_) if completions.contains(&calls.len()) => Verdict::Valid,
            Some(&call) => Verdict::Late { call },
            None => {
                let (missing, needed) = self.nearest(&lines, called);
                Verdict::Incomplete { missing, needed }
            }
        }
    }

    /// How many more numbers a ticket needs for this prize: 0 once it has them.
    ///
    /// It takes [`Ticket::lines`], so that those can be kept when many tickets
    /// are ranked after every ball.
    #[inline]
    pub fn to_go(self, lines: &[NumberSet; 3], called: NumberSet) -> usize {
        self.nearest(lines, called).1
    }

    #[inline]
    fn nearest(self, lines: &[NumberSet; 3], called: NumberSet) -> (NumberSet, usize) {
        let mut nearest = (NumberSet::EMPTY, usize::MAX);
        self.each_pattern(lines, |pattern, spare| {
            let missing = pattern - called;
            let needed = missing.len().saturating_sub(spare);
            if needed < nearest.1 {
                nearest = (missing, needed);
            }
        });
        nearest
    }

    /// Visits each pattern that wins this prize, with how many of its numbers may stay uncalled.
    #[inline]
    fn each_pattern(self, lines: &[NumberSet; 3], mut visit: impl FnMut(NumberSet, usize)) {
        let [top, middle, bottom] = *lines;
        let (patterns, spare): (&[NumberSet], usize) = match self {
            Self::Line => (lines, 0),
            Self::TwoLines => (&[top | middle, top | bottom, middle | bottom], 0),
            Self::House => (&[top | middle | bottom], 0),
            Self::EarlyFive => (&[top | middle | bottom], 10),
            Self::Top => (&[top], 0),
            Self::Middle => (&[middle], 0),
            Self::Bottom => (&[bottom], 0),
            Self::Corners => (&[top.ends() | bottom.ends()], 0),
        };
        for &pattern in patterns {
            visit(pattern, spare);
        }
    }
}

/// As a caller says it: `one line`, `full house`.
impl fmt::Display for Prize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Line => "one line",
            Self::TwoLines => "two lines",
            Self::House => "full house",
            Self::EarlyFive => "early five",
            Self::Top => "top line",
            Self::Middle => "middle line",
            Self::Bottom => "bottom line",
            Self::Corners => "corners",
        })
    }
}
