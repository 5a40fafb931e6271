use std::fmt;

use super::judge::{Verdict, Way};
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
        self.with_ways(&ticket.lines(), |ways| Verdict::of(ways, calls))
    }

    /// How many more numbers a ticket needs for this prize: 0 once it has them.
    ///
    /// The count takes [`Ticket::lines`], so that those can be kept when many tickets
    /// are ranked after every ball.
    #[inline]
    pub fn to_go(self, lines: &[NumberSet; 3], called: NumberSet) -> usize {
        self.with_ways(lines, |ways| {
            ways.iter().map(|way| way.to_go(called)).min().unwrap_or(0)
        })
    }

    /// Lends the ways to win it to `judge`, which saves allocating them.
    #[inline]
    fn with_ways<T>(self, lines: &[NumberSet; 3], judge: impl FnOnce(&[Way]) -> T) -> T {
        let [top, middle, bottom] = *lines;
        let all = top | middle | bottom;
        match self {
            Self::Line => judge(&lines.map(Way::all)),
            Self::TwoLines => judge(&[top | middle, top | bottom, middle | bottom].map(Way::all)),
            Self::House => judge(&[Way::all(all)]),
            Self::EarlyFive => judge(&[Way::any(5, all)]),
            Self::Top => judge(&[Way::all(top)]),
            Self::Middle => judge(&[Way::all(middle)]),
            Self::Bottom => judge(&[Way::all(bottom)]),
            Self::Corners => judge(&[Way::all(top.ends() | bottom.ends())]),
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
