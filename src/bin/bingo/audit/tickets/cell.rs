//! One cell of a ticket, as other makers write it.

use crate::formats::entries::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// A number other than 0.
    Number(u32),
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
    pub const fn of_number(number: u32) -> Self {
        match number {
            0 => Self::Blank,
            _ => Self::Number(number),
        }
    }

    /// Reads a cell from `text`, which must be trimmed already.
    pub fn of(text: &str) -> Self {
        // A fast path for the commonest cells, since a million tickets have 27 million of them.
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
            Some(Entry::Number(number)) => Self::of_number(number),
            _ => Self::Word,
        }
    }

    /// Its number, or 0.
    pub const fn value(self) -> u32 {
        match self {
            Self::Number(number) => number,
            _ => 0,
        }
    }

    pub const fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// Whether it is a number, or a blank that is written out.
    pub const fn is_written(self) -> bool {
        matches!(self, Self::Number(_) | Self::Blank)
    }

    /// The value to store, with 0 for a blank. Gives `None` for a word or a number over 255.
    pub fn on_a_ticket(self) -> Option<u8> {
        self.value().try_into().ok().filter(|_| self != Self::Word)
    }
}
