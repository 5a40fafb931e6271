//! Tickets from lines of text: boxed, in columns, as CSV, or as lists pasted from a program.
//!
//! Every line is a line of cells, a title, or a table's ruling. Any other is refused.

use std::io::{BufRead, Read};

use super::cell::Cell;
use super::file::TicketFile;
use super::layout::{Layout, numbers_at_home};
use super::line::{
    Dialect, Field, bare, cells_of, counts_columns, has_a_row, letters, split_loosely,
};
use super::rows::{self, Rows};
use super::titles::{Titles, not_a_ticket};
use super::unreadable;
use crate::bad_input::{BadInput, refuse};
use crate::formats::entries::plain;
use crate::formats::spreadsheet;
use crate::text::{counted, joined, quoted};

const LONGEST_LINE: u64 = 64 << 20;
/// So many lines from the first with cells settle how all are read.
const SAMPLE: usize = 200;
/// The search for the first line of cells ends here.
const MOST_HEADING_LINES: usize = 20_000;
const ID_HEADINGS: [&str; 3] = ["id", "serial", "code"];

pub fn read(input: impl BufRead) -> Result<TicketFile, BadInput> {
    let mut lines = lines_of(input);
    let mut sample = Vec::new();
    for line in lines.by_ref().take(MOST_HEADING_LINES) {
        let line = line?;
        let is_a_row = has_a_row(&cells_of(&split_loosely(&line)));
        sample.push(line);
        if is_a_row {
            break;
        }
    }
    for line in lines.by_ref().take(SAMPLE) {
        sample.push(line?);
    }
    let Some((mut dialect, mut reader)) = choose_dialect(&sample)? else {
        return Ok(TicketFile::default());
    };
    for line in sample.into_iter().map(Ok).chain(lines) {
        let line = line?;
        reader.line += 1;
        reader
            .take(&line, dialect.split(&line))
            .map_err(|error| reader.at_this_line(error))?;
    }
    reader.finish()
}

/// The lines of the `input`, whatever ends them, in plain characters.
fn lines_of(mut input: impl BufRead) -> impl Iterator<Item = Result<String, BadInput>> {
    let mut waiting = Vec::new().into_iter();
    std::iter::from_fn(move || {
        if let Some(line) = waiting.next() {
            return Some(Ok(line));
        }
        let mut text = String::new();
        match input.by_ref().take(LONGEST_LINE).read_line(&mut text) {
            Err(error) => return Some(Err(unreadable(error))),
            Ok(0) => return None,
            Ok(length) if length as u64 == LONGEST_LINE => {
                let cause = "a line is over the limit of 64 MiB: break it between tickets";
                return Some(Err(BadInput(cause.to_owned())));
            }
            Ok(_) if text.is_ascii() => {}
            Ok(_) => text = plain(&text).replace(['│', '┃', '║'], "|"),
        }
        text.truncate(text.trim_end_matches(['\n', '\r', '\0', '\x1a']).len());
        if !text.contains('\r') {
            return Some(Ok(text));
        }
        waiting = Vec::from_iter(text.split('\r').map(str::to_owned)).into_iter();
        waiting.next().map(Ok)
    })
}

/// The dialect that the `sample`'s heading is in, or else the one that puts most numbers in
/// their own columns, with a reader for it. There is none if no line has a row.
fn choose_dialect(sample: &[String]) -> Result<Option<(Dialect, Reader)>, BadInput> {
    let (mut best, mut most, mut refusal) = (None, None, None);
    for mut dialect in Dialect::all() {
        let Some(rows) = UsualRows::of(sample, &mut dialect) else {
            continue;
        };
        let has_heading = !rows.headings.is_empty() && matches!(dialect, Dialect::Csv(_));
        let layout = Layout::of(&rows.cells, rows.headings);
        match layout.map_err(|cause| cause.within(format!("line {}", rows.first + 1))) {
            Ok(layout) => {
                let cells = rows
                    .cells
                    .iter()
                    .flat_map(|line| layout.places.iter().map(|&place| line[place]));
                let sound = cells.filter(|&cell| cell != Cell::Word).count();
                let score = Some((numbers_at_home(&rows.cells, &layout.places), sound));
                if has_heading || score > most {
                    let first_label = label_of(&dialect.split(&sample[rows.first]), &layout);
                    let reader = Reader::new(layout, first_label, rows.is_double_spaced);
                    (best, most) = (Some((dialect, reader)), score);
                }
            }
            Err(cause) if has_heading => return Err(cause),
            Err(cause) => refusal = refusal.or(Some(cause)),
        }
        if has_heading {
            break;
        }
    }
    refusal.filter(|_| best.is_none()).map_or(Ok(best), Err)
}

/// Those of a sample's rows that have the commonest count of fields.
struct UsualRows {
    cells: Vec<Vec<Cell>>,
    /// The index of the first of them in the sample.
    first: usize,
    headings: Vec<String>,
    is_double_spaced: bool,
}

