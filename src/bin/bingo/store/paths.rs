//! Where files go.

use std::path::{Path, PathBuf};
use std::{fs, io};

use etcetera::BaseStrategy;

use crate::bad_input::{BadInput, refuse};
use crate::text::shown;

/// The folder for what the program keeps between runs. There is none without a home folder.
pub fn state_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(
        folders
            .state_dir()
            .unwrap_or_else(|| folders.data_dir())
            .join("bingo"),
    )
}

/// Turns typed text into a path, and expands a leading `~/` as a shell would.
pub fn typed_path(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

pub fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The folder that `path` is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Refuses a path where no file can be, before any work is spent on it.
pub fn check_place(path: &Path) -> Result<(), BadInput> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        refuse!("{} is a folder: name a file in it", shown(path));
    }
    if !folder_of(path).is_dir() {
        refuse!(
            "there is no folder {}: make it first, or choose another",
            shown(folder_of(path))
        );
    }
    Ok(())
}

/// Follows symbolic links to their target, which need not exist. Writing there leaves the links intact.
pub fn behind_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}
