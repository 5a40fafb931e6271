//! The note of a night's printed books, which is kept beside its programme. See `docs/formats.md`.
//!
//! What is printed is a fact. The program cannot tell a respelling from another person, so any
//! difference between the programme and the paper is shown to the host, and needs their yes.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::plan::{PlannedGame, Programme};
use super::template::in_quotes;
use crate::bad_input::{BadInput, Within, refuse};
use crate::formats::runs::Runs;
use crate::hall::in_play::InPlay;
use crate::store::atomic::{self, Existing};
use crate::store::format::{Format, Header};
use crate::store::{paths, text_file};
use crate::text::{counted, joined, printable, shell_word, shown};
use crate::tickets::HallRules;

const FORMAT: Format = Format {
    name: "bingo-printed",
    version: 2,
};

#[derive(Serialize, Deserialize)]
struct Note {
    #[serde(flatten)]
    header: Header,
    series: u32,
    tickets_per_book: u8,
    /// The name on each book that was printed with one.
    players: BTreeMap<NonZeroU32, String>,
    /// A game whose page has not been printed has none.
    games: Vec<Option<Page>>,
    /// The books that have been printed, such as `1-60`. Version 1 does not say.
    #[serde(default)]
    books: Option<String>,
    /// The differences that the host has said yes to.
    #[serde(default)]
    agreed: Vec<Change>,
}

/// What the head of a game's page says.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Page {
    name: String,
    rules: HallRules,
    prizes: String,
    worth: Vec<String>,
}

/// What the programme has now, in one place where the paper has something else.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    Series(Option<u32>),
    TicketsPerBook(u8),
    Name { book: u32, name: Option<String> },
    Page { game: usize, page: Option<Page> },
}

/// How the `programme` in the file at `path` differs from its printed books, but for what the host has agreed to.
pub fn differences(path: &Path, programme: &Programme) -> Result<Vec<String>, BadInput> {
    let Some(note) = read(&note_of(path))? else {
        return Ok(Vec::new());
    };
    let changes = note.changes(programme).into_iter();
    let unagreed = changes.filter(|(change, _)| !note.agreed.contains(change));
    Ok(unagreed.map(|(_, words)| printable(&words)).collect())
}

/// Refuses a `programme` that has any such differences.
pub fn check(path: &Path, programme: &Programme) -> Result<(), BadInput> {
    let differences = differences(path, programme)?;
    if !differences.is_empty() {
        refuse!(
            "{} differs from its printed books. {} Put that back, or say yes to it: bingo plan {} --yes",
            shown(path),
            differences.join(" "),
            shell_word(path)
        );
    }
    Ok(())
}

/// Notes the host's yes to every difference that this `programme` has.
pub fn agree(path: &Path, programme: &Programme) -> anyhow::Result<()> {
    let Some(mut note) = read(&note_of(path))? else {
        return Ok(());
    };
    note.agreed = Vec::from_iter(
        note.changes(programme)
            .into_iter()
            .map(|(change, _)| change),
    );
    note.write(path)
}

/// Adds to the note that these `books` have been printed, with the games from the index `first_game` on.
pub fn add(
    path: &Path,
    programme: &Programme,
    books: &InPlay,
    first_game: usize,
) -> anyhow::Result<()> {
    let (series, tickets_per_book) = (books.series().get(), books.per_strip());
    // Books of another series or size take the place of all that was printed before.
    let earlier = read(&note_of(path))?
        .filter(|note| (note.series, note.tickets_per_book) == (series, tickets_per_book));
    let mut note = earlier.unwrap_or(Note {
        header: FORMAT.header(),
        series,
        tickets_per_book,
        players: BTreeMap::new(),
        games: Vec::new(),
        books: None,
        agreed: Vec::new(),
    });
    let (earlier_books, printed) = (note.books(), books.strips());
    // A page is still in the room as it was, unless every book has had a new one.
    if earlier_books
        .iter()
        .flat_map(Runs::iter)
        .all(|book| printed.contains(book))
    {
        note.games
            .resize(note.games.len().max(programme.games().len()), None);
        for (noted, page) in note
            .games
            .iter_mut()
            .zip(programme.pages())
            .skip(first_game)
        {
            *noted = Some(page);
        }
    }
    if first_game == 0 {
        note.players.retain(|book, _| !printed.contains(book.get()));
        let name_on = |book| Some((NonZeroU32::new(book)?, programme.player(book)?.to_owned()));
        note.players.extend(printed.iter().filter_map(name_on));
        let all = earlier_books.map_or_else(|| printed.clone(), |earlier| earlier.with(printed));
        note.books = Some(all.to_string());
    }
    note.write(path)
}

