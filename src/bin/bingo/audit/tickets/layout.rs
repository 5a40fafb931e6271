//! Which fields of a file's lines are cells. The first lines settle it for all the others.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cell::Cell;
use super::line::letters;
use super::rows::letter_rank;
use crate::bad_input::{BadInput, refuse};
use crate::text::{counted, quoted};

/// How many lines of cells are used to work out the layout.
pub const SAMPLE: usize = 200;
/// The most columns on either side of the cells, unless a heading names the cells.
const MOST_LABELS: usize = 30;
const SHAPES: &str = "a row has 9 cells or 5, with every blank written out, and a whole ticket 27, 25, or just its 15 numbers. Tickets that stand side by side must go one under another";

pub struct Layout {
    /// How many fields a line of cells has.
    pub fields: usize,
    /// The index of each cell's field, in reading order.
    pub places: Vec<usize>,
    /// The indices of the other fields.
    pub labels: Vec<usize>,
    /// The heading of each field. It is empty if the file has no headings.
    pub headings: Vec<String>,
}

impl Layout {
    /// Works out the layout from one or more `lines` that have the same number of fields, and their
    /// `headings`.
    pub fn of(lines: &[Vec<Cell>], headings: Vec<String>) -> Result<Self, BadInput> {
        let places: Vec<usize> = match named_places(&headings) {
            places if places.is_empty() => unnamed_places(lines)?.collect(),
            // Only a card's whole 24 or 25 cells can have a heading such as B more than once.
            places
                if !matches!(places.len(), 24 | 25)
                    && let Some(twice) = repeated(&places, &headings) =>
            {
                refuse!(
                    "its heading has {} more than once, so its tickets stand side by side: put them one under another",
                    quoted(&twice.to_uppercase())
                )
            }
            places if is_a_shape(places.len()) => places,
            places => refuse!(
                "its heading names {}: {SHAPES}",
                counted(places.len(), "cell")
            ),
        };
        let (fields, cells) = (lines[0].len(), BTreeSet::from_iter(&places));
        Ok(Self {
            fields,
            labels: (0..fields).filter(|field| !cells.contains(field)).collect(),
            places,
            headings,
        })
    }

    pub fn heading(&self, field: usize) -> &str {
        self.headings.get(field).map_or("", String::as_str)
    }

    /// Whether the cell with this `index` in a line may be a card's centre, and so hold a word.
    pub const fn may_be_centre(&self, index: usize) -> bool {
        self.places.len().is_multiple_of(5) && index % 5 == 2
    }

    /// Whether a line with these fields is a line of cells, sound or not.
    pub fn holds(&self, fields: &[Cell]) -> bool {
        let cells = self.places.iter().map(|&place| fields[place]);
        fields.len() == self.fields && cells.filter(|cell| cell.is_written()).count() >= 2
    }
}

/// Keeps only the `lines` with the commonest number of fields, so that a damaged one cannot decide the layout.
pub fn keep_the_commonest(lines: &mut Vec<Vec<Cell>>) {
    let count_of = |fields: usize| lines.iter().filter(|line| line.len() == fields).count();
    let lengths = lines.iter().map(|line| (count_of(line.len()), line.len()));
    if let Some((_, fields)) = lengths.max() {
        lines.retain(|line| line.len() == fields);
    }
}

/// A heading that stands over two of these `places`.
fn repeated<'a>(places: &[usize], headings: &'a [String]) -> Option<&'a String> {
    let mut seen = BTreeSet::new();
    places
        .iter()
        .map(|&place| &headings[place])
        .find(|&heading| !seen.insert(heading))
}

const fn is_a_shape(width: usize) -> bool {
    matches!(width, 5 | 9 | 15 | 24)
        || width > 0 && (width.is_multiple_of(27) || width.is_multiple_of(25))
}

