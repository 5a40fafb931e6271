//! Holds the views, hands each input to the one that shows, and goes where that asks.

mod duel;
mod inputs;
mod screen;
mod start;

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use bingo::Luck;
use ratatui::layout::Size;

pub use self::start::Start;
use self::start::Views;
use super::context::Context;
use super::dialog::Answer;
use super::input::Input;
use super::keys::Keymap;
use super::overlay::{self, Overlay};
use super::repeat_guard::RepeatGuard;
use super::request::{Request, ViewName};
use super::view::{AnyAction, AnyView};
use super::views::solo::SoloView;

/// What the loop is to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Go,
    /// Go on, with nothing new to draw.
    Rest,
    /// Go on, and draw the whole screen again.
    Repaint,
    Suspend,
    Quit,
}

/// What a key or a paste stands for: an action of the view that shows, or one that belongs to none.
#[derive(Clone)]
enum Action {
    View(AnyAction),
    Common(overlay::Action),
}

pub struct App {
    pub cx: Context,
    views: Views,
    /// Always one of the `views`.
    showing: ViewName,
    overlay: Option<Overlay>,
    repeat_guard: RepeatGuard,
    /// The last keys, if they were letters that may yet turn out to have begun a word.
    letters: String,
    luck: Luck,
}

impl App {
    pub fn new(start: Start, state_folder: Option<PathBuf>, cx: Context) -> io::Result<Self> {
        let (showing, mut luck) = (start.first_view(), Luck::system()?);
        let mut app = Self {
            views: start.into_views(state_folder, &mut luck, &cx)?,
            luck,
            cx,
            showing,
            overlay: None,
            repeat_guard: RepeatGuard::default(),
            letters: String::new(),
        };
        app.follow(Request::Show(showing));
        Ok(app)
    }

    pub fn handle(&mut self, input: Input) -> Flow {
        // Another bingo may have played while the home screen stood open.
        self.bring_news_home();
        match input {
            Input::Keys(keys) => self.take_bunch(&keys),
            Input::Paste(text) => self.paste(text),
            Input::Click(place) => self.click(place),
            Input::Wheel(step) => self.update_if_seen(self.keymap().wheeled(step)),
            Input::Resize(size) => {
                self.cx.size = size;
                self.tick();
                Flow::Go
            }
        }
    }

    /// When the loop must next call [`App::tick`]. There is no such time while nothing moves.
    pub fn next_tick(&self) -> Option<Instant> {
        let views = self
            .views
            .values()
            .filter_map(|view| view.next_tick(&self.cx));
        views.chain(self.repeat_guard.due()).min()
    }

    /// Lets time pass for every view, so that printing, saving and speaking go on whichever shows.
    pub fn tick(&mut self) -> Flow {
        if !self.fits() {
            self.pause();
        }
        let (mut is_stale, alert) = (false, self.alert());
        for (&name, view) in &mut self.views {
            is_stale |= view.tick(&self.cx) && name == self.showing;
        }
        self.bring_news_home();
        match self.repeat_guard.settle(None, self.cx.now) {
            Some(key) => self.press(key),
            None if is_stale || alert != self.alert() => Flow::Go,
            None => Flow::Rest,
        }
    }

    /// Does what was put off until a frame was out.
    pub fn note_frame(&mut self) {
        let (cx, is_seen) = (self.cx, self.overlay.is_none() && self.fits());
        if let Some(duel) = self.showing_duel().filter(|_| is_seen) {
            duel.shown(&cx);
        }
        self.views.values_mut().for_each(|view| view.sync(&cx));
    }

    pub fn pause(&mut self) {
        self.views
            .values_mut()
            .for_each(|view| view.pause(&self.cx));
    }

    /// Tries once more to save, and gives what to leave in the terminal.
    pub fn close(&mut self) -> String {
        self.save();
        self.views
            .values_mut()
            .map(|view| view.close(&self.cx))
            .collect()
    }

