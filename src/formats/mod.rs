//! Numbers and cards in; text, CSV, JSON and PDF out.

pub mod balls;
pub mod card;
mod card_json;
pub mod duel;
pub mod entries;
pub mod input;
pub mod name;
mod numbering;
pub mod numbers;
pub mod output;
pub mod pdf;
pub mod strips;
pub mod text;
