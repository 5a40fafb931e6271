//! What views draw with. A widget is given all that it shows, and knows nothing of the app.

pub mod bars;
pub mod countdown;
pub mod digits;
pub mod fields;
pub mod flourish;
pub mod grid;
pub mod headline;
pub mod logo;
pub mod pictures;
pub mod pixels;
pub mod popup;
pub mod qr;
pub mod sheet;
pub mod text;
pub mod text_input;
pub mod tile;
