//! Works out a text file's dialect and layout from its first lines.

use super::cell::Cell;
use super::layout::{Layout, keep_the_commonest, numbers_at_home};
use super::line::{Dialect, bare, cells_of, has_a_row, is_blank, letters};
use crate::bad_input::BadInput;

pub struct Form {
    pub layout: Layout,
    /// The letters in the first line of cells. They help to tell a line that was cut short from a title.
    pub letters: String,
    /// How that line writes a blank. It is empty if there is none.
    pub blank: String,
    /// Whether every row has a blank line after it. If so, a blank line does not end a ticket.
    pub is_double_spaced: bool,
}

/// How well a dialect reads a sample: whether it can split the heading, how many numbers are in
/// their proper columns, and how many cells are not words.
type Fit = (bool, usize, usize);

/// The dialect that reads the `sample` best, and its form. There is none if no line has a row.
pub fn settle(sample: &[String]) -> Option<Result<(Dialect, Form), BadInput>> {
    let readings = Dialect::all().rev().filter_map(|mut dialect| {
        let (fit, form) = read(sample, &mut dialect)?;
        Some((fit, form.map(|form| (dialect, form))))
    });
    // On a tie, `max_by_key` takes the last, which is the strictest dialect.
    Some(readings.max_by_key(|&(fit, _)| fit)?.1)
}

fn read(sample: &[String], dialect: &mut Dialect) -> Option<(Fit, Result<Form, BadInput>)> {
    let lines = sample.iter().map(|line| cells_of(&dialect.split(line)));
    let rows = lines.enumerate().filter(|(_, cells)| has_a_row(cells));
    let (indices, mut rows): (Vec<usize>, Vec<Vec<Cell>>) = rows.unzip();
    let (above, first) = (&sample[..*indices.first()?], indices[0]);

    keep_the_commonest(&mut rows);
    let fields = rows[0].len();

    let heading = above.iter().rfind(|line| !bare(line).is_empty());
    let headings = dialect.headings(heading.map_or("", String::as_str), fields);
    let has_heading = !headings.is_empty() && matches!(dialect, Dialect::Csv(_));
    let layout = Layout::of(&rows, headings);
    let places = layout.as_ref().map_or(&[][..], |layout| &layout.places);
    let sound = |row: &Vec<Cell>| places.iter().filter(|&&at| row[at] != Cell::Word).count();
    let fit = (
        has_heading,
        numbers_at_home(&rows, places),
        rows.iter().map(sound).sum(),
    );

    let has_gap = |pair: &[usize]| sample[pair[0]..pair[1]].iter().any(|line| is_blank(line));
    let first_fields = dialect.split(&sample[first]);
    let blank = first_fields.iter().find(|field| field.cell == Cell::Blank);
    let form = layout.map(|layout| Form {
        layout,
        letters: letters(&sample[first]),
        blank: blank.map_or("", |field| field.text).to_owned(),
        is_double_spaced: indices.windows(2).all(has_gap),
    });
    Some((
        fit,
        form.map_err(|cause| cause.within(format!("line {}", first + 1))),
    ))
}
