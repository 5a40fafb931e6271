//! The two-player game: a form for each card, then the table.

mod form;
mod form_screen;
mod odds;
mod pieces;
mod round;
mod table;

use std::time::{Duration, Instant};

use bingo::{Card, Draft, Duel, Rules};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use self::form::{Form, FormAction, Outcome};
use self::round::Round;
use crate::bad_input::refuse;
use crate::duel::name::Name;
use crate::duel::setup::{Dealer, DuelSetup};
use crate::duel::wording::{cards, result_line};
use crate::text::clipped;
use crate::tui::keys::{Keymap, Mode};
use crate::tui::view::{Context, Effect, MenuItem, Update, View};
use crate::tui::widgets::prompt::{Answer, Prompt, PromptAction};

enum Stage {
    /// The form of the first player who is not ready.
    Forms {
        ready: [bool; 2],
        renaming: Option<Prompt>,
    },
    Table(Round),
}

pub struct DuelView {
    names: [Name; 2],
    dealer: Dealer,
    forms: [Form; 2],
    /// The forms for the other rules, so that switching loses nothing.
    shelved: [Form; 2],
    stage: Stage,
    wins: [u32; 2],
    letters: Option<Letters>,
}

/// Letters that have just acted as keys, but may yet turn out to begin a word.
struct Letters {
    typed: String,
    at: Instant,
    /// How things stood before the first of them.
    forms: [Form; 2],
    shelved: [Form; 2],
    ready: [bool; 2],
}

/// Letters further apart than this are not one word.
const SLOW_TYPING: Duration = Duration::from_millis(1_500);
const QUICK_TYPING: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub enum Action {
    Form(FormAction),
    Rename,
    Renaming(PromptAction),
    Back,
    SwitchRules,
    Draw,
    /// A key that came while the result was being kept on screen.
    Hold,
    Rematch,
    NewCards,
    /// A key that draws came after the last ball.
    PointAtKeys,
}

const fn other(rules: Rules) -> Rules {
    match rules {
        Rules::Classic => Rules::SeventyFive,
        _ => Rules::Classic,
    }
}

impl DuelView {
    pub fn new(DuelSetup { names, rules, cards, dealer }: DuelSetup) -> Self {
        let mut view = Self {
            names,
            dealer,
            forms: cards.map(|card| Form::new(card.map_or(Draft::new(rules), Draft::from))),
            shelved: [(); 2].map(|()| Form::new(Draft::new(other(rules)))),
            stage: Stage::Forms { ready: [false; 2], renaming: None },
            wins: [0; 2],
            letters: None,
        };
        view.go_on(cards.map(|card| card.is_some()));
        view
    }

    /// Goes to the table if both players are `ready`, else to a form.
    fn go_on(&mut self, ready: [bool; 2]) {
        let cards: [Option<Card>; 2] =
            [0, 1].map(|player| self.forms[player].draft.card().filter(|_| ready[player]));
        let duel = cards[0].zip(cards[1]).and_then(|cards| Duel::new(cards.into()).ok());
        self.stage = match duel {
            Some(duel) => Stage::Table(Round::new(self.dealer.bag(duel.rules()), duel)),
            None => Stage::Forms { ready, renaming: None },
        };
    }

    fn open_forms(&mut self) {
        self.forms.iter_mut().for_each(Form::reopen);
        self.go_on([false; 2]);
    }

    fn round(&self) -> Option<&Round> {
        match &self.stage {
            Stage::Table(round) => Some(round),
            Stage::Forms { .. } => None,
        }
    }

    fn form_keys(&self, player: usize) -> Keymap<Action> {
        let (hint, help) = match self.forms[player].draft.rules() {
            Rules::Classic => ("75-ball", "switch to the American 75-ball card"),
            _ => ("10-40", "switch to the classic card, with numbers from 10 to 40"),
        };
        let keys = self.forms[player].keymap().map(Action::Form);
        if self.forms[player].is_typing_a_word() {
            return keys;
        }
        keys.key("e", Action::Rename, "name", "edit the player's name")
            .when(player == 1, |keys| {
                keys.key("b", Action::Back, "back", "go back to the first player's card")
            })
            // A replay's balls belong to the rules that they were checked against.
            .when(!self.dealer.replays(), |keys| keys.key("v", Action::SwitchRules, hint, help))
    }

