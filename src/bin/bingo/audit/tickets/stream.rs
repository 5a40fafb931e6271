//! Cuts a stream of text into lines, with no more than one of them in memory.

use std::io::{self, BufRead};

use super::unreadable;
use crate::bad_input::{BadInput, refuse};
use crate::formats::entries::plain;

/// Taken apart into its fields, a line needs up to 60 times its size.
pub const LONGEST_LINE: usize = 4 << 20;

/// The lines of the `input`, whatever ends them, in plain characters.
pub struct Lines<R> {
    input: R,
    /// How many empty lines have been read, and not given out yet.
    empty: usize,
    /// How many lines have been given out.
    count: usize,
}

impl<R: BufRead> Lines<R> {
    pub const fn of(input: R) -> Self {
        Self {
            input,
            empty: 0,
            count: 0,
        }
    }

    fn read_line(&mut self) -> Result<Option<String>, BadInput> {
        self.count += 1;
        if self.empty > 0 {
            self.empty -= 1;
            return Ok(Some(String::new()));
        }
        if self.input.fill_buf().map_err(unreadable)?.is_empty() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        loop {
            let buffer = self.input.fill_buf().map_err(unreadable)?;
            let end = buffer.iter().position(|byte| b"\n\r".contains(byte));
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length]);
            self.input.consume(length);
            if bytes.len() > LONGEST_LINE {
                refuse!(
                    "line {}: it is over the limit of 4 MiB: break it between tickets",
                    self.count
                );
            }
            if end.is_some() || length == 0 {
                break;
            }
        }
        self.read_line_end().map_err(unreadable)?;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_end_matches(['\0', '\x1a']);
        Ok(Some(if text.is_ascii() {
            text.to_owned()
        } else {
            plain(text).replace(['│', '┃', '║'], "|")
        }))
    }

    /// Each CR ends a line, unless an LF follows them: a file converted twice has CR CR LF.
    fn read_line_end(&mut self) -> io::Result<()> {
        let mut returns: usize = 0;
        while self.skip(b'\r')? {
            returns += 1;
        }
        if !self.skip(b'\n')? {
            self.empty = returns.saturating_sub(1);
        }
        Ok(())
    }

    /// Passes over the next byte if it is this one, and says whether it was.
    fn skip(&mut self, byte: u8) -> io::Result<bool> {
        let is_next = self.input.fill_buf()?.first() == Some(&byte);
        self.input.consume(is_next.into());
        Ok(is_next)
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String, BadInput>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Read};

    use super::*;

    #[test]
    fn any_line_end_is_found_wherever_the_buffer_ends() {
        for size in 1..12 {
            let input = BufReader::with_capacity(size, "é\nb\r\nc\r\r\nd\r\re\n\nf\x1a".as_bytes());
            let lines: Result<Vec<String>, _> = Lines::of(input).collect();
            assert_eq!(lines.unwrap(), ["é", "b", "c", "d", "", "e", "", "f"]);
        }
    }

    #[test]
    fn an_endless_line_is_refused_at_the_limit() {
        let input = BufReader::new(b"title\r".chain(io::repeat(b',')));
        let refusal = Lines::of(input).nth(1).unwrap().unwrap_err().0;
        assert!(refusal.starts_with("line 2: it is over the limit of 4 MiB"));
    }
}
