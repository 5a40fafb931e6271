//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use tempfile::PersistError;

use super::paths::{behind_links, folder_of, is_stdout};
use crate::platform::{self, Signal};
use crate::text::shown;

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
            // The lock is never released, so that no file is begun or renamed from here on.
            let path = unfinished();
            if let Some(path) = path.as_ref() {
                let _ = fs::remove_file(path);
            }
            platform::die_of(number)
        }
        Signal::Suspend => platform::suspend(),
        Signal::Resume => {}
    })
}

/// Has `fill` write a temporary file, which takes the name `path` once it is whole.
pub fn write_whole(
    path: &Path,
    existing: Existing,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let written = match fs::metadata(path) {
        _ if is_stdout(path) => fill(&mut io::stdout().lock()).and_then(|()| io::stdout().flush()),
        // A device or a pipe must not be replaced, so it is written to directly.
        Ok(old) if !old.is_file() => File::create(path).and_then(|mut device| fill(&mut device)),
        old => behind_links(path).and_then(|path| replace(&path, old.ok(), existing, fill)),
    };
    written.with_context(|| format!("cannot write {}", shown(path)))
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
        // Only the kind of error is kept, since the temporary name would mean nothing to the user.
        let temporary = builder
            .tempfile_in(folder_of(path))
            .map_err(|error| error.kind())?;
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
        Existing::Keep => temporary
            .persist_noclobber(path)
            .or_else(|failure| rename_if_free(failure, path))?,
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
            rename_if_free(
                PersistError {
                    error: io::ErrorKind::Unsupported.into(),
                    file,
                },
                &path,
            )
        };
        write("first").unwrap();
        assert_eq!(
            write("second").unwrap_err().kind(),
            io::ErrorKind::AlreadyExists
        );
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
