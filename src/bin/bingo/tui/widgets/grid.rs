//! The one grid that draws every card, ticket and board.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::digits;
use super::text::middle;
use crate::tui::theme::Theme;

/// The size of a grid's cells, and whether lines run between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub cell: Size,
    pub ruled: bool,
}

impl Shape {
    pub const fn ruled(width: u16, height: u16) -> Self {
        Self { cell: Size::new(width, height), ruled: true }
    }

    pub const fn open(width: u16, height: u16) -> Self {
        Self { cell: Size::new(width, height), ruled: false }
    }

    /// The last of `shapes` that `fits`, or else the first.
    pub fn largest(shapes: &[Self], fits: impl Fn(Self) -> bool) -> Self {
        shapes.iter().copied().rfind(|&shape| fits(shape)).unwrap_or(shapes[0])
    }

    /// The size of a whole grid, with its border.
    pub const fn size(self, columns: u16, rows: u16) -> Size {
        let edges = 2 - self.ruled as u16;
        Size::new(columns * self.pitch().width + edges, rows * self.pitch().height + edges)
    }

    const fn pitch(self) -> Size {
        Size::new(self.cell.width + self.ruled as u16, self.cell.height + self.ruled as u16)
    }

    /// Draws a label over each column of a grid whose left edge is that of `row`.
    pub fn label_columns<'a>(self, labels: impl IntoIterator<Item = Span<'a>>, row: Rect, buf: &mut Buffer) {
        for (column, label) in (0..).zip(labels) {
            let over = Rect { x: row.x + 1 + column * self.pitch().width, width: self.cell.width, ..row };
            Line::from(label).centered().render(over, buf);
        }
    }
}

/// What one cell shows.
#[derive(Clone, Debug, Default)]
pub struct Tile {
    pub face: String,
    pub style: Style,
    /// Signs at its left and right, which set it apart without colour.
    pub sides: Option<[char; 2]>,
    /// Small print, shown if the cell has a line to spare.
    pub note: Option<String>,
}

impl Tile {
    pub fn new(face: impl ToString, style: Style) -> Self {
        Self { face: face.to_string(), style, ..Self::default() }
    }

    pub fn pointed(self) -> Self {
        Self { sides: Some(['»', '«']), ..self }
    }

    /// A number on a ticket or the board, as `calls` leave it.
    pub fn daubed(number: u8, calls: &[u8], uncalled: Style, theme: &Theme) -> Self {
        match number {
            _ if calls.last() == Some(&number) => Self::new(number, theme.newest).pointed(),
            _ if calls.contains(&number) => Self::new(number, theme.marked),
            _ => Self::new(number, uncalled),
        }
    }

    pub fn render(&self, area: Rect, buf: &mut Buffer) {
        let area = area.intersection(buf.area);
        if area.is_empty() {
            return;
        }
        buf.set_style(area, self.style);
        let room = area.inner(Margin::new((area.width / 7).max(1), u16::from(area.height > 4)));
        // Block digits need a margin, or a reversed cell would run into them.
        let face = match digits::big(&self.face, room.as_size()).filter(|_| area.height > 3) {
            Some(pixels) => {
                pixels
                    .render(Rect { height: room.height - (1 - room.height % 2), ..room }, buf, |_| self.style)
            }
            None => {
                let row = Rect { y: area.y + (area.height - 1) / 2, height: 1, ..area };
                // A lone digit stands under the units of its neighbours.
                let pad = if self.face.len() == 1 && area.width.is_multiple_of(2) { " " } else { "" };
                Line::from(format!("{pad}{}", self.face)).centered().render(row, buf);
                row
            }
        };
        // In a cell too narrow for them, the signs take the place of its rules.
        let edges = area.outer(Margin::new(u16::from(area.width < 4), 0)).intersection(buf.area);
        for (side, x) in self.sides.into_iter().flatten().zip([edges.left(), edges.right() - 1]) {
            buf[(x, face.y + face.height / 2)].set_char(side).set_style(Style::reset().patch(self.style));
        }
        if let Some(note) = self.note.as_deref().filter(|_| face.bottom() < area.bottom()) {
            let last_row = Rect { y: area.bottom() - 1, height: 1, ..area };
            Line::from(Span::styled(note, Style::new().not_bold().dim()))
                .right_aligned()
                .render(last_row, buf);
        }
    }
}

pub struct Grid<'a> {
    pub shape: Shape,
    pub border: Style,
    /// Set into the top border.
    pub title: Option<Span<'a>>,
}

impl Grid<'_> {
    pub const fn new(shape: Shape, border: Style) -> Self {
        Self { shape, border, title: None }
    }

    /// Draws so many `cells` in the middle of `area`, asking `tile` for each row and column.
    pub fn render(self, cells: Size, area: Rect, buf: &mut Buffer, tile: impl Fn(usize, usize) -> Tile) {
        let area = middle(area, self.shape.size(cells.width, cells.height)).intersection(buf.area);
        let pitch = self.shape.pitch();
        Block::bordered().border_type(BorderType::Rounded).border_style(self.border).render(area, buf);
        for at in area.positions().filter(|_| self.shape.ruled) {
            let (x, y) = (at.x - area.x, at.y - area.y);
            let edge = |at: u16, length: u16| (at == 0, at == length - 1);
            let rule = match (
                x % pitch.width == 0,
                y % pitch.height == 0,
                edge(x, area.width),
                edge(y, area.height),
            ) {
                (false, false, ..) | (.., (true, _) | (_, true), (true, _) | (_, true)) => continue,
                (true, false, ..) => '│',
                (false, true, ..) => '─',
                (.., (true, _), _) => '├',
                (.., (_, true), _) => '┤',
                (.., (true, _)) => '┬',
                (.., (_, true)) => '┴',
                _ => '┼',
            };
            buf[at].set_char(rule).set_style(self.border);
        }
        for (row, column) in
            (0..cells.height).flat_map(|row| (0..cells.width).map(move |column| (row, column)))
        {
            let Size { width, height } = self.shape.cell;
            let cell =
                Rect::new(area.x + 1 + column * pitch.width, area.y + 1 + row * pitch.height, width, height);
            tile(row.into(), column.into()).render(cell.intersection(area), buf);
        }
        if let Some(title) = self.title {
            let style = Style::reset().patch(title.style);
            Span::styled(format!(" {} ", title.content), style).render(area.inner(Margin::new(1, 0)), buf);
        }
    }
}
