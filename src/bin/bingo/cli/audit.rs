use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::outcome::{Outcome, finish, warn};
use crate::audit::audit;
use crate::audit::tickets;
use crate::bad_input::{BadInput, Within};
use crate::text::shown;

/// Check anyone's tickets, from text, CSV or JSON
#[derive(clap::Args)]
#[command(
    after_help = "The exit code is 0 if all is sound, 1 for a broken rule or a repeat, and 2 for a file that \
    cannot be read for certain. It takes 3,000,000 tickets at most.\n\n\
    Examples:\n  bingo audit tickets.csv\n  bingo audit -"
)]
pub struct Args {
    /// The tickets, or - for standard input
    file: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let found = if self.file.as_os_str() == "-" {
            if io::stdin().is_terminal() {
                warn(if cfg!(windows) {
                    "Paste the tickets, then press Ctrl-Z and Enter."
                } else {
                    "Paste the tickets, then press Ctrl-D."
                });
            }
            tickets::read(io::stdin().lock()).within("standard input")?
        } else {
            let file = File::open(&self.file)
                .map_err(|error| BadInput(format!("cannot read it: {error}; check the path")));
            file.and_then(tickets::read).within(shown(&self.file))?
        };
        let audit = audit(&found);
        let written = finish(audit.report);
        // The exit code gives the verdict even if the pipe is closed.
        if audit.is_sound {
            written
        } else {
            Ok(Outcome::CheckFails)
        }
    }
}
