use std::io::{self, Write};
use std::path::PathBuf;

use bingo::{Batch, Series};

use super::outcome::{Outcome, warn};
use super::values::{RulesFlag, StripRange, progress};
use crate::bad_input::{BadInput, refuse};
use crate::formats::strips::{self, Format};
use crate::hall::setup::USUAL_COUNT;
use crate::store::atomic::{self, Existing};
use crate::store::paths;
use crate::text::{counted, shown};
use crate::tickets::{self, HallRules};
use crate::tui::{self, Start};

type Job<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// Write strips of six tickets as text, CSV or JSON, or browse them
#[derive(clap::Args)]
#[command(
    after_help = "With no flags, it writes strip 1 of a random series.\n\n\
    Examples:\n  bingo strips\n  bingo strips --series 7 --count 10000 --format csv -o strips.csv\n  bingo strips --series 7 --view"
)]
pub struct Args {
    #[command(flatten)]
    range: StripRange,

    #[command(flatten)]
    rules: RulesFlag,

    /// How to write them
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,

    /// Pass over strips that would use a ticket layout again; a series has about 66,000 that do not
    #[arg(long)]
    distinct_layouts: bool,

    /// Write to this file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Browse them on screen
    #[arg(long, conflicts_with_all = ["format", "distinct_layouts", "output"])]
    view: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let rules = self.rules.or_usual();
        if self.view {
            let strips = Some((self.range.batch(USUAL_COUNT)?, rules));
            tui::require("leave out --view")?;
            return Ok(Start {
                strips,
                ..Start::default()
            }
            .into());
        }
        let path = self
            .output
            .as_deref()
            .filter(|path| !paths::is_stdout(path));
        if let Some(path) = path {
            paths::check_place(path)?;
        }
        let (series, start, count) = (
            self.range.series()?,
            self.range.start(),
            self.range.count.unwrap_or(1),
        );
        let bar = progress(count.into(), "strips", path.is_some() && count >= 100_000);
        let write: Job = if self.distinct_layouts {
            if rules == HallRules::SeventyFive {
                refuse!("all 75-ball cards have the same layout: leave out --distinct-layouts");
            }
            let kept = Series::new(series)
                .distinct_layouts(start, count)
                .map_err(BadInput::from)?;
            let kept = bar.wrap_iter(kept.map(|strip| tickets::from_series(&strip)));
            Box::new(|out| strips::write(self.format, rules, kept, out))
        } else {
            let (batch, bar) = (
                Batch::new(series, start, count).map_err(BadInput::from)?,
                &bar,
            );
            Box::new(move |out| {
                strips::write_batch(self.format, rules, batch, |done| bar.inc(done.into()), out)
            })
        };
        let Some(path) = path else {
            write(&mut io::stdout().lock())?;
            return Ok(Outcome::Done);
        };
        atomic::clean_up_on_signals()?;
        atomic::write_whole(path, Existing::Replace, write)?;
        drop(bar);
        warn(&format!(
            "Wrote {} of series {series} to {}.",
            counted(count, "strip"),
            shown(path)
        ));
        Ok(Outcome::Done)
    }
}
