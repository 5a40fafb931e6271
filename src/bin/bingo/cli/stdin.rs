//! Standard input, a line at a time.

use std::io::{self, BufRead};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use encoding_rs::{Decoder, UTF_8};

use crate::bad_input::Within;
use crate::formats::encoding::{LARGEST, check_size};

/// How long a pipe that stays open is given to show that it has more.
const PATIENCE: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Lines {
    /// The decoder, which is made once the first bytes have come. A byte-order mark turns it to UTF-16.
    decoder: Option<Decoder>,
    /// Text that has come, and has not been given out yet.
    pending: String,
}

impl Lines {
    /// Waits for the next line. Gives `None` at the end of the input.
    pub fn read(&mut self) -> anyhow::Result<Option<String>> {
        loop {
            if let Some(end) = self.pending.find(['\n', '\r']) {
                return Ok(Some(self.pending.drain(..=end).collect()));
            }
            check_size(self.pending.len()).within("the input")?;
            let mut input = io::stdin().lock();
            let bytes = input.fill_buf()?;
            if bytes.is_empty() {
                return Ok(Some(std::mem::take(&mut self.pending)).filter(|last| !last.is_empty()));
            }
            let decoder = self.decoder.get_or_insert_with(|| UTF_8.new_decoder());
            self.pending
                .reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.pending, false);
            input.consume(read);
        }
    }

    /// Whatever input is left and arrives within a short wait. Nothing can be read after this.
    pub fn rest(mut self) -> io::Result<String> {
        let (sender, lines) = mpsc::sync_channel(0);
        // A read cannot be cancelled, so it runs on a thread that is abandoned if the pipe stays open.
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
