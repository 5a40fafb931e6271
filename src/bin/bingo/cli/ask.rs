//! Asking for cards in plain mode.
//!
//! Lines are gathered until they make a whole card, by the same reader that `--card1` uses. At a
//! terminal, a faulty row can be corrected. From a pipe it is an error, since the next line was
//! written without seeing the refusal.

use std::io::{self, IsTerminal};

use bingo::{Card, Draft, Rules};

use super::outcome::warn;
use super::stdin::Lines;
use crate::bad_input::{BadInput, refuse};
use crate::duel::dealer::Dealer;
use crate::duel::name::Name;
use crate::duel::told::ranges;
use crate::formats::card::{self, CELLS, CENTRE, Fault, Listing};
use crate::formats::entries::{self, Entry};
use crate::formats::numbers::only_entry;
use crate::text::{counted, grouped, joined};

/// Limits on a card's text, which must stay short because all of it is read again after each line.
pub const MOST_LINES: usize = 2_000;
const MOST_BYTES: usize = 64 << 10;

/// Both cards, asking for those that are not `given`. Questions and refusals go to standard error.
///
/// With them comes the rest of the input if `more_follows`, as picks and calls do. Otherwise there must be none.
pub fn cards(
    given: [Option<Card>; 2],
    names: &[Name; 2],
    rules: Rules,
    more_follows: bool,
    dealer: &mut Dealer,
) -> anyhow::Result<([Card; 2], Option<Lines>)> {
    let mut asker = Asker {
        rules,
        is_terminal: io::stdin().is_terminal(),
        input: Lines::default(),
        next_card: None,
        answer: Answer::new(rules),
    };
    let first = match given[0] {
        Some(card) => card,
        None => asker.ask(&names[0], given[1].is_none(), dealer)?,
    };
    let second = match given[1] {
        Some(card) => card,
        None => asker.ask(&names[1], false, dealer)?,
    };
    if more_follows {
        return Ok(([first, second], Some(asker.input)));
    }
    if !asker.is_terminal && given.contains(&None) {
        asker.check_nothing_is_left()?;
    }
    Ok(([first, second], None))
}

struct Asker {
    rules: Rules,
    is_terminal: bool,
    input: Lines,
    /// The second half of a line that held both cards.
    next_card: Option<String>,
    answer: Answer,
}

/// The text given for one card so far, and the result of reading it.
#[derive(Clone)]
struct Answer {
    text: String,
    /// The numbers given in place of refused ones.
    corrections: Draft,
    /// How many cells the text has an entry for, valid or not.
    count: usize,
    draft: Draft,
    faults: Vec<Fault>,
}

impl Answer {
    const fn new(rules: Rules) -> Self {
        let empty = Draft::new(rules);
        Self {
            text: String::new(),
            corrections: empty,
            count: 0,
            draft: empty,
            faults: Vec::new(),
        }
    }

    fn read(text: String, corrections: Draft) -> Result<Self, BadInput> {
        if text.len() > MOST_BYTES {
            refuse!("it is over the limit of 64 KiB for a card: give just the numbers");
        }
        if card::is_unfinished(&text) {
            return Ok(Self {
                text,
                ..Self::new(corrections.rules())
            });
        }
        let listing = Listing::read(&text, corrections.rules())?;
        if listing.count() > CELLS {
            listing.card()?;
        }
        let (draft, faults) = listing.fill(corrections);
        Ok(Self {
            text,
            corrections,
            count: listing.count(),
            draft,
            faults,
        })
    }

    fn with_line(&self, line: &str) -> Result<Self, BadInput> {
        Self::read(
            format!("{}{}\n", self.text, line.trim_end_matches(['\r', '\n'])),
            self.corrections,
        )
    }

    fn with_correction(&self, fault: &Fault, entry: &Entry) -> Result<Self, BadInput> {
        let (mut draft, mut corrections) = (self.draft, self.corrections);
        draft.set(fault.cell, entry.number()?)?;
        corrections.set(fault.cell, entry.number()?)?;
        Self::read(self.text.clone(), corrections)
    }

    /// Why `--card1` would refuse the text with `more` after it.
    fn refusal(&self, more: &str) -> Option<BadInput> {
        let listing = Listing::read(&format!("{}{more}", self.text), self.draft.rules());
        listing.and_then(|listing| listing.card()).err()
    }
}

