//! Tickets from JSON or JSON Lines, found by their shape wherever they stand.

use std::fmt;
use std::io::Read;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::cell::Cell;
use super::fields::{self, Fields};
use super::file::TicketFile;
use super::rows::{self, Rows};
use crate::bad_input::{BadInput, refuse};
use crate::formats::entries::plain;
use crate::text::quoted;

/// Keys are compared in small letters, with no dashes or spaces. The likeliest ID comes first.
const ID_KEYS: [&str; 16] = [
    "id",
    "ticketid",
    "cardid",
    "serial",
    "serialnumber",
    "ticketnumber",
    "ticketno",
    "cardnumber",
    "code",
    "ticket",
    "card",
    "number",
    "no",
    "name",
    "holder",
    "player",
];
/// Keys that say what a ticket is, and not which.
pub const PLAIN_KEYS: [&str; 14] = [
    "rows", "cells", "grid", "ticket", "tickets", "card", "cards", "numbers", "data", "matrix",
    "board", "values", "lines", "layout",
];
/// The keys of a cell that is an object.
const CELL_KEYS: [&str; 5] = ["value", "number", "num", "val", "n"];
/// Lists of numbers under keys that start like this are no tickets.
const OTHER_LISTS: [&str; 8] = [
    "call", "draw", "mark", "prize", "winn", "ball", "histor", "sequence",
];

/// A list pasted from a program may start like JSON, and is read as text.
pub fn is_the_start_of_it(start: &[u8]) -> bool {
    let mut values = serde_json::Deserializer::from_slice(start).into_iter::<IgnoredAny>();
    let is_sound = values
        .find_map(Result::err)
        .is_none_or(|error| error.is_eof());
    let is_boxed = String::from_utf8_lossy(start)
        .lines()
        .next()
        .and_then(fields::unboxed)
        .is_some();
    // JSON that is broken is better refused as JSON.
    let has_a_key = start.windows(2).any(|pair| pair == b"\":") && start.contains(&b'{');
    matches!(start.trim_ascii_start(), [b'[' | b'{', ..]) && (is_sound || has_a_key) && !is_boxed
}

pub fn read(input: impl Read) -> Result<TicketFile, BadInput> {
    let mut file = TicketFile::default();
    let mut json = serde_json::Deserializer::from_reader(input);
    let mut lines = Container::default();
    while json.end().is_err() {
        Entry {
            file: &mut file,
            container: &mut lines,
        }
        .deserialize(&mut json)
        .map_err(explained)?;
    }
    lines
        .rows
        .end(&mut file)
        .map_err(|error| error.within("at the end"))?;
    file.how = "from JSON".to_owned();
    Ok(file)
}

fn explained(error: serde_json::Error) -> BadInput {
    let text = error.to_string();
    let cause = text.split(" at line ").next().unwrap_or_default();
    let cure = if error.is_data() || error.is_io() {
        ""
    } else {
        ": mend the JSON there"
    };
    BadInput(format!(
        "line {}, character {}: {cause}{cure}",
        error.line().max(1),
        error.column()
    ))
}

/// What a value turns out to be. Whole tickets go straight to the pile.
enum Value {
    /// With its text, unless that is just the cell's.
    Single(Cell, Option<String>),
    /// Cells, with what the file calls them.
    Run(String, Vec<Cell>),
    Other,
}

impl Value {
    fn text(self) -> Option<String> {
        match self {
            Self::Single(cell, text) => text.or_else(|| Some(cell.value().to_string())),
            _ => None,
        }
    }
}

/// What a list or an object has gathered so far.
#[derive(Default)]
struct Container {
    cells: Vec<Cell>,
    rows: Rows,
    /// How many runs were too short for a row.
    short_runs: usize,
}

impl Container {
    fn add_run(
        &mut self,
        label: String,
        cells: Vec<Cell>,
        file: &mut TicketFile,
    ) -> Result<(), BadInput> {
        match cells.len() {
            0..=3 if self.rows.count() == 0 => self.short_runs += usize::from(cells.len() == 3),
            length if rows::is_a_row(length) || self.rows.count() > 0 && length < 13 => {
                self.rows.push(label, cells, 0, file)?
            }
            _ => rows::add_whole(&cells, 0, file)?,
        }
        if self.short_runs == 9 {
            refuse!(
                "these cells come in columns of three: give them in reading order, as rows of nine"
            );
        }
        Ok(())
    }
}

/// Reads one value into the list that is its `container`.
struct Entry<'a> {
    file: &'a mut TicketFile,
    container: &'a mut Container,
}

impl<'de> DeserializeSeed<'de> for Entry<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        let Self { file, container } = self;
        match json.deserialize_any(Walk {
            file,
            holds_strips: false,
        })? {
            Value::Single(cell, _) => container.cells.push(cell),
            Value::Run(label, cells) => container
                .add_run(label, cells, file)
                .map_err(de::Error::custom)?,
            Value::Other => {}
        }
        Ok(())
    }
}

