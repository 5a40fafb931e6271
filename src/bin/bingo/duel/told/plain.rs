//! The game as lines of plain text, for plain mode and to leave in the terminal.

use bingo::{Odds, Rules};

use super::result::{match_line, result_line};
use crate::duel::name::Name;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::ways::pick::Offer;
use crate::text::{centred, counted, joined, percent};

/// The flags that give `bingo duel` these cards again, a line each.
fn card_flags(round: &Round) -> String {
    let mut flags = String::new();
    if round.rules() == Rules::SeventyFive {
        flags += "--rules 75\n";
    }
    for (seat, card) in (1..).zip(round.cards().into_iter().flatten()) {
        let numbers = card
            .rows()
            .into_iter()
            .flatten()
            .filter(|&number| number != 0);
        flags += &format!("--card{seat} {}\n", joined(numbers, ","));
    }
    flags
}

/// `Ann picks from 12 and 33`. Scripts read it, so the balls have no letters.
pub fn offer_line(offer: Offer, names: &[Name; 2]) -> String {
    let [low, high] = offer.balls();
    format!("{} picks from {low} and {high}", names[offer.seat])
}

/// `Ann has 2 lines: B I`.
pub fn lines_line(round: &Round, seat: Seat, name: &Name) -> Option<String> {
    let lines =
        Some(round.lines(seat)).filter(|&lines| lines > 0 && round.way().nature().counts_lines)?;
    let letters = joined(Rules::LETTERS.iter().take(lines), " ");
    Some(format!("{name} has {}: {letters}", counted(lines, "line")))
}

pub fn odds_line(odds: &Odds, [one, two]: &[Name; 2]) -> String {
    let [first, second] = odds.alone().map(percent);
    format!(
        "Odds: {one} {first}, {two} {second}, both {}",
        percent(odds.both())
    )
}

/// Both cards side by side under their names, with 0 for a marked cell and ? for a hidden one.
pub fn cards(round: &Round, names: &[Name; 2]) -> String {
    let five = |cells: [String; 5]| cells.map(|cell| format!("{cell:>4}")).concat();
    let row = |seat: Seat, row: usize| {
        let face = |number: u8| {
            if round.marked(seat).contains(number) {
                0
            } else {
                number
            }
        };
        let cells =
            round.cards()[seat].map(|card| card.rows()[row].map(|number| face(number).to_string()));
        five(cells.unwrap_or(["?"; 5].map(String::from)))
    };
    let mut lines = vec![
        names
            .each_ref()
            .map(|name| format!("  {}", centred(name.as_str(), 18))),
        [(); 2].map(|()| five(Rules::LETTERS.map(String::from))),
    ];
    lines.extend((0..5).map(|index| Seat::BOTH.map(|seat| row(seat, index))));
    lines
        .iter()
        .map(|halves| format!("{}\n", halves.join("      ").trim_end()))
        .collect()
}

/// The cards and the result, to leave in the terminal if the game at the `table` is over. Cards
/// that are not saved come with the flags that would bring them back.
pub fn parting(table: &Table, is_saved: bool) -> Option<String> {
    let round = table.round.as_ref().filter(|round| round.is_over())?;
    let mut text = String::new();
    if !is_saved {
        text += &format!(
            "The cards as typed, for bingo duel:\n{}\n",
            card_flags(round)
        );
    }
    text += &format!(
        "{}\n{}\n",
        cards(round, &table.names),
        result_line(round, &table.names)
    );
    if let (Some(first_to), Some(_)) = (table.options.first_to, table.match_winner()) {
        text += &format!("{}\n", match_line(&table.score, first_to, &table.names));
    }
    Some(text)
}
