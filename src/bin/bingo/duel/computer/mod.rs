//! The computer as a player.

pub mod racer;
