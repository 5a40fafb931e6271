//! A player's cursor on their card.

use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::tui::widgets::fields::stepped;

/// A row and a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cursor(pub [usize; 2]);

impl Default for Cursor {
    fn default() -> Self {
        Self([2, 2])
    }
}

impl Cursor {
    /// On this `number`, if the card has it.
    pub fn on(number: u8, round: &Round, seat: Seat) -> Option<Self> {
        let index = round
            .rows(seat)
            .concat()
            .iter()
            .position(|&cell| cell == number && cell != 0)?;
        Some(Self([index / 5, index % 5]))
    }

    /// A cursor runs off one edge on to the other.
    pub fn step(&mut self, [down, right]: [isize; 2]) {
        let [row, column] = self.0;
        self.0 = [stepped(row, down, 5), stepped(column, right, 5)];
    }

    /// The number under the cursor, which is 0 at the centre.
    pub fn number(self, round: &Round, seat: Seat) -> u8 {
        let [row, column] = self.0;
        round.rows(seat)[row][column]
    }
}
