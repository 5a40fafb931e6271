//! A hosted game or night: its events, and their file on disk.

pub mod clock;
pub mod events;
pub mod flags;
pub mod forecast;
pub mod game;
pub mod holders;
pub mod in_play;
mod marked_tickets;
mod names;
pub mod nicknames;
pub mod night;
mod opening;
pub mod phones;
pub mod programme;
pub mod record;
pub mod report;
pub mod room;
mod running;
pub mod settings;
pub mod setup;
pub mod speaker;
pub mod standings;
pub mod state;
pub mod totals;
pub mod verdicts;

pub use self::opening::{Opened, open, save_path};
pub use self::running::{Hall, HallSetup};

#[cfg(test)]
mod tests;
