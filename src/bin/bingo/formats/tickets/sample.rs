//! Finds the cells among the fields of a file's first lines.

use std::ops::{Range, RangeInclusive};

use super::cell::Cell;
use super::fields::Field;

/// The words in a heading over a column that holds no cells.
const LABEL_HEADINGS: [&str; 14] = [
    "id", "serial", "ticket", "card", "strip", "series", "sheet", "page", "book", "row", "no",
    "name", "price", "index",
];

/// How many numbers a list may have, and still be one ticket's.
pub const LIST: RangeInclusive<usize> = 13..=17;

/// The share of numbers that must be in their right columns, for cells to be taken as found.
const GOOD_FIT: f64 = 0.7;

/// The first runs of a file that are of its usual length.
pub struct Sample<'a> {
    pub runs: Vec<&'a [Field<'a>]>,
    /// The heading over each place in a run, if there are headings.
    pub headings: &'a [String],
}

impl Sample<'_> {
    /// Which places in a run of this `length` are cells. The others must all look like labels,
    /// and where that leaves a choice, the numbers' own columns decide.
    pub fn cells(&self, length: usize) -> Option<Range<usize>> {
        let widths = [length, 27, 25, 24, 15, 9, 5]
            .into_iter()
            .filter(|&width| is_a_shape(width) && width <= length);
        let windows = widths.flat_map(|width| {
            (0..=(length - width).min(8)).map(move |before| before..before + width)
        });
        let mut best: Option<(Range<usize>, f64)> = None;
        for cells in windows.filter(|cells| self.may_be_cells(cells, length)) {
            let fit = self.fit(&cells);
            let leaves_out_only_edges = (0..cells.start)
                .chain(cells.end..length)
                .all(|place| self.is_edge(place));
            if cells.len() == length && fit >= GOOD_FIT {
                return Some(cells);
            }
            if (leaves_out_only_edges || fit >= GOOD_FIT)
                && best.as_ref().is_none_or(|&(_, best)| fit > best)
            {
                best = Some((cells, fit));
            }
        }
        let broken_lists =
            Some(0..length).filter(|cells| LIST.contains(&length) && self.has_no_blanks(cells));
        best.map(|(cells, _)| cells).or(broken_lists)
    }

    fn may_be_cells(&self, cells: &Range<usize>, length: usize) -> bool {
        let is_named = |place: usize| {
            self.headings
                .get(place)
                .is_some_and(|heading| names_a_label(heading))
        };
        let is_a_label = |place| {
            self.is_edge(place) || is_named(place) || counts(self.column(place), cells.len() >= 24)
        };
        // A line or two say too little of a column to drop a last cell on.
        let is_after = |place| {
            self.is_edge(place) || is_named(place) || self.runs.len() > 2 && is_a_label(place)
        };
        let is_all_named = cells.clone().all(is_named);
        (0..cells.start).all(is_a_label)
            && (cells.end..length).all(is_after)
            && (is_all_named || !cells.clone().any(is_named))
            && (!matches!(cells.len(), 15 | 24) || self.has_no_blanks(cells))
    }

    /// The share of the numbers in these `cells` that stand in a column which can hold them.
    fn fit(&self, cells: &Range<usize>) -> f64 {
        let is_home = |place: usize, number: usize| match cells.len() {
            15 => number <= 90,
            24 => (number - 1) / 15 == (place + usize::from(place >= 12)) % 5,
            width if width.is_multiple_of(9) => {
                [number / 10, (number - 1) / 10].contains(&(place % 9))
            }
            _ => (number - 1) / 15 == place % 5,
        };
        let numbers = self
            .runs
            .iter()
            .flat_map(|run| run[cells.clone()].iter().enumerate())
            .filter(|(_, field)| field.cell.is_number());
        let at_home = numbers
            .clone()
            .filter(|(place, field)| is_home(*place, field.cell.value().into()))
            .count();
        at_home as f64 / numbers.count().max(1) as f64
    }

    fn column(&self, place: usize) -> impl Iterator<Item = Cell> {
        self.runs.iter().map(move |run| run[place].cell)
    }

    fn is_edge(&self, place: usize) -> bool {
        self.column(place).all(|cell| cell == Cell::Empty)
    }

    /// A stray blank is let through, as a broken ticket.
    fn has_no_blanks(&self, cells: &Range<usize>) -> bool {
        let blanks = cells
            .clone()
            .flat_map(|place| self.column(place))
            .filter(|cell| !cell.is_number());
        blanks.count() < self.runs.len().div_ceil(2)
    }
}

const fn is_a_shape(width: usize) -> bool {
    matches!(width, 5 | 9 | 15 | 24)
        || width > 0 && (width.is_multiple_of(27) || width.is_multiple_of(25))
}

fn names_a_label(heading: &str) -> bool {
    heading
        .split(|c: char| !c.is_alphanumeric())
        .any(|word| LABEL_HEADINGS.contains(&word))
        && !heading.contains(|c: char| c.is_ascii_digit())
}

/// Whether a `column` goes as numbering does: the same again, one more, or back to the start.
/// Before whole tickets, where no cell could be extra, it `may_jump`.
fn counts(column: impl Iterator<Item = Cell>, may_jump: bool) -> bool {
    let values: Vec<u8> = column
        .filter(|&cell| cell != Cell::Empty)
        .map(Cell::value)
        .collect();
    let follows = |pair: &[u8]| {
        pair[1] == pair[0]
            || pair[0].checked_add(1) == Some(pair[1])
            || pair[1] <= 1 && pair[1] == values[0].min(1)
            || may_jump && pair[1] > pair[0]
    };
    values.windows(2).all(follows)
        && values.iter().filter(|&&value| value == 0).count() <= values.len().div_ceil(2)
}
