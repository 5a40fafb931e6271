//! Finding the one card in a JSON object, among its other fields.

use bingo::Rules;
use serde_json::{Map, Value};

use crate::bad_input::{BadInput, refuse};
use crate::text::joined;

/// Whether `text` opens a JSON object that more lines could close.
pub fn is_unfinished(text: &str) -> bool {
    parse(text).is_some_and(|parsed| parsed.is_err_and(|error| error.is_eof()))
}

/// The card in `text` as lines of CSV, or `None` if `text` is not a JSON object.
pub fn as_csv(text: &str) -> Result<Option<String>, BadInput> {
    // Text in braces that is not JSON may be a plain list, as in C, so it is not an error here.
    let Some(Ok(value)) = parse(text) else {
        return Ok(None);
    };
    let mut found = Found::default();
    found.search("", &value);
    match &found.grids[..] {
        [grid] => Ok(Some(format!("{}\n{grid}", found.heading))),
        [] => {
            refuse!("the JSON holds no 5x5 grid: give five rows of five, or a list of 24 numbers")
        }
        grids => refuse!("the JSON holds {} grids: give just one", grids.len()),
    }
}

fn parse(text: &str) -> Option<serde_json::Result<Value>> {
    let text = text.trim_start_matches('\u{feff}');
    let is_object = text
        .trim_start_matches(|c: char| c == '[' || c.is_whitespace())
        .starts_with('{');
    is_object.then(|| serde_json::from_str(text))
}

#[derive(Default)]
struct Found {
    grids: Vec<String>,
    /// The letters over the columns, if a field lists them.
    heading: String,
}

impl Found {
    fn search(&mut self, key: &str, value: &Value) {
        match value {
            Value::Object(fields) => match lettered_columns(fields) {
                Some(columns) => self.grids.push(csv(&transposed(columns))),
                None => {
                    for (key, field) in fields {
                        self.search(key, field);
                    }
                }
            },
            Value::Array(items) if let Some(rows) = lettered_rows(items) => {
                self.grids.push(csv(&rows))
            }
            Value::Array(items) => match five_lists(items) {
                Some(columns) if key.to_lowercase().contains("col") => {
                    self.grids.push(csv(&transposed(columns)));
                }
                Some(rows) => self.grids.push(csv(&rows)),
                None if matches!(items.len(), 24 | 25) && is_numbers(items) => {
                    self.grids.push(csv(&[cells(items)]));
                }
                None if items.len() == 5 && items.iter().all(is_letter) => {
                    self.heading = cells(items).join(",")
                }
                None => {
                    for item in items {
                        self.search(key, item);
                    }
                }
            },
            _ => {}
        }
    }
}

/// The lists under the keys B, I, N, G and O, in that order.
fn lettered_columns(fields: &Map<String, Value>) -> Option<Vec<Vec<String>>> {
    five_lists(&under_letters(fields)?)
}

/// Reads five rows that are each an object with the keys B, I, N, G and O.
fn lettered_rows(items: &[Value]) -> Option<Vec<Vec<String>>> {
    let row = |item: &Value| Some(Value::Array(under_letters(item.as_object()?)?));
    five_lists(&items.iter().map(row).collect::<Option<Vec<_>>>()?)
}

fn under_letters(fields: &Map<String, Value>) -> Option<Vec<Value>> {
    let under = |letter: char| {
        let (_, value) = fields
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(&letter.to_string()))?;
        Some(value.clone())
    };
    Rules::LETTERS.into_iter().map(under).collect()
}

/// Five lists of five cells. The middle one may leave out the centre.
fn five_lists(items: &[Value]) -> Option<Vec<Vec<String>>> {
    let list = |item: &Value| {
        item.as_array()
            .filter(|list| is_numbers(list))
            .map(|list| cells(list))
    };
    let mut lists: Vec<Vec<String>> = items.iter().map(list).collect::<Option<_>>()?;
    if let Some(middle) = lists.get_mut(2).filter(|middle| middle.len() == 4) {
        middle.insert(2, "0".to_owned());
    }
    (lists.len() == 5 && lists.iter().all(|list| list.len() == 5)).then_some(lists)
}

/// Whether most of `items` are numbers, unlike in a grid of marks or a list of names.
fn is_numbers(items: &[Value]) -> bool {
    let numbers = cells(items)
        .into_iter()
        .filter(|cell| cell.ends_with(|c: char| c.is_ascii_digit()));
    2 * numbers.count() > items.len()
}

fn is_letter(item: &Value) -> bool {
    item.as_str().is_some_and(|text| text.len() == 1)
}

fn cells(items: &[Value]) -> Vec<String> {
    let cell = |item: &Value| match item {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    items.iter().map(cell).collect()
}

fn transposed(columns: Vec<Vec<String>>) -> Vec<Vec<String>> {
    (0..5)
        .map(|row| columns.iter().map(|column| column[row].clone()).collect())
        .collect()
}

fn csv(rows: &[Vec<String>]) -> String {
    joined(rows.iter().map(|row| row.join(",")), "\n")
}
