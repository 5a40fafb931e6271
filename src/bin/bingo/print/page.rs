//! Where things go on a page, in points from its bottom left corner.

use bingo::Rules;
use pdf_writer::{Content, Name};

use super::font::{self, Anchor};
use super::title::Title;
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
    /// For 75-ball cards
    #[value(name = "1")]
    One,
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
    rules: HallRules,
    side_margin: f32,
    columns: usize,
    rows: usize,
    /// A ticket with its trim.
    pub slot: [f32; 2],
    /// How many cells a ticket has across and down. A card's letters count as a row.
    grid: [usize; 2],
    cell: [f32; 2],
    /// The height of the band that holds the title and the ID.
    band: f32,
}

impl Layout {
    pub fn new(rules: HallRules, paper: Paper, per_page: PerPage) -> Result<Self, BadInput> {
        let [short, long] = match paper {
            Paper::A4 => [595.28, 841.89],
            Paper::Letter => [612.0, 792.0],
        };
        let (upright, sideways) = ([short, long], [long, short]);
        let (size, columns, rows, band) = match (rules, per_page) {
            (HallRules::Ninety, PerPage::Twelve) => (upright, 2, 6, 17.0),
            (HallRules::Ninety, PerPage::Six) => (upright, 1, 6, 18.0),
            (HallRules::Ninety, PerPage::Two) => (sideways, 1, 2, 32.0),
            (HallRules::Ninety, _) => {
                refuse!("90-ball tickets go 12, 6 or 2 to a page: choose one of those")
            }
            (HallRules::SeventyFive, PerPage::Six) => (upright, 2, 3, 20.0),
            (HallRules::SeventyFive, PerPage::Four) => (upright, 2, 2, 22.0),
            (HallRules::SeventyFive, PerPage::Two) => (sideways, 2, 1, 28.0),
            (HallRules::SeventyFive, PerPage::One) => (upright, 1, 1, 38.0),
            (HallRules::SeventyFive, _) => {
                refuse!("75-ball cards go 6, 4, 2 or 1 to a page: choose one of those")
            }
        };
        let (across, down) = rules.grid();
        let grid = [across, down + usize::from(rules == HallRules::SeventyFive)];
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
            (slot[0] - 2.0 * TRIM) / grid[0] as f32,
            (slot[1] - 2.0 * TRIM - band) / grid[1] as f32,
        ];
        Ok(Self {
            size,
            rules,
            side_margin,
            columns,
            rows,
            slot,
            grid,
            cell,
            band,
        })
    }

    pub const fn tickets_a_page(&self) -> usize {
        self.columns * self.rows
    }

    /// What all tickets share: the border, the grid and the title, which leaves room for `widest_id`.
    pub fn frame(&self, title: &Title, widest_id: Id) -> Content {
        let mut content = Content::new();
        let [right, top] = self.slot.map(|side| side - TRIM);
        let under_band = top - self.band;
        content.set_line_width(0.5);
        for x in (1..self.grid[0]).map(|column| TRIM + column as f32 * self.cell[0]) {
            content.move_to(x, TRIM).line_to(x, under_band);
        }
        for y in (1..self.grid[1]).map(|row| TRIM + row as f32 * self.cell[1]) {
            content.move_to(TRIM, y).line_to(right, y);
        }
        content.stroke().set_line_width(1.3);
        content.move_to(TRIM, under_band).line_to(right, under_band);
        rounded_box(&mut content, [TRIM, TRIM], [right, top], self.band / 3.0);
        content.stroke();

        if self.rules == HallRules::SeventyFive {
            self.letters_and_centre(&mut content);
        }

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

    /// B I N G O in white on a dark row, and the free centre.
    fn letters_and_centre(&self, content: &mut Content) {
        let bottom = TRIM + 5.0 * self.cell[1];
        content
            .set_fill_gray(0.2)
            .rect(TRIM, bottom, self.slot[0] - 2.0 * TRIM, self.cell[1])
            .fill_nonzero();
        content.set_fill_gray(1.0);
        for (column, letter) in Rules::LETTERS.into_iter().enumerate() {
            font::set(
                content,
                &[letter as u8],
                self.number_size() * 1.1,
                Anchor::Centre,
                self.centre(0, column),
            );
        }
        content.set_fill_gray(0.0);
        font::set(
            content,
            b"FREE",
            self.cell[0] * 0.28,
            Anchor::Centre,
            self.centre(3, 2),
        );
    }

    /// The middle of the cell at `row` and `column` of the grid.
    fn centre(&self, row: usize, column: usize) -> [f32; 2] {
        [
            TRIM + (column as f32 + 0.5) * self.cell[0],
            TRIM + ((self.grid[1] - row) as f32 - 0.5) * self.cell[1],
        ]
    }

    fn number_size(&self) -> f32 {
        (self.cell[0] * 0.66).min(self.cell[1] * 0.74)
    }

    /// A page of `tickets`, down each column in turn so that a strip stays in one piece.
    pub fn page(&self, tickets: &[(Id, Face)], footer: &str) -> Content {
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

    fn ticket(&self, content: &mut Content, id: Id, ticket: &Face) {
        content.x_object(FRAME);
        let id_end = [self.slot[0] - TRIM - self.inset(), self.band_middle()];
        font::set(
            content,
            id.to_string().as_bytes(),
            self.id_size(),
            Anchor::Right,
            id_end,
        );

        let size = self.number_size();
        let first_row = self.grid[1] - ticket.rows().len();
        let mut blanks = Vec::new();
        for (row, numbers) in (first_row..).zip(ticket.rows()) {
            for (column, number) in numbers.iter().enumerate() {
                let centre = self.centre(row, column);
                match number {
                    0 if self.rules == HallRules::SeventyFive => {}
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
        if blanks.is_empty() {
            return;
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
