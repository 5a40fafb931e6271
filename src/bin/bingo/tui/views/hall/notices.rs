//! What the foot of the hall says of the last thing done.

use super::board::prizes::playing_for;
use crate::hall::events::{Correction, GameEvent};
use crate::hall::game::Game;
use crate::hall::night::Stage;
use crate::hall::standings::Rivals;
use crate::hall::state::HallState;
use crate::hall::{Hall, report};
use crate::net::address::Address;
use crate::text::{counted, joined, printable, shell_word};
use crate::tui::widgets::text::Notice;

/// The notice for `events` of one kind that have just been played. A ball or a name needs none.
pub fn played(events: &[GameEvent], state: &HallState) -> Option<String> {
    let game = state.game();
    Some(match *events.first()? {
        GameEvent::Draw(_) | GameEvent::Hand(_) | GameEvent::Name(..) | GameEvent::Phones(_) => {
            return None;
        }
        GameEvent::TakeBack(ball) | GameEvent::StrictTakeBack(ball) => format!(
            "Took back {ball}{}.",
            undone(", and with it the award of", game)
        ),
        GameEvent::Correct(was, ball) => format!(
            "Corrected {was} to {ball}{}.",
            undone(", which withdraws an award of", game)
        ),
        GameEvent::Insert { ball, before } => format!(
            "Inserted {ball} before {before}{}.",
            undone(", which withdraws an award of", game)
        ),
        GameEvent::Remove(ball) => format!(
            "Removed {ball}{}.",
            undone(", which withdraws an award of", game)
        ),
        GameEvent::Award(prize, _)
        | GameEvent::AwardOnCall(prize, ..)
        | GameEvent::AwardByNumbers(prize, _) => {
            let award = game.awards_of(prize).last()?;
            let winner = match (award.ticket, events.len()) {
                (None, _) => format!("a ticket {}", award.check()),
                (Some(id), 1) if award.name.is_empty() => id.to_string(),
                (Some(id), 1) if state.is_on_a_phone(id) => state.name_and_id(id),
                (Some(_), 1) => award.name.clone(),
                (_, count) => {
                    let awards = &game.awards()[game.awards().len().saturating_sub(count)..];
                    let tickets = Vec::from_iter(awards.iter().filter_map(|award| award.ticket));
                    first_few(tickets.into_iter().map(|id| state.name_and_id(id)), ", ")
                }
            };
            let sharing = game
                .describe_sharing(award)
                .map(|sharing| format!(": {sharing}"));
            let (prize, sharing) = (&game.prizes()[prize], sharing.unwrap_or_default());
            // The notice hides the line that names the next prize, so it names that prize itself.
            let next = if game.playing_for().len() < 2 {
                format!(" {}.", playing_for(game))
            } else {
                String::new()
            };
            let others = match game.closed_at(award.prize) {
                Some(_) => "",
                None => "Others can share it until the next ball. ",
            };
            format!(
                "Awarded {prize} to {winner}{sharing}.{next}\n{others}@ names the winner, x withdraws it."
            )
        }
        GameEvent::SkipColumns(false) => "Every column is drawn from.".to_owned(),
        GameEvent::SkipColumns(true) if game.skipped().is_empty() => {
            "Columns that no prize needs will be skipped. Just now there are none.".to_owned()
        }
        GameEvent::SkipColumns(true) => "Columns that no prize needs are skipped.".to_owned(),
        GameEvent::Withdraw => "The award is withdrawn.".to_owned(),
        GameEvent::InPlay(_) => format!("Now in play: {}.", in_play(state)),
    })
}

/// Tells what the prizes are worth, once that has been put right.
pub fn worth(game: &Game) -> Notice {
    let prizes = game
        .prizes()
        .listed()
        .iter()
        .map(|listed| listed.with_worth());
    Notice::Done(format!("The prizes are now: {}.", first_few(prizes, ", ")))
}

pub fn enter_draws_nothing(state: &HallState) -> String {
    let game = state.game();
    let instead = if state.uses_a_cage() {
        "Type the next ball's number."
    } else {
        "Space does."
    };
    let awarded = game
        .awards()
        .last()
        .filter(|_| game.may_be_shared())
        .map(|award| {
            format!(
                "Awarded {}. Others can share it until the next ball.\n",
                game.prizes()[award.prize]
            )
        });
    format!(
        "{}Enter draws no ball just now. {instead}",
        awarded.unwrap_or_default()
    )
}

