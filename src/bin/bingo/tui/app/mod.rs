//! Holds the views, hands each input to the one that shows, and does what that asks.

mod saving;
mod screen;

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use bingo::{Batch, Luck, Seed};
use crossterm::event::KeyCode;

use self::screen::SMALLEST_HALL;
use super::context::Context;
use super::input::Input;
use super::keys::{Key, Keymap, Mode};
use super::overlay::{self, Overlay};
use super::repeat_guard::RepeatGuard;
use super::view::{Request, ViewName};
use super::views::duel::remembering::Remembering;
use super::views::duel::{self, DuelView};
use super::views::hall;
use super::views::hall::caller::{HallStart, Hosting};
use super::views::hall::watching::{WatchStart, Watching};
use super::views::home::{self, Home};
use super::views::seeded::{self, SeededView};
use super::views::strips::printer::Printer;
use super::views::strips::{self, StripsView};
use crate::duel::dealer::Dealer;
use crate::duel::setup::DuelSetup;
use crate::hall::in_play::InPlay;
use crate::hall::settings::SettingsStore;
use crate::text::{capitalised, printable};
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
            Self { watch: Some(_), .. } => ViewName::Room,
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
    Suspend,
    Quit,
}

/// What a key or a paste stands for: a change to one view, or a request with no view between.
#[derive(Clone)]
enum Action {
    Home(home::Action),
    Duel(duel::Action),
    Card(seeded::Action),
    Strips(strips::Action),
    Hall(hall::Action),
    Ask(Request),
    Nothing,
}

pub struct App {
    pub cx: Context,
    showing: ViewName,
    overlay: Option<Overlay>,
    repeat_guard: RepeatGuard,
    printer: Printer,
    /// There is none for a repeatable duel, or without a state folder.
    remembering: Option<Remembering>,

    home: Home,
    duel: DuelView,
    card: SeededView,
    strips: StripsView,
    /// The saved game is neither read nor locked until someone goes into the hall.
    hosting: Option<Hosting>,
    /// Why the hall could not be opened.
    hall_failure: String,
    watching: Option<Watching>,
    store: Option<SettingsStore>,
}

impl App {
    /// The two-player game and the halls' desks are kept in the `state_folder`.
    pub fn new(start: Start, state_folder: Option<PathBuf>, cx: Context) -> io::Result<Self> {
        let mut luck = Luck::system()?;
        let showing = start.first_view();
        let duel = match start.duel {
            Some(setup) => setup,
            None => DuelSetup::blank(Dealer::new(None, None)?),
        };
        let store = state_folder.clone().map(SettingsStore::new);
        let folder =
            state_folder.filter(|_| !duel.dealer.is_repeatable() && showing != ViewName::Room);
        let (remembering, last_cards) = folder
            .map(|folder| Remembering::open(folder.join("duel.json")))
            .unzip();
        let mut app = Self {
            remembering,
            cx,
            showing,
            overlay: None,
            repeat_guard: RepeatGuard::default(),
            printer: Printer::default(),
            home: Home::default(),
            duel: DuelView::new(duel, last_cards.unwrap_or_default()),
            card: SeededView::new(start.card, luck.fork()),
            strips: StripsView::new(start.strips, luck.fork()),
            hosting: start
                .hall
                .map(|start| Hosting::new(start, store.clone(), &cx)),
            watching: start
                .watch
                .map(|start| Watching::new(start, store.clone(), &cx)),
            store,
            hall_failure: String::new(),
        };
        app.remember();
        app.home = app.home_screen();
        Ok(app)
    }

    #[cfg(test)]
    pub const fn matchup(&self) -> &crate::duel::matchup::Matchup {
        self.duel.matchup()
    }

    pub fn handle(&mut self, input: Input) -> Flow {
        let flow = match input {
            Input::Key(Key::Ctrl('c')) => Flow::Quit,
            Input::Key(key) => self.tap(key),
            Input::Paste(text) => self.paste(text),
            Input::Resize(size) => {
                self.cx.size = size;
                self.tick()
            }
        };
        self.save_settings();
        if flow == Flow::Rest { Flow::Go } else { flow }
    }

