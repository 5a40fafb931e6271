//! Both players' forms: whose turn it is, and the keys that are about more than one card.

use std::time::{Duration, Instant};

use bingo::{Card, Draft, Rules};

use super::dialogs::OPTIONS_HELP;
use super::form::{Form, FormAction, Outcome};
use crate::duel::dealer::Dealer;
use crate::tui::keys::Keymap;

/// Letters further apart than this are not one word.
const SLOW_TYPING: Duration = Duration::from_millis(1_500);
/// Letters closer than this are not two keys that were each looked for.
const QUICK_TYPING: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub enum FormsAction {
    Form(FormAction),
    Back,
    SwitchRules,
    BringBack(Card),
    Rename,
    Options,
}

#[derive(Clone)]
struct State {
    forms: [Form; 2],
    /// The forms for the other rules, so that switching loses nothing.
    shelved: [Form; 2],
    is_confirmed: [bool; 2],
}

/// Letters that have just acted as keys, but may yet turn out to begin a word.
struct Letters {
    typed: String,
    at: Instant,
    before: State,
}

pub struct Forms {
    state: State,
    letters: Option<Letters>,
}

impl Forms {
    /// A card that is given counts as confirmed.
    pub fn new(rules: Rules, cards: [Option<Card>; 2]) -> Self {
        let other_rules = if rules == Rules::Classic {
            Rules::SeventyFive
        } else {
            Rules::Classic
        };
        let state = State {
            forms: cards.map(|card| Form::new(card.map_or(Draft::new(rules), Draft::from))),
            shelved: [(); 2].map(|()| Form::new(Draft::new(other_rules))),
            is_confirmed: cards.map(|card| card.is_some()),
        };
        Self {
            state,
            letters: None,
        }
    }

    /// The player whose form shows: the first who has not confirmed.
    pub fn player(&self) -> usize {
        self.state.is_confirmed[0].into()
    }

    pub fn form(&self) -> &Form {
        &self.state.forms[self.player()]
    }

    /// Each player's card, if it is confirmed.
    pub fn cards(&self) -> [Option<Card>; 2] {
        let State {
            forms,
            is_confirmed,
            ..
        } = &self.state;
        [0, 1].map(|player| forms[player].draft.card().filter(|_| is_confirmed[player]))
    }

    /// Comes back to both cards for another game.
    pub fn reopen(&mut self) {
        for form in &mut self.state.forms {
            form.reopen();
        }
        self.state.is_confirmed = [false; 2];
    }

    /// Whether numbers have been typed, other than those of a card that `is_kept` elsewhere.
    pub fn has_typing(&self, is_kept: impl Fn(Card) -> bool) -> bool {
        let mut forms = self.state.forms.iter().chain(&self.state.shelved);
        forms.any(|form| form.has_typing() && !form.draft.card().is_some_and(&is_kept))
    }

    pub fn keymap(&self, dealer: &Dealer, last_card: Option<Card>) -> Keymap<FormsAction> {
        use FormsAction::{Back, BringBack, Options, Rename, SwitchRules};
        let mut keys = self.form().keymap().map(FormsAction::Form);
        if self.form().is_typing_a_word() {
            return keys;
        }
        // In the middle of a number, an l is a slip for a 1.
        if let Some(card) = last_card.filter(|_| self.form().entry.is_empty()) {
            keys = keys.key(
                "l",
                BringBack(card),
                "",
                "bring back the player's last card",
            );
        }
        let (hint, help) = match self.form().draft.rules() {
            Rules::Classic => ("75-ball", "switch to the American 75-ball card"),
            _ => (
                "10-40",
                "switch to the classic card, with numbers from 10 to 40",
            ),
        };
        keys.key("e", Rename, "", "edit the player's name")
            .when(!self.form().may_mean_the_letter_o(), |keys| {
                keys.key("o", Options, "options", OPTIONS_HELP)
            })
            .when(self.player() == 1, |keys| {
                keys.key("b", Back, "back", "go back to the first player's card")
            })
            // A replay's balls belong to the rules that they were checked against.
            .when(!dealer.replays(), |keys| {
                keys.key("v", SwitchRules, hint, help)
            })
    }

    /// Acts on `action`, and returns it unless it turned out to be a letter of a word.
    pub fn update(
        &mut self,
        action: FormsAction,
        dealer: &mut Dealer,
        now: Instant,
    ) -> Option<FormsAction> {
        let earlier = self
            .letters
            .take()
            .filter(|letters| now < letters.at + SLOW_TYPING);
        if let Some(letter) = letter_of(&action) {
            let is_key = !matches!(action, FormsAction::Form(FormAction::Type(_)));
            match earlier {
                Some(earlier) if earlier.make_a_word_with(letter, is_key, now) => {
                    // What the letters did as keys is undone, and they are typed as text.
                    self.state = earlier.before;
                    for c in earlier.typed.chars().chain([letter]) {
                        self.fill_in(FormAction::Type(c), dealer);
                    }
                    return None;
                }
                Some(Letters { typed, before, .. }) if is_key => {
                    self.letters = Some(Letters {
                        typed: format!("{typed}{letter}"),
                        at: now,
                        before,
                    });
                }
                None if is_key => {
                    self.letters = Some(Letters {
                        typed: letter.into(),
                        at: now,
                        before: self.state.clone(),
                    });
                }
                _ => {}
            }
        }
        match &action {
            FormsAction::Form(action) => self.fill_in(action.clone(), dealer),
            FormsAction::Back => self.state.is_confirmed[0] = false,
            FormsAction::SwitchRules => self.switch_rules(),
            FormsAction::BringBack(card) => {
                if card.rules() != self.form().draft.rules() {
                    self.switch_rules();
                }
                let player = self.player();
                self.state.forms[player].bring_back(*card);
            }
            FormsAction::Rename | FormsAction::Options => self.letters = None,
        }
        Some(action)
    }

    fn switch_rules(&mut self) {
        std::mem::swap(&mut self.state.forms, &mut self.state.shelved);
        self.state.is_confirmed = [false; 2];
    }

    fn fill_in(&mut self, action: FormAction, dealer: &mut Dealer) {
        let player = self.player();
        let outcome = self.state.forms[player].update(action, dealer);
        self.state.is_confirmed[player] = outcome == Outcome::Confirmed;
    }
}

impl Letters {
    /// Whether the `next` character shows that these began a word, as the `a` of `rachel` does.
    fn make_a_word_with(&self, next: char, is_key: bool, now: Instant) -> bool {
        let is_quick = now < self.at + QUICK_TYPING;
        match next {
            // A dialog would take the rest of the word, so there is no waiting to see.
            'e' | 'o' => is_quick && self.typed.contains(['r', 'c', 'b', 'l', 'v']),
            // As in B7, or l2 for 12.
            '0'..='9' | '-' => is_quick && ["b", "l"].contains(&self.typed.as_str()),
            _ => !is_key && next.is_alphabetic(),
        }
    }
}

/// The character that was typed for `action`, if one was.
const fn letter_of(action: &FormsAction) -> Option<char> {
    Some(match action {
        FormsAction::Form(FormAction::Type(c)) => *c,
        FormsAction::Form(FormAction::Random) => 'r',
        FormsAction::Form(FormAction::Clear) => 'c',
        FormsAction::Form(FormAction::Undo) => 'u',
        FormsAction::Form(_) => return None,
        FormsAction::Back => 'b',
        FormsAction::SwitchRules => 'v',
        FormsAction::BringBack(_) => 'l',
        FormsAction::Rename => 'e',
        FormsAction::Options => 'o',
    })
}
