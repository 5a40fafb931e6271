//! The name and the version with which a stored JSON file begins.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::bad_input::{BadInput, refuse};

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub format: String,
    pub version: u64,
}

/// A kind of file whose later versions only add fields.
pub struct Format {
    pub name: &'static str,
    pub version: u64,
}

impl Format {
    pub fn header(&self) -> Header {
        Header {
            format: self.name.to_owned(),
            version: self.version,
        }
    }

    /// Reads the `json` of the `file` with this name. An older version only lacks fields. Gives `None` if it is damaged, since the cure
    /// for that depends on the file.
    pub fn read<T: DeserializeOwned>(
        &self,
        json: &[u8],
        file: &str,
    ) -> Result<Option<T>, BadInput> {
        let header = serde_json::from_slice::<Header>(json).ok();
        match header.filter(|header| header.format == self.name) {
            Some(Header { version, .. }) if (1..=self.version).contains(&version) => {
                Ok(serde_json::from_slice(json).ok())
            }
            Some(Header { version, .. }) if version > self.version => refuse!(
                "{file} is from a later version of bingo (format {version}, not {}), so upgrade to open it",
                self.version
            ),
            _ => Ok(None),
        }
    }
}
