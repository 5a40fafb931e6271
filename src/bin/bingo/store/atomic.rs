//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use tempfile::{Builder, NamedTempFile, PersistError};
use toml::de::{DeTable, DeValue};

use super::paths::{behind_links, folder_of, is_stdout};
use super::text_file;
use crate::formats::encoding::with_plain_lines;
use crate::platform::{self, Signal};
use crate::text::shown;

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

/// The temporary file being written, which the signal handler removes if the program is interrupted.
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
        Signal::Resume | Signal::Resize => {}
    })
}

/// Writes a command's output. `fill` writes a temporary file, which takes the name `path` once it is whole.
pub fn write_whole(
    path: &Path,
    existing: Existing,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let written = match fs::metadata(path) {
        _ if is_stdout(path) => fill(&mut io::stdout().lock()).and_then(|()| io::stdout().flush()),
        // A device or a pipe must not be replaced, so it is written to directly.
        Ok(old) if !old.is_file() => File::create(path).and_then(|mut device| fill(&mut device)),
        Ok(_) if let Some(what) = irreplaceable(path) => Err(io::Error::other(format!(
            "it is {what}, so choose another name"
        ))),
        _ => write_by_renaming(path, existing, fill),
    };
    written.with_context(|| format!("cannot write {}", shown(path)))
}

/// What the file is, if its text says that it is one that no output may replace.
fn irreplaceable(path: &Path) -> Option<&'static str> {
    let mut start = Vec::new();
    File::open(path)
        .ok()?
        .take(200)
        .read_to_end(&mut start)
        .ok()?;
    let start = String::from_utf8_lossy(&start).replace(' ', "");
    if start.contains(r#""format":"bingo-"#) {
        return Some("a record that bingo keeps");
    }
    // A programme with a mistake, or in a code page, is still somebody's work.
    let text = with_plain_lines(&text_file::numbers(path).ok()?);
    let (keys, _mistakes) = DeTable::parse_recoverable(&text);
    let has_games = keys.get_ref().iter().any(|(key, value)| {
        key.get_ref().eq_ignore_ascii_case("game")
            && matches!(value.get_ref(), DeValue::Array(_) | DeValue::Table(_))
    });
    has_games.then_some("a night's programme")
}

/// The first half of replacing a file that is under a lock: writes the new `bytes` to a draft beside
/// it. That is quick, and outlasts a kill. The draft always has the same name, so none pile up.
/// Only its user can read such a file.
pub(super) fn write_draft(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = draft_of(path)?;
    let _ = fs::remove_file(&draft);
    let mut file = File::create_new(draft)?;
    platform::make_private(&file);
    file.write_all(bytes)
}

/// The second half, which waits for the disk: the draft takes the file's place, and outlasts a power cut.
pub(super) fn finish_draft(path: &Path) -> io::Result<()> {
    let (draft, path) = (draft_of(path)?, behind_links(path)?);
    platform::sync(&File::options().write(true).open(&draft)?)?;
    fs::rename(draft, &path)?;
    platform::sync_folder(folder_of(&path));
    Ok(())
}

pub(super) fn draft_of(path: &Path) -> io::Result<PathBuf> {
    Ok(behind_links(path)?.with_extension("new"))
}

fn keep_permissions(path: &Path, replacement: &File) {
    if let Ok(old) = fs::metadata(path) {
        // Some file systems have no permissions to keep.
        let _ = replacement.set_permissions(old.permissions());
    }
}

/// The same as [`write_whole`] for a file that bingo keeps, which only this may replace.
pub fn write_by_renaming(
    path: &Path,
    existing: Existing,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = &behind_links(path)?;
    let mut temporary = {
        let mut unfinished = unfinished();
        // `File::create_new` gives it ordinary permissions, where tempfile's would be private. Only
        // the kind of an error is kept, since the temporary name would mean nothing to the user.
        let temporary = Builder::new()
            .prefix(".bingo-")
            .make_in(folder_of(path), |name| File::create_new(name))
            .map_err(|error| error.kind())?;
        *unfinished = Some(temporary.path().to_owned());
        temporary
    };
    let file = temporary.as_file_mut();
    keep_permissions(path, file);
    fill(file)?;
    platform::sync(file)?;
    let mut unfinished = unfinished();
    *unfinished = None;
    match existing {
        Existing::Keep => temporary
            .persist_noclobber(path)
            .map(drop)
            .or_else(|failure| rename_if_free(failure, path))?,
        Existing::Replace => rename(temporary, path)?,
    }
    platform::sync_folder(folder_of(path));
    Ok(())
}

/// Unlike tempfile's `persist`, this works on Windows while another program reads `path`.
fn rename(mut temporary: NamedTempFile, path: &Path) -> io::Result<()> {
    fs::rename(temporary.path(), path)?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// A fallback for drives that cannot rename without replacing: checks that `path` is free, then renames.
fn rename_if_free(failure: PersistError, path: &Path) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    rename(failure.file, path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_while_a_reader_has_it_open() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("last.json");
        fs::write(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        write_whole(&path, Existing::Replace, |file| file.write_all(b"new")).unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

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
