//! 3x9 tickets, alone or as whole strips side by side.

use std::ops::RangeInclusive;

use bingo::{Batch, Ticket, TicketId};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;

use super::grid::{Grid, Shape, Tile};
use super::text::middle;
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;

const SHAPES: [Shape; 5] =
    [Shape::open(4, 1), Shape::ruled(3, 1), Shape::ruled(4, 1), Shape::ruled(6, 3), Shape::open(10, 4)];

/// Draws `ticket` in the middle of `area`, asking `tile` how each number looks.
pub fn ticket(ticket: &Ticket, grid: Grid, area: Rect, buf: &mut Buffer, tile: impl Fn(u8) -> Tile) {
    let is_open = !grid.shape.ruled;
    let rows = ticket.rows();
    grid.render(Size::new(9, 3), area, buf, |row, column| match rows[row][column] {
        0 if is_open => Tile::new(" ·", Style::new().dim()),
        0 => Tile::default(),
        number => tile(number),
    });
}

/// How strips are laid out in an area.
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    area: Rect,
    shape: Shape,
    /// How many of a strip's tickets stand side by side: one as on paper, or two.
    abreast: u16,
}

impl Sheet {
    /// The largest tickets that let the `wanted` strips fit, or as many as can.
    pub fn new(area: Rect, wanted: u32) -> Self {
        let sheets = SHAPES.iter().flat_map(|&shape| [2, 1].map(|abreast| Self { area, shape, abreast }));
        // Of equals the last wins, which is the larger.
        sheets.max_by_key(|sheet| sheet.room().min(wanted)).expect("there are shapes")
    }

    /// How many strips it shows.
    pub fn strips(self) -> u32 {
        self.room().max(1)
    }

    fn room(self) -> u32 {
        let [across, down] = self.fitting();
        u32::from(across) * u32::from(down)
    }

    /// How many strips fit across and down.
    fn fitting(self) -> [u16; 2] {
        let pitch = self.pitch();
        [self.area.width / pitch.width, (self.area.height + 1) / pitch.height]
    }

    /// From one strip to the next.
    const fn pitch(self) -> Size {
        let ticket = self.shape.size(9, 3);
        Size::new(self.abreast * (ticket.width + 2), 6 / self.abreast * ticket.height + 1)
    }

    /// Draws as many of `strips` as fit, asking for each ticket's `title` and each number's `tile`.
    pub fn render(
        self,
        strips: Batch,
        buf: &mut Buffer,
        theme: &Theme,
        title: impl Fn(TicketId) -> Span<'static>,
        tile: impl Fn(u8) -> Tile,
    ) {
        let shown = strips.count().min(self.strips()) as u16;
        let across = self.fitting()[0].clamp(1, shown);
        let (pitch, size) = (self.pitch(), self.shape.size(9, 3));
        let all =
            middle(self.area, Size::new(across * pitch.width - 2, shown.div_ceil(across) * pitch.height - 1));
        for (index, strip) in (0..shown).zip(strips.strips()) {
            for (place, (id, numbers)) in (0..).zip(strip.tickets()) {
                let x = all.x + index % across * pitch.width + place % self.abreast * (size.width + 2);
                let y = all.y + index / across * pitch.height + place / self.abreast * size.height;
                let area = Rect::new(x, y, size.width, size.height).intersection(self.area);
                let title = title(id);
                // A coloured title lights the whole border.
                let border = title.style.fg.map_or(theme.faint, |colour| Style::new().fg(colour));
                ticket(numbers, Grid { shape: self.shape, border, title: Some(title) }, area, buf, &tile);
            }
        }
    }
}

/// A move through a run of strips.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    Strips(i32),
    Pages(i32),
    First,
    Last,
}

impl Move {
    pub fn keymap() -> Keymap<Self> {
        use KeyCode::{Down, End, Home, Left, PageDown, PageUp, Right, Up};
        let [back, on] = [Self::Strips(-1), Self::Strips(1)];
        Keymap::new()
            .keys(
                "←→",
                [(Left, back), (Up, back), (Right, on), (Down, on)],
                "strip",
                "go back or on a strip, as do ↑ and ↓",
            )
            .keys(
                "PgUp PgDn",
                [(PageUp, Self::Pages(-1)), (PageDown, Self::Pages(1))],
                "",
                "go back or on ten strips",
            )
            .keys(
                "Home End",
                [(Home, Self::First), (End, Self::Last)],
                "",
                "go to the first strip, or the last",
            )
    }

    /// Where it leads from `strip`, staying `within` the run.
    pub fn from(self, strip: u32, within: RangeInclusive<u32>) -> u32 {
        let target = match self {
            Self::Strips(step) => strip.saturating_add_signed(step),
            Self::Pages(step) => strip.saturating_add_signed(10 * step),
            Self::First => u32::MIN,
            Self::Last => u32::MAX,
        };
        target.clamp(*within.start(), *within.end())
    }
}
