//! What follows a game: its result, the summary of a match, the record, and playing again.

pub mod banner;
pub mod record;
pub mod result;
pub mod summary;
pub mod summary_layout;

use self::record::{RecordAction, RecordPage};
use super::cards::forms::FormsAction;
use super::{Action, DuelView, dialogs};
use crate::duel::moves::Move;
use crate::tui::context::Context;
use crate::tui::keys::{Keymap, Mode};
use crate::tui::request::{Request, ViewName};
use crate::tui::widgets::fields::stepped;

/// Which cards the next game is played on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Again {
    Same,
    Fresh,
    Edited,
}

impl DuelView {
    #[rustfmt::skip]
    pub fn result_keys(&self, cx: &Context) -> Keymap<Action> {
        let table = &self.table;
        let controls = self.controls.result_keys(table, cx).map(Action::Play);
        if controls.mode != Mode::Keys {
            return controls;
        }
        let again = match (table.options.first_to, table.match_winner()) {
            (None, _) => "rematch",
            (_, None) => "next game",
            (_, Some(_)) => "new match",
        };
        let next = Keymap::new()
            .key("r", Action::Again(Again::Same), again, "play again on the same cards")
            .key("f", Action::Again(Again::Fresh), "new cards", "play on with fresh random cards")
            .key("n", Action::Again(Again::Edited), "edit", "go back to the cards to change them; the score is kept")
            .when(table.may_choose(table.viewer), |keys| keys.key("o", Action::Forms(FormsAction::Options), "options", dialogs::OPTIONS_HELP));
        match self.sitting.records().position(&table.record_names()) {
            Some(index) => controls.after(next).key("t", Action::Record(RecordAction::Open(index)), "record", "show the tally of all your games"),
            None => controls.after(next),
        }
    }

    pub fn play_again(&mut self, again: Again, cx: &Context) {
        if again == Again::Same {
            return self.hand_in_cards(cx);
        }
        let seats = self.table.own_seats();
        for &seat in &seats {
            self.forms.shown[seat].reopen();
            self.play(seat, Move::TakeBackCard, cx);
        }
        for seat in seats.into_iter().filter(|_| again == Again::Fresh) {
            self.play(seat, Move::Deal, cx);
        }
    }

    pub fn turn_record(&mut self, action: RecordAction) -> Option<Request> {
        let all = self.sitting.records().all();
        match (action, &mut self.record_page) {
            (RecordAction::Open(index), page) => {
                *page = Some(RecordPage {
                    index,
                    is_from_home: false,
                })
            }
            (_, None) => {}
            (RecordAction::Turn(step), Some(page)) => {
                page.index = stepped(page.index, step, all.len())
            }
            (RecordAction::AskToClear, Some(page)) => {
                self.dialog = all.get(page.index).map(dialogs::clear_record)
            }
            (RecordAction::Clear, Some(page)) => {
                self.sitting.clear_record(page.index);
                return self.turn_record(RecordAction::Close);
            }
            (RecordAction::Close, page) => {
                return page
                    .take()?
                    .is_from_home
                    .then_some(Request::Show(ViewName::Home));
            }
        }
        None
    }
}
