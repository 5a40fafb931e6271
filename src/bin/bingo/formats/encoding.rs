//! The bytes of a user's text: UTF-8, or UTF-16 with its byte-order mark.

use encoding_rs::UTF_8;

use crate::bad_input::{BadInput, refuse};

/// The most bytes in a file, a paste or a line of input.
pub const LARGEST: usize = 1 << 20;

pub fn check_size(bytes: usize) -> Result<(), BadInput> {
    if bytes > LARGEST {
        refuse!("it is over the limit of 1 MiB: leave out all that is not needed");
    }
    Ok(())
}

/// Reads text whose words matter. The first line that is in another encoding is refused.
pub fn words(bytes: &[u8]) -> Result<String, BadInput> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    let is_unread = |c: char| c == '\0' || is_malformed && c == char::REPLACEMENT_CHARACTER;
    if let Some((before, _)) = text.trim_end_matches('\0').split_once(is_unread) {
        refuse!(
            "line {} is not UTF-8 text. In Notepad, choose Save As and the encoding UTF-8. \
             In Excel, save it as CSV UTF-8",
            before.replace("\r\n", "\n").split(['\r', '\n']).count()
        );
    }
    Ok(text.into_owned())
}

/// Reads text in which only the numbers matter, so its labels may be in any code page.
pub fn numbers(bytes: &[u8]) -> Result<String, BadInput> {
    let text = UTF_8.decode(bytes).0;
    if text.trim_end().trim_end_matches('\0').contains('\0') || text.starts_with("%PDF") {
        refuse!("it is not a text file in UTF-8: save it as CSV UTF-8, or as plain text");
    }
    Ok(text.into_owned())
}

/// `text` with plain line ends, and without what some editors put at its end.
pub fn with_plain_lines(text: &str) -> String {
    text.trim_end_matches(['\0', '\x1a'])
        .replace("\r\n", "\n")
        .replace(['\r', '\u{2028}', '\u{2029}'], "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf_8_and_marked_utf_16_give_the_same_text() {
        for saved in [
            &b"\xc3\xa91"[..],
            b"\xef\xbb\xbf\xc3\xa91",
            b"\xff\xfe\xe9\x001\x00",
            b"\xfe\xff\x00\xe9\x001",
        ] {
            assert_eq!(words(saved).unwrap(), "é1");
            assert_eq!(numbers(saved).unwrap(), "é1");
        }
    }

    #[test]
    fn words_in_any_other_encoding_are_refused_by_their_line() {
        for (saved, line) in [
            (&b"7 Andr\xe9"[..], 1),
            (b"1 a\r\n\r\n11;\xc1\xe0\xf0\r\n", 3),
            (b"1 a\rworth \xa35", 2),
            (b"1\x00 \x00a\x00", 1),
        ] {
            let refusal = words(saved).unwrap_err().0;
            assert!(
                refusal.starts_with(&format!("line {line} is not UTF-8")),
                "{refusal}"
            );
        }
    }

    #[test]
    fn numbers_keep_their_digits_beside_a_label_in_a_code_page() {
        assert_eq!(numbers(b"Zo\xeb12,\xc1\xe034").unwrap(), "Zo�12,��34");
        assert!(numbers(b"1\x002\x00").is_err());
    }
}
