//! Keeping a second bingo away from a file, by a lock that ends with the program.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::paths::folder_of;
use crate::platform;

/// It is held until it is dropped, or the program ends.
pub struct Lock(File);

impl Lock {
    /// Makes the file at `path` if need be. If another program holds it, the error is `WouldBlock`.
    pub fn take(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder_of(path))?;
        platform::open_locked(path).map(Self)
    }

    pub const fn file(&self) -> &File {
        &self.0
    }
}

/// A child process that is just starting shares the open file, so closing it may not unlock it.
impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
