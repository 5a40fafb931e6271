use super::seed::{RangeError, Seed};
use super::ticket::{Columns, Ticket};

/// The columns that each row of a seeded card is filled in.
const FILLED: [[usize; 5]; 3] = [[0, 2, 4, 6, 7], [1, 3, 5, 6, 8], [0, 1, 2, 4, 7]];

/// The 3x9 card for `seed`, with [`Columns::Seeded`].
///
/// Column `c`, with `n` filled cells, holds `n` consecutive numbers starting at
/// `10c + 1 + (seed + 7c) mod (11 - n)`. That repeats every 90 seeds; for many
/// different tickets, use a [`Series`](crate::Series).
pub fn seeded_card(seed: Seed) -> Ticket {
    let mut rows = [[0; 9]; 3];
    for (column, range) in Columns::Seeded.ranges().into_iter().enumerate() {
        let filled_rows = (0..3).filter(|&row| FILLED[row].contains(&column));
        let starts = 11 - filled_rows.clone().count() as u32;
        let skipped = (seed.get() + 7 * column as u32) % starts;
        for (row, number) in filled_rows.zip(range.skip(skipped as usize)) {
            rows[row][column] = number;
        }
    }
    Ticket::trusted(rows)
}

/// The rows of [`seeded_card`] as nine comma-separated integers each, with 0 for a blank.
///
/// ```
/// assert_eq!(
///     bingo::generate_card(12)?,
///     ["4,0,29,0,45,0,61,78,0", "0,12,0,34,0,58,62,0,89", "5,13,30,0,46,0,0,79,0"],
/// );
/// assert!(bingo::generate_card(1_000_000_001).is_err());
/// # Ok::<(), bingo::RangeError>(())
/// ```
pub fn generate_card(seed: u64) -> Result<[String; 3], RangeError> {
    let rows = seeded_card(Seed::new(seed)?).rows();
    Ok(rows.map(|row| row.map(|number| number.to_string()).join(",")))
}
