use std::fmt;

use super::judge::Way;
use crate::generator::card::Card;
use crate::generator::set::NumberSet;

/// One of the 13 ways to win on a 5x5 card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(Shape);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Row(usize),
    Column(usize),
    Falling,
    Rising,
    Corners,
}

impl Pattern {
    /// The rows, the columns, the two diagonals and the four corners, in that order.
    pub fn all() -> impl Iterator<Item = Self> {
        let lines = (0..5).map(Shape::Row).chain((0..5).map(Shape::Column));
        lines
            .chain([Shape::Falling, Shape::Rising, Shape::Corners])
            .map(Self)
    }

    /// Whether it takes in the cell at `row` and `column`, counted from 0.
    pub fn covers(self, row: usize, column: usize) -> bool {
        row < 5
            && column < 5
            && match self.0 {
                Shape::Row(index) => row == index,
                Shape::Column(index) => column == index,
                Shape::Falling => row == column,
                Shape::Rising => row + column == 4,
                Shape::Corners => row.is_multiple_of(4) && column.is_multiple_of(4),
            }
    }

    /// The numbers that it takes on `card`.
    pub fn numbers(self, card: &Card) -> NumberSet {
        let cells = card.rows().into_iter().flatten().enumerate();
        cells
            .filter(|&(index, number)| number != 0 && self.covers(index / 5, index % 5))
            .map(|(_, number)| number)
            .collect()
    }
}

/// `row 1`, `column 2`, `diagonal` or `four corners`.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Shape::Row(index) => write!(f, "row {}", index + 1),
            Shape::Column(index) => write!(f, "column {}", index + 1),
            Shape::Falling | Shape::Rising => f.write_str("diagonal"),
            Shape::Corners => f.write_str("four corners"),
        }
    }
}

impl Card {
    /// The patterns that are complete once the balls in `called` are out.
    pub fn wins(&self, called: NumberSet) -> Vec<Pattern> {
        Pattern::all()
            .filter(|pattern| Way::all(pattern.numbers(self)).to_go(called) == 0)
            .collect()
    }

    /// The numbers of which any one would complete a pattern.
    pub fn needs(&self, called: NumberSet) -> NumberSet {
        Pattern::all()
            .map(|pattern| pattern.numbers(self) - called)
            .filter(|missing| missing.len() == 1)
            .flat_map(NumberSet::iter)
            .collect()
    }
}
