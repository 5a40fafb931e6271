use std::fmt;

use super::text::{clipped, printable, quoted};
use crate::bad_input::{BadInput, refuse};

/// A player's name, safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    const LONGEST: usize = 40;

    /// The name of `player` (0 or 1), who is `Player 1` or `Player 2` if `typed` is blank.
    pub fn new(player: usize, typed: &str) -> Result<Self, BadInput> {
        let name = printable(&typed.split_whitespace().collect::<Vec<_>>().join(" "));
        match name.chars().count() {
            0 => Ok(Self::unset(player)),
            1..=Self::LONGEST => Ok(Self(name)),
            _ => {
                refuse!("{} is too long for a name: use {} characters at most", quoted(&name), Self::LONGEST)
            }
        }
    }

    pub fn unset(player: usize) -> Self {
        Self(format!("Player {}", player + 1))
    }

    /// The name in so many `columns` at most.
    pub fn shortened(&self, columns: usize) -> Self {
        Self(clipped(&self.0, columns))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
