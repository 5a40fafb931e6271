//! Where tickets go on a page.

use super::drawing::{Anchor, Canvas, Drawing, Point, Step};
use super::line::Line;
use super::ticket::TicketLayout;
use crate::bad_input::{BadInput, refuse};
use crate::tickets::{Face, HallRules, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

/// How many tickets go on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum PerPage {
    /// Two strips side by side
    #[value(name = "12")]
    Twelve,
    /// One strip
    #[value(name = "6")]
    Six,
    /// For 75-ball cards
    #[value(name = "4")]
    Four,
    /// Large print
    #[value(name = "2")]
    Two,
    /// One ticket
    #[value(name = "1")]
    One,
}

/// Half an inch, which home printers reach.
const MARGIN: f32 = 36.0;
/// Common inkjets cannot print the last 41 points of a sheet.
const FOOT_MARGIN: f32 = 44.0;
const FOOTER: f32 = 12.0;

#[derive(Clone, Copy)]
pub struct PageLayout {
    pub size: [f32; 2],
    pub ticket: TicketLayout,
    /// The top left corner of the first ticket.
    origin: Point,
    columns: usize,
    rows: usize,
}

impl PageLayout {
    /// Lays out a page, with `headroom` points left free above the tickets.
    pub fn new(
        rules: HallRules,
        paper: Paper,
        per_page: PerPage,
        headroom: f32,
    ) -> Result<Self, BadInput> {
        let [short, long] = match paper {
            Paper::A4 => [595.28, 841.89],
            Paper::Letter => [612.0, 792.0],
        };
        let (upright, sideways) = ([short, long], [long, short]);
        let (size, columns, rows, band) = match (rules, per_page) {
            (HallRules::Ninety, PerPage::Twelve) => (upright, 2, 6, 17.0),
            (HallRules::Ninety, PerPage::Six) => (upright, 1, 6, 18.0),
            (HallRules::Ninety, PerPage::Two) => (sideways, 1, 2, 32.0),
            (HallRules::Ninety, PerPage::One) => (sideways, 1, 1, 44.0),
            (HallRules::Ninety, PerPage::Four) => {
                refuse!("90-ball tickets go 12, 6, 2 or 1 to a page: choose one of those")
            }
            (HallRules::SeventyFive, PerPage::Twelve) => (upright, 4, 3, 14.0),
            (HallRules::SeventyFive, PerPage::Six) => (upright, 2, 3, 20.0),
            (HallRules::SeventyFive, PerPage::Four) => (upright, 2, 2, 22.0),
            (HallRules::SeventyFive, PerPage::Two) => (sideways, 2, 1, 28.0),
            (HallRules::SeventyFive, PerPage::One) => (upright, 1, 1, 38.0),
        };
        // On a landscape page, the edge that a printer cannot reach is at the left or the right.
        let side_margin = if size[0] > size[1] {
            FOOT_MARGIN
        } else {
            MARGIN
        };
        let mut slot = [
            (size[0] - 2.0 * side_margin) / columns as f32,
            (size[1] - MARGIN - FOOT_MARGIN - FOOTER - headroom) / rows as f32,
        ];
        // A lone ticket would be stretched out of shape, so it stands in the middle of its page.
        let spare = if (rules, rows) == (HallRules::Ninety, 1) {
            (slot[1] - slot[0] / 2.0).max(0.0)
        } else {
            0.0
        };
        slot[1] -= spare;
        Ok(Self {
            size,
            ticket: TicketLayout::new(rules, slot, band),
            origin: [side_margin, size[1] - MARGIN - headroom - spare / 2.0],
            columns,
            rows,
        })
    }

    pub const fn tickets_a_page(&self) -> usize {
        self.columns * self.rows
    }

    /// How wide the tickets stand, all together.
    pub fn width(&self) -> f32 {
        self.columns as f32 * self.ticket.size[0]
    }

    pub const fn origin(&self) -> Point {
        self.origin
    }

    /// Draws the `tickets` on the stamp `frame`, filling each column in turn so that a strip stays together.
    /// The `first` of them goes in the place with that index.
    pub fn tickets(&self, frame: usize, first: usize, tickets: &[(Id, Face)]) -> Drawing {
        let mut drawing = Drawing::default();
        for (index, (id, face)) in (first..).zip(tickets) {
            let corner = self.corner(index / self.rows, index % self.rows + 1);
            drawing.push(Step::Inset(corner, self.ticket.ticket(frame, *id, face)));
        }
        drawing
    }

    /// Draws dashed cutting lines round the columns that this many `tickets` fill.
    pub fn cut_round(&self, tickets: usize, drawing: &mut Drawing) {
        let columns = tickets.div_ceil(self.rows);
        let ([left, top], [right, bottom]) = (self.origin, self.corner(columns, self.rows));
        for [x, _] in (0..=columns).map(|column| self.corner(column, 0)) {
            drawing.line([x, top], [x, bottom]);
        }
        for [_, y] in (0..=self.rows).map(|row| self.corner(0, row)) {
            drawing.line([left, y], [right, y]);
        }
        stroke_dashed(drawing);
    }

    /// Dashes down the middle of the page.
    pub fn cut_in_two(&self, drawing: &mut Drawing) {
        let x = self.size[0] / 2.0;
        stroke_dashed(drawing.line([x, self.size[1] - MARGIN], [x, FOOT_MARGIN + FOOTER]));
    }

    /// The whole page, with a `footer` under the `drawing`.
    pub fn finish(&self, mut drawing: Drawing, footer: &str) -> Canvas {
        drawing.text(
            Line::plain(footer),
            6.5,
            Anchor::Centre,
            [self.size[0] / 2.0, FOOT_MARGIN + 4.0],
        );
        Canvas {
            size: self.size,
            drawing,
        }
    }

    /// Where the cut lines cross, counted from the top left.
    fn corner(&self, column: usize, row: usize) -> Point {
        [
            self.origin[0] + column as f32 * self.ticket.size[0],
            self.origin[1] - row as f32 * self.ticket.size[1],
        ]
    }
}

fn stroke_dashed(drawing: &mut Drawing) {
    drawing
        .push(Step::LineWidth(0.3))
        .push(Step::Dashes)
        .push(Step::Stroke);
}
