//! Both players' forms, and the keys that are about more than one card.

use bingo::{Card, Draft, Rules};

use super::dialogs::OPTIONS_HELP;
use super::form::{Form, FormAction};
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::tui::keys::{Key, Keymap};

#[derive(Clone)]
pub enum FormsAction {
    Form(FormAction),
    Back,
    SwitchTo(Rules),
    BringBack(Card),
    /// Fill in all that is still empty at random, and confirm it.
    Deal,
    Rename,
    /// Ask for the name, with this letter typed.
    BeginName(char),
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

/// A capital begins the player's name, so that the rest of it does not act as keys.
fn names_first_letters(form: &Form) -> impl Fn(Key) -> Option<FormsAction> + 'static {
    let has_columns = form.draft.rules() == Rules::SeventyFive;
    let (entry, is_after_the_centre) = (form.entry.clone(), form.is_after_the_centre());
    move |key| {
        let letter = key
            .typed()
            .filter(|&c| c.is_alphabetic() || "'’".contains(c))?;
        let begins_a_name = match entry.chars().collect::<Vec<_>>()[..] {
            [] if has_columns && Rules::LETTERS.contains(&letter) => false,
            // FREE or SPACE may be typed for the centre.
            [] => letter.is_uppercase() && !(is_after_the_centre && "FS".contains(letter)),
            // A number follows a column's letter, so this is Bob and not B7.
            [first] => Rules::LETTERS.contains(&first),
            _ => false,
        };
        begins_a_name.then_some(FormsAction::BeginName(letter))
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
        if form.is_naming_the_centre() {
            return keys;
        }
        keys = keys.first(names_first_letters(form));
        if let Some(card) = last_card {
            keys = keys.key("l", BringBack(card), "", "bring back the player's last card");
        }
        let hint = if form.is_untouched() { "deal and play" } else { "" };
        keys.when(form.may_be_dealt(), |keys| keys.key("f", Deal, hint, "deal fresh cards at random, and play at once"))
            .key("e", Rename, "", "edit the player's name, or just type it with a capital")
            .when(table.viewer == Seat::One, |keys| keys.key("o", Options, "options", OPTIONS_HELP))
            .when(seat != table.viewer, |keys| keys.key("b", Back, "back", "go back to the first player's card"))
            .when(may_switch_rules, |keys| keys.and(switch_rules(table.rules)))
    }
}
