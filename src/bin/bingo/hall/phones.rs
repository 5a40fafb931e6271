//! The books that one game has dealt to phones.
//!
//! Any strip of any series can be printed, so no range of the paper's series is safe to deal from.
//! Each game's phones have a series of their own instead, which that game never takes for paper.

use std::io;

use bingo::{Luck, NumberSet, Seed, Series};

use super::in_play::WHOLE_STRIP;
use super::state::HallState;
use crate::bad_input::{BadInput, refuse};
use crate::text::{LONGEST_NAME, label};
use crate::tickets::{HallRules, Id};

pub const MOST_PHONES: usize = 200;
/// The phones' series start here. Every release has picked six digits for paper.
const FIRST_SERIES: u64 = 900_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PhoneEvent {
    /// Each phone has the first tickets of its own strip of this series.
    Deal {
        series: Seed,
        per_book: u8,
    },
    Join {
        book: u32,
        name: String,
    },
    Leave {
        book: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PhoneBooks {
    pub series: Seed,
    pub per_book: u8,
    pub holders: Vec<Holder>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holder {
    pub book: u32,
    pub name: String,
    /// The balls that were out when this guest joined.
    pub out_before: NumberSet,
}

impl PhoneBooks {
    pub fn new(series: Seed, per_book: u8) -> Result<Self, BadInput> {
        if !(1..=WHOLE_STRIP).contains(&per_book) {
            refuse!("a phone cannot have {per_book} tickets: use 1 to 6");
        }
        Ok(Self {
            series,
            per_book,
            holders: Vec::new(),
        })
    }

    pub fn holder(&self, book: u32) -> Option<&Holder> {
        self.holders.iter().find(|holder| holder.book == book)
    }

    /// Who has this `ticket`, if it is in play on a phone.
    pub fn holder_of(&self, ticket: Id) -> Option<&Holder> {
        let is_dealt = ticket.series() == self.series && ticket.place() <= self.per_book;
        self.holder(ticket.strip()).filter(|_| is_dealt)
    }

    /// The tickets of a `book`. One that is not in play has none.
    pub fn tickets(&self, rules: HallRules, book: u32) -> Vec<Id> {
        let places = 1..=self.holder(book).map_or(0, |_| self.per_book);
        places
            .filter_map(|place| rules.id(self.series, book, place))
            .collect()
    }

    pub(super) fn join(
        &mut self,
        book: u32,
        name: &str,
        out_before: NumberSet,
    ) -> Result<(), BadInput> {
        if self.holder(book).is_some() || !(1..=Series::STRIPS).contains(&book) {
            refuse!("book {book} is not free for a phone");
        }
        if self.holders.len() >= MOST_PHONES {
            refuse!("a game has {MOST_PHONES} phones at most");
        }
        self.holders.push(Holder {
            book,
            name: label(name, "a name", LONGEST_NAME)?,
            out_before,
        });
        Ok(())
    }
}

impl HallState {
    /// A series for the phones in the game that is on, which no game here has had on paper or on phones.
    /// A rehearsal gets the same one each time.
    pub fn series_for_phones(&self) -> io::Result<Seed> {
        let mut luck = Luck::new(self.game().setup_at_start().seed)?;
        let mut four_digits = || u64::from(luck.short_seed().get() % 10_000);
        let is_free = |&series: &Seed| {
            self.games().iter().all(|(_, game, _)| {
                game.in_play().is_none_or(|paper| paper.series() != series)
                    && game.phones().is_none_or(|phones| phones.series != series)
            })
        };
        loop {
            let series = Seed::new(FIRST_SERIES + four_digits() * 10_000 + four_digits());
            if let Some(series) = series.ok().filter(is_free) {
                return Ok(series);
            }
        }
    }

    pub fn is_on_a_phone(&self, ticket: Id) -> bool {
        let games = self.games();
        games.iter().any(|(_, game, _)| game.is_on_a_phone(ticket))
    }

    /// Whether anyone is known to play on paper: strips are in play, or a bought ticket has won.
    pub fn has_paper(&self) -> bool {
        self.game().in_play().is_some()
            || self
                .wins()
                .iter()
                .any(|(_, game, award)| award.ticket.is_none_or(|id| !game.is_on_a_phone(id)))
    }
}
