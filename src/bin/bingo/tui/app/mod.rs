//! Holds the views, hands each input to the one that shows, and goes where that asks.

mod inputs;
mod screen;

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use bingo::{Batch, Luck, Seed};
use ratatui::layout::Size;

use super::context::Context;
use super::dialog::Answer;
use super::input::Input;
use super::keys::Keymap;
use super::overlay::{self, Overlay};
use super::repeat_guard::RepeatGuard;
use super::view::{Request, View, ViewName};
use super::views::duel::{self, DuelView};
use super::views::hall::{self, ClosedHall, HallStart, HallView, RoomView, WatchStart};
use super::views::home::{self, Home};
use super::views::seeded::{self, SeededView};
use super::views::strips::{self, StripsView};
use crate::duel::setup::DuelSetup;
use crate::hall::settings::SettingsStore;
use crate::tickets::HallRules;

/// What the command line has set up. The view that it is for is shown first, and
/// with nothing set up the home screen is.
#[derive(Default)]
pub struct Start {
    pub duel: Option<DuelSetup>,
    pub card: Option<Seed>,
    /// The strip to show, and how many from it to offer to print.
    pub strips: Option<(Batch, HallRules)>,
    pub hall: Option<HallStart>,
    pub watch: Option<WatchStart>,
}

impl Start {
    const fn first_view(&self) -> ViewName {
        match self {
            Self { duel: Some(_), .. } => ViewName::Duel,
            Self { card: Some(_), .. } => ViewName::Card,
            Self {
                strips: Some(_), ..
            } => ViewName::Strips,
            Self { hall: Some(_), .. } => ViewName::Hall,
            _ => ViewName::Home,
        }
    }
}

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

/// What a key or a paste stands for: an action of one view, or one that belongs to none.
#[derive(Clone)]
enum Action {
    Home(home::Action),
    Duel(duel::Action),
    Card(seeded::Action),
    Strips(strips::Action),
    Hall(hall::Action),
    ClosedHall(Request),
    Room(()),
    Common(overlay::Action),
}

pub struct App {
    pub cx: Context,
    showing: ViewName,
    overlay: Option<Overlay>,
    repeat_guard: RepeatGuard,
    /// Where the caller's settings are stored, for when the hall is opened from the home screen.
    settings_store: Option<SettingsStore>,

    home: Home,
    duel: DuelView,
    card: SeededView,
    strips: StripsView,
    /// The saved game is neither read nor locked until someone goes into the hall.
    hall: Result<HallView, ClosedHall>,
    /// With `--watch` the room's screen is the only view that ever shows.
    room: Option<RoomView>,
}

impl App {
    /// The two-player game and the callers' settings are kept in the `state_folder`.
    pub fn new(start: Start, state_folder: Option<PathBuf>, cx: Context) -> io::Result<Self> {
        let mut luck = Luck::system()?;
        let showing = start.first_view();
        let store = state_folder.clone().map(SettingsStore::new);
        let duel = DuelView::new(start.duel, state_folder.filter(|_| start.watch.is_none()))?;
        let hall = start
            .hall
            .map(|start| HallView::new(start, store.clone(), &cx));
        let mut app = Self {
            cx,
            showing,
            overlay: None,
            repeat_guard: RepeatGuard::default(),
            home: Home::default(),
            duel,
            card: SeededView::new(start.card, luck.fork()),
            strips: StripsView::new(start.strips, luck.fork()),
            hall: hall.ok_or_else(ClosedHall::default),
            room: start
                .watch
                .map(|start| RoomView::new(start, store.clone(), &cx)),
            settings_store: store,
        };
        app.show(showing);
        Ok(app)
    }

    #[cfg(test)]
    pub const fn matchup(&self) -> &crate::duel::matchup::Matchup {
        self.duel.matchup()
    }

    pub fn handle(&mut self, input: Input) -> Flow {
        // Another bingo may have played while the home screen stood open.
        if self.showing == ViewName::Home {
            self.home.standing = self.duel.catch_up();
        }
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
        let views = self.views().filter_map(|view| view.next_tick(&self.cx));
        views.chain(self.repeat_guard.due()).min()
    }

    /// Lets time pass for every view, so that printing, saving and speaking go on whichever shows.
    pub fn tick(&mut self) -> Flow {
        if !self.fits() {
            self.pause();
        }
        // Only the room's screen ever says that it needs no new frame, and then it is all that shows.
        let (cx, mut is_stale) = (self.cx, true);
        for view in self.views_mut() {
            is_stale &= view.tick(&cx);
        }
        match self.repeat_guard.settle(None, cx.now) {
            Some(key) => self.press(key),
            None if is_stale => Flow::Go,
            None => Flow::Rest,
        }
    }

    /// Does what was put off until a frame was out. Only the duel has any such work.
    pub fn note_frame(&mut self) {
        self.duel.sync();
        let (cx, name) = (self.cx, self.showing);
        if self.overlay.is_none() && self.fits() && name == ViewName::Duel {
            self.duel.shown(&cx);
        }
    }

    pub fn pause(&mut self) {
        let cx = self.cx;
        self.views_mut().for_each(|view| view.pause(&cx));
    }

    /// Tries once more to save, and gives what to leave in the terminal.
    pub fn close(&mut self) -> String {
        self.views_mut().for_each(View::save);
        // The duel's result line comes last, where scripts look for it.
        self.views_mut().rev().map(View::close).collect()
    }

