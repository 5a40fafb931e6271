//! The two-player game, apart from any screen.

pub mod name;
pub mod setup;
pub mod wording;
