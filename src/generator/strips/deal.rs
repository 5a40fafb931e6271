//! Stage 3: dealing the numbers.

use std::ops::RangeInclusive;

use rand::Rng;

use super::catalogue::Layout;
use super::split::Split;
use super::{COLUMN_SIZES, COLUMNS, LANES, TICKETS};
use crate::generator::random::Roll;
use crate::generator::ticket::{Columns, Ticket};

const TALLEST: usize = 11;
/// How many orders each pile has: 9!, 10! and 11!.
const ORDERS: [u64; COLUMNS] = {
    let mut orders = [3_628_800; COLUMNS];
    orders[0] /= 10;
    orders[COLUMNS - 1] *= 11;
    orders
};

/// The 90 numbers in a pile for each column, padded with zeros to the tallest.
///
/// Each number has a word to itself, since bytes side by side slow each other's swaps.
#[derive(Clone, Debug)]
pub struct Piles([[u32; TALLEST]; COLUMNS]);

impl Piles {
    pub fn in_order() -> Self {
        let pile = |mut range: RangeInclusive<u8>| {
            std::array::from_fn(|_| range.next().map_or(0, u32::from))
        };
        Self(Columns::Strip.ranges().map(pile))
    }

    /// A shuffle moves places without looking at what is in them. So two sets of
    /// piles, shuffled alike, still differ by the same relabelling of numbers.
    #[inline(always)]
    pub fn shuffled(&self, rng: &mut impl Rng) -> Layers {
        let mut layers = [[0; LANES]; TALLEST];
        for (column, mut pile) in self.0.iter().copied().enumerate() {
            let mut roll = Roll::new(rng, ORDERS[column]);
            // This is Fisher-Yates, with each number taken out as soon as its place is settled.
            for last in (0..TALLEST).rev() {
                if last < COLUMN_SIZES[column] {
                    let top = pile[last];
                    layers[last][column] =
                        std::mem::replace(&mut pile[roll.below(last + 1)], top) as u8;
                }
            }
        }
        Layers(layers)
    }
}

/// Piles that are ready to deal: the first number of each, then the second of each, and so on.
pub struct Layers([[u8; LANES]; TALLEST]);

impl From<Layers> for Piles {
    fn from(layers: Layers) -> Self {
        Self(std::array::from_fn(|column| {
            layers.0.map(|layer| layer[column].into())
        }))
    }
}

impl Layers {
    /// Gives a `ticket` one number from each pile, and more as the `split` says.
    #[inline(always)]
    pub fn deal(&self, ticket: u8, split: &Split, layout: Layout) -> Ticket {
        let extra = |nth: usize, column: usize| {
            self.0[TICKETS + nth][column] * split.gives(ticket, nth, column)
        };
        let [mut even, mut odd] = [[0; LANES]; 2];
        for (column, (even, odd)) in even.iter_mut().zip(&mut odd).enumerate() {
            // A ticket's two extras are listed together, so one is even and the other odd.
            *even = extra(0, column) | extra(2, column) | extra(4, column);
            *odd = extra(1, column) | extra(3, column);
        }
        Hand([self.0[usize::from(ticket)], even, odd]).arrange(layout)
    }
}

/// A ticket's numbers in each column, in any order, with 0 for none.
struct Hand([[u8; LANES]; 3]);

impl Hand {
    /// Sorts each column into the layout's cells, ascending downwards.
    #[inline(always)]
    fn arrange(&self, layout: Layout) -> Ticket {
        let [first, second, third] = &self.0;
        let [in_top, in_middle, in_bottom] = layout.filled();
        let mut rows = [[0; LANES]; 3];
        for column in 0..LANES {
            let (a, b, c) = (first[column], second[column], third[column]);
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            let median = a ^ b ^ c ^ low ^ high;
            // Zeros sort lowest, so a cell's number follows from how many cells below it are filled.
            let (top, middle, bottom) = (in_top[column], in_middle[column], in_bottom[column]);
            let over_one = if bottom { median } else { high };
            let over_two = if bottom { low } else { median };
            let on_top = if middle { over_two } else { over_one };
            rows[0][column] = if top { on_top } else { 0 };
            rows[1][column] = if middle { over_one } else { 0 };
            rows[2][column] = if bottom { high } else { 0 };
        }
        Ticket::trusted(rows.map(|row| std::array::from_fn(|column| row[column])))
    }
}
