//! A cursor that moves over a strip's numbers as they stand on the screen.

use crate::tickets::Strip;
use crate::tui::widgets::fields::stepped;

/// A ticket's index in its strip, and a row and column of that ticket.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    pub ticket: usize,
    pub row: usize,
    pub column: usize,
}

impl Cursor {
    /// On the first number of the strip.
    pub fn first(strip: &Strip) -> Self {
        let corner = Self::default();
        if corner.number(strip).is_some() {
            corner
        } else {
            corner.moved([0, 1], strip, 1)
        }
    }

    /// The number under it, unless that is a blank or the free centre.
    pub fn number(self, strip: &Strip) -> Option<u8> {
        let number = *strip
            .get(self.ticket)?
            .1
            .rows()
            .nth(self.row)?
            .get(self.column)?;
        (number != 0).then_some(number)
    }

    /// On the next number this way, where so many tickets stand `abreast`. It crosses from
    /// one ticket to the next, and runs off one edge on to the other.
    pub fn moved(self, [down, right]: [isize; 2], strip: &Strip, abreast: usize) -> Self {
        let (columns, rows) = strip[0].0.rules().grid();
        let (mut y, mut x) = (
            self.ticket / abreast * rows + self.row,
            self.ticket % abreast * columns + self.column,
        );
        // Every row and every column of the sheet has a number, so this ends.
        loop {
            (y, x) = (
                stepped(y, down, strip.len() / abreast * rows),
                stepped(x, right, abreast * columns),
            );
            let next = Self {
                ticket: y / rows * abreast + x / columns,
                row: y % rows,
                column: x % columns,
            };
            if next.number(strip).is_some() {
                return next;
            }
        }
    }
}
