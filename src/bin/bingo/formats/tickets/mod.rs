//! Anyone's tickets, from text, CSV or JSON. Nothing here judges them.
//!
//! A file may be large, so it is read as a stream, and each ticket is kept in a few bytes.

mod cell;
mod fields;
mod json;
mod order;
mod pile;
mod rows;
mod sample;
mod stream;
mod table;
mod text;

use std::io::{BufReader, Cursor, Read};

pub use self::pile::{Kind, Pile, Unjudged};
use self::stream::Utf8Stream;
use crate::bad_input::{BadInput, refuse};

/// How much of a file's start is looked at, to tell what it is.
const START: u64 = 1 << 16;

pub fn read(input: impl Read) -> Result<Pile, BadInput> {
    let mut input = Utf8Stream::new(input);
    let mut start = Vec::new();
    input
        .by_ref()
        .take(START)
        .read_to_end(&mut start)
        .map_err(stream::unreadable)?;
    if start.starts_with("\u{feff}".as_bytes()) {
        start.drain(..3);
    }
    if start.starts_with(b"%PDF")
        || start
            .trim_ascii_end()
            .iter()
            .rev()
            .skip_while(|&&byte| byte == 0)
            .any(|&byte| byte == 0)
    {
        refuse!("it is not a text file: save the tickets as CSV, JSON or plain text");
    }
    let is_json = json::is_the_start_of_it(&start);
    let input = BufReader::with_capacity(1 << 16, Cursor::new(start).chain(input));
    let pile = if is_json {
        json::read(input)?
    } else {
        text::read(input)?
    };
    if pile.tickets().is_empty() {
        refuse!(
            "it has no tickets: give rows of 9 cells or of 5, or each ticket's 27 cells or 15 numbers together"
        );
    }
    let kind = pile.tickets()[0].kind;
    if let Some(index) = pile.tickets().iter().position(|ticket| ticket.kind != kind) {
        refuse!(
            "it has both {} and {}, from {} on: audit one kind at a time",
            kind.name(),
            pile.tickets()[index].kind.name(),
            pile.called(index)
        );
    }
    order::check(pile.tickets())?;
    Ok(pile)
}

#[cfg(test)]
mod tests;
