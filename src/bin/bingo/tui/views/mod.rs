//! The views. Each implements [`View`](super::view::View).

mod auto;
pub mod duel;
pub mod hall;
pub mod home;
pub mod seeded;
pub mod solo;
mod strip_keys;
pub mod strips;
