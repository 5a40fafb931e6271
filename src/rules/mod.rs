//! The rules: what wins, who wins, and how likely that is.

pub mod duel;
pub mod judge;
pub mod odds;
pub mod pattern;
pub mod prize;
