//! What a party keeps in private: its secret, its guests' tokens and their marks. See `docs/formats.md`.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::rules::Party;
use crate::bad_input::{BadInput, refuse};
use crate::hall::clock::Time;
use crate::secret::Secret;
use crate::store::format::{Format, Header};
use crate::store::paths::folder_of;
use crate::store::state_file::StateFile;
use crate::text::shown;

const FORMAT: Format = Format {
    name: "bingo-party",
    version: 2,
};

#[derive(Serialize, Deserialize)]
pub struct SavedParty {
    #[serde(flatten)]
    header: Header,
    pub secret: Secret,
    /// The address that is listened on.
    pub address: String,
    /// The link that the host shows, for the room's screen. With no network there is none.
    pub link: Option<String>,
    pub changed_at: Time,
    pub party: Party,
}

impl SavedParty {
    pub fn new(secret: Secret, party: Party, now: Time) -> Self {
        Self {
            header: FORMAT.header(),
            secret,
            address: String::new(),
            link: None,
            changed_at: now,
            party,
        }
    }
}

pub fn read(path: &Path) -> Result<Option<SavedParty>, BadInput> {
    PartyFile::new(path.to_owned()).read()
}

pub struct PartyFile {
    file: StateFile,
    written: Vec<u8>,
}

impl PartyFile {
    pub const fn new(path: PathBuf) -> Self {
        Self {
            file: StateFile::new(path),
            written: Vec::new(),
        }
    }

    /// A damaged draft is passed over for the file itself, which is only a moment older.
    pub fn read(&mut self) -> Result<Option<SavedParty>, BadInput> {
        let file = shown(self.file.path());
        let bytes = self
            .file
            .read()
            .map_err(|error| BadInput(format!("cannot read {file}: {error:#}")))?;
        if bytes.trim_ascii().is_empty() {
            return Ok(None);
        }
        match FORMAT.read(&bytes, &file)? {
            Some(saved) => Ok(Some(saved)),
            None if self.file.pass_over_draft() => self.read(),
            None => refuse!(
                "{file}, the list of the phones, is damaged: delete it, and have the guests scan again and ask for their tickets"
            ),
        }
    }

    /// Writes the party if it has changed. No kill can then lose it.
    pub fn write(&mut self, saved: &mut SavedParty, now: Time) -> anyhow::Result<()> {
        if serde_json::to_vec(saved)? != self.written {
            (saved.header, saved.changed_at) = (FORMAT.header(), now);
            let bytes = serde_json::to_vec(saved)?;
            fs::create_dir_all(folder_of(self.file.path()))?;
            self.file.replace(&[&bytes[..], b"\n"].concat())?;
            self.written = bytes;
        }
        Ok(())
    }

    /// Waits for the disk, so that a power cut cannot lose it either.
    pub fn sync(&self) -> anyhow::Result<()> {
        Ok(self.file.sync()?)
    }

    pub fn delete(self) -> anyhow::Result<()> {
        self.sync()?;
        Ok(fs::remove_file(self.file.path())?)
    }
}
