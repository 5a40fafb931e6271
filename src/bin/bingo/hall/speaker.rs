//! Speaks the calls through another program, one at a time.

use std::collections::VecDeque;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::bail;
use bingo::NumberSet;

use crate::bad_input::{BadInput, refuse};
use crate::platform;
use crate::text::{quoted, shown};

/// If the speech program takes longer than this over one call, it is taken to have hung.
const PATIENCE: Duration = Duration::from_secs(10);

/// A ball, and the words that it is called with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub ball: u8,
    pub words: String,
}

pub struct Speaker {
    program: OsString,
    arguments: Vec<OsString>,
    waiting: VecDeque<Call>,
    speaking: Option<Speech>,
}

/// A call being spoken. Dropping it cuts it short.
struct Speech {
    ball: u8,
    child: Child,
    began: Instant,
}

impl Drop for Speech {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            platform::stop(&mut self.child);
        }
    }
}

impl Speaker {
    /// Makes a speaker that runs `command`, which is a program with or without arguments.
    pub fn new(command: &OsStr) -> Result<Self, BadInput> {
        let (program, arguments) = split(command)?;
        Ok(Self {
            program,
            arguments,
            waiting: VecDeque::new(),
            speaking: None,
        })
    }

    /// Queues `call`. [`Speaker::go_on`] speaks it after those before it.
    pub fn say(&mut self, call: Call) {
        self.waiting.push_back(call);
    }

    /// Drops or cuts short the call of any ball that is no longer `called`, so that nobody marks it.
    pub fn keep_to(&mut self, called: NumberSet) {
        self.waiting.retain(|call| called.contains(call.ball));
        self.speaking
            .take_if(|speech| !called.contains(speech.ball));
    }

    pub fn is_busy(&self) -> bool {
        self.speaking.is_some() || !self.waiting.is_empty()
    }

    /// Starts the next call if the last is done. It never waits. An error is a sentence for the host.
    pub fn go_on(&mut self, now: Instant) -> Result<(), String> {
        self.try_next(now).map_err(|cause| {
            format!(
                "Cannot speak with {}: {cause}. Play goes on in silence.",
                shown(self.program.as_ref())
            )
        })
    }

    fn try_next(&mut self, now: Instant) -> anyhow::Result<()> {
        if let Some(speech) = &mut self.speaking {
            match speech.child.try_wait()? {
                Some(status) if status.success() => self.speaking = None,
                Some(status) => bail!("it failed ({status})"),
                None if now < speech.began + PATIENCE => return Ok(()),
                None => bail!("it took over {} s for one call", PATIENCE.as_secs()),
            }
        }
        if let Some(Call { ball, words }) = self.waiting.pop_front() {
            let mut command = Command::new(&self.program);
            command.args(&self.arguments).arg(words);
            command
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            platform::detach(&mut command);
            self.speaking = Some(Speech {
                ball,
                child: command.spawn()?,
                began: now,
            });
        }
        Ok(())
    }
}

/// Splits `command` into a program and arguments. A path with spaces needs no quotes if the file exists.
fn split(command: &OsStr) -> Result<(OsString, Vec<OsString>), BadInput> {
    let Some(command) = command.to_str() else {
        return Ok((command.to_owned(), Vec::new()));
    };
    let ends = command
        .match_indices(' ')
        .map(|(at, _)| at)
        .chain([command.len()]);
    let (found, rest) = match ends.rev().find(|&end| is_program(&command[..end])) {
        Some(end) => (Some(command[..end].to_owned()), &command[end..]),
        None => (None, command),
    };
    // On Windows a backslash is part of a path, and escapes nothing.
    let rest = if cfg!(windows) {
        rest.replace('\\', r"\\")
    } else {
        rest.to_owned()
    };
    // If no program was found, an unclosed quote may be an apostrophe in its name, so take it whole.
    let words = shlex::split(&rest).or_else(|| found.is_none().then(|| vec![command.to_owned()]));
    let Some(words) = words else {
        refuse!(
            "{} has a quote that is not closed: close it",
            quoted(command)
        );
    };
    let mut words = found.into_iter().chain(words).map(OsString::from);
    Ok((words.next().unwrap_or_default(), words.collect()))
}

fn is_program(name: &str) -> bool {
    let is_there = |path: &Path| {
        path.is_file()
            || path
                .with_added_extension(env::consts::EXE_EXTENSION)
                .is_file()
    };
    if name.contains(std::path::is_separator) {
        return is_there(Path::new(name));
    }
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| is_there(&folder.join(name)))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_split_into_words_but_a_path_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder
            .path()
            .join("Ann's best voice")
            .to_str()
            .unwrap()
            .to_owned();
        std::fs::write(&path, "").unwrap();
        for (command, words) in [
            (
                "no-such-voice -v en-gb".to_owned(),
                vec!["no-such-voice", "-v", "en-gb"],
            ),
            (
                "sh -v 'Bad News' $HOME;".to_owned(),
                vec!["sh", "-v", "Bad News", "$HOME;"],
            ),
            (path.clone(), vec![&path]),
            (format!("{path} -v en"), vec![&path, "-v", "en"]),
            (format!("\"{path}\" -v"), vec![&path, "-v"]),
        ] {
            let (program, arguments) = split(command.as_ref()).unwrap();
            assert_eq!([vec![program], arguments].concat(), words);
        }
        assert!(
            split("sh -v 'Bad".as_ref())
                .unwrap_err()
                .0
                .contains("not closed")
        );
    }

    #[test]
    fn a_program_that_hangs_is_reported() {
        let mut speaker = Speaker::new("sleep".as_ref()).unwrap();
        speaker.say(Call {
            ball: 90,
            words: "90".to_owned(),
        });
        let began = Instant::now();
        for seconds in [0, 9] {
            assert_eq!(speaker.go_on(began + Duration::from_secs(seconds)), Ok(()));
        }
        assert!(
            speaker
                .go_on(began + Duration::from_secs(10))
                .unwrap_err()
                .contains("took over 10 s")
        );
    }
}
