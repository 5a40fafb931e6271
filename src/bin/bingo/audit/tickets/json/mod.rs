//! Tickets from JSON or JSON Lines, found by their shape wherever they stand.
//!
//! A value that stands among tickets must be a ticket too, so that a damaged one is never skipped unnoticed.

mod keys;
mod list;
mod object;
mod table;

use std::fmt;
use std::io::Read;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use self::keys::OTHER_FIELDS;
use self::list::List;
use self::object::Object;
use self::table::Table;
use super::cell::Cell;
use super::file::TicketFile;
use super::line::{cells_of, has_a_row, split_loosely};
use super::rows;
use super::stream::LONGEST_LINE;
use crate::bad_input::BadInput;
use crate::formats::entries::plain;
use crate::formats::spreadsheet;
use crate::text::{joined, quoted};

/// The most skipped fields that the report names.
const MOST_NAMED: usize = 8;

/// Whether a file with this `start` is JSON. A list printed by a program may start with `[` and not be.
pub fn starts_like_json(start: &str) -> bool {
    let mut values = serde_json::Deserializer::from_str(start).into_iter::<IgnoredAny>();
    let is_sound = values
        .find_map(Result::err)
        .is_none_or(|error| error.is_eof());
    // `[ 4][  ][26]` is a text ticket with a box round each cell.
    let is_boxed = start.split_once(']').is_some_and(|(first, rest)| {
        !first.contains(',') && rest.trim_start_matches(' ').starts_with('[')
    });
    // Broken JSON that has a key is still read as JSON, which gives the more useful error.
    let has_a_key = start.contains("\":") && start.contains('{');
    start.trim_start().starts_with(['[', '{']) && (is_sound || has_a_key) && !is_boxed
}

/// Reads the tickets in `input`, which begins with `start`.
pub fn read(start: &str, input: impl Read) -> Result<TicketFile, BadInput> {
    let mut sample = Found::new(Table::Sample(Vec::new()));
    // The start may end anywhere. A real fault in it is met again below.
    let _ = sample.read(start.as_bytes());
    let mut found = Found::new(sample.table.settled());
    found.read(input)?;

    let keys = joined(found.other_fields.iter().map(|key| quoted(key)), ", ");
    let other_fields = (!keys.is_empty()).then(|| format!("Passed over as no tickets: {keys}."));
    let mut file = found.file;
    file.how = "from JSON".to_owned();
    file.passed_over = joined(found.table.labels().into_iter().chain(other_fields), "\n");
    Ok(file)
}

struct Found {
    file: TicketFile,
    table: Table,
    /// The keys of fields that were passed over, where a ticket could have stood.
    other_fields: Vec<String>,
}

impl Found {
    fn new(table: Table) -> Self {
        Self {
            file: TicketFile::default(),
            table,
            other_fields: Vec::new(),
        }
    }

    fn read(&mut self, input: impl Read) -> Result<(), BadInput> {
        let mut json = serde_json::Deserializer::from_reader(input);
        // JSON Lines is a list without the brackets.
        let mut lines = List::default();
        while json.end().is_err() {
            let item = Item {
                found: self,
                list: &mut lines,
            };
            item.deserialize(&mut json).map_err(explained)?;
        }
        let ended = lines.finish(false, self);
        ended.map(drop).map_err(|error| error.within("at the end"))
    }

    fn count(&self) -> usize {
        self.file.tickets().len()
    }

    fn pass_over(&mut self, key: String) {
        if self.other_fields.len() < MOST_NAMED && !self.other_fields.contains(&key) {
            self.other_fields.push(key);
        }
    }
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

/// What a value turns out to be.
enum Value {
    /// One or more whole tickets, which have gone to the file.
    Tickets,
    /// A row's label, which may be empty, and its cells.
    Row(String, Vec<Cell>),
    /// A single number or word. Its text is kept unless it was a plain whole number.
    Single(Cell, Option<String>),
    /// What may be the remains of a damaged ticket: three cells at most, only blanks, or a count.
    Scrap,
    Other,
}

impl Value {
    /// Decides what a list of `cells` is. If it is one or more whole tickets, they are added to the `file`.
    fn of_cells(cells: Vec<Cell>, file: &mut TicketFile) -> Result<Self, BadInput> {
        let has_numbers = cells.iter().any(|cell| cell.is_number());
        Ok(match cells.len() {
            9 if !cells.contains(&Cell::Word) => Self::Row(String::new(), cells),
            1.. if !has_numbers && cells.contains(&Cell::Word) => Self::Other,
            length if length <= 3 || !has_numbers => Self::Scrap,
            ..13 => Self::Row(String::new(), cells),
            _ => {
                rows::add_whole(&cells, 0, file)?;
                Self::Tickets
            }
        })
    }

