//! From lines of entries to a card's cells: headings, a table's edges, and the order of columns.

use bingo::Rules;

use crate::bad_input::{BadInput, refuse};
use crate::formats::entries::Entry;
use crate::formats::numbering::{self, Counting};

pub const CELLS: usize = 24;
/// How many numbers come before the free centre.
pub const CENTRE: usize = 12;
pub const SIDE: usize = 5;
const NUMBERS_IN_ROWS: [usize; SIDE] = [5, 5, 4, 5, 5];

/// How many of the `lines` stand above the cells: titles, the columns' letters, and the card's own
/// number. A lone number is known to be no cell only if five full rows follow.
pub fn heading_length(lines: &[Vec<Entry>]) -> usize {
    let is_a_lone_number = |line: &[Entry]| {
        let filled = Vec::from_iter(line.iter().filter(|entry| **entry != Entry::Gap));
        matches!(filled[..], [Entry::Number(_) | Entry::Label(_)])
    };
    let (above, rows) = lines.split_at(lines.len().saturating_sub(SIDE));
    let is_whole = rows
        .iter()
        .map(|row| count_numbers(row))
        .eq(NUMBERS_IN_ROWS);
    if is_whole
        && above
            .iter()
            .all(|line| is_heading(line) || is_a_lone_number(line))
    {
        above.len()
    } else {
        lines.iter().take_while(|line| is_heading(line)).count()
    }
}

fn count_numbers(line: &[Entry]) -> usize {
    line.iter()
        .filter(|entry| matches!(entry, Entry::Number(1..)))
        .count()
}

/// Whether `line` is a title such as `Card 2`, or the columns' letters or numbers. A row with one
/// mistyped cell is not a heading.
fn is_heading(line: &[Entry]) -> bool {
    let is_prose = |entry: &Entry| match entry {
        Entry::Word(word) => word
            .chars()
            .find(|c| c.is_alphanumeric())
            .is_some_and(char::is_alphabetic),
        _ => false,
    };
    let numbers = line
        .iter()
        .filter(|entry| matches!(entry, Entry::Number(_)));
    let is_title = line.iter().any(is_prose) && numbers.count() < 4;
    // This cannot be a real row, since no card of either kind has the row 1 2 3 4 5.
    let numbers_the_columns = numbering::is_counting_row(line)
        && line.iter().filter(|entry| **entry != Entry::Gap).count() == SIDE;
    is_title || numbers_the_columns
}

/// Takes off what only introduces the numbers of a line: a bullet, `Row 2:`, or `Ann:` before a whole card.
pub fn drop_introduction(line: &mut Vec<Entry>) {
    let has_one = match &line[..] {
        [Entry::Word(bullet), Entry::Number(_), rest @ ..] if bullet == "-" => {
            // With four entries after it, the dash is the row's empty first cell, and not a bullet.
            rest.len() != SIDE - 2
        }
        [Entry::Word(row), Entry::Label(_), _, ..] => row.eq_ignore_ascii_case("row"),
        [Entry::Word(name), rest @ ..] => name.ends_with(':') && rest.len() >= CELLS,
        _ => false,
    };
    if has_one {
        line.remove(0);
    }
}

/// Where each of B, I, N, G and O stands, if `heading` has the five letters in another order.
pub fn column_order(heading: &[Entry]) -> Option<[usize; SIDE]> {
    let words: Vec<String> = heading
        .iter()
        .map(|entry| entry.to_string().to_uppercase())
        .collect();
    let letters: Vec<char> = match &words[..] {
        // BOING has the five letters, but it is a word, so it is taken for a title.
        [word] if word.len() == SIDE && word != "BOING" => word.chars().collect(),
        _ => words
            .iter()
            .filter_map(|word| word.parse().ok())
            .filter(|c| Rules::LETTERS.contains(c))
            .collect(),
    };
    let places = Rules::LETTERS
        .iter()
        .filter_map(|letter| letters.iter().position(|other| other == letter));
    let order: [usize; SIDE] = places.collect::<Vec<_>>().try_into().ok()?;
    (letters.len() == SIDE && !order.is_sorted()).then_some(order)
}

