//! A JSON list, which turns out to be a row, a ticket, many tickets or none.

use super::{Found, Value};
use crate::audit::tickets::cell::Cell;
use crate::audit::tickets::file::TicketFile;
use crate::audit::tickets::line::only_counts;
use crate::audit::tickets::rows::Rows;
use crate::bad_input::{BadInput, refuse};

/// A list with more items than this is no ticket with its labels.
const LONGEST_LABELLED: usize = 100;

/// What a list has gathered so far.
#[derive(Default)]
pub struct List {
    items: usize,
    cells: Vec<Cell>,
    /// The items that were strings, by their index in `cells`, since they may be labels.
    texts: Vec<(usize, String)>,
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
            Value::Single(cell, text) => {
                if let Some(text) = text.filter(|_| self.items <= LONGEST_LABELLED) {
                    self.texts.push((self.cells.len(), text));
                }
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

    /// Decides what the list is. Only one that `is_an_item` of another can have labels: under a key,
    /// the labels would have keys too.
    pub fn finish(mut self, is_an_item: bool, found: &mut Found) -> Result<Value, BadInput> {
        let file = &mut found.file;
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
        // A card's B column may be 1 to 5.
        if self.cells.len() > 5 && only_counts(&self.cells) {
            return Ok(Value::Scrap);
        }
        let text_at = |index: usize| match self.texts.iter().find(|(at, _)| *at == index) {
            Some((_, text)) => text.clone(),
            None => self.cells[index].value().to_string(),
        };
        let value = if is_an_item && self.items <= LONGEST_LABELLED {
            found.table.read(self.cells.clone(), text_at, file)?
        } else {
            Value::of_cells(self.cells, file)?
        };
        Ok(match value {
            Value::Other if self.has_scrap => Value::Scrap,
            value => value,
        })
    }
}
