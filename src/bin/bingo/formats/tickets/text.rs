//! Tickets from lines of text: boxed, in columns, as CSV, or as lists pasted from a program.

use std::borrow::Cow;
use std::io::{BufRead, Read};

use super::cell::Cell;
use super::fields::{self, Fields, bare};
use super::file::TicketFile;
use super::json::PLAIN_KEYS;
use super::rows::{self, Rows};
use super::table::Table;
use super::unreadable;
use crate::bad_input::{BadInput, refuse};
use crate::formats::entries::plain;

const LONGEST_LINE: u64 = 64 << 20;
/// So many lines from the first with cells settle how all are read.
const SAMPLE: usize = 200;
const ID_HEADINGS: [&str; 3] = ["id", "serial", "code"];

pub fn read(mut input: impl BufRead) -> Result<TicketFile, BadInput> {
    let (mut sample, mut bytes) = (Vec::new(), Vec::new());
    let mut first_cells = None;
    let mut reader: Option<Reader> = None;
    let mut number = 0;
    loop {
        bytes.clear();
        let length = input
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes)
            .map_err(unreadable)?;
        if length as u64 == LONGEST_LINE {
            refuse!(
                "line {} is over the limit of 64 MiB: break it between tickets",
                number + 1
            );
        }
        let text = tidied(&bytes);
        for line in text
            .trim_end_matches(['\n', '\r'])
            .split('\r')
            .filter(|_| length > 0)
        {
            number += 1;
            let line = fields::unboxed(line).map_or(Cow::Borrowed(line), Cow::Owned);
            match &mut reader {
                Some(reader) => reader.take(&line, number)?,
                None => {
                    first_cells = first_cells.or_else(|| with_cells(&line).next().map(|_| number));
                    sample.push(line.into_owned());
                }
            }
        }
        let is_sampled =
            length == 0 || first_cells.is_some_and(|first| number >= first + SAMPLE as u32);
        if reader.is_none() && (is_sampled || sample.len() > 100 * SAMPLE) {
            let Some(first) = first_cells else {
                return Ok(TicketFile::default());
            };
            reader = Some(Reader::start(&std::mem::take(&mut sample), first)?);
        }
        if let Some(reader) = reader.take_if(|_| length == 0) {
            return reader.finish(number);
        }
    }
}

fn tidied(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        // NumPy prints each cell as np.int64(4).
        Ok(text) if text.contains("np.int") => text
            .split("np.int")
            .enumerate()
            .map(|(index, part)| match part.split_once('(') {
                Some((_, cell)) if index > 0 => cell.replacen(')', "", 1),
                _ => part.to_owned(),
            })
            .collect::<String>()
            .into(),
        Ok(text) if text.is_ascii() => text.trim_end_matches(['\0', '\x1a']).into(),
        Ok(text) => plain(text).replace(['│', '┃', '║'], "|").into(),
        Err(_) => String::from_utf8_lossy(bytes),
    }
}

/// The parts of a `line` that are rows or tickets. A heading that only counts the columns is none.
fn with_cells(line: &str) -> impl Iterator<Item = Fields<'_>> {
    let counts_columns = |fields: &Fields| {
        let written = fields.all[fields.run.clone()]
            .iter()
            .filter(|field| field.cell != Cell::Empty);
        let values = || written.clone().map(|field| field.cell.value());
        values().next().is_some_and(|first| {
            first <= 1
                && values()
                    .zip(first..=u8::MAX)
                    .all(|(value, counted)| value == counted)
        }) && values().count() >= 5
    };
    fields::with_cells(line).filter(move |fields| !counts_columns(fields))
}

struct Reader {
    table: Table,
    /// Whether a blank line stands between any two rows, and so ends no ticket.
    is_double_spaced: bool,
    file: TicketFile,
    rows: Rows,
    /// What stands beside the first row of the ticket being read, by field.
    labels: Vec<(usize, String)>,
    /// The fields that differ from row to row.
    row_labels: Vec<usize>,
    title: String,
    strip: u32,
}

impl Reader {
    /// Reads the `sample`, whose `first` line with cells has this number.
    fn start(sample: &[String], first: u32) -> Result<Self, BadInput> {
        let lines: Vec<Fields> = sample
            .iter()
            .flat_map(|line| with_cells(line))
            .take(SAMPLE)
            .collect();
        let heading = sample[..first as usize - 1]
            .iter()
            .rfind(|line| !bare(line).is_empty());
        let table = Table::of(&lines, heading.map_or("", String::as_str))
            .map_err(|error| error.within(format!("line {first}")))?;
        let mut blocks = sample.split(|line| line.trim().is_empty());
        let is_double_spaced = blocks.all(|block| {
            block
                .iter()
                .flat_map(|line| with_cells(line))
                .nth(1)
                .is_none()
        });
        let mut reader = Self {
            table,
            is_double_spaced,
            file: TicketFile::default(),
            rows: Rows::default(),
            labels: Vec::new(),
            row_labels: Vec::new(),
            title: String::new(),
            strip: 0,
        };
        for (number, line) in (1..).zip(sample) {
            reader.take(line, number)?;
        }
        Ok(reader)
    }

    fn take(&mut self, line: &str, number: u32) -> Result<(), BadInput> {
        self.try_take(line, number)
            .map_err(|error| error.within(format!("line {number}")))
    }

