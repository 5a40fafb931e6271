//! What is not saved, why not, and what the players are told of it.

use super::Sitting;

impl Sitting {
    pub fn is_remembering(&self) -> bool {
        self.saved.is_remembering()
    }

    /// What quitting now would lose, as the subject of a sentence.
    pub fn unsaved(&self) -> Option<&'static str> {
        if !self.is_remembering() && self.saved.referee.whole_table().has_more_to_play() {
            return Some("The two-player game under way");
        }
        (self.records().unsaved() > 0).then_some("The results that could not be saved")
    }

    /// Why what is played here is not being saved. A guest has only their wins to save.
    pub fn failure(&self) -> Option<String> {
        self.saved
            .failure()
            .filter(|_| !self.is_guest() || self.records().unsaved() > 0)
    }

    /// Any failure to save, or whatever else went wrong in opening this computer's own game.
    pub fn warning(&self) -> Option<String> {
        if self.is_guest() {
            self.failure()
        } else {
            self.saved.warning()
        }
    }

    /// What to leave in the terminal about a game that is not finished, or not saved.
    pub fn how_to_carry_on(&self) -> String {
        let table = self.table();
        match (self.warning(), &self.saved.contacts.joined) {
            (Some(warning), _) if !table.is_blank() => format!("{warning}\n"),
            _ if !table.has_more_to_play() => String::new(),
            (_, Some(address)) if self.is_guest() => {
                format!(
                    "The other computer remembers the game. To carry on, run bingo join {address}\n"
                )
            }
            _ if self.saved.is_remembering() => {
                "The two-player game is remembered. To carry on, run bingo and press Enter.\n"
                    .to_owned()
            }
            _ => String::new(),
        }
    }
}
