//! One cell of a ticket, as other makers write it.

use crate::formats::entries::{Entry, is_free_word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// From 1 on.
    Number(u8),
    /// A blank that is written out: `0`, `_`, `null`.
    Blank,
    /// Nothing at all, which may also be the edge of a table.
    Empty,
    /// Any word, which only a card's centre may be.
    Word,
}

const BLANK_WORDS: [&str; 10] = [
    "null",
    "none",
    "nil",
    "nan",
    "na",
    "undefined",
    "blank",
    "x",
    "xx",
    "-1",
];

impl Cell {
    pub fn of_number(number: u64) -> Self {
        match u8::try_from(number) {
            Ok(0) => Self::Blank,
            Ok(number) => Self::Number(number),
            Err(_) => Self::Word,
        }
    }

    /// For `text` that is trimmed.
    pub fn of(text: &str) -> Self {
        // Nearly every cell is one of these, and a million tickets have 27 million.
        match *text.as_bytes() {
            [] => return Self::Empty,
            [ones @ b'0'..=b'9'] => return Self::of_number((ones - b'0').into()),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                return Self::of_number((10 * (tens - b'0') + ones - b'0').into());
            }
            [b'_' | b'-' | b'.'] => return Self::Blank,
            _ if text.len() > 12 => return Self::Word,
            _ => {}
        }
        let is_a_mark = text.chars().all(|c| "_-.*#·•░▒▓█■□".contains(c));
        if is_a_mark
            || BLANK_WORDS
                .iter()
                .any(|word| word.eq_ignore_ascii_case(text))
        {
            return Self::Blank;
        }
        match text
            .starts_with(|c: char| c.is_ascii_digit())
            .then(|| Entry::new(text.trim_end_matches('.')))
        {
            Some(Entry::Number(number)) => Self::of_number(number.into()),
            _ => Self::Word,
        }
    }

    /// Its number, or 0.
    pub const fn value(self) -> u8 {
        match self {
            Self::Number(number) => number,
            _ => 0,
        }
    }

    pub const fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }
}

/// Whether `text` can stand among a ticket's cells, wherever it is.
pub fn is_a_cell(cell: Cell, text: &str) -> bool {
    cell != Cell::Word || text.len() < 14 && text.len() > 1 && is_free_word(text)
}
