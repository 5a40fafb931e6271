//! Keeps the game in this program and the one on disk in step, and loses neither unasked.

use std::path::PathBuf;

use super::memory_file::{MemoryFile, StoredGame};
use crate::duel::contacts::Contacts;
use crate::duel::dealer::Dealer;
use crate::duel::last_cards::LastCards;
use crate::duel::memory::{self, Memory};
use crate::duel::options::Level;
use crate::duel::referee::Referee;
use crate::duel::rivalry::Outcome;
use crate::duel::table::Table;

pub struct SavedGame {
    pub referee: Referee,
    pub last_cards: LastCards,
    pub contacts: Contacts,
    level: Option<Level>,
    /// With no state folder there is none, and nothing is remembered.
    file: Option<MemoryFile>,
}

/// What is stored, compared with the game in this program.
pub enum Stored {
    /// The game here, or nothing that would be missed.
    NothingNew,
    /// A newer game, which is now the game here too.
    Loaded,
    /// Another game. Loading it would lose something here.
    Other(Box<Table>),
}

impl SavedGame {
    /// With a blank table. The file in the `state_folder` is not read yet.
    pub fn new(dealer: Dealer, state_folder: Option<PathBuf>) -> Self {
        let mut saved = Self {
            referee: Referee::new(dealer),
            last_cards: LastCards::default(),
            contacts: Contacts::default(),
            level: None,
            file: state_folder.map(|folder| MemoryFile::new(folder.join("duel.json"))),
        };
        saved.write_only_changes();
        saved
    }

    /// Loads what an earlier run or another bingo has stored, unless that would lose the game
    /// here, or numbers that are being typed.
    pub fn load_if_safe(&mut self, has_typing: bool) -> Stored {
        let Some(news) = self.news() else {
            return Stored::NothingNew;
        };
        let is_all_saved = self.failure().is_none() || self.referee.whole_table().is_blank();
        if is_all_saved && !has_typing {
            self.adopt(news);
            Stored::Loaded
        } else if news.memory.holds_play() {
            Stored::Other(Box::new(news.memory.table.unwrap_or_default()))
        } else {
            Stored::NothingNew
        }
    }

    /// Gives up the game here for the one that is stored, if that is another. Returns whether there was one.
    pub fn load(&mut self) -> bool {
        self.news().map(|news| self.adopt(news)).is_some()
    }

    /// Loads the stored game, unless another bingo is playing it. Then only the last cards are taken.
    pub fn load_if_free(&mut self) {
        match self.news() {
            Some(news)
                if news.memory.holds_play()
                    && !self.file.as_mut().is_some_and(MemoryFile::lock) =>
            {
                self.last_cards = news.memory.last_cards;
            }
            Some(news) => self.adopt(news),
            None => {}
        }
    }

    /// Counts a game that another computer has refereed.
    pub fn count(&mut self, outcome: Outcome) {
        // The inviter may be this same user in another window, who has saved the win already.
        let is_stored = |news: StoredGame| news.memory.rivalries.has_counted(&outcome);
        if self.referee.records.has_counted(&outcome) || self.news().is_some_and(is_stored) {
            return;
        }
        self.load_if_safe(false);
        self.referee.records.count(outcome);
    }

    /// Stops the next save from writing, unless the game has changed by then.
    pub fn write_only_changes(&mut self) {
        let bytes = self.as_bytes();
        if let Some(file) = &mut self.file {
            file.write_only_if_not(bytes);
        }
    }

    /// Saves whatever has changed. No failure here ever stops play.
    pub fn save(&mut self) {
        self.level = self.referee.whole_table().options.computer().or(self.level);
        let records = &self.referee.records;
        let is_worth_a_retry = !self.referee.whole_table().is_blank() || records.unsaved() > 0;
        let bytes = self.as_bytes();
        if let Some(file) = &mut self.file {
            file.save(bytes, is_worth_a_retry);
        }
        if self.failure().is_none() {
            self.referee.records.note_saved();
        }
    }

    /// Waits until the disk has what was last saved.
    pub fn sync(&mut self) {
        self.file.iter_mut().for_each(MemoryFile::sync);
    }

    /// The level of the last game against the computer.
    pub const fn level(&self) -> Option<Level> {
        self.level
    }

    pub fn is_remembering(&self) -> bool {
        self.file.is_some() && self.failure().is_none()
    }

    /// Why the game is not being remembered, though it should be.
    pub fn failure(&self) -> Option<String> {
        self.file.as_ref()?.failure()
    }

    /// Any [`SavedGame::failure`], or else anything that had to be passed over to open the game.
    pub fn warning(&self) -> Option<String> {
        self.failure().or_else(|| self.file.as_ref()?.passed_over())
    }

    fn news(&mut self) -> Option<StoredGame> {
        self.file.as_mut()?.news()
    }

    fn adopt(&mut self, StoredGame { memory, bytes }: StoredGame) {
        let Memory {
            last_cards,
            rivalries,
            contacts,
            level,
            table,
        } = memory;
        (self.last_cards, self.contacts) = (last_cards, contacts);
        self.level = table
            .as_ref()
            .and_then(|table| table.options.computer())
            .or(level);
        self.referee.records.merge(rivalries);
        self.referee.resume(table.unwrap_or_default());
        if let Some(file) = &mut self.file {
            file.accept(bytes);
        }
        match self.referee.records.unsaved() {
            0 => self.write_only_changes(),
            _ => self.save(),
        }
    }

    fn as_bytes(&self) -> Vec<u8> {
        let table = Some(self.referee.whole_table()).filter(|table| !table.is_blank());
        memory::write(&Memory {
            last_cards: self.last_cards.clone(),
            rivalries: self.referee.records.clone(),
            contacts: self.contacts.clone(),
            level: self.level,
            table: table.cloned(),
        })
    }
}
