//! Takes one line of text apart into its fields.

use super::cell::Cell;
use crate::formats::spreadsheet::CsvSplitter;

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub text: &'a str,
    pub cell: Cell,
}

/// How a file separates its fields.
pub enum Dialect {
    /// With one delimiter, as a spreadsheet or a ruled table does.
    Csv(Box<CsvSplitter>),
    /// With spaces, commas or brackets, as people and programs write lists.
    Loose,
}

impl Dialect {
    /// Every dialect, with the stricter ones first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        let csv = b",;\t|".map(|delimiter| Self::Csv(Box::new(CsvSplitter::new(delimiter))));
        csv.into_iter().chain([Self::Loose])
    }

    pub fn split<'a>(&'a mut self, line: &'a str) -> Vec<Field<'a>> {
        match self {
            Self::Csv(splitter) => splitter.split(line).iter().map(Field::new).collect(),
            Self::Loose => split_loosely(line),
        }
    }

    /// The headings in `line`, in small letters. It gives none unless there is one for each of the `fields`.
    pub fn headings(&mut self, line: &str, fields: usize) -> Vec<String> {
        let words: Vec<&str> = match self {
            Self::Csv(splitter) => splitter.split(line).iter().collect(),
            // A loose line always starts with a label, which may have no heading.
            Self::Loose => {
                let words = Vec::from_iter([""].into_iter().chain(line.split_whitespace()));
                words[words.len().saturating_sub(fields)..].to_vec()
            }
        };
        let headings = words.iter().map(|word| bare(word).to_lowercase());
        headings.filter(|_| words.len() == fields).collect()
    }
}

impl<'a> Field<'a> {
    pub fn new(text: &'a str) -> Self {
        const WRAPPING: [char; 10] = ['"', '\'', '`', '“', '”', '‘', '’', '[', ']', '='];
        let is_wrapping = |c: char| c.is_whitespace() || WRAPPING.contains(&c);
        // Most fields are bare numbers, and there may be 27 million of them.
        let is_bare = text.bytes().all(|byte| byte.is_ascii_digit());
        let text = if is_bare {
            text
        } else {
            text.trim_matches(is_wrapping)
        };
        let cell = Cell::of(text);
        Self { text, cell }
    }
}

/// Splits at spaces, commas and brackets. The first field is the label before the cells, which may be empty.
pub fn split_loosely(line: &str) -> Vec<Field<'_>> {
    const COMMAS: [char; 4] = [',', ';', '|', '\t'];
    const OPENERS: [char; 3] = ['[', '(', '{'];
    const CLOSERS: [char; 3] = [']', ')', '}'];
    const LABEL_ENDS: [char; 2] = [':', '='];
    let is_a_mark = |c: char| {
        COMMAS.contains(&c)
            || OPENERS.contains(&c)
            || CLOSERS.contains(&c)
            || LABEL_ENDS.contains(&c)
    };
    let separators = line
        .char_indices()
        .filter(|&(_, c)| c.is_whitespace() || is_a_mark(c));
    let label = |end: usize| Field {
        text: bare(&line[..end]),
        cell: Cell::Word,
    };
    let first_opener = line.find(OPENERS);

    let mut fields = Vec::with_capacity(32);
    fields.push(label(0));
    // The last punctuation mark, if no word has come since. A second mark then means an empty cell.
    let mut open: Option<char> = None;
    let mut start = 0;
    for (end, mark) in separators.chain([(line.len(), ' ')]) {
        if start < end {
            let word = Field::new(&line[start..end]);
            match (word.cell, &mut fields[..]) {
                (Cell::Word, [only]) => *only = label(end),
                // Words that follow each other are one field, as FREE SPACE is.
                (Cell::Word, [.., last]) if last.cell == Cell::Word => {}
                _ => fields.push(word),
            }
            open = None;
        }
        start = end + mark.len_utf8();
        if !is_a_mark(mark) {
            continue;
        }
        let ends_label =
            LABEL_ENDS.contains(&mark) || first_opener == Some(end) && !fields[0].text.is_empty();
        let ends_empty_cell = open.is_some_and(|open| {
            COMMAS.contains(&mark) || CLOSERS.contains(&mark) && OPENERS.contains(&open)
        });
        if ends_label && fields.len() < 5 {
            fields = vec![label(end)];
        } else if ends_empty_cell {
            fields.push(Field::new(""));
        }
        open = Some(mark).filter(|&mark| !CLOSERS.contains(&mark));
    }
    if fields.len() > 1 {
        // A remark after the cells is dropped, since only some lines may have one.
        fields.pop_if(|last| last.cell == Cell::Word);
    }
    fields
}

pub fn cells_of(fields: &[Field]) -> Vec<Cell> {
    fields.iter().map(|field| field.cell).collect()
}

/// Whether a line has four numbers together, as the shortest row has. One word may stand
/// among them, for a card's centre.
pub fn has_a_row(cells: &[Cell]) -> bool {
    let runs = cells.split(|&cell| cell == Cell::Word);
    let numbers = runs.map(|run| run.iter().filter(|cell| cell.is_number()).count());
    let mut pairs = numbers.clone().zip(numbers.skip(1).chain([0]));
    pairs.any(|(before, after)| before + after >= 4) && !only_counts(cells)
}

/// Whether `cells` only count, as a heading of columns or a table of a column's numbers does. No
/// ticket does that. Five are too few to tell, unless they count from 0 or 1.
pub fn only_counts(cells: &[Cell]) -> bool {
    let written = cells.iter().filter(|cell| cell.is_written());
    let values = written.map(|cell| u64::from(cell.value()));
    let first = values.clone().next().unwrap_or(0);
    values
        .clone()
        .zip(first..)
        .all(|(value, next)| value == next)
        && values.count() >= if first <= 1 { 5 } else { 6 }
}

/// Whether `line` is empty, or is a spreadsheet's empty row.
pub fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|c| c.is_whitespace() || ",;\"".contains(c))
}

/// A title or a label without the ruling and the punctuation round it.
pub fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| !c.is_alphanumeric())
}

pub fn letters(text: &str) -> String {
    text.matches(char::is_alphabetic).collect()
}