    /// The view that shows.
    fn view(&self) -> &dyn View {
        match (&self.room, self.showing, &self.hall) {
            (Some(room), ..) => room,
            (_, ViewName::Home, _) => &self.home,
            (_, ViewName::Duel, _) => &self.duel,
            (_, ViewName::Card, _) => &self.card,
            (_, ViewName::Strips, _) => &self.strips,
            (_, ViewName::Hall, Ok(hall)) => hall,
            (_, ViewName::Hall, Err(closed)) => closed,
        }
    }

    fn views(&self) -> impl Iterator<Item = &dyn View> {
        let always: [&dyn View; 4] = [&self.home, &self.duel, &self.card, &self.strips];
        let hall = self.hall.iter().map(|hall| hall as &dyn View);
        always
            .into_iter()
            .chain(hall)
            .chain(self.room.iter().map(|room| room as &dyn View))
    }

    fn views_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut (dyn View + 'static)> {
        let always: [&mut dyn View; 4] = [
            &mut self.home,
            &mut self.duel,
            &mut self.card,
            &mut self.strips,
        ];
        let hall = self.hall.iter_mut().map(|hall| hall as &mut dyn View);
        always
            .into_iter()
            .chain(hall)
            .chain(self.room.iter_mut().map(|room| room as &mut dyn View))
    }

    /// The keys of the overlay, or else of the view that shows.
    fn keymap(&self) -> Keymap<Action> {
        match &self.overlay {
            Some(overlay) => overlay.keymap(&self.cx).map(Action::Common),
            None => self.view_keymap(),
        }
    }

    fn view_keymap(&self) -> Keymap<Action> {
        let cx = &self.cx;
        match (&self.room, self.showing, &self.hall) {
            (Some(room), ..) => room.keymap(cx).map(Action::Room),
            (_, ViewName::Home, _) => self.home.keymap(cx).map(Action::Home),
            (_, ViewName::Duel, _) => self.duel.keymap(cx).map(Action::Duel),
            (_, ViewName::Card, _) => self.card.keymap(cx).map(Action::Card),
            (_, ViewName::Strips, _) => self.strips.keymap(cx).map(Action::Strips),
            (_, ViewName::Hall, Ok(hall)) => hall.keymap(cx).map(Action::Hall),
            (_, ViewName::Hall, Err(closed)) => closed.keymap(cx).map(Action::ClosedHall),
        }
    }

    fn update(&mut self, action: Action) -> Flow {
        let cx = &self.cx;
        let request = match (action, &mut self.hall) {
            (Action::Home(action), _) => self.home.update(action, cx),
            (Action::Duel(action), _) => self.duel.update(action, cx),
            (Action::Card(action), _) => self.card.update(action, cx),
            (Action::Strips(action), _) => self.strips.update(action, cx),
            (Action::Hall(action), Ok(hall)) => hall.update(action, cx),
            (Action::ClosedHall(action), Err(closed)) => closed.update(action, cx),
            (Action::Hall(_) | Action::ClosedHall(_) | Action::Room(()), _) => None,
            (Action::Common(action), _) => return self.update_common(action),
        };
        request.map_or(Flow::Go, |request| self.follow(request))
    }

    fn update_common(&mut self, action: overlay::Action) -> Flow {
        use overlay::Action::{CloseHelp, Dialog, Help, Request, ScrollHelp};
        match (action, &mut self.overlay) {
            (Request(request), _) => return self.follow(request),
            (Help, _) => self.cover(Overlay::help(
                self.view().primer(&self.cx),
                self.view_keymap(),
                &self.cx,
            )),
            (ScrollHelp(line), Some(Overlay::Help(help))) => help.top = line,
            (Dialog(action), Some(Overlay::ConfirmQuit(question))) => match question.update(action)
            {
                Some(Answer::Given(())) => return Flow::Quit,
                _ => self.overlay = None,
            },
            (CloseHelp | ScrollHelp(_) | Dialog(_), _) => self.overlay = None,
        }
        Flow::Go
    }

    fn follow(&mut self, request: Request) -> Flow {
        match request {
            Request::Show(view) => self.show(view),
            Request::DuelRecords => {
                self.duel.open_record();
                self.show(ViewName::Duel);
            }
            Request::NewDuel(options) => {
                self.duel.start_afresh(options);
                self.show(ViewName::Duel);
            }
            Request::StoredDuel => {
                self.duel.take_stored();
                self.show(ViewName::Duel);
            }
            Request::OfferGame(strips, rules) => {
                self.show(ViewName::Hall);
                if let Ok(hall) = &mut self.hall {
                    hall.offer_strips(strips, rules);
                }
            }
            Request::Quit => {
                self.views_mut().for_each(View::save);
                match self.unsaved() {
                    Some(unsaved) => self.cover(Overlay::confirm_quit(unsaved)),
                    None => return Flow::Quit,
                }
            }
        }
        Flow::Go
    }

    fn show(&mut self, view: ViewName) {
        if view != self.showing {
            self.pause();
        }
        match view {
            ViewName::Home => self.home = Home::new(self.duel.catch_up(), self.showing),
            ViewName::Hall if self.hall.is_err() => {
                self.hall = HallStart::usual()
                    .map(|start| HallView::new(start, self.settings_store.clone(), &self.cx))
                    .map_err(ClosedHall::because);
            }
            _ => {}
        }
        self.showing = view;
    }

    fn cover(&mut self, overlay: Overlay) {
        self.pause();
        self.overlay = Some(overlay);
    }

    fn unsaved(&self) -> Option<&'static str> {
        self.views().find_map(View::unsaved)
    }

    fn fits(&self) -> bool {
        self.is_at_least(self.view().smallest())
    }

    const fn is_at_least(&self, size: Size) -> bool {
        self.cx.size.width >= size.width && self.cx.size.height >= size.height
    }
}
