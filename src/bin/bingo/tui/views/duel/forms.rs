//! Both players' forms: whose turn it is, and the keys that are about more than one card.

use bingo::{Card, Draft, Rules};

use super::dialogs::OPTIONS_HELP;
use super::form::{Form, FormAction, Outcome};
use crate::duel::dealer::Dealer;
use crate::tui::keys::Keymap;

#[derive(Clone)]
pub enum FormsAction {
    Form(FormAction),
    Back,
    SwitchRules,
    BringBack(Card),
    /// Fill in all that is still empty at random, and confirm it.
    Deal,
    Rename,
    Options,
}

pub struct Forms {
    forms: [Form; 2],
    /// The forms for the other rules, so that switching loses nothing.
    shelved: [Form; 2],
    is_confirmed: [bool; 2],
}

impl Forms {
    /// A card that is given counts as confirmed.
    pub fn new(rules: Rules, cards: [Option<Card>; 2]) -> Self {
        let other_rules = if rules == Rules::Classic {
            Rules::SeventyFive
        } else {
            Rules::Classic
        };
        Self {
            forms: cards.map(|card| Form::new(card.map_or(Draft::new(rules), Draft::from))),
            shelved: [(); 2].map(|()| Form::new(Draft::new(other_rules))),
            is_confirmed: cards.map(|card| card.is_some()),
        }
    }

    /// The player whose form shows: the first who has not confirmed.
    pub fn player(&self) -> usize {
        self.is_confirmed[0].into()
    }

    pub fn form(&self) -> &Form {
        &self.forms[self.player()]
    }

    pub fn rules(&self) -> Rules {
        self.form().draft.rules()
    }

    /// Each player's card, if it is confirmed.
    pub fn cards(&self) -> [Option<Card>; 2] {
        let Self {
            forms,
            is_confirmed,
            ..
        } = self;
        [0, 1].map(|player| forms[player].draft.card().filter(|_| is_confirmed[player]))
    }

    /// Comes back to both cards for another game.
    pub fn reopen(&mut self) {
        for form in &mut self.forms {
            form.reopen();
        }
        self.is_confirmed = [false; 2];
    }

    /// Whether numbers have been typed, other than those of a card that `is_kept` elsewhere.
    pub fn has_typing(&self, is_kept: impl Fn(Card) -> bool) -> bool {
        let mut forms = self.forms.iter().chain(&self.shelved);
        forms.any(|form| form.has_typing() && !form.draft.card().is_some_and(&is_kept))
    }

    #[rustfmt::skip]
    pub fn keymap(&self, dealer: &Dealer, last_card: Option<Card>) -> Keymap<FormsAction> {
        use FormsAction::{Back, BringBack, Deal, Options, Rename, SwitchRules};
        let mut keys = self.form().keymap().map(FormsAction::Form);
        if self.form().is_naming_the_centre() {
            return keys;
        }
        if let Some(card) = last_card {
            keys = keys.key("l", BringBack(card), "", "bring back the player's last card");
        }
        let (hint, help) = match self.rules() {
            Rules::Classic => ("75-ball", "switch to the American 75-ball card"),
            _ => (
                "10-40",
                "switch to the classic card, with numbers from 10 to 40",
            ),
        };
        keys.when(self.form().is_untouched(), |keys| keys.key("f", Deal, "deal and play", "deal fresh cards at random, and play at once"))
            .key("e", Rename, "", "edit the player's name")
            .key("o", Options, "options", OPTIONS_HELP)
            .when(self.player() == 1, |keys| {
                keys.key("b", Back, "back", "go back to the first player's card")
            })
            // A replay's balls belong to the rules that they were checked against.
            .when(!dealer.replays(), |keys| {
                keys.key("v", SwitchRules, hint, help)
            })
    }

    /// The view opens the dialogs itself.
    pub fn update(&mut self, action: FormsAction, dealer: &mut Dealer) {
        let player = self.player();
        match action {
            FormsAction::Form(action) => {
                self.is_confirmed[player] =
                    self.forms[player].update(action, dealer) == Outcome::Confirmed;
            }
            FormsAction::Back => self.is_confirmed[0] = false,
            FormsAction::Deal => self.deal_the_rest(dealer),
            FormsAction::SwitchRules => self.switch_rules(),
            FormsAction::BringBack(card) => {
                if card.rules() != self.rules() {
                    self.switch_rules();
                }
                self.forms[self.player()].bring_back(card);
            }
            FormsAction::Rename | FormsAction::Options => {}
        }
    }

    /// Puts random cards in place of both, which undoing brings back.
    pub fn deal_afresh(&mut self, dealer: &mut Dealer) {
        for form in &mut self.forms {
            form.bring_back(dealer.fill(Draft::new(form.draft.rules())));
        }
        self.is_confirmed = [true; 2];
    }

    fn deal_the_rest(&mut self, dealer: &mut Dealer) {
        for form in self
            .forms
            .iter_mut()
            .filter(|form| form.draft.card().is_none())
        {
            form.bring_back(dealer.fill(form.draft));
        }
        self.is_confirmed = [true; 2];
    }

    fn switch_rules(&mut self) {
        std::mem::swap(&mut self.forms, &mut self.shelved);
        self.is_confirmed = [false; 2];
    }
}