    /// When [`App::tick`] is next needed, or a fresh frame. While nothing moves, never.
    pub fn next_tick(&self) -> Option<Instant> {
        let times = [
            self.repeat_guard.due(),
            self.duel.next_tick(&self.cx),
            self.hosting
                .as_ref()
                .and_then(|hosting| hosting.next_tick(&self.cx)),
            self.watching
                .as_ref()
                .map(|watching| watching.next_tick(&self.cx)),
            self.printer.is_busy().then_some(self.cx.now),
        ];
        times.into_iter().flatten().min()
    }

    /// Lets time pass. Printing, saving and speaking go on whichever view shows.
    pub fn tick(&mut self) -> Flow {
        if let Some(watching) = &mut self.watching {
            return if watching.look(&self.cx) {
                Flow::Go
            } else {
                Flow::Rest
            };
        }
        if !self.fits() {
            self.pause();
        }
        if let Some(request) = self.duel.tick(&self.cx) {
            self.carry_out(request);
        }
        if let Some(progress) = self.printer.work() {
            self.strips.printing(progress);
        }
        if let Some(hosting) = &mut self.hosting
            && let Some(request) = hosting.tick(&self.cx)
        {
            self.carry_out(request);
        }
        let flow = self
            .repeat_guard
            .settle(None, self.cx.now)
            .map_or(Flow::Go, |key| self.press(key));
        self.save_settings();
        flow
    }

    /// Uses the time after a frame to make the next one quicker. Nothing that shows changes.
    pub fn work_ahead(&mut self) {
        self.duel.work_ahead();
    }

    /// Stops whatever runs on a timer, since the user cannot see it.
    pub fn pause(&mut self) {
        self.duel.pause(&self.cx);
        if let Some(hosting) = &mut self.hosting {
            hosting.view.pause();
        }
    }

    /// The keys of the overlay, or else of the view that shows.
    fn keymap(&self) -> Keymap<Action> {
        match &self.overlay {
            Some(overlay) => overlay.keymap(&self.cx).map(Action::Ask),
            None => self.view_keymap(),
        }
    }

    fn view_keymap(&self) -> Keymap<Action> {
        match (self.showing, &self.hosting) {
            (ViewName::Home, _) => self.home.keymap().map(Action::Home),
            (ViewName::Duel, _) => self.duel.keymap(&self.cx).map(Action::Duel),
            (ViewName::Card, _) => self.card.keymap().map(Action::Card),
            (ViewName::Strips, _) => self.strips.keymap().map(Action::Strips),
            (ViewName::Hall, Some(hosting)) => {
                hosting.view.keymap(hosting.hall.state()).map(Action::Hall)
            }
            // A stray Esc must not take the room's screen to the menu.
            (ViewName::Room, _) => Keymap::new().unlisted([(KeyCode::Esc, Action::Nothing)]),
            (ViewName::Hall, None) => {
                let retry = Action::Ask(Request::Show(ViewName::Hall));
                Keymap::new().key(
                    "Enter",
                    retry,
                    "try again",
                    "try to open the saved game again",
                )
            }
        }
    }

    /// Takes a key, unless it is a guarded one that is held down or tapped twice.
    fn tap(&mut self, key: Key) -> Flow {
        if let Some(earlier) = self.repeat_guard.settle(Some(key), self.cx.now) {
            self.press(earlier);
        }
        let is_guarded = self.keymap().guarded.into_iter().any(|code| key.is(code));
        if self.repeat_guard.press(key, is_guarded, self.cx.now) {
            self.press(key)
        } else {
            Flow::Go
        }
    }

    fn press(&mut self, key: Key) -> Flow {
        let own = self.keymap();
        if key == Key::Ctrl('z') {
            return if self.cx.can_suspend && own.mode != Mode::Locked {
                Flow::Suspend
            } else {
                Flow::Go
            };
        }
        if !self.fits() {
            if key.is(KeyCode::Esc) && self.is_at_least(SMALLEST_HALL) {
                self.overlay = None;
                self.show(ViewName::Home);
            }
            // Nothing is played unseen, and no question can be asked.
            let quits = key.is(KeyCode::Char('q')) && self.unsaved_work().is_none();
            return if quits { Flow::Quit } else { Flow::Go };
        }
        let common = overlay::common_keys(&own, &self.cx).map(Action::Ask);
        match own
            .bound(key)
            .or_else(|| common.bound(key))
            .or_else(|| own.unbound(key))
        {
            Some(action) => self.update(action),
            None => Flow::Go,
        }
    }

