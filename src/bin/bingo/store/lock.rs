//! Keeping a second bingo away from a file, by a lock that ends with the program.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::paths::folder_of;
use crate::platform;

/// A lock on a file, held until it is dropped or the program ends.
pub struct Lock(File);

impl Lock {
    /// Locks the file at `path`, making it if need be. If another program holds it, the error is
    /// `WouldBlock`.
    pub fn take(path: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder_of(path))?;
        platform::open_locked(path).map(Self)
    }
}

/// Unlocks explicitly, since closing the file is not enough while a newly started child process shares it.
impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
