//! What is opened and saved.

pub mod keeper;
mod memory_file;
