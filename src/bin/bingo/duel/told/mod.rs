//! The two-player game in words and plain text.

use bingo::{NumberSet, Odds, Rules};

use crate::duel::goal::Goal;
use crate::duel::name::Name;
use crate::duel::options::{FirstTo, Options, Way};
use crate::duel::round::{Offer, Round};
use crate::duel::score::Score;
use crate::duel::seat::Seat;
use crate::duel::table::{Presence, Stage, Table};
use crate::text::{centred, counted, joined, percent};

/// The last line of a game. Scripts read it, so even one draw is `1 draws`.
pub fn result_line(round: &Round, names: &[Name; 2]) -> String {
    let draws = round.balls().len();
    let [first, second] = Seat::BOTH.map(|seat| patterns(round, seat));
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
pub fn patterns(round: &Round, seat: Seat) -> String {
    let mut names = Vec::from_iter(round.wins(seat).into_iter().map(|goal| &*goal.name));
    // Several ways of one prize are one win, but the two diagonals are both named.
    names.dedup_by(|next, name| next == name && *name != "diagonal");
    joined(names, ", ")
}

/// `row 1: 10 11 12 13 14`, for each pattern that a player has won with. The numbers
/// stand in the order of their cells.
pub fn winning_numbers(round: &Round, seat: Seat) -> Vec<String> {
    let cells = round.rows(seat).concat();
    let described = |Goal { name, numbers, .. }: &Goal| {
        format!(
            "{name}: {}",
            joined(
                cells.iter().filter(|&&number| numbers.contains(number)),
                " "
            )
        )
    };
    match round.way() {
        // The lines are plain on the card, and many sets of five may be among them.
        Way::FiveLines => {
            Vec::from_iter(round.winners()[seat].then(|| counted(round.lines(seat), "line")))
        }
        _ => round.wins(seat).into_iter().map(described).collect(),
    }
}

/// The last line of a match. The winner's score comes first.
pub fn match_line(score: &Score, first_to: FirstTo, names: &[Name; 2]) -> String {
    let wins = score.wins;
    match score.match_winner(first_to) {
        Some(winner) => format!(
            "{} wins the match {}-{}",
            names[winner],
            wins[winner],
            wins[winner.other()]
        ),
        None => format!("No winner of the match at {}-{}", wins[0], wins[1]),
    }
}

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
        Some(round.lines(seat)).filter(|&lines| lines > 0 && round.way() == Way::FiveLines)?;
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

/// `23`, or `B 7` where balls have letters.
pub fn call(rules: Rules, ball: u8) -> String {
    match rules.letter(ball) {
        Some(letter) => format!("{letter} {ball}"),
        None => ball.to_string(),
    }
}

/// Whose card holds `ball`: `on both cards`, `for Ann`, `on neither card`.
pub fn holders(round: &Round, ball: u8, [one, two]: &[Name; 2]) -> String {
    match round.holders(ball) {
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

/// The cards and the result, to leave in the terminal if the game at the `table` is over.
pub fn parting(table: &Table) -> Option<String> {
    let round = table.round.as_ref().filter(|round| round.is_over())?;
    let mut text = format!(
        "The cards as typed, for bingo duel:\n{}\n{}\n{}\n",
        card_flags(round),
        cards(round, &table.names),
        result_line(round, &table.names)
    );
    if let (Some(first_to), Some(_)) = (table.options.first_to, table.match_winner()) {
        text += &format!("{}\n", match_line(&table.score, first_to, &table.names));
    }
    Some(text)
}

/// What has been chosen for the games at this `table`: `Pick, 75-ball, first to 3`.
pub fn choices(table: &Table) -> String {
    let Options { first_to, way, .. } = table.options;
    let parts = [
        Some(way.title().to_owned()),
        (table.rules == Rules::SeventyFive).then(|| "75-ball".to_owned()),
        table
            .prize
            .as_ref()
            .map(|prize| format!("for {}", prize.title())),
        first_to.map(|wins| format!("first to {wins}")),
    ];
    joined(parts.into_iter().flatten(), ", ")
}

/// Where the player at the other computer has got to, while this one is not playing.
pub fn other_player(table: &Table) -> Option<String> {
    let (own, other) = (table.viewer, table.viewer.other());
    let name = table.names[other].shortened(16);
    let words = match (table.stages[own], table.stages[other]) {
        _ if !table.options.has_guest() || table.presence != Presence::Here => return None,
        (_, Stage::Ready) => format!("{name} is ready, and waits for you."),
        (Stage::Ready, Stage::AtForm) => {
            format!("{name} is still filling in a card.")
        }
        (Stage::Ready, Stage::AtTable) => format!("You are ready. Waiting for {name}…"),
        (_, Stage::AtForm) => format!("{name} is filling in a card."),
        (_, Stage::AtTable) => return None,
    };
    Some(words)
}

/// `12`, `12 or 30`, or for a long list `any of 12 14 19 30 33`.
pub fn either(numbers: NumberSet) -> String {
    if numbers.len() > 4 {
        format!("any of {numbers}")
    } else {
        joined(numbers.iter(), " or ")
    }
}

/// What picking this `ball` would do for each player, unless it would win.
pub fn what_it_adds(round: &Round, ball: u8, names: &[Name; 2]) -> String {
    let adds = Seat::BOTH.map(|seat| {
        let (name, new) = (&names[seat], round.new_needs(seat, ball));
        let when = if round.needs(seat).is_empty() {
            "then"
        } else {
            "also"
        };
        (!new.is_empty()).then(|| format!("{name} {when} wins on {}", either(new)))
    });
    match adds {
        [None, None] => holders(round, ball, names),
        _ => joined(adds.into_iter().flatten(), "; "),
    }
}

/// Why the player in this `seat` lost a race.
pub fn why_race_was_lost(round: &Round, seat: Seat, name: &Name) -> String {
    let unmarked = round.unmarked(seat);
    let within_reach = round
        .goals(seat)
        .iter()
        .filter(|goal| goal.numbers.is_subset(round.called()));
    let list = |numbers: NumberSet| match numbers.len() {
        1..=3 => joined(numbers.iter(), " and "),
        count => counted(count, "number"),
    };
    match within_reach.min_by_key(|goal| goal.to_go(round.marked(seat))) {
        Some(goal) => format!(
            "{name} had {}, but had not marked {}.",
            goal.name,
            list(goal.numbers & unmarked)
        ),
        None if unmarked.is_empty() => {
            format!("{name} marked every call, but the balls made no win.")
        }
        None => format!(
            "{name} had not marked {}, but the balls made no win anyway.",
            list(unmarked)
        ),
    }
}
