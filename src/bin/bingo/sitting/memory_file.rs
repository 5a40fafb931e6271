//! The file that remembers the two-player game. No failure here ever stops play.
//!
//! Two programs may have it in view at once. Each writes only over what it has itself read
//! and loaded, or written, so that neither undoes the other's play.

use std::path::PathBuf;

use anyhow::bail;

use crate::duel::memory::{self, Memory, Unreadable};
use crate::store::state_file::StateFile;
use crate::text::{printable, shown};

pub struct MemoryFile {
    file: StateFile,
    /// The file's bytes that this program may write over.
    ours: Vec<u8>,
    /// What was last given to be saved, to tell whether it has changed.
    last_given: Vec<u8>,
    failure: Option<anyhow::Error>,
}

/// What an earlier run, or another bingo, has left in the file, which this one has not yet loaded.
pub struct StoredGame {
    pub memory: Memory,
    pub bytes: Vec<u8>,
}

impl MemoryFile {
    pub const fn new(path: PathBuf) -> Self {
        Self {
            file: StateFile::new(path),
            ours: Vec::new(),
            last_given: Vec::new(),
            failure: None,
        }
    }

    /// Why nothing is being remembered, if that is so.
    pub fn failure(&self) -> Option<String> {
        let cause = printable(&format!("{:#}", self.failure.as_ref()?));
        Some(format!(
            "Two-player games are not remembered: {}: {cause}.",
            shown(self.file.path())
        ))
    }

    /// Says so if the last save was found damaged, and the one before it was opened instead.
    pub fn passed_over(&self) -> Option<String> {
        Some(format!(
            "The last move saved in {} was damaged, so the games and records are as they were before it.",
            shown(&self.file.damaged_draft()?)
        ))
    }

    /// Reads the file. One that is damaged has no news, and gives a warning.
    pub fn news(&mut self) -> Option<StoredGame> {
        self.read().unwrap_or_else(|cause| {
            self.failure = Some(cause);
            None
        })
    }

    /// Notes that the [`StoredGame`] with these `bytes` has been loaded, so that it may now be written over.
    pub fn accept(&mut self, bytes: Vec<u8>) {
        (self.ours, self.failure) = (bytes, None);
    }

    /// Makes the next save do nothing if it is of these same `bytes`.
    pub fn write_only_if_not(&mut self, bytes: Vec<u8>) {
        self.last_given = bytes;
    }

    /// Takes the file for this program, unless another is using it.
    pub fn lock(&mut self) -> bool {
        self.file.lock().is_ok()
    }

    /// Saves the `bytes` if they have changed. After a failure, the same bytes are tried again if that `is_worth_a_retry`.
    pub fn save(&mut self, bytes: Vec<u8>, is_worth_a_retry: bool) {
        if bytes != self.last_given || self.failure.is_some() && is_worth_a_retry {
            self.failure = self.write(&bytes).err();
            self.last_given = bytes;
        }
    }

    /// Waits until the disk has what was last saved. Waiting is slow, so it is left until the frame is out.
    pub fn sync(&mut self) {
        if let Err(cause) = self.file.sync() {
            self.failure = Some(cause.into());
        }
    }

    fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        // Reading first leaves no lock file beside one that is damaged.
        self.read()?;
        // If another program has the lock, it is playing, so nothing in the file may be written over any more.
        self.file.lock().inspect_err(|_| self.ours.clear())?;
        if self.read()?.is_some_and(|news| news.memory.holds_play()) {
            bail!(
                "another bingo has played since, so on the home screen choose its game or a new one"
            );
        }
        self.file.replace(bytes)?;
        self.ours = bytes.to_vec();
        Ok(())
    }

    fn read(&mut self) -> anyhow::Result<Option<StoredGame>> {
        let bytes = self.file.read()?;
        if bytes == self.ours {
            return Ok(None);
        }
        match memory::read(&bytes) {
            Err(Unreadable::Damaged(_)) if self.file.pass_over_draft() => self.read(),
            memory => Ok(Some(StoredGame {
                memory: memory?,
                bytes,
            })),
        }
    }
}
