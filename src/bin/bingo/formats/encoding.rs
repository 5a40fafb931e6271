//! The bytes of a user's text, whatever saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::bad_input::{BadInput, refuse};

/// The most bytes in a file, a paste or a line of input.
pub const LARGEST: usize = 1 << 20;

pub fn check_size(bytes: usize) -> Result<(), BadInput> {
    if bytes > LARGEST {
        refuse!("it is over the limit of 1 MiB: leave out all that is not needed");
    }
    Ok(())
}

/// Guesses a text's encoding from its `start`. When decoding, a byte-order mark overrules the guess.
pub fn encoding_of(start: &[u8]) -> &'static Encoding {
    match start {
        // The detector never names UTF-16, which we promise to read even without its mark.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(start, false);
            // Without the hint of a Western country, a short text's £ is taken for Ł.
            detector.guess(Some(b"uk"), Utf8Detection::Allow)
        }
    }
}

pub fn decode(bytes: &[u8]) -> String {
    encoding_of(bytes).decode(bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_encodings_give_the_same_text() {
        assert_eq!(decode(b"\xff\xfe1\x002\x00"), "12");
        assert_eq!(decode(b"\xfe\xff\x001\x002"), "12");
        assert_eq!(decode(b"1\x002\x00"), "12");
        assert_eq!(decode(b"\x001\x002"), "12");
        assert_eq!(decode(b"Zo\xeb\xa012"), "Zoë\u{a0}12");
        assert_eq!(decode(b"\x93\x805\x94"), "“€5”");
        assert_eq!(decode(b"worth = \"\xa35\""), "worth = \"£5\"");
    }

    #[test]
    fn a_russian_spreadsheet_is_read_in_its_own_code_page() {
        let saved = b"11;\xc1\xe0\xf0\xe0\xe1\xe0\xed\xed\xfb\xe5 \xef\xe0\xeb\xee\xf7\xea\xe8\r\n";
        assert_eq!(decode(saved), "11;Барабанные палочки\r\n");
    }
}
