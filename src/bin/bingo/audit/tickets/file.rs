//! The tickets of a file, as they were written.

use std::ops::Range;

use crate::bad_input::{BadInput, refuse};
use crate::text::{clipped, grouped, printable};

const MOST_TICKETS: usize = 3_000_000;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Three rows of nine.
    Grid,
    /// A 3x9 ticket given as a list of its numbers, without their positions.
    Numbers,
    /// Five rows of five.
    Card,
}

impl Kind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Grid => "3x9 tickets",
            Self::Numbers => "lists of a ticket's numbers",
            Self::Card => "5x5 cards",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RawTicket {
    pub kind: Kind,
    /// The cells in reading order. A blank is 0, and so is any unused entry at the end.
    pub cells: [u8; 27],
    /// The line that it starts on, or 0 in JSON.
    pub line: u32,
    /// Consecutive tickets have the same value here if the file puts them on one strip.
    pub strip: u32,
    /// Where its ID is in the file's `names`.
    name: Range<u32>,
}

impl RawTicket {
    /// Its cells as a 3x9 ticket's rows.
    pub fn rows(&self) -> [[u8; 9]; 3] {
        std::array::from_fn(|row| std::array::from_fn(|column| self.cells[9 * row + column]))
    }

    pub fn numbers(&self) -> impl Iterator<Item = u8> {
        self.cells.into_iter().filter(|&number| number != 0)
    }
}

#[derive(Debug, Default)]
pub struct TicketFile {
    tickets: Vec<RawTicket>,
    /// All the IDs, end to end.
    names: String,
    /// How the file was read, such as `from JSON`.
    pub how: String,
    /// A sentence that says which parts of the file were not read as tickets. It may be empty.
    pub passed_over: String,
}

impl TicketFile {
    pub fn tickets(&self) -> &[RawTicket] {
        &self.tickets
    }

    /// The file's own ID for the ticket with this `index`.
    pub fn name(&self, index: usize) -> Option<String> {
        let Range { start, end } = self.tickets[index].name;
        (start < end).then(|| printable(&self.names[start as usize..end as usize]))
    }

    /// How to refer to a ticket in a message, such as `ticket 902 (line 7)`. Without an ID, its
    /// position is used.
    pub fn called(&self, index: usize) -> String {
        let name = self.name(index).unwrap_or_else(|| (index + 1).to_string());
        let has_noun = ["ticket", "card"]
            .iter()
            .any(|noun| name.to_lowercase().starts_with(noun));
        let noun = if has_noun { "" } else { "ticket " };
        match self.tickets[index].line {
            0 => format!("{noun}{name}"),
            line => format!("{noun}{name} (line {line})"),
        }
    }

    pub(super) fn push(&mut self, kind: Kind, cells: [u8; 27], line: u32) -> Result<(), BadInput> {
        if self.tickets.len() == MOST_TICKETS {
            refuse!(
                "it has over {} tickets, which is the limit: split it",
                grouped(MOST_TICKETS)
            );
        }
        self.tickets.push(RawTicket {
            kind,
            cells,
            line,
            strip: 0,
            name: 0..0,
        });
        Ok(())
    }

    /// Names the ticket with this `index`, unless it has a name.
    pub(super) fn give_name(&mut self, index: usize, name: &str) {
        if self.tickets[index].name.is_empty() {
            let start = self.names.len() as u32;
            if name.len() <= LONGEST_NAME {
                self.names += name;
            } else {
                self.names += &clipped(
                    &String::from_iter(name.chars().take(2 * LONGEST_NAME)),
                    LONGEST_NAME,
                );
            }
            self.tickets[index].name = start..self.names.len() as u32;
        }
    }

    /// For a file with names under its tickets: gives each ticket the next one's name, and `last`
    /// to the last.
    pub(super) fn move_names_up(&mut self, last: &str) {
        let mut next = 0..0;
        for ticket in self.tickets.iter_mut().rev() {
            next = std::mem::replace(&mut ticket.name, next);
        }
        self.give_name(self.tickets.len() - 1, last);
    }

    pub(super) fn forget_name(&mut self, index: usize) {
        self.tickets[index].name = 0..0;
    }

    /// Puts the tickets from index `first` on into one `strip`.
    pub(super) fn give_strip(&mut self, first: usize, strip: u32) {
        for ticket in &mut self.tickets[first..] {
            ticket.strip = strip;
        }
    }

    /// If the last two tickets are the same one, as a grid and as a list of numbers, drops the list.
    pub(super) fn prefer_grid(&mut self) {
        let sorted = |ticket: &RawTicket| {
            let mut cells = ticket.cells;
            cells.sort_unstable();
            cells
        };
        if let [.., one, other] = &self.tickets[..]
            && one.kind != other.kind
            && sorted(one) == sorted(other)
        {
            self.tickets
                .remove(self.tickets.len() - 1 - usize::from(one.kind == Kind::Numbers));
        }
    }
}
