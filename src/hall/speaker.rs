//! Speaks the calls through another program, without ever being waited for.

use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};
use std::{io, thread};

use bingo::NumberSet;

use crate::formats::text::shown;

/// A program that takes longer over one call is stopped, so that the next is heard.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Speaker {
    calls: Sender<Weak<String>>,
    /// Dropping a call's words here keeps them from being spoken.
    words: Vec<(u8, Arc<String>)>,
    outcomes: Receiver<Result<(), String>>,
    unspoken: usize,
}

impl Speaker {
    pub fn new(program: OsString) -> io::Result<Self> {
        let (calls, queue) = mpsc::channel::<Weak<String>>();
        let (report, outcomes) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            for call in queue {
                let outcome =
                    call.upgrade().map_or(Ok(()), |words| speak(&program, &words)).map_err(|cause| {
                        format!(
                            "Cannot speak with {}: {cause}. Play goes on in silence.",
                            shown(program.as_ref())
                        )
                    });
                let failed = outcome.is_err();
                if report.send(outcome).is_err() || failed {
                    break;
                }
            }
        })?;
        Ok(Self { calls, words: Vec::new(), outcomes, unspoken: 0 })
    }

    pub fn say(&mut self, ball: u8, words: String) {
        let words = Arc::new(words);
        self.unspoken += usize::from(self.calls.send(Arc::downgrade(&words)).is_ok());
        self.words.push((ball, words));
    }

    /// Leaves unsaid any ball that is no longer `called`, so that nobody daubs it.
    pub fn keep_to(&mut self, called: NumberSet) {
        self.words.retain(|&(ball, _)| called.contains(ball));
    }

    /// Whether [`Speaker::check`] has yet to hear how a call went.
    pub const fn is_busy(&self) -> bool {
        self.unspoken > 0
    }

    /// After an error it speaks no more.
    pub fn check(&mut self) -> Result<(), String> {
        self.outcomes.try_iter().try_for_each(|outcome| outcome.map(|()| self.unspoken -= 1))
    }
}

fn speak(program: &OsStr, call: &str) -> io::Result<()> {
    let mut child = Command::new(program)
        .arg(call)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => return Err(io::Error::other(format!("it failed ({status})"))),
            None => thread::sleep(Duration::from_millis(20)),
        }
    }
    child.kill()?;
    child.wait().map(drop)
}