    fn paste(&mut self, text: String) -> Flow {
        // If the paste has an Enter of its own, one that a hand adds to it is a double tap.
        if text.ends_with(['\r', '\n']) {
            self.repeat_guard
                .press(Key::Plain(KeyCode::Enter), false, self.cx.now);
        }
        match self.keymap().pasted(text) {
            Some(action) if self.fits() => self.update(action),
            _ => Flow::Go,
        }
    }

    fn update(&mut self, action: Action) -> Flow {
        let request = match action {
            Action::Home(action) => self.home.update(action),
            Action::Duel(action) => self.duel.update(action, &self.cx),
            Action::Card(action) => self.card.update(action),
            Action::Strips(action) => self.strips.update(action),
            Action::Hall(action) => self
                .hosting
                .as_mut()
                .and_then(|hosting| hosting.update(action, &self.cx)),
            Action::Nothing => None,
            Action::Ask(request) => Some(request),
        };
        match request {
            Some(request) => self.carry_out(request),
            None => Flow::Go,
        }
    }

    fn carry_out(&mut self, request: Request) -> Flow {
        match request {
            Request::Show(view) => self.show(view),
            Request::Help => self.cover(Overlay::help(self.view_keymap(), &self.cx)),
            Request::ScrollHelp(line) => {
                if let Some(Overlay::Help { top, .. }) = &mut self.overlay {
                    *top = line;
                }
            }
            Request::CloseOverlay => self.overlay = None,
            Request::Quit => {
                self.save_if_behind();
                match self.unsaved_work() {
                    Some(work) => self.cover(Overlay::ConfirmQuit(work)),
                    None => return Flow::Quit,
                }
            }
            Request::QuitNow => return Flow::Quit,
            Request::NewDuel => {
                self.duel.open_forms();
                self.remember();
                self.show(ViewName::Duel);
            }
            Request::CarryOn => {
                if let Some(matchup) = self
                    .remembering
                    .as_mut()
                    .and_then(Remembering::take_earlier)
                {
                    self.duel.take_up(matchup);
                }
                self.show(ViewName::Duel);
            }
            Request::Remember => self.remember(),
            Request::Print(order) => self.strips.printing(self.printer.start(order)),
            Request::StopPrinting => self.printer.stop(),
            Request::OfferGame(strips, rules) => {
                self.show(ViewName::Hall);
                self.host(
                    |Hosting { view, hall, .. }, _| match InPlay::of_batch(strips) {
                        Ok(strips) => view.offer(Some(strips), rules, hall.state()),
                        Err(cause) => view.refuse(cause),
                    },
                );
            }
            Request::Play(events) => self.host(|hosting, cx| hosting.play(&events, cx)),
            Request::Say(ball) => self.host(|hosting, _| hosting.say(ball)),
            Request::Turn(event) => self.host(|hosting, _| hosting.change_night(event)),
            Request::Start(setup) => self.host(|hosting, cx| hosting.start(setup, cx)),
        }
        Flow::Go
    }

    fn host(&mut self, act: impl FnOnce(&mut Hosting, &Context)) {
        if let Some(hosting) = &mut self.hosting {
            act(hosting, &self.cx);
        }
    }

    fn save_settings(&mut self) {
        self.host(|hosting, _| hosting.save_settings());
    }

    fn show(&mut self, view: ViewName) {
        self.pause();
        match view {
            ViewName::Home => self.home = self.home_screen(),
            ViewName::Hall if self.hosting.is_none() => {
                match Hosting::usual(self.store.clone(), &self.cx) {
                    Ok(hosting) => self.hosting = Some(hosting),
                    Err(cause) => self.hall_failure = printable(&capitalised(format!("{cause:#}"))),
                }
            }
            _ => {}
        }
        self.showing = view;
    }

    fn home_screen(&self) -> Home {
        let earlier = self.remembering.as_ref().and_then(Remembering::earlier);
        Home::new(self.duel.matchup(), earlier, self.showing)
    }

    fn cover(&mut self, overlay: Overlay) {
        self.pause();
        self.overlay = Some(overlay);
    }
}
