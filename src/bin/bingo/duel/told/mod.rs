//! What a table means to whoever sits at it, apart from how any screen draws that.
//!
//! The moves that are open come from [`Round::open_moves`].

pub mod cells;
pub mod plain;
pub mod result;

use bingo::{NumberSet, Rules};

use super::name::Name;
use super::options::Options;
use super::round::{Play, Round};
use super::seat::Seat;
use super::table::{Presence, Stage, Table};
use crate::text::{counted, joined};

/// `Ann's turn`, or `Your turn` for someone who is alone at this screen. A name is cut to so many `columns`.
pub fn whose_turn(table: &Table, seat: Seat, columns: usize) -> String {
    if table.own_seats() == [seat] {
        "Your turn".to_owned()
    } else {
        format!("{}'s turn", table.names[seat].shortened(columns))
    }
}

/// Whose card the `ball` is on or who has called it, and the player whom that singles out.
pub fn about_ball(round: &Round, ball: u8, names: &[Name; 2]) -> (String, Option<Seat>) {
    match (round.play(), round.caller_of(ball)) {
        (Play::Race(_), _) if round.is_won() => ("made the win".to_owned(), None),
        (Play::Race(_), _) => (String::new(), None),
        (Play::FiveLines(_), Some(seat)) => (format!("called by {}", names[seat]), Some(seat)),
        (Play::Classic(_) | Play::Pick(_) | Play::FiveLines(_), _) => {
            (holders(round, ball, names), Seat::only(round.holders(ball)))
        }
    }
}

/// How near a player is to winning, or was: `2 lines`, `needs 12 or 30`.
pub fn how_near(round: &Round, seat: Seat) -> Option<String> {
    let (nature, is_over) = (round.way().nature(), round.is_over());
    if nature.counts_lines {
        return Some(counted(round.lines(seat), "line"));
    }
    // A called number that a racer did not mark was not needed, but overlooked.
    let needs = round.needs(seat) - round.called();
    let is_told = (nature.gives_hints || is_over)
        && !needs.is_empty()
        && !round.is_won_with(seat, round.called());
    is_told.then(|| {
        format!(
            "{} {}",
            if is_over { "needed" } else { "needs" },
            either(needs)
        )
    })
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
fn either(numbers: NumberSet) -> String {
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
