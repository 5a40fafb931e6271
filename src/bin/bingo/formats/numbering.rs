//! The numbering of a list, which must never be read as its numbers.

use super::entries::Entry;
use crate::bad_input::{BadInput, refuse};

/// Takes out labels such as `1)`, `2.` and `[3]`, and says whether the list was numbered. If it was
/// not, anything that looks like a label, such as the `11)` in `(10, 11)`, becomes a plain number.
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

/// Whether the first entry is a label and the second is not.
fn starts_with_label<'a>(entries: impl Iterator<Item = &'a Entry>) -> bool {
    let mut is_label = entries
        .filter(|entry| **entry != Entry::Gap)
        .map(|entry| matches!(entry, Entry::Label(_)));
    (is_label.next(), is_label.next()) == (Some(true), Some(false))
}

/// Refuses labels that skip or run backwards, since the list must then be incomplete or out of order.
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
    /// The numbers do not look like numbering.
    No,
    /// Up by one on every line, from 0 or 1.
    FromTheStart,
    /// Nearly like numbering: it starts elsewhere, runs downwards, skips, or counts entries as in 1, 6, 11.
    Roughly,
}

/// Whether the `column` looks like numbering. Lines of one entry above the table are ignored.
pub fn counting(lines: &[Vec<Entry>], column: usize) -> Counting {
    // A number alone above a table may be its title.
    let titles = lines.iter().take_while(|line| line.len() < 2).count();
    let table = &lines[titles..];
    let number = |line: &Vec<Entry>| Some(i64::from(line.get(column)?.number().ok()?));
    let numbers = table
        .iter()
        .map(number)
        .collect::<Option<Vec<i64>>>()
        .unwrap_or_default();
    let steps: Vec<i64> = numbers.windows(2).map(|pair| pair[1] - pair[0]).collect();
    if steps.is_empty() {
        return Counting::No;
    }
    let is_from_the_start = numbers[0] <= 1;
    let steps_of = |size: i64| steps.iter().filter(|&&step| step == size).count();
    // Each line may be numbered by its first entry, as in 1, 6, 11.
    let counts_entries = steps
        .iter()
        .zip(table)
        .all(|(&step, line)| step == line.len() as i64 - 1);
    if is_from_the_start && steps_of(1) == steps.len() && titles == 0 {
        Counting::FromTheStart
    } else if 2 * steps_of(1).max(steps_of(-1)) > steps.len() || is_from_the_start && counts_entries
    {
        Counting::Roughly
    } else {
        Counting::No
    }
}

/// Whether `line` is just 0, 1, 2 ... or 1, 2, 3 ..., as over the columns of a table.
pub fn is_counting_row(line: &[Entry]) -> bool {
    let numbers = line
        .iter()
        .filter(|entry| **entry != Entry::Gap)
        .map(|entry| entry.number().ok());
    let numbers: Vec<u32> = numbers.collect::<Option<_>>().unwrap_or_default();
    numbers.len() > 2
        && numbers[0] <= 1
        && numbers
            .iter()
            .copied()
            .eq((numbers[0]..).take(numbers.len()))
}

pub fn drop_first_column(lines: &mut [Vec<Entry>]) {
    for line in lines {
        line.drain(..line.len().min(1));
    }
}

/// The refusal of a column that could be numbering as well as numbers.
pub fn doubtful_column() -> BadInput {
    BadInput("a column or a row counts up, so it may be numbering: take it out, or put all the numbers on one line".to_owned())
}
