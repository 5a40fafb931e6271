//! What opens over the hall's board. Each dialog answers with one of the hall's own actions.

use super::action::{Action, Opening};
use super::claim::Claim;
use super::night_prompts::{GameFields, PrizesFields};
use super::prompts::{
    LatecomersFields, NewGameFields, StripsFields, read_ball_or_ticket, read_ticket,
};
use crate::bad_input::{BadInput, refuse};
use crate::hall::HallSetup;
use crate::hall::events::{Award, GameEvent};
use crate::hall::game::Game;
use crate::hall::night::{Night, NightEvent, Stage};
use crate::hall::state::HallState;
use crate::text::{counted, joined};
use crate::tickets::Id;
use crate::tui::dialog::Dialog;
use crate::tui::widgets::fields::TextField;

/// What covers the board, and takes the keys.
pub enum Cover {
    Dialog(Dialog<Action>),
    /// A question that a stray key may have brought up. Any key but `y` closes it.
    Doubt(Dialog<Action>),
    Claim(Claim),
    /// Every call so far, in order.
    Calls,
}

pub fn open(opening: Opening, state: &HallState) -> Result<Cover, BadInput> {
    let game = state.game();
    let number = |title, about, read: fn(&str, &HallState) -> Result<Action, BadInput>| {
        let state = state.clone();
        Dialog::one_field(title, about, TextField::number("Number", ""), move |text| {
            read(text, &state)
        })
    };
    Ok(Cover::Dialog(match opening {
        Opening::Claim(id) => return Ok(Cover::Claim(Claim::new(Some(id), game))),
        Opening::ByEye | Opening::Calls if game.calls().is_empty() => {
            refuse!("no ball has been called yet")
        }
        Opening::ByEye => return Ok(Cover::Claim(Claim::new(None, game))),
        Opening::Calls => return Ok(Cover::Calls),
        Opening::Ticket => {
            let about = match game.in_play() {
                Some(_) => "Type the ticket's ID. Its last three groups are enough.",
                None => "Type the ticket's whole ID.",
            };
            number("Claim", about, read_ticket)
        }
        Opening::BallOrTicket => {
            let about = "Type the ball that came out of the cage, or a ticket's ID.";
            number("Ball or ticket", about, read_ball_or_ticket)
        }
        Opening::Withdraw => {
            let Some(award) = game.awards().last() else {
                refuse!("there is no award to withdraw");
            };
            let question = format!("The last award was {}. Withdraw it?", game.describe(award));
            Dialog::question("Withdraw?", question, Action::Play(GameEvent::Withdraw))
        }
        Opening::Name => match unnamed(game).next().or(game.awards().len().checked_sub(1)) {
            Some(award) => winner_name(award, game),
            None => refuse!("there is no winner to name yet"),
        },
        Opening::Latecomers => latecomers(state),
        Opening::NewGame(next) => {
            let about = "The strips in play. With no series, any ticket may claim. Among the prizes, a comma means then, and + together.";
            Dialog::prompt("New game", about, NewGameFields::new(next))
        }
        Opening::Game => {
            let about = "Go to any game. One that is played afresh keeps its record.";
            Dialog::prompt("Go to a game", about, GameFields::new(night(state)?))
        }
        Opening::Prizes => {
            night(state)?.check_prizes_may_change()?;
            let about = "Among the prizes, a comma means then, and + together. Give what each is worth with semicolons between.";
            Dialog::prompt("Prizes", about, PrizesFields::new(game.prizes()))
        }
    }))
}

fn night(state: &HallState) -> Result<&Night, BadInput> {
    state
        .night()
        .ok_or_else(|| BadInput("that is for a night: n starts the next game".to_owned()))
}

