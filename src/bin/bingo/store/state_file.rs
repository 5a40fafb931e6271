//! A small file that is replaced whole each time, by one program at a time.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::atomic;
use super::lock::Lock;

const LARGEST: u64 = 1 << 20;

pub struct StateFile {
    path: PathBuf,
    /// The lock is on a `.lock` file beside this one, since replacing a file would lose a lock on it.
    lock: Option<Lock>,
}

impl StateFile {
    pub const fn new(path: PathBuf) -> Self {
        Self { path, lock: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's bytes, which are empty if there is no file. This needs no lock.
    pub fn read(&self) -> anyhow::Result<Vec<u8>> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(error.into()),
            // Reading a pipe would wait for its other end.
            Ok(found) if !found.is_file() || found.len() > LARGEST => {
                bail!("it is not a plain file of 1 MiB at most, so move it away")
            }
            Ok(_) => Ok(fs::read(&self.path)?),
        }
    }

    /// Keeps any other bingo from replacing the file until this program ends.
    pub fn lock(&mut self) -> anyhow::Result<()> {
        if self.lock.is_some() {
            return Ok(());
        }
        match Lock::take(&self.path.with_extension("lock")) {
            Ok(lock) => self.lock = Some(lock),
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                bail!("another bingo is using it, so quit that one")
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Replaces the file. After a kill or a power cut, it holds either these `bytes` or what it held before.
    pub fn replace(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.lock()?;
        if fs::metadata(&self.path).is_ok_and(|found| found.permissions().readonly()) {
            bail!("it is read-only, so allow writing to it");
        }
        Ok(atomic::rewrite(&self.path, bytes)?)
    }
}
