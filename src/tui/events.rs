//! One channel for keys and signals.
//!
//! After a hangup crossterm's `read` never returns, so it gets a thread of its
//! own, which is never joined.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;
use std::{io, thread};

use crate::platform::{self, Signal};

pub enum Event {
    Input(io::Result<crossterm::event::Event>),
    Signal(Signal),
    /// The time waited for has come.
    Tick,
}

pub struct Events {
    sender: Sender<Event>,
    receiver: Receiver<Event>,
}

impl Events {
    pub fn watch_signals() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let signals = sender.clone();
        platform::watch_terminal(move |signal| drop(signals.send(Event::Signal(signal))))?;
        Ok(Self { sender, receiver })
    }

    pub fn watch_input(&self) -> io::Result<()> {
        let sender = self.sender.clone();
        let forward = move || {
            loop {
                let input = crossterm::event::read();
                let failed = input.is_err();
                if sender.send(Event::Input(input)).is_err() || failed {
                    break;
                }
            }
        };
        thread::Builder::new().spawn(forward).map(drop)
    }

    /// Sleeps until an event, or `until`.
    pub fn wait(&self, until: Option<Instant>) -> Event {
        let event = match until {
            Some(until) => self.receiver.recv_timeout(until.saturating_duration_since(Instant::now())).ok(),
            None => self.receiver.recv().ok(),
        };
        event.unwrap_or(Event::Tick)
    }

    pub fn poll(&self) -> Option<Event> {
        self.receiver.try_recv().ok()
    }
}
