//! Both players' forms, and the keys that are about more than one card.

use bingo::{Card, Draft, Rules};

use super::form::{Form, FormAction};
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::tui::keys::Keymap;
use crate::tui::views::duel::dialogs::OPTIONS_HELP;

#[derive(Clone)]
pub enum FormsAction {
    Form(FormAction),
    Back,
    SwitchTo(Rules),
    BringBack(Card),
    /// Fill in all that is still empty at random, and confirm it.
    Deal,
    Rename,
    Options,
}

pub struct Forms {
    pub shown: [Form; 2],
    /// The forms for the other rules, so that switching loses nothing.
    shelved: [Form; 2],
}

const fn other_rules(rules: Rules) -> Rules {
    match rules {
        Rules::Classic => Rules::SeventyFive,
        _ => Rules::Classic,
    }
}

/// The key that leaves these `rules` for the others.
pub fn switch_rules(rules: Rules) -> Keymap<FormsAction> {
    let (hint, help) = match rules {
        Rules::Classic => ("75-ball", "switch to the American 75-ball card"),
        _ => (
            "10-40",
            "switch to the classic card, with numbers from 10 to 40",
        ),
    };
    Keymap::new().key("v", FormsAction::SwitchTo(other_rules(rules)), hint, help)
}

impl Forms {
    /// With the cards that the people at this keyboard have at the `table`.
    pub fn new(table: &Table) -> Self {
        let form = |seat: Seat| {
            let card = table.cards[seat].filter(|_| table.is_own(seat));
            Form::new(card.map_or(Draft::new(table.rules), Draft::from))
        };
        Self {
            shown: Seat::BOTH.map(form),
            shelved: Seat::BOTH.map(|_| Form::new(Draft::new(other_rules(table.rules)))),
        }
    }

    /// Shows the forms for these `rules`.
    pub fn follow(&mut self, rules: Rules) {
        if self.shown[0].draft.rules() != rules {
            std::mem::swap(&mut self.shown, &mut self.shelved);
        }
    }

    /// Puts the `card` in the `seat`'s form for its rules, unless it is there.
    pub fn put(&mut self, seat: Seat, card: Card) {
        for form in [&mut self.shown[seat], &mut self.shelved[seat]] {
            if form.draft.rules() == card.rules() && form.draft.card() != Some(card) {
                form.bring_back(card);
            }
        }
    }

    /// The card in this `seat`'s form, if that is full.
    pub fn card(&self, seat: Seat) -> Option<Card> {
        self.shown[seat].draft.card()
    }

    /// Whether numbers have been typed, other than those of a card that `is_kept` elsewhere.
    pub fn has_typing(&self, is_kept: impl Fn(Card) -> bool) -> bool {
        let mut forms = self.shown.iter().chain(&self.shelved);
        forms.any(|form| form.has_typing() && !form.draft.card().is_some_and(&is_kept))
    }

    #[rustfmt::skip]
    pub fn keymap(&self, seat: Seat, table: &Table, last_card: Option<Card>, may_switch_rules: bool) -> Keymap<FormsAction> {
        use FormsAction::{Back, BringBack, Deal, Options, Rename};
        let form = &self.shown[seat];
        let mut keys = form.keymap().map(FormsAction::Form);
        if !form.entry.is_empty() {
            return keys;
        }
        if let Some(card) = last_card {
            keys = keys.key("l", BringBack(card), "", "bring back the player's last card");
        }
        let hint = if form.is_untouched() { "play now" } else { "" };
        let deal = Keymap::new().key("f", Deal, hint, "deal fresh cards at random, and play");
        keys.when(form.may_be_dealt(), |keys| keys.after(deal))
            .key("e", Rename, "", "edit the player's name, or just type it")
            .when(table.viewer == Seat::One, |keys| keys.key("o", Options, "options", OPTIONS_HELP))
            .when(seat != table.viewer, |keys| keys.key("b", Back, "back", "go back to the first player's card"))
            .when(may_switch_rules, |keys| keys.and(switch_rules(table.rules)))
    }
}
