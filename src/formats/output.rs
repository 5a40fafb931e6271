//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use tempfile::PersistError;

use super::text::shown;
use crate::bad_input::{BadInput, refuse};
use crate::platform::{self, Signal};

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

/// The temporary file being written, for a signal to remove.
static UNFINISHED: Mutex<Option<PathBuf>> = Mutex::new(None);

fn unfinished() -> MutexGuard<'static, Option<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes Ctrl-C and its like remove the file being written before they end the program.
pub fn clean_up_on_signals() -> io::Result<()> {
    platform::watch_signals(|signal| match signal {
        Signal::End(number) => {
            // Held to the end, so that no file is begun or renamed meanwhile.
            let path = unfinished();
            let _ = path.as_ref().map(fs::remove_file);
            platform::die_of(number)
        }
        Signal::Suspend => platform::suspend(),
        Signal::Resume => {}
    })
}

pub fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The folder that `path` is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Refuses a path where no file can be, before any work is spent on it.
pub fn check_place(path: &Path) -> Result<(), BadInput> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        refuse!("{} is a folder: name a file in it", shown(path));
    }
    if !folder_of(path).is_dir() {
        refuse!("there is no folder {}: make it first, or choose another", shown(folder_of(path)));
    }
    Ok(())
}

/// Has `fill` write a temporary file, which takes the name `path` once it is whole.
pub fn write_whole(
    path: &Path,
    existing: Existing,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let written = match fs::metadata(path) {
        _ if is_stdout(path) => fill(&mut io::stdout().lock()).and_then(|()| io::stdout().flush()),
        // A device or a pipe must not be replaced, and holds no half file.
        Ok(old) if !old.is_file() => File::create(path).and_then(|mut device| fill(&mut device)),
        old => behind_links(path).and_then(|path| replace(&path, old.ok(), existing, fill)),
    };
    written.with_context(|| format!("cannot write {}", shown(path)))
}

/// Where symbolic links lead, even if nothing is there yet, so that they stay links.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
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

/// Network shares and some drives cannot rename without replacing. There, look first.
fn rename_if_free(failure: PersistError, path: &Path) -> io::Result<File> {
    if path.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(failure.file.persist(path)?)
}

fn replace(
    path: &Path,
    old: Option<fs::Metadata>,
    existing: Existing,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    platform::unrestrict(builder.prefix(".bingo-"));
    let mut temporary = {
        let mut unfinished = unfinished();
        // The cause alone: the temporary name would mean nothing to the user.
        let temporary = builder.tempfile_in(folder_of(path)).map_err(|error| error.kind())?;
        *unfinished = Some(temporary.path().to_owned());
        temporary
    };
    let file = temporary.as_file_mut();
    if let Some(old) = old {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(old.permissions());
    }
    fill(file)?;
    platform::sync(file)?;
    let mut unfinished = unfinished();
    *unfinished = None;
    match existing {
        Existing::Keep => {
            temporary.persist_noclobber(path).or_else(|failure| rename_if_free(failure, path))?
        }
        Existing::Replace => temporary.persist(path)?,
    };
    platform::sync_folder(folder_of(path));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn where_a_careful_rename_is_not_supported_a_file_is_still_written_and_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("night.pdf");
        let write = |text: &str| {
            let mut file = tempfile::NamedTempFile::new_in(&folder).unwrap();
            file.write_all(text.as_bytes()).unwrap();
            rename_if_free(PersistError { error: io::ErrorKind::Unsupported.into(), file }, &path)
        };
        write("first").unwrap();
        assert_eq!(write("second").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
