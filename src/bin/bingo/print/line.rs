//! One line of text, set and measured.

use super::helvetica;
use crate::bad_input::{BadInput, refuse};
use crate::text::printable;

/// The height of digits and capitals, as a share of the size.
pub const CAP_HEIGHT: f32 = 0.71;

/// Text in the font's encoding.
#[derive(Clone, Debug, PartialEq)]
pub struct Line(Vec<u8>);

impl Line {
    /// The program's own words and numbers, which are ASCII.
    pub fn plain(text: impl ToString) -> Self {
        Self(text.to_string().into_bytes())
    }

    /// A user's words.
    pub fn set(text: &str) -> Result<Self, BadInput> {
        let code = |c: char| match helvetica::code(c) {
            Some(code) => Ok(code),
            None => refuse!(
                "the tickets' font has no \"{}\" (U+{:04X}): use Western European letters",
                printable(&c.to_string()),
                u32::from(c)
            ),
        };
        text.chars().map(code).collect::<Result<_, _>>().map(Self)
    }

    pub fn codes(&self) -> &[u8] {
        &self.0
    }

    /// Its width at size 1.
    pub fn width(&self) -> f32 {
        helvetica::width(&self.0)
    }
}
