//! Holds every line of a file to the form that its first lines have.

use std::ops::Range;

use super::cell::Cell;
use super::fields::{Field, Fields, bare};
use super::rows::{is_a_row, letter_rank};
use super::sample::{LIST, Sample};
use crate::bad_input::{BadInput, refuse};
use crate::text::{counted, quoted};

/// What holds for every line of cells in a file.
#[derive(Debug)]
pub struct Table {
    pub width: usize,
    /// How many fields of the run stand before the cells, and after them.
    before: usize,
    after: usize,
    /// How many fields the first line has, and how many of them come before its run.
    first_line: [usize; 2],
    /// The headings of all the fields, in small letters, if the file has them.
    headings: Vec<String>,
}

impl Table {
    /// For a file whose first `lines` of cells are these, under a line that may be a `heading`.
    pub fn of(lines: &[Fields], heading: &str) -> Result<Self, BadInput> {
        let first_line = [lines[0].all.len(), lines[0].run.start];
        let runs: Vec<&[Field]> = lines
            .iter()
            .map(|line| &line.all[run_of(line, first_line)])
            .collect();
        let count_alike = |length: usize| runs.iter().filter(|run| run.len() == length).count();
        let typical = (0..runs.len())
            .rev()
            .max_by_key(|&index| (count_alike(runs[index].len()), runs[index].len()))
            .unwrap_or(0);
        let (line, length) = (&lines[typical], runs[typical].len());

        let mut headings: Vec<String> = Fields::split(heading)
            .all
            .iter()
            .map(|field| bare(field.text).to_lowercase())
            .collect();
        // A title in a spreadsheet has as many fields as a heading, but most are empty.
        if headings.len() != line.all.len()
            || 2 * headings.iter().filter(|heading| heading.is_empty()).count() > headings.len()
        {
            headings.clear();
        }
        let sample = Sample {
            runs: runs
                .iter()
                .copied()
                .filter(|run| run.len() == length)
                .collect(),
            headings: headings.get(run_of(line, first_line)).unwrap_or_default(),
        };
        let cells = sample.cells(length).ok_or_else(|| no_shape(line))?;
        check_order(sample.headings.get(cells.clone()).unwrap_or_default())?;
        let width = if LIST.contains(&cells.len()) {
            15
        } else {
            cells.len()
        };
        Ok(Self {
            width,
            before: cells.start,
            after: length - cells.end,
            first_line,
            headings,
        })
    }

    /// Which of a `line`'s fields are cells, and how many blanks are missing from their end.
    pub fn cells(&self, line: &Fields, has_tabs: bool) -> Result<(Range<usize>, usize), BadInput> {
        let run = run_of(line, self.first_line);
        let start = (run.start + self.before).min(run.end);
        let mut end = run.end;
        if end == start + self.width + self.after {
            end = start + self.width;
        }
        while end > start + self.width && line.all[end - 1].cell == Cell::Empty {
            end -= 1;
        }
        match (end - start, self.width) {
            (found, width) if found == width => Ok((start..end, 0)),
            // A card may lack its centre, and a list with a number too few or too many is a broken ticket.
            (4, 5) | (13..=17, 15) if !splits_at_a_typo(line) => Ok((start..end, 0)),
            // Editors trim the tabs off the end of a line.
            (found @ 5..9, 9) if has_tabs && end == line.all.len() && !splits_at_a_typo(line) => {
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
}

/// A `line`'s run, less any empty fields where the first line has its ID: that may stand on a ticket's first row only.
fn run_of(line: &Fields, [fields, labels]: [usize; 2]) -> Range<usize> {
    let lacks_labels = line.all.len() == fields
        && line.run.contains(&labels)
        && line.all[line.run.start..labels]
            .iter()
            .all(|field| field.cell == Cell::Empty);
    if lacks_labels {
        labels..line.run.end
    } else {
        line.run.clone()
    }
}

/// Whether a run ends at something like `1O`, with more numbers beyond it.
fn splits_at_a_typo(line: &Fields) -> bool {
    let field = |index: Option<usize>| index.and_then(|index| line.all.get(index));
    let is_one = |word, beyond| {
        field(word).is_some_and(|word| word.text.len() <= 3)
            && field(beyond).is_some_and(|beyond| beyond.cell.is_number())
    };
    is_one(line.run.start.checked_sub(1), line.run.start.checked_sub(2))
        || is_one(Some(line.run.end), Some(line.run.end + 1))
}

/// Refuses `headings` that put the cells in another order than they are read in.
fn check_order(headings: &[String]) -> Result<(), BadInput> {
    let number = |heading: &str| {
        heading
            .trim_start_matches(char::is_alphabetic)
            .trim_start_matches(['_', ' '])
            .parse::<usize>()
            .ok()
    };
    let ranks: Option<Vec<usize>> = headings
        .iter()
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
