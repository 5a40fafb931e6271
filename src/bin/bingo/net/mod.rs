//! The transport: addresses, the port of an invitation, and connections to pages and to other programs.
//!
//! Threads do all the waiting. Each puts what it receives in an [inbox], which wakes the screen's loop.

pub mod address;
pub mod dial;
pub mod inbox;
pub mod knocks;
pub mod link;
pub mod listener;
pub mod port;
pub mod round_trip;
mod server;
pub mod site;
pub mod socket;

use std::task::Waker;
use std::time::Duration;

use self::address::Address;

/// How far the program may reach, and how its threads wake the screen.
#[derive(Clone)]
pub struct Network {
    waker: Waker,
    /// If not, it keeps to this computer: it announces nothing, looks for nothing, and dials only loopback.
    pub reaches_out: bool,
    /// How long a guest waits before dialling again.
    pub between_tries: Duration,
}

impl Network {
    pub const fn everywhere(waker: Waker) -> Self {
        Self {
            waker,
            reaches_out: true,
            between_tries: Duration::from_millis(400),
        }
    }

    /// Where to listen, unless the user says.
    pub fn usual_address(&self) -> Address {
        if self.reaches_out {
            Address::everywhere()
        } else {
            Address::any_loopback_port()
        }
    }
}

#[cfg(test)]
mod tests;

/// This computer alone, which is all that a test may touch.
impl Default for Network {
    fn default() -> Self {
        Self {
            waker: Waker::noop().clone(),
            reaches_out: false,
            between_tries: Duration::from_millis(10),
        }
    }
}
