//! Prizes as data: a name, and the ways to win.

pub mod amount;
pub mod catalogue;
pub mod list;
pub mod listed;
pub mod odds;
mod picture;
pub mod prize;
pub mod target;
pub mod thirds;

#[cfg(test)]
mod tests;
