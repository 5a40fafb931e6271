//! What is remembered of play at two computers, so that neither player types it twice.

use serde::{Deserialize, Serialize};

use super::name::Name;
use super::seat::Seat;
use crate::text::capitalised;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contacts {
    /// What this computer's player last called themselves.
    pub name: Option<Name>,
    /// Where the remembered game listens, if it has a guest.
    pub invited_at: Option<String>,
    /// The address that was last joined.
    pub joined: Option<String>,
}

impl Contacts {
    /// What to call someone who has given no name, so that a friend can tell their game from
    /// others: their last name here, or else their account's.
    pub fn usual_name(&self, seat: Seat) -> Name {
        let account = || {
            let account = std::env::var("USER").or_else(|_| std::env::var("USERNAME"));
            Name::new(seat, &capitalised(account.ok()?)).ok()
        };
        self.name
            .clone()
            .or_else(account)
            .unwrap_or(Name::unset(seat))
    }
}
