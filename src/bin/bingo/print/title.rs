use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::font;
use crate::bad_input::{BadInput, refuse};
use crate::text::{printable, quoted};

/// The words at the top of each ticket, in the font's encoding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Title(Vec<u8>);

impl Title {
    const LONGEST: usize = 200;

    /// The lines, three at most, and the size at which it is largest in a box.
    pub(super) fn fit(&self, width: f32, height: f32, largest: f32) -> (Vec<&[u8]>, f32) {
        let sized = |count: usize| {
            let lines = self.lines(count);
            let widest = lines
                .iter()
                .map(|line| font::width(line))
                .fold(0.0, f32::max);
            let size = largest.min(height / lines.len() as f32).min(width / widest);
            (lines, size)
        };
        [2, 3].map(sized).into_iter().fold(
            sized(1),
            |best, next| if next.1 > best.1 { next } else { best },
        )
    }

    /// Breaks it at the spaces nearest to `count` equal parts.
    fn lines(&self, count: usize) -> Vec<&[u8]> {
        let mut lines = Vec::new();
        let mut rest = self.0.as_slice();
        for left in (2..=count).rev() {
            let spaces = (0..rest.len()).filter(|&at| rest[at] == b' ');
            if let Some(at) = spaces.min_by_key(|at| at.abs_diff(rest.len() / left)) {
                lines.push(&rest[..at]);
                rest = &rest[at + 1..];
            }
        }
        lines.push(rest);
        lines
    }
}

/// A blank title is `BINGO`.
impl FromStr for Title {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let text = Some(text.trim())
            .filter(|text| !text.is_empty())
            .unwrap_or("BINGO");
        // A Mac may type é as e and an accent, and the font has only the whole letter.
        let letters: Vec<char> = text
            .nfc()
            .map(|c| if c.is_whitespace() { ' ' } else { c })
            .collect();
        if letters.len() > Self::LONGEST {
            refuse!(
                "{} is too long for a title: use {} characters at most",
                quoted(text),
                Self::LONGEST
            );
        }
        let code = |c: char| match font::code(c) {
            Some(code) => Ok(code),
            None => refuse!(
                "the tickets' font has no \"{}\" (U+{:04X}): use Western European letters",
                printable(&c.to_string()),
                u32::from(c)
            ),
        };
        letters
            .into_iter()
            .map(code)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_encoded_as_windows_1252() {
        assert_eq!(
            "Cafe\u{301} – 5€ Ÿ".parse(),
            Ok(Title(b"Caf\xe9 \x96 5\x80 \x9f".to_vec()))
        );
        for (text, named) in [
            ("Łódź", "\"Ł\" (U+0141)"),
            ("a\0", "(U+0000)"),
            ("a\x1b", "\"�\" (U+001B)"),
        ] {
            assert!(text.parse::<Title>().unwrap_err().0.contains(named));
        }
    }

    #[test]
    fn a_long_one_is_broken_and_shrunk_into_its_box() {
        // Digits are 0.556 wide: ten of them fill 55.6 points at size 10.
        let title: Title = "0123456789 0123456789".parse().unwrap();
        assert_eq!(
            title.fit(500.0, 30.0, 12.0),
            (vec![&b"0123456789 0123456789"[..]], 12.0)
        );
        let (lines, size) = title.fit(55.6, 30.0, 12.0);
        assert_eq!(lines, [b"0123456789"; 2]);
        assert!((size - 10.0).abs() < 1e-3);
    }
}
