//! The books that one game has dealt to phones.
//!
//! Any strip of any series can be printed, so no range of the paper's series is safe to deal from.
//! Each game's phones have a series of their own instead, which that game never takes for paper.

use std::io;

use bingo::{Luck, NumberSet, Seed, Series};

use super::game::Game;
use super::in_play::WHOLE_STRIP;
use super::state::HallState;
use crate::bad_input::{BadInput, refuse};
use crate::prizes::list::PrizeIndex;
use crate::text::{LONGEST_NAME, label};
use crate::tickets::{HallRules, Id};

pub const MOST_PHONES: usize = 200;
/// The phones' series start here. Every release has picked six digits for paper.
const FIRST_SERIES: u64 = 900_000_000;

/// How many tickets a phone has, unless the host has `chosen` that.
pub fn tickets_per_phone(chosen: Option<u8>, rules: HallRules) -> u8 {
    chosen.unwrap_or(match rules {
        HallRules::Ninety => 3,
        HallRules::SeventyFive => 2,
    })
}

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
    Rename {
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
    pub books: Vec<PhoneBook>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PhoneBook {
    pub book: u32,
    pub name: String,
    /// The balls that were out when this guest joined.
    pub out_before: NumberSet,
}

impl PhoneBook {
    /// Whether the `ticket` had `prize` before its guest joined. As on paper, such a ticket cannot win it.
    pub fn came_with(&self, ticket: Id, prize: PrizeIndex, game: &Game) -> bool {
        let rule = &game.prizes()[prize].prize;
        rule.to_go(&ticket.places(), self.out_before & game.called()) == 0
    }
}

impl PhoneBooks {
    pub fn new(series: Seed, per_book: u8) -> Result<Self, BadInput> {
        if !(1..=WHOLE_STRIP).contains(&per_book) {
            refuse!("a phone cannot have {per_book} tickets: use 1 to 6");
        }
        Ok(Self {
            series,
            per_book,
            books: Vec::new(),
        })
    }

    pub fn book(&self, book: u32) -> Option<&PhoneBook> {
        self.books.iter().find(|guest| guest.book == book)
    }

    /// Who has this `ticket`, if it is in play on a phone.
    pub fn book_of(&self, ticket: Id) -> Option<&PhoneBook> {
        let is_dealt = ticket.series() == self.series && ticket.place() <= self.per_book;
        self.book(ticket.strip()).filter(|_| is_dealt)
    }

    /// The tickets of a `book`. One that is not in play has none.
    pub fn tickets(&self, rules: HallRules, book: u32) -> Vec<Id> {
        let places = 1..=self.book(book).map_or(0, |_| self.per_book);
        places
            .filter_map(|place| rules.id(self.series, book, place))
            .collect()
    }

    pub(super) fn rename(&mut self, book: u32, name: &str) -> Result<(), BadInput> {
        let Some(guest) = self.books.iter_mut().find(|guest| guest.book == book) else {
            refuse!("no phone has book {book}");
        };
        guest.name = label(name, "a name", LONGEST_NAME)?;
        Ok(())
    }

    pub(super) fn join(
        &mut self,
        book: u32,
        name: &str,
        out_before: NumberSet,
    ) -> Result<(), BadInput> {
        if self.book(book).is_some() || !(1..=Series::STRIPS).contains(&book) {
            refuse!("book {book} is not free for a phone");
        }
        if self.books.len() >= MOST_PHONES {
            refuse!("a game has {MOST_PHONES} phones at most");
        }
        self.books.push(PhoneBook {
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
