//! The caller's screen.
//!
//! It only reads the game. To change it, the view returns a request, and hears of the
//! outcome through [`HallView::played`] or [`HallView::started`].

mod auto;
mod board;
mod board_75;
mod claim;
mod dialogs;
mod keys;
mod notices;
mod progress;
mod prompts;
mod reply;
mod tickets;

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Text;
use ratatui::widgets::Widget;

use self::auto::Auto;
use self::board::Board;
use self::board_75::Board75;
use self::dialogs::{Dialog, DialogAction};
pub use self::keys::Action;
use self::reply::{Opening, Reply};
use self::tickets::TicketsPage;
use crate::bad_input::{BadInput, refuse};
use crate::hall::game::{Game, GameEvent};
use crate::hall::in_play::InPlay;
use crate::hall::nicknames::nickname;
use crate::hall::setup::GameSetup;
use crate::hall::speaker::Call;
use crate::hall::{Hall, Opened};
use crate::prizes::list::PrizeList;
use crate::text::shown;
use crate::tickets::HallRules;
use crate::tui::context::Context;
use crate::tui::keys::Keymap;
use crate::tui::request::Request;
use crate::tui::widgets::bars::Heading;
use crate::tui::widgets::flourish::Flourish;
use crate::tui::widgets::prompt::PromptAction;
use crate::tui::widgets::text::{Notice, wrapped};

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
    shows_nicknames: bool,
    flourish: Flourish,
    /// The picture of the pattern counts its turns from here.
    opened_at: Instant,
}

impl HallView {
    /// With a `pace`, a game that has not begun starts calling by itself.
    pub fn new(opened: &Opened, pace: Option<Duration>, cx: &Context) -> Self {
        let mut auto = Auto::new(pace);
        if pace.is_some() && !opened.hall.game().has_begun() {
            auto.run(cx.now);
        }
        Self {
            page: Page::Board,
            tickets: TicketsPage::default(),
            dialog: opened
                .proposed
                .clone()
                .map(|next| Dialog::confirm_new_game(opened.hall.game(), Reply::Start(next))),
            notice: Notice::Done(opened.notice.clone()),
            auto,
            calls_once_started: pace.is_some() && opened.proposed.is_some(),
            is_by_hand: false,
            shows_nicknames: true,
            flourish: Flourish::None,
            opened_at: cx.now,
        }
    }

    pub fn keymap(&self, game: &Game) -> Keymap<Action> {
        if let Some(dialog) = &self.dialog {
            return dialog.keymap(game).map(Action::Dialog);
        }
        let tickets = (self.page == Page::Tickets).then_some(&self.tickets);
        // Enter also ends a ball by hand and gives an award, so one more of it is a slip.
        let enter_draws = !self.is_by_hand && !game.may_be_shared();
        keys::keymap(game, &self.auto, tickets, enter_draws)
    }

    pub fn update(&mut self, action: Action, hall: &Hall, cx: &Context) -> Option<Request> {
        self.notice = Notice::None;
        let request = self.act(action, hall, cx);
        self.follow(hall.game());
        self.or_refuse(request)
    }

    pub fn next_tick(&self, game: &Game, cx: &Context) -> Option<Instant> {
        let pattern_turns =
            cx.theme.motion && self.page == Page::Board && board_75::patterns(game).len() > 1;
        let next_turn =
            pattern_turns.then(|| self.opened_at + Duration::from_secs(self.pattern_turn(cx) + 1));
        [
            next_turn,
            self.flourish.next_frame(cx.now, &cx.theme),
            self.auto.next_tick(cx.now),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    pub fn tick(&mut self, hall: &Hall, cx: &Context) -> Option<Request> {
        if !self.auto.is_due(cx.now) {
            return None;
        }
        self.auto.run(cx.now);
        self.or_refuse(draw(hall))
    }

    pub const fn pause(&mut self) {
        self.auto.pause();
    }

    /// Opens the way to a new game on these `tickets`.
    pub fn offer(&mut self, tickets: Option<InPlay>, rules: HallRules, game: &Game) {
        self.auto.pause();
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
            Dialog::confirm_new_game(game, Reply::Open(Opening::NewGame(next)))
        } else {
            Dialog::new_game(next)
        });
    }

