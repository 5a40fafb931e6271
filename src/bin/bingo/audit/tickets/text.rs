//! Tickets from lines of text: boxed, in columns, as CSV, or as lists pasted from a program.
//!
//! Every line is a line of cells, a title, or a table's ruling. Any other is refused.

use std::io::BufRead;

use super::blank_rows::BlankRows;
use super::cell::Cell;
use super::file::{Kind, TicketFile};
use super::layout::SAMPLE;
use super::line::{
    Field, bare, cells_of, has_a_row, is_blank, letters, only_counts, split_loosely,
};
use super::rows;
use super::rows::Rows;
use super::sample;
use super::sample::Form;
use super::stream::{LONGEST_LINE, Lines};
use super::titles::{Titles, not_a_ticket};
use crate::bad_input::{BadInput, refuse};
use crate::formats::spreadsheet;
use crate::text::{counted, joined, quoted};

/// The most lines that are searched for the first line of cells.
const MOST_HEADING_LINES: usize = 20_000;
const ID_HEADINGS: [&str; 3] = ["id", "serial", "code"];

pub fn read(input: impl BufRead) -> Result<TicketFile, BadInput> {
    let mut lines = Lines::of(input);
    let sample = first_lines(&mut lines)?;
    let Some((mut dialect, form)) = sample::settle(&sample).transpose()? else {
        return Ok(TicketFile::default());
    };
    let mut reader = Reader::default();
    for line in sample.into_iter().map(Ok).chain(lines) {
        let line = line?;
        reader.line += 1;
        let taken = reader.take(&line, dialect.split(&line), &form);
        taken.map_err(|error| error.within(format!("line {}", reader.line)))?;
    }
    reader.finish(&form)
}

/// The lines that settle the form: any heading, and the first lines of cells. Long lines make it fewer.
fn first_lines(lines: &mut Lines<impl BufRead>) -> Result<Vec<String>, BadInput> {
    let (mut sample, mut bytes, mut first_row) = (Vec::new(), 0, None);
    while sample.len() <= first_row.map_or(MOST_HEADING_LINES, |first| first + SAMPLE)
        && bytes < LONGEST_LINE
        && let Some(line) = lines.next().transpose()?
    {
        if first_row.is_none() && has_a_row(&cells_of(&split_loosely(&line))) {
            first_row = Some(sample.len());
        }
        bytes += line.len();
        sample.push(line);
    }
    Ok(sample)
}

#[derive(Default)]
struct Reader {
    /// The number of the line being read.
    line: u32,
    file: TicketFile,
    titles: Titles,
    blank_rows: BlankRows,
    rows: Rows,
    /// The title above the ticket being read.
    title: String,
    /// The labels that have been the same on all of this ticket's rows, each with the index of its field.
    labels: Vec<(usize, String)>,
}

impl Reader {
    fn take(&mut self, line: &str, mut fields: Vec<Field>, form: &Form) -> Result<(), BadInput> {
        spreadsheet::check_for_errors(line)?;
        let (layout, width) = (&form.layout, form.layout.places.len());
        // A card's middle row may leave the centre out.
        if (width, self.rows.count(), fields.len() + 1) == (5, 2, layout.fields) {
            fields.insert(layout.places[2].min(fields.len()), Field::new("0"));
        }
        let cells = cells_of(&fields);
        let has_text = !bare(line).is_empty();
        if has_text && layout.holds(&cells) && !only_counts(&cells) {
            self.blank_rows.end_run();
            return self.take_cells(&fields, form);
        }
        self.blank_rows.add(line, self.line, &fields, form);
        if !has_text {
            // A table's ruling may stand between a ticket's rows, but a blank line ends it, unless
            // each row says which ticket it is of.
            let has_an_id = self
                .labels
                .iter()
                .any(|&(place, _)| is_an_id(layout.heading(place)));
            if is_blank(line) && !form.is_double_spaced && !has_an_id {
                self.end_ticket(form)?;
            }
        } else if has_a_row(&cells) {
            let found = counted((width + cells.len()).saturating_sub(layout.fields), "cell");
            refuse!("it has {found}, where the other lines have {width}: write out every blank");
        } else if is_cut_short(line, form) && !only_counts(&cells) {
            return Err(not_a_ticket(line));
        } else {
            self.end_ticket(form)?;
            if self.file.tickets().is_empty() {
                let last = format!("line {}, {}", self.line, quoted(line));
                self.file.passed_over = format!("Taken as a heading: all down to {last}.");
            }
            self.titles.add(line, self.line);
        }
        Ok(())
    }

