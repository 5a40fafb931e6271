//! Whole strips side by side.

use bingo::{Batch, TicketId};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::grid::{Grid, Shape};
use super::text::middle;
use super::tile::Tile;
use crate::tui::theme::Theme;

const SHAPES: [Shape; 5] = [
    Shape::open(4, 1),
    Shape::ruled(3, 1),
    Shape::ruled(4, 1),
    Shape::ruled(6, 3),
    Shape::open(10, 4),
];

/// How strips are laid out in a space of some size.
#[derive(Clone, Copy, Debug)]
pub struct SheetLayout {
    space: Size,
    shape: Shape,
    /// How many of a strip's tickets stand side by side: one as on paper, or two.
    abreast: u16,
}

impl SheetLayout {
    /// The largest tickets that let the `wanted` strips fit, or as many of them as can.
    pub fn new(space: Size, wanted: u32) -> Self {
        let layouts = SHAPES.iter().flat_map(|&shape| {
            [2, 1].map(|abreast| Self {
                space,
                shape,
                abreast,
            })
        });
        // Among equals `max_by_key` takes the last, which has the largest tickets.
        layouts
            .max_by_key(|layout| layout.fitting().area().min(wanted))
            .expect("there are shapes")
    }

    /// How many strips it shows.
    pub fn strips(self) -> u32 {
        self.fitting().area().max(1)
    }

    /// How many strips fit across and down.
    const fn fitting(self) -> Size {
        let pitch = self.pitch();
        Size::new(
            self.space.width / pitch.width,
            (self.space.height + 1) / pitch.height,
        )
    }

    /// From one strip to the next.
    const fn pitch(self) -> Size {
        let ticket = self.shape.size(9, 3);
        Size::new(
            self.abreast * (ticket.width + 2),
            6 / self.abreast * ticket.height + 1,
        )
    }
}

/// As many of the `strips` as the `layout` shows.
pub struct Sheet<'a> {
    pub layout: SheetLayout,
    pub strips: Batch,
    /// What stands in a ticket's top border. If that has a colour, so has the whole border.
    pub title: &'a dyn Fn(TicketId) -> Span<'static>,
    pub tile: &'a dyn Fn(u8) -> Tile,
    pub theme: &'a Theme,
}

impl Widget for Sheet<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let SheetLayout { shape, abreast, .. } = self.layout;
        let shown = self.strips.count().min(self.layout.strips()) as u16;
        let across = self.layout.fitting().width.clamp(1, shown);
        let (pitch, size) = (self.layout.pitch(), shape.size(9, 3));
        let all = middle(
            area,
            Size::new(
                across * pitch.width - 2,
                shown.div_ceil(across) * pitch.height - 1,
            ),
        );
        for (index, strip) in (0..shown).zip(self.strips.strips()) {
            for (place, (id, ticket)) in (0..).zip(strip.tickets()) {
                let x = all.x + index % across * pitch.width + place % abreast * (size.width + 2);
                let y = all.y + index / across * pitch.height + place / abreast * size.height;
                let title = (self.title)(id);
                let border = title
                    .style
                    .fg
                    .map_or(self.theme.faint, |colour| Style::new().fg(colour));
                let grid = Grid::ticket(shape, ticket, self.tile)
                    .border(border)
                    .title(title);
                grid.render(
                    Rect::new(x, y, size.width, size.height).intersection(area),
                    buf,
                );
            }
        }
    }
}
