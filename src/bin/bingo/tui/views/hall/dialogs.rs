//! What the hall asks its host. Every dialog ends in a [`Reply`].

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::action::{Opening, Reply};
use super::calls;
use super::claim::{Claim, ClaimAction};
use super::night_prompts::{GameFields, PrizesFields};
use super::prompts::{
    LatecomersFields, NewGameFields, StripsFields, read_ball_or_ticket, read_ticket,
};
use crate::bad_input::{BadInput, refuse};
use crate::hall::events::Award;
use crate::hall::events::GameEvent;
use crate::hall::game::Game;
use crate::hall::night::{Night, NightEvent, Stage};
use crate::hall::setup::GameSetup;
use crate::hall::state::HallState;
use crate::text::counted;
use crate::tickets::Id;
use crate::tui::dialog::{Answer, Prompt, PromptAction};
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::widgets::fields::TextField;
use crate::tui::widgets::popup::{self, Message};
use crate::tui::widgets::text::Notice;

pub enum Dialog {
    Ticket(Prompt<TextField>),
    BallOrTicket(Prompt<TextField>),
    Latecomers(Prompt<LatecomersFields>),
    StripsInPlay(Prompt<StripsFields>),
    NewGame(Box<Prompt<NewGameFields>>),
    /// For the award with this index.
    Name(usize, Prompt<TextField>),
    Game(Prompt<GameFields>),
    Prizes(Box<Prompt<PrizesFields>>),
    Calls,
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
    pub fn open(opening: Opening, state: &HallState) -> Result<Self, BadInput> {
        let game = state.game();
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
                Self::BallOrTicket(Prompt::new("Ball or ticket", about, number))
            }
            Opening::Claim(id) => Self::Claim(Claim::new(Some(id), game)),
            Opening::ByEye | Opening::Calls if game.calls().is_empty() => {
                refuse!("no ball has been called yet")
            }
            Opening::ByEye => Self::Claim(Claim::new(None, game)),
            Opening::Calls => Self::Calls,
            Opening::Withdraw => {
                let Some(award) = game.awards().last() else {
                    refuse!("there is no award to withdraw");
                };
                let question = format!("The last award was {}. Withdraw it?", game.describe(award));
                Self::confirm("Withdraw?", question, Reply::Play(GameEvent::Withdraw))
            }
            Opening::Name => {
                let award = unnamed(game).next().or(game.awards().len().checked_sub(1));
                let Some(dialog) = award.and_then(|award| Self::name(award, game)) else {
                    refuse!("there is no winner to name yet");
                };
                dialog
            }
            Opening::DrawOn => {
                let question = "All the prizes are won, and after another ball nobody can share the last. Draw on?";
                Self::confirm("Draw on?", question.to_owned(), Reply::Draw)
            }
            Opening::Latecomers => Self::latecomers(state),
            Opening::NewGame(next) => Self::new_game(next),
            Opening::Game => {
                let about = "Go to any game. One that is played afresh keeps its record.";
                Self::Game(Prompt::new(
                    "Go to a game",
                    about,
                    GameFields::new(night(state)?),
                ))
            }
            Opening::Prizes => {
                night(state)?.check_prizes_may_change()?;
                let about = "Among the prizes, a comma means then, and + together. Give what each is worth with semicolons between.";
                Self::Prizes(Box::new(Prompt::new(
                    "Prizes",
                    about,
                    PrizesFields::new(game.prizes()),
                )))
            }
        })
    }

    fn latecomers(state: &HallState) -> Self {
        let Some(strips) = state.game().in_play() else {
            let about = "Any ticket may claim now. From here on, only these:";
            return Self::StripsInPlay(Prompt::new(
                "Strips in play",
                about,
                StripsFields::new(None),
            ));
        };
        let (title, noun) = state
            .night()
            .map_or(("Strips in play", "strips"), |_| ("Books in play", "books"));
        let about = format!(
            "Add the latecomers' {noun}, such as 58 or 61-63, or mend the list of those sold."
        );
        // Before a night begins, there are no latecomers.
        let field = usize::from(state.stage() == Stage::Welcome);
        Self::Latecomers(
            Prompt::new(title, about, LatecomersFields::new(strips)).starting_at(field),
        )
    }

    /// Asks who has the award with this `index`. A strip that has won before suggests its name.
    fn name(index: usize, game: &Game) -> Option<Self> {
        let award = game.awards().get(index)?;
        let strip = |award: &Award| award.ticket.map(Id::strip);
        let earlier = game.awards().iter().rfind(|other| {
            strip(award).is_some() && strip(other) == strip(award) && !other.name.is_empty()
        });
        let known = earlier.filter(|_| award.name.is_empty()).unwrap_or(award);
        let ticket = award
            .ticket
            .map(|id| format!(" with ticket {id}"))
            .unwrap_or_default();
        let about = format!("Who won {}{ticket}?", game.prizes()[award.prize]);
        Some(Self::Name(
            index,
            Prompt::new("Winner", about, TextField::text("Name", &known.name)),
        ))
    }

    const fn confirm(title: &'static str, question: String, if_yes: Reply) -> Self {
        Self::Confirm {
            title,
            question,
            if_yes,
        }
    }

    /// Asks whether to go on to what is `next`, though the night's game is not over.
    pub fn confirm_leaving(night: &Night, next: NightEvent) -> Self {
        let (number, game) = (night.current() + 1, night.game());
        let question = if game.has_begun() {
            format!(
                "Game {number} still has prizes to win. Leave it as it is, and go on? j comes back to it."
            )
        } else {
            format!(
                "Game {number} has not begun: Space draws its first ball. Skip it? j comes back to it."
            )
        };
        Self::confirm("Go on?", question, Reply::Turn(next))
    }

    pub fn new_game(next: GameSetup) -> Self {
        let about = "The strips in play. With no series, any ticket may claim. Among the prizes, a comma means then, and + together.";
        Self::NewGame(Box::new(Prompt::new(
            "New game",
            about,
            NewGameFields::new(next),
        )))
    }

    /// Asks whether to leave what is `state`, which is under way.
    pub fn confirm_new(state: &HallState, if_yes: Reply) -> Self {
        let (title, reached) = match state {
            HallState::Game(game) => (
                "New game?",
                format!("with {} called", counted(game.calls().len(), "ball")),
            ),
            HallState::Night(night) => ("New night?", format!("at game {}", night.current() + 1)),
        };
        let question = format!(
            "A {} is under way, {reached}. Start a new one? This one's record will be kept.",
            state.noun()
        );
        Self::confirm(title, question, if_yes)
    }

    pub fn keymap(&self, game: &Game) -> Keymap<DialogAction> {
        match self {
            Self::Ticket(prompt) | Self::BallOrTicket(prompt) | Self::Name(_, prompt) => {
                prompt.keymap().map(DialogAction::Prompt)
            }
            Self::Latecomers(prompt) => prompt.keymap().map(DialogAction::Prompt),
            Self::StripsInPlay(prompt) => prompt.keymap().map(DialogAction::Prompt),
            Self::NewGame(prompt) => prompt.keymap().map(DialogAction::Prompt),
            Self::Game(prompt) => prompt.keymap().map(DialogAction::Prompt),
            Self::Prizes(prompt) => prompt.keymap().map(DialogAction::Prompt),
            Self::Calls => {
                let closing = [KeyCode::Esc, KeyCode::Enter, KeyCode::Char('v')]
                    .map(|key| (key, DialogAction::Reply(Reply::Close)));
                Keymap::new().keys("Esc", closing, "close", "close this")
            }
            Self::Claim(claim) => claim.keymap(game).map(|action| match action {
                ClaimAction::Select(step) => DialogAction::Select(step),
                ClaimAction::Reply(reply) => DialogAction::Reply(reply),
            }),
            Self::Confirm { if_yes, .. } => {
                popup::yes_or_no(if_yes.clone(), Reply::Close).map(DialogAction::Reply)
            }
        }
    }

    /// Gives the host's reply, once there is one.
    pub fn update(&mut self, action: DialogAction, state: &HallState) -> Option<Reply> {
        match action {
            DialogAction::Reply(reply) => Some(reply),
            DialogAction::Select(step) => {
                if let Self::Claim(claim) = self {
                    claim.select(step, state.game());
                }
                None
            }
            DialogAction::Prompt(action) => match self.fill_in(action, state)? {
                Answer::Given(reply) => Some(reply),
                Answer::Cancelled => Some(Reply::Close),
            },
        }
    }

    fn fill_in(&mut self, action: PromptAction, state: &HallState) -> Option<Answer<Reply>> {
        match self {
            Self::Ticket(prompt) => {
                prompt.update(action, |field| field.read(|text| read_ticket(text, state)))
            }
            Self::BallOrTicket(prompt) => prompt.update(action, |field| {
                field.read(|text| read_ball_or_ticket(text, state))
            }),
            Self::Latecomers(prompt) => prompt.update(action, |fields| fields.read(state.game())),
            Self::StripsInPlay(prompt) => prompt.update(action, StripsFields::read),
            Self::NewGame(prompt) => prompt.update(action, NewGameFields::read),
            Self::Name(award, prompt) => prompt.update(action, |field| {
                field
                    .read(|name| state.game().check(GameEvent::Name(*award, name.to_owned())))
                    .map(Reply::Play)
            }),
            Self::Game(prompt) => prompt.update(action, GameFields::read),
            Self::Prizes(prompt) => prompt.update(action, PrizesFields::read),
            Self::Calls | Self::Claim(_) | Self::Confirm { .. } => None,
        }
    }

    /// What stays open once a reply has been played: a claim that has more to win, or the next name to give.
    pub fn after_playing(self, state: &HallState) -> Option<Self> {
        match self {
            Self::Claim(claim) => claim.with_more_to_win(state.game()).map(Self::Claim),
            Self::Name(named, _) => Self::name(
                unnamed(state.game()).find(|&award| award > named)?,
                state.game(),
            ),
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
            Self::Ticket(prompt) | Self::BallOrTicket(prompt) | Self::Name(_, prompt) => {
                prompt.widget(theme).render(area, buf)
            }
            Self::Latecomers(prompt) => prompt.widget(theme).render(area, buf),
            Self::StripsInPlay(prompt) => prompt.widget(theme).render(area, buf),
            Self::NewGame(prompt) => prompt.widget(theme).render(area, buf),
            Self::Game(prompt) => prompt.widget(theme).render(area, buf),
            Self::Prizes(prompt) => prompt.widget(theme).render(area, buf),
            Self::Calls => calls::render(game, area, buf, theme),
            Self::Claim(claim) => claim.render(game, notice, area, buf, theme),
            Self::Confirm {
                title, question, ..
            } => Message::question(title, question, area, theme).render(area, buf),
        }
    }
}

fn night(state: &HallState) -> Result<&Night, BadInput> {
    state
        .night()
        .ok_or_else(|| BadInput("that is for a night: n starts the next game".to_owned()))
}

/// The indices of the awards with no name, among those that were given on the same ball as the last.
fn unnamed(game: &Game) -> impl Iterator<Item = usize> {
    let last_call = game.awards().last().map(|award| award.call);
    let awards = game.awards().iter().enumerate();
    awards
        .filter(move |(_, award)| Some(award.call) == last_call && award.name.is_empty())
        .map(|(index, _)| index)
}
