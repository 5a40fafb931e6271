//! A hall's party: everyone plays on their own phone.
//!
//! The [`Party`] has the rules, is given the time, and knows no socket and no page. Whatever
//! bears on who wins is an event in the hall's record. The rest is in the private [`file`].

mod claims;
mod door;
pub mod file;
mod rules;
pub mod tv;
pub mod views;

pub use self::claims::PhoneClaim;
pub use self::door::TicketRequest;
pub use self::rules::{GuestAction, Party};

#[cfg(test)]
mod tests;
