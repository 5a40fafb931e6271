//! The caller's screen.

mod auto;
mod board;
mod claim;
mod dialogs;
mod game_screen;
mod keys;
mod tickets;

use std::time::{Duration, Instant};

use bingo::Batch;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use self::game_screen::GameScreen;
use self::keys::GameAction;
use crate::hall::flags::HallFlags;
use crate::hall::setup::GameSetup;
use crate::hall::speaker::Speaker;
use crate::hall::{self, Hall, Opened};
use crate::text::{capitalised, printable, shell_word};
use crate::tui::keys::Keymap;
use crate::tui::view::{Context, Effect, MenuItem, Update, View};
use crate::tui::widgets::dialog::{self, WIDEST};
use crate::tui::widgets::text::wrapped;

pub struct HallStart {
    pub opened: Opened,
    /// The time between calls, if they are to be automatic.
    pub pace: Option<Duration>,
    pub speaker: Option<Speaker>,
}

pub enum HallView {
    /// The saved game is neither read nor locked until someone comes in.
    Closed,
    Failed(String),
    Open(Box<GameScreen>),
}

#[derive(Clone, Copy)]
pub enum Action {
    GameScreen(GameAction),
    Retry,
}

impl HallView {
    pub fn new(start: Option<HallStart>) -> Self {
        start.map_or(Self::Closed, |start| Self::Open(Box::new(GameScreen::new(start))))
    }

    fn night(&self) -> Option<&GameScreen> {
        match self {
            Self::Open(night) => Some(night),
            _ => None,
        }
    }
}

impl Update for HallView {
    type Action = Action;

    fn keymap(&self, _: &Context) -> Keymap<Action> {
        match self {
            Self::Open(night) => night.keymap().map(Action::GameScreen),
            _ => Keymap::new().key("Enter", Action::Retry, "try again", "try to open the saved game again"),
        }
    }

    fn update(&mut self, action: Action, cx: &Context) -> Option<Effect> {
        match (action, &mut *self) {
            (Action::GameScreen(action), Self::Open(night)) => night.update(action, cx),
            _ => self.open(0),
        }
        None
    }
}

impl View for HallView {
    fn heading(&self) -> [String; 2] {
        let Some(GameSetup { tickets, seed, .. }) = self.night().map(|night| night.hall.game().setup_now())
        else {
            return ["Hall".to_owned(), String::new()];
        };
        [
            seed.map_or_else(|| "Hall".to_owned(), |seed| format!("Hall · REHEARSAL, seed {seed}")),
            tickets.map_or_else(|| "any ticket may claim".to_owned(), |tickets| tickets.to_string()),
        ]
    }

    fn entries(&self) -> Vec<MenuItem> {
        vec![MenuItem { title: "Hall", about: "Call a 90-ball game, and judge the claims" }]
    }

    fn open(&mut self, _: usize) {
        if self.night().is_none() {
            *self = match hall::save_path(None).and_then(|path| Hall::open(path, &HallFlags::default())) {
                Ok(opened) => Self::new(Some(HallStart { opened, pace: None, speaker: None })),
                Err(cause) => Self::Failed(printable(&capitalised(format!("{cause:#}")))),
            };
        }
    }

    fn host(&mut self, tickets: Batch) -> bool {
        self.open(0);
        if let Self::Open(night) = self {
            night.offer(Some(tickets));
        }
        true
    }

    fn render(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        match self {
            Self::Open(night) => night.render(area, buf, cx),
            Self::Failed(cause) => {
                dialog::show("The hall cannot open", WIDEST, wrapped(cause, WIDEST, Style::new()), buf, cx)
            }
            Self::Closed => {}
        }
    }

    fn paste(&mut self, text: &str, cx: &Context) {
        if let Self::Open(night) = self {
            night.paste(text, cx);
        }
    }

    fn wake(&self, cx: &Context) -> Option<Instant> {
        self.night()?.wake(cx)
    }

    fn tick(&mut self, cx: &Context) {
        if let Self::Open(night) = self {
            night.tick(cx);
        }
    }

    fn pause(&mut self) {
        if let Self::Open(night) = self {
            night.auto.pause();
        }
    }

    fn close(&mut self) {
        if let Self::Open(night) = self {
            night.close();
        }
    }

    fn unsaved_work(&self) -> Option<&'static str> {
        self.night()?.hall.has_unsaved_play().then_some("What the hall could not save")
    }

    fn exit_text(&self) -> Option<String> {
        let hall = &self.night()?.hall;
        (hall.game().is_under_way() && hall.save_error().is_none()).then(|| {
            format!("The game is saved. To resume it: bingo hall --save {}\n", shell_word(hall.path()))
        })
    }
}
