//! The words at the top of each ticket.

use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::line::Line;
use super::shaping::han_language;
use crate::bad_input::{BadInput, refuse};
use crate::text::{LONGEST_TITLE, is_invisible, quoted};

pub const USUAL_TITLE: &str = "BINGO";

/// A title, set on one, two and three lines where its spaces allow, so that the best fit can be chosen.
#[derive(Clone, Debug)]
pub struct Title {
    letters: Vec<char>,
    settings: Vec<Vec<Line>>,
}

impl Title {
    fn new(letters: Vec<char>) -> Result<Self, BadInput> {
        let settings = (1..=3)
            .map(|count| lines(&letters, count))
            .collect::<Result<_, _>>()?;
        Ok(Self { letters, settings })
    }

    pub fn text(&self) -> String {
        self.letters.iter().collect()
    }

    /// The same title with these `words` put before it.
    pub fn after(self, words: &str) -> Result<Self, BadInput> {
        Self::new(words.chars().chain([' ']).chain(self.letters).collect())
    }

    /// Chooses the setting that can be printed largest in a box. Returns its lines and their size.
    pub(super) fn fit(&self, width: f32, height: f32, largest: f32) -> (&[Line], f32) {
        let mut best: (&[Line], f32) = (&[], 0.0);
        for lines in &self.settings {
            let widest = lines.iter().map(Line::width).fold(0.0, f32::max);
            let size = largest.min(height / lines.len() as f32).min(width / widest);
            if size > best.1 {
                best = (lines, size);
            }
        }
        best
    }
}

/// Breaks the `letters` at the spaces nearest to `count` equal parts.
fn lines(letters: &[char], count: usize) -> Result<Vec<Line>, BadInput> {
    let (mut lines, mut rest) = (Vec::new(), letters);
    for left in (2..=count).rev() {
        let spaces = (0..rest.len()).filter(|&at| rest[at] == ' ');
        if let Some(at) = spaces.min_by_key(|at| at.abs_diff(rest.len() / left)) {
            lines.push(&rest[..at]);
            rest = &rest[at + 1..];
        }
    }
    lines.push(rest);
    let language = han_language(&String::from_iter(letters));
    lines
        .into_iter()
        .map(|line| Line::set_in(language, &String::from_iter(line)))
        .collect()
}

/// A blank title is `BINGO`.
impl FromStr for Title {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let text = Some(text.trim())
            .filter(|text| !is_invisible(text))
            .unwrap_or(USUAL_TITLE);
        // A Mac may type é as e and an accent, and the font has only the whole letter.
        let letters: Vec<char> = text
            .nfc()
            .map(|c| if c.is_whitespace() { ' ' } else { c })
            .collect();
        if letters.len() > LONGEST_TITLE {
            refuse!(
                "{} is too long for a title: use {LONGEST_TITLE} characters at most",
                quoted(text)
            );
        }
        Self::new(letters)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_encoded_as_windows_1252() {
        let title: Title = "Cafe\u{301} – 5€ Ÿ".parse().unwrap();
        assert!(
            matches!(&title.settings[0][0], Line::Western(codes) if codes == b"Caf\xe9 \x96 5\x80 \x9f")
        );
        for (text, named) in [
            ("a\u{10ffff}", "(U+10FFFF)"),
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
        let (lines, size) = title.fit(500.0, 30.0, 12.0);
        assert_eq!((lines.len(), size), (1, 12.0));
        let (lines, size) = title.fit(55.6, 30.0, 12.0);
        assert_eq!(lines.len(), 2);
        assert!((size - 10.0).abs() < 1e-3);
    }
}
