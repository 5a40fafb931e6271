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
        Ok(Self {
            sender,
            receiver,
            gatherer: Gatherer::default(),
            ready: VecDeque::new(),
        })
    }

    pub fn watch_input(&self) -> io::Result<()> {
        let sender = self.sender.clone();
        let forward = move || {
            loop {
                let event = crossterm::event::read();
                let failed = event.is_err();
                if sender
                    .send(Message::Terminal(event, Instant::now()))
                    .is_err()
                    || failed
                {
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
                Some(time) => self
                    .receiver
                    .recv_timeout(time.saturating_duration_since(Instant::now()))
                    .ok(),
                None => self.receiver.recv().ok(),
            };
            match message {
                Some(message) => self.take(message)?,
                None if flush_at.is_some() => {
                    let inputs = self.gatherer.flush();
                    self.queue(inputs);
                }
                None => return Ok(Event::Tick),
            }
        }
    }

    /// The next event, if it needs no waiting for.
    pub fn waiting(&mut self) -> io::Result<Option<Event>> {
        while self.ready.is_empty()
            && let Ok(message) = self.receiver.try_recv()
        {
            self.take(message)?;
        }
        Ok(self.ready.pop_front())
    }

    fn take(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Signal(signal) => self.ready.push_back(Event::Signal(signal)),
            Message::Terminal(event, at) => {
                let inputs = self.gatherer.push(event?, at);
                self.queue(inputs);
            }
        }
        Ok(())
    }

    fn queue(&mut self, inputs: Vec<(Input, Instant)>) {
        self.ready.extend(
            inputs
                .into_iter()
                .map(|(input, at)| Event::Input(input, at)),
        );
    }
}
