//! Asking a player for the ball that they choose, in plain mode.

use std::io::{self, IsTerminal};

use super::ask::MOST_LINES;
use super::outcome::warn;
use super::stdin::Lines;
use crate::bad_input::refuse;
use crate::duel::name::Name;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::ways::pick::Offer;
use crate::formats::numbers;
use crate::text::{grouped, quoted};

/// The ball that the player in this `seat` picks or calls, or `None` if they quit.
/// Any other answer is asked for again, on standard error.
pub fn ball(
    round: &Round,
    seat: Seat,
    name: &Name,
    input: &mut Lines,
) -> anyhow::Result<Option<u8>> {
    let offer = round.offer().map(Offer::balls);
    let (wanted, done, noun) = match offer {
        Some([low, high]) => (
            format!("{low} or {high}"),
            format!("picked from {low} and {high}"),
            "pick",
        ),
        None => (
            "an uncalled number of your card".to_owned(),
            "called".to_owned(),
            "call",
        ),
    };
    let is_terminal = io::stdin().is_terminal();
    if is_terminal {
        warn(&format!("Type {wanted} and then Enter, or q to quit."));
    }
    for _ in 0..MOST_LINES {
        let line = input.read()?;
        let answer = match line.as_deref().map(str::trim) {
            None if is_terminal => return Ok(None),
            None => refuse!("the input ended before {name} {done}: give a line for each {noun}"),
            Some("q" | "Q") => return Ok(None),
            Some("") => continue,
            Some(answer) => answer,
        };
        let number = numbers::one(answer, round.rules())
            .ok()
            .and_then(|number| number.try_into().ok());
        let cause = match number.map(|ball| round.check_call(seat, ball)) {
            Some(Ok(())) => return Ok(number),
            _ if offer.is_some() => format!("{} was not offered", quoted(answer)),
            Some(Err(refusal)) => refusal.to_string(),
            None => format!("{} is not on your card", quoted(answer)),
        };
        warn(&format!("{cause}. {name}, type {wanted}:"));
    }
    refuse!(
        "there is no {noun} of {name} in {} lines: give {wanted}",
        grouped(MOST_LINES)
    )
}
