//! Exact odds, by inclusion-exclusion.
//!
//! "The card wins at this ball" is a signed sum, over unions of its patterns, of
//! "this ball is the union's last". For a union `U` of one card and `V` of the
//! other, look at the last ball of `U ∪ V`: if it is only in `V`, then `U` was done
//! first, and if it is in both, they were done together. So three sizes decide
//! each term, and the sum is a fraction of whole numbers.

use crate::generator::set::NumberSet;

/// The most numbers that two cards can hold between them.
const MOST_NUMBERS: usize = 48;
/// The least common multiple of 1 to 48, so every term is a whole count of these parts.
const PARTS: i128 = 442_720_643_463_713_815_200;

/// The duel's 13 patterns take fewer than 2^13 steps.
const MOST_STEPS: usize = 20_000;
/// A race costs the square of this. As in a duel, 13 patterns are always let through.
const MOST_UNIONS: usize = 3_000;
/// This limit keeps every sum within its type.
const LARGEST_COEFFICIENT: i64 = 1 << 12;

/// The chances of the three ways that a duel can end. They add up to 1.
///
/// They are worked out as exact fractions, so a chance is exactly 0 or 1 only if
/// that is certain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    alone: [f64; 2],
    both: f64,
}

impl Odds {
    /// Each player's chance of winning alone.
    pub const fn alone(&self) -> [f64; 2] {
        self.alone
    }

    /// The chance that both win on the same ball.
    pub const fn both(&self) -> f64 {
        self.both
    }

    /// The odds of a race to complete a pattern, between two cards with these `patterns`,
    /// if the balls not yet `called` come in random order.
    ///
    /// There are none if a card has no pattern, if its patterns hold over 24 numbers between
    /// them, or if they overlap in so many ways that this would take much longer than
    /// [`Duel::odds`](crate::Duel::odds).
    pub fn of_race(patterns: [&[NumberSet]; 2], called: NumberSet) -> Option<Self> {
        let numbers = patterns.map(|patterns| {
            patterns
                .iter()
                .fold(NumberSet::EMPTY, |all, &pattern| all | pattern)
        });
        if numbers
            .iter()
            .any(|numbers| !(1..=MOST_NUMBERS / 2).contains(&numbers.len()))
        {
            return None;
        }
        let [first, second, both] = match patterns
            .map(|patterns| patterns.iter().any(|pattern| pattern.is_subset(called)))
        {
            [true, false] => [PARTS, 0, 0],
            [false, true] => [0, PARTS, 0],
            [true, true] => [0, 0, PARTS],
            [false, false] => {
                let shared = numbers[0] & numbers[1];
                race(
                    unions(patterns[0], called, shared)?,
                    &unions(patterns[1], called, shared)?,
                )
            }
        };
        Some(Self {
            alone: [chance(first), chance(second)],
            both: chance(both),
        })
    }
}

fn chance(parts: i128) -> f64 {
    let chance = parts as f64 / PARTS as f64;
    // Rounding must not turn a near-certainty into one.
    if parts < PARTS {
        chance.min(1_f64.next_down())
    } else {
        chance
    }
}

/// A union of patterns, less the balls that are out.
#[derive(Clone, Copy)]
struct Union {
    size: usize,
    /// Its numbers that are on both cards, a bit each.
    shared: u32,
    coefficient: i64,
}

/// A union has 24 numbers at most, so this many values cover any size or overlap.
const SIZES: usize = 32;

/// The parts in which the first card wins alone, the second does, and both do.
fn race(mut ours: Vec<Union>, theirs: &[Union]) -> [i128; 3] {
    let overlaps = Overlaps::new(theirs);
    let mut keys = vec![0; theirs.len()];
    let coefficients: Vec<i64> = theirs.iter().map(|v| v.coefficient).collect();
    let mut by_size = [[0_i64; 3]; MOST_NUMBERS + 1];
    // Unions that are alike in all but their numbers share one tally.
    ours.sort_unstable_by_key(|u| (u.size, u.coefficient));
    for alike in
        ours.chunk_by(|one, next| (one.size, one.coefficient) == (next.size, next.coefficient))
    {
        // The coefficients of the other card's unions, by size and by overlap.
        let mut sums = [0_i64; SIZES * SIZES];
        for u in alike {
            overlaps.with(u.shared, &mut keys);
            for (&key, coefficient) in keys.iter().zip(&coefficients) {
                sums[usize::from(key) % (SIZES * SIZES)] += coefficient;
            }
        }
        let u = alike[0];
        for (v_size, sums) in sums.chunks(SIZES).enumerate().take(MOST_NUMBERS / 2 + 1) {
            for (overlap, sum) in sums.iter().enumerate().take(u.size.min(v_size) + 1) {
                let last_balls = [v_size - overlap, u.size - overlap, overlap];
                let totals = &mut by_size[u.size + v_size - overlap];
                for (total, balls) in totals.iter_mut().zip(last_balls) {
                    *total += u.coefficient * sum * balls as i64;
                }
            }
        }
    }
    std::array::from_fn(|outcome| {
        (1..=MOST_NUMBERS)
            .map(|size| i128::from(by_size[size][outcome]) * (PARTS / size as i128))
            .sum()
    })
}