    /// Keeps track of letters. If `action` shows that they began a word, as the `a` of
    /// `rachel` does, what they did is undone and they become text. Returns the action to take.
    fn mind_words(&mut self, action: Action, now: Instant) -> Action {
        let earlier = self.letters.take().filter(|letters| now < letters.at + SLOW_TYPING);
        let Stage::Forms { ready, renaming: None } = &mut self.stage else {
            return action;
        };
        let letter = match action {
            Action::Form(FormAction::Random) => 'r',
            Action::Form(FormAction::Clear) => 'c',
            Action::Form(FormAction::Undo) => 'u',
            Action::Back => 'b',
            Action::SwitchRules => 'v',
            Action::Rename => 'e',
            Action::Form(FormAction::Type(c)) => c,
            _ => return action,
        };
        let is_text = matches!(action, Action::Form(FormAction::Type(_)));
        let is_word = earlier.as_ref().is_some_and(|earlier| match letter {
            // The name's box would take the rest of the word, so this one cannot wait to see.
            'e' => now < earlier.at + QUICK_TYPING && earlier.typed.contains(['r', 'c']),
            // As in B7.
            '0'..='9' | '-' => earlier.typed == "b" && now < earlier.at + QUICK_TYPING,
            _ => is_text && letter.is_alphabetic(),
        });
        match earlier {
            Some(earlier) if is_word => {
                (self.forms, self.shelved, *ready) = (earlier.forms, earlier.shelved, earlier.ready);
                for c in earlier.typed.chars() {
                    self.fill_in(Action::Form(FormAction::Type(c)));
                }
                return Action::Form(FormAction::Type(letter));
            }
            _ if is_text => {}
            Some(earlier) => {
                self.letters =
                    Some(Letters { typed: format!("{}{letter}", earlier.typed), at: now, ..earlier })
            }
            None => {
                let (forms, shelved) = (self.forms.clone(), self.shelved.clone());
                self.letters =
                    Some(Letters { typed: letter.to_string(), at: now, forms, shelved, ready: *ready });
            }
        }
        action
    }

    fn fill_in(&mut self, action: Action) {
        let Stage::Forms { ready, renaming } = &mut self.stage else {
            return;
        };
        let player = usize::from(ready[0]);
        match (action, renaming.as_mut()) {
            (Action::Form(action), _) => {
                let mut ready = *ready;
                ready[player] = self.forms[player].update(action, &mut self.dealer) == Outcome::Confirmed;
                self.go_on(ready);
            }
            (Action::Rename, _) => {
                *renaming =
                    Some(Prompt::new("Name", "Who plays this card?").text("Name", &self.names[player]))
            }
            (Action::Renaming(action), Some(prompt)) => match prompt.update(action) {
                Some(Answer::Submitted) => match prompt.read("Name", |typed| {
                    let name = Name::new(player, typed)?;
                    if name.looks_like(&self.names[1 - player]) {
                        refuse!("the other player is called {name}: choose another name");
                    }
                    Ok(name)
                }) {
                    Ok(name) => (self.names[player], *renaming) = (name, None),
                    Err(cause) => prompt.refuse(cause),
                },
                Some(Answer::Cancelled) => *renaming = None,
                None => {}
            },
            (Action::Back, _) => ready[0] = false,
            (Action::SwitchRules, _) => {
                std::mem::swap(&mut self.forms, &mut self.shelved);
                *ready = [false; 2];
            }
            _ => {}
        }
    }
}

impl Update for DuelView {
    type Action = Action;

