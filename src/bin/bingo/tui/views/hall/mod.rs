//! The caller's screen.
//!
//! It only reads the game. To change it, the view returns a request, and hears of the
//! outcome through [`HallView::played`], [`HallView::turned`] or [`HallView::started`].
//! The room's screen is drawn from the same parts.

mod acting;
mod action;
mod auto;
mod board;
mod board_75;
pub mod caller;
mod calls;
mod claim;
mod dialogs;
mod interlude;
mod keys;
mod night_prompts;
mod notices;
mod page;
mod progress;
mod prompts;
mod room;
mod scene;
mod screen;
mod tickets;
pub mod watching;

use std::time::Instant;

use self::action::{Opening, Reply};
use self::auto::Auto;
use self::dialogs::Dialog;
pub use self::keys::Action;
pub use self::room::RoomView;
use self::tickets::TicketsPage;
use crate::bad_input::{BadInput, refuse};
use crate::hall::events::GameEvent;
use crate::hall::game::Game;
use crate::hall::in_play::InPlay;
use crate::hall::nicknames::Nicknames;
use crate::hall::settings::CallerSettings;
use crate::hall::setup::GameSetup;
use crate::hall::speaker::Call;
use crate::hall::state::HallState;
use crate::hall::{Hall, Opened};
use crate::prizes::list::PrizeList;
use crate::tickets::HallRules;
use crate::tui::context::Context;
use crate::tui::keys::Keymap;
use crate::tui::view::Request;
use crate::tui::widgets::flourish::Flourish;
use crate::tui::widgets::text::Notice;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Board,
    Tickets,
}

pub struct HallView {
    page: Page,
    tickets: TicketsPage,
    dialog: Option<Dialog>,
    notice: Notice,
    auto: Auto,
    /// `--auto` was given for the new game that the host is being asked about.
    calls_once_started: bool,
    /// The last ball came from a real cage.
    is_by_hand: bool,
    nicknames: Nicknames,
    flourish: Flourish,
    opened_at: Instant,
}

impl HallView {
    /// If it `calls_by_itself`, a game or a night that has not begun starts to.
    pub fn new(
        opened: &Opened,
        settings: &CallerSettings,
        calls_by_itself: bool,
        cx: &Context,
    ) -> Self {
        let state = opened.hall.state();
        let mut auto = Auto::new(settings.pace());
        if calls_by_itself && !state.has_begun() && !state.stage().is_a_break() {
            auto.run(cx.now);
        }
        Self {
            page: Page::Board,
            tickets: TicketsPage::default(),
            dialog: opened
                .proposed
                .clone()
                .map(|next| Dialog::confirm_new(state, Reply::Start(next))),
            notice: if opened.notice.is_empty() {
                notices::arrived(state)
            } else {
                Notice::Done(opened.notice.clone())
            },
            auto,
            calls_once_started: calls_by_itself && opened.proposed.is_some(),
            is_by_hand: false,
            nicknames: settings.nicknames.clone(),
            flourish: Flourish::None,
            opened_at: cx.now,
        }
    }

    /// What the room's screen is told, and what is kept for a restart.
    pub fn note_on(&self, settings: &mut CallerSettings, game: &Game) {
        settings.pace_ms = self.auto.pace().map(|pace| pace.as_millis() as u32);
        settings.nicknames.hidden = self.nicknames.hidden;
        settings.claim = match &self.dialog {
            Some(Dialog::Claim(claim)) => claim.shown(game),
            _ => None,
        };
    }

    pub fn keymap(&self, state: &HallState) -> Keymap<Action> {
        let game = state.game();
        if let Some(dialog) = &self.dialog {
            return dialog.keymap(game).map(Action::Dialog);
        }
        let tickets = (self.page == Page::Tickets).then_some(&self.tickets);
        // Enter also ends a ball by hand and gives an award, so one more of it is a slip.
        let enter_draws = !self.is_by_hand && !game.may_be_shared();
        keys::keymap(state, &self.auto, tickets, enter_draws)
    }

    pub fn update(&mut self, action: Action, hall: &Hall, cx: &Context) -> Option<Request> {
        self.notice = Notice::None;
        let request = self.act(action, hall, cx);
        self.follow(hall.game());
        self.or_refuse(request)
    }

    pub fn next_tick(&self, state: &HallState, cx: &Context) -> Option<Instant> {
        let next_turn = page::next_turn(self.scene(state, cx)).filter(|_| self.page == Page::Board);
        let times = [
            next_turn.map(|wait| cx.now + wait),
            self.flourish.next_frame(cx.now, &cx.theme),
            self.auto.next_tick(cx.now),
        ];
        times.into_iter().flatten().min()
    }

