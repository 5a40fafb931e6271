//! Opening the port for a guest, and answering their knock.

use std::time::Instant;

use super::{Remote, Sitting};
use crate::bad_input::BadInput;
use crate::duel::contacts::Invitation;
use crate::net::address::Address;
use crate::net::listener::Listener;
use crate::remote::door::JoinRequest;
use crate::remote::inviter::Inviter;
use crate::text::capitalised;

impl Sitting {
    /// The user has chosen to go on with the game here. If that has a guest, the port opens.
    pub fn enter(&mut self) {
        self.is_elsewhere = false;
        if self.name_to_ask_for().is_some() {
            return;
        }
        let given = self.listener.take();
        if self.saved.referee.whole_table().options.has_guest()
            && matches!(self.remote, Remote::None)
        {
            self.remote = match self.invite(given) {
                Ok(inviter) => Remote::Inviting(Box::new(inviter)),
                Err(cause) => Remote::CannotInvite(capitalised(cause)),
            };
        }
    }

    fn invite(&mut self, given: Option<Listener>) -> Result<Inviter, BadInput> {
        let listener = match (given, &self.saved.contacts.invited_at) {
            (Some(listener), _) => listener,
            (None, Some(address)) => Listener::bind(&Address::read(address)?)?,
            (None, None) => Listener::bind(&self.network.usual_address())?,
        };
        self.saved.contacts.invited_at = Some(listener.address().to_string());
        let kept = self.saved.contacts.invitation.clone();
        kept.map_or_else(Invitation::new, Ok)
            .and_then(|invitation| Inviter::new(listener, invitation, &self.network))
            .map_err(|error| BadInput(format!("cannot listen: {error}")))
    }

    pub fn inviter(&self) -> Option<&Inviter> {
        match &self.remote {
            Remote::Inviting(inviter) => Some(inviter),
            _ => None,
        }
    }

    /// Shows the link for another of this computer's addresses.
    pub fn next_address(&mut self) {
        if let Remote::Inviting(inviter) = &mut self.remote {
            inviter.port.next_address();
        }
    }

    /// The knock that has waited longest for an answer.
    pub fn knock(&self) -> Option<JoinRequest> {
        self.inviter()?.knock()
    }

    pub fn answer(&mut self, knock: &JoinRequest, is_yes: bool, now: Instant) {
        match &mut self.remote {
            Remote::Inviting(inviter) if is_yes => {
                inviter.admit(knock, &mut self.saved.referee, now)
            }
            Remote::Inviting(inviter) => inviter.decline(knock, now),
            _ => {}
        }
    }
}
