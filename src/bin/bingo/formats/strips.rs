//! Strips as text, CSV and JSON.
//!
//! Every field is digits and dashes, so nothing needs escaping. The bytes are
//! pushed by hand because a general serialiser costs several times the strip.

use std::io::{self, Write};

use bingo::{SeriesStrip, Ticket, TicketId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Boxed tickets with their IDs
    Text,
    /// A header, then a line for each row of a ticket
    Csv,
    /// An array of strips
    Json,
    /// One strip a line
    Jsonl,
}

/// Streams `strips` to `out`.
pub fn write(
    format: Format,
    strips: impl Iterator<Item = SeriesStrip>,
    out: &mut dyn Write,
) -> io::Result<()> {
    const CHUNK: usize = 1 << 16;
    type Writer = fn(&SeriesStrip, &mut Vec<u8>) -> io::Result<()>;
    let (opening, between, closing, one): (&str, &str, &str, Writer) = match format {
        Format::Text => ("", "\n", "", text),
        Format::Csv => (
            "series,strip,ticket,id,row,c1,c2,c3,c4,c5,c6,c7,c8,c9\n",
            "",
            "",
            csv,
        ),
        Format::Json => ("[\n", ",\n", "\n]\n", json),
        Format::Jsonl => ("", "\n", "\n", json),
    };
    let mut chunk = Vec::from(opening);
    for (index, strip) in strips.enumerate() {
        if index > 0 {
            chunk.extend(between.as_bytes());
        }
        one(&strip, &mut chunk)?;
        if chunk.len() >= CHUNK {
            out.write_all(&chunk)?;
            chunk.clear();
        }
    }
    chunk.extend(closing.as_bytes());
    out.write_all(&chunk)?;
    out.flush()
}

fn text(strip: &SeriesStrip, out: &mut Vec<u8>) -> io::Result<()> {
    writeln!(out, "Series {}, strip {}", strip.series(), strip.number())?;
    for (id, ticket) in strip.tickets() {
        boxed(id, ticket, |_| false, out)?;
    }
    Ok(())
}

/// One ticket in a box under its ID, with brackets round the `marked` numbers.
pub fn boxed(
    id: TicketId,
    ticket: &Ticket,
    marked: impl Fn(u8) -> bool,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    const RULE: &str = "+----+----+----+----+----+----+----+----+----+\n";
    writeln!(out, "Ticket {id}")?;
    out.extend(RULE.as_bytes());
    for row in ticket.rows() {
        for number in row {
            let digit = |digit: u8, shown: bool| if shown { b'0' + digit } else { b' ' };
            let [left, right] = if marked(number) { *b"[]" } else { *b"  " };
            out.extend([
                b'|',
                left,
                digit(number / 10, number > 9),
                digit(number % 10, number > 0),
                right,
            ]);
        }
        out.extend(b"|\n");
    }
    out.extend(RULE.as_bytes());
    Ok(())
}

fn csv(strip: &SeriesStrip, out: &mut Vec<u8>) -> io::Result<()> {
    for (id, ticket) in strip.tickets() {
        let start = out.len();
        write!(out, "{},{},{},{id},", id.series(), id.strip(), id.place())?;
        let first_fields = start..out.len();
        for (digit, row) in (b'1'..).zip(ticket.rows()) {
            if digit > b'1' {
                out.extend_from_within(first_fields.clone());
            }
            out.extend([digit, b',']);
            push_row(row, b'\n', out);
        }
    }
    Ok(())
}

fn json(strip: &SeriesStrip, out: &mut Vec<u8>) -> io::Result<()> {
    write!(
        out,
        r#"{{"series":{},"strip":{},"tickets":["#,
        strip.series(),
        strip.number()
    )?;
    for (id, ticket) in strip.tickets() {
        write!(out, r#"{{"id":"{id}","rows":["#)?;
        for row in ticket.rows() {
            out.push(b'[');
            push_row(row, b']', out);
            out.push(b',');
        }
        out.pop();
        out.extend(b"]},");
    }
    out.pop();
    out.extend(b"]}");
    Ok(())
}

/// The nine numbers with commas between them, then `end`.
fn push_row(row: [u8; 9], end: u8, out: &mut Vec<u8>) {
    let mut text = [0; 27];
    let mut length = 0;
    for number in row {
        // A branch on blanks would be mispredicted, so the tens are always written, and then
        // written over if the number has none.
        text[length] = b'0' + number / 10;
        length += usize::from(number > 9);
        text[length..length + 2].copy_from_slice(&[b'0' + number % 10, b',']);
        length += 2;
    }
    text[length - 1] = end;
    out.extend(&text[..length]);
}