impl UsualRows {
    fn of(sample: &[String], dialect: &mut Dialect) -> Option<Self> {
        let lines = sample.iter().map(|line| cells_of(&dialect.split(line)));
        let mut rows = Vec::from_iter(lines.enumerate().filter(|(_, cells)| has_a_row(cells)));
        let heading = sample[..rows.first()?.0]
            .iter()
            .rfind(|line| !bare(line).is_empty());
        let is_double_spaced = rows.windows(2).all(|pair| {
            sample[pair[0].0..pair[1].0]
                .iter()
                .any(|line| is_blank(line))
        });
        let lengths = rows.iter().map(|(_, cells)| cells.len());
        let count_of = |fields: usize| lengths.clone().filter(|&length| length == fields).count();
        let fields = lengths
            .clone()
            .max_by_key(|&fields| (count_of(fields), fields))?;
        rows.retain(|(_, cells)| cells.len() == fields);
        Some(Self {
            first: rows[0].0,
            cells: rows.into_iter().map(|(_, cells)| cells).collect(),
            headings: dialect.headings(heading.map_or("", String::as_str), fields),
            is_double_spaced,
        })
    }
}

/// The letters that stand before the cells of a line with these `fields`.
fn label_of(fields: &[Field], layout: &Layout) -> String {
    fields
        .iter()
        .take(layout.places[0])
        .map(|field| letters(field.text))
        .collect()
}

struct Reader {
    layout: Layout,
    /// The letters that stand before the cells on the first line that has any.
    first_label: String,
    /// Whether a blank line stands between any two rows, and so ends no ticket.
    is_double_spaced: bool,
    /// The number of the line being read.
    line: u32,
    file: TicketFile,
    titles: Titles,
    rows: Rows,
    /// What stands above the ticket being read.
    title: String,
    /// What stands beside all its rows so far, by field.
    labels: Vec<(usize, String)>,
}

impl Reader {
    fn new(layout: Layout, first_label: String, is_double_spaced: bool) -> Self {
        Self {
            layout,
            first_label,
            is_double_spaced,
            line: 0,
            file: TicketFile::default(),
            titles: Titles::default(),
            rows: Rows::default(),
            title: String::new(),
            labels: Vec::new(),
        }
    }

    fn at_this_line(&self, error: BadInput) -> BadInput {
        error.within(format!("line {}", self.line))
    }

    fn take(&mut self, line: &str, mut fields: Vec<Field>) -> Result<(), BadInput> {
        spreadsheet::check_for_errors(line)?;
        let width = self.layout.places.len();
        // A card's middle row may leave the centre out.
        if (width, self.rows.count(), fields.len() + 1) == (5, 2, self.layout.fields) {
            fields.insert(
                self.layout.places[2].min(fields.len()),
                Field {
                    text: "",
                    cell: Cell::Blank,
                },
            );
        }
        let cells = cells_of(&fields);
        if bare(line).is_empty() {
            // A table's ruling may stand between a ticket's rows, but a blank line ends it.
            if is_blank(line) && !self.is_double_spaced {
                self.end_ticket()?;
            }
            Ok(())
        } else if self.layout.holds(&cells) && !counts_columns(&cells) {
            self.take_cells(&fields)
        } else if has_a_row(&cells) {
            refuse!(
                "it has {}, where the other lines have {width}: write out every blank, and keep to one form",
                counted(
                    (width + cells.len()).saturating_sub(self.layout.fields),
                    "cell"
                )
            )
        } else if self.is_cut_short(line, &fields) {
            Err(not_a_ticket(line))
        } else {
            self.end_ticket()?;
            if self.file.tickets().is_empty() {
                self.file.passed_over = heading_note(self.line, line);
            }
            self.titles.add(line, self.line);
            Ok(())
        }
    }

    /// Whether a `line` with these `fields` begins as the lines of cells do, and then stops.
    fn is_cut_short(&self, line: &str, fields: &[Field]) -> bool {
        let cells = cells_of(fields);
        let rest = cells.get(self.layout.places[0]..).unwrap_or_default();
        let written = rest.iter().filter(|cell| cell.is_written()).count();
        let has_a_like_label =
            label_of(fields, &self.layout).is_empty() == self.first_label.is_empty();
        let has_only_cells = has_a_like_label && !rest.contains(&Cell::Word);
        let is_cut = if rows::is_a_row(self.layout.places.len()) {
            // One number alone above three rows is their ID.
            let numbers = split_loosely(line)
                .iter()
                .filter(|field| field.cell.is_number())
                .count();
            has_only_cells && written > 1 || letters(line).is_empty() && numbers > 1
        } else {
            has_only_cells && written > 0 && cells.len() < self.layout.fields
                || self.first_label.starts_with(&letters(line))
        };
        is_cut && !counts_columns(&cells)
    }

