//! What is to be played in a night, as its host writes it down.

mod mend;
mod read;
pub mod template;

use std::path::{Path, PathBuf};

use bingo::Seed;

pub use self::read::read;
use super::in_play::InPlay;
use crate::bad_input::{BadInput, refuse};
use crate::formats::runs::Runs;
use crate::prizes::list::PrizeList;
use crate::store::text_file;
use crate::text::{LONGEST_TITLE, grouped, label, shown};

/// Up to 96 games, no page passes the check digits of another game.
pub const MOST_GAMES: u32 = 90;
/// In minutes.
const LONGEST_INTERVAL: u32 = 600;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Programme {
    title: String,
    /// The books, as the first game's strips.
    books: InPlay,
    /// There is at least one.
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

    /// It may be empty.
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

    /// Each game is on the series after the one before, so more games never change a printed page.
    pub fn series_of(&self, game: usize) -> Seed {
        Seed::new(u64::from(self.books.series().get()) + game as u64)
            .expect("the last game's series was checked")
    }

    /// The strips of the game with this index, in all the books.
    pub fn strips_of(&self, game: usize) -> InPlay {
        self.books.on(self.series_of(game))
    }
}

fn read_title(text: &str) -> Result<String, BadInput> {
    label(text, "a title", LONGEST_TITLE)
}

fn check_series(first: Seed, games: usize) -> Result<Seed, BadInput> {
    let highest = Seed::MAX.get() - games.saturating_sub(1) as u32;
    if first.get() > highest {
        refuse!(
            "each game takes a series, and {games} from {first} run past the last: use {} at most",
            grouped(highest)
        );
    }
    Ok(first)
}

/// Where the night is recorded whose programme is at `path`, unless the host says otherwise.
pub fn record_of(path: &Path) -> PathBuf {
    path.with_extension("jsonl")
}

/// The programme in the file at `path`.
pub fn load(path: &Path) -> Result<Programme, BadInput> {
    // Notepad and TextEdit may add to the name that they are given.
    let renamed = ["txt", "rtf"]
        .map(|added| path.with_added_extension(added))
        .into_iter()
        .find(|other| other.is_file());
    if let Some(renamed) = renamed.filter(|_| !path.exists()) {
        refuse!(
            "there is no {}, but there is {}: name that, or rename it",
            shown(path),
            shown(&renamed)
        );
    }
    text_file::load(path)
        .and_then(|text| read(&text))
        .map_err(|error| error.within(shown(path)))
}

#[cfg(test)]
mod tests;
