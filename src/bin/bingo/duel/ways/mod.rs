//! The four ways to play.

pub mod clock;
pub mod five_lines;
pub mod hindsight;
pub mod race;
