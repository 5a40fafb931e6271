//! A phone's taps, as the knocks and the moves that another `bingo` would have sent.

use std::time::Instant;

use super::Inviter;
use crate::duel::moves::Move;
use crate::duel::name::Name;
use crate::duel::options::GUEST;
use crate::duel::referee::Referee;
use crate::net::link::{End, Received};
use crate::net::socket::{Page, Role, Tap};
use crate::remote::door::{Visitor, VisitorId};
use crate::remote::protocol::FromGuest;
use crate::text::{is_invisible, sentence};
use crate::web;
use crate::web::duel::DuelTap;
use crate::web::duel::form::FormTap;

impl Inviter {
    /// The guest's own phone is back in its seat at once. Returns whether it was that one.
    pub(super) fn on_page_opened(
        &mut self,
        phone: Page,
        referee: &mut Referee,
        now: Instant,
    ) -> bool {
        if phone.role == Role::Viewer {
            phone.dismiss(
                &web::message(
                    "Only a party has a page for the TV. To play, leave /tv off the link.",
                )
                .0,
            );
            return false;
        }
        let token = phone.token.clone();
        let is_back = self.invitation.token.as_ref() == Some(&token);
        if is_back {
            self.welcome(Visitor::Phone(phone), token, referee, now);
        } else {
            self.door.on_page_opened(phone);
        }
        is_back
    }

    /// Returns whether that was the guest's own phone.
    pub(super) fn on_page_closed(
        &mut self,
        id: &VisitorId,
        referee: &mut Referee,
        now: Instant,
    ) -> bool {
        self.door.on_page_closed(id);
        self.is_guest(id) && self.on_guest_message(Received::End(End::Broken), referee, now)
    }

    /// Returns whether anything has changed that is to be saved. A tap that means nothing here is ignored.
    pub(super) fn on_tap(
        &mut self,
        id: &VisitorId,
        tap: Tap,
        referee: &mut Referee,
        now: Instant,
    ) -> bool {
        match (serde_json::from_str(&tap.value), self.is_guest(id)) {
            (Ok(DuelTap::Join), false) => self.on_name(id, &tap.text, referee, now),
            (Ok(DuelTap::Play(made)), true) => self.play(made, referee, now),
            (Ok(DuelTap::Agree(made, options)), true) => {
                self.seen = Some(options);
                let is_handed_in = self.play(made, referee, now);
                if is_handed_in {
                    (self.form, self.invitation.draft) = Default::default();
                }
                is_handed_in
            }
            (Ok(DuelTap::Form(FormTap::Open)), true) => {
                self.play(Move::TakeBackCard, referee, now) && self.fill_in(FormTap::Open, referee)
            }
            (Ok(DuelTap::Form(tap)), true) => self.fill_in(tap, referee),
            _ => false,
        }
    }

    fn on_name(
        &mut self,
        id: &VisitorId,
        typed: &str,
        referee: &mut Referee,
        now: Instant,
    ) -> bool {
        let refusal = match Name::new(GUEST, typed) {
            Ok(_) if is_invisible(typed) => "Type a name.".to_owned(),
            Ok(name) => {
                return self.on_message(
                    id,
                    Received::Message(FromGuest::Knock { name, token: None }),
                    referee,
                    now,
                );
            }
            Err(cause) => sentence(cause),
        };
        if let Some(visitor) = self.door.take(id) {
            self.door.add(visitor, Some(refusal));
        }
        false
    }

    fn fill_in(&mut self, tap: FormTap, referee: &mut Referee) -> bool {
        self.form
            .update(tap, &referee.table_for(GUEST), |draft| referee.fill(draft));
        self.invitation.draft = self.form.cells;
        true
    }

    /// Whether the guest's seat is a phone's, which keeps no record to send results to.
    pub fn has_a_phone(&self) -> bool {
        matches!(self.guest, Some(Visitor::Phone(_)))
    }
}
