//! A 5x5 card on the page.

use bingo::Rules;
use maud::{Markup, html};

use super::DuelTap;
use crate::duel::moves::Move;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::told::cells::{Meaning, ShownCard, ShownCell};

/// The letters, so many of them `lit`, over the `cells`.
pub fn grid(label: &str, lit: Option<usize>, cells: impl Iterator<Item = Markup>) -> Markup {
    html! {
        div.card role="group" aria-label=(label) {
            @for (index, letter) in Rules::LETTERS.into_iter().enumerate() {
                span.letter.lit[lit.is_some_and(|lit| index < lit)].faint[lit.is_some()] aria-hidden="true" { (letter) }
            }
            @for cell in cells { (cell) }
        }
    }
}

/// The card in this `seat`. Any cell that one of the `open` moves is about can be tapped.
pub fn in_play(table: &Table, round: &Round, seat: Seat, open: &[Move]) -> Markup {
    let offered = round.offer().map(|offer| offer.drawn).unwrap_or_default();
    let cell = |cell: ShownCell| {
        let (look, meaning) = describe(cell.meaning);
        let is_offered = cell.number != 0 && offered.contains(&cell.number);
        let text = match cell.face {
            _ if cell.meaning == Meaning::Hidden => String::new(),
            Some(face) => face.to_string(),
            None => "FREE".to_owned(),
        };
        let is_about_it = |made: &&Move| matches!(**made, Move::Call { ball, .. } | Move::Mark(ball) if ball == cell.number);
        let tap = open
            .iter()
            .find(is_about_it)
            .map(|made| DuelTap::Play(made.clone()).value());
        let name = match cell.number {
            _ if cell.meaning == Meaning::Hidden => meaning.to_owned(),
            0 => "free".to_owned(),
            number => format!("{number} {meaning}"),
        };
        let class = format!(
            "cell {look}{}{}{}",
            if cell.is_newest { " newest" } else { "" },
            if is_offered { " offered" } else { "" },
            if cell.face.is_none() { " free" } else { "" }
        );
        // A player's own cell stays a button while it cannot be tapped, so that it keeps the focus.
        html! {
            @if seat != table.viewer {
                span class=(class) role="img" aria-label=(name) { (text) }
            } @else if let Some(tap) = tap {
                button class=(class) type="button" data-tap=(tap) { (text) }
            } @else {
                button class=(class) type="button" aria-disabled="true" aria-label=(name) { (text) }
            }
        }
    };
    let label = if seat == table.viewer {
        "Your card".to_owned()
    } else {
        format!("{}'s card", table.names[seat])
    };
    let lit = round.way().nature().counts_lines.then(|| round.lines(seat));
    grid(
        &label,
        lit,
        ShownCard::of(table, round, seat)
            .cells
            .into_iter()
            .flatten()
            .map(cell),
    )
}

/// A meaning's class in the style sheet, and its words for a screen reader.
const fn describe(meaning: Meaning) -> (&'static str, &'static str) {
    match meaning {
        Meaning::Hidden => ("hidden", "hidden"),
        Meaning::Unmarked => ("unmarked", "not marked"),
        Meaning::Useless => ("useless", "does not count"),
        Meaning::WouldWin => ("would-win", "would win"),
        Meaning::Overlooked => ("overlooked", "was never marked"),
        Meaning::Marked => ("marked", "marked"),
        Meaning::Won => ("won", "in a whole line"),
    }
}
