//! Where things go on a page, in points from its bottom left corner.

use bingo::{Ticket, TicketId};
use pdf_writer::{Content, Name};

use super::font::{self, Anchor};
use super::title::Title;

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
    /// Large print
    #[value(name = "2")]
    Two,
}

/// The name by which a page draws an empty ticket.
pub const FRAME: Name = Name(b"T");

/// Half an inch, which home printers reach.
const MARGIN: f32 = 36.0;
/// Common inkjets cannot print the last 41 points of a sheet.
const FOOT_MARGIN: f32 = 44.0;
const FOOTER: f32 = 12.0;
/// From a ticket's border to the line that it is cut along.
const TRIM: f32 = 6.0;

pub struct Layout {
    pub size: [f32; 2],
    side_margin: f32,
    columns: usize,
    rows: usize,
    /// A ticket with its trim.
    pub slot: [f32; 2],
    cell: [f32; 2],
    /// The height of the band that holds the title and the ID.
    band: f32,
}

impl Layout {
    pub fn new(paper: Paper, per_page: PerPage) -> Self {
        let [short, long] = match paper {
            Paper::A4 => [595.28, 841.89],
            Paper::Letter => [612.0, 792.0],
        };
        let (size, columns, rows, band) = match per_page {
            PerPage::Twelve => ([short, long], 2, 6, 17.0),
            PerPage::Six => ([short, long], 1, 6, 18.0),
            PerPage::Two => ([long, short], 1, 2, 32.0),
        };
        // Turned sideways, a sheet's foot is at its left or its right.
        let side_margin = if size[0] > size[1] {
            FOOT_MARGIN
        } else {
            MARGIN
        };
        let slot = [
            (size[0] - 2.0 * side_margin) / columns as f32,
            (size[1] - MARGIN - FOOT_MARGIN - FOOTER) / rows as f32,
        ];
        let cell = [
            (slot[0] - 2.0 * TRIM) / 9.0,
            (slot[1] - 2.0 * TRIM - band) / 3.0,
        ];
        Self {
            size,
            side_margin,
            columns,
            rows,
            slot,
            cell,
            band,
        }
    }

    pub const fn tickets_a_page(&self) -> usize {
        self.columns * self.rows
    }

    /// What all tickets share: the border, the grid and the title, which leaves room for `widest_id`.
    pub fn frame(&self, title: &Title, widest_id: TicketId) -> Content {
        let mut content = Content::new();
        let [right, top] = self.slot.map(|side| side - TRIM);
        let under_band = top - self.band;
        content.set_line_width(0.5);
        for x in (1..9).map(|column| TRIM + column as f32 * self.cell[0]) {
            content.move_to(x, TRIM).line_to(x, under_band);
        }
        for y in (1..3).map(|row| TRIM + row as f32 * self.cell[1]) {
            content.move_to(TRIM, y).line_to(right, y);
        }
        content.stroke().set_line_width(1.3);
        content.move_to(TRIM, under_band).line_to(right, under_band);
        rounded_box(&mut content, [TRIM, TRIM], [right, top], self.band / 3.0);
        content.stroke();

        let [left, middle] = [TRIM + self.inset(), self.band_middle()];
        let id_width = font::width(widest_id.to_string().as_bytes()) * self.id_size();
        let room = right - left - id_width - 2.0 * self.inset();
        let (lines, size) = title.fit(room, self.band - 3.0, self.band * 0.64);
        for (index, line) in lines.iter().enumerate() {
            let above = (lines.len() - 1) as f32 / 2.0 - index as f32;
            font::set(
                &mut content,
                line,
                size,
                Anchor::Left,
                [left, middle + above * size],
            );
        }
        content
    }

    /// A page of `tickets`, down each column in turn so that a strip stays in one piece.
    pub fn page(&self, tickets: &[(TicketId, Ticket)], footer: &str) -> Content {
        let mut content = Content::new();
        for (index, (id, ticket)) in tickets.iter().enumerate() {
            let [x, y] = self.corner(index / self.rows, index % self.rows + 1);
            content.save_state().transform([1.0, 0.0, 0.0, 1.0, x, y]);
            self.ticket(&mut content, *id, ticket);
            content.restore_state();
        }
        self.cut_lines(&mut content, tickets.len().div_ceil(self.rows));
        font::set(
            &mut content,
            footer.as_bytes(),
            6.5,
            Anchor::Centre,
            [self.size[0] / 2.0, FOOT_MARGIN + 4.0],
        );
        content
    }

    fn ticket(&self, content: &mut Content, id: TicketId, ticket: &Ticket) {
        content.x_object(FRAME);
        let id_end = [self.slot[0] - TRIM - self.inset(), self.band_middle()];
        font::set(
            content,
            id.to_string().as_bytes(),
            self.id_size(),
            Anchor::Right,
            id_end,
        );

        let size = (self.cell[0] * 0.66).min(self.cell[1] * 0.74);
        let mut blanks = Vec::new();
        for (row, numbers) in ticket.rows().into_iter().enumerate() {
            for (column, number) in numbers.into_iter().enumerate() {
                let centre = [
                    TRIM + (column as f32 + 0.5) * self.cell[0],
                    TRIM + (2.5 - row as f32) * self.cell[1],
                ];
                match number {
                    0 => blanks.push(centre),
                    _ => font::set(
                        content,
                        number.to_string().as_bytes(),
                        size,
                        Anchor::Centre,
                        centre,
                    ),
                }
            }
        }
        // A small diamond says that a cell is meant to be blank, for very little ink.
        let reach = (size / 9.0).round();
        for [x, y] in blanks.into_iter().map(|centre| centre.map(f32::round)) {
            content
                .move_to(x - reach, y)
                .line_to(x, y + reach)
                .line_to(x + reach, y)
                .line_to(x, y - reach)
                .close_path();
        }
        content.set_line_width(0.3).stroke();
    }

    fn cut_lines(&self, content: &mut Content, columns: usize) {
        let [left, top] = self.corner(0, 0);
        let [right, bottom] = self.corner(columns, self.rows);
        for [x, _] in (0..=columns).map(|column| self.corner(column, 0)) {
            content.move_to(x, top).line_to(x, bottom);
        }
        for [_, y] in (0..=self.rows).map(|row| self.corner(0, row)) {
            content.move_to(left, y).line_to(right, y);
        }
        content
            .set_line_width(0.3)
            .set_dash_pattern([3.0, 4.0], 0.0)
            .stroke();
    }

    /// Where the cut lines cross, counted from the top left.
    fn corner(&self, column: usize, row: usize) -> [f32; 2] {
        [
            self.side_margin + column as f32 * self.slot[0],
            self.size[1] - MARGIN - row as f32 * self.slot[1],
        ]
    }

    fn band_middle(&self) -> f32 {
        self.slot[1] - TRIM - self.band / 2.0
    }

    fn inset(&self) -> f32 {
        self.band * 0.4
    }

    fn id_size(&self) -> f32 {
        (self.band * 0.58).min(self.cell[0] * 0.32)
    }
}

fn rounded_box(
    content: &mut Content,
    [left, bottom]: [f32; 2],
    [right, top]: [f32; 2],
    radius: f32,
) {
    content
        .move_to(left, bottom)
        .line_to(right, bottom)
        .line_to(right, top - radius)
        .cubic_to_initial(right, top, right - radius, top)
        .line_to(left + radius, top)
        .cubic_to_initial(left, top, left, top - radius)
        .close_path();
}
