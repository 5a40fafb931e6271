//! Tickets on paper, or as pictures.
//!
//! [`ticket`] and [`page`] lay a [`drawing`] out, and [`pdf`] or [`png`] makes a file of it.

mod banner;
mod books;
mod drawing;
mod embedding;
mod fonts;
mod helvetica;
mod line;
mod livery;
mod page;
mod pdf;
mod pictures;
mod png;
mod printing;
mod shaping;
mod strips;
mod ticket;
mod title;
mod typeface;

pub use self::banner::BookGame;
pub use self::books::Books;
pub use self::livery::colour_of_game;
pub use self::page::{Paper, PerPage};
pub use self::pictures::Pictures;
pub use self::printing::{MOST_STRIPS_IN_A_FILE, Printing, check_name};
pub use self::strips::{advice, strips};
pub use self::title::Title;
