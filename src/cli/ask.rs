//! Asking for cards in plain mode.

use std::io::{self, BufRead, Read};

use bingo::{Card, Cell, Draft, Rules};

use super::warn;
use crate::bad_input::{BadInput, refuse};
use crate::duel::Dealer;
use crate::formats::card::{CELLS, CENTRE, is_heading};
use crate::formats::duel::ranges;
use crate::formats::input::{LARGEST, check_size, decode};
use crate::formats::name::Name;
use crate::formats::numbers::{self, Entry};
use crate::formats::text::{counted, quoted};

/// Reads cards from standard input. Questions and refusals go to standard error.
pub struct Asker {
    rules: Rules,
    /// Read but not yet used, last first.
    lines: Vec<Vec<Entry>>,
    to_ask: usize,
}

impl Asker {
    pub const fn new(rules: Rules, to_ask: usize) -> Self {
        Self { rules, lines: Vec::new(), to_ask }
    }

    pub fn ask(&mut self, name: &Name, dealer: &mut Dealer) -> anyhow::Result<Card> {
        self.to_ask -= 1;
        let mut draft = Draft::new(self.rules);
        warn(&format!("{name}, type {}, row by row, or \"random\". Ctrl-C quits.", ranges(self.rules)));
        loop {
            let entered = draft.numbers().len();
            let Some(line) = self.next_line()? else {
                refuse!(
                    "the input ended with {entered} of {CELLS} numbers on the card of {name}: give them all, or \"random\""
                );
            };
            match &line[..] {
                [Entry::Word(word)] if ["random", "r"].contains(&word.to_lowercase().as_str()) => {
                    return Ok(dealer.fill(draft));
                }
                [Entry::Word(word), ..] if entered == 0 && is_heading(&line) => {
                    warn(&format!(
                        "{} is not a whole number, so its line is taken as a heading.",
                        quoted(word)
                    ));
                }
                _ => self.enter(line, &mut draft),
            }
            match draft.first_empty() {
                Some(cell) => warn(&format!("{name}, {} more, from {cell}:", CELLS - draft.numbers().len())),
                None => return Ok(dealer.fill(draft)),
            }
        }
    }

    /// Takes each good number of `line`, and says why it refuses the others.
    fn enter(&mut self, mut line: Vec<Entry>, draft: &mut Draft) {
        let with_gaps = places(&line, draft);
        if with_gaps.is_none() {
            line.retain(|entry| *entry != Entry::Gap);
        }
        // In a row or a card, a refused number leaves its cell empty, and the rest keep their places.
        if let Some(places) = with_gaps.or_else(|| places(&line, draft)) {
            if line.len() >= CELLS {
                *draft = Draft::new(self.rules);
            }
            for (cell, entry) in places.into_iter().zip(&line) {
                cell.inspect(|&cell| set(draft, cell, entry));
            }
            return;
        }
        let mut filled = *draft;
        let mut entries = line.into_iter();
        while let Some(cell) = filled.first_empty()
            && let Some(entry) = entries.next()
        {
            if filled.numbers().len() != CENTRE || !entry.is_free() {
                set(&mut filled, cell, &entry);
            }
        }
        // Only a whole card can be the next player's. A few over are a slip, which must not shift both cards.
        match entries.len() {
            0 => {}
            over if over >= CELLS && self.to_ask > 0 => self.lines.push(entries.collect()),
            over => {
                return warn(&format!(
                    "Refused: that line has {} too many, so none of it is taken",
                    counted(over, "number")
                ));
            }
        }
        *draft = filled;
    }

    fn next_line(&mut self) -> anyhow::Result<Option<Vec<Entry>>> {
        while self.lines.is_empty() {
            let mut input = io::stdin().lock().take(LARGEST as u64 + 1);
            let mut bytes = Vec::new();
            if input.read_until(b'\n', &mut bytes)? == 0 {
                return Ok(None);
            }
            // UTF-16 cannot be split at a byte, and is never typed.
            if bytes.contains(&0) || bytes.starts_with(&[0xff, 0xfe]) {
                input.read_to_end(&mut bytes)?;
            }
            self.lines = check_size(bytes.len())
                .and_then(|()| numbers::lines(&decode(&bytes)))
                .map_err(|error| error.within("the input"))?;
            self.lines.iter_mut().for_each(trim_gaps);
            self.lines.reverse();
        }
        Ok(self.lines.pop())
    }
}

/// The cell of each entry, if `line` is a whole card or the next row. The centre is no cell.
fn places(line: &[Entry], draft: &Draft) -> Option<Vec<Option<Cell>>> {
    let next_row = draft.first_empty().filter(|cell| cell.column() == 0).map(Cell::row);
    let rows = if line.len() >= CELLS { 0..5 } else { next_row.map(|row| row..row + 1)? };
    let mut places: Vec<_> = rows.flat_map(|row| (0..5).map(move |column| Cell::new(row, column))).collect();
    if !places.iter().zip(line).any(|(place, entry)| place.is_none() && entry.is_free()) {
        places.retain(Option::is_some);
    }
    let is_open = line.len() >= CELLS || places.iter().flatten().all(|&cell| draft.get(cell).is_none());
    (places.len() == line.len() && is_open).then_some(places)
}

fn set(draft: &mut Draft, cell: Cell, entry: &Entry) {
    if let Err(cause) = entry.number().and_then(|number| draft.set(cell, number).map_err(BadInput::from)) {
        warn(&format!("Refused for {cell}: {cause}"));
    }
}

/// Takes off the gaps that bars or commas at the ends of a line leave.
/// In a line of five they are the empty cells of a row, and stay.
fn trim_gaps(line: &mut Vec<Entry>) {
    if line.len() == Rules::LETTERS.len() {
        return;
    }
    while line.pop_if(|entry| *entry == Entry::Gap).is_some() {}
    line.drain(..line.iter().take_while(|entry| **entry == Entry::Gap).count());
}
