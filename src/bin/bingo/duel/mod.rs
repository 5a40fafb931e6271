//! The two-player game, apart from any screen: its games, its score and its options.

pub mod clock;
mod computer;
pub mod dealer;
mod goal;
pub mod last_cards;
pub mod memory;
pub mod memory_file;
pub mod name;
pub mod options;
pub mod pick;
pub mod race;
pub mod rivalry;
pub mod round;
pub mod score;
pub mod setup;
pub mod table;
pub mod wording;

#[cfg(test)]
mod tests;
