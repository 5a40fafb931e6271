//! Asking for a pick in plain mode.

use std::io::{self, IsTerminal};

use bingo::Rules;

use super::ask::MOST_LINES;
use super::outcome::warn;
use super::stdin::Lines;
use crate::bad_input::refuse;
use crate::duel::name::Name;
use crate::duel::round::Offer;
use crate::formats::numbers;
use crate::text::{grouped, quoted};

/// The ball of the `offer` that the player with this `name` picks, or `None` if they quit.
/// Any other answer is asked for again, on standard error.
pub fn pick(
    offer: Offer,
    name: &Name,
    rules: Rules,
    input: &mut Lines,
) -> anyhow::Result<Option<u8>> {
    let [low, high] = offer.balls();
    let is_terminal = io::stdin().is_terminal();
    if is_terminal {
        warn(&format!(
            "Type {low} or {high} and then Enter, or q to quit."
        ));
    }
    for _ in 0..MOST_LINES {
        let line = input.read()?;
        let answer = match line.as_deref().map(str::trim) {
            None if is_terminal => return Ok(None),
            None => refuse!(
                "the input ended before {name} picked from {low} and {high}: give a line for each pick"
            ),
            Some("q" | "Q") => return Ok(None),
            Some("") => continue,
            Some(answer) => answer,
        };
        let number = numbers::one(answer, rules).ok();
        match [low, high]
            .into_iter()
            .find(|&ball| Some(ball.into()) == number)
        {
            Some(ball) => return Ok(Some(ball)),
            None => warn(&format!(
                "{} was not offered. {name}, type {low} or {high}:",
                quoted(answer)
            )),
        }
    }
    refuse!(
        "there is no pick of {name} in {} lines: give {low} or {high}",
        grouped(MOST_LINES)
    )
}
