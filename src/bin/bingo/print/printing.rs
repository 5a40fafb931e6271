//! A PDF being made a page at a time, so that its caller can show progress.

use std::path::Path;

use super::drawing::Canvas;
use super::pdf::Document;
use crate::bad_input::{BadInput, refuse};
use crate::store::atomic::{self, Existing};
use crate::text::{counted, grouped, shown};

/// The most strips in one file, which is built in memory.
pub const MOST_STRIPS_IN_A_FILE: u32 = 50_000;

pub fn check_count(strips: u64) -> Result<(), BadInput> {
    if strips > MOST_STRIPS_IN_A_FILE.into() {
        refuse!(
            "{} are too many for one file: print {} at most, and the rest from a later start",
            counted(strips, "strip"),
            grouped(MOST_STRIPS_IN_A_FILE)
        );
    }
    Ok(())
}

/// Refuses a file name that ends in `.png`, since pictures are written to a folder, one for each ticket.
pub fn check_name(path: &Path) -> Result<(), BadInput> {
    if path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("png"))
        && !path.is_dir()
    {
        refuse!(
            "{} would be one picture, and each ticket has its own: use bingo print --format png -o FOLDER, or a name that ends in .pdf",
            shown(path)
        );
    }
    Ok(())
}

pub struct Printing {
    pub(super) document: Document,
    pub(super) pages: Box<dyn Iterator<Item = Canvas>>,
    /// What is in the file, such as `series 7, strips 1-40`.
    pub(super) contents: String,
    /// What the host may want to do next, a line each.
    pub advice: Vec<String>,
}

impl Printing {
    pub const fn pages(&self) -> usize {
        self.document.pages()
    }

    pub const fn pages_done(&self) -> usize {
        self.document.pages_done()
    }

    /// Makes the next page. Returns false if there was none left to make.
    pub fn add_page(&mut self) -> bool {
        let Some(page) = self.pages.next() else {
            return false;
        };
        self.document.add_page(&page);
        true
    }

    /// Makes the remaining pages and writes the file. Returns what to tell the host, a line each.
    pub fn save(mut self, path: &Path, existing: Existing) -> anyhow::Result<Vec<String>> {
        while self.add_page() {}
        let wrote = format!(
            "Wrote {}: {}, on {}.",
            shown(path),
            self.contents,
            counted(self.pages(), "page")
        );
        atomic::write_whole(path, existing, |file| {
            file.write_all(&self.document.finish())
        })?;
        self.advice.insert(0, wrote);
        Ok(self.advice)
    }
}
