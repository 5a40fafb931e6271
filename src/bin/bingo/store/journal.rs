//! The saved game's file: locked, synced, and never overwritten by mistake.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::paths::folder_of;
use super::record_file::RecordFile;
use crate::bad_input::{BadInput, refuse};
use crate::platform;
use crate::text::shown;

/// The largest record that is read. No night comes near it, since a ball takes about 75 bytes.
pub const LARGEST: u64 = 16 << 20;

pub struct Journal {
    path: PathBuf,
    /// The locked file, once there is one.
    file: Option<RecordFile>,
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
            file: None,
            ours: Vec::new(),
            is_synced: true,
            to_keep: Vec::new(),
        };
        let path = &journal.path;
        if is_there(path)? {
            journal.ours = read_all(journal.file.insert(RecordFile::take(path)?).file(), path)?;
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
        // If the open file has been moved or replaced, let it go and open whatever is at the path now.
        self.file.take_if(|open| !open.is_at(&self.path));
        let open = match &mut self.file {
            Some(open) => open,
            none => none.insert(RecordFile::take(&self.path)?),
        };
        while let Some((path, old)) = self.to_keep.last() {
            write_copy(path, old).with_context(|| format!("cannot write {}", shown(path)))?;
            self.to_keep.pop();
        }
        let found = read_all(open.file(), &self.path)?;
        if !self.ours.starts_with(&found) {
            bail!("another program has changed the file, so move it away");
        }
        if found == record && self.is_synced {
            return Ok(());
        }
        let sound = found
            .iter()
            .zip(record)
            .take_while(|(old, new)| old == new)
            .count();
        open.write(|mut file| {
            file.set_len(sound as u64)?;
            (self.ours, self.is_synced) = (record.to_vec(), false);
            file.seek(SeekFrom::Start(sound as u64))?;
            file.write_all(&record[sound..])
        })?;
        platform::sync(open.file())?;
        self.is_synced = true;
        Ok(())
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

fn read_all(mut file: &File, path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = file
        .rewind()
        .and_then(|()| file.take(LARGEST).read_to_end(&mut bytes));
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
