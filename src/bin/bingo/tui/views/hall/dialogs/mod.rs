//! What opens over the hall's board. Each dialog answers with one of the hall's own actions.

pub mod fix_prompt;
pub mod night_prompts;
pub mod prompts;
pub mod winner_prompts;

use std::path::Path;

use self::night_prompts::{GameFields, PrizesFields};
use self::prompts::{
    LatecomersFields, NewGameFields, StripsFields, read_ball_or_ticket, read_claimant, read_ticket,
};
use super::action::{Action, Opening};
use super::claims::claim::Claim;
use super::claims::read_back::ReadBack;
use super::notices;
use super::party::guest_list::GuestList;
use crate::bad_input::{BadInput, refuse};
use crate::hall::events::GameEvent;
use crate::hall::game::AwardChange;
use crate::hall::night::{Night, NightEvent, Stage};
use crate::hall::settings::HallFiles;
use crate::hall::state::HallState;
use crate::hall::{Hall, HallSetup, programme, report};
use crate::prizes::list::PrizeIndex;
use crate::text::{clipped, counted, joined, shell_word, shown};
use crate::tui::dialog::Dialog;
use crate::tui::widgets::fields::TextField;

/// What covers the board, and takes the keys.
pub enum Cover {
    Dialog(Dialog<Action>),
    /// Why a letter's key can do nothing just now. A notice would leave the rest of a word to act as keys.
    Refusal(String),
    Claim(Claim),
    ReadBack(ReadBack),
    Guests(GuestList),
    /// Every call so far, in order.
    Calls,
}

impl Cover {
    pub fn dialog(dialog: Dialog<Action>) -> Self {
        Self::Dialog(dialog.needing_enter())
    }
    /// Whether it goes by the night as that stood when it opened. The others read the game afresh.
    pub const fn holds_a_copy(&self) -> bool {
        matches!(self, Self::Dialog(_))
    }
}

