//! A small file that is replaced whole each time, by one program at a time.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::atomic;
use super::lock::Lock;

const LARGEST: u64 = 1 << 20;

pub struct StateFile {
    path: PathBuf,
    /// The lock is on a `.lock` file beside this one, since replacing a file would lose a lock on it.
    lock: Option<Lock>,
    /// The bytes of a draft that looked whole, but which its reader could make no sense of.
    damaged: Option<Vec<u8>>,
}

impl StateFile {
    pub const fn new(path: PathBuf) -> Self {
        Self {
            path,
            lock: None,
            damaged: None,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's bytes, which are empty if there is no file. This needs no lock.
    pub fn read(&self) -> anyhow::Result<Vec<u8>> {
        self.whole_draft().map_or_else(|| read(&self.path), Ok)
    }

    /// A draft is newer than the file, unless a kill or a power cut has left it unfinished.
    fn whole_draft(&self) -> Option<Vec<u8>> {
        let draft = read(&atomic::draft_of(&self.path).ok()?).ok()?;
        let is_whole = draft.ends_with(b"\n") && !draft.contains(&0);
        (is_whole && self.damaged.as_ref() != Some(&draft)).then_some(draft)
    }

    /// If what was read is a draft, it is not read again, and never takes the file's place. Returns whether it was.
    pub fn pass_over_draft(&mut self) -> bool {
        let draft = self.whole_draft();
        draft.map(|draft| self.damaged = Some(draft)).is_some()
    }

    /// Where a draft was passed over, if one was.
    pub fn damaged_draft(&self) -> Option<PathBuf> {
        self.damaged.as_ref().and(atomic::draft_of(&self.path).ok())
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

    /// Replaces it with one line of `bytes`, which no kill can then lose. Until [`StateFile::sync`],
    /// a power cut may bring back what it held before.
    pub fn replace(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.lock()?;
        if fs::metadata(&self.path).is_ok_and(|found| found.permissions().readonly()) {
            bail!("it is read-only, so allow writing to it");
        }
        self.sync()?;
        Ok(atomic::write_draft(&self.path, bytes)?)
    }

    /// Waits until the disk has what it was last replaced with.
    pub fn sync(&self) -> io::Result<()> {
        if self.lock.is_some() && self.whole_draft().is_some() {
            atomic::finish_draft(&self.path)?;
        }
        Ok(())
    }
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error.into()),
        // Reading a pipe would wait for its other end.
        Ok(found) if !found.is_file() || found.len() > LARGEST => {
            bail!("it is not a plain file of 1 MiB at most, so move it away")
        }
        Ok(_) => Ok(fs::read(path)?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kill_before_the_sync_loses_nothing_and_a_torn_draft_is_passed_over() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("duel.json");
        for line in [b"1\n", b"2\n"] {
            StateFile::new(path.clone()).replace(line).unwrap();
            assert_eq!(StateFile::new(path.clone()).read().unwrap(), line);
        }
        for torn in [&b"3"[..], b"\0\0\n", b""] {
            fs::write(path.with_extension("new"), torn).unwrap();
            assert_eq!(StateFile::new(path.clone()).read().unwrap(), b"1\n");
        }
        let mut file = StateFile::new(path.clone());
        file.replace(b"4\n").unwrap();
        file.sync().unwrap();
        assert!(fs::read(&path).unwrap() == b"4\n" && !path.with_extension("new").exists());
    }
}
