use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use bingo::{Batch, Series};

use super::outcome::{Outcome, finish, warn};
use super::picture_folder::{PictureFolder, book_games};
use super::values::{RulesFlag, StripRange, progress};
use crate::bad_input::{BadInput, Within, refuse};
use crate::formats::numbers;
use crate::formats::runs::Runs;
use crate::hall::in_play::InPlay;
use crate::hall::programme::MOST_GAMES;
use crate::hall::programme::{self, Programme, printed};
use crate::hall::settings::{CallerSettings, SettingsStore};
use crate::hall::setup::USUAL_COUNT;
use crate::print::{self, Books, Paper, PerPage, Printing, Title};
use crate::store::atomic::{self, Existing};
use crate::store::paths;
use crate::text::counted;
use crate::text::{shell_word, shown};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Pages to print
    Pdf,
    /// A picture a ticket, named by its ID, to send to a phone
    Png,
}

/// Make a PDF of strips or of a night's books, or a picture of each ticket
#[derive(clap::Args)]
#[command(
    after_help = "It prints 10 strips of a random series unless told otherwise, and 50,000 at most, or 2,000 as pictures.\n\n\
    Examples:\n  bingo print -o night.pdf --count 40\n  bingo print -o more.pdf --series 482113 --start 41 --per-page 12 --title Raffle\n  bingo print --night night.toml -o books.pdf\n  bingo print --format png -o tickets --count 2"
)]
pub struct Args {
    /// The file to write, or - for standard output; for pictures, the folder
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// What to make
    #[arg(long, value_enum, default_value_t = Format::Pdf, ignore_case = true)]
    format: Format,

    /// Print the books of this programme; --start and --count then count books
    #[arg(long, value_name = "FILE", conflicts_with_all = ["series", "rules"])]
    night: Option<PathBuf>,

    /// Print only this game of the night and those after it
    #[arg(long, value_name = "N", requires = "night", value_parser = |text: &str| numbers::whole(text, 1..=MOST_GAMES))]
    first_game: Option<u32>,

    /// Give each of a night's games its own colour
    #[arg(long, visible_alias = "color", requires = "night")]
    colour: bool,

    #[command(flatten)]
    range: StripRange,

    #[command(flatten)]
    rules: RulesFlag,

    /// The paper's size
    #[arg(long, value_enum, default_value_t = Paper::A4, ignore_case = true)]
    paper: Paper,

    /// How many tickets go on a page: 12, 6, 2 or 1, or of 75-ball cards also 4
    #[arg(long, value_enum, value_name = "N", default_value_t = PerPage::Six)]
    per_page: PerPage,

