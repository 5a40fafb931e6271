//! The two places at the table.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A pair of anything, such as `[Name; 2]`, is indexed by a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Seat {
    One,
    Two,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// 1 or 2, as in `Player 1`.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The seat for which `holds` is true, if that is so of just one.
    pub fn only(holds: [bool; 2]) -> Option<Self> {
        Self::BOTH
            .into_iter()
            .find(|&seat| holds[seat] && !holds[seat.other()])
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat.number()
    }
}

impl TryFrom<u8> for Seat {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        let seat = Self::BOTH.into_iter().find(|seat| seat.number() == number);
        seat.ok_or_else(|| format!("there is no player {number}"))
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}
