//! The one reader of 5x5 cards, for a flag, a file, a paste and plain mode.

mod grid;
mod json;

use std::ops::Range;

use bingo::{Card, Cell, Draft, Rules};

pub use self::grid::{CELLS, CENTRE};
use self::grid::{
    SIDE, cells, check_rows, column_order, drop_counting_column, drop_introduction, heading_length,
    put_in_order, trim_edges,
};
use super::entries::{self, Entry};
use super::numbering;
use crate::bad_input::{BadInput, refuse};
use crate::text::counted;

/// The entries of a card, or of part of one, row by row.
pub struct Listing {
    rules: Rules,
    /// The title and the letters above the numbers.
    heading: Vec<Entry>,
    entries: Vec<Entry>,
}

/// An entry that cannot go into its cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub cell: Cell,
    pub cause: BadInput,
}

impl From<Fault> for BadInput {
    fn from(fault: Fault) -> Self {
        fault.cause.within(fault.cell)
    }
}

/// Whether `text` is JSON that has been cut short, so that more lines are needed to read it.
pub fn is_unfinished(text: &str) -> bool {
    json::is_unfinished(text)
}

impl Listing {
    pub fn read(text: &str, rules: Rules) -> Result<Self, BadInput> {
        if is_unfinished(text) {
            refuse!("the JSON is cut short: give all of it");
        }
        let lines = entries::lines(json::as_csv(text)?.as_deref().unwrap_or(text))?;
        let mut lines: Vec<_> = lines
            .into_iter()
            .map(|line| entries::without_letters(line, rules))
            .collect();
        for line in &mut lines {
            drop_introduction(line);
        }
        let heading: Vec<_> = lines.drain(..heading_length(&lines)).collect();
        let had_labels = numbering::drop_labels(&mut lines)?;
        trim_edges(&mut lines);
        if !had_labels {
            drop_counting_column(&mut lines)?;
        }
        check_rows(&lines)?;
        let mut entries = cells(lines);
        if let Some(order) = heading.iter().rev().find_map(|line| column_order(line)) {
            put_in_order(&mut entries, order);
        }
        Ok(Self {
            rules,
            heading: heading.concat(),
            entries,
        })
    }

    /// How many entries there are, not counting any for the centre.
    pub fn count(&self) -> usize {
        self.entries.len() - self.centre().len()
    }

    /// The card, or the reason why the entries do not make one.
    pub fn card(&self) -> Result<Card, BadInput> {
        self.check_is_not_all_heading()?;
        if self.count() != CELLS || self.shifted_centre().is_some() {
            return Err(self.miscount());
        }
        let (draft, faults) = self.fill(Draft::new(self.rules));
        match faults.into_iter().next() {
            Some(fault) => Err(fault.into()),
            None => Ok(draft.card().expect("24 numbers fill a card")),
        }
    }

    /// Puts each entry into its cell of `draft`, unless that has a number already.
    pub fn fill(&self, mut draft: Draft) -> (Draft, Vec<Fault>) {
        let centre = self.centre();
        let outside = self.entries[..centre.start]
            .iter()
            .chain(&self.entries[centre.end..]);
        let mut faults = Vec::new();
        for (cell, entry) in Cell::all().zip(outside) {
            if draft.get(cell).is_none()
                && let Err(cause) = entry
                    .number()
                    .and_then(|number| Ok(draft.set(cell, number)?))
            {
                faults.push(Fault { cell, cause });
            }
        }
        (draft, faults)
    }

    /// Pastes these entries into `draft`. A whole card replaces it, and part of one fills it from
    /// the `cursor` on. Returns the new draft, and how many numbers were pasted.
    pub fn paste(
        &self,
        mut draft: Draft,
        cursor: Option<Cell>,
    ) -> Result<(Draft, usize), BadInput> {
        let entries = match (&self.heading[..], &self.entries[..]) {
            ([], part) if part.len() < CELLS => part,
            // A short line with FREE in it was taken for a heading, but it is part of a card.
            (part, []) => part,
            _ => return Ok((self.card()?.into(), CELLS)),
        };
        let entries = entries
            .iter()
            .filter(|entry| self.heading.is_empty() || **entry != Entry::Gap);
        let start = Cell::all()
            .position(|cell| Some(cell) == cursor)
            .unwrap_or(CELLS);
        let outside = (start..)
            .zip(entries)
            .filter(|(at, entry)| !(*at == CENTRE && entry.is_free()));
        let numbers: Vec<u32> = outside
            .map(|(_, entry)| entry.number())
            .collect::<Result<_, _>>()?;
        let count = numbers.len();
        if count == 0 {
            refuse!("there are no numbers in it");
        }
        if count > CELLS - start {
            refuse!(
                "too many numbers, {count} for the {} from the cursor on",
                counted(CELLS - start, "cell")
            );
        }
        // Clear the cells first, so that a number about to be overwritten does not count as a repeat.
        for cell in Cell::all().skip(start).take(count) {
            draft.clear(cell);
        }
        for (cell, number) in Cell::all().skip(start).zip(numbers) {
            draft.set(cell, number)?;
        }
        Ok((draft, count))
    }

    /// If the text is all heading and no cells, refuses it by naming its first word that is not a number.
    fn check_is_not_all_heading(&self) -> Result<(), BadInput> {
        if self.entries.is_empty() {
            for word in self.heading.iter().filter(|entry| **entry != Entry::Gap) {
                word.number()?;
            }
        }
        Ok(())
    }

    /// Which entries stand for the free centre. The range is empty if none does.
    fn centre(&self) -> Range<usize> {
        let start = CENTRE.min(self.entries.len());
        let rest = &self.entries[start..];
        // Any words without digits count as the free centre, so that it can be in any language.
        let is_wording =
            |entry: &&Entry| matches!(entry, Entry::Word(word) if !word.contains(char::is_numeric));
        match rest.iter().take_while(is_wording).count() {
            0 => start..start + usize::from(rest.first().is_some_and(Entry::is_free)),
            words => start..start + words,
        }
    }

    /// Whether it has 25 entries with a number in the middle.
    fn is_full_grid(&self) -> bool {
        self.centre().is_empty() && self.entries.len() == CELLS + 1
    }

    /// Finds a free centre that is one or two places off, as it is on a card with too few or too
    /// many numbers.
    fn shifted_centre(&self) -> Option<usize> {
        if !self.centre().is_empty() || self.is_full_grid() {
            return None;
        }
        (CENTRE - 2..=CENTRE + 2).find(|&at| self.entries.get(at).is_some_and(Entry::is_free))
    }

    /// What is wrong with a listing that has too few entries, or too many.
    fn miscount(&self) -> BadInput {
        let centre = self.shifted_centre().map_or(self.centre(), |at| at..at + 1);
        let is_grid = self.is_full_grid();
        for (at, entry) in self
            .entries
            .iter()
            .enumerate()
            .filter(|(at, _)| !centre.contains(at))
        {
            match entry.number() {
                Err(cause) if is_grid => {
                    return cause.within(format!(
                        "row {}, column {}",
                        at / SIDE + 1,
                        at % SIDE + 1
                    ));
                }
                Err(cause) => return cause,
                Ok(_) => {}
            }
        }
        BadInput(if is_grid {
            format!(
                "there are 25 numbers: give 24, or put 0 or FREE in the centre in place of {}",
                self.entries[CENTRE]
            )
        } else {
            format!(
                "{} given, and a card takes 24",
                counted(self.entries.len() - centre.len(), "number")
            )
        })
    }
}

#[cfg(test)]
mod tests;
