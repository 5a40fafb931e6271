//! A saved game in words.

use std::path::Path;

use super::game::{Award, Game};
use super::{journal, record};
use crate::bad_input::refuse;
use crate::formats::text::{joined, shown};

/// The report on the game at `path`, and whether its last write was torn.
pub fn read(path: &Path) -> anyhow::Result<(String, bool)> {
    let saved = record::read(&journal::peek(path)?).map_err(|error| error.within(shown(path)))?;
    match saved.game {
        Some((game, _)) => Ok((report(&game), saved.torn)),
        None => refuse!(
            "there is no saved game at {}: play one with bingo hall, or name one with --save",
            shown(path)
        ),
    }
}

fn report(game: &Game) -> String {
    let mut lines = vec![format!("Calls: {}", joined(game.calls(), " "))];
    for back in game.take_backs() {
        lines.push(format!("Taken back: {} at call {}", back.ball, back.call));
        lines.extend(back.withdrawn.iter().map(|award| format!("Withdrawn: {}", described(award))));
    }
    lines.extend(game.awards().iter().map(|award| format!("Winner: {}", described(award))));
    lines.push(format!("Game: {}", game.setup_now()));
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn described(award: &Award) -> String {
    let ticket = award.ticket.map_or_else(|| "checked by eye".to_owned(), |id| format!("ticket {id}"));
    let late = (award.rests_on < award.call).then(|| format!(", late from call {}", award.rests_on));
    format!("{}, {ticket}, at call {}{}", award.prize, award.call, late.unwrap_or_default())
}
