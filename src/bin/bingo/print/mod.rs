//! Tickets on paper, or as pictures.
//!
//! [`ticket`] and [`page`] lay a [`drawing`] out, and [`pdf`] or [`png`] makes a file of it.

mod banner;
mod books;
mod drawing;
mod embedded_font;
mod fonts;
mod game_style;
mod helvetica;
mod line;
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
pub use self::game_style::colour_of_game;
pub use self::page::{Paper, PerPage};
pub use self::pictures::Pictures;
pub use self::printing::{MOST_STRIPS_IN_A_FILE, Printing, check_name};
pub use self::strips::{advice, how_to_play, look_flags, strips};
pub use self::title::Title;
