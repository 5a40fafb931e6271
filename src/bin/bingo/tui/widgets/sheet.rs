//! Whole strips side by side.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;

use super::grid::{Grid, Shape};
use super::text::middle;
use super::tile::Tile;
use crate::tickets::{Face, HallRules, Id};
use crate::tui::spots::Spots;
use crate::tui::theme::Theme;

/// From the smallest. Each has a width in which its size of digits stands in the middle. Large digits
/// come only with a margin at each side, since without one a row of them runs together.
const SHAPES: [Shape; 6] = [
    Shape::open(4, 1),
    Shape::rows(4, 1),
    Shape::ruled(4, 1),
    Shape::ruled(6, 1),
    Shape::ruled(9, 3),
    Shape::ruled(9, 4),
];

/// Large digits with no margin, which only colour keeps apart.
const TIGHT: Shape = Shape::ruled(7, 3);

/// A card's cells must be wide enough for FREE.
const CARD_SHAPES: [Shape; 5] = [
    Shape::columns(4, 1),
    Shape::ruled(4, 1),
    Shape::ruled(6, 1),
    Shape::ruled(9, 3),
    Shape::ruled(9, 4),
];

/// The columns between two tickets.
const GAP: u16 = 1;

/// How strips are laid out in a space of some size.
#[derive(Clone, Copy, Debug)]
pub struct SheetLayout {
    rules: HallRules,
    space: Size,
    shape: Shape,
    /// How many of a strip's tickets stand side by side: as on paper, or more.
    pub abreast: u16,
}

impl SheetLayout {
    /// The largest tickets that let the `wanted` strips fit, or as many of them as can.
    pub fn new(rules: HallRules, space: Size, wanted: u32) -> Self {
        let (shapes, abreast): (&[Shape], &[u16]) = match rules {
            HallRules::Ninety => (&SHAPES, &[2, 1]),
            HallRules::SeventyFive => (&CARD_SHAPES, &[6, 3, 2]),
        };
        let layouts = shapes.iter().flat_map(|&shape| {
            abreast.iter().map(move |&abreast| Self {
                rules,
                space,
                shape,
                abreast,
            })
        });
        // Among equals `max_by_key` takes the last, which has the largest tickets.
        let best = layouts.max_by_key(|layout| layout.fitting().area().min(wanted));
        // If no whole strip fits, the smallest tickets show the most of one.
        let smallest = Self {
            rules,
            space,
            shape: shapes[0],
            abreast: abreast[abreast.len() - 2],
        };
        best.filter(|layout| layout.fitting().area() > 0)
            .unwrap_or(smallest)
    }

    /// The same strip in large digits with no margin, if this layout has small ones and those would fit.
    pub fn tight(self) -> Option<Self> {
        let tight = Self {
            shape: TIGHT,
            abreast: 2,
            ..self
        };
        let is_larger = self.rules == HallRules::Ninety && self.shape.cell.height == 1;
        (is_larger && tight.fitting().area() > 0).then_some(tight)
    }

    /// How many columns a ticket's title may have.
    pub const fn title_room(self) -> usize {
        self.shape.ticket_size(self.rules).width as usize - 4
    }

    pub const fn strip_size(self) -> Size {
        Size::new(self.pitch().width - GAP, self.pitch().height - 1)
    }

    /// How many strips it shows.
    pub fn strips(self) -> u32 {
        self.fitting().area().max(1)
    }

    /// How many strips fit across and down.
    const fn fitting(self) -> Size {
        let pitch = self.pitch();
        Size::new(
            (self.space.width + GAP) / pitch.width,
            (self.space.height + 1) / pitch.height,
        )
    }

    /// From one strip to the next.
    const fn pitch(self) -> Size {
        let ticket = self.shape.ticket_size(self.rules);
        Size::new(
            self.abreast * (ticket.width + GAP),
            6 / self.abreast * ticket.height + 1,
        )
    }
}

/// As many of the `strips` as the `layout` shows.
pub struct Sheet<'a> {
    pub layout: SheetLayout,
    /// Each has six tickets at most.
    pub strips: Vec<Vec<(Id, Face)>>,
    /// What stands in a ticket's top border. If that has a colour, so has the whole border.
    pub title: &'a dyn Fn(Id) -> Span<'static>,
    pub tile: &'a dyn Fn(Id, u8) -> Tile,
    pub theme: &'a Theme,
}

impl Sheet<'_> {
    /// Gives the tickets' cells, with each ticket's place in its strip, from 0, as its card.
    pub fn render(self, area: Rect, buf: &mut Buffer) -> Spots {
        let SheetLayout {
            rules,
            shape,
            abreast,
            ..
        } = self.layout;
        let shown = self.strips.len().clamp(1, self.layout.strips() as usize) as u16;
        let across = self.layout.fitting().width.clamp(1, shown);
        let (pitch, size) = (self.layout.pitch(), shape.ticket_size(rules));
        let all = middle(
            area,
            Size::new(
                across * pitch.width - GAP,
                shown.div_ceil(across) * pitch.height - 1,
            ),
        );
        let mut spots = Spots::new();
        for (index, strip) in (0..shown).zip(self.strips) {
            for (place, (id, ticket)) in (0..).zip(strip) {
                let x = all.x + index % across * pitch.width + place % abreast * (size.width + GAP);
                let y = all.y + index / across * pitch.height + place / abreast * size.height;
                let title = (self.title)(id);
                let border = title
                    .style
                    .fg
                    .map_or(self.theme.faint, |colour| Style::new().fg(colour));
                let grid =
                    Grid::ticket(shape, &ticket, self.theme, |number| (self.tile)(id, number))
                        .border(border)
                        .title(title);
                let ticket = Rect::new(x, y, size.width, size.height).intersection(area);
                spots.extend(grid.render_as_card(place.into(), ticket, buf));
            }
        }
        spots
    }
}
