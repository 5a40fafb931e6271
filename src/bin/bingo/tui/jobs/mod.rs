//! The work that views ask for and do not do themselves: files, and other programs.

pub mod hosting;
pub mod printer;
pub mod remembering;
pub mod watching;
