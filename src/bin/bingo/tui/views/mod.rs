//! The views. Each has an `Action`, a `keymap` that turns keys into those, an `update`
//! that acts on one, and a `render`.

pub mod duel;
pub mod hall;
pub mod home;
pub mod seeded;
mod strip_keys;
pub mod strips;
