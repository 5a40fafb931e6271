//! Fair Bingo90 strips, in three stages:
//!
//! 1. [`catalogue`]: every valid ticket layout, grouped by its column counts.
//! 2. [`split`]: how many numbers of each column go to each ticket. With a layout
//!    from the catalogue for each ticket, that is the strip's layout.
//! 3. [`deal`]: the numbers themselves.
//!
//! [`series`] keys the stages. Tickets get printed, so what they produce for a
//! series must never change; `docs/strips.md` has the reasoning.
//!
//! [`card_series`] makes the 75-ball strips, which are simply six cards each.

pub mod batch;
pub mod card_id;
pub mod card_series;
mod catalogue;
mod deal;
pub mod id;
pub mod series;
mod split;
pub mod strip;

/// How many strips a series has.
const STRIPS: u32 = 10_000_000;
const TICKETS: usize = 6;
const COLUMNS: usize = 9;

/// How many numbers each column has.
const COLUMN_SIZES: [usize; COLUMNS] = [9, 10, 10, 10, 10, 10, 10, 10, 11];

/// The columns, padded to the width of a vector register so that the compiler
/// can work on all of them at once.
const LANES: usize = 16;
