use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use bingo::Seed;

use super::outcome::{Outcome, finish, warn};
use super::values::{RulesFlag, StripRange};
use crate::bad_input::{BadInput, refuse};
use crate::formats::numbers;
use crate::hall::flags::HallFlags;
use crate::hall::speaker::Speaker;
use crate::hall::{self, Hall, report};
use crate::text::quoted;
use crate::tui::{self, HallStart, Start};

/// Call a 90-ball or 75-ball game and judge the claims
#[derive(clap::Args)]
#[command(
    after_help = "It resumes the saved game, if there is one. --series, --start and --count put \
    strips in play, 10 unless a count is given; with none in play, any ticket may claim.\n\n\
    Examples:\n  bingo hall\n  bingo hall --series 482113 --count 40 --auto 6 --say espeak-ng\n  bingo hall --rules 75 --prizes line,kite,blackout\n  bingo hall --report"
)]
pub struct Args {
    #[command(flatten)]
    range: StripRange,

    #[command(flatten)]
    rules: RulesFlag,

    /// The prizes: uk, tambola, or a list in which a comma means one after another and + open together
    #[arg(long, value_name = "LIST")]
    prizes: Option<String>,

    /// With 75 balls, draw none from a column that no prize still to win has a cell in
    #[arg(long)]
    skip_columns: bool,

    /// Call a ball every so many seconds, from 0.1 to 600
    #[arg(long, value_name = "SECONDS", value_parser = pace)]
    auto: Option<Duration>,

    /// Speak each call with this program, such as say or 'espeak-ng -v en-gb'
    #[arg(long, value_name = "PROGRAM")]
    say: Option<OsString>,

    /// Make the draws repeatable, for a rehearsal
    #[arg(long, value_name = "N", value_parser = numbers::seed)]
    seed: Option<Seed>,

    /// Keep the game in this file, and not in the state folder
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Start the next game; the last one's record is kept
    #[arg(long)]
    new: bool,

    /// Print the saved game and exit, also while it is being played
    #[arg(long, conflicts_with = "new")]
    report: bool,
}

fn pace(text: &str) -> Result<Duration, BadInput> {
    match text.trim().trim_end_matches('s').parse() {
        Ok(seconds) if (0.1..=600.0).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => refuse!(
            "{} is no pace: give the seconds between balls, from 0.1 to 600",
            quoted(text)
        ),
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let path = hall::save_path(self.save.as_deref())?;
        if self.report {
            let (report, torn) = report::read(&path)?;
            if torn {
                warn("The last write was torn, and is left out.");
            }
            return finish(report);
        }
        let StripRange {
            series,
            start,
            count,
        } = self.range;
        let flags = HallFlags {
            series,
            start,
            count,
            rules: self.rules.rules,
            prizes: self.prizes,
            skip_columns: self.skip_columns,
            seed: self.seed,
            new: self.new,
        };
        flags.check_prizes()?;
        tui::require("add --report to print the saved game")?;
        let speaker = self
            .say
            .as_deref()
            .map(Speaker::new)
            .transpose()
            .map_err(|error| error.within("--say"))?;
        let start = HallStart {
            opened: Hall::open(path, &flags)?,
            pace: self.auto,
            speaker,
        };
        Ok(Start {
            hall: Some(start),
            ..Start::default()
        }
        .into())
    }
}
