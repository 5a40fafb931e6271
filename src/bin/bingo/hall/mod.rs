//! A hosted 90-ball game: its events, and their file on disk.

pub mod game;
pub mod nicknames;
pub mod prizes;
pub mod record;
pub mod report;
pub mod setup;
pub mod speaker;
pub mod standings;

use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Context;
use bingo::{Bag, Luck};

use self::game::{Game, GameEvent};
use self::record::Record;
use self::setup::{GameSetup, HallFlags};
use crate::bad_input::{BadInput, refuse};
use crate::store::journal::Journal;
use crate::store::paths;
use crate::text::{counted, shell_word, shown};

pub const BALLS: RangeInclusive<u8> = 1..=90;

/// The file to keep the game in: the one `chosen`, or else one in the user's state folder.
pub fn save_path(chosen: Option<&Path>) -> anyhow::Result<PathBuf> {
    if let Some(path) = chosen {
        paths::check_place(path)?;
        return Ok(path.to_owned());
    }
    let folder =
        paths::state_folder().context("there is no home folder to save the game in: use --save FILE")?;
    Ok(folder.join("hall.jsonl"))
}

/// A game being hosted. Whatever happens in it is on disk before the call returns,
/// unless [`Hall::save_error`] says otherwise.
pub struct Hall {
    game: Game,
    bag: Bag,
    record: Record,
    journal: Journal,
    save_error: Option<anyhow::Error>,
}

/// A hall just opened.
pub struct Opened {
    pub hall: Hall,
    /// What the host should know about it.
    pub notice: String,
    /// The next game, if one was asked for while the saved one is under way.
    pub proposed: Option<GameSetup>,
}

impl Hall {
    /// Resumes the game at `path` if it suits the `flags`, or else starts the next.
    pub fn open(path: PathBuf, flags: &HallFlags) -> anyhow::Result<Opened> {
        let (journal, bytes) = Journal::open(path)?;
        let saved = record::read(&bytes).map_err(|error| error.within(shown(journal.path())))?;
        let before = saved.game.as_ref().map(|(game, _)| game);
        let resumes = !flags.new && before.is_some_and(|game| flags.agree_with(game));
        let next = if resumes { None } else { Some(flags.next_game(before)?) };
        if let Some(game) = before.filter(|game| game.is_under_way() && !resumes && !flags.new) {
            refuse!(
                "those flags contradict the game under way ({}, {}): leave them out to resume it, or add --new to start the next",
                game.setup_now(),
                counted(game.calls().len(), "ball") + " called"
            );
        }
        let fresh = saved.game.is_none();
        let (game, record) = saved.game.unwrap_or_else(|| {
            let setup = next.unwrap_or_default();
            (Game::new(setup), Record::new(setup))
        });
        let mut hall = Self { bag: bag(game.setup_now())?, game, record, journal, save_error: None };
        let mut notices = Vec::from_iter(hall.drop_torn(&bytes, saved.torn));
        let next = next.filter(|_| !fresh);
        let proposed = next.filter(|_| hall.game.is_under_way());
        match next {
            Some(setup) if proposed.is_none() => notices.push(hall.start_next(setup)?),
            _ if hall.game.has_begun() => {
                notices.push(format!("Resumed after {}, paused.", counted(hall.game.calls().len(), "ball")));
            }
            _ => {}
        }
        hall.save();
        Ok(Opened { hall, notice: notices.join(" "), proposed })
    }

    /// Returns a notice if any of the file's `bytes` were `torn`.
    fn drop_torn(&mut self, bytes: &[u8], torn: usize) -> Option<String> {
        const LONGEST_LINE: usize = 160;
        match torn {
            0 => None,
            1..=LONGEST_LINE => Some("The last write was torn, and is dropped.".to_owned()),
            _ => Some(format!(
                "The last {} are torn and dropped, so check the board. The file as found is kept: {}.",
                counted(torn, "byte"),
                shown(&self.journal.keep(bytes))
            )),
        }
    }

    /// Whether quitting now would lose anything.
    pub fn has_unsaved_play(&self) -> bool {
        self.save_error.is_some() && self.game.has_begun() || self.journal.has_games_to_keep()
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub fn path(&self) -> &Path {
        self.journal.path()
    }

    /// Why the disk is behind the game, while it is.
    pub const fn save_error(&self) -> Option<&anyhow::Error> {
        self.save_error.as_ref()
    }

    /// A ball that was drawn and taken back comes first, so that nobody can fish for another.
    pub fn next_ball(&self) -> Option<u8> {
        let called = self.game.called();
        Bag::in_order(self.game.ever_drawn()).next_after(called).or_else(|| self.bag.next_after(called))
    }

    /// Plays and saves `events`, up to the first that is refused.
    pub fn play(&mut self, events: &[GameEvent]) -> Result<(), BadInput> {
        let played =
            events.iter().try_for_each(|&event| self.game.apply(event).map(|()| self.record.push(event)));
        self.save();
        played
    }

    /// Puts this game's record aside and starts another. Returns a notice that says where.
    pub fn start_next(&mut self, setup: GameSetup) -> anyhow::Result<String> {
        self.bag = bag(setup)?;
        // On the same tickets it begins as the last did, so that the night's first command still resumes it.
        let first = self.game.setup_at_start().tickets;
        let latecomers = setup
            .tickets
            .filter(|_| setup.tickets == self.game.in_play() && first.is_some() && first != setup.tickets);
        let setup = GameSetup { tickets: latecomers.and(first).or(setup.tickets), ..setup };
        let record = std::mem::replace(&mut self.record, Record::new(setup));
        let game = std::mem::replace(&mut self.game, Game::new(setup));
        let kept = game.has_begun().then(|| self.journal.keep(record.bytes()));
        self.play(latecomers.map(GameEvent::InPlay).as_slice())?;
        Ok(match kept {
            Some(_) if self.journal.has_games_to_keep() => {
                "New game. The last one will be kept once saving works.".to_owned()
            }
            Some(path) => format!("New game. The last one is kept: bingo hall --save {}", shell_word(&path)),
            None => "New game.".to_owned(),
        })
    }

    /// Brings the disk up to date, if it can.
    pub fn save(&mut self) {
        self.save_error = self.journal.save(self.record.bytes()).err();
    }
}

/// The draws owe nothing to the series, which anyone can read off a ticket.
fn bag(setup: GameSetup) -> io::Result<Bag> {
    Ok(Bag::shuffled(BALLS.collect(), &mut Luck::new(setup.seed)?))
}

#[cfg(test)]
mod tests;
