//! Keeps the game on screen and the one that is remembered in step, and loses neither unasked.

use bingo::Rules;

use super::DuelView;
use super::dialogs::Reply;
use crate::duel::memory::{self, Memory};
use crate::duel::memory_file::{MemoryFile, News};
use crate::duel::options::Options;
use crate::duel::rivalry::Rivalry;
use crate::duel::table::Table;
use crate::text::joined;
use crate::tui::dialog::Dialog;
use crate::tui::request::Standing;

impl DuelView {
    /// Takes up what another bingo has stored, unless that would lose anything here.
    /// The home screen calls this, and whatever it then opens must not lie under the record's page.
    pub fn catch_up(&mut self) -> Standing {
        self.record_page = None;
        let mut other = None;
        if let Some(news) = self.stored() {
            let is_all_saved = self.warning().is_none() || self.table.is_blank();
            if is_all_saved && !self.forms.has_typing(|card| self.last_cards.contains(card)) {
                self.adopt(news);
            } else {
                let holds_play = news.memory.holds_play();
                other = holds_play.then(|| news.memory.table.unwrap_or_default().standing());
            }
        }
        let has_typing = self.forms.has_typing(|card| self.last_cards.contains(card));
        let own = (has_typing || !self.table.is_blank()).then(|| self.table.standing());
        let own_at_stake = match &own {
            Some(standing) if self.table.has_been_played() => Some(standing.as_str()),
            _ => has_typing.then_some("the numbers typed"),
        };
        let record = |[one, two]: &Rivalry| {
            format!(
                "{} {}-{} {}, in all their games",
                one.name.shortened(12),
                one.games.total(),
                two.games.total(),
                two.name.shortened(12)
            )
        };
        Standing {
            at_stake: joined(own_at_stake.into_iter().chain(other.as_deref()), " and "),
            own,
            other,
            record: self.rivalries.all().first().map(record),
            warning: self.warning(),
        }
    }

    /// Gives up the game here for the one that another bingo has stored.
    pub fn take_stored(&mut self) {
        if let Some(news) = self.stored() {
            self.adopt(news);
        }
    }

    /// Gives up both the game here and any that is stored, for one with these `options`.
    /// People keep their names, so that their record goes on.
    pub fn start_afresh(&mut self, options: Options) {
        self.take_stored();
        self.take_up(self.table.afresh(options), self.forms.rules());
        self.remember();
    }

    /// Starts the game that the command line has set up. If the one that is remembered has
    /// more to play, that shows instead, under the question whether to give it up.
    pub(super) fn begin(&mut self, table: Table, rules: Rules) {
        match self.stored() {
            // Another bingo is playing the stored game, so leave that alone and take only the last cards.
            Some(news)
                if news.memory.holds_play()
                    && !self.file.as_mut().is_some_and(MemoryFile::lock) =>
            {
                self.last_cards = news.memory.last_cards;
            }
            Some(news) => self.adopt(news),
            None => {}
        }
        if self.table.has_more_to_play() {
            let question = format!(
                "A game is remembered: {}. Give it up, and start afresh? n carries on with it.",
                self.table.standing()
            );
            self.dialog = Some(Dialog::question("New game?", question, Reply::StartAfresh));
            self.proposed = Some((table, rules));
        } else {
            self.take_up(table, rules);
            // Opening the forms and leaving at once is no reason to forget the last score.
            if self.table.is_blank() {
                self.note_unchanged();
            }
            self.remember();
        }
    }

    pub(super) fn remember(&mut self) {
        let (bytes, matter) = (self.as_bytes(), !self.table.is_blank());
        if let Some(file) = &mut self.file {
            file.save(bytes, matter);
        }
    }

    /// Why the game is not being remembered, though it should be.
    pub(super) fn warning(&self) -> Option<String> {
        self.file.as_ref()?.warning()
    }

    fn stored(&mut self) -> Option<News> {
        self.file.as_mut()?.news()
    }

    fn adopt(
        &mut self,
        News {
            memory:
                Memory {
                    last_cards,
                    rivalries,
                    table,
                },
            bytes,
        }: News,
    ) {
        (self.last_cards, self.rivalries) = (last_cards, rivalries);
        self.take_up(table.unwrap_or_default(), self.forms.rules());
        self.has_been_shown = false;
        if let Some(file) = &mut self.file {
            file.accept(bytes);
        }
        self.note_unchanged();
    }

    /// Treats the game as saved as it stands, so that the file is written only once something changes.
    pub(super) fn note_unchanged(&mut self) {
        let bytes = self.as_bytes();
        if let Some(file) = &mut self.file {
            file.note_unchanged(bytes);
        }
    }

    fn as_bytes(&self) -> Vec<u8> {
        memory::write(
            &self.last_cards,
            &self.rivalries,
            Some(&self.table).filter(|table| !table.is_blank()),
        )
    }
}
