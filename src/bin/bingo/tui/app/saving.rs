//! What the app keeps for another day, and what it says as it closes.

use super::App;

impl App {
    /// Tries once more to save, ends the voice, and gives what to leave in the terminal.
    pub fn close(&mut self) -> String {
        self.save_if_behind();
        let mut text = String::new();
        if let Some(hosting) = self.hosting.take() {
            text.extend(hosting.close());
        }
        match self.memory_warning() {
            Some(warning) if !self.duel.matchup().is_blank() => text += &format!("{warning}\n"),
            None if self.remembering.is_some() && self.duel.has_more_to_play() => {
                text += "The two-player game is remembered. To carry on, run bingo and press c.\n";
            }
            _ => {}
        }
        text.extend(self.duel.exit_text());
        text
    }

    pub(super) fn remember(&mut self) {
        if let Some(remembering) = &mut self.remembering {
            remembering.remember(self.duel.matchup(), self.duel.last_cards());
        }
    }

    /// Why the two-player game is not being remembered, though it should be.
    pub(super) fn memory_warning(&self) -> Option<String> {
        self.remembering.as_ref()?.warning()
    }

    /// Tries once more to save whatever could not be saved.
    pub(super) fn save_if_behind(&mut self) {
        self.remember();
        if let Some(hosting) = &mut self.hosting {
            hosting.save_if_behind();
        }
    }

    /// What quitting now would lose.
    pub(super) fn unsaved_work(&self) -> Option<&'static str> {
        let is_behind = self
            .hosting
            .as_ref()
            .is_some_and(|hosting| hosting.hall.has_unsaved_play());
        self.duel
            .unsaved_work(self.remembering.is_some() && self.memory_warning().is_none())
            .or(self.printer.is_busy().then_some("The PDF being made"))
            .or(is_behind.then_some("What the hall could not save"))
    }
}
