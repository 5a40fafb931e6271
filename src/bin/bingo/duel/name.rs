//! Players' names.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::seat::Seat;
use crate::bad_input::{BadInput, refuse};
use crate::text::{LONGEST_NAME, clipped, is_invisible, printable, quoted, visible};

/// The columns that a name may take in a sentence.
pub const SHORT: usize = 12;

/// A player's name, safe to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    /// The name for a `seat`, which is `Player 1` or `Player 2` if `typed` shows nothing.
    pub fn new(seat: Seat, typed: &str) -> Result<Self, BadInput> {
        let name = printable(&typed.split_whitespace().collect::<Vec<_>>().join(" "));
        if name.chars().count() > LONGEST_NAME {
            refuse!(
                "{} is too long for a name: use {} characters at most",
                quoted(&name),
                LONGEST_NAME
            );
        }
        Ok(if is_invisible(&name) {
            Self::unset(seat)
        } else {
            Self(name)
        })
    }

    /// Whether a reader could take the two for one.
    pub fn looks_like(&self, other: &Self) -> bool {
        visible(&self.0) == visible(&other.0)
    }

    /// This name, numbered if it looks like the `other` player's.
    pub fn apart_from(self, other: &Self) -> Self {
        if !self.looks_like(other) {
            return self;
        }
        let numbered = self.noted("2");
        if numbered.looks_like(other) {
            Self::unset(Seat::Two)
        } else {
            numbered
        }
    }

    pub fn unset(seat: Seat) -> Self {
        Self(format!("Player {}", seat.number()))
    }

    pub fn computer() -> Self {
        Self("Computer".to_owned())
    }

    /// This name with a `note` after it, as in `Computer (hard)`.
    pub fn noted(&self, note: &str) -> Self {
        let start: String = self.0.chars().take(LONGEST_NAME - 3 - note.len()).collect();
        Self(format!("{start} ({note})"))
    }

    /// The name in so many `columns` at most. A note in brackets is left out whole, and never cut.
    pub fn shortened(&self, columns: usize) -> Self {
        let whole = clipped(&self.0, columns);
        match self.0.rsplit_once(" (") {
            Some((start, _)) if whole != self.0 => Self(clipped(start, columns)),
            _ => Self(whole),
        }
    }

    /// The name as a sentence has it.
    pub fn short(&self) -> Self {
        self.shortened(SHORT)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Name {
    type Error = BadInput;

    fn try_from(stored: String) -> Result<Self, BadInput> {
        Self::new(Seat::One, &stored)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Name {
        Name::new(Seat::Two, text).unwrap()
    }

    #[test]
    fn a_name_that_shows_nothing_is_no_name() {
        for text in [
            "",
            " \t",
            "\u{200b}",
            "\u{feff} \u{2060}",
            "\u{3164}",
            "\u{2800}",
            "\u{301}",
            "\u{ad}",
        ] {
            assert_eq!(name(text).as_str(), "Player 2", "{text:?}");
        }
    }

    #[test]
    fn names_that_look_alike_are_told_apart() {
        for text in ["Zoé", "ZOÉ", "Zoe\u{301}", "Z\u{200b}oé", "Ｚoé"] {
            assert_eq!(
                name(text).apart_from(&name("Zoé")).as_str(),
                format!("{text} (2)")
            );
        }
        assert_eq!(name("Zoe").apart_from(&name("Zoé")).as_str(), "Zoe");
        assert!(!name("सुमन").looks_like(&name("समन")));
    }
}
