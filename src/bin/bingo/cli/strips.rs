use std::io;
use std::path::PathBuf;

use bingo::{Series, SeriesStrip};

use super::outcome::{Outcome, warn};
use super::values::{StripRange, progress};
use crate::bad_input::BadInput;
use crate::formats::strips::{self, Format};
use crate::hall::setup::USUAL_COUNT;
use crate::store::atomic::{self, Existing};
use crate::store::paths;
use crate::text::{counted, shown};
use crate::tui::{self, Start};

/// Write Bingo90 strips as text, CSV or JSON, or browse them
#[derive(clap::Args)]
#[command(
    after_help = "With no flags, it writes strip 1 of a random series.\n\n\
    Examples:\n  bingo strips\n  bingo strips --series 7 --count 10000 --format csv -o strips.csv\n  bingo strips --series 7 --view"
)]
pub struct Args {
    #[command(flatten)]
    range: StripRange,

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
        if self.view {
            let strips = Some(self.range.batch(USUAL_COUNT)?);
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
        let (series, strips): (_, Box<dyn ExactSizeIterator<Item = SeriesStrip>>) =
            if self.distinct_layouts {
                let series = self.range.series()?;
                let kept = Series::new(series)
                    .distinct_layouts(self.range.start(), self.range.count.unwrap_or(1));
                (series, Box::new(kept.map_err(BadInput::from)?))
            } else {
                let batch = self.range.batch(1)?;
                (batch.series(), Box::new(batch.strips()))
            };
        let Some(path) = path else {
            strips::write(self.format, strips, &mut io::stdout().lock())?;
            return Ok(Outcome::Done);
        };

        let count = strips.len();
        let bar = progress(count as u64, "strips", count >= 100_000);
        let strips = bar.wrap_iter(strips);
        atomic::clean_up_on_signals()?;
        atomic::write_whole(path, Existing::Replace, |file| {
            strips::write(self.format, strips, file)
        })?;
        drop(bar);
        warn(&format!(
            "Wrote {} of series {series} to {}.",
            counted(count, "strip"),
            shown(path)
        ));
        Ok(Outcome::Done)
    }
}
