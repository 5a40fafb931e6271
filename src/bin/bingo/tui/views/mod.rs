//! The views. Each implements [`View`](super::view::View).

pub mod duel;
pub mod hall;
pub mod home;
mod invitation;
pub mod seeded;
pub mod solo;
mod strip_keys;
pub mod strips;
