//! What each of the host's keys, and each dialog's answer, does.

use super::action::{Opening, Reply};
use super::dialogs::{Dialog, DialogAction};
use super::keys::Action;
use super::{HallView, Page, draw, is_finished, notices};
use crate::bad_input::{BadInput, refuse};
use crate::hall::Hall;
use crate::hall::events::GameEvent;
use crate::hall::state::HallState;
use crate::tui::context::Context;
use crate::tui::dialog::PromptAction;
use crate::tui::view::Request;
use crate::tui::widgets::text::Notice;

impl HallView {
    pub(super) fn act(
        &mut self,
        action: Action,
        hall: &Hall,
        cx: &Context,
    ) -> Result<Option<Request>, BadInput> {
        let game = hall.game();
        match action {
            Action::Draw if game.is_over() && game.may_be_shared() => {
                self.open(Opening::DrawOn, hall.state())?;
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
            Action::Nicknames => self.nicknames.hidden = !self.nicknames.hidden,
            Action::PointAhead => self.notice = notices::arrived(hall.state()),
            Action::SayAgain => {
                let Some(&ball) = game.calls().last() else {
                    refuse!("no ball has been called yet");
                };
                self.notice = Notice::Done(format!("Again: {}.", self.call(ball, game).words));
                // The room gets its full time to find it.
                if self.auto.is_running() {
                    self.auto.run(cx.now);
                }
                return Ok(Some(Request::Say(ball)));
            }
            Action::Next => return self.go_on(hall.state()),
            Action::Reply(reply) => return self.take(reply, hall),
            Action::Dialog(action) => return self.answer(action, hall),
        }
        Ok(None)
    }

    /// A night goes straight on from a game that is over, and otherwise asks first.
    fn go_on(&mut self, state: &HallState) -> Result<Option<Request>, BadInput> {
        let HallState::Night(night) = state else {
            self.offer(state.game().in_play().cloned(), state.game().rules(), state);
            return Ok(None);
        };
        let Some(next) = night.next() else {
            refuse!("the night is over: j goes back to a game");
        };
        if night.stage().is_a_break() || night.game().is_over() {
            return Ok(Some(Request::Turn(next)));
        }
        self.auto.pause();
        self.dialog = Some(Dialog::confirm_leaving(night, next));
        Ok(None)
    }

    fn answer(&mut self, action: DialogAction, hall: &Hall) -> Result<Option<Request>, BadInput> {
        match self
            .dialog
            .as_mut()
            .and_then(|dialog| dialog.update(action, hall.state()))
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
            Reply::Open(opening) => self.open(opening, hall.state())?,
            Reply::Type(opening, text) => {
                self.open(opening, hall.state())?;
                return self.answer(DialogAction::Prompt(PromptAction::Paste(text)), hall);
            }
            Reply::Draw => {
                self.dialog = None;
                return draw(hall);
            }
            Reply::Play(event) => return Ok(Some(Request::Play(vec![event]))),
            Reply::Start(setup) => return Ok(Some(Request::Start(setup))),
            Reply::Turn(event) => return Ok(Some(Request::Turn(event))),
        }
        Ok(None)
    }

    fn open(&mut self, opening: Opening, state: &HallState) -> Result<(), BadInput> {
        self.auto.pause();
        self.dialog = Some(Dialog::open(opening, state)?);
        Ok(())
    }
}