/// What the `programme` has that is not on paper, and how to print just that. Until something is printed, there is nothing to say.
pub fn not_printed(path: &Path, programme: &Programme) -> Vec<String> {
    let (Ok(Some(note)), Some(books)) = (read(&note_of(path)), programme.books()) else {
        return Vec::new();
    };
    let command = format!("bingo print --night {}", shell_word(path));
    let lacks_a_page = |&index: &usize| note.games.get(index).is_none_or(Option::is_none);
    let game = (0..programme.games().len()).find(lacks_a_page).map(|index| {
        let (number, later) = (index + 1, index + 1 < programme.games().len());
        let which = if later { " and those after it are" } else { " is" };
        format!("Game {number}{which} not printed yet: {command} --first-game {number} -o game-{number}.pdf")
    });
    let printed = note.books();
    let missing = books.strips().iter().filter(|&book| {
        printed
            .as_ref()
            .is_some_and(|printed| !printed.contains(book))
    });
    let missing = Vec::from_iter(missing);
    let runs = missing.chunk_by(|book, next| book + 1 == *next).map(|run| {
        let (start, count) = (run[0], run.len() as u32);
        let named = Runs::counting(start, count).named("book");
        format!("Not printed yet, {named}: {command} --start {start} --count {count} -o books-{start}.pdf")
    });
    game.into_iter().chain(runs).collect()
}

fn note_of(programme: &Path) -> PathBuf {
    let real = paths::behind_links(programme).unwrap_or_else(|_| programme.to_owned());
    real.with_extension("printed.json")
}

fn read(file: &Path) -> Result<Option<Note>, BadInput> {
    if !file.is_file() {
        return Ok(None);
    }
    let text = text_file::words(file).within(shown(file))?;
    match FORMAT.read(text.as_bytes(), &shown(file))? {
        Some(note) => Ok(Some(note)),
        None => refuse!(
            "{}, the note of the printed books, is damaged: see that the programme matches the books, and delete the note",
            shown(file)
        ),
    }
}

impl Note {
    fn books(&self) -> Option<Runs> {
        Runs::parse(self.books.as_ref()?).ok()
    }

    fn write(mut self, programme: &Path) -> anyhow::Result<()> {
        self.header = FORMAT.header();
        let text = serde_json::to_string(&self)? + "\n";
        let file = note_of(programme);
        atomic::write_by_renaming(&file, Existing::Replace, |out| {
            out.write_all(text.as_bytes())
        })
        .with_context(|| format!("cannot write {}", shown(&file)))
    }

    /// Each difference from the `programme`, with a sentence that says what the paper has.
    fn changes(&self, programme: &Programme) -> Vec<(Change, String)> {
        let mut changes = Vec::new();
        let series = programme.books().map(|books| books.series().get());
        if series != Some(self.series) {
            let now = series.map_or("no books".to_owned(), |series| format!("series {series}"));
            let words = format!(
                "The books are of series {}, and the programme has {now}, so none of them could win.",
                self.series
            );
            changes.push((Change::Series(series), words));
        }
        if let Some(now) = programme
            .books()
            .map(InPlay::per_strip)
            .filter(|&now| now != self.tickets_per_book)
        {
            let words = format!(
                "Each book has {} a game, and the programme has {now}.",
                counted(self.tickets_per_book, "ticket")
            );
            changes.push((Change::TicketsPerBook(now), words));
        }
        for (book, printed) in &self.players {
            let (book, name) = (book.get(), programme.player(book.get()).map(str::to_owned));
            if name.as_ref() != Some(printed) {
                let words = format!(
                    "Book {book} says {printed}, and the programme has {}.",
                    name.as_deref().unwrap_or("no name")
                );
                changes.push((Change::Name { book, name }, words));
            }
        }
        let mut pages = programme.pages().into_iter();
        for (game, printed) in (1..).zip(&self.games) {
            let page = pages.next();
            if let Some(printed) = printed
                .as_ref()
                .filter(|&printed| page.as_ref() != Some(printed))
            {
                let words = match &page {
                    Some(now) => format!(
                        "The page of game {game} says {}, and the programme has {}.",
                        printed.keys_unlike(now),
                        now.keys_unlike(printed)
                    ),
                    None => format!(
                        "The books have a page for game {game}, and the programme has no such game."
                    ),
                };
                changes.push((Change::Page { game, page }, words));
            }
        }
        changes
    }
}

impl Programme {
    fn pages(&self) -> Vec<Page> {
        let page = |game: &PlannedGame| Page {
            name: game.name.clone(),
            rules: game.prizes.rules(),
            prizes: game.prizes.spelled_out().to_owned(),
            worth: game.prizes.worths(),
        };
        self.games().iter().map(page).collect()
    }
}

impl Page {
    /// The keys in which this page differs from the `other`, as a programme has them: `name = "Snowball", worth = ["£100"]`.
    fn keys_unlike(&self, other: &Self) -> String {
        let pairs = self.keys().into_iter().zip(other.keys());
        joined(
            pairs
                .filter(|(own, other)| own != other)
                .map(|(own, _)| own),
            ", ",
        )
    }

    fn keys(&self) -> [String; 4] {
        let worth = joined(self.worth.iter().map(|worth| in_quotes(worth)), ", ");
        [
            format!("name = {}", in_quotes(&self.name)),
            format!("rules = {}", self.rules.last_ball()),
            format!("prizes = {}", in_quotes(&self.prizes)),
            format!("worth = [{worth}]"),
        ]
    }
}
