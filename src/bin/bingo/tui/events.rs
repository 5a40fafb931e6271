//! One channel for keys and signals.
//!
//! After a hangup crossterm's `read` never returns, so it gets a thread of its
//! own, which is never joined.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;
use std::{io, thread};

use super::input::{Gatherer, Input};
use crate::platform::{self, Signal};

pub enum Event {
    /// With the time when it came, which a slow frame does not change.
    Input(Input, Instant),
    Signal(Signal),
    /// The time waited for has come.
    Tick,
}

enum Message {
    Terminal(io::Result<crossterm::event::Event>, Instant),
    Signal(Signal),
}

pub struct Events {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    gatherer: Gatherer,
    ready: VecDeque<Event>,
}

impl Events {
    pub fn watch_signals() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let signals = sender.clone();
        platform::watch_terminal(move |signal| drop(signals.send(Message::Signal(signal))))?;
        Ok(Self { sender, receiver, gatherer: Gatherer::default(), ready: VecDeque::new() })
    }

    pub fn watch_input(&self) -> io::Result<()> {
        let sender = self.sender.clone();
        let forward = move || {
            loop {
                let event = crossterm::event::read();
                let failed = event.is_err();
                if sender.send(Message::Terminal(event, Instant::now())).is_err() || failed {
                    break;
                }
            }
        };
        thread::Builder::new().spawn(forward).map(drop)
    }

    /// Sleeps until an event, or `until`.
    pub fn wait(&mut self, until: Option<Instant>) -> io::Result<Event> {
        loop {
            if let Some(event) = self.ready.pop_front() {
                return Ok(event);
            }
            // Keys that are held back came before the time waited for, so they go first.
            let flush_at = self.gatherer.due();
            let message = match flush_at.or(until) {
                Some(time) => self.receiver.recv_timeout(time.saturating_duration_since(Instant::now())).ok(),
                None => self.receiver.recv().ok(),
            };
            match message {
                Some(Message::Signal(signal)) => return Ok(Event::Signal(signal)),
                Some(Message::Terminal(event, at)) => {
                    let inputs = self.gatherer.push(event?, at);
                    self.ready.extend(inputs.into_iter().map(|(input, at)| Event::Input(input, at)));
                }
                None if flush_at.is_some() => {
                    self.ready
                        .extend(self.gatherer.flush().into_iter().map(|(input, at)| Event::Input(input, at)));
                }
                None => return Ok(Event::Tick),
            }
        }
    }

    /// The next event, if it is there already.
    pub fn ready(&mut self) -> Option<Event> {
        self.ready.pop_front()
    }
}
