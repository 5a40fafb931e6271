use std::ops::RangeInclusive;

use super::set::NumberSet;

/// Which numbers the nine columns of a 3x9 ticket hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Columns {
    /// 1-9, 10-19 ... 70-79, 80-90, as on a Bingo90 strip.
    Strip,
    /// 1-10, 11-20 ... 81-90, as on a seeded card.
    Seeded,
}

impl Columns {
    /// Each column's range, left to right.
    pub const fn ranges(self) -> [RangeInclusive<u8>; 9] {
        match self {
            Self::Strip => [
                1..=9,
                10..=19,
                20..=29,
                30..=39,
                40..=49,
                50..=59,
                60..=69,
                70..=79,
                80..=90,
            ],
            Self::Seeded => [
                1..=10,
                11..=20,
                21..=30,
                31..=40,
                41..=50,
                51..=60,
                61..=70,
                71..=80,
                81..=90,
            ],
        }
    }
}

/// The rule that a 3x9 ticket breaks. Fields count rows and columns from 0, messages from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TicketError {
    /// A row does not hold five numbers.
    #[error("row {} holds {count} numbers, and must hold 5", row + 1)]
    #[non_exhaustive]
    RowCount {
        /// The row.
        row: usize,
        /// How many numbers it holds.
        count: usize,
    },
    /// A column holds no number.
    #[error("column {} is empty, and must hold 1 to 3 numbers", column + 1)]
    #[non_exhaustive]
    EmptyColumn {
        /// The column.
        column: usize,
    },
    /// A number is in the wrong column.
    #[error("{number} is in column {}, which holds {}-{}", column + 1, range.start(), range.end())]
    #[non_exhaustive]
    OutOfRange {
        /// The number.
        number: u8,
        /// The column that it is in.
        column: usize,
        /// The numbers that belong there.
        range: RangeInclusive<u8>,
    },
    /// A column's numbers do not rise from top to bottom.
    #[error("column {} must ascend from top to bottom, with no number twice", column + 1)]
    #[non_exhaustive]
    NotAscending {
        /// The column.
        column: usize,
    },
}

/// A valid 3x9 ticket: five numbers a row, one to three a column, ascending downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket {
    rows: [[u8; 9]; 3],
}

impl Ticket {
    /// Checks a ticket made elsewhere, with 0 for a blank.
    ///
    /// ```
    /// use bingo::{Columns, Ticket};
    ///
    /// let rows = [
    ///     [4, 0, 29, 0, 45, 0, 61, 78, 0],
    ///     [0, 12, 0, 34, 0, 58, 62, 0, 89],
    ///     [5, 13, 30, 0, 46, 0, 0, 79, 0],
    /// ];
    /// assert!(Ticket::new(rows, Columns::Seeded).is_ok());
    /// let broken = Ticket::new(rows, Columns::Strip).unwrap_err();
    /// assert_eq!(broken.to_string(), "30 is in column 3, which holds 20-29");
    /// ```
    pub fn new(rows: [[u8; 9]; 3], columns: Columns) -> Result<Self, TicketError> {
        match Self::broken_rules(rows, columns).into_iter().next() {
            Some(error) => Err(error),
            None => Ok(Self { rows }),
        }
    }

    /// Every rule that `rows` break, of which [`Ticket::new`] gives the first.
    pub fn broken_rules(rows: [[u8; 9]; 3], columns: Columns) -> Vec<TicketError> {
        let mut broken = Vec::new();
        for (row, cells) in rows.iter().enumerate() {
            let count = filled(*cells).count();
            if count != 5 {
                broken.push(TicketError::RowCount { row, count });
            }
        }
        for (column, range) in columns.ranges().into_iter().enumerate() {
            let numbers = || filled(rows.map(|row| row[column]));
            if numbers().count() == 0 {
                broken.push(TicketError::EmptyColumn { column });
            }
            for number in numbers().filter(|number| !range.contains(number)) {
                broken.push(TicketError::OutOfRange {
                    number,
                    column,
                    range: range.clone(),
                });
            }
            if !numbers().is_sorted_by(|above, below| above < below) {
                broken.push(TicketError::NotAscending { column });
            }
        }
        broken
    }

    /// For generators whose tickets are valid by construction, which their tests check.
    pub(super) const fn trusted(rows: [[u8; 9]; 3]) -> Self {
        Self { rows }
    }

    /// The rows, top to bottom, with 0 for a blank.
    pub const fn rows(&self) -> [[u8; 9]; 3] {
        self.rows
    }

    /// The five numbers of each row, top to bottom.
    pub fn lines(&self) -> [NumberSet; 3] {
        let blank = NumberSet::EMPTY.with(0);
        self.rows.map(|row| NumberSet::from_iter(row) - blank)
    }

    /// Its 15 numbers.
    pub fn numbers(&self) -> NumberSet {
        let [top, middle, bottom] = self.lines();
        top | middle | bottom
    }
}

fn filled(cells: impl IntoIterator<Item = u8>) -> impl Iterator<Item = u8> {
    cells.into_iter().filter(|&number| number != 0)
}
