//! What the foot of the hall says of the last thing done.

use crate::hall::game::{Correction, Game, GameEvent};
use crate::text::joined;

/// For `events` of one kind that have just been played. A ball speaks for itself.
pub fn played(events: &[GameEvent], game: &Game) -> Option<String> {
    Some(match *events.first()? {
        GameEvent::Draw(_) | GameEvent::Hand(_) => return None,
        GameEvent::TakeBack(ball) => taken_back(ball, game),
        GameEvent::Award(prize, ticket) => {
            let winner = match (ticket, events.len()) {
                (None, _) => "a ticket checked by eye".to_owned(),
                (Some(id), 1) => id.to_string(),
                (_, tickets) => format!("{tickets} tickets"),
            };
            let prize = &game.prizes()[prize];
            format!(
                "Awarded {prize} to {winner}.\nOthers can share it until the next ball. If it is a slip, x withdraws it."
            )
        }
        GameEvent::SkipColumns(false) => "Every column is drawn from.".to_owned(),
        GameEvent::SkipColumns(true) if game.skipped().is_empty() => {
            "Columns that no prize needs will be skipped. Just now there are none.".to_owned()
        }
        GameEvent::SkipColumns(true) => "Columns that no prize needs are skipped.".to_owned(),
        GameEvent::Withdraw => "The award is withdrawn.".to_owned(),
        GameEvent::InPlay(ref tickets) => format!("Now in play: {tickets}."),
    })
}

pub fn only_space_draws(game: &Game) -> String {
    match game.awards().last().filter(|_| game.may_be_shared()) {
        Some(award) => format!(
            "Awarded {}. Others can share it until the next ball.\nEnter draws no ball just now. Space does.",
            game.prizes()[award.prize]
        ),
        None => "Enter draws no ball after one by hand. Space does.".to_owned(),
    }
}

fn taken_back(ball: u8, game: &Game) -> String {
    let mut prizes = Vec::new();
    // The awards that fell with the ball are recorded right after it.
    for correction in game.corrections().iter().rev() {
        match correction {
            Correction::Withdrawn(award) => prizes.insert(0, award.prize),
            Correction::TakenBack { .. } => break,
        }
    }
    prizes.dedup();
    if prizes.is_empty() {
        format!("Took back {ball}.")
    } else {
        format!(
            "Took back {ball}, and with it the award of {}.",
            joined(prizes.into_iter().map(|prize| &game.prizes()[prize]), ", ")
        )
    }
}
