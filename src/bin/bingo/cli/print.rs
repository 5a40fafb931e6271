use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use bingo::{Batch, Series};

use super::outcome::{Outcome, finish, warn};
use super::values::{RulesFlag, StripRange, progress};
use crate::bad_input::{BadInput, refuse};
use crate::formats::runs::Runs;
use crate::hall::programme::{self, Programme};
use crate::hall::setup::USUAL_COUNT;
use crate::print::{self, Books, Paper, PerPage, Printing, Title};
use crate::store::atomic::{self, Existing};
use crate::store::paths;
use crate::text::{shell_word, shown};

/// Make a PDF of strips to cut up and hand out, or of a night's books
#[derive(clap::Args)]
#[command(
    after_help = "It prints 10 strips of a random series unless told otherwise, and 50,000 at most.\n\n\
    Examples:\n  bingo print -o night.pdf --count 40\n  bingo print -o more.pdf --series 482113 --start 41 --per-page 12 --title Raffle\n  bingo print --night night.toml -o books.pdf"
)]
pub struct Args {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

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

    /// How many tickets go on a page: 12, 6 or 2, or of 75-ball cards also 4 or 1
    #[arg(long, value_enum, value_name = "N", default_value_t = PerPage::Six)]
    per_page: PerPage,

    /// The words on each ticket, in Western European letters [default: the night's title, or BINGO]
    #[arg(long, value_name = "TEXT")]
    title: Option<Title>,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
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
        let summary = printing.save(
            &self.output,
            if self.force {
                Existing::Replace
            } else {
                Existing::Keep
            },
        )?;
        if !self.output.is_file() {
            // The PDF may have gone to standard output itself.
            for line in &summary {
                warn(line);
            }
            return Ok(Outcome::Done);
        }
        finish(summary.join("\n") + "\n")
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
        let night = shell_word(night);
        printing.advise(format!("Run the night: bingo hall --night {night}"));
        let all = books.with(programme.books());
        if all != *programme.books() {
            printing.advise(
                "Not all of these books are in the programme: in the hall, l puts them in play."
                    .to_owned(),
            );
        }
        if all.last() < Series::STRIPS {
            printing.advise(format!(
                "Print more books: --night {night} --start {}",
                all.last() + 1
            ));
        }
        Ok(printing)
    }

    /// The programme's books, unless the flags name others. A start past them gives the usual count.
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
