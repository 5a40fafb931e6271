//! Each way to play's part of the screen.

pub mod cursor;
pub mod five_lines;
pub mod pick;
pub mod race;
