//! Random text that lets its holder in.

use std::{fmt, io};

use rand::TryRng;
use rand::rngs::SysRng;
use serde::{Deserialize, Serialize};

/// No two of these can be mistaken for each other: there is no 0, 1, i, l or o.
const LETTERS: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
/// Short enough to type, and 49 bits.
const SHORT: usize = 10;
/// 128 bits.
const LONG: usize = 26;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Secret(String);

impl Secret {
    /// For a link, which people read and pass on.
    pub fn short() -> io::Result<Self> {
        Self::random(SHORT)
    }

    /// For a token, which tells one guest from all others.
    pub fn long() -> io::Result<Self> {
        Self::random(LONG)
    }

    fn random(length: usize) -> io::Result<Self> {
        let letter = |_| {
            let number = SysRng
                .try_next_u32()
                .map_err(|error| io::Error::other(error.to_string()))?;
            Ok(char::from(LETTERS[number as usize % LETTERS.len()]))
        };
        (0..length).map(letter).collect::<io::Result<_>>().map(Self)
    }
}

impl TryFrom<String> for Secret {
    type Error = &'static str;

    /// A phone's keyboard may have put in capitals.
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let text = text.to_ascii_lowercase();
        let is_one =
            [SHORT, LONG].contains(&text.len()) && text.bytes().all(|byte| LETTERS.contains(&byte));
        is_one.then_some(Self(text)).ok_or("not a secret")
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