    fn text(self) -> Option<String> {
        match self {
            Self::Single(cell, text) => text.or_else(|| Some(cell.value().to_string())),
            _ => None,
        }
    }

    fn may_be_a_lost_ticket(&self) -> bool {
        match self {
            Self::Single(_, Some(text)) => text.is_empty(),
            other => matches!(other, Self::Scrap),
        }
    }
}

/// Reads one value into its `list`.
struct Item<'a> {
    found: &'a mut Found,
    list: &'a mut List,
}

impl<'de> DeserializeSeed<'de> for Item<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        let Self { found, list } = self;
        let value = json.deserialize_any(Walk {
            found,
            holds_strips: false,
            is_an_item: true,
        })?;
        list.add(value, &mut found.file).map_err(de::Error::custom)
    }
}

/// Reads one value, and any tickets in it.
struct Walk<'a> {
    found: &'a mut Found,
    /// Whether each thing in this value is a strip.
    holds_strips: bool,
    /// Whether it stands in a list, and not under a key.
    is_an_item: bool,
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

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        match number.try_into() {
            Ok(number) => Ok(Value::Single(Cell::of_number(number), None)),
            Err(_) => self.visit_str(&number.to_string()),
        }
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        spreadsheet::check_for_errors(text).map_err(E::custom)?;
        if text.len() > LONGEST_LINE {
            return Err(E::custom(
                "a string is over the limit of 4 MiB: take it out",
            ));
        }
        let tidy = plain(text).trim().to_owned();
        // A row may be one string, as in "4,0,29,0,45,0,61,78,0".
        if tidy.contains([',', ' ', '|'])
            && let [label, fields @ ..] = &split_loosely(&tidy)[..]
            && label.text.is_empty()
            && has_a_row(&cells_of(fields))
        {
            return Value::of_cells(cells_of(fields), &mut self.found.file).map_err(E::custom);
        }
        Ok(Value::Single(Cell::of(&tidy), Some(tidy)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let Self {
            found,
            holds_strips,
            is_an_item,
        } = self;
        let (mut list, mut before) = (List::default(), found.count());
        while items
            .next_element_seed(Item {
                found,
                list: &mut list,
            })?
            .is_some()
        {
            if holds_strips {
                found.file.give_strip(before, before as u32 + 1);
                before = found.count();
            }
        }
        list.finish(is_an_item, found).map_err(de::Error::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let Self {
            found,
            holds_strips,
            ..
        } = self;
        let (mut object, first) = (Object::default(), found.count());
        while let Some(key) = map.next_key::<String>()? {
            // This skips `calledNumbers` and `called_numbers`, but not `Marks`, which may be a player's name.
            let first_word = key.split(|c: char| !c.is_ascii_lowercase()).next();
            if first_word.is_some_and(|word| OTHER_FIELDS.contains(&word)) {
                map.next_value::<IgnoredAny>()?;
                found.pass_over(key);
                continue;
            }
            let word = key
                .replace(|c: char| !c.is_ascii_alphanumeric(), "")
                .to_ascii_lowercase();
            let before = found.count();
            let value = map.next_value_seed(Walk {
                found,
                holds_strips: word == "strips",
                is_an_item: false,
            })?;
            if holds_strips || word.starts_with("strip") && word != "strips" {
                found.file.give_strip(before, before as u32 + 1);
            }
            object
                .add(key, &word, value, before, &mut found.file)
                .map_err(de::Error::custom)?;
        }
        object.finish(first, found).map_err(de::Error::custom)
    }
}
