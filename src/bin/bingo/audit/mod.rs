//! Whether anyone's tickets are sound: each by itself, against each other, and as strips.

mod faults;
mod shapes;
mod strips;
pub mod tickets;

use bingo::Columns;

use self::faults::Fault;
use self::tickets::{Kind, RawTicket, TicketFile};
use crate::text::{capitalised, counted, grouped, joined};

/// How many lines of one list are shown.
const MOST_LISTED: usize = 20;

pub struct Audit {
    pub report: String,
    /// Whether no rule is broken and no ticket is repeated.
    pub is_sound: bool,
}

/// Audits a `file`, which must have at least one ticket, and all of one kind.
pub fn audit(file: &TicketFile) -> Audit {
    let tickets = file.tickets();
    let kind = tickets[0].kind;
    let (columns, judged_by) = rules_for(tickets);
    let mut lines = vec![format!("Read as {}, {}.", kind.name(), file.how)];
    lines.extend(Some(file.passed_over.clone()).filter(|note| !note.is_empty()));
    lines.push(judged_by);
    if kind == Kind::Numbers {
        lines.push("The rows are not given in full, so they are not checked.".to_owned());
    }

    let is_valid = list_faults(file, columns, &mut lines);
    let repeats = list_repeats(file, &mut lines);
    let mut broken_strips = 0;
    if kind != Kind::Card {
        let strips = strips::find(tickets);
        broken_strips = strips::list(file, &strips, &mut lines);
        lines.extend(shapes::compare(tickets, &is_valid, &strips, columns));
    }

    let valid = is_valid.iter().filter(|&&is_valid| is_valid).count();
    let invalid = tickets.len() - valid;
    // Scripts read this line, so it says "tickets" even for one, and does not group thousands.
    lines.push(format!(
        "{} tickets: {valid} valid, {invalid} invalid",
        tickets.len()
    ));
    Audit {
        report: lines.join("\n") + "\n",
        is_sound: invalid + repeats + broken_strips == 0,
    }
}

/// Chooses the column ranges that more of the `tickets` fit, with a sentence for the report that says which.
fn rules_for(tickets: &[RawTicket]) -> (Columns, String) {
    if tickets[0].kind == Kind::Card {
        return (
            Columns::Strip,
            "Judged by 75-ball rules: B holds 1-15, I 16-30, N 31-45, G 46-60 and O 61-75."
                .to_owned(),
        );
    }
    let fitting = |columns| {
        tickets
            .iter()
            .filter(|ticket| faults::fits(ticket, columns))
            .count()
    };
    let on_strips = fitting(Columns::Strip);
    if on_strips < tickets.len() && fitting(Columns::Seeded) > on_strips {
        (
            Columns::Seeded,
            "Judged by the seeded card's columns, 1-10, 11-20 ... 81-90, which more of them fit."
                .to_owned(),
        )
    } else {
        (
            Columns::Strip,
            "Judged by strip columns: 1-9, 10-19 ... 80-90.".to_owned(),
        )
    }
}

/// Adds the tickets' faults to the report's `lines`. Returns whether each ticket is valid.
fn list_faults(file: &TicketFile, columns: Columns, lines: &mut Vec<String>) -> Vec<bool> {
    let (mut is_valid, mut listed) = (Vec::new(), Vec::new());
    // Each rule that is broken, with how often.
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for (index, ticket) in file.tickets().iter().enumerate() {
        let faults = faults::of(ticket, columns);
        is_valid.push(faults.is_empty());
        for fault in &faults {
            match counts.iter_mut().find(|(rule, _)| *rule == fault.rule()) {
                Some((_, count)) => *count += 1,
                None => counts.push((fault.rule(), 1)),
            }
        }
        if !faults.is_empty() && listed.len() < MOST_LISTED {
            listed.push(format!(
                "{}: {}.",
                capitalised(file.called(index)),
                joined(faults.iter().map(Fault::to_string), "; ")
            ));
        }
    }
    let unlisted = is_valid.iter().filter(|&&is_valid| !is_valid).count() - listed.len();
    lines.extend(listed);
    if unlisted > 0 {
        let counts = joined(
            counts
                .iter()
                .map(|(rule, count)| format!("{} of {rule}", counted(count, "case"))),
            ", ",
        );
        lines.push(format!(
            "... and {} more. In all: {counts}.",
            grouped(unlisted)
        ));
    }
    is_valid
}

/// Adds repeated tickets to the report's `lines`. Returns how many sets of numbers are repeated.
fn list_repeats(file: &TicketFile, lines: &mut Vec<String>) -> usize {
    const MOST_NAMED: usize = 5;
    // Each ticket's numbers become a set of 256 bits. Sorting the sets brings repeats together.
    let set = |ticket: &RawTicket| {
        let mut set = [0_u64; 4];
        for number in ticket.cells {
            set[usize::from(number / 64)] |= u64::from(number != 0) << (number % 64);
        }
        set
    };
    let mut sets: Vec<([u64; 4], usize)> = file.tickets().iter().map(set).zip(0..).collect();
    sets.sort_unstable();
    let mut repeats: Vec<_> = sets
        .chunk_by(|one, next| one.0 == next.0)
        .filter(|same| same.len() > 1)
        .collect();
    repeats.sort_unstable_by_key(|same| same[0].1);
    for same in repeats.iter().take(MOST_LISTED) {
        let mut names: Vec<String> = same
            .iter()
            .take(MOST_NAMED)
            .map(|&(_, index)| file.called(index))
            .collect();
        names.extend(
            (same.len() > MOST_NAMED).then(|| format!("{} more", grouped(same.len() - MOST_NAMED))),
        );
        let last = names.pop().unwrap_or_default();
        lines.push(format!(
            "{} and {last} hold the same numbers.",
            capitalised(names.join(", "))
        ));
    }
    if repeats.len() > MOST_LISTED {
        lines.push(format!(
            "... and {} more sets of numbers are repeated.",
            grouped(repeats.len() - MOST_LISTED)
        ));
    }
    repeats.len()
}
