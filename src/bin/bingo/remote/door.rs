//! Visitors who have connected to an inviter and have not been let in.

use std::net::IpAddr;
use std::time::Instant;

use super::protocol::{FromInviter, Reason};
use crate::duel::name::Name;
use crate::duel::ways::Way;
use crate::net::knocks::{KnockLimits, Source, TooMany};
use crate::net::link::Link;
use crate::net::round_trip::RoundTrip;
use crate::net::socket::Page;
use crate::secret::Secret;
use crate::web::duel::DuelTap;
use crate::web::{message, name_form};

/// Beyond this many programs that have not knocked, the oldest is dropped. The port limits the phones.
const MOST_SILENT: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VisitorId {
    Program(u64),
    /// A phone is known by its token.
    Phone(Secret),
}

pub(super) enum Visitor {
    Program {
        number: u64,
        ip: IpAddr,
        link: Link<FromInviter>,
    },
    Phone(Page),
}

impl Visitor {
    pub fn id(&self) -> VisitorId {
        match self {
            Self::Program { number, .. } => VisitorId::Program(*number),
            Self::Phone(phone) => VisitorId::Phone(phone.token.clone()),
        }
    }

    fn source(&self) -> Source {
        match self {
            Self::Program { ip, .. } => Source::Address(*ip),
            Self::Phone(phone) => Source::Token(phone.token.clone()),
        }
    }

    pub const fn round_trip(&self) -> &RoundTrip {
        match self {
            Self::Program { link, .. } => &link.round_trip,
            Self::Phone(phone) => &phone.round_trip,
        }
    }
}

/// Someone who asks to be let in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JoinRequest {
    pub(super) id: VisitorId,
    pub name: Name,
    pub ip: IpAddr,
}

/// Each list has the oldest first.
#[derive(Default)]
pub(super) struct Door {
    /// Those who have not knocked, each with why their last knock came to nothing.
    silent: Vec<(Visitor, Option<String>)>,
    knocking: Vec<(Visitor, Name)>,
    limits: KnockLimits,
}

impl Door {
    pub fn add(&mut self, visitor: Visitor, refusal: Option<String>) {
        self.silent.push((visitor, refusal));
        let is_program = |(visitor, _): &(Visitor, _)| matches!(visitor, Visitor::Program { .. });
        if self
            .silent
            .iter()
            .filter(|silent| is_program(silent))
            .count()
            > MOST_SILENT
        {
            self.silent
                .extract_if(.., |silent| is_program(silent))
                .next();
        }
    }

    /// A phone that has been asleep goes on where it was, with its knock or the answer to that.
    pub fn on_page_opened(&mut self, page: Page) {
        let visitor = Visitor::Phone(page);
        let silent = self.silent.iter_mut().map(|(known, _)| known);
        let knocking = self.knocking.iter_mut().map(|(known, _)| known);
        match silent
            .chain(knocking)
            .find(|known| known.id() == visitor.id())
        {
            Some(known) => *known = visitor,
            None => self.add(visitor, None),
        }
    }

    /// A knock outlasts its page, since a phone locks while it waits.
    pub fn on_page_closed(&mut self, id: &VisitorId) {
        self.silent.retain(|(visitor, _)| visitor.id() != *id);
    }

    /// Takes a visitor away from the door, whether or not they have knocked.
    pub fn take(&mut self, id: &VisitorId) -> Option<Visitor> {
        let silent = self
            .silent
            .extract_if(.., |(visitor, _)| visitor.id() == *id)
            .next();
        let knocking = self
            .knocking
            .extract_if(.., |(visitor, _)| visitor.id() == *id)
            .next();
        silent
            .map(|(visitor, _)| visitor)
            .or(knocking.map(|(visitor, _)| visitor))
    }

    /// A program is told and dropped. A phone goes back to the name's field.
    pub fn turn_away(&mut self, visitor: Visitor, reason: Reason) {
        match visitor {
            Visitor::Program { link, .. } => link.send(FromInviter::TurnedAway(reason)),
            Visitor::Phone(_) => self.add(visitor, Some(reason.explain("The inviter"))),
        }
    }

    /// Tells a visitor who has knocked to `wait` for an answer, unless they are one too many.
    pub fn queue(&mut self, visitor: Visitor, name: Name, wait: FromInviter, now: Instant) {
        let source = visitor.source();
        // A guest who has dialled again takes the place of their own last try.
        self.knocking
            .retain(|(other, known)| other.source() != source || !known.looks_like(&name));
        let is_second = self
            .knocking
            .iter()
            .any(|(other, _)| other.source() == source);
        match self.limits.check(&source, self.knocking.len(), now) {
            Err(TooMany::Noes) => self.turn_away(visitor, Reason::Declined),
            Ok(()) if !is_second => {
                if let Visitor::Program { link, .. } = &visitor {
                    link.send(wait);
                }
                self.knocking.push((visitor, name));
            }
            Ok(()) | Err(TooMany::Waiting) => self.turn_away(visitor, Reason::Busy),
        }
    }

    /// Brings the phones' pages up to date. The `inviter`'s name and the `way` are all that they are told.
    pub fn show(&self, inviter: &Name, way: Way) {
        let invited = format!("{inviter} invites you to {}.", way.title());
        for (visitor, refusal) in &self.silent {
            if let Visitor::Phone(phone) = visitor {
                phone.show(
                    &name_form(
                        &invited,
                        "",
                        refusal.as_deref(),
                        &DuelTap::Join.value(),
                        "Join",
                    )
                    .0,
                );
            }
        }
        for (visitor, _) in &self.knocking {
            if let Visitor::Phone(phone) = visitor {
                phone.show(&message(&format!("Waiting for {inviter} to let you in…")).0);
            }
        }
    }

    pub fn first_request(&self) -> Option<JoinRequest> {
        self.knocking.first().map(|(visitor, name)| JoinRequest {
            id: visitor.id(),
            name: name.clone(),
            ip: match visitor {
                Visitor::Program { ip, .. } | Visitor::Phone(Page { ip, .. }) => *ip,
            },
        })
    }

    pub fn decline(&mut self, knock: &JoinRequest, now: Instant) {
        if let Some(visitor) = self.take(&knock.id) {
            self.limits.note_no(visitor.source(), now);
            self.turn_away(visitor, Reason::Declined);
        }
    }

    pub fn turn_away_knocks(&mut self, reason: Reason) {
        for (visitor, _) in std::mem::take(&mut self.knocking) {
            self.turn_away(visitor, reason);
        }
    }
}
