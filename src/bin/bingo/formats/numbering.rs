//! The numbering of a list, which must never be read as its numbers.

use super::entries::Entry;
use crate::bad_input::{BadInput, refuse};

/// Takes out labels such as `1)`, `2.` and `[3]`, and says whether there were any.
/// Where they number nothing, as at the end of `(10, 11)`, they become plain numbers.
pub fn drop_labels(lines: &mut Vec<Vec<Entry>>) -> Result<bool, BadInput> {
    let is_numbered = starts_with_label(lines.iter().flatten())
        || lines.iter().any(|line| starts_with_label(line.iter()));
    if !is_numbered {
        for entry in lines.iter_mut().flatten() {
            if let Entry::Label(number) = *entry {
                *entry = Entry::Number(number);
            }
        }
        return Ok(false);
    }
    check_labels(lines)?;
    for line in lines.iter_mut() {
        line.retain(|entry| !matches!(entry, Entry::Label(_)));
    }
    lines.retain(|line| !line.is_empty());
    Ok(true)
}

/// Whether a label comes first, and then something for it to number.
fn starts_with_label<'a>(entries: impl Iterator<Item = &'a Entry>) -> bool {
    let mut is_label = entries
        .filter(|entry| **entry != Entry::Gap)
        .map(|entry| matches!(entry, Entry::Label(_)));
    (is_label.next(), is_label.next()) == (Some(true), Some(false))
}

/// Labels that skip or run backwards mean that the list is not whole, or not in order.
fn check_labels(lines: &[Vec<Entry>]) -> Result<(), BadInput> {
    const CURE: &str = "number every entry from 1 up, or take the numbering out";
    // Each label, with how many entries follow it.
    let mut labels: Vec<(u64, u64)> = Vec::new();
    for entry in lines.iter().flatten() {
        match (entry, labels.last_mut()) {
            (Entry::Gap, _) => {}
            (Entry::Label(label), _) => labels.push(((*label).into(), 0)),
            (_, Some((_, entries))) => *entries += 1,
            (_, None) => refuse!("only part of the list is numbered: {CURE}"),
        }
    }
    if let Some((first @ 2.., _)) = labels.first() {
        refuse!("the numbering starts at {first}: {CURE}");
    }
    if let Some((label, _)) = labels.iter().find(|(_, entries)| *entries == 0) {
        refuse!("nothing follows the numbering at {label}: {CURE}");
    }
    for (&(label, entries), &(next, _)) in labels.iter().zip(labels.iter().skip(1)) {
        // A label counts either the lines or the entries.
        if next != label + 1 && next != label + entries {
            refuse!("the numbering goes from {label} to {next}: {CURE}");
        }
    }
    Ok(())
}

/// How a column of numbers runs down the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// Like any other numbers.
    No,
    /// Up by one on every line, from 0 or 1.
    FromTheStart,
    /// Mostly by one, but from elsewhere, downwards or with a skip.
    Roughly,
}

/// How the `column` runs, in lines that have more than one.
pub fn counting(lines: &[Vec<Entry>], column: usize) -> Counting {
    let number = |line: &Vec<Entry>| Some(i64::from(line.get(column)?.number().ok()?));
    let Some(numbers) = lines.iter().map(number).collect::<Option<Vec<i64>>>() else {
        return Counting::No;
    };
    if lines.len() < 2 || lines[0].len() < 2 {
        return Counting::No;
    }
    let steps = lines.len() - 1;
    let steps_of = |step: i64| {
        numbers
            .windows(2)
            .filter(|pair| pair[1] - pair[0] == step)
            .count()
    };
    if numbers[0] <= 1 && steps_of(1) == steps {
        Counting::FromTheStart
    } else if 2 * steps_of(1).max(steps_of(-1)) > steps {
        Counting::Roughly
    } else {
        Counting::No
    }
}

pub fn drop_first_column(lines: &mut [Vec<Entry>]) {
    for line in lines {
        line.drain(..line.len().min(1));
    }
}

/// The refusal of a column that could be numbering as well as numbers.
pub fn doubtful_column() -> BadInput {
    BadInput(
        "a column counts by ones, so it may be numbering: take it out, or put all the numbers on one line"
            .to_owned(),
    )
}
