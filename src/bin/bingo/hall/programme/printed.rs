//! The note of a night's printed books, which is kept beside its programme. See `docs/formats.md`.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::places::{Places, first_disturbed, numbered};
use super::plan::{PlannedGame, Programme};
use super::template::in_quotes;
use crate::bad_input::{BadInput, refuse};
use crate::hall::in_play::InPlay;
use crate::store::atomic::{self, Existing};
use crate::store::format::{Format, Header};
use crate::store::{paths, text_file};
use crate::text::{joined, printable, shown, visible};
use crate::tickets::HallRules;

const FORMAT: Format = Format {
    name: "bingo-printed",
    version: 1,
};

#[derive(Serialize, Deserialize)]
struct Note {
    #[serde(flatten)]
    header: Header,
    series: u32,
    tickets_per_book: u8,
    /// The name on each book that was printed with one.
    players: BTreeMap<NonZeroUsize, String>,
    games: Vec<Page>,
}

/// What the head of a game's page says.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    name: String,
    rules: HallRules,
    prizes: String,
    worth: Vec<String>,
}

/// Refuses the `programme` in the file at `path` if it does not fit the books printed from that file.
pub fn check(path: &Path, programme: &Programme) -> Result<(), BadInput> {
    let file = note_of(path);
    let fit = read(&file)?.map_or(Ok(()), |note| note.compare(programme));
    fit.map_err(|cause| {
        BadInput(format!(
            "{}: {cause}. To print afresh, throw those books away and delete {}",
            shown(path),
            shown(&file)
        ))
    })
}

/// Adds to the note that these `books` have been printed, of a `programme` that has passed [`check`].
pub fn add(path: &Path, programme: &Programme, books: &InPlay) -> anyhow::Result<()> {
    let file = note_of(path);
    let (mut players, mut games) = read(&file)?
        .map(|note| (note.players, note.games))
        .unwrap_or_default();
    let names = (1..).zip(programme.players());
    players.extend(
        names
            .filter(|&(book, _)| books.strips().contains(book))
            .filter_map(|(book, name)| Some((NonZeroUsize::new(book as usize)?, name.clone()))),
    );
    // Earlier books still have the pages of any games that have since been cut from the end.
    games.splice(
        ..games.len().min(programme.games().len()),
        programme.pages(),
    );
    let note = Note {
        header: FORMAT.header(),
        series: books.series().get(),
        tickets_per_book: books.per_strip(),
        players,
        games,
    };
    let text = serde_json::to_string(&note)? + "\n";
    atomic::write_whole(&file, Existing::Replace, |out| {
        out.write_all(text.as_bytes())
    })
}

fn note_of(programme: &Path) -> PathBuf {
    let real = paths::behind_links(programme).unwrap_or_else(|_| programme.to_owned());
    real.with_extension("printed.json")
}

fn read(file: &Path) -> Result<Option<Note>, BadInput> {
    if !file.is_file() {
        return Ok(None);
    }
    let text = text_file::words(file).map_err(|error| error.within(shown(file)))?;
    match FORMAT.read(text.as_bytes(), &shown(file))? {
        Some(note) => Ok(Some(note)),
        None => refuse!(
            "{}, the note of the printed books, is damaged: see that the programme matches the books, and delete the note",
            shown(file)
        ),
    }
}

impl Note {
    fn compare(&self, programme: &Programme) -> Result<(), BadInput> {
        let Self {
            series,
            tickets_per_book,
            ..
        } = *self;
        let Some(books) = programme.books() else {
            refuse!("its books are printed: put back their number in place of books = 0");
        };
        if books.series().get() != series {
            refuse!("its books are printed on another series: put back series = {series}");
        }
        if books.per_strip() != tickets_per_book {
            refuse!(
                "its books are printed in another size: put back tickets_per_book = {tickets_per_book}"
            );
        }
        self.compare_games(&programme.pages())?;
        self.compare_players(programme.players())
    }

    fn compare_games(&self, now: &[Page]) -> Result<(), BadInput> {
        let mut names = numbered(self.games.iter().map(|page| &page.name));
        names.retain(|_, name| !name.is_empty());
        // A game is known by its name too, in case its prizes have changed since it was printed.
        let disturbed =
            first_disturbed(&numbered(&self.games), &Vec::from_iter(now)).or_else(|| {
                first_disturbed(&names, &Vec::from_iter(now.iter().map(|page| &page.name)))
            });
        if let Some(number) = disturbed {
            refuse!(
                "games would move off their printed pages: put back game {number}, with {}. In the hall, n skips a game",
                self.games[number - 1]
            );
        }
        match (1..)
            .zip(self.games.iter().zip(now))
            .find(|(_, (was, now))| was.rules != now.rules)
        {
            Some((number, (Page { rules, .. }, _))) => refuse!(
                "game {number} is printed on {rules} tickets: put back rules = {}",
                rules.last_ball()
            ),
            None => Ok(()),
        }
    }

    fn compare_players(&self, now: &[String]) -> Result<(), BadInput> {
        let printed = Places::from_iter(
            self.players
                .iter()
                .map(|(book, name)| (book.get(), visible(name))),
        );
        let disturbed = first_disturbed(
            &printed,
            &Vec::from_iter(now.iter().map(|name| visible(name))),
        );
        match self
            .players
            .iter()
            .find(|(book, _)| Some(book.get()) == disturbed)
        {
            Some((book, name)) => refuse!(
                "names would move off their printed books: put back {} as name {book} of players. \
                 In the hall, l takes out the book of a guest who did not come",
                printable(name)
            ),
            None => Ok(()),
        }
    }
}

impl Programme {
    pub fn pages(&self) -> Vec<Page> {
        let page = |game: &PlannedGame| Page {
            name: game.name.clone(),
            rules: game.prizes.rules(),
            prizes: game.prizes.spelled_out().to_owned(),
            worth: game.prizes.worths(),
        };
        self.games().iter().map(page).collect()
    }
}

/// The keys that the programme gave it: `name = "Snowball", prizes = "house", worth = ["£100"]`.
impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |text: &String| in_quotes(&printable(text));
        if !self.name.is_empty() {
            write!(f, "name = {}, ", text(&self.name))?;
        }
        if self.rules != HallRules::default() {
            write!(f, "rules = {}, ", self.rules.last_ball())?;
        }
        write!(f, "prizes = {}", text(&self.prizes))?;
        if self.worth.iter().any(|worth| !worth.is_empty()) {
            write!(
                f,
                ", worth = [{}]",
                joined(self.worth.iter().map(text), ", ")
            )?;
        }
        Ok(())
    }
}
