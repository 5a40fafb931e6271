//! A JSON object, whose fields may hold tickets, their rows or their names.

use super::keys::{CELL_KEYS, ID_KEYS, PLAIN_KEYS};
use super::{Found, Value};
use crate::audit::tickets::cell::Cell;
use crate::audit::tickets::file::TicketFile;
use crate::audit::tickets::line::letters;
use crate::audit::tickets::rows::Rows;
use crate::bad_input::{BadInput, refuse};
use crate::text::quoted;

/// What an object's fields say of the tickets in it.
#[derive(Default)]
pub struct Object {
    rows: Rows,
    /// The best ID found so far, with the index of its key in [`ID_KEYS`].
    id: Option<(usize, String)>,
    strip: Option<String>,
    row: Option<String>,
    cell: Option<Cell>,
    /// The tickets that stand under keys of their own, by their index in the file.
    keyed: Vec<(usize, String)>,
    /// The keys that hold no ticket, each with whether its value may be a damaged one.
    others: Vec<(String, bool)>,
}

impl Object {
    /// Takes one field. `word` is its `key` in small letters without punctuation, and `before` is
    /// how many tickets the file had before the field was read.
    pub fn add(
        &mut self,
        key: String,
        word: &str,
        value: Value,
        before: usize,
        file: &mut TicketFile,
    ) -> Result<(), BadInput> {
        match value {
            Value::Row(_, cells) => {
                return self
                    .rows
                    .push(key.clone(), cells, 0, file)
                    .map_err(|error| error.within(quoted(&key)));
            }
            Value::Tickets => {
                if file.tickets().len() == before + 1 && !PLAIN_KEYS.contains(&word) {
                    self.keyed.push((before, key));
                }
                return Ok(());
            }
            Value::Single(cell, _) if CELL_KEYS.contains(&word) => self.cell = Some(cell),
            _ => {}
        }
        self.others.push((key, value.may_be_a_lost_ticket()));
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

    /// Decides what the object is, and names its tickets, which are those in the file from index `first` on.
    pub fn finish(mut self, first: usize, found: &mut Found) -> Result<Value, BadInput> {
        if found.count() == first
            && let Some((_, cells)) = self.rows.take_only()
        {
            return Ok(Value::Row(self.row.unwrap_or_default(), cells));
        }
        self.rows.end(&mut found.file)?;
        if found.count() == first {
            let has_scrap = self.others.iter().any(|&(_, is_scrap)| is_scrap);
            let nothing = if has_scrap {
                Value::Scrap
            } else {
                Value::Other
            };
            return Ok(self.cell.map_or(nothing, |cell| Value::Single(cell, None)));
        }
        if let Some((_, sibling)) = self
            .keyed
            .first()
            .filter(|_| self.keyed.len() > 1 || self.id.is_none())
        {
            for (key, may_have_lost_one) in self.others {
                if may_have_lost_one || letters(&key) == letters(sibling) {
                    refuse!(
                        "{} stands among tickets, and holds none: put the ticket back, or take the field out",
                        quoted(&key)
                    );
                }
                found.pass_over(key);
            }
            for (index, key) in &self.keyed {
                found.file.give_name(*index, key);
            }
        }
        // One ticket may be given twice over, as its grid and as its numbers.
        if found.count() == first + 2 {
            found.file.prefer_grid();
        }
        if let Some(strip) = self.strip {
            found
                .file
                .give_strip(first, crc32fast::hash(strip.as_bytes()));
        }
        if let Some((_, id)) = self.id.filter(|_| found.count() == first + 1) {
            found.file.give_name(first, &id);
        }
        Ok(Value::Tickets)
    }
}
