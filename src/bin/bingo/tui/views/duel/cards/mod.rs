//! From the forms to the table: the moves that hand in the players' cards and names.

pub mod form;
pub mod forms;
pub mod screen;

use self::form::{Form, FormAction, Outcome};
use self::forms::FormsAction;
use super::dialogs::Reply;
use super::{Action, DuelView, dialogs};
use crate::duel::last_cards::LastCard;
use crate::duel::moves::Move;
use crate::duel::name::Name;
use crate::duel::options::Options;
use crate::duel::seat::Seat;
use crate::duel::table::Stage;
use crate::prizes::prize::PrizeRule;
use crate::tui::context::Context;
use crate::tui::dialog::{Dialog, DialogAction};
use crate::tui::keys::Keymap;
use crate::tui::widgets::text::Notice;

impl DuelView {
    /// Whose form shows: the first person here who is not ready.
    pub fn seat_at_form(&self) -> Seat {
        let mut own = self.table.own_seats().into_iter();
        let waited_for = own.find(|&seat| self.table.stages[seat] != Stage::Ready);
        waited_for.unwrap_or(self.table.viewer)
    }

    pub fn form_keys(&self) -> Keymap<FormsAction> {
        if self.table.stages[self.seat_at_form()] == Stage::Ready {
            return Keymap::new().key(
                "b",
                FormsAction::Back,
                "change card",
                "go back to your card, to change it",
            );
        }
        let last_card = self.last_card().map(|last| last.card);
        self.forms.keymap(
            self.seat_at_form(),
            &self.table,
            last_card,
            self.sitting.may_switch_rules(),
        )
    }

    /// The seat under which this computer keeps the last card of the player at the form. A guest
    /// is player 1 here, whatever their seat over there.
    fn home_seat(&self) -> Seat {
        if self.sitting.is_guest() {
            Seat::One
        } else {
            self.seat_at_form()
        }
    }

    /// The last card of the player at the form, whatever its rules.
    fn kept_card(&self) -> Option<&LastCard> {
        let name = &self.table.names[self.seat_at_form()];
        self.sitting.last_cards().of(self.home_seat(), name)
    }

    /// The card that the player at the form can bring back. Player 2's must follow player 1's rules.
    pub fn last_card(&self) -> Option<&LastCard> {
        let seat = self.seat_at_form();
        let last = self.kept_card()?;
        let fits = last.card.rules() == self.table.rules
            || seat == Seat::One && self.sitting.may_switch_rules();
        (fits && self.forms.card(seat) != Some(last.card)).then_some(last)
    }

    /// Whoever has brought back their last card, and has given no name, gets their name back too.
    pub fn name_at_form(&self) -> &Name {
        let (seat, names) = (self.seat_at_form(), &self.table.names);
        match self.kept_card() {
            Some(LastCard { name, card })
                if self.forms.card(seat) == Some(*card)
                    && names[seat] == Name::unset(seat)
                    && !name.looks_like(&names[seat.other()]) =>
            {
                name
            }
            _ => &names[seat],
        }
    }

    /// What to ask before an `action` that would replace numbers which were typed.
    pub fn question_before(&self, action: &FormsAction) -> Option<Dialog<Reply>> {
        let form = &self.forms.shown[self.seat_at_form()];
        let (title, question) = match action {
            _ if !form.has_typing() => return None,
            FormsAction::Form(FormAction::Random) if form.draft.card().is_some() => {
                ("Another card?", "Deal a random card in place of this one?")
            }
            FormsAction::Form(FormAction::Clear) => ("Clear?", "Clear the card?"),
            FormsAction::BringBack(_) => ("Last card?", "Bring back your last card?"),
            _ => return None,
        };
        let question = format!("{question} The numbers that you typed would go.");
        let yes = Action::Forms(action.clone()).into();
        Some(Dialog::question(title, question, yes))
    }

    pub fn fill_in(&mut self, action: FormsAction, cx: &Context) {
        let (seat, sitting) = (self.seat_at_form(), &mut self.sitting);
        match action {
            FormsAction::Form(action) => {
                match self.forms.shown[seat].update(action, |draft| sitting.fill(draft)) {
                    Outcome::Editing => {}
                    Outcome::Confirmed => self.confirm(seat, cx),
                    Outcome::Word(begun) => {
                        let mut dialog = dialogs::rename(seat, &self.table.names);
                        dialog.update(DialogAction::Paste(begun));
                        self.dialog = Some(dialog);
                    }
                }
            }
            FormsAction::Deal => self.deal_the_rest(cx),
            FormsAction::BringBack(card) => {
                if card.rules() != self.table.rules {
                    self.play(seat, Move::SetRules(card.rules()), cx);
                }
                self.forms.shown[seat].bring_back(card);
            }
            FormsAction::Back => self.play(self.table.viewer, Move::TakeBackCard, cx),
            FormsAction::SwitchTo(rules) => {
                let had_numbers = !self.forms.shown.iter().all(Form::is_untouched);
                self.play(seat, Move::SetRules(rules), cx);
                if had_numbers {
                    let news = "Your other card is kept: press v for it.".to_owned();
                    self.forms.shown[Seat::One].notice = Notice::Done(news);
                }
            }
            FormsAction::Rename => self.dialog = Some(dialogs::rename(seat, &self.table.names)),
            FormsAction::Options => self.dialog = Some(dialogs::options(&self.table)),
        }
    }

    /// Hands in the card, which `l` can then bring back. Those that `f` deals never take its place.
    fn confirm(&mut self, seat: Seat, cx: &Context) {
        if let Some(card) = self.forms.card(seat) {
            let name = self.name_at_form().clone();
            self.sitting.note_last_card(self.home_seat(), &name, card);
            if name != self.table.names[seat] {
                self.play(seat, Move::Rename(name), cx);
            }
            self.play(seat, Move::Ready(card), cx);
        }
    }

    /// Each person here is ready with the card in their form, if that is full.
    pub fn hand_in_cards(&mut self, cx: &Context) {
        for seat in self.table.own_seats() {
            if let Some(card) = self.forms.card(seat) {
                self.play(seat, Move::Ready(card), cx);
            }
        }
    }

    /// A form that has been begun is filled in, and any other that is not ready is dealt a card.
    fn deal_the_rest(&mut self, cx: &Context) {
        for seat in self.table.own_seats() {
            let form = &self.forms.shown[seat];
            let made = if form.may_be_dealt() && self.table.stages[seat] != Stage::Ready {
                Move::Deal
            } else {
                Move::Ready(self.sitting.fill(form.draft))
            };
            self.play(seat, made, cx);
        }
    }

    /// At the result, new options lead straight to the next game, unless the way is a new one.
    pub fn set_options(&mut self, options: Options, prize: Option<PrizeRule>, cx: &Context) {
        if (options, &prize) != (self.table.options, &self.table.prize) {
            let is_at_result = self.table.round.is_some() && options.way == self.table.options.way;
            self.play(self.table.viewer, Move::SetOptions(options, prize), cx);
            if is_at_result {
                self.hand_in_cards(cx);
            }
        }
    }
}
