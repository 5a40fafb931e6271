//! Prizes as data: a name, and the ways to win.

pub mod catalogue;
pub mod list;
pub mod odds;
pub mod pick;
mod picture;
pub mod prize;
pub mod thirds;

#[cfg(test)]
mod tests;
