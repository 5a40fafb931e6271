use std::iter::FusedIterator;
use std::ops::Range;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::catalogue::{CATALOGUE, Layout};
use super::deal::Piles;
use super::id::TicketId;
use super::split::Split;
use super::strip::Strip;
use super::{STRIPS, TICKETS};
use crate::generator::random;
use crate::generator::seed::{RangeError, Seed};
use crate::generator::ticket::Ticket;

/// What a generator is for. The top byte of its key keeps the three apart.
#[derive(Clone, Copy)]
enum Stream {
    /// One strip's worth of number sets in the base that all series share. With
    /// this key no set comes twice, as `tests/library/fairness.rs` shows.
    Base = 5,
    /// A series' offset into the base, and its relabelling.
    Series = 2,
    /// The layouts of one strip of one series.
    Layouts = 3,
}

impl Stream {
    #[inline]
    fn keyed(self, key: u64) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64((self as u64) << 56 | key)
    }
}

/// 10,000,000 fair strips, in which no two tickets hold the same 15 numbers.
///
/// Any strip takes constant time and memory, and is the same on every platform
/// and in every release. The first one in a process also builds 3 MB of tables.
///
/// ```
/// use bingo::{Seed, Series};
///
/// let series = Series::new(Seed::new(7)?);
/// assert_eq!(series.strips().nth(41), Some(series.strip(42)?));
/// # Ok::<(), bingo::RangeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Series {
    number: Seed,
    offset: u32,
    /// The order that every strip's shuffle starts from, which relabels the base.
    piles: Piles,
}

impl Series {
    /// How many strips a series has. They count from 1.
    pub const STRIPS: u32 = STRIPS;

    /// The series with this `number`.
    pub fn new(number: Seed) -> Self {
        let mut rng = Stream::Series.keyed(number.get().into());
        Self {
            number,
            offset: random::below(&mut rng, Self::STRIPS as usize) as u32,
            piles: Piles::in_order().shuffled(&mut rng).into(),
        }
    }

    /// Its number.
    pub const fn number(&self) -> Seed {
        self.number
    }

    /// The strip with this `number`, from 1 to [`Series::STRIPS`].
    pub fn strip(&self, number: u32) -> Result<SeriesStrip, RangeError> {
        RangeError::check(number.into(), 1..=Self::STRIPS).map(|number| self.make(number))
    }

    /// All its strips, in order.
    pub fn strips(&self) -> Strips {
        self.range(1..Self::STRIPS + 1)
    }

    pub(super) fn range(&self, numbers: Range<u32>) -> Strips {
        let series = self.clone();
        Strips {
            series,
            numbers,
            plans: None,
        }
    }

    pub(super) fn make(&self, number: u32) -> SeriesStrip {
        self.deal(&self.plan::<1>(number), number)
    }

    /// A strip's layouts, without the cost of dealing its numbers.
    pub(super) fn layouts(&self, number: u32) -> [Layout; TICKETS] {
        self.plan::<1>(number).layouts[0]
    }

    /// Plans `N` strips, from the `first`. A plan is read from large tables, and reading for
    /// several at once lets the waits for memory overlap.
    #[inline(never)]
    fn plan<const N: usize>(&self, first: u32) -> Plans<N> {
        let mut bases = std::array::from_fn(|index| self.base(first + index as u32));
        let splits = Split::draw(&mut bases);
        // The layouts are only pointed at here, and then read in one tight loop.
        let picks: [_; N] =
            std::array::from_fn(|index| self.lay_out(first + index as u32, &splits[index]));
        let mut layouts = [[Layout::default(); TICKETS]; N];
        let places = layouts.as_flattened_mut();
        for (place, &&layout) in places.iter_mut().zip(picks.as_flattened()) {
            *place = layout;
        }
        Plans {
            numbers: first..first + N as u32,
            bases,
            splits,
            layouts,
        }
    }

    /// Deals the strip with this `number`, which is among the `plans`.
    ///
    /// The tickets are spelt out, and all is inlined, so that the strip is built where it is
    /// wanted: to copy one that has just been written stalls the processor.
    #[inline(always)]
    fn deal<const N: usize>(&self, plans: &Plans<N>, number: u32) -> SeriesStrip {
        let index = (number - plans.numbers.start) as usize;
        let (split, layouts) = (&plans.splits[index], &plans.layouts[index]);
        let layers = self.piles.shuffled(&mut plans.bases[index].clone());
        let at = |place: u8| layers.deal(place, split, layouts[usize::from(place)]);
        SeriesStrip {
            series: self.number,
            number,
            strip: Strip([at(0), at(1), at(2), at(3), at(4), at(5)]),
        }
    }

    #[inline]
    fn base(&self, number: u32) -> Xoshiro256PlusPlus {
        Stream::Base.keyed(((self.offset + number - 1) % Self::STRIPS).into())
    }

    #[inline(always)]
    fn lay_out(&self, number: u32, split: &Split) -> [&'static Layout; TICKETS] {
        let mut rng = Stream::Layouts.keyed(u64::from(self.number.get()) << 24 | u64::from(number));
        let profiles = std::array::from_fn(|ticket| split.profile(ticket as u8));
        CATALOGUE.pick(&profiles, &mut rng)
    }
}

/// `N` strips in a row, before their numbers are dealt.
#[derive(Clone, Debug)]
struct Plans<const N: usize> {
    numbers: Range<u32>,
    /// The generators that made the splits, and go on to shuffle the numbers.
    bases: [Xoshiro256PlusPlus; N],
    splits: [Split; N],
    layouts: [[Layout; TICKETS]; N],
}

impl TicketId {
    /// The ticket that it names.
    pub fn ticket(self) -> Ticket {
        let strip = Series::new(self.series()).make(self.strip());
        strip.strip().tickets()[usize::from(self.place()) - 1]
    }
}

/// A strip that knows its place in a series, and so its tickets' IDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SeriesStrip {
    series: Seed,
    number: u32,
    strip: Strip,
}

impl SeriesStrip {
    /// The series that it is from.
    pub const fn series(&self) -> Seed {
        self.series
    }

    /// Its number in the series, from 1.
    pub const fn number(&self) -> u32 {
        self.number
    }

    /// The strip itself.
    pub const fn strip(&self) -> &Strip {
        &self.strip
    }

    /// The six tickets with their IDs, top to bottom.
    pub fn tickets(&self) -> impl Iterator<Item = (TicketId, &Ticket)> {
        let ids = (1..).map(|place| TicketId::trusted(self.series, self.number, place));
        ids.zip(self.strip.tickets())
    }
}

/// An iterator over consecutive strips of a series. Skipping ahead is free.
#[derive(Clone, Debug)]
pub struct Strips {
    series: Series,
    numbers: Range<u32>,
    plans: Option<Plans<ABREAST>>,
}

/// How many strips an iterator plans at once.
const ABREAST: usize = 16;

impl Iterator for Strips {
    type Item = SeriesStrip;

    fn next(&mut self) -> Option<SeriesStrip> {
        let number = self.numbers.next()?;
        self.plans.take_if(|plans| !plans.numbers.contains(&number));
        if self.plans.is_none() && self.numbers.len() < ABREAST {
            return Some(self.series.make(number));
        }
        let plans = self.plans.get_or_insert_with(|| self.series.plan(number));
        Some(self.series.deal(plans, number))
    }

    fn nth(&mut self, n: usize) -> Option<SeriesStrip> {
        self.numbers.nth(n).map(|number| self.series.make(number))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.numbers.size_hint()
    }
}

impl ExactSizeIterator for Strips {}

impl FusedIterator for Strips {}
