//! What follows a game: its result, the summary of a match, and the record.

pub mod record;
pub mod result;
pub mod summary;
pub mod summary_layout;
