//! How long a message takes there and back, by the pings that a connection sends anyway.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The round trip is the median of this many, so that one slow answer does not move it.
const TIMED: usize = 5;

/// Every clone has the same timings.
#[derive(Clone)]
pub struct RoundTrip {
    opened_at: Instant,
    micros: Arc<Mutex<VecDeque<u64>>>,
}

impl RoundTrip {
    pub fn new() -> Self {
        Self {
            opened_at: Instant::now(),
            micros: Arc::default(),
        }
    }

    /// The number to send in a ping, which comes back in its pong.
    pub fn ping(&self) -> u64 {
        self.opened_at.elapsed().as_micros() as u64
    }

    pub fn pong(&self, ping: u64) {
        let mut micros = self.micros.lock().unwrap_or_else(PoisonError::into_inner);
        micros.push_front(self.ping().saturating_sub(ping));
        micros.truncate(TIMED);
    }

    /// The median is zero until the first pong has come.
    pub fn median(&self) -> Duration {
        let micros = self.micros.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sorted = Vec::from(micros.clone());
        sorted.sort_unstable();
        let middle = sorted.get(sorted.len().saturating_sub(1) / 2);
        Duration::from_micros(middle.copied().unwrap_or(0))
    }
}
