use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::outcome::{Outcome, finish, warn};
use super::values::{RulesFlag, StripRange, progress};
use crate::bad_input::refuse;
use crate::hall::setup::USUAL_COUNT;
use crate::print::{self, Paper, PerPage, Title};
use crate::store::atomic::{self, Existing};
use crate::store::paths;
use crate::text::shown;

/// Make a PDF of strips to cut up and hand out
#[derive(clap::Args)]
#[command(
    after_help = "It prints 10 strips of a random series unless told otherwise, and 50,000 at most.\n\n\
    Examples:\n  bingo print -o night.pdf --count 40\n  bingo print -o more.pdf --series 482113 --start 41 --per-page 12 --title Raffle"
)]
pub struct Args {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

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

    /// The words on each ticket, in Western European letters
    #[arg(long, value_name = "TEXT", default_value = "BINGO")]
    title: Title,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let mut printing = print::strips(
            self.range.batch(USUAL_COUNT)?,
            self.rules.or_usual(),
            self.paper,
            self.per_page,
            &self.title,
        )?;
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
}
