//! The screen: event, action, update, render.

mod app;
mod events;
mod input;
mod keys;
mod taps;
pub mod terminal;
mod theme;
mod view;
mod views;
mod widgets;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use self::app::{App, Flow};
use self::events::{Event, Events};
use self::terminal::FullScreen;
use self::theme::Theme;
use self::view::Context;
pub use self::views::{HallStart, Start};
use crate::bad_input::{BadInput, refuse};
use crate::platform::{self, Signal};

/// Whether a person is at both ends: keys come from a terminal, and output goes to one.
pub fn is_attended() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Whether the screen can be drawn.
pub fn is_possible() -> bool {
    is_attended() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Refuses to go on without a screen, naming what does work `instead`.
pub fn require(instead: &str) -> Result<(), BadInput> {
    if !is_possible() {
        refuse!("this needs a terminal that can draw a screen: run it in one, or {instead}");
    }
    Ok(())
}

/// Runs the screen until the user leaves.
pub fn run(start: Start, motion: bool) -> anyhow::Result<()> {
    let mut app = App::new(start)?;
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut cx = Context {
        now: Instant::now(),
        size: Size::ZERO,
        theme: Theme::new(colour),
        motion,
        can_suspend: platform::can_suspend(),
    };
    // Signals are watched from before the terminal is changed, so that none can leave it so.
    let mut events = Events::watch_signals()?;
    let mut screen = FullScreen::enter()?;
    events.watch_input()?;
    let ended = play(&mut app, &mut screen, &mut events, &mut cx);
    app.close();
    drop(screen);
    match ended? {
        Some(signal) => platform::die_of(signal),
        None => Ok(io::stdout().write_all(app.exit_text().as_bytes())?),
    }
}

/// Returns the signal that ended it, if one did.
fn play(
    app: &mut App,
    screen: &mut FullScreen,
    events: &mut Events,
    cx: &mut Context,
) -> io::Result<Option<i32>> {
    /// A burst of keys shares a frame, but may not put it off for longer than this.
    const FRAME: Duration = Duration::from_millis(16);
    loop {
        cx.now = Instant::now();
        screen.draw(|frame| {
            cx.size = frame.area().as_size();
            app.render(frame.buffer_mut(), cx);
        })?;
        let mut next = Some(events.wait(app.wake(cx))?);
        let frame_due = Instant::now() + FRAME;
        while let Some(event) = next {
            cx.now = Instant::now();
            let flow = match event {
                Event::Input(input, at) => {
                    cx.now = at;
                    app.handle(input, cx)
                }
                Event::Tick => app.tick(cx),
                Event::Signal(Signal::End(signal)) => return Ok(Some(signal)),
                Event::Signal(Signal::Suspend) if cx.can_suspend => Flow::Suspend,
                Event::Signal(Signal::Suspend) => Flow::Go,
                Event::Signal(Signal::Resume) => screen.repaint().map(|()| Flow::Go)?,
            };
            match flow {
                Flow::Go => {}
                Flow::Quit => return Ok(None),
                Flow::Suspend => {
                    app.pause();
                    screen.suspend()?;
                }
            }
            next = (Instant::now() < frame_due).then(|| events.ready()).flatten();
        }
    }
}

#[cfg(test)]
mod tests;
