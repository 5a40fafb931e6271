//! Works out which of a line's fields are a ticket's cells, from the first lines of a file.

use std::ops::Range;

use super::cell::Cell;
use super::fields::{Fields, bare};
use super::rows::{is_a_row, letter_rank};
use crate::bad_input::{BadInput, refuse};
use crate::text::{counted, quoted};

/// The words in a heading over a column that holds no cells.
const LABEL_HEADINGS: [&str; 14] = [
    "id", "serial", "ticket", "card", "strip", "series", "sheet", "page", "book", "row", "no",
    "name", "price", "index",
];

/// What holds for every line of cells in a file.
#[derive(Debug)]
pub struct Table {
    /// How many of a line's run are cells.
    pub width: usize,
    /// How many fields of the run stand before the cells, and after them.
    before: usize,
    after: usize,
    /// The headings of all the fields, in small letters, if the file has them.
    headings: Vec<String>,
}

impl Table {
    /// For a file whose first `lines` of cells are these, under a line that may be a `heading`.
    pub fn of(lines: &[Fields], heading: &str) -> Result<Self, BadInput> {
        let count_alike =
            |length: usize| lines.iter().filter(|line| line.run.len() == length).count();
        let lengths = lines.iter().map(|line| line.run.len());
        let length = lengths
            .max_by_key(|&length| (count_alike(length), length))
            .unwrap_or(0);
        let alike: Vec<&Fields> = lines
            .iter()
            .filter(|line| line.run.len() == length)
            .collect();
        let mut headings: Vec<String> = Fields::split(heading)
            .all
            .iter()
            .map(|field| bare(field.text).to_lowercase())
            .collect();
        if alike
            .first()
            .is_none_or(|line| line.all.len() != headings.len())
        {
            headings.clear();
        }

        let column = |index: usize| {
            alike
                .iter()
                .map(move |line| line.all[line.run.start + index].cell)
        };
        let is_edge = |index| column(index).all(|cell| cell == Cell::Empty);
        let is_label = |index: usize, width: usize| {
            let heading = headings
                .get(alike[0].run.start + index)
                .map_or("", String::as_str);
            is_edge(index) || names_a_label(heading) || counts(column(index), width >= 24)
        };
        let all_numbers = |cells: Range<usize>| {
            cells
                .clone()
                .flat_map(column)
                .filter(|cell| !cell.is_number())
                .count()
                < alike.len().div_ceil(2)
        };
        // As few fields as possible are left out, and empty ones at the end go first.
        for width in [length, 27, 25, 24, 15, 9, 5]
            .into_iter()
            .filter(|&width| is_a_shape(width) && width <= length)
        {
            for before in 0..=(length - width).min(8) {
                let cells = before..before + width;
                let is_spare = |index| {
                    is_edge(index)
                        || !headings.is_empty() && is_label(index, width)
                        || column(index).all(|cell| Some(cell) == column(index).next())
                            && alike.len() > 3
                };
                let suits = !matches!(width, 15 | 24) || all_numbers(cells.clone());
                if suits
                    && (0..before).all(|index| is_label(index, width))
                    && (cells.end..length).all(is_spare)
                {
                    check_order(
                        headings
                            .get(alike[0].run.start + before..)
                            .unwrap_or_default()
                            .iter()
                            .take(width),
                    )?;
                    return Ok(Self {
                        width,
                        before,
                        after: length - cells.end,
                        headings,
                    });
                }
            }
        }
        Err(no_shape(alike[0]))
    }

    /// Which of a `line`'s fields are cells, and how many blanks are missing from their end.
    pub fn cells(&self, line: &Fields, has_tabs: bool) -> Result<(Range<usize>, usize), BadInput> {
        let start = (line.run.start + self.before).min(line.run.end);
        let is_empty = |index: usize| line.all[index].cell == Cell::Empty;
        let mut end = line.run.end;
        while end > start + self.width && is_empty(end - 1) {
            end -= 1;
        }
        if end > start + self.width && line.run.end == start + self.width + self.after {
            end = start + self.width;
        }
        match (end - start, self.width) {
            (found, width) if found == width => Ok((start..end, 0)),
            // A card may lack its centre, and a list with a number too few or too many is a broken ticket.
            (4, 5) | (13..=17, 15) if !self.splits_at_a_word(line) => Ok((start..end, 0)),
            // Editors trim the tabs off the end of a line.
            (found @ 5..9, 9)
                if has_tabs && end == line.all.len() && !self.splits_at_a_word(line) =>
            {
                Ok((start..end, 9 - found))
            }
            (found, width) => {
                let cause = stray_word(line)
                    .unwrap_or_else(|| "write out every blank, and keep to one form".to_owned());
                refuse!(
                    "it has {}, where the other lines have {width}: {cause}",
                    counted(found, "cell")
                )
            }
        }
    }

