//! Strips as text, CSV and JSON.
//!
//! Every field is digits, dashes and capitals, so nothing needs escaping. The bytes are
//! pushed by hand because a general serialiser costs several times the strip.

use std::io::{self, Write};

use crate::text::joined;
use crate::tickets::{Face, HallRules, Id, Strip};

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

/// Streams `strips` of these `rules` to `out`.
pub fn write(
    format: Format,
    rules: HallRules,
    strips: impl Iterator<Item = Strip>,
    out: &mut dyn Write,
) -> io::Result<()> {
    const CHUNK: usize = 1 << 16;
    type Writer = fn(&Strip, &mut Vec<u8>) -> io::Result<()>;
    let columns = joined((1..=rules.grid().0).map(|column| format!("c{column}")), ",");
    let header = format!("series,strip,ticket,id,row,{columns}\n");
    let (opening, between, closing, one): (&str, &str, &str, Writer) = match format {
        Format::Text => ("", "\n", "", text),
        Format::Csv => (&header, "", "", csv),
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

fn text(strip: &Strip, out: &mut Vec<u8>) -> io::Result<()> {
    writeln!(
        out,
        "Series {}, strip {}",
        strip[0].0.series(),
        strip[0].0.strip()
    )?;
    for (id, ticket) in strip {
        boxed(*id, ticket, |_| false, out)?;
    }
    Ok(())
}

/// One ticket in a box under its ID, with brackets round the `marked` numbers.
pub fn boxed(
    id: Id,
    face: &Face,
    marked: impl Fn(u8) -> bool,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let is_card = id.rules() == HallRules::SeventyFive;
    let rule: &[u8] = if is_card {
        b"+----+----+----+----+----+\n"
    } else {
        b"+----+----+----+----+----+----+----+----+----+\n"
    };
    writeln!(out, "Ticket {id}")?;
    if is_card {
        out.extend(b"   B    I    N    G    O\n");
    }
    out.extend(rule);
    for row in face.rows() {
        for &number in row {
            let digit = |digit: u8, shown: bool| if shown { b'0' + digit } else { b' ' };
            let [left, right] = if marked(number) { *b"[]" } else { *b"  " };
            match number {
                0 if is_card => out.extend(b"|FREE"),
                _ => out.extend([
                    b'|',
                    left,
                    digit(number / 10, number > 9),
                    digit(number % 10, number > 0),
                    right,
                ]),
            }
        }
        out.extend(b"|\n");
    }
    out.extend(rule);
    Ok(())
}

fn csv(strip: &Strip, out: &mut Vec<u8>) -> io::Result<()> {
    for (id, ticket) in strip {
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

fn json(strip: &Strip, out: &mut Vec<u8>) -> io::Result<()> {
    write!(
        out,
        r#"{{"series":{},"strip":{},"tickets":["#,
        strip[0].0.series(),
        strip[0].0.strip()
    )?;
    for (id, ticket) in strip {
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

/// The row's numbers with commas between them, then `end`.
fn push_row(row: &[u8], end: u8, out: &mut Vec<u8>) {
    let mut text = [0; 27];
    let mut length = 0;
    for &number in row {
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