struct Walk<'a> {
    file: &'a mut TicketFile,
    /// Whether each thing in this value is a strip.
    holds_strips: bool,
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("tickets")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Single(Cell::Blank, Some(String::new())))
    }

    fn visit_bool<E>(self, is_true: bool) -> Result<Value, E> {
        Ok(Value::Single(
            if is_true { Cell::Word } else { Cell::Blank },
            Some(String::new()),
        ))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        let cell = Cell::of_number(number);
        Ok(Value::Single(
            cell,
            (cell == Cell::Word).then(|| number.to_string()),
        ))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        let tidy = if text.is_ascii() {
            text.trim().to_owned()
        } else {
            plain(text).trim().to_owned()
        };
        // A row may be one string, as in "4,0,29,0,45,0,61,78,0".
        if tidy.contains([',', ' ', '|']) {
            let fields = Fields::split(&tidy);
            if fields.has_cells() && fields.run.len() == fields.all.len() {
                return Ok(Value::Run(
                    String::new(),
                    fields.all.iter().map(|field| field.cell).collect(),
                ));
            }
        }
        Ok(Value::Single(Cell::of(&tidy), Some(tidy)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let Self { file, holds_strips } = self;
        let (mut container, first) = (Container::default(), file.tickets().len());
        let mut before = first;
        while list
            .next_element_seed(Entry {
                file,
                container: &mut container,
            })?
            .is_some()
        {
            if holds_strips {
                file.give_strip(before, before as u32 + 1);
                before = file.tickets().len();
            }
        }
        container.rows.end(file).map_err(de::Error::custom)?;
        let mut cells = container.cells;
        if file.tickets().len() > first
            || !cells.iter().any(|cell| cell.is_number())
                && (cells.len() != 9 || cells.contains(&Cell::Word))
        {
            return Ok(Value::Other);
        }
        if cells.len() >= 13 {
            // A name may stand before a ticket's cells.
            let names = cells.iter().take_while(|&&cell| cell == Cell::Word).count();
            cells.drain(..names * usize::from(matches!(cells.len() - names, 15 | 25 | 27)));
            return rows::add_whole(&cells, 0, file)
                .map(|()| Value::Other)
                .map_err(de::Error::custom);
        }
        Ok(Value::Run(String::new(), cells))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let Self { file, holds_strips } = self;
        let (mut object, first) = (Object::default(), file.tickets().len());
        while let Some(key) = map.next_key::<String>()? {
            let word: String = key
                .chars()
                .filter(char::is_ascii_alphanumeric)
                .map(|c| c.to_ascii_lowercase())
                .collect();
            if OTHER_LISTS.iter().any(|start| word.starts_with(start)) && is_one_word(&key) {
                map.next_value::<IgnoredAny>()?;
                continue;
            }
            let before = file.tickets().len();
            let value = map.next_value_seed(Walk {
                file,
                holds_strips: word == "strips",
            })?;
            object
                .add(&key, &word, value, file)
                .map_err(|error| de::Error::custom(error.within(quoted(&key))))?;
            let added = file.tickets().len() - before;
            if holds_strips || word.starts_with("strip") && word != "strips" {
                file.give_strip(before, before as u32 + 1);
            }
            if added == 1
                && object.container.rows.count() == 0
                && !object.had_rows
                && !PLAIN_KEYS.contains(&word.as_str())
            {
                object.keyed.push((before, key));
            }
        }
        object.finish(first, file).map_err(de::Error::custom)
    }
}

/// A key such as `Mark` or `ball-7` may be a ticket's own name, where `marked` and `balls` are not.
fn is_one_word(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_lowercase())
        && !key.contains(|c: char| c.is_ascii_digit())
        && key != "mark"
}

/// What an object's fields say of the tickets in it.
#[derive(Default)]
struct Object {
    container: Container,
    had_rows: bool,
    /// Its best ID so far, after that key's place among the [`ID_KEYS`].
    id: Option<(usize, String)>,
    strip: Option<String>,
    row: Option<String>,
    cell: Option<Cell>,
    /// The tickets that stand under keys of their own.
    keyed: Vec<(usize, String)>,
}

impl Object {
    fn add(
        &mut self,
        key: &str,
        word: &str,
        value: Value,
        file: &mut TicketFile,
    ) -> Result<(), BadInput> {
        if let Value::Run(_, cells) = value {
            self.had_rows |= rows::is_a_row(cells.len());
            return self.container.add_run(key.to_owned(), cells, file);
        }
        if let (Value::Single(cell, _), true) = (&value, CELL_KEYS.contains(&word)) {
            self.cell = Some(*cell);
        }
        match ID_KEYS.iter().position(|&known| known == word) {
            Some(rank) if self.id.as_ref().is_none_or(|&(best, _)| rank < best) => {
                self.id = value.text().map(|id| (rank, id)).or(self.id.take())
            }
            _ if word.starts_with("strip") => self.strip = value.text(),
            _ if word == "row" => self.row = value.text(),
            _ => {}
        }
        Ok(())
    }

    /// The object's tickets are those in the `file` from this index on.
    fn finish(mut self, first: usize, file: &mut TicketFile) -> Result<Value, BadInput> {
        if file.tickets().len() == first
            && let Some((_, cells)) = self.container.rows.take_only()
        {
            return Ok(Value::Run(self.row.unwrap_or_default(), cells));
        }
        self.container.rows.end(file)?;
        if self.keyed.len() > 1 || self.id.is_none() {
            self.keyed
                .iter()
                .for_each(|(index, key)| file.give_name(*index, key));
        }
        // One ticket may be given twice over, as its grid and as its numbers.
        if file.tickets().len() == first + 2 {
            file.prefer_grid();
        }
        if let Some(strip) = self.strip {
            file.give_strip(first, crc32fast::hash(strip.as_bytes()));
        }
        match (file.tickets().len() - first, self.id, self.cell) {
            (0, _, Some(cell)) => return Ok(Value::Single(cell, None)),
            (1, Some((_, id)), _) => file.give_name(first, &id),
            _ => {}
        }
        Ok(Value::Other)
    }
}
