//! The view's side of an invitation: opening the port, and asking about each knock.

use std::time::{Duration, Instant};

use crate::bad_input::BadInput;
use crate::duel::seat::Seat;
use crate::net::address::Address;
use crate::net::door::Knock;
use crate::net::inviter::Inviter;
use crate::net::listener::Listener;
use crate::text::capitalised;
use crate::tui::context::Context;
use crate::tui::dialog::{Answer, Dialog, DialogAction};
use crate::tui::keys::{Keymap, Mode};
use crate::tui::views::duel::{DuelView, Remote};

/// A knock waits until the keys have rested this long, so that none meant for the game can answer it.
const QUIET: Duration = Duration::from_millis(700);
/// Nobody reads a question this fast, so a key that comes sooner is not its answer.
const TIME_TO_READ: Duration = Duration::from_millis(250);

/// The question whether to let someone in.
pub struct KnockQuestion {
    knock: Knock,
    pub dialog: Dialog<()>,
    takes_keys_from: Instant,
}

impl KnockQuestion {
    /// Any key but an answer is `None`. It shows that someone is still playing, so the question waits again.
    pub fn keymap(&self, cx: &Context) -> Keymap<Option<DialogAction>> {
        let keys = if self.takes_keys(cx) {
            // Letting someone in loses nothing, so a letter may answer.
            let answers = Keymap::new()
                .key("y", DialogAction::Yes, "yes", "let them in")
                .key("n", DialogAction::Cancel, "no", "turn them away");
            self.dialog.keymap().after(answers).map(Some)
        } else {
            Keymap::new().mode(Mode::Locked)
        };
        keys.otherwise(|_| Some(None))
    }

    fn takes_keys(&self, cx: &Context) -> bool {
        cx.now >= self.takes_keys_from
    }
}

impl DuelView {
    /// Opens the port if the game here is one with a guest, and the user has chosen to go on with it.
    pub fn invite_if_wanted(&mut self) {
        if self.dialog.is_some() || self.record_page.is_some() {
            return;
        }
        let given = self.listener.take();
        if self.table.options.has_guest() && matches!(self.remote, Remote::None) {
            self.remote = match self.invite(given) {
                Ok(inviter) => Remote::Inviting(Box::new(inviter)),
                Err(cause) => Remote::CannotInvite(capitalised(cause)),
            };
        }
    }

    fn invite(&mut self, given: Option<Listener>) -> Result<Inviter, BadInput> {
        let listener = match (given, &self.keeper.contacts.invited_at) {
            (Some(listener), _) => listener,
            (None, Some(address)) => Listener::bind(&Address::read(address)?)?,
            (None, None) => Listener::bind(&self.network.usual_address())?,
        };
        self.keeper.contacts.invited_at = Some(listener.address().to_string());
        Inviter::new(listener, &self.network)
            .map_err(|error| BadInput(format!("cannot listen: {error}")))
    }

    fn knock(&self) -> Option<Knock> {
        match &self.remote {
            Remote::Inviting(inviter) => inviter.knock(),
            _ => None,
        }
    }

    /// When the question next changes by itself: it shows, or it starts to take keys.
    pub fn next_knock_tick(&self, cx: &Context) -> Option<Instant> {
        match &self.question {
            Some(question) => (!question.takes_keys(cx)).then_some(question.takes_keys_from),
            None => self
                .knock()
                .filter(|_| self.is_seen && self.dialog.is_none())
                .map(|_| cx.last_key_at + QUIET),
        }
    }

    /// Drops the question about a caller who has gone, and asks about the next.
    pub fn follow_knocks(&mut self, cx: &Context) {
        let knock = self.knock();
        self.question
            .take_if(|question| Some(&question.knock) != knock.as_ref());
        let is_due =
            self.question.is_none() && self.next_knock_tick(cx).is_some_and(|time| time <= cx.now);
        if let Some(knock) = knock.filter(|_| is_due) {
            self.question = Some(KnockQuestion {
                dialog: Dialog::question("Someone knocks", self.question_about(&knock), ())
                    .with_advice("Press y or n"),
                knock,
                takes_keys_from: cx.now + TIME_TO_READ,
            });
        }
    }

    fn question_about(&self, Knock { name, ip, .. }: &Knock) -> String {
        let last = &self.table.names[Seat::Two];
        let is_same = name
            .clone()
            .apart_from(&self.table.names[Seat::One])
            .looks_like(last);
        let what = match (self.table.round_under_way(), is_same) {
            (Some(_), true) => "come back to the game".to_owned(),
            (Some(_), false) => format!("join, in {last}'s place"),
            (None, _) => "join".to_owned(),
        };
        format!("{name}, at {ip}, wants to {what}. Let them in?")
    }

    pub fn answer_knock(&mut self, action: Option<DialogAction>, cx: &Context) {
        let (Some(question), Remote::Inviting(inviter)) = (&mut self.question, &mut self.remote)
        else {
            return;
        };
        let is_stray = action.is_none();
        match action.and_then(|action| question.dialog.update(action)) {
            Some(Answer::Given(())) => {
                inviter.admit(&question.knock, &mut self.keeper.referee, cx.now)
            }
            Some(Answer::Cancelled) => inviter.decline(&question.knock, cx.now),
            None if is_stray => question.takes_keys_from = cx.now + QUIET,
            None => {}
        }
        self.look(cx);
    }
}
