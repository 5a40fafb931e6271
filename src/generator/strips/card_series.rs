//! Series of 75-ball cards. Cards get printed, so nothing here may change what it gives.
//!
//! A card's 24 numbers are five choices, one a column, and so five digits of a mixed
//! base. A keyed one-to-one scramble of those digits turns a card's index into its
//! numbers, which is why no two cards of a series can hold the same ones.

use std::sync::LazyLock;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::TICKETS;
use super::card_id::CardId;
use crate::generator::card::Card;
use crate::generator::random::shuffle_few;
use crate::generator::rules::Rules;
use crate::generator::seed::{RangeError, Seed};

/// How many ways there are to choose each column's numbers from its 15: five of them, or four for N.
const CHOICES: [u64; 5] = [3003, 3003, 1365, 3003, 3003];
/// How often the scramble goes over the five digits.
const PASSES: usize = 3;

/// The top bytes of the generators' keys. They differ from those of the 90-ball streams.
const SCRAMBLE_STREAM: u64 = 6;
const ORDER_STREAM: u64 = 7;

/// The choices of four and of five from 15, as bits, ascending.
static SETS: LazyLock<[Vec<u16>; 2]> = LazyLock::new(|| {
    [4, 5].map(|size| {
        (0..1_u16 << 15)
            .filter(|bits| bits.count_ones() == size)
            .collect()
    })
});

/// 10,000,000 strips of six fair 75-ball cards, no two of which hold the same 24 numbers.
///
/// Any strip takes constant time and memory, and is the same on every platform and in
/// every release.
///
/// ```
/// use bingo::{CardSeries, Seed};
///
/// let (id, card) = CardSeries::new(Seed::new(7)?).strip(3)?[4];
/// assert_eq!((id.strip(), id.place(), id.card()), (3, 5, card));
/// # Ok::<(), bingo::RangeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct CardSeries {
    number: Seed,
    keys: [[u64; 5]; PASSES],
}

impl CardSeries {
    /// The series with this `number`.
    pub fn new(number: Seed) -> Self {
        let mut rng =
            Xoshiro256PlusPlus::seed_from_u64(SCRAMBLE_STREAM << 56 | u64::from(number.get()));
        Self {
            number,
            keys: [(); PASSES].map(|()| [(); 5].map(|()| rng.next_u64())),
        }
    }

    /// The six cards of the strip with this `number`, from 1 to
    /// [`Series::STRIPS`](crate::Series::STRIPS), with their IDs.
    pub fn strip(&self, number: u32) -> Result<[(CardId, Card); 6], RangeError> {
        let id = |place| CardId::new(self.number, number, place);
        Ok([id(1)?, id(2)?, id(3)?, id(4)?, id(5)?, id(6)?].map(|id| (id, self.card(id))))
    }

    fn card(&self, id: CardId) -> Card {
        let index = u64::from(id.strip() - 1) * TICKETS as u64 + u64::from(id.place() - 1);
        let key = ORDER_STREAM << 56 | u64::from(self.number.get()) << 26 | index;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(key);
        let mut rows = [[0; 5]; 5];
        for (column, choice) in self.scramble(index).into_iter().enumerate() {
            let filled_rows: &[usize] = if column == 2 {
                &[0, 1, 3, 4]
            } else {
                &[0, 1, 2, 3, 4]
            };
            let mut bits = SETS[filled_rows.len() - 4][choice as usize];
            let mut numbers = [0; 5];
            let numbers = &mut numbers[..filled_rows.len()];
            for number in numbers.iter_mut() {
                *number = 15 * column as u8 + 1 + bits.trailing_zeros() as u8;
                bits &= bits - 1;
            }
            shuffle_few(&mut rng, numbers);
            for (&row, &number) in filled_rows.iter().zip(numbers.iter()) {
                rows[row][column] = number;
            }
        }
        Card::trusted(Rules::SeventyFive, rows)
    }

    /// Each step adds a keyed hash of the other four digits to one digit. Subtracting
    /// the same would undo it, so different indices never meet.
    fn scramble(&self, mut index: u64) -> [u64; 5] {
        let mut digits = [0; 5];
        for (digit, base) in digits.iter_mut().zip(CHOICES) {
            (*digit, index) = (index % base, index / base);
        }
        for keys in &self.keys {
            for (column, key) in keys.iter().enumerate() {
                let others = (0..5)
                    .filter(|&other| other != column)
                    .fold(0, |packed, other| packed << 12 | digits[other]);
                digits[column] =
                    (digits[column] + mix(key ^ others) % CHOICES[column]) % CHOICES[column];
            }
        }
        digits
    }
}

impl CardId {
    /// The card that it names.
    pub fn card(self) -> Card {
        CardSeries::new(self.series()).card(self)
    }
}

/// The finaliser of SplitMix64: each bit of `word` changes about half of the result's.
const fn mix(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
