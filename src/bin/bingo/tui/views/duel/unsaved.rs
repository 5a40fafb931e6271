//! What is not saved, why not, and what the players are told of it.

use super::{DuelView, Remote};

impl DuelView {
    /// What quitting now would lose, as the subject of a sentence.
    pub(super) fn what_would_be_lost(&self) -> Option<&'static str> {
        // If the table is remembered, only a card that is not yet confirmed can be lost.
        let is_remembered = self.keeper.is_remembering();
        let is_kept = |card| is_remembered && self.keeper.last_cards.contains(card);
        match &self.table.round {
            _ if self.is_own_game_at_risk() => Some("The two-player game under way"),
            _ if self.records().unsaved() > 0 => Some("The results that could not be saved"),
            Some(round) if !round.balls().is_empty() => None,
            _ => self
                .forms
                .has_typing(is_kept)
                .then_some("The numbers typed for the two-player game"),
        }
    }

    pub(super) fn is_own_game_at_risk(&self) -> bool {
        match &self.remote {
            Remote::Joining(joining) => joining.is_own_game_at_risk,
            _ => !self.keeper.is_remembering() && self.table.has_more_to_play(),
        }
    }

    /// Why what is played here is not being saved. A guest has only their wins to save.
    pub(super) fn failure(&self) -> Option<String> {
        self.keeper
            .failure()
            .filter(|_| !self.is_guest() || self.records().unsaved() > 0)
    }

    /// That, or whatever else went wrong in opening this computer's own game.
    pub(super) fn warning(&self) -> Option<String> {
        if self.is_guest() {
            self.failure()
        } else {
            self.keeper.warning()
        }
    }

    /// What to leave in the terminal about a game that is not finished, or not saved.
    pub(super) fn how_to_carry_on(&self) -> String {
        match (self.warning(), &self.keeper.contacts.joined) {
            (Some(warning), _) if !self.table.is_blank() => format!("{warning}\n"),
            _ if !self.table.has_more_to_play() => String::new(),
            (_, Some(address)) if self.is_guest() => {
                format!(
                    "The other computer remembers the game. To carry on, run bingo join {address}\n"
                )
            }
            _ if self.keeper.is_remembering() => {
                "The two-player game is remembered. To carry on, run bingo and press Enter.\n"
                    .to_owned()
            }
            _ => String::new(),
        }
    }
}
