//! The two-player game that the program plays, apart from any screen.
//!
//! A game has two [seats](seat). Whoever sits in one, be it a person or the [computer], does only
//! two things: looks at the [table], and hands a [move](moves) to the [referee]. The [ways] have the
//! rules of each game, and [told] has what a table means to a player, for any screen to draw.
//!
//! The library's [`bingo::Duel`] is only the classic rules, for other
//! programs to build on, and knows nothing of turns, prizes or marking by hand. A test holds
//! the two to the same results.

pub mod board;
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
pub mod table;
pub mod told;
pub mod ways;

#[cfg(test)]
pub mod tests;
