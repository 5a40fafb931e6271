//! How a command ends, and what it says.

use std::io::{self, Write};

use crate::text::printable;
use crate::tui::Start;

/// How a command ends.
pub enum Outcome {
    Done,
    /// A claim is not valid, or tickets are not sound.
    CheckFails,
    /// The command opens the screen.
    Screen(Box<Start>),
}

impl From<Start> for Outcome {
    fn from(start: Start) -> Self {
        Self::Screen(Box::new(start))
    }
}

/// Writes a command's result to standard output.
pub fn finish(result: impl AsRef<[u8]>) -> anyhow::Result<Outcome> {
    let mut out = io::stdout().lock();
    out.write_all(result.as_ref())?;
    out.flush()?;
    Ok(Outcome::Done)
}

/// Writes a line to standard error, and ignores any failure to do so.
pub fn warn(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}