fn latecomers(state: &HallState) -> Dialog<Action> {
    let Some(strips) = state.game().in_play() else {
        let about = "Any ticket may claim now. From here on, only these:";
        return Dialog::prompt("Strips in play", about, StripsFields::new(None));
    };
    let (title, noun) = state
        .night()
        .map_or(("Strips in play", "strips"), |_| ("Books in play", "books"));
    let about =
        format!("Add the latecomers' {noun}, such as 58 or 61-63, or mend the list of those sold.");
    // Before a night begins nobody is late, so the cursor starts on the list of those sold.
    let field = usize::from(state.stage() == Stage::Welcome);
    Dialog::prompt(title, about, LatecomersFields::new(state.game(), strips)).starting_at(field)
}

/// Asks for the next winner who shares a prize with the one just `named`, if there is one.
pub fn next_winner_name(named: usize, game: &Game) -> Option<Dialog<Action>> {
    unnamed(game)
        .find(|&award| award > named)
        .map(|award| winner_name(award, game))
}

/// Asks who won the award at `index`. If the same strip has won before, that winner's name is suggested.
fn winner_name(index: usize, game: &Game) -> Dialog<Action> {
    let award = &game.awards()[index];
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
    let (field, game) = (TextField::text("Name", &known.name), game.clone());
    Dialog::one_field("Winner", about, field, move |name| {
        game.check(GameEvent::Name(index, name.to_owned()))
            .map(Action::Play)
    })
}

/// The indices of the awards with no name, among those that were given on the same ball as the last.
fn unnamed(game: &Game) -> impl Iterator<Item = usize> {
    let last_call = game.awards().last().map(|award| award.call);
    let awards = game.awards().iter().enumerate();
    awards
        .filter(move |(_, award)| Some(award.call) == last_call && award.name.is_empty())
        .map(|(index, _)| index)
}

pub fn confirm_leaving_the_cage(if_yes: Action) -> Dialog<Action> {
    let question = "The balls are coming from a cage: type the next one's number. Have the program draw them from here on instead?";
    Dialog::question("Leave the cage?", question, if_yes)
}

/// Asks whether to take back `ball`, and with it these `awards`.
pub fn confirm_taking_back(ball: u8, awards: &[Award], game: &Game) -> Dialog<Action> {
    let mut prizes = Vec::from_iter(
        awards
            .iter()
            .map(|award| game.prizes()[award.prize].to_string()),
    );
    prizes.dedup();
    let question = format!(
        "Taking back {ball} also undoes the win of {}. Take it back?",
        joined(prizes, ", ")
    );
    Dialog::question(
        "Take back?",
        question,
        Action::Play(GameEvent::TakeBack(ball)),
    )
}

pub fn confirm_drawing_on() -> Dialog<Action> {
    let question =
        "All the prizes are won, and after another ball nobody can share the last. Draw on?";
    Dialog::question("Draw on?", question, Action::DrawAnyway)
}

/// Asks whether to go on to what is `next`, though the night's game is not over.
pub fn confirm_leaving(night: &Night, next: NightEvent) -> Dialog<Action> {
    let number = night.current() + 1;
    let question = if night.game().has_begun() {
        format!(
            "Game {number} still has prizes to win. Leave it as it is, and go on? j comes back to it."
        )
    } else {
        format!("Game {number} has not begun. Skip it? j comes back to it.")
    };
    Dialog::question("Go on?", question, Action::ChangeNight(next))
}

/// Asks whether to start what the command line has `proposed`.
pub fn confirm_proposed(state: &HallState, proposed: HallSetup) -> Dialog<Action> {
    if state.seed().is_none() || proposed.seed().is_some() {
        return confirm_new(state, Action::Start(proposed));
    }
    let question = "A rehearsal is under way, and its balls can be foreseen. Start for real? n goes on rehearsing. The rehearsal's record will be kept.";
    Dialog::question("For real?", question, Action::Start(proposed))
}

/// Asks whether to leave the game or the night, which is under way.
pub fn confirm_new(state: &HallState, if_yes: Action) -> Dialog<Action> {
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
    Dialog::question(title, question, if_yes)
}
