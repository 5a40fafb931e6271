//! A folder of tickets' pictures, and what each file is called.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use bingo::Batch;
use indicatif::ProgressBar;
use unicode_normalization::char::is_combining_mark;

use super::values::progress;
use crate::bad_input::{Within, refuse};
use crate::hall::in_play::InPlay;
use crate::hall::programme::Programme;
use crate::print::{BookGame, Pictures, Title};
use crate::store::atomic::{self, Existing};
use crate::text::{counted, grouped, joined, quoted, shown};
use crate::tickets::{Face, HallRules, Id};

/// The limit for pictures, which is far more than anyone would send in a chat.
const MOST_STRIPS: u64 = 2_000;

pub struct PictureFolder<'a> {
    folder: &'a Path,
    existing: Existing,
    bar: ProgressBar,
    written: u64,
    kept: u64,
    /// How many files in the books' folders are not of this night.
    others: u64,
}

impl<'a> PictureFolder<'a> {
    pub fn new(folder: &'a Path, existing: Existing) -> Self {
        Self {
            folder,
            existing,
            bar: ProgressBar::hidden(),
            written: 0,
            kept: 0,
            others: 0,
        }
    }

    /// Each picture is named by its ticket's ID.
    pub fn add_strips(
        &mut self,
        batch: Batch,
        rules: HallRules,
        title: &Title,
    ) -> anyhow::Result<()> {
        self.begin(batch.count().into(), 6)?;
        let pictures = Pictures::new(batch, rules, title, None)?;
        for ticket @ (id, _) in rules.strips(batch).flatten() {
            self.add(&pictures, ticket, None, format!("{id}.png").into())?;
        }
        Ok(())
    }

    /// A guest is sent a whole book, so each book has a folder of its own.
    pub fn add_books(
        &mut self,
        programme: &Programme,
        books: &InPlay,
        first_game: usize,
        title: &Title,
    ) -> anyhow::Result<()> {
        // A name that no font has is refused before any picture is written.
        for name in programme.players() {
            name.parse::<Title>().within(quoted(name))?;
        }
        let games = book_games(programme, first_game);
        self.begin(
            u64::from(books.strips().count()) * games.len() as u64,
            books.per_strip(),
        )?;
        let mut folders = BTreeSet::new();
        for game in games {
            let (number, rules, strips) =
                (game.index + 1, game.prizes.rules(), books.on(game.series));
            let last = Batch::new(game.series, strips.strips().last(), 1)?;
            let pictures = match programme.players() {
                // Without a banner, the title must say which game the ticket is for.
                [] => Pictures::new(
                    last,
                    rules,
                    &title.clone().after(&format!("Game {number}:"))?,
                    None,
                )?,
                _ => Pictures::new(last, rules, title, Some(game))?,
            };
            for ticket @ (id, _) in strips.tickets(rules) {
                let (book, player) = (id.strip(), programme.player(id.strip()));
                let path = match player.map(as_a_file_name) {
                    Some(name) => [
                        format!("book-{book}-{name}"),
                        format!("{name}-game-{number}-{id}.png"),
                    ],
                    None => [format!("book-{book}"), format!("{id}.png")],
                };
                self.add(&pictures, ticket, player, path.iter().collect())?;
                folders.insert(self.folder.join(&path[0]));
            }
        }
        let files = folders.iter().flat_map(fs::read_dir).flatten().count() as u64;
        self.others = files.saturating_sub(self.written + self.kept);
        Ok(())
    }

    /// What to tell the host, a line each.
    pub fn summary(self) -> Vec<String> {
        let wrote = format!(
            "Wrote {} to {}.",
            counted(self.written, "picture"),
            shown(self.folder)
        );
        let kept = format!(
            "Kept {} already there: add --force to replace them.",
            counted(self.kept, "file")
        );
        let others = format!(
            "The books' folders also hold {}, perhaps of an old night: do not send those.",
            counted(self.others, "other file")
        );
        [wrote]
            .into_iter()
            .chain((self.kept > 0).then_some(kept))
            .chain((self.others > 0).then_some(others))
            .collect()
    }

    fn begin(&mut self, strips: u64, tickets_each: u8) -> anyhow::Result<()> {
        if strips > MOST_STRIPS {
            refuse!(
                "{} are too many for pictures: make {} at most, and the rest from a later start",
                counted(strips, "strip"),
                grouped(MOST_STRIPS)
            );
        }
        let pictures = strips * u64::from(tickets_each);
        self.bar = progress(pictures, "pictures", pictures >= 120);
        Ok(atomic::clean_up_on_signals()?)
    }

    fn add(
        &mut self,
        pictures: &Pictures,
        ticket: (Id, Face),
        player: Option<&str>,
        name: PathBuf,
    ) -> anyhow::Result<()> {
        let path = self.folder.join(name);
        let folder = path.parent().unwrap_or(self.folder);
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", shown(folder)))?;
        if pictures.write(ticket, player, &path, self.existing)? {
            self.written += 1;
        } else {
            self.kept += 1;
        }
        self.bar.inc(1);
        Ok(())
    }
}

/// The games that have pages to print, which is all of them unless the tickets are bought.
pub fn book_games(programme: &Programme, first: usize) -> Vec<BookGame<'_>> {
    let games = programme.games().iter().enumerate().skip(first);
    let printed = games.filter_map(|(index, game)| {
        Some(BookGame {
            index,
            series: programme.strips_of(index)?.series(),
            name: &game.name,
            prizes: &game.prizes,
        })
    });
    printed.collect()
}

/// The words of a `name` with dashes between them, so that nothing in it can lead out of the folder.
fn as_a_file_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    joined(words.filter(|word| !word.is_empty()), "-")
}
