//! What the hall asks its host.

use bingo::{Batch, Series, TicketId};
use ratatui::buffer::Buffer;

use super::claim::{Claim, ClaimAction};
use crate::bad_input::{BadInput, refuse};
use crate::formats::{balls, numbers};
use crate::hall::game::{Award, Game, GameEvent};
use crate::hall::prizes::PrizeList;
use crate::hall::setup::BALLS;
use crate::hall::setup::{GameSetup, USUAL_COUNT, check_playable};
use crate::text::counted;
use crate::tui::keys::Keymap;
use crate::tui::view::Context;
use crate::tui::widgets::dialog;
use crate::tui::widgets::prompt::{Answer, Prompt, PromptAction};
use crate::tui::widgets::text::Notice;

const NUMBER: &str = "Number";

#[derive(Clone, Copy)]
pub enum Opening {
    Claim,
    ByEye,
    Withdraw,
    Hand,
    Latecomers,
}

#[derive(Clone, Copy)]
pub enum Question {
    Ticket,
    BallOrTicket,
    Latecomers,
    NewGame,
}

pub enum Dialog {
    Ask(Question, Prompt),
    Judge(Claim),
    /// Whether to withdraw this, the last award.
    Withdraw(Award),
    /// Whether to draw though every prize is won.
    DrawOn,
    /// Whether to leave a game that is under way for this one, which may yet be open to change.
    Confirm {
        next: GameSetup,
        is_settled: bool,
    },
}

#[derive(Clone, Copy)]
pub enum DialogAction {
    Prompt(PromptAction),
    Claim(ClaimAction),
    Confirm,
    Close,
}

/// What a dialog has decided.
pub enum Reply {
    Close,
    Judge(TicketId),
    Draw,
    Play(GameEvent),
    Start(GameSetup),
}

impl Dialog {
    pub fn open(opening: Opening, game: &Game) -> Result<Self, BadInput> {
        Ok(match (opening, game.in_play()) {
            (Opening::Claim, in_play) => {
                let about = match in_play {
                    Some(_) => "Type the ticket's ID. Its last three groups are enough.",
                    None => "Type the ticket's whole ID.",
                };
                Self::Ask(Question::Ticket, Prompt::new("Claim", about).number(NUMBER, ""))
            }
            (Opening::ByEye, _) if game.calls().is_empty() => {
                refuse!("no ball has been called yet")
            }
            (Opening::ByEye, _) => Self::Judge(Claim::new(None, game)),
            (Opening::Withdraw, _) => match game.awards().last() {
                Some(&award) => Self::Withdraw(award),
                None => refuse!("there is no award to withdraw"),
            },
            (Opening::Hand, _) => Self::by_hand(),
            (Opening::Latecomers, Some(tickets)) => {
                let prompt = Prompt::new("Latecomers", format!("In play now: {tickets}. Widen it to:"));
                Self::Ask(
                    Question::Latecomers,
                    prompt.number("Last strip", tickets.last()).number("First strip", tickets.start()),
                )
            }
            (Opening::Latecomers, None) => {
                let prompt =
                    Prompt::new("Strips in play", "Any ticket may claim now. From here on, only these:");
                Self::Ask(Question::Latecomers, strips_fields(prompt, None))
            }
        })
    }

    pub fn by_hand() -> Self {
        let prompt = Prompt::new("By hand", "Type the ball that came out of the cage, or a ticket's ID.");
        Self::Ask(Question::BallOrTicket, prompt.number(NUMBER, ""))
    }

    /// The way to a new game that starts from `next`.
    pub fn offer(game: &Game, next: GameSetup) -> Self {
        if game.is_under_way() { Self::Confirm { next, is_settled: false } } else { Self::new_game(next) }
    }

    pub const fn confirm_start(next: GameSetup) -> Self {
        Self::Confirm { next, is_settled: true }
    }

    fn new_game(next: GameSetup) -> Self {
        let prompt = Prompt::new("New game", "The strips in play. With no series, any ticket may claim.");
        Self::Ask(
            Question::NewGame,
            strips_fields(prompt, next.tickets)
                .choice("Prizes", &next.prizes, |prizes: &PrizeList| prizes.label()),
        )
    }

    pub fn keymap(&self, game: &Game) -> Keymap<DialogAction> {
        match self {
            Self::Ask(_, prompt) => prompt.keymap().map(DialogAction::Prompt),
            Self::Judge(claim) => claim.keymap(game).map(DialogAction::Claim),
            Self::Withdraw(_) | Self::DrawOn | Self::Confirm { .. } => {
                dialog::answers(DialogAction::Confirm, DialogAction::Close)
            }
        }
    }

