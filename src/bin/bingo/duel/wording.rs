//! The two-player game in words and plain text.

use bingo::{Odds, Rules};

use super::goal::Goal;
use super::name::Name;
use super::pick::Offer;
use super::round::Round;
use super::score::Score;
use crate::text::{centred, counted, joined, percent};

/// The last line of a game. Scripts read it, so even one draw is `1 draws`.
pub fn result_line(round: &Round, names: &[Name; 2]) -> String {
    let draws = round.balls().len();
    let [first, second] = [0, 1].map(|player| patterns(round, player));
    let [one, two] = names;
    match round.winners() {
        [true, true] => {
            format!("Both players win after {draws} draws: {one} {first}; {two} {second}")
        }
        [true, false] => format!("{one} wins after {draws} draws: {first}"),
        [false, true] => format!("{two} wins after {draws} draws: {second}"),
        [false, false] => format!("No winner after {draws} draws"),
    }
}

/// `row 1, four corners`.
pub fn patterns(round: &Round, player: usize) -> String {
    let mut names = Vec::from_iter(round.wins(player).into_iter().map(|goal| goal.name));
    // Several ways of one prize are one win, but the two diagonals are both named.
    names.dedup_by(|next, name| next == name && name != "diagonal");
    joined(names, ", ")
}

/// `row 1: 10 11 12 13 14`, for each pattern that a player has won with. The numbers
/// stand in the order of their cells.
pub fn winning_numbers(round: &Round, player: usize) -> Vec<String> {
    let cells = round.cards()[player].rows().concat();
    let described = |Goal { name, numbers, .. }| {
        format!(
            "{name}: {}",
            joined(
                cells.iter().filter(|&&number| numbers.contains(number)),
                " "
            )
        )
    };
    round.wins(player).into_iter().map(described).collect()
}

/// The last line of a match. The winner's score comes first.
pub fn match_line(score: &Score, first_to: u32, names: &[Name; 2]) -> String {
    let wins = score.wins;
    match score.match_winner(first_to) {
        Some(winner) => format!(
            "{} wins the match {}-{}",
            names[winner],
            wins[winner],
            wins[1 - winner]
        ),
        None => format!("No winner of the match at {}-{}", wins[0], wins[1]),
    }
}

/// The flags that give `bingo duel` these cards again, a line each.
pub fn card_flags(round: &Round) -> String {
    let mut flags = String::new();
    if round.rules() == Rules::SeventyFive {
        flags += "--rules 75\n";
    }
    for (seat, card) in (1..).zip(round.cards()) {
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
    format!("{} picks from {low} and {high}", names[offer.player])
}

pub fn odds_line(odds: &Odds, [one, two]: &[Name; 2]) -> String {
    let [first, second] = odds.alone().map(percent);
    format!(
        "Odds: {one} {first}, {two} {second}, both {}",
        percent(odds.both())
    )
}

/// `23`, or `B 7` where balls have letters.
pub fn call(rules: Rules, ball: u8) -> String {
    match rules.letter(ball) {
        Some(letter) => format!("{letter} {ball}"),
        None => ball.to_string(),
    }
}

/// Whose card holds `ball`: `on both cards`, `for Ann`, `on neither card`.
pub fn holders(round: &Round, ball: u8, [one, two]: &[Name; 2]) -> String {
    match round.cards().map(|card| card.numbers().contains(ball)) {
        [true, true] => "on both cards".to_owned(),
        [true, false] => format!("for {one}"),
        [false, true] => format!("for {two}"),
        [false, false] => "on neither card".to_owned(),
    }
}

/// What a card takes, for whoever is about to fill one in.
pub fn ranges(rules: Rules) -> String {
    let columns = rules.columns().map(|range| {
        let letter = rules.letter(*range.start())?;
        Some(format!("{letter} {}-{}", range.start(), range.end()))
    });
    let numbers = counted(crate::formats::card::CELLS, "different number");
    match columns.into_iter().collect::<Option<Vec<_>>>() {
        Some(columns) => format!("{numbers}: {}", columns.join(", ")),
        None => format!(
            "{numbers} from {} to {}",
            rules.range().start(),
            rules.range().end()
        ),
    }
}

/// Both cards side by side under their names, with 0 for a marked cell.
pub fn cards(round: &Round, names: &[Name; 2]) -> String {
    let five = |cells: [String; 5]| cells.map(|cell| format!("{cell:>4}")).concat();
    let row = |player: usize, row: usize| {
        let face = |number: u8| {
            if round.marked(player).contains(number) {
                0
            } else {
                number
            }
        };
        five(round.cards()[player].rows()[row].map(|number| face(number).to_string()))
    };
    let mut lines = vec![
        names
            .each_ref()
            .map(|name| format!("  {}", centred(name.as_str(), 18))),
        [(); 2].map(|()| five(Rules::LETTERS.map(String::from))),
    ];
    lines.extend((0..5).map(|index| [0, 1].map(|player| row(player, index))));
    lines
        .iter()
        .map(|halves| format!("{}\n", halves.join("      ").trim_end()))
        .collect()
}
