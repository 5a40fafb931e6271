//! Numbers and cards in; text, CSV, JSON and PDF out.

pub mod card;
pub mod duel;
pub mod input;
pub mod name;
pub mod numbers;
pub mod output;
pub mod pdf;
pub mod strips;
pub mod text;