    /// The heading of the field with this index, or nothing.
    pub fn heading(&self, index: usize) -> &str {
        self.headings.get(index).map_or("", String::as_str)
    }

    /// How the cells were found, for the user.
    pub fn describe(&self) -> String {
        let cells = format!(
            "{} to a {}",
            counted(self.width, "cell"),
            if is_a_row(self.width) { "row" } else { "line" }
        );
        format!("from text, {cells}")
    }

    fn splits_at_a_word(&self, line: &Fields) -> bool {
        let is_number = |index: Option<usize>| {
            index
                .and_then(|index| line.all.get(index))
                .is_some_and(|field| field.cell.is_number())
        };
        self.before == 0 && is_number(line.run.start.checked_sub(2))
            || is_number(Some(line.run.end + 1))
    }
}

const fn is_a_shape(width: usize) -> bool {
    matches!(width, 5 | 9 | 15 | 24)
        || width > 0 && (width.is_multiple_of(27) || width.is_multiple_of(25))
}

fn names_a_label(heading: &str) -> bool {
    heading
        .split(|c: char| !c.is_alphanumeric())
        .any(|word| LABEL_HEADINGS.contains(&word))
        && !heading.contains(|c: char| c.is_ascii_digit())
}

/// Whether a `column` goes as numbering does: the same again, one more, or back to the start.
/// Before whole tickets, where no cell could be extra, it `may_jump`.
fn counts(column: impl Iterator<Item = Cell>, may_jump: bool) -> bool {
    let values: Vec<u8> = column
        .filter(|&cell| cell != Cell::Empty)
        .map(Cell::value)
        .collect();
    let follows = |pair: &[u8]| {
        pair[1] == pair[0]
            || pair[0].checked_add(1) == Some(pair[1])
            || pair[1] <= 1 && pair[1] == values[0].min(1)
            || may_jump && pair[1] > pair[0]
    };
    values.windows(2).all(follows)
        && values.iter().filter(|&&value| value == 0).count() <= values.len().div_ceil(2)
}

/// Refuses `headings` that put the cells in another order than they are read in.
fn check_order<'a>(headings: impl Iterator<Item = &'a String> + Clone) -> Result<(), BadInput> {
    let number = |heading: &str| {
        heading
            .trim_start_matches(char::is_alphabetic)
            .trim_start_matches(['_', ' '])
            .parse::<usize>()
            .ok()
    };
    let ranks: Option<Vec<usize>> = headings
        .clone()
        .map(|heading| letter_rank(heading).or_else(|| number(heading)))
        .collect();
    if ranks.is_some_and(|ranks| is_a_row(ranks.len()) && !ranks.is_sorted()) {
        refuse!("the headings above it are out of order: put the columns in reading order");
    }
    Ok(())
}

fn no_shape(line: &Fields) -> BadInput {
    let cure = "a row has 9 cells or 5, with every blank written out, and a whole ticket 27, 25, or just its 15 numbers";
    BadInput(format!(
        "it has {}: {}",
        counted(line.run.len(), "cell"),
        stray_word(line).as_deref().unwrap_or(cure)
    ))
}

/// The word beside a run that is most likely a mistyped cell.
fn stray_word(line: &Fields) -> Option<String> {
    let beside = [line.run.start.checked_sub(1), Some(line.run.end)];
    let word = beside
        .into_iter()
        .flatten()
        .filter_map(|index| line.all.get(index))
        .find(|field| (1..=5).contains(&field.text.len()))?;
    Some(format!(
        "{} is neither a blank nor a number up to 255, so mend it if it is a cell",
        quoted(word.text)
    ))
}
