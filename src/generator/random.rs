//! Unbiased choices from raw generator words.
//!
//! `rand` may change its own ranges and shuffles in any release, and seeds must
//! keep their meaning for ever, so these few lines are ours. Changing any of
//! them changes every printed ticket.

use rand::Rng;

/// One word that pays for several small choices.
pub struct Roll(u64);

impl Roll {
    /// A roll that is exactly fair for choices whose sizes multiply to `outcomes`.
    #[inline]
    pub fn new(rng: &mut impl Rng, outcomes: u64) -> Self {
        loop {
            // Lemire's method: turn away the words that some outcomes have one more of.
            let word = rng.next_u64();
            let rest = word.wrapping_mul(outcomes);
            if rest >= outcomes || rest >= outcomes.wrapping_neg() % outcomes {
                return Self(word);
            }
        }
    }

    /// The next choice, from `0..size`.
    #[inline]
    pub fn below(&mut self, size: usize) -> usize {
        let product = u128::from(self.0) * size as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }
}

/// One choice from `0..size`, where `size` is not 0.
#[inline]
pub fn below(rng: &mut impl Rng, size: usize) -> usize {
    Roll::new(rng, size as u64).below(size)
}

/// Like [`below`], for a `size` that may not fit one word.
pub fn wide_below(rng: &mut impl Rng, size: u128) -> u128 {
    loop {
        let words = u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64());
        let candidate = words >> size.leading_zeros();
        if candidate < size {
            return candidate;
        }
    }
}

/// Fisher-Yates, for any number of items.
pub fn shuffle<T>(rng: &mut impl Rng, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(rng, last + 1));
    }
}

/// Fisher-Yates on a single word, for 20 items at most.
#[inline]
pub fn shuffle_few<T>(rng: &mut impl Rng, items: &mut [T]) {
    let mut roll = Roll::new(rng, (1..=items.len() as u64).product());
    for last in (1..items.len()).rev() {
        items.swap(last, roll.below(last + 1));
    }
}

/// Picks an item in exact proportion to its weight, in constant time.
///
/// This is Walker's alias method: pick a bucket evenly, then toss a coin between
/// the bucket's own item and its alias. The weights are wider than a word, so
/// the toss looks at 16 bits first and at the rest only when those tie.
pub struct Weighted<T> {
    buckets: Box<[Bucket<T>]>,
    /// What rounding took off each bucket's `keep`, in units of `1 / total`.
    remainders: Box<[u128]>,
    total: u128,
}

/// Both items are copied in, so that a pick costs one cache miss and not two.
#[repr(align(32))]
struct Bucket<T> {
    keep: u16,
    own: T,
    alias: T,
}

const COIN: usize = 1 << 16;

impl<T: Copy> Weighted<T> {
    /// For items whose weights add up to more than 0 and less than 2^100.
    pub fn new(items: &[(T, u128)]) -> Self {
        let total: u128 = items.iter().map(|(_, weight)| weight).sum();
        let count = items.len();
        // Scaled so that a bucket holds exactly `total`.
        let mut own: Vec<u128> = items
            .iter()
            .map(|(_, weight)| weight * count as u128)
            .collect();
        let mut alias: Vec<usize> = (0..count).collect();
        let (mut short, mut spare): (Vec<usize>, Vec<usize>) =
            (0..count).partition(|&index| own[index] < total);
        while let (Some(taker), Some(&giver)) = (short.pop(), spare.last()) {
            alias[taker] = giver;
            own[giver] -= total - own[taker];
            if own[giver] < total {
                short.extend(spare.pop());
            }
        }
        // A bucket left full is its own alias, so its coin does not matter.
        let keep = |index: usize| own[index] % total * COIN as u128;
        let bucket = |index: usize| Bucket {
            keep: (keep(index) / total) as u16,
            own: items[index].0,
            alias: items[alias[index]].0,
        };
        Self {
            buckets: (0..count).map(bucket).collect(),
            remainders: (0..count).map(|index| keep(index) % total).collect(),
            total,
        }
    }

    #[inline(always)]
    pub fn pick(&self, rng: &mut impl Rng) -> &T {
        let mut roll = Roll::new(rng, (self.buckets.len() * COIN) as u64);
        let index = roll.below(self.buckets.len());
        let bucket = &self.buckets[index];
        let coin = roll.below(COIN) as u16;
        let kept = if coin == bucket.keep {
            wide_below(rng, self.total) < self.remainders[index]
        } else {
            coin < bucket.keep
        };
        std::hint::select_unpredictable(kept, &bucket.own, &bucket.alias)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn alias_buckets_add_up_to_the_weights_exactly() {
        let weights = [1 << 70, 3, 0, (1 << 68) + 12_345, 1 << 69, 77];
        let table = Weighted::new(&(0_usize..).zip(weights).collect::<Vec<_>>());
        let whole = table.total * COIN as u128;
        let mut mass = [0; 6];
        for (index, bucket) in table.buckets.iter().enumerate() {
            let kept = u128::from(bucket.keep) * table.total + table.remainders[index];
            mass[bucket.own] += kept;
            mass[bucket.alias] += whole - kept;
        }
        assert_eq!(mass, weights.map(|weight| weight * 6 * COIN as u128));
    }

    #[test]
    fn a_weight_below_the_coins_grain_is_still_picked() {
        // One in 262,144 is half a step of the coin: only the tie-break can give it.
        let table = Weighted::new(&[(true, 1), (false, 262_143)]);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let picks = (0..262_144 * 100).filter(|_| *table.pick(&mut rng));
        assert!((65..135).contains(&picks.count()));
    }

    #[test]
    fn both_shuffles_give_every_order_equally_often() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
        for shuffler in [shuffle, shuffle_few] {
            let mut seen = HashMap::new();
            for _ in 0..240_000 {
                let mut items = [0, 1, 2, 3];
                shuffler(&mut rng, &mut items);
                *seen.entry(items).or_insert(0) += 1;
            }
            assert_eq!(seen.len(), 24);
            assert!(seen.values().all(|n| (9_600..10_400).contains(n)));
        }
    }

    #[test]
    fn a_range_that_fits_a_word_badly_has_no_bias() {
        // Without rejection, multiples of three would come up half the time.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
        let outcomes = 3 << 62;
        let thirds = (0..30_000).filter(|_| {
            let word = Roll::new(&mut rng, outcomes).0;
            ((u128::from(word) * u128::from(outcomes)) >> 64) % 3 == 0
        });
        assert!((9_600..10_400).contains(&thirds.count()));
    }
}
