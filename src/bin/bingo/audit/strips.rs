//! Whether a file's tickets come in strips, and whether each holds 1-90 once.

use std::ops::Range;

use super::MOST_LISTED;
use super::tickets::{RawTicket, TicketFile};
use crate::text::{counted, grouped, joined};

/// Six tickets with this many different numbers are taken for a strip. Six unrelated tickets hold
/// about 60, and a strip with one wrong ticket in it holds 75 or more.
const NEARLY_ALL: usize = 73;

/// Finds the strips: as the file groups its tickets, or else in sixes if most sixes hold nearly
/// every number. A file of loose tickets has none.
pub fn find(tickets: &[RawTicket]) -> Vec<Range<usize>> {
    let mut start = 0;
    let range = |group: &[RawTicket]| {
        start += group.len();
        start - group.len()..start
    };
    let grouped: Vec<Range<usize>> = tickets
        .chunk_by(|one, next| one.strip == next.strip)
        .map(range)
        .collect();
    let is_most = |strips: &[Range<usize>], holds: &dyn Fn(&Range<usize>) -> bool| {
        2 * strips.iter().filter(|&strip| holds(strip)).count() >= strips.len()
    };
    if tickets[0].strip != 0 && is_most(&grouped, &|strip| strip.len() == 6) {
        return grouped;
    }
    let sixes: Vec<Range<usize>> = (0..tickets.len() / 6)
        .map(|strip| 6 * strip..6 * strip + 6)
        .collect();
    let is_nearly_whole = |strip: &Range<usize>| {
        times_held(&tickets[strip.clone()])[1..]
            .iter()
            .filter(|&&times| times > 0)
            .count()
            >= NEARLY_ALL
    };
    if is_most(&sixes, &is_nearly_whole) {
        sixes
    } else {
        Vec::new()
    }
}

/// Adds the broken `strips` and a total to the report's `lines`. Returns how many are broken.
pub fn list(file: &TicketFile, strips: &[Range<usize>], lines: &mut Vec<String>) -> usize {
    let Some(last) = strips.last() else {
        if file.tickets().len() >= 6 {
            lines.push(
                "They do not come in strips, so they are judged as loose tickets.".to_owned(),
            );
        }
        return 0;
    };
    let mut broken = 0;
    for (number, strip) in (1..).zip(strips) {
        let times = times_held(&file.tickets()[strip.clone()]);
        if strip.len() == 6 && times[1..] == [1; 90] {
            continue;
        }
        broken += 1;
        if broken <= MOST_LISTED {
            lines.push(format!(
                "Strip {number}, from {}, {}.",
                file.called(strip.start),
                faults(strip.len(), &times)
            ));
        }
    }
    if broken > MOST_LISTED {
        lines.push(format!(
            "... and {} more strips.",
            grouped(broken - MOST_LISTED)
        ));
    }
    let whole = counted(strips.len() - broken, "whole strip");
    lines.push(format!(
        "{whole}, with each of 1-90 once, and {} broken.",
        grouped(broken)
    ));
    if let left @ 1.. = file.tickets().len() - last.end {
        lines.push(format!("That leaves {} over.", counted(left, "ticket")));
    }
    broken
}

/// How often the `tickets` hold each number.
fn times_held(tickets: &[RawTicket]) -> [u8; 91] {
    let mut times = [0_u8; 91];
    for number in tickets
        .iter()
        .flat_map(RawTicket::numbers)
        .filter(|&number| number <= 90)
    {
        times[usize::from(number)] = times[usize::from(number)].saturating_add(1);
    }
    times
}

fn faults(tickets: usize, times: &[u8; 91]) -> String {
    const MOST_NUMBERS: usize = 10;
    let numbers = |verb: &str, is_one: fn(u8) -> bool| {
        let numbers: Vec<usize> = (1..=90).filter(|&number| is_one(times[number])).collect();
        let more = if numbers.len() > MOST_NUMBERS {
            format!(" and {} more", numbers.len() - MOST_NUMBERS)
        } else {
            String::new()
        };
        (!numbers.is_empty()).then(|| {
            format!(
                "{verb} {}{more}",
                joined(numbers.iter().take(MOST_NUMBERS), " ")
            )
        })
    };
    let count = (tickets != 6).then(|| format!("has {}", counted(tickets, "ticket")));
    joined(
        [
            count,
            numbers("lacks", |times| times == 0),
            numbers("repeats", |times| times > 1),
        ]
        .into_iter()
        .flatten(),
        "; ",
    )
}
