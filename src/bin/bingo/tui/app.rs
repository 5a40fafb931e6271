//! Which view has the screen, and the frame round it.

use std::io;
use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::input::Input;
use super::keys::{Key, Mode};
use super::taps::Taps;
use super::view::{Context, Effect, View};
use super::views::{self, Help, Home, QuitQuestion, Start};
use super::widgets::bars;
use super::widgets::text::{centred_lines, wrapped};

const SMALLEST: Size = Size::new(80, 24);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Go,
    Suspend,
    Quit,
}

enum Showing {
    Home(Home),
    View(usize),
}

pub struct App {
    views: Vec<Box<dyn View>>,
    showing: Showing,
    overlay: Option<Box<dyn View>>,
    taps: Taps,
}

impl App {
    pub fn new(start: Start) -> io::Result<Self> {
        let (views, first) = views::all(start)?;
        let showing = first.map_or_else(|| Showing::Home(Home::new(&views, 0)), Showing::View);
        Ok(Self { views, showing, overlay: None, taps: Taps::default() })
    }

    fn view(&self) -> &dyn View {
        match &self.showing {
            Showing::Home(home) => home,
            Showing::View(index) => &*self.views[*index],
        }
    }

    fn view_mut(&mut self) -> &mut dyn View {
        match &mut self.showing {
            Showing::Home(home) => home,
            Showing::View(index) => &mut *self.views[*index],
        }
    }

    fn focus(&self) -> &dyn View {
        self.overlay.as_deref().unwrap_or_else(|| self.view())
    }

    fn focus_mut(&mut self) -> &mut dyn View {
        match self.overlay {
            Some(ref mut overlay) => &mut **overlay,
            None => self.view_mut(),
        }
    }

    pub fn handle(&mut self, input: Input, cx: &mut Context) -> Flow {
        match input {
            Input::Key(key) => return self.tap(key, cx),
            Input::Paste(text) if fits(cx) => {
                // The Enter that a hand adds to a paste is one too many if the paste had its own.
                if text.ends_with(['\r', '\n']) {
                    self.taps.press(Key::Plain(KeyCode::Enter), false, cx.now);
                }
                self.focus_mut().paste(&text, cx);
            }
            Input::Paste(_) => {}
            Input::Resize(size) => cx.size = size,
        }
        self.tick(cx)
    }

    fn tap(&mut self, key: Key, cx: &Context) -> Flow {
        if let Some(earlier) = self.taps.settle(Some(key), cx.now) {
            self.press(earlier, cx);
        }
        let is_guarded = self.focus().legends(cx).guarded.into_iter().any(|code| key.is(code));
        if self.taps.press(key, is_guarded, cx.now) { self.press(key, cx) } else { Flow::Go }
    }

    fn press(&mut self, key: Key, cx: &Context) -> Flow {
        let effect = match key {
            Key::Ctrl('c') => Some(Effect::Quit),
            Key::Ctrl('z') if cx.can_suspend && self.focus().legends(cx).mode != Mode::Locked => {
                return Flow::Suspend;
            }
            Key::Ctrl('z') => None,
            _ if fits(cx) => self.focus_mut().press(key, cx),
            // Nothing is played blind.
            _ => (key.is(KeyCode::Char('q')) && self.unsaved_work().is_none()).then_some(Effect::Quit),
        };
        effect.map_or(Flow::Go, |effect| self.carry_out(effect, cx))
    }

    fn carry_out(&mut self, effect: Effect, cx: &Context) -> Flow {
        self.pause();
        let closed = self.overlay.take();
        match effect {
            Effect::Back => {
                if let (None, Showing::View(from)) = (closed, &self.showing) {
                    self.showing = Showing::Home(Home::new(&self.views, *from));
                }
            }
            Effect::Help => self.overlay = Some(Box::new(Help::new(self.view().legends(cx)))),
            Effect::Leave => match self.unsaved_work_after_saving(cx) {
                Some(loss) => self.overlay = Some(Box::new(QuitQuestion(loss))),
                None => return Flow::Quit,
            },
            Effect::Quit => return Flow::Quit,
            Effect::Open { view, entry } => {
                self.views[view].open(entry);
                self.showing = Showing::View(view);
            }
            Effect::Host(tickets) => {
                if let Some(host) = self.views.iter_mut().position(|view| view.host(tickets)) {
                    self.showing = Showing::View(host);
                }
            }
        }
        Flow::Go
    }

    fn unsaved_work(&self) -> Option<&'static str> {
        self.views.iter().find_map(|view| view.unsaved_work())
    }

    fn unsaved_work_after_saving(&mut self, cx: &Context) -> Option<&'static str> {
        self.tick(cx);
        self.unsaved_work()
    }

    pub fn pause(&mut self) {
        self.view_mut().pause();
    }

    pub fn wake(&self, cx: &Context) -> Option<Instant> {
        self.views.iter().filter_map(|view| view.wake(cx)).chain(self.taps.due()).min()
    }

    pub fn tick(&mut self, cx: &Context) -> Flow {
        if !fits(cx) {
            self.pause();
        }
        // Every view, since saving and speaking go on behind the one that shows.
        self.views.iter_mut().for_each(|view| view.tick(cx));
        self.taps.settle(None, cx.now).map_or(Flow::Go, |key| self.press(key, cx))
    }

    pub fn close(&mut self) {
        self.views.iter_mut().for_each(|view| view.close());
    }

    pub fn exit_text(&self) -> String {
        self.views.iter().rev().filter_map(|view| view.exit_text()).collect()
    }

    pub fn render(&self, buf: &mut Buffer, cx: &Context) {
        if !fits(cx) {
            let quit = if self.unsaved_work().is_some() { "Ctrl-C" } else { "q" };
            let text = format!(
                "Too small: bingo needs {SMALLEST}, and this is {}. Enlarge it to go on, or {quit} to quit.",
                cx.size
            );
            return centred_lines(wrapped(&text, cx.size.width, cx.theme.strong), buf.area, buf);
        }
        bars::heading(self.view().heading(), buf, cx);
        self.view().render(cx.body(), buf, cx);
        if let Some(overlay) = &self.overlay {
            overlay.render(cx.body(), buf, cx);
        }
        bars::hints(&self.focus().legends(cx), buf, cx);
    }
}

const fn fits(cx: &Context) -> bool {
    cx.size.width >= SMALLEST.width && cx.size.height >= SMALLEST.height
}
