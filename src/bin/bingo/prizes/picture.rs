//! Sets of places drawn as text, such as `x...x/...../x...x`, and the ways to place one.

use bingo::NumberSet;

use crate::bad_input::{BadInput, refuse};
use crate::text::{counted, joined, quoted};
use crate::tickets::HallRules;

/// A row has five places, on a ticket as on a card.
const WIDTH: usize = 5;
/// The place of a card's free centre.
pub const CENTRE: u8 = 12;

/// A row and a column.
type Mark = (usize, usize);

pub struct Picture {
    marks: Vec<Mark>,
    /// How many rows a ticket has.
    rows: usize,
}

/// Where else a picture counts, besides where it is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Freedom {
    pub anywhere: bool,
    pub any_way_up: bool,
}

impl Picture {
    /// Reads a picture. If it may stand `anywhere`, it can be smaller than the ticket.
    pub fn read(text: &str, rules: HallRules, anywhere: bool) -> Result<Self, BadInput> {
        let rows = rules.grid().1;
        let cure = format!(
            "a {rules} picture is {rows} rows of five, each x or a dot, with / between the rows"
        );
        let lines: Vec<&str> = text.split('/').map(str::trim).collect();
        let mut marks = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            // Phones and word processors make one character of three dots.
            let line = line.replace('…', "...");
            if let Some(stray) = line.chars().find(|c| !"xX.".contains(*c)) {
                refuse!(
                    "the picture has {} in it: {cure}",
                    quoted(&stray.to_string())
                );
            }
            if line.len() > WIDTH || line.len() < WIDTH && !anywhere {
                refuse!(
                    "row {} of the picture has {}: {cure}",
                    row + 1,
                    counted(line.len(), "cell")
                );
            }
            marks.extend(
                line.match_indices(['x', 'X'])
                    .map(|(column, _)| (row, column)),
            );
        }
        if lines.len() > rows || lines.len() < rows && !anywhere {
            refuse!("the picture has {}: {cure}", counted(lines.len(), "row"));
        }
        Ok(Self { marks, rows })
    }

    /// The places of each way to put it on a ticket, without repeats.
    pub fn placements(&self, freedom: Freedom) -> Vec<NumberSet> {
        let mut turns = vec![self.marks.clone()];
        if freedom.any_way_up {
            let turned =
                |turn: &dyn Fn(Mark) -> Mark| self.marks.iter().copied().map(turn).collect();
            let (bottom, right) = (self.rows - 1, WIDTH - 1);
            turns.push(turned(&|(row, column)| (bottom - row, right - column)));
            // A quarter turn fits a 90-ball ticket only if the picture is small and may be moved.
            if self.rows == WIDTH || freedom.anywhere {
                turns.insert(1, turned(&|(row, column)| (column, bottom - row)));
                turns.push(turned(&|(row, column)| (right - column, row)));
            }
        }
        let mut placements = Vec::new();
        for marks in turns {
            let all = if freedom.anywhere {
                self.shifts(&marks)
            } else {
                vec![places(marks.into_iter())]
            };
            for placement in all {
                if !placements.contains(&placement) {
                    placements.push(placement);
                }
            }
        }
        placements
    }

    fn shifts(&self, marks: &[Mark]) -> Vec<NumberSet> {
        let top = marks.iter().map(|&(row, _)| row).min().unwrap_or(0);
        let left = marks.iter().map(|&(_, column)| column).min().unwrap_or(0);
        let mut shifts = Vec::new();
        for (down, across) in (0..self.rows * WIDTH).map(|place| (place / WIDTH, place % WIDTH)) {
            let moved = marks
                .iter()
                .map(|&(row, column)| (row - top + down, column - left + across));
            if moved
                .clone()
                .all(|(row, column)| row < self.rows && column < WIDTH)
            {
                shifts.push(places(moved));
            }
        }
        shifts
    }
}

fn places(marks: impl Iterator<Item = Mark>) -> NumberSet {
    marks
        .map(|(row, column)| (row * WIDTH + column) as u8)
        .collect()
}

/// The text that [`Picture::read`] takes.
pub fn write(places: NumberSet, rules: HallRules) -> String {
    let cell = |place: usize| {
        if places.contains(place as u8) {
            'x'
        } else {
            '.'
        }
    };
    let row = |row: usize| String::from_iter((0..WIDTH).map(|column| cell(row * WIDTH + column)));
    joined((0..rules.grid().1).map(row), "/")
}
