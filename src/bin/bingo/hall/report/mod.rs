//! A saved game in words.

use std::path::Path;

use super::game::{Correction, Game};
use super::record;
use crate::bad_input::refuse;
use crate::store::journal;
use crate::text::{joined, shown};

/// The report on the game at `path`, and whether its last write was torn.
pub fn read(path: &Path) -> anyhow::Result<(String, bool)> {
    let saved = record::read(&journal::peek(path)?).map_err(|error| error.within(shown(path)))?;
    match saved.game {
        Some((game, _)) => Ok((text(&game), saved.torn > 0)),
        None => refuse!(
            "there is no saved game at {}: play one with bingo hall, or name one with --save",
            shown(path)
        ),
    }
}

pub fn text(game: &Game) -> String {
    let mut lines = vec![format!("Calls: {}", joined(game.calls(), " "))];
    lines.extend(
        game.corrections()
            .iter()
            .map(|correction| match correction {
                Correction::TakenBack { ball, call } => {
                    format!("Taken back: {ball} at call {call}")
                }
                Correction::Withdrawn(award) => format!("Withdrawn: {}", game.describe(award)),
            }),
    );
    lines.extend(
        game.awards()
            .iter()
            .map(|award| format!("Winner: {}", game.describe(award))),
    );
    lines.push(format!("Game: {}", game.setup_now()));
    lines
        .iter()
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
}
