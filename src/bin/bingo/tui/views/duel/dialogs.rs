//! The two boxes that open over the duel: a player's name, and the options.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use crate::bad_input::{BadInput, refuse};
use crate::duel::name::Name;
use crate::duel::options::{self, Level, Options};
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::widgets::fields::{Choice, Field, TextField};
use crate::tui::widgets::prompt::{Answer, Fields, Prompt, PromptAction};

pub const OPTIONS_HELP: &str = "play a match, mark by hand, or play the computer";

pub enum Dialog {
    Rename {
        prompt: Prompt<TextField>,
        player: usize,
        other: Name,
    },
    Options {
        prompt: Prompt<OptionsFields>,
        before: Options,
    },
}

pub enum Reply {
    Name(usize, Name),
    Options(Options),
}

impl Dialog {
    pub fn rename(player: usize, names: &[Name; 2]) -> Self {
        let prompt = Prompt::new(
            "Name",
            "Who plays this card?",
            TextField::text("Name", &names[player]),
        );
        Self::Rename {
            prompt,
            player,
            other: names[1 - player].clone(),
        }
    }

    pub fn options(before: Options) -> Self {
        let about = "For a match, type how many wins take it. The computer's level counts when you mark by hand.";
        Self::Options {
            prompt: Prompt::new("Options", about, OptionsFields::new(before)),
            before,
        }
    }

    pub fn keymap(&self) -> Keymap<PromptAction> {
        match self {
            Self::Rename { prompt, .. } => prompt.keymap(),
            Self::Options { prompt, .. } => prompt.keymap(),
        }
    }

    pub fn update(&mut self, action: PromptAction) -> Option<Answer<Reply>> {
        match self {
            Self::Rename {
                prompt,
                player,
                other,
            } => prompt.update(action, |field| {
                field.read(|typed| read_name(typed, *player, other))
            }),
            Self::Options { prompt, before } => {
                prompt.update(action, |fields| fields.read(*before))
            }
        }
    }

    pub fn render(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        match self {
            Self::Rename { prompt, .. } => prompt.widget(theme).render(area, buf),
            Self::Options { prompt, .. } => prompt.widget(theme).render(area, buf),
        }
    }
}

fn read_name(typed: &str, player: usize, other: &Name) -> Result<Reply, BadInput> {
    let name = Name::new(player, typed)?;
    if name.looks_like(other) {
        refuse!("the other player is called {other}: choose another name");
    }
    Ok(Reply::Name(player, name))
}

pub struct OptionsFields {
    first_to: TextField,
    daub: Choice<bool>,
    computer: Choice<Option<Level>>,
}

impl Fields for OptionsFields {
    fn list(&self) -> Vec<&dyn Field> {
        vec![&self.first_to, &self.daub, &self.computer]
    }

    fn list_mut(&mut self) -> Vec<&mut dyn Field> {
        vec![&mut self.first_to, &mut self.daub, &mut self.computer]
    }
}

impl OptionsFields {
    fn new(options: Options) -> Self {
        let first_to = options.first_to.map(|wins| wins.to_string());
        let levels = [
            (None, "None"),
            (Some(Level::Easy), "Easy"),
            (Some(Level::Normal), "Normal"),
            (Some(Level::Hard), "Hard"),
        ];
        Self {
            first_to: TextField::number("First to", first_to.unwrap_or_default()),
            daub: Choice::new(
                "Marking",
                &[(false, "Automatic"), (true, "By hand")],
                options.daub,
            ),
            computer: Choice::new("Computer", &levels, options.computer),
        }
    }

    fn read(&mut self, before: Options) -> Result<Reply, BadInput> {
        let first_to = self.first_to.read(|text| match text {
            "" | "0" => Ok(None),
            _ => options::first_to(text).map(Some),
        })?;
        Ok(Reply::Options(Options {
            first_to,
            daub: self.daub.chosen(),
            computer: self.computer.chosen(),
            ..before
        }))
    }
}