    /// The view that shows.
    fn view(&self) -> &dyn AnyView {
        &*self.views[&self.showing]
    }

    fn with_view<T>(&mut self, act: impl FnOnce(&mut Box<dyn AnyView>, &Context) -> T) -> T {
        let view = self
            .views
            .get_mut(&self.showing)
            .expect("only one of the views can show");
        act(view, &self.cx)
    }

    /// The keys of the overlay, or else of the view that shows.
    fn keymap(&self) -> Keymap<Action> {
        match &self.overlay {
            Some(overlay) => overlay.keymap(&self.cx).map(Action::Common),
            None => self.view().any_keymap(&self.cx).map(Action::View),
        }
    }

    fn update(&mut self, action: Action) -> Flow {
        match action {
            Action::View(action) => self
                .with_view(|view, cx| view.any_update(action, cx))
                .map_or(Flow::Go, |request| self.follow(request)),
            Action::Common(action) => self.update_common(action),
        }
    }

    fn update_common(&mut self, action: overlay::Action) -> Flow {
        use overlay::Action::{AskToQuit, CloseHelp, Dialog, Help, Request, ScrollHelp};
        match (action, &mut self.overlay) {
            (Request(request), _) => return self.follow(request),
            (AskToQuit, _) => {
                self.save();
                let question = overlay::quit_question(self.unsaved()).needing_enter();
                self.cover(Overlay::ConfirmQuit(question));
            }
            (Help, _) => {
                let primer = self.primer();
                self.cover(Overlay::help(
                    primer,
                    self.view().any_keymap(&self.cx),
                    &self.cx,
                ));
            }
            (ScrollHelp(line), Some(Overlay::Help(help))) => help.top = line,
            (Dialog(action), Some(Overlay::ConfirmQuit(question))) => match question.update(action)
            {
                Some(Answer::Given(())) => return Flow::Quit,
                Some(Answer::Cancelled) => self.overlay = None,
                None => {}
            },
            (CloseHelp | ScrollHelp(_) | Dialog(_), _) => self.overlay = None,
        }
        Flow::Go
    }

    fn follow(&mut self, request: Request) -> Flow {
        // Dealing a strip builds the generator's tables, which would slow every start.
        if request.view() == Some(ViewName::Solo) {
            let solo = || Box::new(SoloView::new(self.luck.fork())) as _;
            self.views.entry(ViewName::Solo).or_insert_with(solo);
        }
        match request.view() {
            Some(name) if self.views.contains_key(&name) => self.show(name, request),
            Some(_) => {}
            None => {
                self.save();
                match self.unsaved() {
                    unsaved @ Some(_) => {
                        self.cover(Overlay::ConfirmQuit(overlay::quit_question(unsaved)))
                    }
                    None => return Flow::Quit,
                }
            }
        }
        Flow::Go
    }

    fn show(&mut self, name: ViewName, request: Request) {
        if name != self.showing {
            self.pause();
            let cx = self.cx;
            if let Some(duel) = self.showing_duel() {
                duel.leave(&cx);
            }
        }
        self.cx.came_from = std::mem::replace(&mut self.showing, name);
        self.bring_news_home();
        self.with_view(|view, cx| {
            if let Some(successor) = view.successor(cx) {
                *view = successor;
            }
            view.open(request, cx);
        });
    }

    fn save(&mut self) {
        self.views.values_mut().for_each(|view| view.save());
    }

    fn cover(&mut self, overlay: Overlay) {
        self.pause();
        self.overlay = Some(overlay);
    }

    fn unsaved(&self) -> Option<&'static str> {
        self.views.values().rev().find_map(|view| view.unsaved())
    }

    fn fits(&self) -> bool {
        self.is_at_least(self.view().smallest())
    }

    const fn is_at_least(&self, size: Size) -> bool {
        self.cx.size.width >= size.width && self.cx.size.height >= size.height
    }
}
