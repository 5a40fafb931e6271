//! What the two programs say to each other, a line of JSON at a time. See `docs/formats.md`.

use serde::{Deserialize, Serialize};

use super::results::ResultMessage;
use crate::duel::memory::sent::SentTable;
use crate::duel::moves::Move;
use crate::duel::name::Name;
use crate::duel::ways::Way;
use crate::net::link::Protocol;
use crate::secret::Secret;

pub const VERSION: u32 = 2;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum FromGuest {
    /// With the token of an earlier welcome, the guest is let in unasked.
    Knock {
        name: Name,
        token: Option<Secret>,
    },
    Move(Move),
    /// The guest's screen now shows these options. They are ready for a game under no others.
    Seen(String),
    Result(ResultMessage),
    Bye,
}

impl Protocol for FromGuest {
    const VERSION: u32 = VERSION;
    const LONGEST_LINE: u64 = 4 << 10;
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum FromInviter {
    /// The knock has been heard. This is all that is said before the answer.
    Wait {
        name: Name,
        way: Way,
    },
    Welcome {
        token: Secret,
        /// What the game is announced as, to find it by if its address changes.
        label: Secret,
    },
    TurnedAway(Reason),
    Table(Box<SentTable>),
    Result(ResultMessage),
    Bye {
        /// Whether there is a game that can go on when the inviter is back.
        is_kept: bool,
    },
}

impl Protocol for FromInviter {
    const VERSION: u32 = VERSION;
    const LONGEST_LINE: u64 = 256 << 10;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The inviter has said no.
    Declined,
    /// The seat is taken.
    Full,
    /// There are too many knocks, or the visitor's own last link is not yet known to be dead.
    Busy,
    /// The inviter has that name.
    NameTaken,
}
impl Reason {
    /// What to tell whoever has knocked at this `inviter`'s game.
    pub fn explain(self, inviter: &str) -> String {
        match self {
            Self::Declined => format!("{inviter} said no."),
            Self::Full => "That game has its two players already. If you are one, close it in your other browser or window first.".to_owned(),
            Self::Busy => "Someone else is knocking there. Try again in a moment.".to_owned(),
            Self::NameTaken => "The other player has that name. Choose another.".to_owned(),
        }
    }
}
