//! One line of text, set and measured.

use std::sync::Arc;

use super::shaping::{Shaped, han_language, shape};
use super::{fonts, helvetica};
use crate::bad_input::BadInput;

/// The height of digits and capitals, as a share of the size.
pub const CAP_HEIGHT: f32 = 0.71;

#[derive(Clone, Debug)]
pub enum Line {
    /// Western European text in Helvetica's encoding, for which a PDF needs no embedded font.
    Western(Vec<u8>),
    Shaped(Arc<Shaped>),
}

impl Line {
    /// The program's own words and numbers, which are ASCII.
    pub fn plain(text: impl ToString) -> Self {
        Self::Western(text.to_string().into_bytes())
    }

    /// A user's words, in any script that there is a font for.
    pub fn set(text: &str) -> Result<Self, BadInput> {
        Self::set_in(han_language(text), text)
    }

    /// Sets part of a longer text, in the `language` that was worked out from the whole.
    pub fn set_in(language: &str, text: &str) -> Result<Self, BadInput> {
        match text.chars().map(helvetica::code).collect() {
            Some(codes) => Ok(Self::Western(codes)),
            None => Ok(Self::Shaped(Arc::new(shape(text, language, &fonts::find)?))),
        }
    }

    /// Its width at size 1.
    pub fn width(&self) -> f32 {
        match self {
            Self::Western(codes) => helvetica::width(codes),
            Self::Shaped(shaped) => shaped.width,
        }
    }
}