    pub fn update(&mut self, action: DialogAction, game: &Game) -> Option<Reply> {
        match (action, &mut *self) {
            (DialogAction::Prompt(action), Self::Ask(question, prompt)) => match prompt.update(action)? {
                Answer::Cancelled => return Some(Reply::Close),
                Answer::Submitted => {
                    return question.read(prompt, game).map_err(|cause| prompt.refuse(cause)).ok();
                }
            },
            (DialogAction::Claim(ClaimAction::Another(digit)), _) => {
                *self = Self::open(Opening::Claim, game).ok()?;
                self.paste(&String::from_iter(digit));
            }
            (DialogAction::Claim(action), Self::Judge(claim)) => return claim.update(action, game),
            (DialogAction::Confirm, Self::DrawOn) => return Some(Reply::Draw),
            (DialogAction::Confirm, Self::Withdraw(_)) => return Some(Reply::Play(GameEvent::Withdraw)),
            (DialogAction::Confirm, &mut Self::Confirm { next, is_settled: true }) => {
                return Some(Reply::Start(next));
            }
            (DialogAction::Confirm, &mut Self::Confirm { next, .. }) => *self = Self::new_game(next),
            _ => return Some(Reply::Close),
        }
        None
    }

    /// What stays open once its event has been `played`, or refused.
    pub fn after(mut self, played: Result<(), BadInput>, game: &Game) -> Option<Self> {
        match (&mut self, played) {
            (Self::Ask(_, prompt), Err(cause)) => prompt.refuse(cause),
            (Self::Judge(claim), _) => *claim = claim.with_more_to_win(game)?,
            _ => return None,
        }
        Some(self)
    }

    /// Returns whether that answers it.
    pub fn paste(&mut self, text: &str) -> bool {
        match self {
            Self::Ask(_, prompt) => prompt.paste(text),
            _ => false,
        }
    }

    pub fn render(&self, game: &Game, notice: &Notice, buf: &mut Buffer, cx: &Context) {
        match self {
            Self::Ask(_, prompt) => prompt.render(buf, cx),
            Self::Judge(claim) => claim.render(game, notice, buf, cx),
            Self::DrawOn => {
                let question =
                    "All the prizes are won, and after another ball nobody can share the last. Draw on?";
                dialog::ask("Draw on?", question, buf, cx);
            }
            Self::Withdraw(award) => {
                dialog::ask("Withdraw?", &format!("The last award was {award}. Withdraw it?"), buf, cx)
            }
            Self::Confirm { .. } => {
                let called = counted(game.calls().len(), "ball");
                let question = format!(
                    "A game is under way, with {called} called. Start a new one? This one's record will be kept."
                );
                dialog::ask("New game?", &question, buf, cx);
            }
        }
    }
}

impl Question {
    fn read(self, prompt: &mut Prompt, game: &Game) -> Result<Reply, BadInput> {
        // As in `3-1-5`.
        const SHORTEST_ID: usize = 5;
        match self {
            Self::Ticket => prompt.read(NUMBER, |id| game.claimant(id).map(Reply::Judge)),
            Self::BallOrTicket => prompt.read(NUMBER, |text| {
                if text.chars().count() >= SHORTEST_ID {
                    return game.claimant(text).map(Reply::Judge);
                }
                match balls::calls(text, BALLS)?[..] {
                    [ball] => Ok(Reply::Play(GameEvent::Hand(ball))),
                    _ => refuse!("type one ball, from 1 to 90"),
                }
            }),
            Self::Latecomers => {
                Ok(read_wider(prompt, game)?.map(GameEvent::InPlay).map_or(Reply::Close, Reply::Play))
            }
            Self::NewGame => {
                let tickets = read_strips(prompt)?;
                Ok(Reply::Start(GameSetup { prizes: prompt.chosen("Prizes"), tickets, seed: None }))
            }
        }
    }
}

fn strips_fields(prompt: Prompt, tickets: Option<Batch>) -> Prompt {
    prompt
        .number("Series", tickets.map(|tickets| tickets.series().to_string()).unwrap_or_default())
        .number("First strip", tickets.map_or(1, Batch::start))
        .number("How many", tickets.map_or(USUAL_COUNT, Batch::count))
}

fn read_strips(prompt: &mut Prompt) -> Result<Option<Batch>, BadInput> {
    let Some(series) =
        prompt.read("Series", |text| (!text.is_empty()).then(|| numbers::seed(text)).transpose())?
    else {
        return Ok(None);
    };
    let start = prompt.read("First strip", numbers::strips)?;
    prompt
        .read("How many", |count| check_playable(Batch::new(series, start, numbers::strips(count)?)?))
        .map(Some)
}

fn read_wider(prompt: &mut Prompt, game: &Game) -> Result<Option<Batch>, BadInput> {
    let Some(now) = game.in_play() else {
        return read_strips(prompt);
    };
    let first = prompt.read("First strip", |text| numbers::whole(text, 1..=now.start()))?;
    let last = prompt.read("Last strip", |text| numbers::whole(text, now.last()..=Series::STRIPS))?;
    Ok(Some(Batch::new(now.series(), first, last - first + 1)?).filter(|wider| *wider != now))
}
