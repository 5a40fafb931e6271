use std::fmt;
use std::ops::RangeInclusive;

use super::bag::{Bag, Luck};
use super::rules::Rules;
use super::set::NumberSet;

/// One of the 24 cells of a 5x5 card that take a number: any but the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at `row` and `column`, counted from 0. `None` for the centre and off the card.
    pub fn new(row: usize, column: usize) -> Option<Self> {
        (row < 5 && column < 5 && (row, column) != (2, 2)).then_some(Self {
            row: row as u8,
            column: column as u8,
        })
    }

    /// All 24, row by row.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..25).filter_map(|index| Self::new(index / 5, index % 5))
    }

    /// Its row, counted from 0.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// Its column, counted from 0.
    pub const fn column(self) -> usize {
        self.column as usize
    }
}

/// As people say it, counted from 1: `row 2, column 3`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

/// Why a number cannot go into a cell of a 5x5 card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CardError {
    /// The cell's column does not take the number.
    #[error(
        "{number} is outside {}-{}{}",
        range.start(),
        range.end(),
        letter.map(|letter| format!(", the range of column {letter}")).unwrap_or_default()
    )]
    #[non_exhaustive]
    OutOfRange {
        /// The number refused.
        number: u32,
        /// The numbers that the column takes.
        range: RangeInclusive<u8>,
        /// The column's letter, where the columns' ranges differ.
        letter: Option<char>,
    },
    /// Another cell holds the number.
    #[error("{number} is already in {cell}")]
    #[non_exhaustive]
    Repeat {
        /// The number refused.
        number: u8,
        /// The cell that holds it.
        cell: Cell,
    },
}

/// A 5x5 card being filled in. Cells may be empty, but none breaks a rule.
///
/// ```
/// use bingo::{Cell, Draft, Rules};
///
/// let [first, second] = [Cell::new(0, 0).unwrap(), Cell::new(0, 1).unwrap()];
/// let mut draft = Draft::new(Rules::Classic);
/// draft.set(first, 17).unwrap();
/// let refusal = draft.set(second, 17).unwrap_err();
/// assert_eq!(refusal.to_string(), "17 is already in row 1, column 1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Draft {
    rules: Rules,
    rows: [[u8; 5]; 5],
}

impl Draft {
    /// An empty card.
    pub const fn new(rules: Rules) -> Self {
        let rows = [[0; 5]; 5];
        Self { rules, rows }
    }

    /// The rules that it is checked against.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The number in `cell`, if it has one.
    pub fn get(&self, cell: Cell) -> Option<u8> {
        Some(self.rows[cell.row()][cell.column()]).filter(|&number| number != 0)
    }

    /// The numbers entered so far.
    pub fn numbers(&self) -> NumberSet {
        Cell::all().filter_map(|cell| self.get(cell)).collect()
    }

    /// The first cell, row by row, that has no number.
    pub fn first_empty(&self) -> Option<Cell> {
        Cell::all().find(|&cell| self.get(cell).is_none())
    }

    /// Puts `number` into `cell`. If it is refused, the cell keeps what it had.
    pub fn set(&mut self, cell: Cell, number: u32) -> Result<(), CardError> {
        let range = self.range(cell);
        let Some(number) = u8::try_from(number).ok().filter(|n| range.contains(n)) else {
            let letter = self.rules.letter(*range.start());
            return Err(CardError::OutOfRange {
                number,
                range,
                letter,
            });
        };
        let mut others = Cell::all().filter(|&other| other != cell);
        if let Some(cell) = others.find(|&other| self.get(other) == Some(number)) {
            return Err(CardError::Repeat { number, cell });
        }
        self.rows[cell.row()][cell.column()] = number;
        Ok(())
    }

    /// Empties `cell`.
    pub fn clear(&mut self, cell: Cell) {
        self.rows[cell.row()][cell.column()] = 0;
    }

    /// The card, if no cell is empty.
    pub fn card(&self) -> Option<Card> {
        self.first_empty().is_none().then_some(Card(*self))
    }

    /// The card with its empty cells filled at random.
    pub fn fill(mut self, luck: &mut Luck) -> Card {
        while let Some(cell) = self.first_empty() {
            let bag = Bag::shuffled(self.range(cell).collect(), luck);
            let number = bag.next_after(self.numbers());
            self.rows[cell.row()][cell.column()] =
                number.expect("a range has more numbers than cells that draw on it");
        }
        Card(self)
    }

    fn range(&self, cell: Cell) -> RangeInclusive<u8> {
        self.rules.columns()[cell.column()].clone()
    }
}

/// A whole 5x5 card: 24 different numbers around a free centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card(Draft);

impl Card {
    /// Lays `numbers` out row by row, passing over the centre.
    pub fn new(rules: Rules, numbers: [u8; 24]) -> Result<Self, CardError> {
        let mut draft = Draft::new(rules);
        for (cell, number) in Cell::all().zip(numbers) {
            draft.set(cell, number.into())?;
        }
        Ok(Self(draft))
    }

    /// For a generator whose cards are valid by construction, which its tests check.
    pub(super) const fn trusted(rules: Rules, rows: [[u8; 5]; 5]) -> Self {
        Self(Draft { rules, rows })
    }

    /// The rules that it follows.
    pub const fn rules(&self) -> Rules {
        self.0.rules
    }

    /// The rows, top to bottom, with 0 at the centre.
    pub const fn rows(&self) -> [[u8; 5]; 5] {
        self.0.rows
    }

    /// Its 24 numbers.
    pub fn numbers(&self) -> NumberSet {
        self.0.numbers()
    }
}

impl From<Card> for Draft {
    fn from(card: Card) -> Self {
        card.0
    }
}
