//! Text in and out: numbers, cards and lists read, and strips written. No file is touched here.

pub mod balls;
pub mod card;
pub mod encoding;
pub mod entries;
mod numbering;
pub mod numbers;
pub mod runs;
pub mod spreadsheet;
pub mod strips;
