//! Tickets on paper.
//!
//! [`ticket`] and [`page`] lay a [`drawing`] out, and [`pdf`] makes a file of it.

mod banner;
mod books;
mod drawing;
mod helvetica;
mod line;
mod livery;
mod page;
mod pdf;
mod printing;
mod strips;
mod ticket;
mod title;

pub use self::books::Books;
pub use self::page::{Paper, PerPage};
pub use self::printing::{MOST_STRIPS_IN_A_FILE, Printing};
pub use self::strips::strips;
pub use self::title::Title;
