//! What is to be played in a night, as its host writes it down.

mod plan;
pub mod printed;
mod read;
mod section;
pub mod template;
mod toml_repair;

use std::path::{Path, PathBuf};

pub use self::plan::{MOST_GAMES, PlannedGame, Programme, read_game_name};
pub use self::read::{gives_a_series, read, read_tickets, with_series};
use crate::bad_input::{BadInput, Within, refuse};
use crate::store::text_file;
use crate::text::shown;

/// Where the night is recorded whose programme is at `path`, unless the host says otherwise.
pub fn record_of(path: &Path) -> PathBuf {
    path.with_extension("jsonl")
}

/// A file to suggest in a command: `stem.extension`, or if that is taken `stem-2.extension` and so on.
pub fn unused_file(stem: &str, extension: &str) -> PathBuf {
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let stems = [stem.to_owned()].into_iter().chain(numbered);
    let mut files = stems.map(|stem| PathBuf::from(format!("{stem}.{extension}")));
    files.find(|file| !file.exists()).unwrap_or_default()
}

/// The programme in the file at `path`, if it fits any books that were printed from that file.
pub fn load(path: &Path) -> Result<Programme, BadInput> {
    let (programme, _) = load_with_text(path)?;
    printed::check(path, &programme)?;
    Ok(programme)
}

/// What the host should know of the `programme` in the file at `path`: who has no book, and what is not printed.
pub fn remarks(path: &Path, programme: &Programme) -> Vec<String> {
    let remarks = programme.without_books().into_iter();
    remarks
        .chain(printed::not_printed(path, programme))
        .collect()
}

/// The programme and its text, whatever has been printed.
pub fn load_with_text(path: &Path) -> Result<(Programme, String), BadInput> {
    // Notepad and TextEdit may add to the name that they are given.
    let renamed = ["txt", "rtf"]
        .map(|added| path.with_added_extension(added))
        .into_iter()
        .find(|other| other.is_file());
    if let Some(renamed) = renamed.filter(|_| !path.exists()) {
        refuse!(
            "there is no {}, but there is {}: name that, or rename it",
            shown(path),
            shown(&renamed)
        );
    }
    text_file::words(path)
        .and_then(|text| Ok((read(&text)?, text)))
        .within(shown(path))
}

#[cfg(test)]
mod tests;
