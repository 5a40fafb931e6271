//! One connection: a thread that writes to it, and one that reads it and checks that it is alive.
//!
//! Pings and pongs never leave these threads, so an idle game wakes nothing else.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::round_trip::RoundTrip;

const PROGRAM: &str = "bingo";
const BETWEEN_PINGS: Duration = Duration::from_secs(1);
/// A link is dead once no whole line has come for this long. The first message must come within it too.
const SILENCE: Duration = Duration::from_secs(4);
/// How long a link that has said its last waits for the other side to close.
const LINGER: Duration = Duration::from_millis(250);
/// Lines are read no faster than this, which is far beyond any hand, so that a flood costs little.
const BETWEEN_LINES: Duration = Duration::from_millis(1);
/// The other side has stopped reading if this many lines are waiting for it.
const MOST_UNSENT: usize = 256;

/// The first line each way. Every version keeps these two fields, so that any can tell any other to upgrade.
#[derive(Serialize, Deserialize)]
struct Hello {
    program: String,
    protocol: u32,
}

/// Every later line.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line<M> {
    /// Shows that the link is alive. The number comes back in a pong, which times the round trip.
    Ping(u64),
    Pong(u64),
    Say(M),
}

/// What one side may say.
pub trait Protocol: Serialize + DeserializeOwned + Send + 'static {
    const VERSION: u32;
    /// In bytes.
    const LONGEST_LINE: u64;
}

/// What the reading thread has to tell.
pub enum Received<M> {
    Message(M),
    /// Nothing more will come.
    End(End),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The connection was closed, or fell silent.
    Broken,
    /// What came was not the protocol.
    Junk,
    /// The other side speaks this version of it.
    OtherVersion(u32),
}

/// A link sends messages of the type `M`. Dropping one closes the connection, once those are written.
pub struct Link<M> {
    /// `None` tells the writer to close.
    outbox: SyncSender<Option<Line<M>>>,
    stream: TcpStream,
    writer: Option<JoinHandle<()>>,
    pub round_trip: RoundTrip,
}

impl<M: Protocol> Link<M> {
    /// What comes is given to `deliver`, on another thread, for as long as that returns true.
    pub fn open<In: Protocol>(
        stream: TcpStream,
        mut deliver: impl FnMut(Received<In>) -> bool + Send + 'static,
    ) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(SILENCE))?;
        let (outbox, unsent) = mpsc::sync_channel(MOST_UNSENT);
        let (round_trip, mut to_write) = (RoundTrip::new(), stream.try_clone()?);
        let pings = round_trip.clone();
        let writer = thread::Builder::new().spawn(move || {
            // To close with anything unread resets the link, and the other side may then lose the last message.
            if write_lines(&to_write, &unsent, &pings).is_ok() {
                let _ = to_write.shutdown(Shutdown::Write);
                let mut rest = Timed {
                    stream: to_write,
                    deadline: Instant::now() + LINGER,
                };
                let _ = io::copy(&mut rest, &mut io::sink());
                to_write = rest.stream;
            }
            let _ = to_write.shutdown(Shutdown::Both);
        })?;
        let link = Self {
            outbox,
            stream,
            writer: Some(writer),
            round_trip,
        };
        let mut reader = Reader {
            lines: BufReader::new(Timed {
                stream: link.stream.try_clone()?,
                deadline: Instant::now() + SILENCE,
            }),
            outbox: link.outbox.clone(),
            round_trip: link.round_trip.clone(),
        };
        thread::Builder::new().spawn(move || {
            if let Err(end) = reader.run(&mut deliver) {
                deliver(Received::End(end));
            }
        })?;
        Ok(link)
    }

    /// Sending never waits. If the other side has stopped reading, the link is cut.
    pub fn send(&self, message: M) {
        self.post(Some(Line::Say(message)));
    }

    /// Sends a `last` message, and waits until it is written, since the program may be about to end.
    pub fn part(mut self, last: M) {
        self.send(last);
        let writer = self.writer.take();
        drop(self);
        writer.map(JoinHandle::join);
    }
}

impl<M> Link<M> {
    fn post(&self, line: Option<Line<M>>) {
        if self.outbox.try_send(line).is_err() {
            let _ = self.stream.shutdown(Shutdown::Both);
        }
    }
}

impl<M> Drop for Link<M> {
    fn drop(&mut self) {
        self.post(None);
    }
}

fn write_lines<M: Protocol>(
    stream: &TcpStream,
    unsent: &Receiver<Option<Line<M>>>,
    round_trip: &RoundTrip,
) -> io::Result<()> {
    let hello = Hello {
        program: PROGRAM.to_owned(),
        protocol: M::VERSION,
    };
    write_line(stream, &hello)?;
    let mut next_ping = Instant::now();
    loop {
        if Instant::now() >= next_ping {
            write_line(stream, &Line::<M>::Ping(round_trip.ping()))?;
            next_ping = Instant::now() + BETWEEN_PINGS;
        }
        match unsent.recv_timeout(next_ping.saturating_duration_since(Instant::now())) {
            Ok(Some(line)) => write_line(stream, &line)?,
            Err(RecvTimeoutError::Timeout) => {}
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

fn write_line(mut stream: &TcpStream, line: &impl Serialize) -> io::Result<()> {
    let mut bytes = serde_json::to_vec(line)?;
    bytes.push(b'\n');
    stream.write_all(&bytes)
}

struct Reader<Out> {
    lines: BufReader<Timed>,
    outbox: SyncSender<Option<Line<Out>>>,
    round_trip: RoundTrip,
}

impl<Out> Reader<Out> {
    /// Reads until the link ends, or `deliver` returns false.
    fn run<In: Protocol>(
        &mut self,
        deliver: &mut impl FnMut(Received<In>) -> bool,
    ) -> Result<(), End> {
        match self.read(In::LONGEST_LINE)? {
            Hello { program, .. } if program != PROGRAM => return Err(End::Junk),
            Hello { protocol, .. } if protocol != In::VERSION => {
                return Err(End::OtherVersion(protocol));
            }
            Hello { .. } => {}
        }
        let mut has_spoken = false;
        loop {
            match self.read(In::LONGEST_LINE)? {
                Line::Ping(sent) => {
                    let pong = self.outbox.try_send(Some(Line::Pong(sent)));
                    pong.or(Err(End::Broken))?;
                }
                Line::Pong(sent) => self.round_trip.pong(sent),
                Line::Say(message) => {
                    has_spoken = true;
                    if !deliver(Received::Message(message)) {
                        return Ok(());
                    }
                }
            }
            // Pings alone do not keep a connection that has nothing to say.
            if has_spoken {
                self.lines.get_mut().deadline = Instant::now() + SILENCE;
            }
            thread::sleep(BETWEEN_LINES);
        }
    }

    fn read<T: DeserializeOwned>(&mut self, longest: u64) -> Result<T, End> {
        let mut line = Vec::new();
        match self
            .lines
            .by_ref()
            .take(longest)
            .read_until(b'\n', &mut line)
        {
            Ok(_) if line.ends_with(b"\n") => serde_json::from_slice(&line).or(Err(End::Junk)),
            Ok(length) if length as u64 == longest => Err(End::Junk),
            _ => Err(End::Broken),
        }
    }
}

/// A stream whose reads fail after a deadline, which a byte now and then does not put off.
struct Timed {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error, which is what is wanted then.
        let left = self.deadline.saturating_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}
