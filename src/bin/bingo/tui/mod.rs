//! The screen.
//!
//! # How a key becomes a frame
//!
//! 1. [`events`] sleeps until a key, a signal, word from another computer or the time that the app asked for. [`input`] turns
//!    the terminal's events into keys, and [`repeat_guard`] drops a draw key that is held or bounces.
//! 2. The [`App`] looks the key up in the [`Keymap`](keys::Keymap) of the [`View`](view::View)
//!    that shows, which gives one of that view's actions. The hints and the help list the same keymap.
//! 3. The view's `update` changes the view's own model, and saves it. To go to another view
//!    or to quit, it returns a [`Request`](request::Request).
//! 4. The app is drawn. Each view lays out [`widgets`], and changes nothing.
//!
//! A click takes the same way, from the [`spots`] that the drawing gives.
//!
//! A view that moves by itself says when it wants its `next_tick`, and reads the time
//! from the [`Context`].

mod app;
mod context;
mod dialog;
mod escape;
mod events;
mod input;
mod keys;
mod overlay;
mod repeat_guard;
mod request;
mod spots;
pub mod terminal;
mod theme;
mod view;
mod views;
mod widgets;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use ratatui::layout::Size;

pub use self::app::Start;
use self::app::{App, Flow};
use self::context::Context;
use self::events::{Event, Events};
use self::input::Input;
use self::request::ViewName;
use self::terminal::FullScreen;
use self::theme::Theme;
pub use self::views::hall::{HallStart, WatchStart};
use crate::bad_input::{BadInput, refuse};
use crate::net::Network;
use crate::platform::{self, Signal};
use crate::store::paths;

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

/// What the user can turn off.
pub struct Extras {
    /// Sparks and confetti.
    pub motion: bool,
    pub mouse: bool,
}

/// Runs the screen until the user leaves.
pub fn run(start: Start, Extras { motion, mouse }: Extras) -> anyhow::Result<()> {
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let cx = Context {
        now: Instant::now(),
        last_key_at: Instant::now(),
        is_click: false,
        size: Size::ZERO,
        came_from: ViewName::Home,
        theme: Theme::new(colour, motion),
        can_suspend: platform::can_suspend(),
        // The room's screen has nothing to click.
        has_mouse: mouse && start.watch.is_none(),
    };
    // Signals are watched before the terminal is changed, so that none can leave it changed.
    let events = Events::watch_signals()?;
    let network = Network::everywhere(events.waker());
    let mut app = App::new(Start { network, ..start }, paths::state_folder(), cx)?;
    let mut screen = FullScreen::enter(cx.has_mouse)?;
    events.watch_input()?;
    let ended = run_loop(&mut app, &mut screen, &events);
    let exit_text = app.close();
    drop(screen);
    match ended? {
        Some(signal) => platform::die_of(signal),
        None => Ok(io::stdout().write_all(exit_text.as_bytes())?),
    }
}

/// Returns the signal that ended it, if one did.
fn run_loop(app: &mut App, screen: &mut FullScreen, events: &Events) -> io::Result<Option<i32>> {
    /// Events that are already waiting share a frame, but may not put it off for longer than this.
    const FRAME: Duration = Duration::from_millis(16);
    /// A wait that ends this late means that the program was stopped.
    const OVERSLEPT: Duration = Duration::from_secs(1);
    let mut is_stale = true;
    loop {
        set_the_time(app, events);
        if std::mem::take(&mut is_stale) {
            screen.draw(|frame| {
                app.cx.size = frame.area().as_size();
                frame.render_widget(&*app, frame.area());
            })?;
            app.note_frame();
        }
        if app.take_ring() {
            screen.ring()?;
        }
        let wake_at = app.next_tick().map(|due| due.max(Instant::now()));
        let mut next = Some(events.wait(wake_at)?);
        // The signal that tells of a stop may reach its thread only after this one has woken.
        if wake_at.is_some_and(|due| due.elapsed() > OVERSLEPT) {
            app.pause();
        }
        let frame_due = Instant::now() + FRAME;
        while let Some(event) = next {
            set_the_time(app, events);
            let flow = match event {
                Event::Input(input, at) => {
                    app.cx.now = at;
                    app.handle(input)
                }
                Event::Tick => app.tick(),
                Event::Signal(Signal::End(signal)) => return Ok(Some(signal)),
                Event::Signal(Signal::Suspend) if app.cx.can_suspend => Flow::Suspend,
                Event::Signal(Signal::Suspend) => Flow::Go,
                // crossterm tells of a resize too, but not while it waits for the rest of a sequence.
                Event::Signal(Signal::Resize) => app.handle(Input::Resize(screen.size()?)),
                Event::Signal(Signal::Resume) => {
                    screen.repaint()?;
                    Flow::Go
                }
            };
            is_stale |= flow != Flow::Rest;
            match flow {
                Flow::Go | Flow::Rest => {}
                Flow::Repaint => screen.clear()?,
                Flow::Quit => return Ok(None),
                Flow::Suspend => {
                    app.pause();
                    screen.suspend()?;
                }
            }
            next = if Instant::now() < frame_due {
                events.waiting()?
            } else {
                None
            };
        }
    }
}

/// If the program has been stopped, the timers pause at the last time that it knew.
fn set_the_time(app: &mut App, events: &Events) {
    let now = Instant::now();
    if events.was_stopped() {
        app.pause();
    }
    app.cx.now = now;
}

#[cfg(test)]
mod tests;
