//! The two-player game in words and plain text.

use bingo::{Card, Duel, NumberSet, Odds, Rules};

use super::name::Name;
use crate::text::{centred, counted, joined};

/// The last line of a game. Scripts read it, so even one draw is `1 draws`.
pub fn result_line(duel: &Duel, names: &[Name; 2]) -> String {
    let draws = duel.balls().len();
    let [first, second] = duel.cards().map(|card| patterns(&card, duel.called()));
    let [one, two] = names;
    match duel.winners() {
        [true, true] => {
            format!("Both players win after {draws} draws: {one} {first}; {two} {second}")
        }
        [true, false] => format!("{one} wins after {draws} draws: {first}"),
        [false, true] => format!("{two} wins after {draws} draws: {second}"),
        [false, false] => format!("No winner after {draws} draws"),
    }
}

/// `row 1, four corners`.
pub fn patterns(card: &Card, called: NumberSet) -> String {
    joined(card.wins(called), ", ")
}

pub fn odds_line(odds: &Odds, [one, two]: &[Name; 2]) -> String {
    let [first, second] = odds.alone().map(percent);
    format!(
        "Odds: {one} {first}, {two} {second}, both {}",
        percent(odds.both())
    )
}

/// A chance to one decimal, but never rounded to a certainty.
pub fn percent(chance: f64) -> String {
    match format!("{:.1}%", chance * 100.0) {
        text if text == "0.0%" && chance > 0.0 => "<0.1%".to_owned(),
        text if text == "100.0%" && chance < 1.0 => ">99.9%".to_owned(),
        text => text,
    }
}

/// `23`, or `B 7` where balls have letters.
pub fn call(rules: Rules, ball: u8) -> String {
    match rules.letter(ball) {
        Some(letter) => format!("{letter} {ball}"),
        None => ball.to_string(),
    }
}

/// Whose card holds `ball`: `on both cards`, `for Ann`, `on neither card`.
pub fn holders(duel: &Duel, ball: u8, [one, two]: &[Name; 2]) -> String {
    match duel.cards().map(|card| card.numbers().contains(ball)) {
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
pub fn cards(duel: &Duel, names: &[Name; 2]) -> String {
    let called = duel.called();
    let five = |cells: [String; 5]| cells.map(|cell| format!("{cell:>4}")).concat();
    let marked = |number: u8| if called.contains(number) { 0 } else { number }.to_string();
    let mut lines = vec![
        names
            .each_ref()
            .map(|name| format!("  {}", centred(name.as_str(), 18))),
        [(); 2].map(|()| five(Rules::LETTERS.map(String::from))),
    ];
    lines.extend((0..5).map(|row| duel.cards().map(|card| five(card.rows()[row].map(marked)))));
    lines
        .iter()
        .map(|halves| format!("{}\n", halves.join("      ").trim_end()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certainty_reads_as_one() {
        assert_eq!(
            [0.0, 1e-9, 0.000_51, 0.459_454, 0.999_6, 1.0].map(percent),
            ["0.0%", "<0.1%", "0.1%", "45.9%", ">99.9%", "100.0%"]
        );
    }
}
