//! Makes tickets of runs of cells: a row at a time, or whole.

use super::cell::Cell;
use super::file::{Kind, TicketFile};
use crate::bad_input::{BadInput, refuse};
use crate::text::counted;

const CENTRE: usize = 12;

/// Whether this many cells make one row, and not a whole ticket.
pub const fn is_a_row(cells: usize) -> bool {
    matches!(cells, 4 | 5 | 9)
}

/// Adds a run of `cells` that is one whole ticket or more.
pub fn add_whole(cells: &[Cell], line: u32, file: &mut TicketFile) -> Result<(), BadInput> {
    let blanks = cells.iter().filter(|cell| !cell.is_number()).count();
    let length = cells.len();
    // The length alone may suit both kinds, or come from damage, so the blanks must agree with it:
    // a 3x9 ticket has 12, and a card has one.
    let has_few_blanks = blanks < length / 5;
    let mut add_all = |kind, size| {
        cells
            .chunks(size)
            .try_for_each(|one| add(kind, one, line, file))
    };
    match length {
        25 => add_all(Kind::Card, 25),
        27 => add_all(Kind::Grid, 27),
        _ if length.is_multiple_of(25) && has_few_blanks => add_all(Kind::Card, 25),
        _ if length.is_multiple_of(27) && !has_few_blanks => add_all(Kind::Grid, 27),
        24 if blanks == 0 => add(
            Kind::Card,
            &[&cells[..CENTRE], &[Cell::Blank], &cells[CENTRE..]].concat(),
            line,
            file,
        ),
        13..=17 if blanks == 0 => add(Kind::Numbers, cells, line, file),
        _ => refuse!(
            "{} make no ticket: a row has 9 or 5, and a whole ticket 27, 25, or just its 15 numbers",
            counted(length, "cell")
        ),
    }
}

fn add(kind: Kind, cells: &[Cell], line: u32, file: &mut TicketFile) -> Result<(), BadInput> {
    let mut values = [0; 27];
    for (index, (value, &cell)) in values.iter_mut().zip(cells).enumerate() {
        if cell.on_a_ticket().is_none() && (kind, index, cell) != (Kind::Card, CENTRE, Cell::Word) {
            let width = if kind == Kind::Grid { 9 } else { 5 };
            let found = match cell {
                Cell::Number(number) => number.to_string(),
                _ => "a word".to_owned(),
            };
            refuse!(
                "row {}, column {} holds {found}, which is neither a blank nor a number up to 255: mend it",
                index / width + 1,
                index % width + 1
            );
        }
        *value = cell.on_a_ticket().unwrap_or(0);
    }
    file.push(kind, values, line)
}

/// The rows of a ticket that is not whole yet.
#[derive(Default)]
pub struct Rows {
    /// The cells of each row, after its label, which may be empty.
    rows: Vec<(String, Vec<Cell>)>,
    /// The line number of the first row.
    line: u32,
}

impl Rows {
    pub const fn count(&self) -> usize {
        self.rows.len()
    }

    /// The one row, if there is just one.
    pub fn take_only(&mut self) -> Option<(String, Vec<Cell>)> {
        (self.rows.len() == 1).then(|| self.rows.remove(0))
    }

    /// Adds a row, and the ticket to the `file` if that makes it whole.
    pub fn push(
        &mut self,
        label: String,
        mut cells: Vec<Cell>,
        line: u32,
        file: &mut TicketFile,
    ) -> Result<(), BadInput> {
        // A card's centre may be left out.
        if cells.len() == 4 && (self.rows.len() == 2 || label.eq_ignore_ascii_case("n")) {
            cells.insert(2, Cell::Blank);
        }
        let width = self
            .rows
            .first()
            .map_or(cells.len(), |(_, first)| first.len());
        if cells.len() != width || width == 4 {
            refuse!(
                "row {} has {}, and a ticket's rows have 9 each, a card's 5: write out every blank",
                self.rows.len() + 1,
                counted(cells.len(), "cell")
            );
        }
        if self.rows.is_empty() {
            self.line = line;
        }
        self.rows.push((label, cells));
        match (width, self.rows.len()) {
            (9, 3) => self.flush(Kind::Grid, file),
            (5, 5) => self.flush(Kind::Card, file),
            _ => Ok(()),
        }
    }

    /// Ends the ticket being read, and refuses it if rows are missing.
    pub fn end(&mut self, file: &mut TicketFile) -> Result<(), BadInput> {
        let all_numbers = self
            .rows
            .iter()
            .flat_map(|(_, cells)| cells)
            .all(|cell| cell.is_number());
        match &self.rows[..] {
            [] => Ok(()),
            // A 3x9 ticket with its blanks left out.
            [(_, first), _, _] if first.len() == 5 && all_numbers => {
                self.flush(Kind::Numbers, file)
            }
            [(_, first), ..] => refuse!(
                "a ticket ends after {}, and must have {}",
                counted(self.rows.len(), "row"),
                if first.len() == 9 { 3 } else { 5 }
            ),
        }
    }

    fn flush(&mut self, kind: Kind, file: &mut TicketFile) -> Result<(), BadInput> {
        // Put labelled rows in order, since sorting JSON keys gives bottom, middle, top.
        if self.rows.iter().all(|(label, _)| rank(label).is_some()) {
            self.rows.sort_by_cached_key(|(label, _)| rank(label));
        }
        let are_columns = kind == Kind::Card
            && self
                .rows
                .iter()
                .all(|(label, _)| letter_rank(label).is_some());
        let cells: Vec<Cell> = if are_columns {
            (0..25)
                .map(|index| self.rows[index % 5].1[index / 5])
                .collect()
        } else {
            self.rows
                .iter()
                .flat_map(|(_, cells)| cells)
                .copied()
                .collect()
        };
        self.rows.clear();
        add(kind, &cells, self.line, file)
    }
}

/// A key to sort a row by, if its `label` has a number, a letter of BINGO or a word such as `top`.
fn rank(label: &str) -> Option<usize> {
    const WORDS: [&[&str]; 5] = [
        &["top", "first"],
        &["mid", "second"],
        &["bottom", "third"],
        &["fourth"],
        &["fifth"],
    ];
    if label.is_empty() {
        return None;
    }
    let by_word = || {
        WORDS
            .iter()
            .position(|words| words.iter().any(|word| label.to_lowercase().contains(word)))
    };
    let digits = label.trim_start_matches(|c: char| !c.is_ascii_digit());
    digits
        .parse()
        .ok()
        .or_else(|| letter_rank(label))
        .or_else(by_word)
}

pub fn letter_rank(label: &str) -> Option<usize> {
    ["b", "i", "n", "g", "o"]
        .iter()
        .position(|letter| letter.eq_ignore_ascii_case(label))
}