    /// Shows that `events`, all of one kind, have been played.
    pub fn played(&mut self, events: &[GameEvent], game: &Game, cx: &Context) {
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
        if let Some(text) = notices::played(events, game) {
            self.notice = Notice::Done(text);
        }
        self.dialog = self
            .dialog
            .take()
            .and_then(|dialog| dialog.after_playing(game));
        self.follow(game);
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

    pub fn refuse(&mut self, cause: impl std::fmt::Display) {
        self.notice = Notice::refused(cause);
    }

    /// How `ball` is called aloud.
    pub fn call(&self, ball: u8, game: &Game) -> Call {
        let words = match game.rules() {
            HallRules::Ninety if self.shows_nicknames => format!("{}, {ball}", nickname(ball)),
            rules => rules.call(ball),
        };
        Call { ball, words }
    }

    fn act(
        &mut self,
        action: Action,
        hall: &Hall,
        cx: &Context,
    ) -> Result<Option<Request>, BadInput> {
        let game = hall.game();
        match action {
            Action::Draw if game.playing_for().is_empty() && game.may_be_shared() => {
                self.open(Opening::DrawOn, game)?;
            }
            Action::Draw => return draw(hall),
            Action::PointAtSpace => self.notice = Notice::Done(notices::only_space_draws(game)),
            Action::TakeBack => {
                self.auto.pause();
                let Some(&ball) = game.calls().last() else {
                    refuse!("there is no ball to take back");
                };
                return Ok(Some(Request::Play(vec![GameEvent::TakeBack(ball)])));
            }
            Action::AwardWinners => {
                let awards = self.tickets.winners().map(|winners| winners.awards());
                return Ok(awards.map(Request::Play));
            }
            Action::Auto if self.auto.is_running() => self.auto.pause(),
            Action::Auto if is_finished(game) => refuse!("this game is over: n starts the next"),
            Action::Auto if self.shows_a_winner() => {
                refuse!("a ticket has won: w awards the prize, and Space draws on")
            }
            Action::Auto => self.auto.run(cx.now),
            Action::Faster => self.auto.faster(),
            Action::Slower => self.auto.slower(),
            Action::TurnPage if self.page == Page::Board => self.page = Page::Tickets,
            Action::TurnPage => self.page = Page::Board,
            Action::Move(step) => self.tickets.go(step),
            Action::SkipColumns => {
                return Ok(Some(Request::Play(vec![GameEvent::SkipColumns(
                    !game.skips_columns(),
                )])));
            }
            Action::Nicknames => self.shows_nicknames = !self.shows_nicknames,
            Action::NewGame => self.offer(game.in_play().cloned(), game.rules(), game),
            Action::Reply(reply) => return self.take(reply, hall),
            Action::Dialog(action) => return self.answer(action, hall),
        }
        Ok(None)
    }

    fn answer(&mut self, action: DialogAction, hall: &Hall) -> Result<Option<Request>, BadInput> {
        match self
            .dialog
            .as_mut()
            .and_then(|dialog| dialog.update(action, hall.game()))
        {
            Some(reply) => self.take(reply, hall),
            None => Ok(None),
        }
    }

    /// Does what a dialog has decided. This is the only way out of one.
    fn take(&mut self, reply: Reply, hall: &Hall) -> Result<Option<Request>, BadInput> {
        match reply {
            Reply::Close => {
                self.dialog = None;
                self.calls_once_started = false;
            }
            Reply::Open(opening) => self.open(opening, hall.game())?,
            Reply::Type(opening, text) => {
                self.open(opening, hall.game())?;
                return self.answer(DialogAction::Prompt(PromptAction::Paste(text)), hall);
            }
            Reply::Draw => {
                self.dialog = None;
                return draw(hall);
            }
            Reply::Play(event) => return Ok(Some(Request::Play(vec![event]))),
            Reply::Start(setup) => return Ok(Some(Request::StartGame(setup))),
        }
        Ok(None)
    }

    fn open(&mut self, opening: Opening, game: &Game) -> Result<(), BadInput> {
        self.auto.pause();
        self.dialog = Some(Dialog::open(opening, game)?);
        Ok(())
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

    /// How many times the picture of the pattern has moved on: once a second, if motion is on.
    fn pattern_turn(&self, cx: &Context) -> u64 {
        if cx.theme.motion {
            cx.now.saturating_duration_since(self.opened_at).as_secs()
        } else {
            0
        }
    }

    fn shows_a_winner(&self) -> bool {
        self.page == Page::Tickets && self.tickets.winners().is_some()
    }

    pub fn render(&self, hall: &Hall, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) {
        let (game, theme) = (hall.game(), &cx.theme);
        let GameSetup { tickets, seed, .. } = game.setup_now();
        let title = seed.map_or("Hall".to_owned(), |seed| {
            format!("Hall · REHEARSAL, seed {seed}")
        });
        let in_play = tickets.map_or("any ticket may claim".to_owned(), |tickets| {
            tickets.to_string()
        });
        Heading::new(title, in_play, theme).render(top, buf);

        let area = body.inner(Margin::new(1, 0));
        let notices = self.notices(hall, area.width, cx);
        // The foot has two rows at least. While paused, the auto-caller gives way to a long notice.
        let auto_rows = u16::from(notices.height() < 2 || self.auto.is_running());
        let notice_rows = (notices.height() as u16).max(2 - auto_rows);
        let [page, auto, foot] = area.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(auto_rows),
            Constraint::Length(notice_rows),
        ]));
        self.auto.countdown(cx.now, theme).render(auto, buf);
        notices.centered().render(foot, buf);

        let mut ball = Rect::ZERO;
        if self.page == Page::Tickets {
            self.tickets
                .render(game, self.shows_nicknames, page, buf, theme);
        } else if game.rules() == HallRules::SeventyFive {
            Board75 {
                game,
                turn: self.pattern_turn(cx),
                theme,
            }
            .render(page, buf);
        } else {
            let board = Board {
                game,
                shows_nicknames: self.shows_nicknames,
                theme,
            };
            ball = board.ball_area(page);
            board.render(page, buf);
        }
        self.flourish.at(cx.now, ball, theme).render(body, buf);
        if let Some(dialog) = &self.dialog {
            dialog.render(game, &self.notice, body, buf, theme);
        }
    }

    fn notices(&self, hall: &Hall, width: u16, cx: &Context) -> Text<'static> {
        let mut lines = match self.dialog {
            // A claim's box covers the foot, and so shows the notice itself.
            Some(Dialog::Claim(_)) => Vec::new(),
            _ => self.notice.lines(width, &cx.theme),
        };
        if let Some(cause) = hall.save_error() {
            let warning = format!(
                "NOT SAVED: saving failed: {cause:#}. Play goes on, and it is tried again: {}",
                shown(hall.path())
            );
            lines.extend(wrapped(&warning, width, cx.theme.bad.reversed()));
        }
        lines.truncate(5);
        lines.into()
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
    game.playing_for().is_empty()
        || (game.called() | game.skipped()).len() == game.rules().balls().len()
}
