//! A saved game's open file, which one hall may write while any program reads it.
//!
//! On an SMB share an exclusive lock also keeps readers out, so that lock is taken on an empty `.lock` file
//! beside the record. Release 1.1 ignores that file and locks the record itself. To keep 1.1 out, the record
//! has a shared lock too. That is released during each write, since on SMB it would block our own writes.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use same_file::Handle;

use super::lock::Lock;
use super::paths::{behind_links, folder_of};
use crate::platform;
use crate::text::shown;

pub struct RecordFile {
    record: Lock,
    /// The lock on the `.lock` file, and its path. It is `None` if that file cannot be made.
    alongside: Option<(Lock, PathBuf)>,
}

impl RecordFile {
    /// Opens or makes the file at `path`.
    pub fn take(path: &Path) -> anyhow::Result<Self> {
        match Self::try_take(path) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => bail!(
                "{} is in use by another bingo hall: quit that one, or play with --save and another file",
                shown(path)
            ),
            taken => taken.with_context(|| format!("cannot open {}", shown(path))),
        }
    }

    fn try_take(path: &Path) -> io::Result<Self> {
        let record = Lock::take(path)?;
        let lock_path = behind_links(path)?.with_added_extension("lock");
        let alongside = match Lock::take(&lock_path) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Err(error),
            lock => lock.ok().map(|lock| (lock, lock_path)),
        };
        platform::share_lock(record.file())?;
        platform::sync_folder(folder_of(path));
        Ok(Self { record, alongside })
    }

    pub const fn file(&self) -> &File {
        self.record.file()
    }

    /// Whether `path` still leads to this file. Both are looked up afresh, since on a Mac's
    /// FAT or exFAT stick a file's identity changes at its first write.
    pub fn is_at(&self, path: &Path) -> bool {
        let open = self.file().try_clone().and_then(Handle::from_file);
        matches!((open, Handle::from_path(path)), (Ok(open), Ok(named)) if open == named)
    }

    pub fn write(&self, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
        let _ = self.file().unlock();
        let written = write(self.file());
        platform::share_lock(self.file()).and(written)
    }
}

impl Drop for RecordFile {
    fn drop(&mut self) {
        if let Some((_, path)) = &self.alongside {
            let _ = fs::remove_file(path);
        }
    }
}