/// How much any set of the shared numbers overlaps each of one card's unions.
///
/// There are millions of such pairs. Counting the bits of each took most of the time, where
/// adding up four rows of a table does many at once.
struct Overlaps {
    /// For each quarter of the 24 bits and each of its values, the overlap with every union.
    rows: Vec<Vec<u8>>,
    /// Where each union's size starts in a tally.
    starts: Vec<u16>,
}

impl Overlaps {
    const BITS: usize = 6;
    const VALUES: usize = 1 << Self::BITS;

    fn new(unions: &[Union]) -> Self {
        let mut rows: Vec<Vec<u8>> = Vec::new();
        for quarter in 0..4 {
            let first = rows.len();
            rows.push(vec![0; unions.len()]);
            // The values with a bit are those without it, plus one for each union that has it.
            for bit in quarter * Self::BITS..(quarter + 1) * Self::BITS {
                let has_bit: Vec<u8> = unions
                    .iter()
                    .map(|union| (union.shared >> bit & 1) as u8)
                    .collect();
                for without in first..rows.len() {
                    rows.push(
                        rows[without]
                            .iter()
                            .zip(&has_bit)
                            .map(|(count, one)| count + one)
                            .collect(),
                    );
                }
            }
        }
        Self {
            rows,
            starts: unions
                .iter()
                .map(|union| (union.size * SIZES) as u16)
                .collect(),
        }
    }

    /// Sets each union's key in a tally: its size times [`SIZES`], plus its overlap with `shared`.
    fn with(&self, shared: u32, keys: &mut [u16]) {
        let row = |quarter: usize| {
            &self.rows[quarter * Self::VALUES
                + (shared as usize >> (quarter * Self::BITS)) % Self::VALUES][..keys.len()]
        };
        let ([a, b, c, d], starts) = ([0, 1, 2, 3].map(row), &self.starts[..keys.len()]);
        for (index, key) in keys.iter_mut().enumerate() {
            *key = starts[index] + u16::from(a[index] + b[index] + c[index] + d[index]);
        }
    }
}

/// The unions with a coefficient other than 0: for a duel before its first ball,
/// 1,891 besides the empty one, which a win never rests on.
fn unions(patterns: &[NumberSet], called: NumberSet, shared: NumberSet) -> Option<Vec<Union>> {
    // A card's numbers get a bit each, with the shared ones lowest.
    let all = patterns.iter().fold(shared, |all, &pattern| all | pattern);
    let order: Vec<u8> = shared.iter().chain((all - shared).iter()).collect();
    let bits = |numbers: NumberSet| {
        order.iter().rev().fold(0, |bits, &number| {
            bits << 1 | u32::from(numbers.contains(number))
        })
    };

    let mut steps = 0;
    let mut terms: Vec<(u32, i64)> = Vec::new();
    for &pattern in patterns {
        let missing = bits(pattern - called);
        steps += terms.len();
        let joined: Vec<_> = terms
            .iter()
            .map(|&(union, coefficient)| (union | missing, -coefficient))
            .collect();
        terms.extend(joined.into_iter().chain([(missing, 1)]));
        terms.sort_by_key(|&(union, _)| union);
        let sum = |same: &[(u32, i64)]| {
            (
                same[0].0,
                same.iter().map(|(_, coefficient)| coefficient).sum(),
            )
        };
        terms = terms
            .chunk_by(|one, next| one.0 == next.0)
            .map(sum)
            .filter(|&(_, coefficient)| coefficient != 0)
            .collect();
        let is_slow = steps > MOST_STEPS || terms.len() > MOST_UNIONS && patterns.len() > 13;
        if is_slow
            || terms
                .iter()
                .any(|(_, coefficient)| coefficient.abs() > LARGEST_COEFFICIENT)
        {
            return None;
        }
    }
    let union = |(numbers, coefficient): (u32, i64)| Union {
        size: numbers.count_ones() as usize,
        shared: numbers % (1 << shared.len()),
        coefficient,
    };
    Some(terms.into_iter().map(union).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Card, Pattern, Rules};

    #[test]
    fn every_size_divides_the_parts() {
        assert!((1..=MOST_NUMBERS as i128).all(|size| PARTS % size == 0));
    }

    #[test]
    fn a_fresh_card_has_1892_unions_with_the_empty_one() {
        let card = Card::new(Rules::Classic, std::array::from_fn(|i| i as u8 + 10)).unwrap();
        let patterns = Vec::from_iter(Pattern::all().map(|pattern| pattern.numbers(&card)));
        assert_eq!(
            unions(&patterns, NumberSet::EMPTY, NumberSet::EMPTY)
                .unwrap()
                .len()
                + 1,
            1_892
        );
    }
}
