//! Stage 3: dealing the numbers.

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
#[derive(Clone, Copy, Debug)]
pub struct Piles([[u8; TALLEST]; COLUMNS]);

impl Piles {
    pub fn in_order() -> Self {
        Self(
            Columns::Strip
                .ranges()
                .map(|mut range| std::array::from_fn(|_| range.next().unwrap_or(0))),
        )
    }

    /// A shuffle moves places without looking at what is in them. So two sets of
    /// piles, shuffled alike, still differ by the same relabelling of numbers.
    #[inline]
    pub fn shuffled(mut self, rng: &mut impl Rng) -> Self {
        let mut rolls = ORDERS.map(|orders| Roll::new(rng, orders));
        // The piles take turns, since a swap just after another in the same pile must wait for it.
        for last in (1..TALLEST).rev() {
            for ((pile, roll), size) in self.0.iter_mut().zip(&mut rolls).zip(COLUMN_SIZES) {
                if last < size {
                    pile.swap(last, roll.below(last + 1));
                }
            }
        }
        self
    }

    /// Gives each ticket one number from each pile, and the rest as `split` says.
    #[inline]
    pub fn deal(&self, split: &Split, layouts: [Layout; TICKETS]) -> [Ticket; TICKETS] {
        let mut hands = [Hand::default(); TICKETS];
        for (column, (pile, takers)) in self.0.iter().zip(&split.extras).enumerate() {
            let (one_each, extras) = pile.split_at(TICKETS);
            for (hand, &number) in hands.iter_mut().zip(one_each) {
                hand.0[0][column] = number;
            }
            let mut before = u8::MAX;
            for (&taker, &number) in takers
                .iter()
                .zip(extras)
                .take(COLUMN_SIZES[column] - TICKETS)
            {
                // A ticket's two extras are listed together.
                let nth = 1 + usize::from(taker == before);
                hands[usize::from(taker)].0[nth][column] = number;
                before = taker;
            }
        }
        std::array::from_fn(|ticket| hands[ticket].arrange(layouts[ticket]))
    }
}

/// A ticket's first, second and third number in each column, with 0 for none.
#[derive(Clone, Copy, Default)]
struct Hand([[u8; LANES]; 3]);

impl Hand {
    /// Sorts each column into the layout's cells, ascending downwards.
    #[inline]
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
