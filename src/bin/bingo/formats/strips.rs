//! Strips as text, CSV and JSON.
//!
//! Every field is digits, dashes and capitals, so nothing needs escaping. The bytes are pushed by
//! hand because a general serialiser takes several times as long as generating the strip.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::mpsc;
use std::thread;

use bingo::Batch;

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

/// How many strips are formatted at a time, which makes about half a megabyte.
const CHUNK: u32 = 400;
/// More threads than this outrun any disk, and would only take memory.
const MOST_THREADS: usize = 8;

type Writer = fn(&Strip, &mut Vec<u8>) -> io::Result<()>;

impl Format {
    fn opening(self, rules: HallRules) -> String {
        match self {
            Self::Csv => format!(
                "series,strip,ticket,id,row,{}\n",
                joined((1..=rules.grid().0).map(|column| format!("c{column}")), ",")
            ),
            Self::Json => "[\n".to_owned(),
            Self::Text | Self::Jsonl => String::new(),
        }
    }

    const fn between(self) -> &'static [u8] {
        match self {
            Self::Text | Self::Jsonl => b"\n",
            Self::Csv => b"",
            Self::Json => b",\n",
        }
    }

    const fn closing(self) -> &'static [u8] {
        match self {
            Self::Text | Self::Csv => b"",
            Self::Json => b"\n]\n",
            Self::Jsonl => b"\n",
        }
    }

    /// Formats the `strips`, with the separator before each one. `join` leaves out the very first separator.
    fn chunk(self, strips: impl Iterator<Item = Strip>) -> io::Result<Vec<u8>> {
        let one: Writer = match self {
            Self::Text => text,
            Self::Csv => csv,
            Self::Json | Self::Jsonl => json,
        };
        let mut chunk = Vec::new();
        for (index, strip) in strips.enumerate() {
            chunk.extend(self.between());
            one(&strip, &mut chunk)?;
            if index == 0 {
                chunk.reserve(chunk.len() * (CHUNK + CHUNK / 8) as usize);
            }
        }
        Ok(chunk)
    }

    fn join(
        self,
        rules: HallRules,
        chunks: impl Iterator<Item = io::Result<Vec<u8>>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        out.write_all(self.opening(rules).as_bytes())?;
        for (index, chunk) in chunks.enumerate() {
            let skipped = if index == 0 { self.between().len() } else { 0 };
            out.write_all(&chunk?[skipped..])?;
        }
        out.write_all(self.closing())?;
        out.flush()
    }
}

/// Streams some `strips`, of which there is at least one, to `out`.
pub fn write(
    format: Format,
    rules: HallRules,
    strips: impl Iterator<Item = Strip>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut strips = strips.peekable();
    let chunks = std::iter::from_fn(|| {
        strips.peek()?;
        Some(format.chunk(strips.by_ref().take(CHUNK as usize)))
    });
    format.join(rules, chunks, out)
}

/// Like [`write()`], for a whole `batch` and on several threads. `progress` is given the size of each chunk.
pub fn write_batch(
    format: Format,
    rules: HallRules,
    batch: Batch,
    progress: impl Fn(u32),
    out: &mut dyn Write,
) -> io::Result<()> {
    let parts = (batch.start()..=batch.last())
        .step_by(CHUNK as usize)
        .flat_map(move |start| {
            Batch::new(batch.series(), start, CHUNK.min(batch.last() - start + 1))
        });
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = cores
        .min(MOST_THREADS)
        .min(batch.count().div_ceil(CHUNK) as usize);
    thread::scope(|scope| {
        // The threads take the parts in turn, so reading from each in turn keeps the order.
        let mut made = Vec::new();
        for first in 0..threads {
            let (sender, receiver) = mpsc::sync_channel(1);
            let mut own = parts.clone().skip(first).step_by(threads);
            // Sending fails if the main thread has stopped receiving, and that ends this thread.
            thread::Builder::new().spawn_scoped(scope, move || {
                own.try_for_each(|part| sender.send(format.chunk(rules.strips(part))))
            })?;
            made.push(receiver);
        }
        let chunks = parts.zip(made.iter().cycle()).map(|(part, receiver)| {
            progress(part.count());
            receiver.recv().map_err(io::Error::other)?
        });
        format.join(rules, chunks, out)
    })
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
    let mut earlier = None;
    for (id, ticket) in strip {
        out.extend(br#"{"id":""#);
        push_id(*id, &mut earlier, out)?;
        out.extend(br#"","rows":["#);
        match ticket {
            Face::Ticket(rows) => push_lists(rows, out),
            Face::Card(rows) => push_lists(rows, out),
        }
        out.pop();
        out.extend(b"]},");
    }
    out.pop();
    out.extend(b"]}");
    Ok(())
}

/// Appends `id`. A strip's IDs differ only in their ends, so the rest is copied from the `earlier` one.
fn push_id(id: Id, earlier: &mut Option<Range<usize>>, out: &mut Vec<u8>) -> io::Result<()> {
    if let (Id::Ticket(id), Some(earlier)) = (id, &earlier) {
        let check = id.check_digits();
        let end = [
            b'0' + id.place(),
            b'-',
            b'0' + check / 10,
            b'0' + check % 10,
        ];
        out.extend_from_within(earlier.start..earlier.end - end.len());
        out.extend(end);
    } else {
        let start = out.len();
        write!(out, "{id}")?;
        *earlier = Some(start..out.len());
    }
    Ok(())
}

/// Appends each row in brackets, with a comma after it. The fixed row length lets the loop be unrolled.
fn push_lists<const N: usize>(rows: &[[u8; N]], out: &mut Vec<u8>) {
    for row in rows {
        out.push(b'[');
        push_row(row, b']', out);
        out.push(b',');
    }
}

/// The row's numbers with commas between them, then `end`.
#[inline(always)]
fn push_row(row: &[u8], end: u8, out: &mut Vec<u8>) {
    const ROOM: usize = 32;
    let start = out.len();
    out.extend([0; ROOM]);
    let text = &mut out[start..][..ROOM];
    let mut length = 0;
    for &number in row {
        // A branch on blanks would be mispredicted, so four bytes are always written, and the
        // next number writes over those that were not needed.
        text[length..][..4].copy_from_slice(&WITH_COMMA[usize::from(number)]);
        length += 2 + usize::from(number > 9);
    }
    text[length - 1] = end;
    out.truncate(start + length);
}

/// Each number's digits and a comma, padded to four bytes. With 256 entries, a lookup needs no bounds check.
static WITH_COMMA: [[u8; 4]; 256] = {
    let mut all = [[b','; 4]; 256];
    let mut number = 0;
    while number < 100 {
        let [tens, ones] = [b'0' + number / 10, b'0' + number % 10];
        all[number as usize] = if number > 9 {
            [tens, ones, b',', 0]
        } else {
            [ones, b',', 0, 0]
        };
        number += 1;
    }
    all
};