/// The end of a sentence that names the awards which the last take-back or correction withdrew, if any.
fn undone(lead: &str, game: &Game) -> String {
    // They follow it in the list of corrections.
    let withdrawn = game
        .corrections()
        .iter()
        .rev()
        .map_while(|correction| match correction {
            Correction::Withdrawn(award) => Some(game.prizes()[award.prize].to_string()),
            _ => None,
        });
    let mut prizes = Vec::from_iter(withdrawn);
    prizes.reverse();
    prizes.dedup();
    if prizes.is_empty() {
        String::new()
    } else {
        format!("{lead} {}", joined(prizes, ", "))
    }
}

/// Names the rivals of a ticket that has claimed, if it has any.
pub fn rivals(Rivals { tied, earlier }: &Rivals, state: &HallState) -> Option<String> {
    let earlier = earlier
        .iter()
        .map(|&(id, call)| format!("{} at call {call}", state.name_and_id(id)));
    let tied = tied.iter().map(|&id| state.name_and_id(id));
    let sentences = [
        ("Complete on an earlier ball", first_few(earlier, ", ")),
        ("Also complete on that ball", first_few(tied, ", ")),
    ];
    let sentences = sentences.iter().filter(|(_, names)| !names.is_empty());
    let text = joined(
        sentences.map(|(lead, names)| format!("{lead}: {names}.")),
        " ",
    );
    (!text.is_empty()).then_some(text)
}

/// The first three `items`, and how many more there are.
pub fn first_few(items: impl ExactSizeIterator<Item = String>, between: &str) -> String {
    const MOST_NAMED: usize = 3;
    let more = (items.len() > MOST_NAMED).then(|| format!("{} more", items.len() - MOST_NAMED));
    joined(items.take(MOST_NAMED).chain(more), between)
}

/// `books 1-57, 60`, `8 phones`, or `series 7, strips 1-10`.
pub fn in_play(state: &HallState) -> String {
    let phones = state.game().phone_books().len();
    let paper = match (state.game().in_play(), state) {
        (None, _) if phones > 0 => return counted(phones, "phone"),
        (None, HallState::Night(_)) => "bought tickets".to_owned(),
        (None, HallState::Game(_)) => "any ticket may claim".to_owned(),
        (Some(in_play), HallState::Night(_)) => in_play.strips().named("book"),
        (Some(in_play), HallState::Game(_)) => in_play.to_string(),
    };
    match phones {
        0 => paper,
        _ => format!("{} and {paper}", counted(phones, "phone")),
    }
}

/// Tells the host what to do next, after a night has moved to another game or stage.
pub fn arrived(state: &HallState) -> Notice {
    let Some(night) = state.night() else {
        return Notice::None;
    };
    let number = night.current() + 1;
    Notice::Done(match night.stage() {
        Stage::Welcome if night.check_has_books().is_err() => {
            "Space draws the first ball, or type it from your cage.".to_owned()
        }
        Stage::Welcome => "l says which books are sold. Space draws the first ball.".to_owned(),
        Stage::Game if night.game().has_begun() => format!("Game {number}, as it was left."),
        Stage::Game if state.uses_a_cage() => format!("Game {number}. Type its first ball."),
        Stage::Game => format!("Game {number}. Space draws its first ball."),
        Stage::Interval(_) => format!("n starts game {number}."),
        Stage::Results => {
            "That was the last game. Add --report to the command for the record.".to_owned()
        }
    })
}

/// The text to print on quitting: how to resume, or a report of any play that could not be saved.
pub fn parting(hall: &Hall, invited_at: Option<&Address>) -> String {
    let (state, command) = (hall.state(), hall.command());
    let noun = state.noun();
    let invite = match invited_at {
        Some(address) if *address == Address::everywhere() => " --invite".to_owned(),
        Some(address) => format!(" --invite {}", shell_word(address.to_string().as_ref())),
        None => String::new(),
    };
    match hall.save_error() {
        Some(cause) if hall.has_unsaved_play() => format!(
            "The hall's {noun} is NOT SAVED: {}. It stood like this:\n{}",
            printable(&format!("{cause:#}")),
            joined(hall.unsaved().iter().map(report::text), "\n")
        ),
        _ if state.is_under_way() => {
            format!("The {noun} is saved. To resume it: {command}{invite}\n")
        }
        _ if state.night().is_some() && state.has_begun() => {
            format!("The night is over. For its record: {command} --report\n")
        }
        _ => String::new(),
    }
}
