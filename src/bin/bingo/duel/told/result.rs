//! Who has won, with what, and why.

use bingo::NumberSet;

use crate::duel::goal::Goal;
use crate::duel::name::Name;
use crate::duel::options::FirstTo;
use crate::duel::round::{Play, Round};
use crate::duel::score::Score;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::ways::race::Race;
use crate::text::{counted, in_words, joined};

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

/// How a game has ended, for whoever is at one screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Someone at this screen has won, alone or not.
    Won,
    Lost,
    NoWinner,
}

/// The result in a few words, for whoever is at this screen. A name is cut to so many `columns`.
pub fn verdict(table: &Table, round: &Round, columns: usize) -> (Fate, String) {
    let name = |seat: Seat| table.names[seat].shortened(columns);
    match Seat::only(round.winners()) {
        Some(seat) if table.own_seats() == [seat] => (Fate::Won, "You win!".to_owned()),
        Some(seat) if table.is_own(seat) => (Fate::Won, format!("{} wins!", name(seat))),
        Some(seat) => (Fate::Lost, format!("{} wins", name(seat))),
        None if round.is_won() => (Fate::Won, "You both win!".to_owned()),
        None => (Fate::NoWinner, "No winner".to_owned()),
    }
}

/// Whether someone at this screen has won, and so has cause for green and confetti.
pub fn is_won_here(table: &Table, round: &Round) -> bool {
    table
        .own_seats()
        .into_iter()
        .any(|seat| round.winners()[seat])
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
    // Whole lines are plain on the card, and many sets of five may be among them.
    if round.way().nature().counts_lines {
        return Vec::from_iter(round.winners()[seat].then(|| counted(round.lines(seat), "line")));
    }
    round.wins(seat).into_iter().map(described).collect()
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

/// What more there is to say of why a game ended as it did, a sentence each.
pub fn reasons(round: &Round, names: &[Name; 2]) -> Vec<String> {
    match round.play() {
        Play::Race(race) => {
            let loser = Seat::only(round.winners()).map(Seat::other);
            let why = loser.map(|seat| why_race_was_lost(round, seat, &names[seat].short()));
            why.into_iter().chain([race_times(race, names)]).collect()
        }
        Play::Classic(_) | Play::Pick(_) | Play::FiveLines(_) => Vec::new(),
    }
}

/// `31.5 s in all · Ann 1.4 s a mark · Bob 2.0 s a mark`.
fn race_times(race: &Race, names: &[Name; 2]) -> String {
    let whole = race
        .elapsed
        .map(|time| format!("{:.1} s in all", time.as_secs_f64()));
    let marks = Seat::BOTH.map(|seat| {
        let time = race.reaction_time(seat)?;
        Some(format!(
            "{} {:.1} s a mark",
            names[seat].short(),
            time.as_secs_f64()
        ))
    });
    joined([whole].into_iter().chain(marks).flatten(), " · ")
}

/// Why the player in this `seat` lost a race.
fn why_race_was_lost(round: &Round, seat: Seat, name: &Name) -> String {
    let unmarked = round.unmarked(seat);
    let within_reach = round
        .goals(seat)
        .iter()
        .filter(|goal| goal.numbers.is_subset(round.called()));
    let list = |numbers: NumberSet| match numbers.len() {
        1..=3 => in_words(numbers.iter()),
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