pub fn put_in_order(entries: &mut Vec<Entry>, order: [usize; SIDE]) {
    // The centre is under N, wherever that stands, and may have been left out.
    let centre = 2 * SIDE + order[2];
    if entries
        .get(centre)
        .is_some_and(|entry| matches!(entry, Entry::Number(1..)))
        && entries.len() <= CELLS
    {
        entries.insert(centre, Entry::Gap);
    }
    for row in entries.as_chunks_mut::<SIDE>().0 {
        *row = order.map(|place| row[place].clone());
    }
}

/// Removes the empty entries that bars or commas leave at the ends of lines. In a table, an empty
/// entry with something above or below it is a real cell, and stays.
pub fn trim_edges(lines: &mut [Vec<Entry>]) {
    let used = |line: &[Entry]| {
        let filled = |entry: &Entry| *entry != Entry::Gap;
        line.iter().position(filled).unwrap_or(0)
            ..line.iter().rposition(filled).map_or(0, |last| last + 1)
    };
    let is_table = lines.len() > 1 && lines.iter().all(|line| line.len() == lines[0].len());
    let columns = lines
        .iter()
        .map(|line| used(line))
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
    for line in lines {
        let kept = match &columns {
            Some(columns) if is_table => columns.clone(),
            _ if line.len() == SIDE && used(line) == (1..SIDE) => 0..SIDE,
            _ => used(line),
        };
        *line = line[kept].to_vec();
    }
}

/// Drops a first column that numbers the lines. Lines as wide as whole rows are left alone, since a
/// card's own first column may happen to count up.
pub fn drop_counting_column(lines: &mut [Vec<Entry>]) -> Result<(), BadInput> {
    let width = lines.first().map_or(0, Vec::len);
    let is_rows = width.is_multiple_of(SIDE) || width > CENTRE + 1;
    match numbering::counting(lines, 0) {
        Counting::FromTheStart if !is_rows => numbering::drop_first_column(lines),
        Counting::Roughly if width == 2 && lines.len() > 2 => {
            return Err(numbering::doubtful_column());
        }
        _ => {}
    }
    Ok(())
}

/// Refuses five rows that hold 24 numbers only because one row is too short and another too long.
pub fn check_rows(lines: &[Vec<Entry>]) -> Result<(), BadInput> {
    let counts = Vec::from_iter(lines.iter().map(|line| count_numbers(line)));
    let is_a_grid =
        counts.len() == SIDE && counts.iter().sum::<usize>() == CELLS && counts.contains(&SIDE);
    // With nothing for the centre, the numbers may also be written five to a line.
    let mut rows = (1..).zip(&counts).zip(NUMBERS_IN_ROWS);
    if is_a_grid
        && counts != [5, 5, 5, 5, 4]
        && lines.iter().any(|line| line.len() != SIDE)
        && let Some(((row, count), right)) = rows.find(|&((_, &count), right)| count != right)
    {
        refuse!(
            "row {row} has {count} numbers, and takes {right}: mend it, or put all 24 on one line"
        );
    }
    Ok(())
}

/// Joins the lines into one list of cells. An empty entry counts as a cell in a row of five or a
/// card of 25. Anywhere else it is only a doubled separator, and is dropped.
pub fn cells(mut lines: Vec<Vec<Entry>>) -> Vec<Entry> {
    // Twenty-four numbers may be written five to a line, with nothing for the centre.
    if let Some(last) = lines.last_mut() {
        while last.pop_if(|entry| *entry == Entry::Gap).is_some() {}
    }
    if lines.iter().map(Vec::len).sum::<usize>() != CELLS + 1 {
        for line in &mut lines {
            let gaps = line.iter().filter(|entry| **entry == Entry::Gap).count();
            if (line.len(), gaps) != (SIDE, 1) {
                line.retain(|entry| *entry != Entry::Gap);
            }
        }
    }
    lines.concat()
}
