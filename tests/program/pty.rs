//! A program in a real pseudo-terminal, and the screen that it draws there.

#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize};

/// Only a test that is going to fail ever waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    /// All that the program has written so far.
    pub raw: Vec<u8>,
    parser: vt100::Parser,
    master: Option<Master>,
    mode_before: String,
}

struct Master {
    pty: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    reader: JoinHandle<()>,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

/// The settings of a terminal. macOS sets `PENDIN` by itself when raw mode ends, so that is left out.
fn mode_of(pty: &dyn MasterPty) -> String {
    let mode = pty.get_termios().unwrap();
    let local = mode.local_flags.iter_names().map(|(name, _)| name);
    let local = Vec::from_iter(local.filter(|&name| name != "PENDIN"));
    let flags = (mode.input_flags, mode.output_flags, mode.control_flags);
    format!("{flags:?} {local:?} {:?}", mode.control_chars)
}

/// Polls until `is_done`, for what does not show on a screen.
#[track_caller]
pub fn until(what: &str, mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(2));
    }
}

/// A command with an ordinary colour terminal, whatever the tests were started from.
pub fn command(program: impl AsRef<std::ffi::OsStr>) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.env("TERM", "xterm-256color");
    command.env_remove("NO_COLOR");
    command.env_remove("BINGO_NO_MOUSE");
    command.env_remove("BINGO_NO_ANIMATION");
    command
}

impl Pty {
    pub fn spawn(command: CommandBuilder) -> Self {
        let pair = portable_pty::native_pty_system()
            .openpty(size(80, 24))
            .unwrap();
        let mode_before = mode_of(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut source, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        let reader = thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(length @ 1..) = source.read(&mut chunk)
                && sender.send(chunk[..length].to_vec()).is_ok()
            {}
        });
        let master = Some(Master {
            keys: pair.master.take_writer().unwrap(),
            pty: pair.master,
            output,
            reader,
        });
        Self {
            child,
            raw: Vec::new(),
            parser: vt100::Parser::default(),
            master,
            mode_before,
        }
    }

    fn master(&mut self) -> &mut Master {
        self.master.as_mut().unwrap()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.master().keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Types `keys` one by one, each after the frame for the last, so that they do not come in a bunch.
    #[track_caller]
    pub fn types(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            while self.read(Duration::ZERO) {}
            let before = self.frames();
            self.send(&key.to_string()).wait_for_frame(before + 1);
        }
        self
    }

    /// How many whole frames have come. Each ends by hiding the cursor, even if nothing has changed.
    pub fn frames(&self) -> usize {
        self.raw
            .windows(6)
            .filter(|bytes| bytes == b"\x1b[?25l")
            .count()
    }

    #[track_caller]
    pub fn wait_for_frame(&mut self, count: usize) -> &mut Self {
        while self.frames() < count {
            assert!(
                self.read(PATIENCE),
                "no frame after\n{}",
                self.screen().contents()
            );
        }
        self
    }

    /// The word that follows this `text`, once the screen is drawn down to its last line.
    #[track_caller]
    pub fn word_after(&mut self, text: &str) -> String {
        let screen = self.sees(text).sees("q quit").screen().contents();
        let after = screen.split_once(text).unwrap().1;
        after.split_whitespace().next().unwrap().to_owned()
    }

    /// Says yes to a knock. The bottom line has that key only once the question takes it.
    #[track_caller]
    pub fn lets_in(&mut self) -> &mut Self {
        self.wait_until("a knock", |screen| screen.contents().contains("y yes"))
            .send("y")
    }

    /// Presses a key that counts only once when it is tapped twice, so the time before it matters.
    pub fn taps(&mut self, key: &str) -> &mut Self {
        thread::sleep(Duration::from_millis(400));
        self.send(key)
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser
            .screen_mut()
            .set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master().pty.resize(size(columns, rows)).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// Takes in the next output. Returns false if none comes `within` that time.
    pub fn read(&mut self, within: Duration) -> bool {
        let Ok(chunk) = self.master().output.recv_timeout(within) else {
            return false;
        };
        self.parser.process(&chunk);
        self.raw.extend(chunk);
        true
    }

    /// Waits for the next output, and gives the time when it came.
    pub fn first_output(&mut self) -> Instant {
        let chunk = self.master().output.recv_timeout(PATIENCE).unwrap();
        let came = Instant::now();
        self.parser.process(&chunk);
        came
    }

    #[track_caller]
    pub fn wait_until(
        &mut self,
        what: &str,
        is_there: impl Fn(&vt100::Screen) -> bool,
    ) -> &mut Self {
        let began = Instant::now();
        while !is_there(self.screen()) {
            assert!(
                self.read(PATIENCE.saturating_sub(began.elapsed())),
                "no {what:?} in\n{}",
                self.screen().contents()
            );
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |screen| screen.contents().contains(text))
    }

    /// Whether the mode, the screen, the cursor, pasting and the mouse are as the program found them.
    pub fn is_restored(&mut self) -> bool {
        let mode = mode_of(&*self.master().pty);
        let screen = self.screen();
        mode == self.mode_before
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    /// Waits for the program to end, and reads its last output.
    #[track_caller]
    pub fn end(&mut self) -> ExitStatus {
        until("the program to end", || {
            self.child.try_wait().unwrap().is_some()
        });
        while self.master.is_some() && self.read(PATIENCE) {}
        self.child.wait().unwrap()
    }

    /// Closes the terminal under the program.
    pub fn hang_up(&mut self) -> &mut Self {
        let Master {
            pty,
            output,
            reader,
            ..
        } = self.master.take().unwrap();
        // The reader holds the terminal open until it has something to hand to nobody.
        drop(output);
        pty.resize(size(90, 30)).unwrap();
        reader.join().unwrap();
        self
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal("KILL");
            let _ = self.child.wait();
        }
    }
}
