//! Standard input, a line at a time.

use std::io::{self, BufRead, Read};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use crate::formats::encoding::{Encoding, LARGEST, check_size};

/// How long a pipe that stays open is given to show that it has more.
const PATIENCE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Default)]
pub struct Lines {
    /// Known once the first bytes have come.
    encoding: Option<Encoding>,
}

impl Lines {
    /// Waits for the next line. Gives `None` at the end of the input.
    pub fn read(&mut self) -> anyhow::Result<Option<String>> {
        let mut input = io::stdin().lock();
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => *self.encoding.insert(Encoding::of(input.fill_buf()?)),
        };
        let mut line = Vec::new();
        for byte in input.bytes() {
            line.push(byte?);
            check_size(line.len()).map_err(|error| error.within("the input"))?;
            if encoding.ends_a_line(&line) {
                break;
            }
        }
        Ok((!line.is_empty()).then(|| encoding.decode(&line)))
    }

    /// What is left of the input, as far as it comes at once. Nothing can be read after this.
    pub fn rest(mut self) -> io::Result<String> {
        let (sender, lines) = mpsc::sync_channel(0);
        // Reading cannot be given up, so it gets a thread that is left behind if the pipe stays open.
        thread::Builder::new().spawn(move || {
            while let Ok(Some(line)) = self.read()
                && sender.send(line).is_ok()
            {}
        })?;
        let deadline = Instant::now() + PATIENCE;
        let mut rest = String::new();
        while let Some(patience) = deadline.checked_duration_since(Instant::now())
            && let Ok(line) = lines.recv_timeout(patience)
            && rest.len() + line.len() <= LARGEST
        {
            rest += &line;
        }
        Ok(rest)
    }
}
