//! The bytes of a user's text, whatever saved them.

use crate::bad_input::{BadInput, refuse};

/// The most bytes in a file, a paste or a line of input.
pub const LARGEST: usize = 1 << 20;

pub fn check_size(bytes: usize) -> Result<(), BadInput> {
    if bytes > LARGEST {
        refuse!("it is over the limit of 1 MiB: leave out all that is not needed");
    }
    Ok(())
}

/// How the bytes of a text stand for its characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8, in which a stray byte is taken for Windows-1252, as an older Notepad saves it.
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
                let stray = |&byte: &u8| windows_1252(byte);
                let chunks = bytes.utf8_chunks();
                return chunks
                    .flat_map(|chunk| {
                        chunk
                            .valid()
                            .chars()
                            .chain(chunk.invalid().iter().map(stray))
                    })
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

/// The character that `byte` stands for in Western European Windows.
pub fn windows_1252(byte: u8) -> char {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let differs = byte
        .checked_sub(128)
        .and_then(|index| FROM_128.chars().nth(index.into()));
    differs.unwrap_or(byte.into())
}

pub fn decode(bytes: &[u8]) -> String {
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
        assert_eq!(decode(b"\x93\x805\x94"), "“€5”");
    }
}
