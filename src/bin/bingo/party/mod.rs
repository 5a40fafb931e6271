//! A hall's party: everyone plays on their own phone.
//!
//! The [`Party`](rules::Party) has the rules, is given the time, and knows no socket and no screen. Whatever
//! bears on who wins is an event in the hall's record. The rest is in the private [`file`], and
//! the [`OpenParty`] joins both to the phones.

mod claims;
mod door;
pub mod file;
mod invitation;
mod pages;
mod rules;

pub use self::claims::{PhoneClaim, TIME_FOR_TIES};
pub use self::door::TicketRequest;
pub use self::invitation::{OpenParty, listen};

#[cfg(test)]
mod tests;
