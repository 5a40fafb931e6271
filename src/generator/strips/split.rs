//! Stage 2: how each column's numbers are split among the six tickets.
//!
//! This decides fairness: a split must be as likely as the strips that it stands
//! for are many. Every ticket has one number in each column and six *extras*. A
//! ticket with `k` full columns has very nearly `1710 * (3/8)^k` layouts, and
//! with the ways to deal the numbers that makes a split's weight 1/4 for each
//! full column. A walk over the columns draws a split with just that weight, and
//! a rare rejection makes up for the "very nearly".

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rand::Rng;

use super::catalogue::{CATALOGUE, Profile};
use super::{COLUMN_SIZES, COLUMNS, LANES, TICKETS};
use crate::generator::random::{Roll, Weighted};

const EXTRAS_A_TICKET: u8 = 6;
const MOST_EXTRAS_A_COLUMN: usize = 5;

/// Stands for both a rank and a ticket where a column has no more extras.
const NOBODY: u8 = TICKETS as u8;

#[derive(Clone, Copy, Debug)]
pub struct Split {
    /// The ticket that gets each column's first extra, then its second, and so on. A column has 3, 4 or 5.
    takers: [[u8; LANES]; MOST_EXTRAS_A_COLUMN],
}

impl Split {
    /// A split from each of the generators. Each is what that generator alone would give.
    pub fn draw<const N: usize>(rngs: &mut [impl Rng; N]) -> [Self; N] {
        let mut splits = WALK.walk(rngs);
        for (split, rng) in splits.iter_mut().zip(rngs) {
            while !split.survives(rng) {
                [*split] = WALK.walk(std::array::from_mut(rng));
            }
        }
        splits
    }

    /// 1 if the `ticket` gets the `nth` extra of a `column`, and 0 if not.
    #[inline]
    pub fn gives(&self, ticket: u8, nth: usize, column: usize) -> u8 {
        u8::from(self.takers[nth][column] == ticket)
    }

    #[inline]
    pub fn profile(&self, ticket: u8) -> Profile {
        Profile::new(|column| {
            (0..MOST_EXTRAS_A_COLUMN)
                .map(|nth| self.gives(ticket, nth, column))
                .sum()
        })
    }

    /// Keeps each ticket with the ratio of its true layout count to the count
    /// that the walk took it to have: 1, 284/285, 512/513, 512/513.
    fn survives(&self, rng: &mut impl Rng) -> bool {
        const PARTS: usize = 2565;
        const MOST_LOST: usize = PARTS / 285;
        let lost = |ticket: u8| match CATALOGUE.of(self.profile(ticket)).len() {
            1710 => 0,
            639 => MOST_LOST,
            _ => PARTS / 513,
        };
        [0..3, 3..6].into_iter().all(|mut three| {
            let mut roll = Roll::new(rng, (PARTS as u64).pow(3));
            three.all(|ticket| {
                // Nearly every part keeps any ticket, which saves looking this one up.
                let part = roll.below(PARTS);
                part >= MOST_LOST || part >= lost(ticket)
            })
        })
    }
}

/// How many extras each ticket has had, ascending. Sorting makes the states few;
/// a ticket's place in this order is its *rank*.
type Had = [u8; TICKETS];

/// One way to hand out a column's extras.
#[derive(Clone, Copy, Default)]
struct Step {
    /// The rank that gets each extra.
    extras: [u8; MOST_EXTRAS_A_COLUMN],
    /// For each rank afterwards, the rank before.
    reorder: [u8; TICKETS],
    next: u16,
}

/// The steps from one state, each with its own weight times that of all the ways to finish after it.
type State = Weighted<Step>;

/// The states from which a strip can be finished. The last one is the start.
struct Walk(Vec<State>);

static WALK: LazyLock<Walk> = LazyLock::new(|| Builder::build().0);

impl Walk {
    /// Each step waits for memory, so several walks go abreast and share the wait.
    #[inline]
    fn walk<const N: usize>(&self, rngs: &mut [impl Rng; N]) -> [Split; N] {
        let takers = [[NOBODY; LANES]; MOST_EXTRAS_A_COLUMN];
        let mut splits = [Split { takers }; N];
        let mut rankings = [Ranking::START; N];
        let start = Step {
            next: self.0.len() as u16 - 1,
            ..Step::default()
        };
        let mut steps = [&start; N];
        for column in 0..COLUMNS {
            for (step, rng) in steps.iter_mut().zip(rngs.iter_mut()) {
                *step = self.0[usize::from(step.next)].pick(rng);
            }
            for ((step, split), ranking) in steps.iter().zip(&mut splits).zip(&mut rankings) {
                for (takers, &rank) in split.takers.iter_mut().zip(&step.extras) {
                    takers[column] = ranking.ticket(rank) as u8;
                }
                ranking.reorder(&step.reorder);
            }
        }
        splits
    }
}

