//! The saved game's file: locked, synced, and never overwritten by mistake.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::atomic::{self, Existing};
use super::lock::Lock;
use super::paths::{behind_links, folder_of};
use crate::bad_input::{BadInput, refuse};
use crate::platform;
use crate::text::shown;

/// The largest record that is read. No night comes near it, since a ball takes about 75 bytes.
pub const LARGEST: u64 = 16 << 20;

pub struct Journal {
    path: PathBuf,
    /// The lock, once there is a file to guard.
    lock: Option<LockFile>,
    /// What was last read from the file or written to it. After a failed write the file
    /// holds only the start of this. Anything else in it is from another program.
    ours: Vec<u8>,
    is_synced: bool,
    /// Earlier games, which must be safe in files of their own before this one is reused.
    to_keep: Vec<(PathBuf, Vec<u8>)>,
}

impl Journal {
    /// Locks and reads the file, if there is one. Nothing is written yet.
    pub fn open(path: PathBuf) -> anyhow::Result<(Self, Vec<u8>)> {
        let mut journal = Self {
            path,
            lock: None,
            ours: Vec::new(),
            is_synced: true,
            to_keep: Vec::new(),
        };
        if is_there(&journal.path)? {
            journal.ours = read_all(&journal.open_for_adding()?, &journal.path)?;
        }
        let bytes = journal.ours.clone();
        Ok((journal, bytes))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes the next save copy the `old` record to a numbered file of its own. Returns that file's path.
    pub fn keep(&mut self, old: &[u8]) -> PathBuf {
        let mut numbered = (1_u64..).map(|number| {
            let mut name = self.path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}.jsonl"));
            self.path.with_file_name(name)
        });
        let is_free = |path: &PathBuf| {
            // An empty file is left from a copy that was interrupted, so its name can be used again.
            let is_unused = path
                .symlink_metadata()
                .map_or(true, |found| found.is_file() && found.len() == 0);
            is_unused && self.to_keep.iter().all(|(taken, _)| taken != path)
        };
        let path = numbered.find(is_free).expect("the numbers do not end");
        self.to_keep.push((path.clone(), old.to_vec()));
        path
    }

    pub const fn has_games_to_keep(&self) -> bool {
        !self.to_keep.is_empty()
    }

    /// The earlier records that have no file of their own yet, oldest first.
    pub fn games_to_keep(&self) -> impl Iterator<Item = &[u8]> {
        self.to_keep.iter().map(|(_, bytes)| bytes.as_slice())
    }

    /// Makes the file hold `record`, writing only what it lacks. After a failure, call it again.
    pub fn save(&mut self, record: &[u8]) -> anyhow::Result<()> {
        // Opening a pipe would wait for its other end.
        if fs::metadata(&self.path).is_ok_and(|found| !found.is_file()) {
            bail!("something that is not a file has taken its place, so move that away");
        }
        let mut file = self.open_for_adding()?;
        while let Some((path, old)) = self.to_keep.last() {
            write_copy(path, old).with_context(|| format!("cannot write {}", shown(path)))?;
            self.to_keep.pop();
        }
        let found = read_all(&file, &self.path)?;
        if !self.ours.starts_with(&found) {
            bail!("another program has changed the file, so move it away");
        }
        if found == record && self.is_synced {
            return Ok(());
        }
        if let Some(rest) = record.strip_prefix(found.as_slice()) {
            (self.ours, self.is_synced) = (record.to_vec(), false);
            file.write_all(rest)?;
            platform::sync(&file)?;
            if found.is_empty() {
                platform::sync_folder(folder_of(&self.path));
            }
        } else {
            // Writing over the old lines in place would lose them all in a crash.
            drop(file);
            atomic::write_by_renaming(&self.path, Existing::Replace, |out| out.write_all(record))?;
            self.ours = record.to_vec();
        }
        self.is_synced = true;
        Ok(())
    }

    /// Locks the file and opens it, making it if need be.
    fn open_for_adding(&mut self) -> anyhow::Result<File> {
        if self.lock.as_ref().is_none_or(|lock| !lock.path.exists()) {
            self.lock = None;
            self.lock = LockFile::beside(&self.path)?;
        }
        let mut options = File::options();
        let file = options.read(true).write(true).create(true).truncate(false);
        file.open(&self.path)
            .with_context(|| format!("cannot open {}", shown(&self.path)))
    }
}

/// An empty file beside the record, which keeps a second hall out. A lock on the record itself
/// would keep readers out too, on an SMB share.
struct LockFile {
    path: PathBuf,
    _lock: Lock,
}

impl LockFile {
    /// Gives `None` where no such file can be made, since playing on is better than not playing.
    fn beside(record: &Path) -> anyhow::Result<Option<Self>> {
        let taken = behind_links(record).and_then(|record| {
            let path = record.with_added_extension("lock");
            Lock::take(&path).map(|_lock| Self { path, _lock })
        });
        match taken {
            Err(error) if error.kind() == ErrorKind::WouldBlock => bail!(
                "{} is in use by another bingo hall: quit that one, or play with --save and another file",
                shown(record)
            ),
            taken => Ok(taken.ok()),
        }
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Reads the file without locking it, so that a game can be read while it is being played.
pub fn peek(path: &Path) -> anyhow::Result<Vec<u8>> {
    if !is_there(path)? {
        return Ok(Vec::new());
    }
    read_all(
        &File::open(path).with_context(|| format!("cannot open {}", shown(path)))?,
        path,
    )
}

/// Whether a file exists at `path`. Refuses anything there that cannot be a saved game.
fn is_there(path: &Path) -> Result<bool, BadInput> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() || found.len() > LARGEST => refuse!(
            "{} is not a saved game, which is a plain file of 16 MiB at most: give --save another file",
            shown(path)
        ),
        found => Ok(found.is_ok()),
    }
}

fn read_all(file: &File, path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = file.take(LARGEST).read_to_end(&mut bytes);
    read.map(|_| bytes)
        .with_context(|| format!("cannot read {}", shown(path)))
}

/// Writes straight to `path`, since a kill would leave a temporary file behind.
/// The original is not touched until this is done.
fn write_copy(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path
        .symlink_metadata()
        .is_ok_and(|found| !found.is_file() || found.len() > 0)
    {
        return Err(ErrorKind::AlreadyExists.into());
    }
    let mut file = File::create(path)?;
    if let Err(error) = file.write_all(bytes).and_then(|()| platform::sync(&file)) {
        let _ = fs::remove_file(path);
        return Err(error);
    }
    platform::sync_folder(folder_of(path));
    Ok(())
}
