//! The record of a game or a night, for people and for programs.

mod csv;
mod json;
mod text;

use std::path::Path;

pub use self::text::text;
use super::night::Night;
use super::record;
use super::state::HallState;
use crate::bad_input::{Within, refuse};
use crate::store::journal;
use crate::text::shown;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A few lines a game
    Text,
    /// A line for each winner, and for each prize not won
    Csv,
    /// One object, with every game
    Json,
}

/// The report on what is saved at `path`, and whether its last write was torn.
pub fn read(path: &Path, format: Format) -> anyhow::Result<(String, bool)> {
    let (state, is_torn) = load(path)?;
    let report = match format {
        Format::Text => text(&state),
        Format::Csv => csv::csv(&state, false)?,
        Format::Json => serde_json::to_string_pretty(&json::Report::of(&state))? + "\n",
    };
    Ok((report, is_torn))
}

/// Like [`read`], but text and CSV get a byte-order mark, by which Excel and Notepad recognise UTF-8.
pub fn read_for_a_file(path: &Path, format: Format) -> anyhow::Result<(String, bool)> {
    let (report, is_torn) = match format {
        Format::Json => return read(path, format),
        Format::Text => read(path, format)?,
        Format::Csv => {
            let (state, is_torn) = load(path)?;
            (csv::csv(&state, true)?, is_torn)
        }
    };
    Ok((format!("\u{feff}{report}"), is_torn))
}

/// The night that is saved at `path`, if one is.
pub fn saved_night(path: &Path) -> Option<Night> {
    match load(path).ok()?.0 {
        HallState::Night(night) => Some(night),
        HallState::Game(_) => None,
    }
}

fn load(path: &Path) -> anyhow::Result<(HallState, bool)> {
    let saved = record::read(&journal::peek(path)?).within(shown(path))?;
    let Some((state, _)) = saved.state else {
        refuse!(
            "there is no saved game at {}: play one with bingo hall, or name one with --save or --night",
            shown(path)
        );
    };
    Ok((state, saved.torn > 0))
}
