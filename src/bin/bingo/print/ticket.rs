//! Where things go on one ticket.

use bingo::Rules;

use super::drawing::{Anchor, Canvas, Drawing, Ink, Point, Step};
use super::line::Line;
use super::title::Title;
use crate::tickets::{Face, HallRules, Id};

/// From a ticket's border to the line that it is cut along.
pub const TRIM: f32 = 6.0;

#[derive(Clone, Copy)]
pub struct TicketLayout {
    rules: HallRules,
    /// The size of a ticket, including its trim.
    pub size: [f32; 2],
    /// How many cells it has across and down. A card's letters count as a row.
    grid: [usize; 2],
    cell: [f32; 2],
    /// The height of the band that holds the title and the ID.
    band: f32,
}

impl TicketLayout {
    pub fn new(rules: HallRules, size: [f32; 2], band: f32) -> Self {
        let (across, down) = rules.grid();
        let grid = [across, down + usize::from(rules == HallRules::SeventyFive)];
        let cell = [
            (size[0] - 2.0 * TRIM) / grid[0] as f32,
            (size[1] - 2.0 * TRIM - band) / grid[1] as f32,
        ];
        Self {
            rules,
            size,
            grid,
            cell,
            band,
        }
    }

    /// What all tickets share: the border, the grid, any `tint` behind them, and the title,
    /// which leaves room for `widest_id`.
    pub fn frame(&self, title: &Title, widest_id: Id, tint: Option<Ink>) -> Canvas {
        let mut drawing = Drawing::default();
        let [right, top] = self.size.map(|side| side - TRIM);
        let under_band = top - self.band;
        if let Some(tint) = tint {
            self.border(drawing.push(Step::Ink(tint)))
                .push(Step::Fill)
                .push(Step::Ink(Ink::BLACK));
        }
        drawing.push(Step::LineWidth(0.5));
        for x in (1..self.grid[0]).map(|column| TRIM + column as f32 * self.cell[0]) {
            drawing.line([x, TRIM], [x, under_band]);
        }
        for y in (1..self.grid[1]).map(|row| TRIM + row as f32 * self.cell[1]) {
            drawing.line([TRIM, y], [right, y]);
        }
        drawing.push(Step::Stroke).push(Step::LineWidth(1.3));
        drawing.line([TRIM, under_band], [right, under_band]);
        self.border(&mut drawing).push(Step::Stroke);

        if self.rules == HallRules::SeventyFive {
            self.letters_and_centre(&mut drawing);
        }

        let [left, middle] = [TRIM + self.inset(), self.band_middle()];
        let id_width = Line::plain(widest_id).width() * self.id_size();
        let room = right - left - id_width - 2.0 * self.inset();
        let (lines, size) = title.fit(room, self.band - 3.0, self.band * 0.64);
        for (index, line) in lines.iter().enumerate() {
            let above = (lines.len() - 1) as f32 / 2.0 - index as f32;
            drawing.text(
                line.clone(),
                size,
                Anchor::Left,
                [left, middle + above * size],
            );
        }
        Canvas {
            size: self.size,
            drawing,
        }
    }

    /// Draws one ticket's ID and numbers over the stamp with the index `frame`.
    pub fn ticket(&self, frame: usize, id: Id, face: &Face) -> Drawing {
        let mut drawing = Drawing::default();
        let id_end = [self.size[0] - TRIM - self.inset(), self.band_middle()];
        drawing.push(Step::Stamp(frame)).text(
            Line::plain(id),
            self.id_size(),
            Anchor::Right,
            id_end,
        );

        let size = self.number_size();
        let first_row = self.grid[1] - face.rows().len();
        let mut blanks = Vec::new();
        for (row, numbers) in (first_row..).zip(face.rows()) {
            for (column, &number) in numbers.iter().enumerate() {
                let centre = self.centre(row, column);
                if number != 0 {
                    drawing.text(Line::plain(number), size, Anchor::Centre, centre);
                } else if self.rules == HallRules::Ninety {
                    blanks.push(centre.map(f32::round));
                }
            }
        }
        // A small diamond says that a cell is meant to be blank, for very little ink.
        let reach = (size / 9.0).round();
        for &[x, y] in &blanks {
            drawing.polygon(&[
                [x - reach, y],
                [x, y + reach],
                [x + reach, y],
                [x, y - reach],
            ]);
        }
        if !blanks.is_empty() {
            drawing.push(Step::LineWidth(0.3)).push(Step::Stroke);
        }
        drawing
    }

    /// A box with its top corners rounded.
    fn border<'a>(&self, drawing: &'a mut Drawing) -> &'a mut Drawing {
        let ([right, top], radius) = (self.size.map(|side| side - TRIM), self.band / 3.0);
        drawing
            .line([TRIM, TRIM], [right, TRIM])
            .push(Step::LineTo([right, top - radius]))
            .push(Step::CurveTo([right, top], [right - radius, top]))
            .push(Step::LineTo([TRIM + radius, top]))
            .push(Step::CurveTo([TRIM, top], [TRIM, top - radius]))
            .push(Step::Close)
    }

    /// B I N G O in white on a dark row, and the free centre.
    fn letters_and_centre(&self, drawing: &mut Drawing) {
        let row = Step::Box(
            [TRIM, TRIM + 5.0 * self.cell[1]],
            [self.size[0] - 2.0 * TRIM, self.cell[1]],
        );
        drawing
            .push(Step::Ink(Ink::Grey(0.2)))
            .push(row)
            .push(Step::Fill)
            .push(Step::Ink(Ink::WHITE));
        for (column, letter) in Rules::LETTERS.into_iter().enumerate() {
            drawing.text(
                Line::plain(letter),
                self.number_size() * 1.1,
                Anchor::Centre,
                self.centre(0, column),
            );
        }
        drawing.push(Step::Ink(Ink::BLACK)).text(
            Line::plain("FREE"),
            self.cell[0] * 0.28,
            Anchor::Centre,
            self.centre(3, 2),
        );
    }

    /// The middle of the cell at `row` and `column` of the grid.
    fn centre(&self, row: usize, column: usize) -> Point {
        [
            TRIM + (column as f32 + 0.5) * self.cell[0],
            TRIM + ((self.grid[1] - row) as f32 - 0.5) * self.cell[1],
        ]
    }

    fn number_size(&self) -> f32 {
        (self.cell[0] * 0.66).min(self.cell[1] * 0.74)
    }

    fn band_middle(&self) -> f32 {
        self.size[1] - TRIM - self.band / 2.0
    }

    fn inset(&self) -> f32 {
        self.band * 0.4
    }

    fn id_size(&self) -> f32 {
        (self.band * 0.58).min(self.cell[0] * 0.32)
    }
}
