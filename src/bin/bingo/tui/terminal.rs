//! Guards that hand the terminal back as they found it, on every way out.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::{panic, thread};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, KeyCode,
};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::{self, Buffer};
use ratatui::layout::Size;
use ratatui::{Frame, Terminal};

use super::input::{Input, Keyboard};
use super::keys::Key;
use crate::platform::{self, Signal};

/// Asks for the buttons and the wheel (mode 1000), in the form that suits any width (1006).
const REPORT_CLICKS: &str = "\x1b[?1000h\x1b[?1006h";

/// The whole screen, in raw mode.
pub struct FullScreen {
    /// Never dropped: its drop prints to a terminal that may be gone, and panics.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    /// What [`unsure_rows`] gave for the last frame.
    unsure: Vec<String>,
    has_mouse: bool,
}

impl FullScreen {
    pub fn enter(has_mouse: bool) -> io::Result<Self> {
        // Under NO_COLOR crossterm would cancel reverse and bold too. The theme sees to it.
        crossterm::style::force_color_output(true);
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            hand_back(has_mouse);
            report(panic);
        }));
        // A frame goes out in one write, so that it never shows half drawn.
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        let mut screen = Self {
            terminal: ManuallyDrop::new(Terminal::new(backend)?),
            unsure: Vec::new(),
            has_mouse,
        };
        take_over(has_mouse)?;
        // A program that was killed leaves its picture on the alternate screen.
        screen.clear()?;
        Ok(screen)
    }

    pub fn draw(&mut self, mut render: impl FnMut(&mut Frame)) -> io::Result<()> {
        let unsure = unsure_rows(self.terminal.draw(&mut render)?.buffer);
        let before = std::mem::replace(&mut self.unsure, unsure);
        // Only changed cells are drawn, which leaves scraps of text that the terminal set wider.
        if !before.is_empty() && before != self.unsure {
            self.clear()?;
            self.terminal.draw(render)?;
        }
        Ok(())
    }

    pub fn suspend(&mut self) -> io::Result<()> {
        hand_back(self.has_mouse);
        platform::suspend();
        take_over(self.has_mouse)?;
        self.repaint()
    }

    /// After a stop, the shell may have changed the terminal's mode and written on it.
    pub fn repaint(&mut self) -> io::Result<()> {
        disable_raw_mode()?;
        enable_raw_mode()?;
        self.clear()
    }

    pub fn ring(&mut self) -> io::Result<()> {
        execute!(self.terminal.backend_mut(), Print('\x07'))
    }

    pub fn size(&self) -> io::Result<Size> {
        self.terminal.size()
    }

    /// The next frame is then drawn whole.
    pub fn clear(&mut self) -> io::Result<()> {
        // Unlike the terminal's own `clear`, this does not wait for the terminal to answer a question.
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        // The panic hook has done it, and a second time would hide the message.
        if !thread::panicking() {
            hand_back(self.has_mouse);
        }
    }
}

/// The rows with letters whose width terminals disagree on, such as Hindi's with their vowel signs.
fn unsure_rows(frame: &Buffer) -> Vec<String> {
    let is_unsure = |cell: &buffer::Cell| cell.symbol().chars().nth(1).is_some();
    let rows = frame.content.chunks(frame.area.width.max(1).into());
    rows.filter(|row| row.iter().any(is_unsure))
        .map(|row| row.iter().map(buffer::Cell::symbol).collect())
        .collect()
}

fn take_over(has_mouse: bool) -> io::Result<()> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
    // An old Windows console has no such mode, and can do without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    match has_mouse {
        true if cfg!(windows) => execute!(io::stdout(), EnableMouseCapture),
        // crossterm's capture would ask for every movement too.
        true => execute!(io::stdout(), Print(REPORT_CLICKS)),
        false => Ok(()),
    }
}

/// Each step is tried, and fails only if the terminal is gone.
fn hand_back(has_mouse: bool) {
    if has_mouse {
        let _ = execute!(io::stdout(), DisableMouseCapture);
    }
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(
        io::stdout(),
        SetAttribute(Attribute::Reset),
        LeaveAlternateScreen,
        cursor::Show
    );
    let _ = disable_raw_mode();
}

/// Single keys without the screen, and with no escape codes, for plain mode.
pub struct RawKeys {
    keyboard: Keyboard,
    waiting: VecDeque<Key>,
}

impl RawKeys {
    pub fn enter() -> io::Result<Self> {
        platform::watch_terminal(|signal| match signal {
            Signal::End(number) => Self::die_of(number),
            Signal::Suspend => drop(Self::suspend()),
            Signal::Resume | Signal::Resize => {}
        })?;
        enable_raw_mode()?;
        Ok(Self {
            keyboard: Keyboard::default(),
            waiting: VecDeque::new(),
        })
    }

    /// Waits for a key. Returns false if it is one that quits.
    pub fn wait(&mut self) -> io::Result<bool> {
        loop {
            match self.waiting.pop_front() {
                Some(Key::Ctrl('c')) => Self::die_of(platform::SIGINT),
                Some(Key::Ctrl('z')) => Self::suspend()?,
                Some(key) => return Ok(key != Key::Ctrl('d') && !key.is(KeyCode::Char('q'))),
                None => {
                    for input in self.keyboard.read()? {
                        if let Input::Keys(keys) = input {
                            self.waiting.extend(keys);
                        }
                    }
                }
            }
        }
    }

    fn die_of(signal: i32) -> ! {
        let _ = disable_raw_mode();
        platform::die_of(signal)
    }

    fn suspend() -> io::Result<()> {
        disable_raw_mode()?;
        platform::suspend();
        enable_raw_mode()
    }
}

impl Drop for RawKeys {
    fn drop(&mut self) {
        let _ = disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
#[path = "../../../../tests/program/pty.rs"]
mod pty;

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// No input makes the program panic, so this test runs itself in a terminal and does.
    #[test]
    fn a_panic_or_an_early_error_restores_the_terminal() {
        const ROLE: &str = "BINGO_TEST_FAILURE";
        if let Ok(failure) = std::env::var(ROLE) {
            let early = || {
                FullScreen::enter(true).and_then(|_screen| match failure.as_str() {
                    "panic" => panic!("on purpose"),
                    _ => Err::<(), _>(io::Error::other("on purpose")),
                })
            };
            return early().unwrap();
        }
        for failure in ["panic", "error"] {
            let mut command = pty::command(std::env::current_exe().unwrap());
            command.args(["a_panic_or_an_early_error", "--nocapture"]);
            command.env(ROLE, failure);
            command.env("RUST_BACKTRACE", "0");
            let mut pty = pty::Pty::spawn(command);
            assert!(!pty.end().success() && pty.is_restored(), "{failure}");
            assert!(pty.screen().contents().contains("on purpose"));
        }
    }
}
