//! The two-player game that the program plays, apart from any screen.
//!
//! A game has two [seats](seat). Whoever sits in one, be it a person or the [computer], does only
//! two things: looks at the [table], and hands a [move](moves) to the [referee]. The keeper
//! saves what comes of it.
//!
//! The library's [`bingo::Duel`] is not this game. It is the classic rules alone, for other
//! programs to build on, and it knows nothing of turns, prizes or marking by hand. A test holds
//! the two to the same results.

pub mod computer;
pub mod contacts;
pub mod dealer;
pub mod goal;
pub mod last_cards;
pub mod memory;
pub mod moves;
pub mod name;
pub mod options;
pub mod referee;
pub mod rivalry;
pub mod round;
pub mod score;
pub mod seat;
pub mod setup;
pub mod table;
pub mod told;
pub mod ways;

#[cfg(test)]
pub mod tests;
