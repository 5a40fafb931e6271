//! The limits on requests that a person must answer, so that nobody can bury them in questions.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::secret::Secret;

const MOST_WAITING: usize = 4;
/// A source that has been told no this often is not asked about again for a while.
const MOST_NOES: usize = 3;
const NO_LASTS: Duration = Duration::from_secs(60);

/// Who is asking. A page is known by its token, since behind a tunnel all have one address.
#[derive(PartialEq, Eq)]
pub enum Source {
    Address(IpAddr),
    Token(Secret),
}

pub enum TooMany {
    Noes,
    Waiting,
}

#[derive(Default)]
pub struct KnockLimits {
    noes: Vec<(Source, Instant)>,
}

impl KnockLimits {
    /// Whether the `source` may ask, while so many others are `waiting` for an answer.
    pub fn check(&self, source: &Source, waiting: usize, now: Instant) -> Result<(), TooMany> {
        let is_recent_no =
            |(other, at): &&(Source, Instant)| other == source && now < *at + NO_LASTS;
        if self.noes.iter().filter(is_recent_no).count() >= MOST_NOES {
            return Err(TooMany::Noes);
        }
        (waiting < MOST_WAITING)
            .then_some(())
            .ok_or(TooMany::Waiting)
    }

    pub fn note_no(&mut self, source: Source, now: Instant) {
        self.noes.retain(|&(_, at)| now < at + NO_LASTS);
        self.noes.push((source, now));
    }
}
