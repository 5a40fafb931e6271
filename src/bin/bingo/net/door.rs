//! Callers who have connected to an inviter and have not been let in, and the limits on them.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use super::link::Link;
use super::protocol::{FromInviter, Reason};
use crate::duel::name::Name;

/// Beyond this many who have not knocked, the oldest is dropped. A real guest knocks at once.
const MOST_SILENT: usize = 8;
/// So many knocks may wait for an answer, but only one from each address.
const MOST_KNOCKS: usize = 4;
/// An address that has been told no this often is not asked about again for a while.
const MOST_NOES: usize = 3;
const NO_LASTS: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CallerId(u64);

pub(super) struct Caller {
    pub id: CallerId,
    pub ip: IpAddr,
    pub link: Link<FromInviter>,
}

impl Caller {
    pub fn turn_away(self, reason: Reason) {
        self.link.send(FromInviter::TurnedAway(reason));
    }
}

/// Someone who asks to be let in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Knock {
    pub(super) id: CallerId,
    pub name: Name,
    pub ip: IpAddr,
}

#[derive(Default)]
pub(super) struct Door {
    last_id: CallerId,
    /// Both have the oldest first.
    silent: Vec<Caller>,
    knocking: Vec<(Caller, Name)>,
    noes: Vec<(IpAddr, Instant)>,
}

impl Door {
    pub const fn next_id(&mut self) -> CallerId {
        self.last_id.0 += 1;
        self.last_id
    }

    pub fn add(&mut self, caller: Caller) {
        if self.silent.len() == MOST_SILENT {
            self.silent.remove(0);
        }
        self.silent.push(caller);
    }

    /// Takes a caller away from the door, whether or not they have knocked.
    pub fn take(&mut self, id: CallerId) -> Option<Caller> {
        let silent = self.silent.extract_if(.., |caller| caller.id == id).next();
        let knocking = self.knocking.extract_if(.., |(caller, _)| caller.id == id);
        silent.or(knocking.map(|(caller, _)| caller).next())
    }

    /// Tells a caller who has knocked to `wait` for an answer, unless they are one too many.
    pub fn queue(&mut self, caller: Caller, name: Name, wait: FromInviter, now: Instant) {
        self.noes
            .retain(|&(_, at)| now.saturating_duration_since(at) < NO_LASTS);
        let noes = self.noes.iter().filter(|&&(ip, _)| ip == caller.ip).count();
        // A guest who has dialled again takes the place of their own last try.
        self.knocking
            .retain(|(other, known)| other.ip != caller.ip || !known.looks_like(&name));
        let is_second = self.knocking.iter().any(|(other, _)| other.ip == caller.ip);
        if noes >= MOST_NOES {
            caller.turn_away(Reason::Declined);
        } else if is_second || self.knocking.len() == MOST_KNOCKS {
            caller.turn_away(Reason::Busy);
        } else {
            caller.link.send(wait);
            self.knocking.push((caller, name));
        }
    }

    pub fn first_knock(&self) -> Option<Knock> {
        self.knocking.first().map(|(caller, name)| Knock {
            id: caller.id,
            name: name.clone(),
            ip: caller.ip,
        })
    }

    pub fn decline(&mut self, knock: &Knock, now: Instant) {
        self.noes.push((knock.ip, now));
        if let Some(caller) = self.take(knock.id) {
            caller.turn_away(Reason::Declined);
        }
    }

    pub fn turn_away_knocks(&mut self, reason: Reason) {
        for (caller, _) in self.knocking.drain(..) {
            caller.turn_away(reason);
        }
    }
}
