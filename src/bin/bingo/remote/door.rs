//! Callers who have connected to an inviter and have not been let in, and the limits on them.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use super::protocol::{FromInviter, Reason};
use crate::duel::name::Name;
use crate::duel::ways::Way;
use crate::net::link::Link;
use crate::net::socket::{Phone, PhoneId};
use crate::secret::Secret;
use crate::web::duel::DuelTap;
use crate::web::{message, name_form};

/// Beyond this many programs or phones that have not knocked, the oldest is dropped.
const MOST_SILENT: usize = 8;
/// So many knocks may wait for an answer, but only one from each source.
const MOST_KNOCKS: usize = 4;
/// A source that has been told no this often is not asked about again for a while.
const MOST_NOES: usize = 3;
const NO_LASTS: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisitorId {
    Program(u64),
    Phone(PhoneId),
}

pub(super) enum Visitor {
    Program {
        number: u64,
        ip: IpAddr,
        link: Link<FromInviter>,
    },
    Phone(Phone),
}

/// Who a visitor is, as far as the limits go. Behind a tunnel, all phones have one address.
#[derive(PartialEq, Eq)]
enum Source {
    Address(IpAddr),
    Token(Secret),
}

impl Visitor {
    pub const fn id(&self) -> VisitorId {
        match self {
            Self::Program { number, .. } => VisitorId::Program(*number),
            Self::Phone(phone) => VisitorId::Phone(phone.id),
        }
    }

    fn source(&self) -> Source {
        match self {
            Self::Program { ip, .. } => Source::Address(*ip),
            Self::Phone(phone) => Source::Token(phone.token.clone()),
        }
    }

    pub fn round_trip(&self) -> Duration {
        match self {
            Self::Program { link, .. } => link.round_trip(),
            Self::Phone(phone) => phone.round_trip(),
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
    silent: Vec<Visitor>,
    /// The phones that show the name's field, each with why its last knock came to nothing.
    visitors: Vec<(Phone, Option<String>)>,
    knocking: Vec<(Visitor, Name)>,
    noes: Vec<(Source, Instant)>,
}

impl Door {
    pub fn add(&mut self, visitor: Visitor, refusal: Option<String>) {
        match visitor {
            Visitor::Program { .. } => self.silent.push(visitor),
            Visitor::Phone(phone) => self.visitors.push((phone, refusal)),
        }
        self.silent
            .drain(..self.silent.len().saturating_sub(MOST_SILENT));
        self.visitors
            .drain(..self.visitors.len().saturating_sub(MOST_SILENT));
    }

    /// Takes a visitor away from the door, whether or not they have knocked.
    pub fn take(&mut self, id: VisitorId) -> Option<Visitor> {
        let silent = self
            .silent
            .extract_if(.., |visitor| visitor.id() == id)
            .next();
        let visitor = self
            .visitors
            .extract_if(.., |(phone, _)| VisitorId::Phone(phone.id) == id)
            .next();
        let knocking = self
            .knocking
            .extract_if(.., |(visitor, _)| visitor.id() == id)
            .next();
        silent
            .or(visitor.map(|(phone, _)| Visitor::Phone(phone)))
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
        self.noes
            .retain(|&(_, at)| now.saturating_duration_since(at) < NO_LASTS);
        let noes = self
            .noes
            .iter()
            .filter(|(other, _)| *other == source)
            .count();
        // A guest who has dialled again takes the place of their own last try.
        self.knocking
            .retain(|(other, known)| other.source() != source || !known.looks_like(&name));
        let is_second = self
            .knocking
            .iter()
            .any(|(other, _)| other.source() == source);
        if noes >= MOST_NOES {
            self.turn_away(visitor, Reason::Declined);
        } else if is_second || self.knocking.len() == MOST_KNOCKS {
            self.turn_away(visitor, Reason::Busy);
        } else {
            if let Visitor::Program { link, .. } = &visitor {
                link.send(wait);
            }
            self.knocking.push((visitor, name));
        }
    }

    /// Brings the phones' pages up to date. The `inviter`'s name and the `way` are all that they are told.
    pub fn show(&self, inviter: &Name, way: Way) {
        let invited = format!("{inviter} invites you to {}.", way.title());
        for (phone, refusal) in &self.visitors {
            phone.show(&name_form(
                &invited,
                refusal.as_deref(),
                &DuelTap::Join.value(),
            ));
        }
        for (visitor, _) in &self.knocking {
            if let Visitor::Phone(phone) = visitor {
                phone.show(&message(&format!("Waiting for {inviter} to let you in…")));
            }
        }
    }

    pub fn first_request(&self) -> Option<JoinRequest> {
        self.knocking.first().map(|(visitor, name)| JoinRequest {
            id: visitor.id(),
            name: name.clone(),
            ip: match visitor {
                Visitor::Program { ip, .. } | Visitor::Phone(Phone { ip, .. }) => *ip,
            },
        })
    }

    pub fn decline(&mut self, knock: &JoinRequest, now: Instant) {
        if let Some(visitor) = self.take(knock.id) {
            self.noes.push((visitor.source(), now));
            self.turn_away(visitor, Reason::Declined);
        }
    }

    pub fn turn_away_knocks(&mut self, reason: Reason) {
        for (visitor, _) in std::mem::take(&mut self.knocking) {
            self.turn_away(visitor, reason);
        }
    }
}