    fn take_cells(&mut self, fields: &[Field], form: &Form) -> Result<(), BadInput> {
        let places = &form.layout.places;
        let cells = Vec::from_iter(places.iter().map(|&place| fields[place].cell));
        let is_wrong =
            |&at: &usize| cells[at].on_a_ticket().is_none() && !form.layout.may_be_centre(at);
        if let Some(index) = (0..cells.len()).find(is_wrong) {
            let word = quoted(fields[places[index]].text);
            refuse!("{word} is neither a blank nor a number up to 255: mend it");
        }
        let labels = form.layout.labels.iter().map(|&at| (at, fields[at].text));
        let mut labels = labels.filter(|(_, text)| !text.is_empty());
        if self.rows.count() == 0 {
            self.title = self.titles.begin_ticket();
            self.labels = labels.clone().map(|(at, text)| (at, text.into())).collect();
        }
        // A label that changes on the second row numbers the rows, so it is not part of the name.
        // An ID that changes, or a label that first changes later, means that a row is missing.
        for (place, text) in labels.clone() {
            let differs = |(other, first): &(usize, String)| *other == place && first != text;
            if let Some(index) = self.labels.iter().position(differs) {
                if self.rows.count() > 1 || is_an_id(form.layout.heading(place)) {
                    refuse!(
                        "another ticket starts before the last has all its rows: put them back"
                    );
                }
                self.labels.remove(index);
            }
        }

        let (before, file) = (self.file.tickets().len(), &mut self.file);
        if rows::is_a_row(cells.len()) {
            // Only the label just before the cells can put the rows in another order.
            let (_, label) = labels.rfind(|&(at, _)| at < places[0]).unwrap_or_default();
            self.rows.push(label.to_owned(), cells, self.line, file)?;
        } else {
            rows::add_whole(&cells, self.line, file)?;
        }
        self.name_from(before, form);
        Ok(())
    }

    fn end_ticket(&mut self, form: &Form) -> Result<(), BadInput> {
        let before = self.file.tickets().len();
        self.rows.end(&mut self.file)?;
        self.name_from(before, form);
        Ok(())
    }

    /// Gives a strip to the tickets from index `first` on, and a name too if there is just one of them.
    fn name_from(&mut self, first: usize, form: &Form) {
        let (file, labels) = (&mut self.file, self.labels.iter());
        let under = |is_it: fn(&str) -> bool| {
            labels
                .clone()
                .find(|(at, _)| is_it(form.layout.heading(*at)))
        };
        if file.tickets().len() == first {
            return;
        }
        let strip = under(|heading| heading.contains("strip"));
        let strip = strip.map(|(_, strip)| crc32fast::hash(strip.as_bytes()));
        file.give_strip(first, strip.unwrap_or(self.titles.strip));
        if file.tickets().len() == first + 1 {
            let name = match under(is_an_id) {
                Some((_, id)) => id.clone(),
                None if self.labels.is_empty() => self.title.clone(),
                None => joined(labels.map(|(_, text)| text), " "),
            };
            file.give_name(first, id_in(&name));
        }
    }

    fn finish(mut self, form: &Form) -> Result<TicketFile, BadInput> {
        let ended = self.end_ticket(form);
        ended.map_err(|error| error.within(format!("line {}", self.line)))?;
        let (width, mut file) = (form.layout.places.len(), self.file);
        let is_by_rows = rows::is_a_row(width);
        self.blank_rows.finish(match file.tickets().first() {
            _ if !is_by_rows => 1,
            Some(ticket) if ticket.kind == Kind::Card => 5,
            _ => 3,
        })?;
        let last_title = self.titles.finish(if is_by_rows { 3 } else { 1 })?;
        let last_id = Some(id_in(&last_title)).filter(|id| !id.is_empty());
        match ((file.tickets().len() > 1).then(|| file.name(1)), last_id) {
            // If the second ticket has no name, the first one's title was really the whole file's.
            (Some(None), _) => file.forget_name(0),
            // A similar name under the last ticket shows that names are under their tickets, not above.
            (Some(Some(name)), Some(id)) if letters(&name) == letters(id) => file.move_names_up(id),
            _ => {}
        }
        let noun = if is_by_rows { "row" } else { "line" };
        file.how = format!("from text, {} to a {noun}", counted(width, "cell"));
        Ok(file)
    }
}

/// Whether a `line` with too few numbers for a row is a line of cells that was cut short, and not a title.
fn is_cut_short(line: &str, form: &Form) -> bool {
    let after_label = &cells_of(&split_loosely(line))[1..];
    let numbers = after_label.iter().filter(|cell| cell.is_number()).count();
    // A lone number may be a ticket's ID, unless each ticket is one line and this line starts like them.
    numbers > 1 && !after_label.contains(&Cell::Word)
        || !rows::is_a_row(form.layout.places.len()) && form.letters.starts_with(&letters(line))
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
