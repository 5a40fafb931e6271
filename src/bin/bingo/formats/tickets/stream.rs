//! A stream of text as UTF-8, whatever it was saved as, and of a limited size.

use std::io::{self, Cursor, Read};

use crate::bad_input::BadInput;
use crate::formats::encoding::Encoding;

const LARGEST: u64 = 2 << 30;
const CHUNK: u64 = 1 << 16;

pub struct Utf8Stream<R> {
    input: R,
    /// It is known once something has been read.
    encoding: Option<Encoding>,
    chunk: Cursor<Vec<u8>>,
    total: u64,
}

impl<R> Utf8Stream<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            encoding: None,
            chunk: Cursor::default(),
            total: 0,
        }
    }
}

impl<R: Read> Read for Utf8Stream<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let mut bytes = Vec::with_capacity(CHUNK as usize);
            self.total += self.input.by_ref().take(CHUNK).read_to_end(&mut bytes)? as u64;
            if self.total > LARGEST {
                return Err(io::Error::other(
                    "it is over the limit of 2 GiB, so split it",
                ));
            }
            self.chunk = Cursor::new(
                match *self.encoding.get_or_insert_with(|| Encoding::of(&bytes)) {
                    Encoding::Bytes => bytes,
                    utf16 => utf16.decode(&bytes).into_bytes(),
                },
            );
        }
        self.chunk.read(out)
    }
}

pub fn unreadable(error: io::Error) -> BadInput {
    BadInput(format!("cannot read it: {error}"))
}
