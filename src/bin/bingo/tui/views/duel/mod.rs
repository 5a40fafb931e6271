//! The two-player game: a form for each card, then the table.

mod form;
mod form_screen;
mod forms;
mod odds;
mod round;
mod table;
mod widgets;

use std::time::Instant;

use bingo::Duel;
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use self::form_screen::FormScreen;
use self::forms::{Forms, FormsAction};
use self::round::Round;
use crate::bad_input::{BadInput, refuse};
use crate::duel::name::Name;
use crate::duel::setup::{Dealer, DuelSetup};
use crate::duel::wording::{cards, result_line};
use crate::text::clipped;
use crate::tui::context::Context;
use crate::tui::keys::{Key, Keymap, Mode};
use crate::tui::request::Request;
use crate::tui::widgets::bars::Heading;
use crate::tui::widgets::fields::TextField;
use crate::tui::widgets::prompt::{Answer, Prompt, PromptAction};

pub struct DuelView {
    names: [Name; 2],
    dealer: Dealer,
    forms: Forms,
    renaming: Option<Prompt<TextField>>,
    /// The game at the table. While there is none, the forms show.
    round: Option<Round>,
    wins: [u32; 2],
}

#[derive(Clone)]
pub enum Action {
    Forms(FormsAction),
    Renaming(PromptAction),
    Draw,
    /// A key that came while the result was being kept on screen.
    Hold,
    /// A key that draws came after the last ball.
    PointAtKeys,
    Rematch,
    NewCards,
}

impl DuelView {
    pub fn new(
        DuelSetup {
            names,
            rules,
            cards,
            dealer,
        }: DuelSetup,
    ) -> Self {
        let forms = Forms::new(rules, cards);
        let mut view = Self {
            names,
            dealer,
            forms,
            renaming: None,
            round: None,
            wins: [0; 2],
        };
        view.start_if_ready();
        view
    }

    pub fn keymap(&self, cx: &Context) -> Keymap<Action> {
        let draws = |key: Key| key.is(KeyCode::Enter) || key.is(KeyCode::Char(' '));
        match (&self.renaming, &self.round) {
            (Some(prompt), _) => prompt.keymap().map(Action::Renaming),
            (_, None) => self.forms.keymap(&self.dealer).map(Action::Forms),
            (_, Some(round)) if round.is_held(cx) => Keymap::new()
                .mode(Mode::Locked)
                .otherwise(|_| Some(Action::Hold)),
            (_, Some(round)) if round.is_over() => Keymap::new()
                .key(
                    "r",
                    Action::Rematch,
                    "rematch",
                    "play again on the same cards",
                )
                .key(
                    "n",
                    Action::NewCards,
                    "new cards",
                    "change the cards, then play again",
                )
                .otherwise(move |key| draws(key).then_some(Action::PointAtKeys)),
            (_, Some(_)) => Keymap::new()
                .keys(
                    "Press any key",
                    [],
                    "to draw",
                    "draw a ball; a full line or four corners wins",
                )
                .otherwise(|_| Some(Action::Draw)),
        }
    }

    pub fn update(&mut self, action: Action, cx: &Context) -> Option<Request> {
        match (action, &mut self.round) {
            (Action::Forms(action), _) => {
                if let Some(FormsAction::Rename) =
                    self.forms.update(action, &mut self.dealer, cx.now)
                {
                    let field = TextField::text("Name", &self.names[self.forms.player()]);
                    self.renaming = Some(Prompt::new("Name", "Who plays this card?", field));
                }
                self.start_if_ready();
            }
            (Action::Renaming(action), _) => self.rename(action),
            (Action::Draw, Some(round)) => {
                round.draw(cx);
                for (wins, won) in self.wins.iter_mut().zip(round.duel.winners()) {
                    *wins += u32::from(won);
                }
            }
            (Action::Hold, Some(round)) => round.hold(cx),
            (Action::PointAtKeys, Some(round)) => round.points_at_keys = true,
            (Action::Rematch, _) => self.start_if_ready(),
            (Action::NewCards, _) => self.open_forms(),
            (_, None) => {}
        }
        None
    }

    pub fn open_forms(&mut self) {
        self.forms.reopen();
        self.round = None;
    }

    pub fn is_under_way(&self) -> bool {
        self.round.as_ref().is_some_and(|round| !round.is_over())
    }

    pub fn next_tick(&self, cx: &Context) -> Option<Instant> {
        self.round.as_ref()?.next_tick(cx)
    }

    /// What quitting now would lose.
    pub fn unsaved_work(&self) -> Option<&'static str> {
        match &self.round {
            Some(round) if round.is_over() => None,
            Some(round) if !round.duel.balls().is_empty() => Some("The two-player game under way"),
            _ => self
                .forms
                .has_typing()
                .then_some("The numbers typed for the two-player game"),
        }
    }

    /// What to leave in the terminal.
    pub fn exit_text(&self) -> Option<String> {
        let duel = &self.round.as_ref().filter(|round| round.is_over())?.duel;
        Some(format!(
            "{}\n{}\n",
            cards(duel, &self.names),
            result_line(duel, &self.names)
        ))
    }

    pub fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) {
        let theme = &cx.theme;
        Heading::new("Two players", self.status(), theme).render(top, buf);
        let player = self.forms.player();
        match &self.round {
            Some(round) => table::render(round, &self.names, body, buf, cx),
            None => FormScreen {
                form: self.forms.form(),
                player,
                name: &self.names[player],
                theme,
            }
            .render(body, buf),
        }
        if let Some(prompt) = &self.renaming {
            prompt.widget(theme).render(body, buf);
        }
    }

    fn status(&self) -> String {
        let progress = match &self.round {
            Some(Round { duel, .. }) => {
                format!(
                    "draw {} of {}",
                    duel.balls().len(),
                    duel.rules().balls().len()
                )
            }
            None => format!("card {} of 2", self.forms.player() + 1),
        };
        let [one, two] = self.names.each_ref().map(|name| clipped(name.as_str(), 12));
        match self.wins {
            [0, 0] => progress,
            [first, second] => format!("wins: {one} [{first}-{second}] {two} · {progress}"),
        }
    }

    /// Goes to the table if both cards are confirmed.
    fn start_if_ready(&mut self) {
        if let [Some(first), Some(second)] = self.forms.cards()
            && let Ok(duel) = Duel::new([first, second])
        {
            self.round = Some(Round::new(self.dealer.bag(duel.rules()), duel));
        }
    }

    fn rename(&mut self, action: PromptAction) {
        let Some(prompt) = &mut self.renaming else {
            return;
        };
        let player = self.forms.player();
        match prompt.update(action, |field| {
            field.read(|typed| read_name(typed, player, &self.names))
        }) {
            Some(Answer::Given(name)) => (self.names[player], self.renaming) = (name, None),
            Some(Answer::Cancelled) => self.renaming = None,
            None => {}
        }
    }
}

fn read_name(typed: &str, player: usize, names: &[Name; 2]) -> Result<Name, BadInput> {
    let name = Name::new(player, typed)?;
    if name.looks_like(&names[1 - player]) {
        refuse!("the other player is called {name}: choose another name");
    }
    Ok(name)
}