    fn take_cells(&mut self, fields: &[Field]) -> Result<(), BadInput> {
        let places = &self.layout.places;
        let cells = Vec::from_iter(places.iter().map(|&place| fields[place].cell));
        let may_be_centre = |index: usize| places.len().is_multiple_of(5) && index % 5 == 2;
        let is_wrong =
            |&index: &usize| cells[index].on_a_ticket().is_none() && !may_be_centre(index);
        if let Some(index) = (0..cells.len()).find(is_wrong) {
            refuse!(
                "{} is neither a blank nor a number up to 255: mend it",
                quoted(fields[places[index]].text)
            );
        }
        let (start, end) = (
            places[0].min(places[places.len() - 1]),
            places[places.len() - 1],
        );
        let labels = fields.iter().map(|field| field.text).enumerate();
        let mut labels = labels.filter(|&(place, text)| {
            !text.is_empty() && (place < start || place > end) && !places.contains(&place)
        });
        if self.rows.count() == 0 {
            self.title = self.titles.begin_ticket();
            self.labels = labels
                .clone()
                .map(|(place, text)| (place, text.to_owned()))
                .collect();
        }
        // A label that differs on a ticket's second row numbers the rows, and is no part of its
        // name. One that first differs on a later row is the next ticket's, so a row is lost.
        for (place, text) in labels.clone() {
            let differs = |(other, first): &(usize, String)| *other == place && first != text;
            if let Some(index) = self.labels.iter().position(differs) {
                if self.rows.count() > 1 || is_an_id(self.layout.heading(place)) {
                    refuse!(
                        "another ticket starts before the last one has all its rows: put back the row that is missing"
                    );
                }
                self.labels.remove(index);
            }
        }

        let before = self.file.tickets().len();
        if rows::is_a_row(cells.len()) {
            // Only the label just before the cells can put the rows in another order.
            let label = labels
                .rfind(|&(place, _)| place < start)
                .map_or("", |(_, text)| text);
            self.rows
                .push(label.to_owned(), cells, self.line, &mut self.file)?;
        } else {
            rows::add_whole(&cells, self.line, &mut self.file)?;
        }
        self.name_from(before);
        Ok(())
    }

    fn end_ticket(&mut self) -> Result<(), BadInput> {
        let before = self.file.tickets().len();
        self.rows.end(&mut self.file)?;
        self.name_from(before);
        Ok(())
    }

    /// Gives the tickets from this index on their strip, and their name if there is just one.
    fn name_from(&mut self, first: usize) {
        let added = self.file.tickets().len() - first;
        if added == 0 {
            return;
        }
        let under = |is_it: fn(&str) -> bool| {
            let label = self
                .labels
                .iter()
                .find(|(place, _)| is_it(self.layout.heading(*place)));
            label.map(|(_, text)| text.clone())
        };
        let strip = under(|heading| heading.contains("strip"))
            .map(|strip| crc32fast::hash(strip.as_bytes()));
        self.file
            .give_strip(first, strip.unwrap_or(self.titles.strip));
        if added == 1 {
            let beside = under(is_an_id)
                .unwrap_or_else(|| joined(self.labels.iter().map(|(_, text)| text), " "));
            self.file.give_name(
                first,
                id_in(if beside.is_empty() {
                    &self.title
                } else {
                    &beside
                }),
            );
        }
    }

    fn finish(mut self) -> Result<TicketFile, BadInput> {
        self.end_ticket()
            .map_err(|error| self.at_this_line(error))?;
        let (width, mut file) = (self.layout.places.len(), self.file);
        let (lines_a_ticket, noun) = if rows::is_a_row(width) {
            (3, "row")
        } else {
            (1, "line")
        };
        let under_the_last = self.titles.finish(lines_a_ticket)?;
        if file.tickets().len() > 1 {
            match file.name(1) {
                // A title over the first ticket alone is the whole file's.
                None => file.forget_name(0),
                // If the last ticket has a name under it like the others, all stand under their tickets.
                Some(name)
                    if !under_the_last.is_empty()
                        && letters(&name) == letters(id_in(&under_the_last)) =>
                {
                    file.move_names_up(id_in(&under_the_last));
                }
                Some(_) => {}
            }
        }
        file.how = format!("from text, {} to a {noun}", counted(width, "cell"));
        Ok(file)
    }
}

/// Whether `line` is empty, or is a spreadsheet's empty row.
fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;".contains(c))
}

fn heading_note(last_line: u32, text: &str) -> String {
    match last_line {
        1 => format!("Line 1 is taken as a heading: {}.", quoted(text)),
        _ => format!(
            "Lines 1-{last_line} are taken as a heading, down to {}.",
            quoted(text)
        ),
    }
}

fn is_an_id(heading: &str) -> bool {
    !heading.contains("strip")
        && !heading.contains("row")
        && ID_HEADINGS.iter().any(|word| heading.ends_with(word))
}

/// The ID in a title such as `Ticket{id=3, rows=`, or else all of it.
fn id_in(title: &str) -> &str {
    let is_in_a_word = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    let mut words = title
        .split(|c| !is_in_a_word(c))
        .filter(|word| !word.is_empty());
    let has_key = words.any(|word| ID_HEADINGS.iter().any(|key| key.eq_ignore_ascii_case(word)));
    words
        .find(|word| has_key && word.contains(|c: char| c.is_ascii_digit()))
        .unwrap_or(title)
}