/// The ticket at each rank. Words are quicker than bytes here, and with eight of them a lookup needs no check.
#[derive(Clone, Copy)]
struct Ranking([u32; 8]);

impl Ranking {
    const START: Self = Self([0, 1, 2, 3, 4, 5, NOBODY as u32, NOBODY as u32]);

    #[inline]
    fn ticket(&self, rank: u8) -> u32 {
        self.0[usize::from(rank) % self.0.len()]
    }

    #[inline]
    fn reorder(&mut self, ranks_before: &[u8; TICKETS]) {
        let tickets = ranks_before.map(|rank| self.ticket(rank));
        self.0[..TICKETS].copy_from_slice(&tickets);
    }
}

#[derive(Default)]
struct Builder {
    states: Vec<State>,
    /// Each state's index and the weight of all its completions, which is 0 at a
    /// dead end. The sum of the extras tells the column, so that is not in the key.
    known: BTreeMap<Had, (u16, u128)>,
}

impl Builder {
    /// The walk, and the weight of all its paths.
    fn build() -> (Walk, u128) {
        let mut builder = Self::default();
        builder.known.insert([EXTRAS_A_TICKET; TICKETS], (0, 1));
        let (_, total) = builder.visit(0, [0; TICKETS]);
        (Walk(builder.states), total)
    }

    fn visit(&mut self, column: usize, had: Had) -> (u16, u128) {
        if let Some(&known) = self.known.get(&had) {
            return known;
        }
        let mut steps = Vec::new();
        for given in handouts(COLUMN_SIZES[column] - TICKETS) {
            let after: Had = std::array::from_fn(|rank| had[rank] + given[rank]);
            if after.iter().any(|&extras| extras > EXTRAS_A_TICKET) {
                continue;
            }
            let mut reorder = [0, 1, 2, 3, 4, 5];
            reorder.sort_by_key(|&rank| after[usize::from(rank)]);
            let (next, completions) =
                self.visit(column + 1, reorder.map(|rank| after[usize::from(rank)]));
            if completions > 0 {
                // At most two tickets are full in one column, so 16 keeps this whole.
                let full = given.iter().filter(|&&extras| extras == 2).count();
                let step = Step {
                    extras: takers(given),
                    reorder,
                    next,
                };
                steps.push((step, completions * (16 >> (2 * full))));
            }
        }
        let known = (
            self.states.len() as u16,
            steps.iter().map(|(_, weight)| weight).sum(),
        );
        if !steps.is_empty() {
            self.states.push(State::new(&steps));
        }
        self.known.insert(had, known);
        known
    }
}

/// Every way to give `extras` to the six tickets, two at most to each.
fn handouts(extras: usize) -> impl Iterator<Item = [u8; TICKETS]> {
    (0..3_u16.pow(TICKETS as u32))
        .map(|code| [1, 3, 9, 27, 81, 243].map(|value| (code / value % 3) as u8))
        .filter(move |given| usize::from(given.iter().sum::<u8>()) == extras)
}

/// Lists each rank once for every extra that it is `given`.
fn takers(given: [u8; TICKETS]) -> [u8; MOST_EXTRAS_A_COLUMN] {
    let mut ranks = (0..)
        .zip(given)
        .flat_map(|(rank, n)| std::iter::repeat_n(rank, n.into()));
    std::array::from_fn(|_| ranks.next().unwrap_or(NOBODY))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_walk_weighs_as_much_as_all_the_strips() {
        // Undo the scaling: 1710 layouts a ticket, each column's factorial, a
        // half for each of the 36 extras, and 16 a column.
        let factorial = |n: usize| (1..=n).product::<usize>() as f64;
        let deals: f64 = COLUMN_SIZES.into_iter().map(factorial).product();
        let walked = Builder::build().1 as f64 * 1710_f64.powi(6) * deals / 2_f64.powi(72);
        // The walk overcounts the 4.6771e77 strips by the inverse of the chance to
        // survive, whose mean follows from the exact shares of full columns.
        let overcount = 0.388_329 + 0.504_372 * 285.0 / 284.0 + 0.107_299 * 513.0 / 512.0_f64;
        assert!((walked / overcount.powi(6) / 4.6771e77 - 1.0).abs() < 5e-5);
    }
}
