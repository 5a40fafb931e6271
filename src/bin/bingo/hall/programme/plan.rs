//! A programme, and the limits that every one keeps to.

use bingo::Seed;

use crate::bad_input::{BadInput, refuse};
use crate::formats::runs::Runs;
use crate::hall::in_play::InPlay;
use crate::prizes::list::PrizeList;
use crate::text::{LONGEST_TITLE, grouped, label};

/// This must stay at 96 or less, or a ticket of one game could pass the check digits of another game.
pub const MOST_GAMES: u32 = 90;
/// The longest interval, in minutes.
pub(super) const LONGEST_INTERVAL: u32 = 600;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Programme {
    title: String,
    /// The books, as the first game's strips.
    books: InPlay,
    /// The games in order. There is at least one.
    games: Vec<PlannedGame>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedGame {
    pub prizes: PrizeList,
    /// The minutes of the interval after it, or 0.
    pub interval: u32,
}

impl Programme {
    pub fn new(title: &str, books: InPlay, games: Vec<PlannedGame>) -> Result<Self, BadInput> {
        if !(1..=MOST_GAMES as usize).contains(&games.len()) {
            refuse!(
                "it has {} games: give it from 1 to {MOST_GAMES}, each under a line [[game]]",
                games.len()
            );
        }
        check_series(books.series(), games.len())?;
        Ok(Self {
            title: read_title(title)?,
            books,
            games,
        })
    }

    /// The night's title, which may be empty.
    pub fn title(&self) -> &str {
        &self.title
    }

    pub const fn books(&self) -> &Runs {
        self.books.strips()
    }

    pub fn games(&self) -> &[PlannedGame] {
        &self.games
    }

    pub fn only_adds_games_to(&self, earlier: &Self) -> bool {
        (&self.title, &self.books) == (&earlier.title, &earlier.books)
            && self.games.starts_with(&earlier.games)
    }

    /// The series of a game. Games take consecutive series, so adding games never changes a printed page.
    pub fn series_of(&self, game: usize) -> Seed {
        Seed::new(u64::from(self.books.series().get()) + game as u64)
            .expect("the last game's series was checked")
    }

    /// The strips of the game with this index, in all the books.
    pub fn strips_of(&self, game: usize) -> InPlay {
        self.books.on(self.series_of(game))
    }
}

pub(super) fn read_title(text: &str) -> Result<String, BadInput> {
    label(text, "a title", LONGEST_TITLE)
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
