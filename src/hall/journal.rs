//! The saved game's file: locked, synced, and never overwritten by mistake.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use same_file::Handle;

use crate::bad_input::refuse;
use crate::formats::output::{self, Existing, folder_of};
use crate::formats::text::shown;
use crate::platform;

/// Far more than any night: a ball takes 45 bytes.
const LARGEST: u64 = 16 << 20;

pub struct Journal {
    path: PathBuf,
    /// The locked file, once there is one.
    file: Option<Handle>,
    /// What the file is known to start with.
    on_disk: Vec<u8>,
    /// Earlier games, which must be safe in files of their own before this one is reused.
    to_keep: Vec<(PathBuf, Vec<u8>)>,
}

impl Journal {
    /// Locks and reads the file, if there is one. Nothing is written yet.
    pub fn open(path: PathBuf) -> anyhow::Result<(Self, Vec<u8>)> {
        let mut journal = Self { path, file: None, on_disk: Vec::new(), to_keep: Vec::new() };
        let path = &journal.path;
        if let Some(file) = open_existing(path, true)? {
            // Where the file system has no locks, playing on is better than not playing.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!(
                    "{} is in use by another bingo hall: quit that one, or play with --save and another file",
                    shown(path)
                );
            }
            journal.on_disk = read_all(&file, path)?;
            journal.file = Some(Handle::from_file(file)?);
        }
        let bytes = journal.on_disk.clone();
        Ok((journal, bytes))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Has the next save put the `old` record into a file of its own, and says which.
    pub fn keep(&mut self, old: &[u8]) -> Option<PathBuf> {
        let numbered = (1_u64..).map(|number| {
            let mut name = self.path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}.jsonl"));
            self.path.with_file_name(name)
        });
        let mut free = numbered.filter(|path| {
            path.symlink_metadata().is_err() && self.to_keep.iter().all(|(taken, _)| taken != path)
        });
        let path = free.next()?;
        self.to_keep.push((path.clone(), old.to_vec()));
        Some(path)
    }

    /// Makes the file hold `record`, writing only what it lacks. After a failure, call it again.
    pub fn save(&mut self, record: &[u8]) -> io::Result<()> {
        let named = Handle::from_path(&self.path).ok();
        let file = match &mut self.file {
            Some(file) if named.as_ref() == Some(file) => file,
            // Not made yet, or deleted since: what went into it would be lost.
            file => {
                self.on_disk.clear();
                file.insert(create(&self.path)?)
            }
        };
        while let Some((path, old)) = self.to_keep.last() {
            output::write_whole(path, Existing::Keep, |file| file.write_all(old))
                .map_err(|error| io::Error::other(format!("{error:#}")))?;
            self.to_keep.pop();
        }
        let file = file.as_file_mut();
        let length = file.metadata()?.len();
        let same = self.on_disk.iter().zip(record).take_while(|(old, new)| old == new);
        let sound = same.count().min(length as usize);
        if sound == record.len() && length == sound as u64 {
            return Ok(());
        }
        self.on_disk.truncate(sound);
        file.set_len(sound as u64)?;
        file.seek(SeekFrom::Start(sound as u64))?;
        file.write_all(&record[sound..])?;
        file.sync_data()?;
        self.on_disk.extend(&record[sound..]);
        Ok(())
    }
}

/// The file's bytes, without its lock, so that a game being played can be read.
pub fn peek(path: &Path) -> anyhow::Result<Vec<u8>> {
    open_existing(path, false)?.map_or(Ok(Vec::new()), |file| read_all(&file, path))
}

fn open_existing(path: &Path, write: bool) -> anyhow::Result<Option<File>> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() || found.len() > LARGEST => {
            refuse!(
                "{} is not a saved game, which is a plain file of 16 MiB at most: give --save another file",
                shown(path)
            )
        }
        Ok(_) => File::options()
            .read(true)
            .write(write)
            .open(path)
            .map(Some)
            .with_context(|| format!("cannot open {}", shown(path))),
        Err(_) => Ok(None),
    }
}

fn read_all(file: &File, path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(LARGEST).read_to_end(&mut bytes).with_context(|| format!("cannot read {}", shown(path)))?;
    Ok(bytes)
}

fn create(path: &Path) -> io::Result<Handle> {
    fs::create_dir_all(folder_of(path))?;
    let file = File::options().read(true).write(true).create_new(true).open(path)?;
    if let Err(error @ TryLockError::WouldBlock) = file.try_lock() {
        return Err(error.into());
    }
    platform::sync_folder(folder_of(path));
    Handle::from_file(file)
}
