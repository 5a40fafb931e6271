//! A hosted game: its events, and their file on disk.

pub mod flags;
pub mod forecast;
pub mod game;
pub mod in_play;
mod marked;
pub mod nicknames;
pub mod programme;
pub mod record;
pub mod report;
pub mod setup;
pub mod speaker;
pub mod standings;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use bingo::{Bag, Luck};

use self::flags::HallFlags;
use self::game::{Game, GameEvent};
use self::record::Record;
use self::setup::GameSetup;
use crate::bad_input::{BadInput, refuse};
use crate::store::journal::Journal;
use crate::store::paths;
use crate::text::{counted, shell_word, shown};

/// The file to keep the game in: the one `chosen`, or else one in the user's state folder.
pub fn save_path(chosen: Option<&Path>) -> anyhow::Result<PathBuf> {
    if let Some(path) = chosen {
        paths::check_place(path)?;
        return Ok(path.to_owned());
    }
    let folder = paths::state_folder()
        .context("there is no home folder to save the game in: use --save FILE")?;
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
    /// Resumes the game at `path` if the `flags` agree with it, or else starts the next.
    pub fn open(path: PathBuf, flags: &HallFlags) -> anyhow::Result<Opened> {
        let (journal, bytes) = Journal::open(path)?;
        let saved = record::read(&bytes).map_err(|error| error.within(shown(journal.path())))?;
        let (game, record, next) = match saved.game {
            Some((game, record)) => {
                let next = game_to_follow(&game, flags)?;
                (game, record, next)
            }
            None => {
                let setup = flags.next_game(&GameSetup::default())?;
                (Game::new(setup.clone()), Record::new(&setup), None)
            }
        };
        let mut hall = Self {
            bag: bag(&game.setup_now())?,
            game,
            record,
            journal,
            save_error: None,
        };

        let mut notices = Vec::from_iter(hall.drop_torn(&bytes, saved.torn));
        let mut proposed = None;
        match next {
            Some(setup) if hall.game.is_under_way() => {
                proposed = Some(setup);
                notices.extend(hall.resumed_notice());
                notices.extend(
                    flags
                        .skip_columns
                        .then(|| "In the new game, press s to skip columns.".to_owned()),
                );
            }
            Some(setup) => notices.push(hall.start_next(setup)?),
            None => notices.extend(hall.resumed_notice()),
        }
        if flags.skip_columns && proposed.is_none() && !hall.game.skips_columns() {
            hall.apply(&[GameEvent::SkipColumns(true)])
                .map_err(|error| error.within("--skip-columns"))?;
        }
        hall.save();
        Ok(Opened {
            hall,
            notice: notices.join(" "),
            proposed,
        })
    }

    fn resumed_notice(&self) -> Option<String> {
        let balls = counted(self.game.calls().len(), "ball");
        self.game
            .has_begun()
            .then(|| format!("Resumed after {balls}, paused."))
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

    /// Why the last save failed, if it did.
    pub const fn save_error(&self) -> Option<&anyhow::Error> {
        self.save_error.as_ref()
    }

    /// A ball that was drawn and taken back comes first, so that nobody can fish for another.
    pub fn next_ball(&self) -> Option<u8> {
        let called = self.game.called() | self.game.skipped();
        Bag::in_order(self.game.ever_drawn())
            .next_after(called)
            .or_else(|| self.bag.next_after(called))
    }

    /// Plays and saves `events`, up to the first that is refused.
    pub fn play(&mut self, events: &[GameEvent]) -> Result<(), BadInput> {
        let played = self.apply(events);
        self.save();
        played
    }

    fn apply(&mut self, events: &[GameEvent]) -> Result<(), BadInput> {
        for event in events {
            self.game.apply(event.clone())?;
            self.record.push(event, self.game.prizes());
        }
        Ok(())
    }

    /// Puts this game's record aside and starts another. Returns a notice that says where.
    pub fn start_next(&mut self, mut setup: GameSetup) -> anyhow::Result<String> {
        self.bag = bag(&setup)?;
        let mut kept_as = None;
        if self.game.has_begun() {
            kept_as = Some(self.journal.keep(self.record.bytes()));
        }

        // A game on the same strips starts without the latecomers and lets them in at once,
        // so that the command which began the evening still resumes it.
        let mut latecomers = None;
        if let (Some(at_start), Some(now)) =
            (&self.game.setup_at_start().tickets, self.game.in_play())
            && setup.tickets.as_ref() == Some(now)
            && at_start != now
        {
            setup.tickets = Some(at_start.clone());
            latecomers = Some(GameEvent::InPlay(now.clone()));
        }
        let skips = self.game.skips_columns() && setup.rules() == self.game.rules();
        self.record = Record::new(&setup);
        self.game = Game::new(setup);
        self.play(&Vec::from_iter(
            latecomers
                .into_iter()
                .chain(skips.then_some(GameEvent::SkipColumns(true))),
        ))?;

        Ok(match kept_as {
            Some(_) if self.journal.has_games_to_keep() => {
                "New game. The last one will be kept once saving works.".to_owned()
            }
            Some(path) => format!(
                "New game. The last one is kept: bingo hall --save {}",
                shell_word(&path)
            ),
            None => "New game.".to_owned(),
        })
    }

    /// Writes whatever the file lacks. A failure is kept for [`Hall::save_error`].
    pub fn save(&mut self) {
        self.save_error = self.journal.save(self.record.bytes()).err();
    }
}

/// The game that the `flags` ask for in place of the `saved` one, if they do.
fn game_to_follow(saved: &Game, flags: &HallFlags) -> anyhow::Result<Option<GameSetup>> {
    if !flags.new && flags.agree_with(saved) {
        return Ok(None);
    }
    let next = flags.next_game(&saved.setup_now())?;
    if !flags.new && saved.is_under_way() {
        refuse!(
            "those flags contradict the game under way ({}, {} called): \
             leave them out to resume it, or add --new to start the next",
            saved.setup_now(),
            counted(saved.calls().len(), "ball")
        );
    }
    Ok(Some(next))
}

/// The balls' order never depends on the series, since anyone can read that off a ticket.
fn bag(setup: &GameSetup) -> io::Result<Bag> {
    Ok(Bag::shuffled(
        setup.rules().balls().collect(),
        &mut Luck::new(setup.seed)?,
    ))
}

#[cfg(test)]
mod tests;
