//! A programme, and the limits that every one keeps to.

use std::ops::Range;

use bingo::Seed;

use crate::bad_input::{BadInput, refuse};
use crate::hall::in_play::{InPlay, WHOLE_STRIP};
use crate::prizes::list::PrizeList;
use crate::text::{LONGEST_NAME, LONGEST_TITLE, grouped, in_words, label, quoted, visible};

/// This must stay at 96 or less, or a ticket of one game could pass the check digits of another game.
pub const MOST_GAMES: u32 = 90;
/// The longest interval, in minutes.
pub(super) const LONGEST_INTERVAL: u32 = 600;
const MOST_PLAYERS: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Programme {
    title: String,
    /// The books, as the first game's strips. There are none if the tickets are bought.
    books: Option<InPlay>,
    /// The names of those who have books 1, 2 and so on.
    players: Vec<String>,
    tickets_per_phone: Option<u8>,
    /// The games in order. There is at least one.
    games: Vec<PlannedGame>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedGame {
    /// Such as `Early bird`. It may be empty.
    pub name: String,
    pub prizes: PrizeList,
    /// The minutes of the interval after it, or 0.
    pub interval: u32,
}

impl Programme {
    pub fn new(
        title: &str,
        books: Option<InPlay>,
        players: &[String],
        games: Vec<PlannedGame>,
    ) -> Result<Self, BadInput> {
        if !(1..=MOST_GAMES as usize).contains(&games.len()) {
            refuse!(
                "it has {} games: give it from 1 to {MOST_GAMES}, each under a line [[game]]",
                games.len()
            );
        }
        if let Some(books) = &books {
            check_series(books.series(), games.len())?;
        }
        Ok(Self {
            title: read_title(title)?,
            books,
            players: read_players(players)?,
            tickets_per_phone: None,
            games,
        })
    }

    pub fn with_tickets_per_phone(self, tickets: Option<u8>) -> Self {
        Self {
            tickets_per_phone: tickets.map(|tickets| tickets.clamp(1, WHOLE_STRIP)),
            ..self
        }
    }

    /// How many tickets a phone has in each game, unless that is the usual number.
    pub const fn tickets_per_phone(&self) -> Option<u8> {
        self.tickets_per_phone
    }

    /// The night's title, which may be empty.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The first game's strips, unless the tickets are bought.
    pub const fn books(&self) -> Option<&InPlay> {
        self.books.as_ref()
    }

    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// The name of whoever has this `book`, if the programme gives one.
    pub fn player(&self, book: u32) -> Option<&str> {
        self.players
            .get((book as usize).checked_sub(1)?)
            .map(String::as_str)
    }

    /// Says who in `players` has no book, if anyone has none, and the cure.
    pub fn without_books(&self) -> Option<String> {
        let books = self.books()?.strips();
        let players = (1..).zip(self.players());
        let names = Vec::from_iter(
            players
                .filter(|&(book, _)| !books.contains(book))
                .map(|(_, name)| name),
        );
        let verb = if names.len() > 1 { "have" } else { "has" };
        (!names.is_empty()).then(|| {
            format!(
                "{} {verb} no book: put books = {}.",
                in_words(names),
                self.players().len()
            )
        })
    }

    pub fn games(&self) -> &[PlannedGame] {
        &self.games
    }

    pub fn only_adds_games_to(&self, earlier: &Self) -> bool {
        (&self.title, &self.books, &self.players)
            == (&earlier.title, &earlier.books, &earlier.players)
            && self.games.starts_with(&earlier.games)
    }

    /// The strips of the game with this index, in all the books. Games take consecutive series,
    /// so adding games never changes a printed page.
    pub fn strips_of(&self, game: usize) -> Option<InPlay> {
        let series = Seed::new(u64::from(self.series().start) + game as u64)
            .expect("the last game's series was checked");
        Some(self.books.as_ref()?.on(series))
    }

    /// Whether a page printed for one of the two could claim in a game of the other.
    pub fn shares_a_series_with(&self, other: &Self) -> bool {
        self.series().any(|series| other.series().contains(&series))
    }

    /// The series of all its games.
    fn series(&self) -> Range<u32> {
        let first = self.books.as_ref().map(|books| books.series().get());
        first.map_or(0..0, |first| first..first + self.games.len() as u32)
    }
}

pub(super) fn read_title(text: &str) -> Result<String, BadInput> {
    label(text, "a title", LONGEST_TITLE)
}

pub fn read_game_name(text: &str) -> Result<String, BadInput> {
    label(text, "a game's name", LONGEST_NAME)
}

/// A claim may be made by a name, so each must be unlike the others, and unlike a book's number.
pub(super) fn read_players(names: &[String]) -> Result<Vec<String>, BadInput> {
    if names.len() > MOST_PLAYERS {
        refuse!(
            "{} names are too many: give {MOST_PLAYERS} at most",
            grouped(names.len())
        );
    }
    let mut seen = Vec::new();
    for (book, name) in (1..).zip(names) {
        if !name.contains(char::is_alphabetic) {
            refuse!(
                "{}, for book {book}, is no name: give one that has a letter",
                quoted(name)
            );
        }
        if let Some(other) = seen.iter().position(|other| *other == visible(name)) {
            refuse!(
                "books {} and {book} are both for {}: tell the two apart, as with a surname",
                other + 1,
                quoted(name)
            );
        }
        seen.push(visible(name));
    }
    names
        .iter()
        .map(|name| label(name, "a name", LONGEST_NAME))
        .collect()
}

pub(super) fn check_series(first: Seed, games: usize) -> Result<Seed, BadInput> {
    let highest = Seed::MAX.get() - games.saturating_sub(1) as u32;
    if first.get() > highest {
        refuse!(
            "each game takes a series, and {games} from {first} run past the last: use {} at most",
            grouped(highest)
        );
    }
    Ok(first)
}
