//! What a view is, and how the app holds views of different kinds in one list.

use std::time::Instant;

use bingo::Batch;
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::keys::{Key, Keymap, Legend, Mode};
use super::theme::Theme;

/// All that a view knows of the world outside it.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub now: Instant,
    pub size: Size,
    pub theme: Theme,
    /// Whether flourishes are on.
    pub motion: bool,
    /// Whether Ctrl-Z has a shell to go back to.
    pub can_suspend: bool,
}

impl Context {
    /// The space between the heading and the hint bar.
    pub const fn body(&self) -> Rect {
        Rect::new(0, 1, self.size.width, self.size.height.saturating_sub(2))
    }
}

/// What a view asks of the app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Close the help or the question that is open, or else go home.
    Back,
    Help,
    /// Quit, asking first if something would be lost.
    Leave,
    Quit,
    /// Show a view by one of its entries on the home screen.
    Open {
        view: usize,
        entry: usize,
    },
    /// Offer a game on these strips.
    Host(Batch),
}

/// A line on the home screen.
#[derive(Clone, Copy, Debug)]
pub struct MenuItem {
    pub title: &'static str,
    pub about: &'static str,
}

/// The part of a view that turns keys into changes.
pub trait Update {
    type Action: Copy + 'static;

    fn keymap(&self, cx: &Context) -> Keymap<Self::Action>;

    fn update(&mut self, action: Self::Action, cx: &Context) -> Option<Effect>;
}

/// A screen, with its own state, keys and drawing.
pub trait View: Keyed {
    /// The top line: a title, and a status for the right.
    fn heading(&self) -> [String; 2] {
        Default::default()
    }

    fn render(&self, area: Rect, buf: &mut Buffer, cx: &Context);

    fn entries(&self) -> Vec<MenuItem> {
        Vec::new()
    }

    /// It has been chosen on the home screen, by its entry with this index.
    fn open(&mut self, _entry: usize) {}

    /// Returns whether this is the view that hosts games, and has taken the offer.
    fn host(&mut self, _tickets: Batch) -> bool {
        false
    }

    fn paste(&mut self, _text: &str, _cx: &Context) {}

    /// When it next needs a tick and a frame. While nothing moves, never.
    fn wake(&self, _cx: &Context) -> Option<Instant> {
        None
    }

    fn tick(&mut self, _cx: &Context) {}

    /// Something else has the user's eye.
    fn pause(&mut self) {}

    /// The program is about to end.
    fn close(&mut self) {}

    /// What quitting would lose.
    fn unsaved_work(&self) -> Option<&'static str> {
        None
    }

    /// What to leave printed in the terminal.
    fn exit_text(&self) -> Option<String> {
        None
    }
}

/// The keys that work now.
pub struct Legends {
    pub mode: Mode,
    pub guarded: Vec<KeyCode>,
    pub own: Vec<Legend>,
    pub everywhere: Vec<Legend>,
}

/// [`Update`] without its action type.
pub trait Keyed {
    fn press(&mut self, key: Key, cx: &Context) -> Option<Effect>;

    fn legends(&self, cx: &Context) -> Legends;
}

impl<T: Update> Keyed for T {
    fn press(&mut self, key: Key, cx: &Context) -> Option<Effect> {
        let own = self.keymap(cx);
        match (own.bound(key), everywhere(&own, cx.can_suspend).bound(key)) {
            (None, Some(effect)) => Some(effect),
            (action, _) => self.update(action.or_else(|| own.unbound(key))?, cx),
        }
    }

    fn legends(&self, cx: &Context) -> Legends {
        let own = self.keymap(cx);
        Legends {
            mode: own.mode,
            everywhere: everywhere(&own, cx.can_suspend).legends,
            own: own.legends,
            guarded: own.guarded,
        }
    }
}

/// The keys that work everywhere, but for those that `own` has a use for.
fn everywhere<A: Copy + 'static>(own: &Keymap<A>, can_suspend: bool) -> Keymap<Effect> {
    const HELP: &str = "show this help";
    let is_free = |code: KeyCode| own.mode != Mode::Locked && own.bound(Key::Plain(code)).is_none();
    let f1 = (KeyCode::F(1), Effect::Help);
    Keymap::new()
        .when(is_free(KeyCode::Esc), |keys| {
            keys.key("Esc", Effect::Back, "menu", "go to the home screen; nothing is lost")
        })
        .when(is_free(KeyCode::F(1)), |keys| match own.mode {
            Mode::Text => keys.keys("F1", [f1], "help", HELP),
            _ => keys.keys("?", [(KeyCode::Char('?'), Effect::Help), f1], "help", HELP),
        })
        .when(own.mode == Mode::Keys, |keys| {
            let help = if can_suspend {
                "quit; Ctrl-C quits at once, and Ctrl-Z suspends"
            } else {
                "quit; Ctrl-C quits at once"
            };
            keys.key("q", Effect::Leave, "quit", help)
        })
}
