//! Anyone's tickets, from text, CSV or JSON. Nothing here judges them.
//!
//! No ticket is ever skipped: what cannot be read is refused, with its place in the file. A file
//! may be large, so it is read as a stream, and each ticket is kept in a few bytes.

mod blank_rows;
mod cell;
mod file;
mod json;
mod layout;
mod line;
mod order;
mod rows;
mod sample;
mod stream;
mod text;
mod titles;

use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub use self::file::{Kind, RawTicket, TicketFile};
use crate::bad_input::{BadInput, refuse};
use crate::formats::encoding;

/// How much of a file's start is looked at, to tell whether it is JSON.
const START: u64 = 1 << 16;
const LARGEST: u64 = 2 << 30;

pub fn read(input: impl Read) -> Result<TicketFile, BadInput> {
    let mut input = input.take(LARGEST + 1);
    let mut start = Vec::new();
    input
        .by_ref()
        .take(START)
        .read_to_end(&mut start)
        .map_err(unreadable)?;
    let opening = encoding::numbers(&start)?;
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(start.chain(&mut input));
    let decoded = BufReader::with_capacity(1 << 16, decoded);
    let file = if json::starts_like_json(&opening) {
        json::read(&opening, decoded)
    } else {
        text::read(decoded)
    };
    if input.limit() == 0 {
        refuse!("it is over the limit of 2 GiB: split it");
    }
    let file = file?;
    if file.tickets().is_empty() {
        refuse!(
            "it has no tickets: give rows of 9 cells or of 5, or each ticket's 27 cells or 15 numbers together"
        );
    }
    let kind = file.tickets()[0].kind;
    if let Some(index) = file.tickets().iter().position(|ticket| ticket.kind != kind) {
        refuse!(
            "it has both {} and {}, from {} on: audit one kind at a time",
            kind.name(),
            file.tickets()[index].kind.name(),
            file.called(index)
        );
    }
    order::check(file.tickets())?;
    Ok(file)
}

fn unreadable(error: io::Error) -> BadInput {
    BadInput(format!("cannot read it: {error}"))
}

#[cfg(test)]
mod tests;