pub fn open(opening: Opening, state: &HallState) -> Result<Cover, BadInput> {
    let game = state.game();
    let ask = |title, about, field, read: fn(&str, &HallState) -> Result<Action, BadInput>| {
        let state = state.clone();
        Dialog::one_field(title, about, field, move |text| read(text, &state))
    };
    let programme = state.night().map(Night::programme);
    let has_names = !state.listed_holders().is_empty();
    Ok(Cover::dialog(match opening {
        Opening::Claim(id) => return Ok(Cover::Claim(Claim::new(id, game))),
        Opening::ReadBack | Opening::Calls | Opening::Correction if game.calls().is_empty() => {
            refuse!("no ball has been called yet")
        }
        Opening::ReadBack => return Ok(Cover::ReadBack(ReadBack::new(game))),
        Opening::Calls => return Ok(Cover::Calls),
        Opening::Ticket
            if !has_names && programme.is_some_and(|programme| programme.books().is_none()) =>
        {
            return open(Opening::ReadBack, state);
        }
        Opening::Ticket if has_names => {
            let about = "Type the player's name, the book's number or the ticket's ID.";
            ask("Claim", about, TextField::text("Who", ""), read_claimant)
        }
        Opening::Ticket => {
            let about = match (game.in_play(), programme) {
                (Some(_), Some(_)) => {
                    "Type the book's number, or the ticket's ID. Its last three groups are enough."
                }
                (Some(_), None) => "Type the ticket's ID. Its last three groups are enough.",
                (None, _) => {
                    "Type the ticket's whole ID. For a bought ticket press Enter, and check it by its numbers."
                }
            };
            ask("Claim", about, TextField::number("Number", ""), read_ticket)
        }
        Opening::Tickets(holder) => {
            let tickets = state.tickets_of(&holder);
            match tickets[..] {
                [only] => return open(Opening::Claim(only), state),
                _ => winner_prompts::book(tickets, state),
            }
        }
        Opening::BallOrTicket if has_names => {
            let about =
                "Type the ball that came out of the cage, a player's name or a ticket's ID.";
            ask(
                "Ball or claim",
                about,
                TextField::text("Which", ""),
                read_ball_or_ticket,
            )
        }
        Opening::BallOrTicket => {
            let about = "Type the ball that came out of the cage, or a ticket's ID.";
            ask(
                "Ball or ticket",
                about,
                TextField::number("Number", ""),
                read_ball_or_ticket,
            )
        }
        Opening::Correction => fix_prompt::dialog(game),
        Opening::Withdraw => {
            let Some(award) = game.awards().last() else {
                refuse!("there is no award to withdraw");
            };
            let question = format!("The last award was {}. Withdraw it?", game.describe(award));
            Dialog::question("Withdraw?", question, Action::Play(GameEvent::Withdraw))
        }
        Opening::Name => {
            let last = state.wins().last().map(|&(win, ..)| win);
            match winner_prompts::unnamed(state).first().copied().or(last) {
                Some(win) => winner_prompts::name(win, state),
                None => refuse!("there is no winner to name yet"),
            }
        }
        Opening::Latecomers => {
            state.night().map(Night::check_has_books).transpose()?;
            latecomers(state)
        }
        Opening::NewGame(next) => {
            let about = "The strips in play. With no series, any ticket may claim. Among the prizes, a comma means then, and + together.";
            Dialog::prompt("New game", about, NewGameFields::new(next))
        }
        Opening::Game => {
            let about = "Go to any game. One that is played afresh keeps its record.";
            Dialog::prompt("Go to a game", about, GameFields::new(night(state)?))
        }
        Opening::Prizes if game.has_begun() => {
            let number = night(state)?.current() + 1;
            let about = format!(
                "Game {number} has begun, so only a worth can change, and the record says so. Give each in turn, with semicolons between."
            );
            Dialog::prompt("Worth", about, PrizesFields::new(game))
        }
        Opening::Prizes => {
            night(state)?;
            let about = "A comma means then, and + together. Put semicolons between the worths. Printed books will still show the old prizes.";
            Dialog::prompt("Prizes", about, PrizesFields::new(game))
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
        .map_or(("Strips in play", "strip"), |_| ("Books in play", "book"));
    let about = format!(
        "Add the latecomers' {noun}s, such as 58 or 61-63, or mend the list of those sold."
    );
    // Before a night begins nobody is late, so the cursor starts on the list of those sold.
    let field = usize::from(state.stage() == Stage::Welcome);
    Dialog::prompt(
        title,
        about,
        LatecomersFields::new(state.game(), strips, noun),
    )
    .starting_at(field)
}

pub fn confirm_leaving_the_cage(if_yes: Action) -> Dialog<Action> {
    let question = "The balls are coming from a cage: type the next one's number. Have the program draw them from here on instead?";
    Dialog::question("Leave the cage?", question, if_yes)
}

/// What to ask before an `event` that may be a slip, if anything. It refuses one that cannot be right.
pub fn question_before(
    event: &GameEvent,
    state: &HallState,
) -> Result<Option<Dialog<Action>>, BadInput> {
    let game = state.game();
    let changes = game.awards_changed_by(event.clone())?;
    let changes = notices::first_few(
        changes.iter().map(|change| describe_change(change, state)),
        "; ",
    );
    let another_card = |prize: PrizeIndex| {
        let prize = game.prizes()[prize].prize.title();
        (
            "Another card?",
            format!("A card with these numbers has already won {prize}. Is this another card?"),
        )
    };
    let (title, question) = match *event {
        GameEvent::Award(prize, None) => {
            game.check_enough_balls(prize)?;
            let prize = &game.prizes()[prize];
            (
                "Award by eye?",
                format!(
                    "No numbers were read back, so nothing has been checked. Award {prize} by eye?"
                ),
            )
        }
        GameEvent::AwardByNumbers(prize, numbers) if game.numbers_have_won(numbers, prize) => {
            another_card(prize)
        }
        GameEvent::Award(prize, Some(id))
            if game.numbers_have_won(id.places().numbers(), prize) =>
        {
            another_card(prize)
        }
        GameEvent::TakeBack(ball) if changes.is_empty() => {
            ("Take back?", format!("Take back {ball}?"))
        }
        _ if changes.is_empty() => return Ok(None),
        GameEvent::TakeBack(ball) => (
            "Take back?",
            format!("Taking back {ball} also {changes}. Take it back?"),
        ),
        GameEvent::Correct(was, ball) => (
            "Correct it?",
            format!("Changing {was} to {ball} also {changes}. Change it?"),
        ),
        GameEvent::Insert { ball, .. } => (
            "Insert it?",
            format!("Inserting {ball} also {changes}. Insert it?"),
        ),
        GameEvent::Remove(ball) => (
            "Remove it?",
            format!("Removing {ball} also {changes}. Remove it?"),
        ),
        _ => return Ok(None),
    };
    Ok(Some(Dialog::question(
        title,
        question,
        Action::Play(event.clone()),
    )))
}

/// `undoes the win of one line, 001-1-70`.
fn describe_change(AwardChange { before, after }: &AwardChange, state: &HallState) -> String {
    let game = state.game();
    let winner = match before.ticket {
        Some(ticket) => state.name_and_id(ticket),
        None if before.name.is_empty() => before.numbers.to_string(),
        None => before.name.clone(),
    };
    let comma = if winner.is_empty() { "" } else { ", " };
    let win = format!("the win of {}{comma}{winner}", game.prizes()[before.prize]);
    match after
        .as_ref()
        .map(|after| [before, after].map(|award| game.worth_of(award)))
    {
        None => format!("undoes {win}"),
        Some([was, now]) if was == now => format!("makes a late claim of {win}"),
        Some(worths) => {
            let [was, now] = worths.map(|worth| if worth.is_empty() { "nothing" } else { worth });
            format!("changes {win}, from {was} to {now}")
        }
    }
}

/// Asks whether to take up an edit of the programme's file that differs from the printed books.
pub fn confirm_edit(hall: &Hall) -> Result<Dialog<Action>, BadInput> {
    /// More would not fit a small window.
    const MOST_SHOWN: usize = 4;
    let file = hall.programme_file().unwrap_or(Path::new(""));
    let (edited, _) = programme::load_with_text(file)?;
    night(hall.state())?.check_edit(&edited)?;
    let differences = programme::printed::differences(file, &edited)?;
    match differences.len() {
        0 => refuse!("the programme does not differ from the printed books"),
        1..=MOST_SHOWN => {}
        count => refuse!(
            "it has {count} differences from the printed books: see them with bingo plan {}",
            shell_word(file)
        ),
    }
    let question = format!("{}\n\nGo by the programme?", differences.join("\n"));
    Ok(Dialog::question(
        "Not as printed",
        question,
        Action::AgreeTo(file.to_owned(), edited),
    ))
}

pub fn confirm_going_home() -> Dialog<Action> {
    let question = "No ball can be called from the home screen. Go there? Nothing is lost.";
    Dialog::question("Leave the hall?", question, Action::LeaveAnyway)
}

pub fn confirm_drawing_on() -> Dialog<Action> {
    let question = "All the prizes are won. After another ball, only a ticket that tied can share the last. Draw on?";
    Dialog::question("Draw on?", question, Action::DrawAnyway)
}

/// Asks whether to go on to what is `next`, though the night's game is not over.
pub fn confirm_leaving_the_game(night: &Night, next: NightEvent) -> Dialog<Action> {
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

/// Offers to go back to the hall in these `files`, if that is a night which has not ended.
pub fn offer_night(files: HallFiles) -> Option<Dialog<Action>> {
    let night = report::saved_night(&files.record).filter(|night| !night.is_finished())?;
    let file = files.programme.as_ref().unwrap_or(&files.record);
    let name = match night.programme().title() {
        "" => shown(Path::new(file.file_name()?)),
        title => clipped(title, 40),
    };
    let place = night.place(night.current()).to_lowercase();
    let question = format!(
        "The last night, {name}, was left at {place}. Go back to it? No opens a single game."
    );
    Some(Dialog::offer(
        "Back to the night?",
        question,
        Action::OpenNight(files),
    ))
}

/// Asks whether to start what the command line has `proposed`.
pub fn confirm_proposed(hall: &Hall, proposed: HallSetup) -> Dialog<Action> {
    let state = hall.state();
    if state.seed().is_none() || proposed.seed().is_some() {
        let warning = hall.warning_of_old_books(&proposed);
        return confirm_new(state, warning, Action::StartProposed(proposed));
    }
    let question = "A rehearsal is under way, and its balls can be foreseen. Start for real? No goes on rehearsing. The rehearsal's record will be kept.";
    Dialog::question("For real?", question, Action::StartProposed(proposed))
}

/// Asks whether to leave the game or the night, which is under way.
pub fn confirm_new(state: &HallState, warning: Option<String>, if_yes: Action) -> Dialog<Action> {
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
    Dialog::question(
        title,
        joined([question].into_iter().chain(warning), "\n\n"),
        if_yes,
    )
}
