//! The strips that a game is played on.

use std::fmt;

use bingo::{Batch, Seed};

use crate::bad_input::{BadInput, refuse};
use crate::formats::runs::Runs;
use crate::text::{counted, grouped};
use crate::tickets::{Face, HallRules, Id};

/// There is a limit because the page of tickets ranks every ticket after each ball.
pub const MOST_STRIPS_IN_PLAY: u32 = 100_000;
/// The most ranges in a list of strips, which is saved on one line and searched for every claim.
const MOST_RUNS: usize = 400;

pub const WHOLE_STRIP: u8 = 6;

/// Some strips of one series, few enough to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InPlay {
    series: Seed,
    strips: Runs,
    /// Only this many of each strip's six tickets are in play, from its first.
    per_strip: u8,
}

impl InPlay {
    pub fn new(series: Seed, strips: Runs) -> Result<Self, BadInput> {
        if strips.count() > MOST_STRIPS_IN_PLAY {
            refuse!(
                "{} are too many to play: put {} at most in play",
                counted(strips.count(), "strip"),
                grouped(MOST_STRIPS_IN_PLAY)
            );
        }
        if strips.runs().len() > MOST_RUNS {
            refuse!("that list has over {MOST_RUNS} parts: join some into ranges");
        }
        Ok(Self {
            series,
            strips,
            per_strip: WHOLE_STRIP,
        })
    }

    pub fn of_batch(batch: Batch) -> Result<Self, BadInput> {
        Self::new(batch.series(), Runs::counting(batch.start(), batch.count()))
    }

    /// The strips with the same numbers in another `series`.
    pub fn on(&self, series: Seed) -> Self {
        Self {
            series,
            ..self.clone()
        }
    }

    /// Other `strips` of the same series, with as many tickets of each.
    pub fn with_strips(&self, strips: Runs) -> Result<Self, BadInput> {
        Self::new(self.series, strips)?.with_per_strip(self.per_strip)
    }

    pub fn with_per_strip(self, per_strip: u8) -> Result<Self, BadInput> {
        if !(1..=WHOLE_STRIP).contains(&per_strip) {
            refuse!("a book cannot have {per_strip} tickets of a strip: use 1 to 6");
        }
        Ok(Self { per_strip, ..self })
    }

    pub const fn per_strip(&self) -> u8 {
        self.per_strip
    }

    /// The IDs of one `strip`'s tickets that are in play, if the strip is.
    pub fn ids(&self, rules: HallRules, strip: u32) -> impl Iterator<Item = Id> + use<> {
        let series = self.series;
        (1..=self.per_strip).filter_map(move |place| rules.id(series, strip, place))
    }

    /// Every ticket in play, in order.
    pub fn tickets(&self, rules: HallRules) -> impl Iterator<Item = (Id, Face)> {
        let strips = self.batches().flat_map(move |batch| rules.strips(batch));
        strips.flat_map(|strip| strip.into_iter().take(self.per_strip.into()))
    }

    pub const fn series(&self) -> Seed {
        self.series
    }

    pub const fn strips(&self) -> &Runs {
        &self.strips
    }

    pub fn contains(&self, id: Id) -> bool {
        id.series() == self.series
            && self.strips.contains(id.strip())
            && id.place() <= self.per_strip
    }

    pub fn batches(&self) -> impl Iterator<Item = Batch> {
        let runs = self.strips.runs().iter();
        runs.flat_map(|run| Batch::new(self.series, *run.start(), run.end() - run.start() + 1))
    }

    /// The same strips as one batch, if they have no gap.
    pub fn as_batch(&self) -> Option<Batch> {
        self.batches()
            .next()
            .filter(|_| self.strips.runs().len() == 1)
    }
}

/// `series 7, strips 1-57, 60`.
impl fmt::Display for InPlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "series {}, {}", self.series, self.strips.named("strip"))
    }
}
