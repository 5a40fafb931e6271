//! The two-player game at two devices.
//!
//! The [inviter]'s program has the referee and player 1's seat. The [guest] sends moves, and is
//! sent the whole table after each change, so coming back after a break needs nothing special.
//! Two programs speak the [protocol], and find each other by [discovery].

pub mod discovery;
pub mod door;
pub mod guest;
pub mod inviter;
pub mod protocol;
pub mod results;

#[cfg(test)]
mod tests;