impl Asker {
    fn ask(
        &mut self,
        name: &Name,
        another_follows: bool,
        dealer: &mut Dealer,
    ) -> anyhow::Result<Card> {
        let in_card = |error: BadInput| error.within(format!("the card of {name}"));
        self.answer = Answer::new(self.rules);
        warn(&format!(
            "{name}, type {}, row by row, or \"random\". Ctrl-C quits.",
            ranges(self.rules)
        ));
        for _ in 0..MOST_LINES {
            let Some(line) = self.next_line(another_follows)? else {
                return Err(self.ended_early(name).into());
            };
            if ["random", "r"].contains(&entries::plain(&line).trim().to_lowercase().as_str()) {
                self.check_faults().map_err(in_card)?;
                return Ok(dealer.fill(self.answer.draft));
            }
            if line.trim().is_empty() {
                continue;
            }
            match self.take(&line) {
                Ok(()) => {}
                Err(cause) if self.is_terminal => warn(&format!("That line is not taken: {cause}")),
                Err(cause) => return Err(in_card(cause).into()),
            }
            let Some(cell) = self.answer.draft.first_empty() else {
                return Ok(dealer.fill(self.answer.draft));
            };
            if self.answer.count == CELLS {
                self.check_faults().map_err(in_card)?;
            }
            warn(&format!(
                "{name}, {} more, from {cell}:",
                CELLS - self.answer.draft.numbers().len()
            ));
        }
        refuse!(
            "there is no card of {name} in {} lines: give just the numbers",
            grouped(MOST_LINES)
        )
    }

    /// Adds `line` to the answer, or says why not.
    fn take(&mut self, line: &str) -> Result<(), BadInput> {
        let lone = only_entry(line, self.rules).filter(|entry| !matches!(entry, Entry::Label(_)));
        if self.is_terminal
            && let (Some(entry), Some(fault)) = (&lone, self.answer.faults.first())
        {
            self.answer = self.answer.with_correction(fault, entry)?;
            return Ok(());
        }
        let longer = match self.answer.with_line(line) {
            // At a terminal, a line that holds a whole card replaces what was typed before.
            Err(cause) if self.is_terminal => {
                let alone = Answer::new(self.rules).with_line(line).ok();
                alone.filter(|alone| alone.count == CELLS).ok_or(cause)?
            }
            longer => longer?,
        };
        let new_faults: Vec<_> = longer
            .faults
            .iter()
            .filter(|fault| !self.answer.faults.contains(fault))
            .collect();
        // A number alone on its line is simply asked for again, so that a script can correct it too.
        let is_asked_again = lone.is_some() && !new_faults.is_empty();
        if is_asked_again || self.is_terminal {
            for Fault { cell, cause } in new_faults {
                warn(&format!("Refused for {cell}: {cause}"));
            }
        }
        if self.is_terminal && longer.count == 0 && !card::is_unfinished(&longer.text) {
            warn("That is taken as a heading.");
        }
        if !is_asked_again {
            self.answer = longer;
        }
        Ok(())
    }

    fn check_faults(&self) -> Result<(), BadInput> {
        match self.answer.faults.first() {
            Some(_) if self.is_terminal => Ok(()),
            Some(_) if self.answer.count == CELLS => self.answer.refusal("").map_or(Ok(()), Err),
            Some(fault) => Err(fault.clone().into()),
            None => Ok(()),
        }
    }

    fn ended_early(&self, name: &Name) -> BadInput {
        let is_faulty = card::is_unfinished(&self.answer.text) || !self.answer.faults.is_empty();
        if is_faulty && let Some(cause) = self.answer.refusal("") {
            return cause.within(format!("the card of {name}"));
        }
        BadInput(format!(
            "the input ended with {} of {CELLS} numbers on the card of {name}: give them all, or \"random\"",
            self.answer.draft.numbers().len()
        ))
    }

    /// The next line, or its first half if it holds this card and the one that follows.
    fn next_line(&mut self, another_follows: bool) -> anyhow::Result<Option<String>> {
        if let Some(line) = self.next_card.take() {
            return Ok(Some(line));
        }
        let Some(line) = self.input.read()? else {
            return Ok(None);
        };
        let mut entries = entries::without_letters(entries::lines(&line)?.concat(), self.rules);
        entries.retain(|entry| *entry != Entry::Gap);
        let is_plain_list = entries
            .iter()
            .all(|entry| entry.is_free() || matches!(entry, Entry::Number(_)));
        if !another_follows || self.answer.count > 0 || !is_plain_list || entries.len() < 2 * CELLS
        {
            return Ok(Some(line));
        }
        let (first, second) = entries.split_at(CELLS + usize::from(entries[CENTRE].is_free()));
        self.next_card = Some(joined(second, " "));
        Ok(Some(joined(first, " ")))
    }

    /// Refuses piped input with numbers left over, since the cards may then have been misread.
    fn check_nothing_is_left(self) -> anyhow::Result<()> {
        let rest = self.input.rest()?;
        let entries = entries::without_letters(entries::lines(&rest)?.concat(), self.rules);
        let left = entries
            .iter()
            .filter(|entry| entry.number().is_ok())
            .count();
        if left == 0 {
            return Ok(());
        }
        let place = format!("the input has {} left over", counted(left, "number"));
        match self
            .answer
            .refusal(&rest)
            .filter(|_| self.answer.count == CELLS)
        {
            Some(cause) => Err(cause.within(place).into()),
            None => refuse!("{place}: give just the cards that are asked for"),
        }
    }
}
