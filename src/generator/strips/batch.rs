use std::collections::HashSet;
use std::fmt;

use super::id::TicketId;
use super::series::{Series, SeriesStrip, Strips};
use crate::generator::seed::Seed;

/// Why a series cannot give the strips asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The series has no such first strip.
    #[error("there is no strip {start}: strips count from 1 to {}", Series::STRIPS)]
    #[non_exhaustive]
    Start {
        /// The strip asked for.
        start: u32,
    },
    /// The count is 0.
    #[error("a count of 0 is no strips: ask for 1 or more")]
    Empty,
    /// The strips run past the end of the series.
    #[error(
        "{count} strips from strip {start} run past the end of the series, at {}: ask for {} at most",
        Series::STRIPS,
        Series::STRIPS - start + 1
    )]
    #[non_exhaustive]
    PastTheEnd {
        /// The first strip asked for.
        start: u32,
        /// How many were asked for.
        count: u32,
    },
    /// The series runs out before enough strips with unused layouts are found.
    #[error(
        "only {available} strips from strip {start} on have no layout twice: ask for {available} at most"
    )]
    #[non_exhaustive]
    TooFewLayouts {
        /// The first strip looked at.
        start: u32,
        /// How many strips there are to give.
        available: u32,
    },
}

/// One or more consecutive strips of a series, such as those printed for a night.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Batch {
    series: Seed,
    start: u32,
    count: u32,
}

impl Batch {
    /// `count` strips of `series`, from strip `start` on.
    pub fn new(series: Seed, start: u32, count: u32) -> Result<Self, BatchError> {
        if !(1..=Series::STRIPS).contains(&start) {
            Err(BatchError::Start { start })
        } else if count == 0 {
            Err(BatchError::Empty)
        } else if count > Series::STRIPS - start + 1 {
            Err(BatchError::PastTheEnd { start, count })
        } else {
            Ok(Self {
                series,
                start,
                count,
            })
        }
    }

    /// The series.
    pub const fn series(self) -> Seed {
        self.series
    }

    /// The number of the first strip.
    pub const fn start(self) -> u32 {
        self.start
    }

    /// The number of the last strip.
    pub const fn last(self) -> u32 {
        self.start + self.count - 1
    }

    /// How many strips there are.
    pub const fn count(self) -> u32 {
        self.count
    }

    /// Whether the ticket with this `id` is on one of the strips.
    pub fn contains(self, id: TicketId) -> bool {
        id.series() == self.series && (self.start..=self.last()).contains(&id.strip())
    }

    /// The strips, in order.
    pub fn strips(self) -> Strips {
        Series::new(self.series).range(self.start..self.last() + 1)
    }
}

/// As in `series 7, strips 1-40`.
impl fmt::Display for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            1 => write!(f, "series {}, strip {}", self.series, self.start),
            _ => write!(
                f,
                "series {}, strips {}-{}",
                self.series,
                self.start,
                self.last()
            ),
        }
    }
}

impl Series {
    /// `count` strips from `start` on in which no ticket layout comes twice.
    ///
    /// The filter passes over each strip that would reuse a layout; the rest keep their
    /// numbers and IDs. A whole series yields about 66,000. Being a filter, it
    /// takes time in proportion to the strips passed over, and favours rare shapes.
    pub fn distinct_layouts(
        &self,
        start: u32,
        count: u32,
    ) -> Result<impl ExactSizeIterator<Item = SeriesStrip> + use<>, BatchError> {
        // The count's upper limit is found below, by looking.
        Batch::new(self.number(), start, count.min(1))?;
        let mut used = HashSet::new();
        let mut kept = Vec::new();
        for number in start..=Self::STRIPS {
            let layouts = self.layouts(number);
            let is_fresh = |place: usize| {
                !used.contains(&layouts[place]) && !layouts[..place].contains(&layouts[place])
            };
            if (0..layouts.len()).all(is_fresh) {
                used.extend(layouts);
                kept.push(number);
            }
            if kept.len() == count as usize {
                break;
            }
        }
        let available = kept.len() as u32;
        if available < count {
            return Err(BatchError::TooFewLayouts { start, available });
        }
        let series = self.clone();
        Ok(kept.into_iter().map(move |number| series.make(number)))
    }
}
