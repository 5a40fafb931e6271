//! What the hall asks its host. Every dialog ends in a [`Reply`].

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::claim::{Claim, ClaimAction};
use super::prompts::{
    LatecomersFields, NewGameFields, StripsFields, read_ball_or_ticket, read_ticket,
};
use super::reply::{Opening, Reply};
use crate::bad_input::{BadInput, refuse};
use crate::hall::game::{Game, GameEvent};
use crate::hall::setup::GameSetup;
use crate::text::counted;
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::widgets::dialog::{self, Message};
use crate::tui::widgets::fields::TextField;
use crate::tui::widgets::prompt::{Answer, Prompt, PromptAction};
use crate::tui::widgets::text::Notice;

pub enum Dialog {
    Ticket(Prompt<TextField>),
    BallOrTicket(Prompt<TextField>),
    Latecomers(Prompt<LatecomersFields>),
    StripsInPlay(Prompt<StripsFields>),
    NewGame(Box<Prompt<NewGameFields>>),
    Claim(Claim),
    Confirm {
        title: &'static str,
        question: String,
        if_yes: Reply,
    },
}

#[derive(Clone)]
pub enum DialogAction {
    Prompt(PromptAction),
    /// Select the prize so many further down a claim.
    Select(isize),
    Reply(Reply),
}

impl Dialog {
    pub fn open(opening: Opening, game: &Game) -> Result<Self, BadInput> {
        let number = TextField::number("Number", "");
        Ok(match opening {
            Opening::Ticket => {
                let about = match game.in_play() {
                    Some(_) => "Type the ticket's ID. Its last three groups are enough.",
                    None => "Type the ticket's whole ID.",
                };
                Self::Ticket(Prompt::new("Claim", about, number))
            }
            Opening::BallOrTicket => {
                let about = "Type the ball that came out of the cage, or a ticket's ID.";
                Self::BallOrTicket(Prompt::new("By hand", about, number))
            }
            Opening::Claim(id) => Self::Claim(Claim::new(Some(id), game)),
            Opening::ByEye if game.calls().is_empty() => refuse!("no ball has been called yet"),
            Opening::ByEye => Self::Claim(Claim::new(None, game)),
            Opening::Withdraw => match game.awards().last() {
                Some(award) => Self::Confirm { title: "Withdraw?", question: format!("The last award was {}. Withdraw it?", game.describe(award)), if_yes: Reply::Play(GameEvent::Withdraw) },
                None => refuse!("there is no award to withdraw"),
            },
            Opening::DrawOn => Self::Confirm { title: "Draw on?", question: "All the prizes are won, and after another ball nobody can share the last. Draw on?".to_owned(), if_yes: Reply::Draw },
            Opening::Latecomers => match game.in_play() {
                Some(strips) => {
                    let about = "Add the latecomers' strips, such as 58 or 61-63, or mend the list of those sold.";
                    Self::Latecomers(Prompt::new("Strips in play", about, LatecomersFields::new(strips)))
                }
                None => {
                    let about = "Any ticket may claim now. From here on, only these:";
                    Self::StripsInPlay(Prompt::new("Strips in play", about, StripsFields::new(None)))
                }
            },
            Opening::NewGame(next) => Self::new_game(next),
        })
    }

    pub fn new_game(next: GameSetup) -> Self {
        let about = "The strips in play. With no series, any ticket may claim. Among the prizes, a comma means then, and + together.";
        Self::NewGame(Box::new(Prompt::new(
            "New game",
            about,
            NewGameFields::new(next),
        )))
    }

    /// Asks whether to leave the `game` under way.
    pub fn confirm_new_game(game: &Game, if_yes: Reply) -> Self {
        let called = counted(game.calls().len(), "ball");
        let question = format!(
            "A game is under way, with {called} called. Start a new one? This one's record will be kept."
        );
        Self::Confirm {
            title: "New game?",
            question,
            if_yes,
        }
    }

    pub fn keymap(&self, game: &Game) -> Keymap<DialogAction> {
        match self {
            Self::Ticket(prompt) | Self::BallOrTicket(prompt) => {
                prompt.keymap().map(DialogAction::Prompt)
            }
            Self::Latecomers(prompt) => prompt.keymap().map(DialogAction::Prompt),
            Self::StripsInPlay(prompt) => prompt.keymap().map(DialogAction::Prompt),
            Self::NewGame(prompt) => prompt.keymap().map(DialogAction::Prompt),
            Self::Claim(claim) => claim.keymap(game).map(|action| match action {
                ClaimAction::Select(step) => DialogAction::Select(step),
                ClaimAction::Reply(reply) => DialogAction::Reply(reply),
            }),
            Self::Confirm { if_yes, .. } => {
                dialog::yes_or_no(if_yes.clone(), Reply::Close).map(DialogAction::Reply)
            }
        }
    }

    /// Gives the host's reply, once there is one.
    pub fn update(&mut self, action: DialogAction, game: &Game) -> Option<Reply> {
        match action {
            DialogAction::Reply(reply) => Some(reply),
            DialogAction::Select(step) => {
                if let Self::Claim(claim) = self {
                    claim.select(step, game);
                }
                None
            }
            DialogAction::Prompt(action) => match self.fill_in(action, game)? {
                Answer::Given(reply) => Some(reply),
                Answer::Cancelled => Some(Reply::Close),
            },
        }
    }

    fn fill_in(&mut self, action: PromptAction, game: &Game) -> Option<Answer<Reply>> {
        match self {
            Self::Ticket(prompt) => {
                prompt.update(action, |field| field.read(|text| read_ticket(text, game)))
            }
            Self::BallOrTicket(prompt) => prompt.update(action, |field| {
                field.read(|text| read_ball_or_ticket(text, game))
            }),
            Self::Latecomers(prompt) => prompt.update(action, |fields| fields.read(game)),
            Self::StripsInPlay(prompt) => prompt.update(action, StripsFields::read),
            Self::NewGame(prompt) => prompt.update(action, NewGameFields::read),
            Self::Claim(_) | Self::Confirm { .. } => None,
        }
    }

    /// What stays open once a reply has been played: only a claim that has more to win.
    pub fn after_playing(self, game: &Game) -> Option<Self> {
        match self {
            Self::Claim(claim) => claim.with_more_to_win(game).map(Self::Claim),
            _ => None,
        }
    }

    pub fn render(
        &self,
        game: &Game,
        notice: &Notice,
        area: Rect,
        buf: &mut Buffer,
        theme: &Theme,
    ) {
        match self {
            Self::Ticket(prompt) | Self::BallOrTicket(prompt) => {
                prompt.widget(theme).render(area, buf)
            }
            Self::Latecomers(prompt) => prompt.widget(theme).render(area, buf),
            Self::StripsInPlay(prompt) => prompt.widget(theme).render(area, buf),
            Self::NewGame(prompt) => prompt.widget(theme).render(area, buf),
            Self::Claim(claim) => claim.render(game, notice, area, buf, theme),
            Self::Confirm {
                title, question, ..
            } => Message::question(title, question, theme).render(area, buf),
        }
    }
}
