//! Flags and their values that several commands share.

use std::time::Duration;

use bingo::{Batch, Luck, Seed, Series};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::bad_input::{BadInput, Within};
use crate::formats::numbers;
use crate::store::paths::typed_path;
use crate::store::text_file;
use crate::text::shown;
use crate::tickets::HallRules;

#[derive(clap::Args)]
pub struct RulesFlag {
    /// How many balls the game has [default: 90]
    #[arg(long, value_enum)]
    pub rules: Option<HallRules>,
}

impl RulesFlag {
    pub fn or_usual(&self) -> HallRules {
        self.rules.unwrap_or_default()
    }
}

/// Which strips, as far as the user has said.
#[derive(clap::Args)]
pub struct StripRange {
    /// The series, from 0 to 1,000,000,000
    #[arg(long, value_name = "N", value_parser = numbers::seed)]
    pub series: Option<Seed>,

    /// The first strip, from 1 to 10,000,000
    #[arg(long, value_name = "K", value_parser = numbers::strips)]
    pub start: Option<u32>,

    /// How many strips
    #[arg(long, value_name = "N", value_parser = numbers::strips)]
    pub count: Option<u32>,
}

impl StripRange {
    /// The series given, or else a random one.
    pub fn series(&self) -> std::io::Result<Seed> {
        self.series
            .map_or_else(|| Ok(Luck::system()?.short_seed()), Ok)
    }

    pub fn start(&self) -> u32 {
        self.start.unwrap_or(1)
    }

    /// The strips asked for. With no `--count`, it takes the `usual` count, or as many as the
    /// series has left.
    pub fn batch(&self, usual: u32) -> anyhow::Result<Batch> {
        let count = self
            .count
            .unwrap_or(usual.min(Series::STRIPS - self.start() + 1));
        Ok(Batch::new(self.series()?, self.start(), count).map_err(BadInput::from)?)
    }
}

/// A bar on standard error, if that is a terminal and the run is a `long` one.
pub fn progress(total: u64, unit: &'static str, long: bool) -> ProgressBar {
    if !long {
        return ProgressBar::hidden();
    }
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} {msg}, {eta} left")
            .expect("the template is valid");
    let bar = ProgressBar::new(total)
        .with_style(style)
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

/// Runs `parse` on `value`, or on the text of FILE if `value` is `@FILE`.
pub fn parse_or_load<T>(
    value: &str,
    parse: impl FnOnce(&str) -> Result<T, BadInput>,
) -> Result<T, BadInput> {
    let Some(path) = value.strip_prefix('@').map(typed_path) else {
        return parse(value);
    };
    text_file::numbers(&path)
        .and_then(|text| parse(&text))
        .within(shown(&path))
}
