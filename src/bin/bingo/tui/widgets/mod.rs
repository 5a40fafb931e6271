//! What views draw with.

pub mod bars;
pub mod dialog;
pub mod digits;
pub mod flourish;
pub mod grid;
pub mod pixels;
pub mod prompt;
pub mod sheet;
pub mod text;
pub mod text_input;
