//! The question whether to let in someone who knocks.

use std::time::{Duration, Instant};

use crate::duel::seat::Seat;
use crate::remote::door::JoinRequest;
use crate::tui::context::Context;
use crate::tui::dialog::{Answer, Dialog, DialogAction};
use crate::tui::keys::{Keymap, Mode};
use crate::tui::views::duel::DuelView;

/// A knock waits until the keys have rested this long, so that none meant for the game can answer it.
const QUIET: Duration = Duration::from_millis(700);
/// Nobody reads a question this fast, so a key that comes sooner is not its answer.
const TIME_TO_READ: Duration = Duration::from_millis(250);

/// The question whether to let someone in.
pub struct JoinQuestion {
    knock: JoinRequest,
    pub dialog: Dialog<()>,
    takes_keys_from: Instant,
}

impl JoinQuestion {
    /// Any key but an answer is `None`. Such a key shows that someone is still playing, so the question waits again.
    pub fn keymap(&self, cx: &Context) -> Keymap<Option<DialogAction>> {
        let keys = if self.takes_keys(cx) {
            self.dialog.keymap().map(Some)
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
    /// When the question next changes by itself: it shows, or it starts to take keys.
    pub fn next_knock_tick(&self, cx: &Context) -> Option<Instant> {
        match &self.knock {
            Some(question) => (!question.takes_keys(cx)).then_some(question.takes_keys_from),
            None => self
                .sitting
                .knock()
                .filter(|_| self.is_seen && self.dialog.is_none())
                .map(|_| cx.last_key_at + QUIET),
        }
    }

    /// Drops the question about a caller who has gone, and asks about the next.
    pub fn follow_knocks(&mut self, cx: &Context) {
        let knock = self.sitting.knock();
        self.knock
            .take_if(|question| Some(&question.knock) != knock.as_ref());
        if knock.is_some() && knock != self.rung_for {
            (self.is_ring_due, self.rung_for) = (true, knock.clone());
        }
        let is_due =
            self.knock.is_none() && self.next_knock_tick(cx).is_some_and(|time| time <= cx.now);
        if let Some(knock) = knock.filter(|_| is_due) {
            self.knock = Some(JoinQuestion {
                dialog: Dialog::question("Someone knocks", self.question_about(&knock), ()),
                knock,
                takes_keys_from: cx.now + TIME_TO_READ,
            });
        }
    }

    fn question_about(&self, JoinRequest { name, ip, .. }: &JoinRequest) -> String {
        let (table, last) = (&self.table, &self.table.names[Seat::Two]);
        let inviter = self.sitting.inviter();
        let has_guest = inviter.is_some_and(|inviter| inviter.invitation.token.is_some());
        let what = match (
            table.would_be_lost_to(name),
            table.has_been_played() || table.round.is_some(),
        ) {
            (true, _) => format!(
                "join in {last}'s place. That ends {}. {name} starts at 0-0, and the games that {last} has finished stay in the record",
                table.standing()
            ),
            (false, true) => "come back to the game".to_owned(),
            (false, false) if has_guest && !name.looks_like(last) => {
                format!("join in {last}'s place. {last} then loses the seat")
            }
            (false, false) => "join".to_owned(),
        };
        format!("{name}, at {ip}, wants to {what}. Let them in?")
    }

    pub fn answer_knock(&mut self, action: Option<DialogAction>, cx: &Context) {
        let Some(question) = &mut self.knock else {
            return;
        };
        let is_stray = action.is_none();
        match action.and_then(|action| question.dialog.update(action)) {
            Some(answer) => {
                self.sitting
                    .answer(&question.knock, matches!(answer, Answer::Given(())), cx.now)
            }
            None if is_stray => question.takes_keys_from = cx.now + QUIET,
            None => {}
        }
    }
}
