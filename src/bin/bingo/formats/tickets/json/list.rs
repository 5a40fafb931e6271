//! A JSON list, which turns out to be a row, a ticket, many tickets or none.

use super::Value;
use crate::bad_input::{BadInput, refuse};
use crate::formats::tickets::cell::Cell;
use crate::formats::tickets::file::TicketFile;
use crate::formats::tickets::rows::Rows;

/// What a list has gathered so far.
#[derive(Default)]
pub struct List {
    items: usize,
    cells: Vec<Cell>,
    rows: Rows,
    has_tickets: bool,
    has_scrap: bool,
    /// The number of the first item that is neither a ticket nor a row.
    stray: Option<usize>,
}

impl List {
    pub fn add(&mut self, value: Value, file: &mut TicketFile) -> Result<(), BadInput> {
        self.items += 1;
        self.has_scrap |= value.may_be_a_lost_ticket();
        match value {
            Value::Tickets => self.has_tickets = true,
            Value::Row(label, cells) => {
                self.has_tickets = true;
                self.rows.push(label, cells, 0, file)?;
            }
            Value::Single(cell, _) => {
                self.cells.push(cell);
                self.stray.get_or_insert(self.items);
            }
            Value::Scrap | Value::Other => _ = self.stray.get_or_insert(self.items),
        }
        // In `["Ann", [...]]` the first of two items is the ticket's name.
        let may_be_named =
            self.items == 2 && self.stray == Some(1) && self.cells.len() == 1 && !self.has_scrap;
        if let Some(item) = self.stray.filter(|_| self.has_tickets && !may_be_named) {
            refuse!(
                "item {item} of this list stands among tickets, and is none: put the ticket back, or take the item out"
            );
        }
        Ok(())
    }

    pub fn finish(mut self, file: &mut TicketFile) -> Result<Value, BadInput> {
        self.rows.end(file)?;
        if self.has_tickets {
            return Ok(Value::Tickets);
        }
        if self.cells.len() > 3
            && self.cells.len() < self.items
            && self.cells.iter().any(|cell| cell.is_number())
        {
            refuse!(
                "this list has both cells and other lists or objects: put back the ticket that is damaged"
            );
        }
        Ok(match Value::of_cells(self.cells, file)? {
            Value::Other if self.has_scrap => Value::Scrap,
            value => value,
        })
    }
}
