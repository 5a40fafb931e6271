//! The other computer, if there is one, and the way that moves go out and tables come in.

pub mod games;
pub mod knock;
pub mod screen;

use self::games::Joining;
use super::cards::forms::{FormsAction, switch_rules};
use super::dialogs::OPTIONS_HELP;
use super::table::controls::PlayAction;
use super::{Action, DuelView};
use crate::duel::moves::Move;
use crate::duel::seat::Seat;
use crate::duel::table::{Stage, Table};
use crate::duel::told::choices;
use crate::net::guest::Guest;
use crate::net::inviter::Inviter;
use crate::tui::context::Context;
use crate::tui::keys::{Keymap, Mode};
use crate::tui::widgets::text::Notice;

#[derive(Default)]
pub enum Remote {
    #[default]
    None,
    Inviting(Box<Inviter>),
    /// The game here needs a guest, but the port would not open, for this reason.
    CannotInvite(String),
    Joining(Box<Joining>),
}

impl DuelView {
    /// Every move goes this way, to the referee here or at the other computer. One that is
    /// refused changes nothing.
    pub fn play(&mut self, seat: Seat, made: Move, cx: &Context) {
        if let (Move::Rename(name), true) = (&made, self.table.options.has_guest()) {
            self.keeper.contacts.name = Some(name.clone());
        }
        if let Remote::Joining(joining) = &mut self.remote {
            joining
                .guest
                .iter_mut()
                .for_each(|guest| guest.play(made.clone()));
        } else if self.keeper.referee.play(seat, made, cx.now).is_ok() {
            self.look(cx);
        }
    }

    /// Looks at the table again, since it may have changed.
    pub fn look(&mut self, cx: &Context) {
        let table = match &self.remote {
            Remote::Joining(joining) => joining.table().cloned(),
            _ => Some(self.keeper.referee.table_for(Seat::One)),
        };
        if let Some(table) = table {
            self.show(table, cx);
        }
    }

    /// The forms and the controls follow the new `table`.
    pub fn show(&mut self, table: Table, cx: &Context) {
        let before = std::mem::replace(&mut self.table, table);
        let table = &self.table;
        self.forms.follow(table.rules);
        self.controls.follow(&before, table, cx.now);
        // The other player may start a game while this one is looking at something else.
        if before.round_under_way().is_none() && table.round_under_way().is_some() {
            (self.record_page, self.dialog) = (None, None);
        }
        if self.is_guest() && choices(&before) != choices(table) {
            let news = format!("The game is now {}.", choices(table));
            self.forms.shown[table.viewer].notice = Notice::Done(news);
        }
        // The referee may have dealt the card, and a guest's key may have reached the form since it left.
        for seat in table.own_seats() {
            if let Some(card) = table.cards[seat].filter(|_| table.stages[seat] != Stage::AtForm) {
                self.forms.put(seat, card);
            }
        }
    }

    /// Takes in what the other computer has said. Returns whether there is anything new to show.
    pub fn receive(&mut self, cx: &Context) -> bool {
        match &mut self.remote {
            Remote::Inviting(inviter) => inviter.receive(&mut self.keeper.referee, cx.now),
            _ => self.hear_inviter(cx),
        }
    }

    /// Saves what has changed, and only then lets the other computer see it.
    pub fn settle(&mut self, cx: &Context) {
        self.keeper.save();
        if let Remote::Inviting(inviter) = &mut self.remote {
            inviter.publish(&self.keeper.referee, cx.now);
        }
    }

    /// The keys while the two players are not both at the table, unless the usual ones serve.
    #[rustfmt::skip]
    pub fn keys_while_apart(&self, cx: &Context) -> Option<Keymap<Action>> {
        let try_again = Keymap::new().key("Enter", Action::TryAgain, "try again", "try again");
        Some(match (&self.remote, self.join_page()) {
            (_, Some(joining)) => joining.keymap().map(Action::Join),
            (Remote::CannotInvite(_), _) => try_again,
            _ if self.shows_invitation() && self.table.round_under_way().is_none() => Keymap::new()
                .key("e", FormsAction::Rename, "name", "edit your name")
                .key("o", FormsAction::Options, "options", OPTIONS_HELP)
                .when(self.may_switch_rules(), |keys| keys.and(switch_rules(self.table.rules)))
                .map(Action::Forms),
            // A racer's hands have not yet noticed, and `q` is among their keys.
            _ if self.is_held_up() && self.controls.is_held(cx) => Keymap::new().mode(Mode::Locked).otherwise(|_| Some(Action::Play(PlayAction::Hold))),
            _ if self.why_ended().is_some() => try_again,
            _ if self.shows_invitation() || self.is_held_up() => Keymap::new(),
            _ => return None,
        })
    }

    pub fn try_again(&mut self) {
        match &mut self.remote {
            Remote::Joining(joining) => joining.guest.iter_mut().for_each(Guest::try_again),
            _ => self.remote = Remote::None,
        }
    }

    /// Whether the table that shows is another computer's.
    pub fn is_guest(&self) -> bool {
        self.table.viewer != Seat::One
    }

    /// Tells the other computer, and goes back to this one's own game.
    pub fn hang_up(&mut self) {
        self.question = None;
        match std::mem::take(&mut self.remote) {
            Remote::Joining(joining) => {
                if let Some(forms) = joining.own_forms {
                    self.sit_down();
                    if forms.has_typing(|_| false) {
                        self.forms = forms;
                        self.forms.follow(self.table.rules);
                    }
                }
            }
            Remote::Inviting(_) => {
                self.keeper.referee.await_guest();
                self.table = self.keeper.referee.table_for(Seat::One);
            }
            Remote::None | Remote::CannotInvite(_) => {}
        }
    }
}
