//! Gets each game's result into both computers' records, whatever happens to the link.
//!
//! The computer that refereed a game keeps its result until the other says that it has counted and
//! saved it. The two may next meet with their seats changed, so both ends do the same.

use serde::{Deserialize, Serialize};

use crate::duel::name::Name;
use crate::duel::rivalry::{Outcome, Rivalries};
use crate::duel::round::GameId;

/// The most results that are accepted after the player here agrees to a game. Without a limit,
/// the other computer could fill the record with games that were never played.
const MOST_UNASKED: u8 = 3;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ResultMessage {
    Owed(Outcome),
    Counted(GameId),
}

#[derive(Default)]
pub struct Results {
    /// Messages that have passed the checks, and wait to be put in the records.
    pub received: Vec<ResultMessage>,
    /// The results that have been sent over this link.
    offered: Vec<GameId>,
    /// The results that have come over it, and have yet to be answered.
    unanswered: Vec<GameId>,
    last_taken: Option<GameId>,
    allowance: u8,
}

impl Results {
    /// The player here has asked to play, or has let someone in.
    pub const fn expect(&mut self) {
        self.allowance = MOST_UNASKED;
    }

    /// There is a new link, over which nothing has been sent.
    pub fn start_over(&mut self) {
        self.offered.clear();
    }

    /// Takes in `news` for the player who has this name.
    pub fn on_message(&mut self, news: ResultMessage, own: &Name) {
        match &news {
            ResultMessage::Counted(id) if self.offered.contains(id) => {}
            ResultMessage::Owed(Outcome {
                id: Some(id),
                names: [one, two],
                ..
            }) if two.looks_like(own) && !one.looks_like(own) => {
                if self.last_taken != Some(*id) {
                    let Some(left) = self.allowance.checked_sub(1) else {
                        return;
                    };
                    (self.allowance, self.last_taken) = (left, Some(*id));
                }
                self.unanswered.push(*id);
            }
            _ => return,
        }
        self.received.push(news);
    }

    /// What to tell the `other` player, once the `records` are saved.
    pub fn take_unsent(&mut self, records: &Rivalries, other: &Name) -> Vec<ResultMessage> {
        let mut news = Vec::from_iter(self.unanswered.drain(..).map(ResultMessage::Counted));
        for outcome in records.owed_to(other) {
            if let Some(id) = outcome.id.filter(|id| !self.offered.contains(id)) {
                self.offered.push(id);
                news.push(ResultMessage::Owed(outcome.clone()));
            }
        }
        news
    }
}