    fn try_take(&mut self, line: &str, number: u32) -> Result<(), BadInput> {
        let words = bare(line);
        if words.is_empty() {
            // A table's ruling may stand between a ticket's rows.
            let is_a_gap = line
                .chars()
                .all(|c| c.is_whitespace() || c == ',' || c == ';');
            return if is_a_gap && !self.is_double_spaced {
                self.end_ticket()
            } else {
                Ok(())
            };
        }
        let mut has_cells = false;
        for fields in with_cells(line) {
            has_cells = true;
            self.take_cells(&fields, line.contains('\t'), number)?;
        }
        if has_cells {
            Ok(())
        } else {
            self.take_title(words)
        }
    }

    fn take_title(&mut self, title: &str) -> Result<(), BadInput> {
        self.end_ticket()?;
        let lower = title.to_ascii_lowercase();
        let is_of_a_ticket = lower.contains("ticket") || lower.contains("card");
        let is_a_heading = title
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .count()
            >= 5
            && !lower.starts_with("ticket ");
        if lower.contains("strip") && !is_of_a_ticket {
            self.strip += 1;
        } else if !is_a_heading && !PLAIN_KEYS.contains(&lower.as_str()) {
            title.clone_into(&mut self.title);
        }
        Ok(())
    }

    fn take_cells(&mut self, fields: &Fields, has_tabs: bool, number: u32) -> Result<(), BadInput> {
        let (range, missing) = self.table.cells(fields, has_tabs)?;
        let mut cells: Vec<Cell> = fields.all[range.clone()]
            .iter()
            .map(|field| field.cell)
            .collect();
        cells.resize(cells.len() + missing, Cell::Empty);
        let beside = fields
            .all
            .iter()
            .enumerate()
            .filter(|(index, field)| !range.contains(index) && !field.text.is_empty());
        let mut labels = beside.map(|(index, field)| (index, field.text));
        if self.rows.count() == 0 {
            self.labels = labels
                .clone()
                .map(|(index, text)| (index, text.to_owned()))
                .collect();
            self.row_labels.clear();
        } else {
            self.compare_labels(labels.clone())?;
        }

        let before = self.file.tickets().len();
        if rows::is_a_row(cells.len()) {
            // Only a label just before the cells can put the rows in another order.
            let label = labels
                .rfind(|&(index, _)| index < range.start)
                .map(|(_, text)| text.to_owned());
            self.rows
                .push(label.unwrap_or_default(), cells, number, &mut self.file)?;
        } else {
            rows::add_whole(&cells, number, &mut self.file)?;
        }
        self.name_from(before);
        Ok(())
    }

    /// A label is the same for all of a ticket's rows, or differs for each. Otherwise a row is lost.
    fn compare_labels<'a>(
        &mut self,
        labels: impl Iterator<Item = (usize, &'a str)>,
    ) -> Result<(), BadInput> {
        for (index, text) in labels {
            let Some((_, first)) = self.labels.iter().find(|(other, _)| *other == index) else {
                continue;
            };
            let differs = first != text;
            if differs && self.rows.count() == 1 && !is_an_id(self.table.heading(index)) {
                self.row_labels.push(index);
            } else if differs != self.row_labels.contains(&index) {
                refuse!(
                    "another ticket starts before the last one has all its rows: put back the row that is missing"
                );
            }
        }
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
        let labels = || {
            self.labels
                .iter()
                .filter(|(index, _)| !self.row_labels.contains(index))
        };
        let under = |is_it: fn(&str) -> bool| {
            labels()
                .find(|(index, _)| is_it(self.table.heading(*index)))
                .map(|(_, text)| text.as_str())
        };
        let strip = under(|heading| heading.contains("strip"))
            .map(|strip| crc32fast::hash(strip.as_bytes()));
        self.file.give_strip(first, strip.unwrap_or(self.strip));
        if added == 1 {
            let words = labels()
                .map(|(_, text)| text.as_str())
                .filter(|text| !PLAIN_KEYS.contains(text));
            let beside =
                under(is_an_id).map_or_else(|| Vec::from_iter(words).join(" "), str::to_owned);
            self.file.give_name(
                first,
                id_in(if beside.is_empty() {
                    &self.title
                } else {
                    &beside
                }),
            );
        }
        self.title.clear();
    }

    fn finish(mut self, last_line: u32) -> Result<TicketFile, BadInput> {
        self.end_ticket()
            .map_err(|error| error.within(format!("line {last_line}")))?;
        // If the last ticket has a title under it like those between the others, all stand under their tickets.
        let lead = |title: &str| {
            String::from_iter(id_in(title).chars().take_while(|c| !c.is_ascii_digit()))
        };
        let leads_like_the_last = |index| {
            self.file
                .name(index)
                .is_some_and(|name| lead(&name) == lead(&self.title))
        };
        let count = self.file.tickets().len();
        if !self.title.is_empty() && count > 1 && leads_like_the_last(1) && !leads_like_the_last(0)
        {
            self.file.move_names_up(id_in(&self.title));
        }
        // A title over the first ticket alone is the whole file's.
        if self.file.tickets().len() > 1 && self.file.name(1).is_none() {
            self.file.forget_name(0);
        }
        self.file.how = self.table.describe();
        Ok(self.file)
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
