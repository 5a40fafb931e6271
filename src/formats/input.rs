//! Text from a user's file, whatever saved it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::text::shown;
use crate::bad_input::{BadInput, refuse};

/// The most bytes in a file, a paste or a line of input.
pub const LARGEST: usize = 1 << 20;

pub fn check_size(bytes: usize) -> Result<(), BadInput> {
    if bytes > LARGEST {
        refuse!("it is over the limit of 1 MiB: give just the numbers");
    }
    Ok(())
}

/// Runs `parse` on `value`, or on the text of FILE if `value` is `@FILE`.
pub fn parse_or_load<T>(value: &str, parse: impl FnOnce(&str) -> Result<T, BadInput>) -> Result<T, BadInput> {
    let Some(path) = value.strip_prefix('@').map(typed_path) else {
        return parse(value);
    };
    load(&path).and_then(|text| parse(&text)).map_err(|error| error.within(shown(&path)))
}

/// A path in a place where no shell has expanded `~`.
pub fn typed_path(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

fn load(path: &Path) -> Result<String, BadInput> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST as u64 + 1).read_to_end(&mut bytes));
    if let Err(error) = read {
        refuse!("cannot read it: {error}; check the path");
    }
    check_size(bytes.len())?;
    let text = decode(&bytes);
    if text.trim_end_matches('\0').contains('\0') {
        refuse!("it is not a text file: save it as CSV or plain text");
    }
    Ok(text)
}

/// How the bytes of a text stand for its characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8. Other encodings of this kind keep their digits, which is all that matters here.
    Bytes,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// Tells it by the `start` of a text, with or without a byte-order mark.
    pub const fn of(start: &[u8]) -> Self {
        match start {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => Self::Utf16Be,
            _ => Self::Bytes,
        }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        let unit = match self {
            Self::Utf16Le => u16::from_le_bytes,
            Self::Utf16Be => u16::from_be_bytes,
            Self::Bytes => {
                let stray = |byte: &u8| char::from(*byte);
                let chunks = bytes.utf8_chunks();
                return chunks
                    .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(stray)))
                    .collect();
            }
        };
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    }

    /// Whether `bytes` end with the end of a line.
    pub fn ends_a_line(self, bytes: &[u8]) -> bool {
        match (self, bytes) {
            (Self::Bytes, [.., b'\n' | b'\r']) => true,
            (Self::Utf16Le, [.., b'\n' | b'\r', 0]) | (Self::Utf16Be, [.., 0, b'\n' | b'\r']) => {
                bytes.len().is_multiple_of(2)
            }
            _ => false,
        }
    }
}

fn decode(bytes: &[u8]) -> String {
    Encoding::of(bytes).decode(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_encodings_give_the_same_digits() {
        assert_eq!(decode(b"\xff\xfe1\x002\x00"), "\u{feff}12");
        assert_eq!(decode(b"\xfe\xff\x001\x002"), "\u{feff}12");
        assert_eq!(decode(b"1\x002\x00"), "12");
        assert_eq!(decode(b"\x001\x002"), "12");
        assert_eq!(decode(b"Zo\xeb\xa012"), "Zoë\u{a0}12");
    }
}
