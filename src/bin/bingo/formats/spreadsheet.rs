//! What spreadsheets save: lines of CSV, and the errors that their formulas leave in cells.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use crate::bad_input::{BadInput, refuse};

const ERRORS: [&str; 7] = [
    "#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!",
];

/// Refuses `text` that holds a spreadsheet's error, such as `#REF!`, in place of a value.
pub fn check_for_errors(text: &str) -> Result<(), BadInput> {
    let mut suspects = text.match_indices('#').map(|(at, _)| &text[at..]);
    match suspects.find_map(|rest| ERRORS.iter().find(|error| rest.starts_with(*error))) {
        Some(error) => refuse!("{error} is a spreadsheet's error: put back what stood there"),
        None => Ok(()),
    }
}

/// Whether `line` is Excel's `sep=;`, which names the delimiter and holds no cells.
pub fn is_separator_line(line: &str) -> bool {
    let delimiter = line.trim_matches('"').strip_prefix("sep=");
    delimiter.is_some_and(|delimiter| !delimiter.contains(char::is_alphanumeric))
}

/// Splits CSV a line at a time, so that a quote left open cannot swallow the lines after it.
pub struct CsvSplitter {
    /// A reader is slow to build, so this one is reused for every line.
    reader: Reader<Cursor<Vec<u8>>>,
    record: StringRecord,
}

impl CsvSplitter {
    pub fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(Cursor::default());
        Self {
            reader,
            record: StringRecord::new(),
        }
    }

    pub fn split(&mut self, line: &str) -> &StringRecord {
        line.as_bytes().clone_into(self.reader.get_mut().get_mut());
        self.reader
            .seek_raw(SeekFrom::Start(0), Position::new())
            .and_then(|()| self.reader.read_record(&mut self.record))
            .expect("text in memory can be read, and any of it is CSV");
        &self.record
    }
}
