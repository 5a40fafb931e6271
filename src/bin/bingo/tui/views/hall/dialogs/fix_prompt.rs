//! The prompt that puts the calls right: a ball that was mistyped, forgotten, or never called.

use ratatui::text::Text;

use super::prompts::read_ball;
use crate::bad_input::BadInput;
use crate::hall::events::GameEvent;
use crate::hall::game::Game;
use crate::text::joined;
use crate::tui::dialog::{Dialog, Fields};
use crate::tui::theme::Theme;
use crate::tui::views::hall::action::Action;
use crate::tui::widgets::fields::{Choice, Field, TextField};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fix {
    Change,
    Insert,
    Remove,
}

pub fn dialog(game: &Game) -> Dialog<Action> {
    let fixes = [
        (Fix::Change, "Change"),
        (Fix::Insert, "Insert"),
        (Fix::Remove, "Remove"),
    ];
    let fields = FixFields {
        game: game.clone(),
        fix: Choice::new("Fix", &fixes, Fix::Change),
        wrong: TextField::number("On the board", ""),
        right: TextField::number("Should be", ""),
        forgotten: TextField::number("Forgotten", ""),
        before: TextField::number("Came before", ""),
    };
    let about = "Change a mistyped ball. To insert one that you forgot, or remove one that never came, press ↑ and then →.";
    Dialog::prompt("Fix a ball", about, fields).starting_at(1)
}

struct FixFields {
    game: Game,
    fix: Choice<Fix>,
    wrong: TextField,
    right: TextField,
    forgotten: TextField,
    before: TextField,
}

impl Fields<Action> for FixFields {
    fn list(&self) -> Vec<&dyn Field> {
        match self.fix.chosen() {
            Fix::Change => vec![&self.fix, &self.wrong, &self.right],
            Fix::Insert => vec![&self.fix, &self.forgotten, &self.before],
            Fix::Remove => vec![&self.fix, &self.wrong],
        }
    }

    fn list_mut(&mut self) -> Vec<&mut dyn Field> {
        match self.fix.chosen() {
            Fix::Change => vec![&mut self.fix, &mut self.wrong, &mut self.right],
            Fix::Insert => vec![&mut self.fix, &mut self.forgotten, &mut self.before],
            Fix::Remove => vec![&mut self.fix, &mut self.wrong],
        }
    }

    /// The prompt covers the last calls, which the host needs in order to find the place.
    fn preview(&self, _: u16, theme: &Theme) -> Text<'static> {
        let calls = self.game.calls();
        let last = joined(&calls[calls.len().saturating_sub(8)..], " ");
        Text::styled(format!("Last calls, oldest first: {last}"), theme.faint)
    }

    fn read(&mut self) -> Result<Action, BadInput> {
        let game = &self.game;
        let on_the_board = |text: &str| {
            let ball = read_ball(text, game)?;
            game.correctable(ball).map(|_| ball)
        };
        let uncalled = |text: &str| {
            let ball = read_ball(text, game)?;
            game.check(GameEvent::Hand(ball)).map(|_| ball)
        };
        Ok(Action::PlayWithCare(match self.fix.chosen() {
            Fix::Change => {
                GameEvent::Correct(self.wrong.read(on_the_board)?, self.right.read(uncalled)?)
            }
            Fix::Insert => GameEvent::Insert {
                ball: self.forgotten.read(uncalled)?,
                before: self.before.read(on_the_board)?,
            },
            Fix::Remove => GameEvent::Remove(self.wrong.read(on_the_board)?),
        }))
    }
}
