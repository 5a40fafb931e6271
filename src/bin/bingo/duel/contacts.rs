//! What is remembered of play at two computers, so that neither player types it twice.

use std::io;

use serde::{Deserialize, Serialize};

use super::name::Name;
use crate::secret::Secret;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contacts {
    /// What this computer's player last called themselves.
    pub name: Option<Name>,
    /// Whether they gave that name for others to see. Release 1.3 took their account's unasked.
    pub is_name_given: bool,
    /// Where the remembered game listens, if it has a guest.
    pub invited_at: Option<String>,
    pub invitation: Option<Invitation>,
    /// The address that was last joined.
    pub joined: Option<String>,
}

impl Contacts {
    /// The name that may be sent to other computers.
    pub fn given_name(&self) -> Option<&Name> {
        self.name.as_ref().filter(|_| self.is_name_given)
    }

    pub fn give_name(&mut self, name: Name) {
        (self.name, self.is_name_given) = (Some(name), true);
    }
}

/// What an invitation must keep through a restart, for its guest to get back by themselves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invitation {
    /// The end of the link.
    pub secret: Secret,
    /// What the game is announced as. Anyone on the network can see this.
    pub label: Secret,
    /// Whoever comes with this is the guest.
    pub token: Option<Secret>,
    /// The cells that a phone has filled in so far, with 0 for an empty one.
    pub draft: [u8; 24],
}

impl Invitation {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            secret: Secret::short()?,
            label: Secret::short()?,
            token: None,
            draft: [0; 24],
        })
    }
}