    pub fn tick(&mut self, hall: &Hall, cx: &Context) -> Option<Request> {
        if !self.auto.is_due(cx.now) {
            return None;
        }
        // Old news would cover the prizes for as long as no key is pressed.
        if matches!(self.notice, Notice::Done(_)) {
            self.notice = Notice::None;
        }
        self.auto.run(cx.now);
        self.or_refuse(draw(hall))
    }

    pub const fn pause(&mut self) {
        self.auto.pause();
    }

    /// Opens the way to a new game on these `tickets`.
    pub fn offer(&mut self, tickets: Option<InPlay>, rules: HallRules, state: &HallState) {
        self.auto.pause();
        let HallState::Game(game) = state else {
            return self.refuse(
                "a night is played on its own books: for other strips, quit and run bingo hall",
            );
        };
        let prizes = if rules == game.rules() {
            game.prizes().clone()
        } else {
            PrizeList::usual(rules)
        };
        let next = GameSetup {
            prizes,
            tickets,
            seed: None,
        };
        self.dialog = Some(if game.is_under_way() {
            Dialog::confirm_new(state, Reply::Open(Opening::NewGame(next)))
        } else {
            Dialog::new_game(next)
        });
    }

    /// Shows that `events`, all of one kind, have been played.
    pub fn played(&mut self, events: &[GameEvent], state: &HallState, cx: &Context) {
        match *events {
            [GameEvent::Draw(_) | GameEvent::Hand(_)] => {
                self.is_by_hand = matches!(events, [GameEvent::Hand(_)]);
                self.flourish = Flourish::Sparks(cx.now);
                if self.auto.is_running() {
                    self.auto.run(cx.now);
                }
            }
            [GameEvent::Award(..), ..] => self.flourish = Flourish::Confetti(cx.now),
            _ => {}
        }
        if let Some(text) = notices::played(events, state) {
            self.notice = Notice::Done(text);
        }
        self.dialog = self
            .dialog
            .take()
            .and_then(|dialog| dialog.after_playing(state));
        self.follow(state.game());
    }

    /// Shows that the night has moved on.
    pub fn turned(&mut self, state: &HallState) {
        self.auto.pause();
        (self.dialog, self.is_by_hand) = (None, false);
        self.notice = notices::arrived(state);
        if state.stage().is_a_break() {
            self.page = Page::Board;
        }
        self.follow(state.game());
    }

    /// Shows that a new game has started.
    pub fn started(&mut self, notice: String, game: &Game, cx: &Context) {
        self.dialog = None;
        self.notice = Notice::Done(notice);
        self.is_by_hand = false;
        if std::mem::take(&mut self.calls_once_started) {
            self.auto.run(cx.now);
        }
        // A game on one strip is for playing on screen.
        if game
            .in_play()
            .is_some_and(|tickets| tickets.strips().count() == 1)
        {
            self.page = Page::Tickets;
        }
        self.follow(game);
    }

    /// Says this as well as whatever the last key has to say.
    pub fn mention(&mut self, news: &str) {
        match &mut self.notice {
            Notice::None => self.notice = Notice::Done(news.to_owned()),
            Notice::Done(text) | Notice::Refused(text) => *text = format!("{news} {text}"),
        }
    }

    pub fn refuse(&mut self, cause: impl std::fmt::Display) {
        self.notice = Notice::refused(cause);
    }

    /// How `ball` is called aloud.
    pub fn call(&self, ball: u8, game: &Game) -> Call {
        Call {
            ball,
            words: self.nicknames.spoken(ball, game.rules()),
        }
    }

    fn or_refuse(&mut self, request: Result<Option<Request>, BadInput>) -> Option<Request> {
        match request {
            Ok(request) => request,
            Err(cause) => {
                self.refuse(cause);
                None
            }
        }
    }

    /// Brings the standings and the auto-caller up to date with the game. The board page
    /// ranks no tickets, so that not even a pause in the calling gives a winner away.
    fn follow(&mut self, game: &Game) {
        if self.page == Page::Tickets {
            self.tickets.follow(game);
        }
        if is_finished(game) || self.shows_a_winner() {
            self.auto.pause();
        }
    }

    fn shows_a_winner(&self) -> bool {
        self.page == Page::Tickets && self.tickets.winners().is_some()
    }
}

fn draw(hall: &Hall) -> Result<Option<Request>, BadInput> {
    match hall.next_ball() {
        Some(ball) => Ok(Some(Request::Play(vec![GameEvent::Draw(ball)]))),
        None if hall.game().skipped().is_empty() => {
            refuse!("all {} balls are out", hall.game().rules().last_ball())
        }
        None => refuse!("all the balls of the columns in play are out: s draws the others too"),
    }
}

fn is_finished(game: &Game) -> bool {
    game.is_over() || (game.called() | game.skipped()).len() == game.rules().balls().len()
}
