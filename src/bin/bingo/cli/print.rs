use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Context;
use bingo::{Batch, Series};

use super::outcome::{Outcome, finish, warn};
use super::values::{RulesFlag, StripRange, progress};
use crate::bad_input::{BadInput, refuse};
use crate::formats::runs::Runs;
use crate::hall::in_play::InPlay;
use crate::hall::programme::{self, Programme};
use crate::hall::setup::USUAL_COUNT;
use crate::print::{self, Books, Paper, PerPage, Pictures, Printing, Title};
use crate::store::atomic::{self, Existing};
use crate::store::paths;
use crate::text::{counted, grouped, shell_word, shown};
use crate::tickets::HallRules;

/// Consecutive strips with the same rules and title, whose pictures can share a frame.
type Run = (Batch, HallRules, Title);

/// The limit for pictures, which is far more than anyone would send in a chat.
const MOST_STRIPS_AS_PICTURES: u64 = 2_000;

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

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        print::check_name(&self.output)?;
        match self.format {
            Format::Pdf => self.pdf(),
            Format::Png => self.pictures(),
        }
    }

    const fn existing(&self) -> Existing {
        if self.force {
            Existing::Replace
        } else {
            Existing::Keep
        }
    }

    fn pdf(&self) -> anyhow::Result<Outcome> {
        let mut printing = match &self.night {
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
        if !self.output.is_file() {
            // The PDF may have gone to standard output itself.
            for line in &summary {
                warn(line);
            }
            return Ok(Outcome::Done);
        }
        finish(summary.join("\n") + "\n")
    }

    fn pictures(&self) -> anyhow::Result<Outcome> {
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
        let (runs, advice) = self.runs_of_pictures()?;
        let strips: u64 = runs
            .iter()
            .map(|(batch, ..)| u64::from(batch.count()))
            .sum();
        if strips > MOST_STRIPS_AS_PICTURES {
            refuse!(
                "{} are too many for pictures: make {} at most, and the rest from a later start",
                counted(strips, "strip"),
                grouped(MOST_STRIPS_AS_PICTURES)
            );
        }
        atomic::clean_up_on_signals()?;
        let (bar, mut written) = (progress(6 * strips, "pictures", strips >= 20), 0);
        for (batch, rules, title) in runs {
            let pictures = Pictures::new(batch, rules, &title);
            for (id, face) in rules.strips(batch).flatten() {
                // A guest is sent a whole book, so each book's pictures go in a folder of their own.
                let own = if self.night.is_some() {
                    folder.join(format!("book-{}", id.strip()))
                } else {
                    folder.clone()
                };
                fs::create_dir_all(&own).with_context(|| format!("cannot make {}", shown(&own)))?;
                written += u64::from(pictures.write(id, &face, &own, self.existing())?);
                bar.inc(1);
            }
        }
        drop(bar);
        let mut lines = vec![format!(
            "Wrote {} to {}.",
            counted(written, "picture"),
            shown(folder)
        )];
        if written < 6 * strips {
            lines.push(format!(
                "Kept {} already there: add --force to replace them.",
                counted(6 * strips - written, "file")
            ));
        }
        finish([lines, advice].concat().join("\n") + "\n")
    }

    /// The strips to make pictures of, and what the host may want to do next.
    fn runs_of_pictures(&self) -> anyhow::Result<(Vec<Run>, Vec<String>)> {
        let Some(night) = &self.night else {
            let (batch, rules) = (self.range.batch(USUAL_COUNT)?, self.rules.or_usual());
            return Ok((
                vec![(batch, rules, self.title_or("")?)],
                print::advice(batch, rules),
            ));
        };
        let programme = programme::load(night)?;
        let (books, mut runs) = (self.which_books(&programme)?, Vec::new());
        for (index, game) in programme.games().iter().enumerate() {
            // A picture has no banner, so its title says which game it is for.
            let title = self
                .title_or(programme.title())?
                .after(&format!("Game {}:", index + 1))?;
            let strips = InPlay::new(programme.series_of(index), books.clone())?;
            runs.extend(
                strips
                    .batches()
                    .map(|batch| (batch, game.prizes.rules(), title.clone())),
            );
        }
        Ok((runs, night_advice(night, &programme, &books)))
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

    fn books(&self, night: &Path) -> Result<Printing, BadInput> {
        let programme = programme::load(night)?;
        let books = self.which_books(&programme)?;
        let games = programme.games().iter().enumerate();
        let mut printing = Books {
            games: games
                .map(|(index, game)| (programme.series_of(index), &game.prizes))
                .collect(),
            books: books.clone(),
            paper: self.paper,
            per_page: self.per_page,
            title: &self
                .title_or(programme.title())
                .map_err(|error| error.within(format!("{}: title", shown(night))))?,
            in_colour: self.colour,
        }
        .start()?;
        printing.advise(night_advice(night, &programme, &books));
        Ok(printing)
    }

    /// The books to print: the programme's, unless `--start` or `--count` is given. Without a
    /// count, it prints to the programme's last book, or the usual count if the start is past that.
    fn which_books(&self, programme: &Programme) -> Result<Runs, BadInput> {
        let planned = programme.books();
        if self.range.start.or(self.range.count).is_none() {
            return Ok(planned.clone());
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
        let batch = Batch::new(programme.series_of(0), start, count)?;
        Ok(Runs::counting(batch.start(), batch.count()))
    }

    fn title_or(&self, usual: &str) -> Result<Title, BadInput> {
        self.title.clone().map_or_else(|| usual.parse(), Ok)
    }
}

fn night_advice(night: &Path, programme: &Programme, printed: &Runs) -> Vec<String> {
    let (night, all) = (shell_word(night), printed.with(programme.books()));
    let mut lines = vec![format!("Run the night: bingo hall --night {night}")];
    if all != *programme.books() {
        lines.push(
            "Not all of these books are in the programme: in the hall, l puts them in play."
                .to_owned(),
        );
    }
    if all.last() < Series::STRIPS {
        lines.push(format!(
            "Print more books: --night {night} --start {} --count {USUAL_COUNT}",
            all.last() + 1
        ));
    }
    lines
}
