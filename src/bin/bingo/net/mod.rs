//! Play between two computers.
//!
//! The [inviter]'s program has the referee and player 1's seat. The [guest] sends moves, and is
//! sent the whole table after each change, so coming back after a break needs nothing special.
//! The two speak the [protocol] over a [link], and find each other by [discovery].
//!
//! Threads do all the waiting. Each puts what it hears in an [inbox], which wakes the screen's loop.

pub mod address;
mod dial;
pub mod discovery;
pub mod door;
pub mod guest;
pub mod inbox;
pub mod inviter;
mod link;
pub mod listener;
mod protocol;
pub mod results;

use std::task::Waker;
use std::time::Duration;

use self::address::Address;

/// How far the program may reach, and how its threads wake the screen.
#[derive(Clone)]
pub struct Network {
    waker: Waker,
    /// If not, it keeps to this computer: it announces nothing, looks for nothing, and dials only loopback.
    reaches_out: bool,
    /// How long a guest waits before dialling again.
    between_tries: Duration,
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

#[cfg(test)]
mod tests;