    /// The words on each ticket, in any script that this computer has a font for [default: the night's title, or BINGO]
    #[arg(long, value_name = "TEXT")]
    title: Option<Title>,

    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

/// A night, and which of its books to print.
struct NightToPrint<'a> {
    file: &'a Path,
    programme: Programme,
    books: InPlay,
    /// The index of the first game to print.
    first_game: usize,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        print::check_name(&self.output)?;
        let night = self
            .night
            .as_deref()
            .map(|file| self.load(file))
            .transpose()?;
        match self.format {
            Format::Pdf => self.pdf(night.as_ref()),
            Format::Png => self.pictures(night.as_ref()),
        }
    }

    const fn existing(&self) -> Existing {
        if self.force {
            Existing::Replace
        } else {
            Existing::Keep
        }
    }

    fn pdf(&self, night: Option<&NightToPrint>) -> anyhow::Result<Outcome> {
        let mut printing = match night {
            Some(night) => self.books(night)?,
            None => self.strips()?,
        };
        paths::check_place(&self.output)?;
        if paths::is_stdout(&self.output) && io::stdout().is_terminal() {
            refuse!("a PDF cannot be shown here: give -o a file, or pipe it to a printer");
        }
        if self.output.is_file() && !self.force {
            refuse!(
                "{} already exists: add --force to replace it, or choose another name",
                shown(&self.output)
            );
        }
        let bar = progress(printing.pages() as u64, "pages", printing.pages() >= 2_000);
        while printing.add_page() {
            bar.inc(1);
        }
        drop(bar);
        atomic::clean_up_on_signals()?;
        let summary = printing.save(&self.output, self.existing())?;
        if let Some(night) = night {
            self.note(night);
        }
        if !self.output.is_file() {
            // The PDF may have gone to standard output itself.
            for line in &summary {
                warn(line);
            }
            return Ok(Outcome::Done);
        }
        finish(summary.join("\n") + "\n")
    }

    /// Notes what is now on paper, so that the programme is held to it, and the hall can name its colours.
    fn note(&self, night: &NightToPrint) {
        if let Err(error) =
            printed::add(night.file, &night.programme, &night.books, night.first_game)
        {
            warn(&format!(
                "The books are made, but not noted, so an edit that no longer fits them will pass: {error:#}."
            ));
        }
        let Some(store) = paths::state_folder().map(SettingsStore::new) else {
            return;
        };
        let record = programme::record_of(night.file);
        let settings = store.read(&record);
        // Pictures, or a few more books, leave the coloured books in the room.
        let replaces_all = self.format == Format::Pdf
            && night.first_game == 0
            && Some(&night.books) == night.programme.books();
        let colours = self.colour || settings.colours && !replaces_all;
        if colours != settings.colours {
            store.write(
                &record,
                &CallerSettings {
                    colours,
                    ..settings
                },
            );
        }
    }

    fn pictures(&self, night: Option<&NightToPrint>) -> anyhow::Result<Outcome> {
        let folder = &self.output;
        if paths::is_stdout(folder) || folder.exists() && !folder.is_dir() {
            refuse!(
                "{} is no folder: give -o one for the pictures, which is made if need be",
                shown(folder)
            );
        }
        if self.colour {
            refuse!("pictures are black and white: leave out --colour");
        }
        let mut written = PictureFolder::new(folder, self.existing());
        let advice = match night {
            Some(night) => {
                let title = self.title_or(night.programme.title())?;
                written.add_books(&night.programme, &night.books, night.first_game, &title)?;
                self.note(night);
                self.night_advice(night)
            }
            None => {
                let (batch, rules) = (self.range.batch(USUAL_COUNT)?, self.rules.or_usual());
                written.add_strips(batch, rules, &self.title_or("")?)?;
                print::advice(batch, rules, &self.flags_of_the_look())
            }
        };
        finish([written.summary(), advice].concat().join("\n") + "\n")
    }

    fn strips(&self) -> anyhow::Result<Printing> {
        let (batch, rules) = (self.range.batch(USUAL_COUNT)?, self.rules.or_usual());
        Ok(print::strips(
            batch,
            rules,
            self.paper,
            self.per_page,
            &self.title_or("")?,
        )?)
    }

    fn books(&self, night: &NightToPrint) -> Result<Printing, BadInput> {
        let NightToPrint {
            file,
            programme,
            books,
            first_game,
        } = night;
        let mut printing = Books {
            games: book_games(programme, *first_game),
            books: books.strips().clone(),
            tickets_per_book: books.per_strip().into(),
            players: programme.players(),
            paper: self.paper,
            per_page: self.per_page,
            title: &self
                .title_or(programme.title())
                .within(format!("{}: title", shown(file)))?,
            in_colour: self.colour,
        }
        .start()?;
        printing.advice.extend(self.night_advice(night));
        Ok(printing)
    }

    fn load<'a>(&self, file: &'a Path) -> Result<NightToPrint<'a>, BadInput> {
        let programme = programme::load(file)?;
        let Some(planned) = programme.books() else {
            refuse!(
                "{} has books = 0, for bought tickets, so there is nothing to print: say how many books you want",
                shown(file)
            );
        };
        let books = self.which_books(planned)?;
        let (first, games) = (
            self.first_game.unwrap_or(1) as usize,
            programme.games().len(),
        );
        if first > games {
            refuse!(
                "--first-game: {} has only {}",
                shown(file),
                counted(games, "game")
            );
        }
        Ok(NightToPrint {
            first_game: first - 1,
            file,
            programme,
            books,
        })
    }

    /// The books to print: the programme's, unless `--start` or `--count` is given. Without a
    /// count, it prints to the programme's last book, or the usual count if the start is past that.
    fn which_books(&self, books: &InPlay) -> Result<InPlay, BadInput> {
        let planned = books.strips();
        if self.range.start.or(self.range.count).is_none() {
            return Ok(books.clone());
        }
        let start = self.range.start.unwrap_or(planned.first());
        let rest = planned
            .last()
            .checked_sub(start)
            .map_or(USUAL_COUNT, |after| after + 1);
        let count = self
            .range
            .count
            .unwrap_or(rest.min(Series::STRIPS - start + 1));
        let batch = Batch::new(books.series(), start, count)?;
        books.with_strips(Runs::counting(batch.start(), batch.count()))
    }

    fn title_or(&self, usual: &str) -> Result<Title, BadInput> {
        self.title.clone().map_or_else(|| usual.parse(), Ok)
    }

    /// The flags that make more tickets look like these, each after a space.
    fn flags_of_the_look(&self) -> String {
        let kind = match self.format {
            Format::Png => " --format png",
            Format::Pdf if self.colour => " --colour",
            Format::Pdf => "",
        };
        kind.to_owned() + &print::look_flags(self.paper, self.per_page, self.title.as_ref())
    }

    fn night_advice(&self, night: &NightToPrint) -> Vec<String> {
        let printed = night.books.strips();
        let planned = night.programme.books().map_or(printed, InPlay::strips);
        let (night, all) = (shell_word(night.file), printed.with(planned));
        let mut lines = vec![format!("Run the night: bingo hall --night {night}")];
        if all != *planned {
            lines.push(
                "Not all of these books are in the programme: in the hall, l puts them in play."
                    .to_owned(),
            );
        }
        if all.last() < Series::STRIPS {
            lines.push(format!(
                "Print more books: --night {night} --start {} --count {USUAL_COUNT}{}",
                all.last() + 1,
                self.flags_of_the_look()
            ));
        }
        lines
    }
}
