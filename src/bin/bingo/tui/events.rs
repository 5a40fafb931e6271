//! One channel for keys, signals and word from another computer.
//!
//! After a hangup crossterm's `read` never returns, so it gets a thread of its
//! own, which is never joined.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::task::{Wake, Waker};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::input::{Input, Keyboard};
use crate::platform::{self, Signal};

pub enum Event {
    /// With the time when it came, which a slow frame does not change.
    Input(Input, Instant),
    Signal(Signal),
    /// The time waited for has come, or a thread has something for a view.
    Tick,
}

pub struct Events {
    sender: Sender<io::Result<Event>>,
    receiver: Receiver<io::Result<Event>>,
    has_resumed: Arc<AtomicBool>,
}

struct Ticker(Sender<io::Result<Event>>);

impl Wake for Ticker {
    fn wake(self: Arc<Self>) {
        let _ = self.0.send(Ok(Event::Tick));
    }
}

impl Events {
    pub fn watch_signals() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let signals = sender.clone();
        platform::watch_terminal(move |signal| drop(signals.send(Ok(Event::Signal(signal)))))?;
        let has_resumed = Arc::default();
        platform::note_resumes(Arc::clone(&has_resumed))?;
        Ok(Self {
            sender,
            receiver,
            has_resumed,
        })
    }

    /// Whether the program has been stopped since this was last asked.
    pub fn was_stopped(&self) -> bool {
        self.has_resumed.swap(false, Ordering::SeqCst)
    }

    pub fn watch_input(&self) -> io::Result<()> {
        let (sender, mut keyboard) = (self.sender.clone(), Keyboard::default());
        let forward = move || {
            loop {
                let inputs = match keyboard.read() {
                    Ok(inputs) => inputs,
                    Err(error) => return sender.send(Err(error)),
                };
                for input in inputs {
                    sender.send(Ok(Event::Input(input, Instant::now())))?;
                }
            }
        };
        thread::Builder::new().spawn(forward).map(drop)
    }

    /// With this, any thread can have the views tick.
    pub fn waker(&self) -> Waker {
        Arc::new(Ticker(self.sender.clone())).into()
    }

    /// Sleeps until an event, or `until`.
    pub fn wait(&self, until: Option<Instant>) -> io::Result<Event> {
        let patience = until.map_or(Duration::MAX, |time| {
            time.saturating_duration_since(Instant::now())
        });
        self.receiver
            .recv_timeout(patience)
            .unwrap_or(Ok(Event::Tick))
    }

    /// The next event, if it needs no waiting for.
    pub fn waiting(&self) -> io::Result<Option<Event>> {
        self.receiver.try_recv().ok().transpose()
    }
}
