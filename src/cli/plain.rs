//! The two-player game line by line, with no escape codes.

use std::io::{self, BufRead, Read, Write};

use bingo::{Card, Draft, Duel, Rules};

use super::warn;
use crate::bad_input::{BadInput, refuse};
use crate::duel::{Dealer, Setup};
use crate::formats::card::{CELLS, CENTRE, is_heading};
use crate::formats::duel::{call, cards, holders, odds_line, ranges, result_line};
use crate::formats::input::{LARGEST, check_size, decode};
use crate::formats::name::Name;
use crate::formats::numbers::{self, Entry};
use crate::formats::text::{counted, joined, quoted};
use crate::tui::{self, terminal::RawKeys};

pub fn play(Setup { names, rules, cards: given, mut dealer }: Setup, odds: bool) -> anyhow::Result<()> {
    let mut asker =
        Asker { rules, lines: Vec::new(), to_ask: given.iter().filter(|card| card.is_none()).count() };
    let mut card = |player: usize| given[player].map_or_else(|| asker.ask(&names[player], &mut dealer), Ok);
    let mut duel = Duel::new([card(0)?, card(1)?])?;
    let bag = dealer.bag(rules);

    // Raw from here to the end, so that a key pressed early is not echoed or held back.
    let keys = tui::is_attended().then(RawKeys::enter).transpose()?;
    let line_end = if keys.is_some() { "\r\n" } else { "\n" };
    let say = |text: String| io::stdout().write_all(format!("{text}\n").replace('\n', line_end).as_bytes());
    say(cards(&duel, &names))?;
    while let Some(ball) = bag.next(duel.called()).filter(|_| !duel.is_won()) {
        if odds {
            say(odds_line(&duel.odds(), &names))?;
        }
        if let Some(keys) = &keys {
            say("Press any key to draw, or q to quit.".to_owned())?;
            if !keys.wait()? {
                break;
            }
        }
        duel.play(ball)?;
        say(format!("Draw {}: {}, {}", duel.balls().len(), call(rules, ball), holders(&duel, ball, &names)))?;
        say(cards(&duel, &names))?;
        for (name, card) in names.iter().zip(duel.cards()).filter(|_| !duel.is_won()) {
            let needs = card.needs(duel.called());
            if !needs.is_empty() {
                say(format!("{name} needs {}", joined(needs.iter(), " or ")))?;
            }
        }
    }
    Ok(say(result_line(&duel, &names))?)
}

/// Reads cards from standard input. Questions and refusals go to standard error.
struct Asker {
    rules: Rules,
    /// Read but not yet used, last first.
    lines: Vec<Vec<Entry>>,
    to_ask: usize,
}

impl Asker {
    fn ask(&mut self, name: &Name, dealer: &mut Dealer) -> anyhow::Result<Card> {
        self.to_ask -= 1;
        let mut draft = Draft::new(self.rules);
        warn(&format!("{name}, type {}, row by row, or \"random\".", ranges(self.rules)));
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
    fn enter(&mut self, line: Vec<Entry>, draft: &mut Draft) {
        let mut filled = *draft;
        let mut entries = line.into_iter();
        while let Some(cell) = filled.first_empty()
            && let Some(entry) = entries.next()
        {
            if filled.numbers().len() == CENTRE && entry.is_free() {
                continue;
            }
            if let Err(cause) =
                entry.number().and_then(|number| filled.set(cell, number).map_err(BadInput::from))
            {
                warn(&format!("Refused: {cause}"));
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
            self.lines.iter_mut().for_each(|line| line.retain(|entry| *entry != Entry::Gap));
            self.lines.reverse();
        }
        Ok(self.lines.pop())
    }
}
