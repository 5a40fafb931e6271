//! A list of numbers within a list is read as a line of CSV is: the first of them settle which
//! items are cells and which are labels, for the whole file.

use super::Value;
use crate::audit::tickets::cell::Cell;
use crate::audit::tickets::file::TicketFile;
use crate::audit::tickets::layout::{Layout, SAMPLE, keep_the_commonest};
use crate::audit::tickets::line::has_a_row;
use crate::bad_input::{BadInput, refuse};
use crate::text::{counted, joined};

pub enum Table {
    /// The start of the file is being read, only to gather its first lists.
    Sample(Vec<Vec<Cell>>),
    /// Every item of a list is a cell.
    Plain,
    Labelled(Layout),
}

impl Table {
    /// The table that a sample shows. It has labels only if most of its lists agree on them.
    pub fn settled(self) -> Self {
        let Self::Sample(mut lists) = self else {
            return self;
        };
        let count = lists.len();
        keep_the_commonest(&mut lists);
        let layout = (2 * lists.len() > count).then(|| Layout::of(&lists, Vec::new()));
        match layout {
            // A label belongs to one ticket, so a list of many has none.
            Some(Ok(layout)) if !layout.labels.is_empty() && layout.places.len() <= 27 => {
                Self::Labelled(layout)
            }
            _ => Self::Plain,
        }
    }

    /// Reads one list's `cells`. `text_at` gives an item as the file has it.
    pub fn read(
        &mut self,
        cells: Vec<Cell>,
        text_at: impl Fn(usize) -> String,
        file: &mut TicketFile,
    ) -> Result<Value, BadInput> {
        let layout = match self {
            Self::Sample(lists) if has_a_row(&cells) => {
                lists.extend((lists.len() < SAMPLE).then_some(cells));
                return Ok(Value::Tickets);
            }
            Self::Labelled(layout) if has_a_row(&cells) || layout.holds(&cells) => layout,
            _ => return Value::of_cells(cells, file),
        };
        if cells.len() != layout.fields {
            refuse!(
                "this list has {}, where the others have {}: write out every blank and label",
                counted(cells.len(), "item"),
                layout.fields
            );
        }
        let before = file.tickets().len();
        let labels = layout.labels.iter().copied();
        let value = Value::of_cells(layout.places.iter().map(|&at| cells[at]).collect(), file)?;
        if let Value::Row(_, cells) = value {
            // Only the label just before the cells can put the rows in another order.
            let label = layout.places[0].checked_sub(1).map(text_at);
            return Ok(Value::Row(label.unwrap_or_default(), cells));
        }
        if file.tickets().len() > before {
            file.give_name(before, joined(labels.map(text_at), " ").trim());
        }
        Ok(value)
    }

    /// A sentence for the report that says which items were no cells, if any were not.
    pub fn labels(&self) -> Option<String> {
        let Self::Labelled(layout) = self else {
            return None;
        };
        let items = layout.labels.iter().map(|at| format!("item {}", at + 1));
        Some(format!(
            "Taken as labels: {} of each list.",
            joined(items, ", ")
        ))
    }
}
