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
    /// A tick is in the channel. However often the threads wake the loop, one is enough.
    is_woken: Arc<AtomicBool>,
}

struct Ticker {
    sender: Sender<io::Result<Event>>,
    is_woken: Arc<AtomicBool>,
}

impl Wake for Ticker {
    fn wake(self: Arc<Self>) {
        if !self.is_woken.swap(true, Ordering::SeqCst) {
            let _ = self.sender.send(Ok(Event::Tick));
        }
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
            is_woken: Arc::default(),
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
        let (sender, is_woken) = (self.sender.clone(), Arc::clone(&self.is_woken));
        Arc::new(Ticker { sender, is_woken }).into()
    }

    /// Sleeps until an event, or `until`.
    pub fn wait(&self, until: Option<Instant>) -> io::Result<Event> {
        let patience = until.map_or(Duration::MAX, |time| {
            time.saturating_duration_since(Instant::now())
        });
        match self.receiver.recv_timeout(patience) {
            Ok(event) => self.taken(event),
            Err(_) => Ok(Event::Tick),
        }
    }

    /// The next event, if it needs no waiting for.
    pub fn waiting(&self) -> io::Result<Option<Event>> {
        let event = self.receiver.try_recv().ok();
        event.map(|event| self.taken(event)).transpose()
    }

    fn taken(&self, event: io::Result<Event>) -> io::Result<Event> {
        if matches!(event, Ok(Event::Tick)) {
            self.is_woken.store(false, Ordering::SeqCst);
        }
        event
    }
}