/// The fields that the `headings` name as cells, in reading order: `B I N G O`, `B1` to `O5`,
/// `c1` to `c9`, `r1c1` to `r3c9` and the like.
fn named_places(headings: &[String]) -> Vec<usize> {
    let stems: Vec<String> = headings.iter().map(|heading| letters(heading)).collect();
    let numbers = |place: usize| -> Vec<usize> {
        let runs = headings[place].split(|c: char| !c.is_ascii_digit());
        runs.flat_map(str::parse).collect()
    };
    let alike =
        |place: usize, among: &[String]| among.iter().filter(|&stem| *stem == stems[place]).count();

    let mut places: Vec<usize> = (0..headings.len().min(27 + 2 * MOST_LABELS)).collect();
    if (0..5).all(|rank| stems.iter().any(|stem| letter_rank(stem) == Some(rank))) {
        places.retain(|&place| letter_rank(&stems[place]).is_some());
        // Rows are ordered by the number after the letter, or else by how often the letter has come before.
        let row = |place: usize| (numbers(place), alike(place, &stems[..place]));
        places.sort_by_key(|&place| (row(place), letter_rank(&stems[place])));
        return places;
    }
    places.retain(|&place| !numbers(place).is_empty() && alike(place, &stems) >= 5);
    if places.iter().all(|&place| stems[place] == stems[places[0]]) {
        places.sort_by_key(|&place| {
            let mut numbers = numbers(place);
            if ["cr", "colrow", "columnrow"].contains(&stems[place].as_str()) {
                numbers.reverse();
            }
            numbers
        });
    }
    places
}

/// Finds the cells when no heading names them. They must be adjacent, with only labels on either side. Of the
/// possible ranges, it takes the one that puts the most numbers in their proper columns.
fn unnamed_places(lines: &[Vec<Cell>]) -> Result<Range<usize>, BadInput> {
    let fields = lines[0].len();
    let is_label = |place: &usize| is_label(&Vec::from_iter(lines.iter().map(|line| line[*place])));
    let before = (0..fields).take(MOST_LABELS).take_while(is_label).count();
    let last_first = (0..fields).rev();
    let after = last_first.take(MOST_LABELS).take_while(is_label).count();
    let choices =
        (0..=before).flat_map(|start| (fields - after..=fields).map(move |end| start..end));
    // 15 or 24 cells are a list of a ticket's numbers, so some line must have them without a blank.
    let is_possible = |places: &Range<usize>| {
        let is_all_numbers =
            |line: &Vec<Cell>| line[places.clone()].iter().all(|cell| cell.is_number());
        is_a_shape(places.len())
            && (!matches!(places.len(), 15 | 24) || lines.iter().any(is_all_numbers))
    };
    // One long line has no other to show which fields are labels, so only words can be.
    let is_known = |places: &Range<usize>| {
        let mut labels = lines[0][..places.start]
            .iter()
            .chain(&lines[0][places.end..]);
        lines.len() > 1 || places.len() <= 27 || labels.all(|&cell| cell == Cell::Word)
    };
    let fit = |places: &Range<usize>| numbers_at_home(lines, &Vec::from_iter(places.clone()));
    let best = choices
        .filter(|places| is_possible(places) && is_known(places))
        .max_by_key(|places| (fit(places), places.len()));
    let cells = lines[0].iter().filter(|&&cell| cell != Cell::Word).count();
    best.ok_or_else(|| BadInput(format!("it has {}: {SHAPES}", counted(cells, "cell"))))
}

/// Whether a `column` holds labels and not cells: it is mostly words or long serials, is empty, or counts up.
fn is_label(column: &[Cell]) -> bool {
    let written = column.iter().filter(|&&cell| cell != Cell::Empty);
    let values: Vec<u8> = written
        .clone()
        .filter_map(|cell| cell.on_a_ticket())
        .collect();
    // From line to line, numbering stays the same, goes up, or starts again.
    let follows = |pair: &[u8]| pair[1] >= pair[0] || pair[1] <= 1 && pair[1] == values[0];
    match values[..] {
        _ if 2 * values.len() <= written.count() => true,
        // A single value cannot be seen to count, so it is a label only if it is 1 or too large for a ball.
        [only] => only == 1 || only > 90,
        _ => values.windows(2).all(follows),
    }
}

/// How many numbers stand in a column that can hold them, if the cells are in these `places`.
pub fn numbers_at_home(lines: &[Vec<Cell>], places: &[usize]) -> usize {
    let at_home = |line: &Vec<Cell>| {
        let numbers = places.iter().map(|&place| line[place].value() as usize);
        numbers
            .enumerate()
            .filter(|&(index, n)| is_at_home(n, index, places.len()))
            .count()
    };
    lines.iter().map(at_home).sum()
}

/// Whether `number` is in its proper column, as cell `index` of a line that has `width` cells.
fn is_at_home(number: usize, index: usize, width: usize) -> bool {
    (1..=90).contains(&number)
        && match width {
            15 => true,
            24 => (number - 1) / 15 == (index + usize::from(index >= 12)) % 5,
            _ if width == 9 || width.is_multiple_of(27) => {
                [number / 10, (number - 1) / 10].contains(&(index % 9))
            }
            _ => (number - 1) / 15 == index % 5,
        }
}
