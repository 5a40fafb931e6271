//! Files: where they are, and how they are written so that nothing is lost.

pub mod atomic;
pub mod format;
pub mod journal;
mod lock;
pub mod paths;
pub mod state_file;
pub mod text_file;
