//! Rows in which every cell is blank.
//!
//! One or two may pad a box. As many together as a ticket has rows are a ticket with no numbers, which must
//! not be passed over. A spreadsheet's empty rows are only space, unless they stand under a ticket's title.

use super::cell::Cell;
use super::line::{Field, is_blank, letters};
use super::sample::Form;
use crate::bad_input::{BadInput, refuse};

/// Rows of blanks that have only rulings between them.
#[derive(Clone, Copy, Default)]
struct Run {
    rows: usize,
    first_line: u32,
    /// Whether a box, a mark or a label shows that something stands here.
    is_written: bool,
}

#[derive(Default)]
pub struct BlankRows {
    run: Run,
    /// The letters of the last title since the last row of cells.
    title: Option<String>,
    /// The longest run that may be a ticket.
    longest: Run,
}

impl BlankRows {
    /// Takes note of a `line` that is no row of cells.
    pub fn add(&mut self, line: &str, number: u32, fields: &[Field], form: &Form) {
        if is_a_row_of_blanks(fields, form) {
            if self.run.rows == 0 {
                self.run.first_line = number;
            }
            self.run.rows += 1;
            self.run.is_written |= !is_blank(line);
        } else if line.contains(char::is_alphanumeric) {
            // Two titles of one kind, as `Ticket 2` and `Ticket 3` are, have a ticket between them.
            let title = Some(letters(line));
            self.run.is_written |= self.title == title;
            self.end_run();
            self.title = title;
        }
    }

    pub fn end_run(&mut self) {
        let run = std::mem::take(&mut self.run);
        if run.is_written && run.rows > self.longest.rows {
            self.longest = run;
        }
        self.title = None;
    }

    /// Refuses an empty ticket, given that a ticket takes this many `lines`.
    pub fn finish(mut self, lines: usize) -> Result<(), BadInput> {
        self.end_run();
        if self.longest.rows >= lines {
            refuse!(
                "line {}: the ticket here has no numbers: put them back, or take the ticket out",
                self.longest.first_line
            );
        }
        Ok(())
    }
}

/// Whether the `fields` are those of a ticket's line with its numbers gone, and not of a title or a ruling.
fn is_a_row_of_blanks(fields: &[Field], form: &Form) -> bool {
    let layout = &form.layout;
    let is_empty = |(index, &place): (usize, &usize)| match fields[place] {
        // `---` is a table's ruling, unless the file writes its blanks so.
        Field {
            cell: Cell::Blank,
            text,
        } => text.chars().count() < 3 || text == form.blank,
        Field {
            cell: Cell::Word, ..
        } => layout.may_be_centre(index),
        Field { cell, .. } => cell == Cell::Empty,
    };
    let labels = || String::from_iter(layout.labels.iter().map(|&at| letters(fields[at].text)));
    fields.len() == layout.fields
        && layout.places.iter().enumerate().all(is_empty)
        && form.letters.starts_with(&labels())
}
