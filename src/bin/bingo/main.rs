//! The `bingo` program: parse, run, exit code.

mod audit;
mod bad_input;
mod caller;
mod cli;
mod duel;
mod formats;
mod hall;
mod net;
mod pace;
mod party;
mod platform;
mod print;
mod prizes;
mod remote;
mod secret;
mod sitting;
mod solo;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod tickets;
mod timer;
mod tui;
mod web;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use crate::bad_input::BadInput;
use crate::text::printable;

fn main() -> ExitCode {
    cli::run().unwrap_or_else(|error| {
        // Whoever closed the pipe has read all that they want.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        // Not `eprintln!`, which panics if the terminal is gone.
        let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
        ExitCode::from(if error.is::<BadInput>() {
            cli::BAD_INPUT
        } else {
            1
        })
    })
}
