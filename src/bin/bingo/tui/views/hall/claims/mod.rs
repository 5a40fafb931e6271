//! Checking a claim: by the ticket, or by its numbers as they are read back.

pub mod claim;
pub mod read_back;
mod verdicts;