    fn keymap(&self, cx: &Context) -> Keymap<Action> {
        match &self.stage {
            Stage::Forms { renaming: Some(prompt), .. } => prompt.keymap().map(Action::Renaming),
            Stage::Forms { ready, .. } => self.form_keys(ready[0].into()),
            Stage::Table(round) if round.is_held(cx) => {
                Keymap::new().mode(Mode::Locked).otherwise(|_| Some(Action::Hold))
            }
            Stage::Table(round) if round.is_over() => Keymap::new()
                .key("r", Action::Rematch, "rematch", "play again on the same cards")
                .key("n", Action::NewCards, "new cards", "change the cards, then play again")
                .otherwise(|key| {
                    (key.is(KeyCode::Enter) || key.is(KeyCode::Char(' '))).then_some(Action::PointAtKeys)
                }),
            Stage::Table(_) => Keymap::new()
                .keys("Press any key", [], "to draw", "draw a ball; a full line or four corners wins")
                .otherwise(|_| Some(Action::Draw)),
        }
    }

    fn update(&mut self, action: Action, cx: &Context) -> Option<Effect> {
        let action = self.mind_words(action, cx.now);
        match (action, &mut self.stage) {
            (Action::Draw, Stage::Table(round)) => {
                round.draw(cx);
                for (wins, won) in self.wins.iter_mut().zip(round.duel.winners()) {
                    *wins += u32::from(won);
                }
            }
            (Action::Hold, Stage::Table(round)) => round.hold(cx),
            (Action::Rematch, _) => self.go_on([true; 2]),
            (Action::NewCards, _) => self.open_forms(),
            (Action::PointAtKeys, Stage::Table(round)) => round.points_at_keys = true,
            _ => self.fill_in(action),
        }
        None
    }
}

impl View for DuelView {
    fn heading(&self) -> [String; 2] {
        let [one, two] = self.names.each_ref().map(|name| clipped(name.as_str(), 12));
        let tally =
            (self.wins != [0; 2]).then(|| format!("wins: {one} [{}-{}] {two}", self.wins[0], self.wins[1]));
        let progress = match &self.stage {
            Stage::Forms { ready, .. } => format!("card {} of 2", 1 + u8::from(ready[0])),
            Stage::Table(Round { duel, .. }) => {
                format!("draw {} of {}", duel.balls().len(), duel.rules().balls().len())
            }
        };
        ["Two players".to_owned(), Vec::from_iter(tally.into_iter().chain([progress])).join(" · ")]
    }

    fn render(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        match &self.stage {
            Stage::Forms { ready, renaming } => {
                let player = usize::from(ready[0]);
                form_screen::render(&self.forms[player], player, &self.names[player], area, buf, cx);
                renaming.iter().for_each(|prompt| prompt.render(buf, cx));
            }
            Stage::Table(round) => table::render(round, &self.names, area, buf, cx),
        }
    }

    fn entries(&self) -> Vec<MenuItem> {
        match self.round() {
            Some(round) if !round.is_over() => vec![
                MenuItem { title: "Resume", about: "Go back to the two-player game under way" },
                MenuItem { title: "New game", about: "Start the two-player game again, from the cards" },
            ],
            _ => {
                vec![MenuItem { title: "Two players", about: "Fill in a 5x5 card each, and race to a line" }]
            }
        }
    }

    fn open(&mut self, entry: usize) {
        if entry == 1 {
            self.open_forms();
        }
    }

    fn paste(&mut self, text: &str, cx: &Context) {
        self.letters = None;
        match &mut self.stage {
            Stage::Forms { renaming: Some(prompt), .. } => {
                if prompt.paste(text) {
                    self.update(Action::Renaming(PromptAction::Submit), cx);
                }
            }
            Stage::Forms { ready, .. } => self.forms[usize::from(ready[0])].paste(text),
            Stage::Table(_) => {}
        }
    }

    fn wake(&self, cx: &Context) -> Option<Instant> {
        self.round()?.wake(cx)
    }

    fn unsaved_work(&self) -> Option<&'static str> {
        let has_typing = self.forms.iter().chain(&self.shelved).any(Form::has_typing);
        match self.round() {
            // The cards are left in the terminal.
            Some(round) if round.is_over() => None,
            Some(round) if !round.duel.balls().is_empty() => Some("The two-player game under way"),
            _ => has_typing.then_some("The numbers typed for the two-player game"),
        }
    }

    fn exit_text(&self) -> Option<String> {
        let duel = &self.round().filter(|round| round.is_over())?.duel;
        Some(format!("{}\n{}\n", cards(duel, &self.names), result_line(duel, &self.names)))
    }
}
