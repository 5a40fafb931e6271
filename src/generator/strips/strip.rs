use super::TICKETS;
use crate::generator::set::NumberSet;
use crate::generator::ticket::{Columns, Ticket, TicketError};

/// The rule that a strip breaks. Fields count tickets from 0, messages from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StripError {
    /// One of the tickets is not valid.
    #[error("ticket {}: {error}", ticket + 1)]
    #[non_exhaustive]
    Ticket {
        /// The ticket.
        ticket: usize,
        /// The rule that it breaks.
        error: TicketError,
    },
    /// A number is on two tickets, so another is on none.
    #[error("ticket {} repeats {number}, and a strip holds each of 1-90 once", ticket + 1)]
    #[non_exhaustive]
    Repeat {
        /// The later of the two tickets.
        ticket: usize,
        /// The number.
        number: u8,
    },
}

/// Six valid tickets that hold each of 1-90 exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strip(pub(super) [Ticket; TICKETS]);

impl Strip {
    /// Checks a strip made elsewhere: six tickets of three rows, with 0 for a blank.
    pub fn new(tickets: [[[u8; 9]; 3]; 6]) -> Result<Self, StripError> {
        let mut seen = NumberSet::EMPTY;
        for (ticket, rows) in tickets.into_iter().enumerate() {
            let numbers = Ticket::new(rows, Columns::Strip)
                .map_err(|error| StripError::Ticket { ticket, error })?
                .numbers();
            if let Some(number) = (numbers & seen).iter().next() {
                return Err(StripError::Repeat { ticket, number });
            }
            seen = seen | numbers;
        }
        Ok(Self(tickets.map(Ticket::trusted)))
    }

    /// The tickets, top to bottom.
    pub const fn tickets(&self) -> &[Ticket; 6] {
        &self.0
    }
}
