//! Cells in rows and columns: a card, a ticket or a board.

use bingo::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::text::{middle, row_of};
use super::tile::Tile;
use crate::tickets::{Face, HallRules};
use crate::tui::spots::{Spot, Spots};
use crate::tui::theme::Theme;

/// The size of a grid's cells, and which lines run between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub cell: Size,
    /// Whether lines part the rows.
    pub ruled: bool,
    has_column_lines: bool,
}

impl Shape {
    pub const fn ruled(width: u16, height: u16) -> Self {
        Self {
            ruled: true,
            ..Self::columns(width, height)
        }
    }

    /// With lines between the columns only, which take no rows.
    pub const fn columns(width: u16, height: u16) -> Self {
        Self {
            has_column_lines: true,
            ..Self::open(width, height)
        }
    }

    /// With lines between the rows only, which leaves the cells wider.
    pub const fn rows(width: u16, height: u16) -> Self {
        Self {
            ruled: true,
            ..Self::open(width, height)
        }
    }

    pub const fn open(width: u16, height: u16) -> Self {
        Self {
            cell: Size::new(width, height),
            ruled: false,
            has_column_lines: false,
        }
    }

    /// The last of `shapes` that `fits`, or else the first.
    pub fn largest(shapes: &[Self], fits: impl Fn(Self) -> bool) -> Self {
        shapes
            .iter()
            .copied()
            .rfind(|&shape| fits(shape))
            .unwrap_or(shapes[0])
    }

    /// The size of a whole grid, with its border.
    pub const fn size(self, columns: u16, rows: u16) -> Size {
        Size::new(
            columns * self.pitch().width + 2 - self.has_column_lines as u16,
            rows * self.pitch().height + 2 - self.ruled as u16,
        )
    }

    /// The size of [`Grid::ticket`].
    pub const fn ticket_size(self, rules: HallRules) -> Size {
        match rules {
            HallRules::Ninety => self.size(9, 3),
            HallRules::SeventyFive => self.size(5, 6),
        }
    }

    /// From one cell to the next.
    const fn pitch(self) -> Size {
        Size::new(
            self.cell.width + self.has_column_lines as u16,
            self.cell.height + self.ruled as u16,
        )
    }

    /// Where the cell at `row` and `column` is, in a grid that fills `area`.
    const fn cell_in(self, area: Rect, row: u16, column: u16) -> Rect {
        let (x, y) = (
            area.x + 1 + column * self.pitch().width,
            area.y + 1 + row * self.pitch().height,
        );
        Rect::new(x, y, self.cell.width, self.cell.height)
    }
}

/// A row of labels, one over each column of a grid with the same left edge.
pub struct ColumnLabels<'a> {
    shape: Shape,
    labels: Vec<Span<'a>>,
}

impl<'a> ColumnLabels<'a> {
    pub fn new(shape: Shape, labels: impl IntoIterator<Item = Span<'a>>) -> Self {
        Self {
            shape,
            labels: labels.into_iter().collect(),
        }
    }
}

impl Widget for ColumnLabels<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        for (column, label) in (0..).zip(self.labels) {
            let Rect { x, width, .. } = self.shape.cell_in(area, 0, column);
            Line::from(label)
                .centered()
                .render(Rect { x, width, ..area }.intersection(area), buf);
        }
    }
}

/// Rows of tiles in a rounded border.
pub struct Grid<'a> {
    shape: Shape,
    rows: Vec<Vec<Tile>>,
    border: Style,
    title: Option<Span<'a>>,
}

impl<'a> Grid<'a> {
    /// So many `cells`, with the `tile` for each row and column.
    pub fn new(shape: Shape, cells: Size, tile: impl Fn(usize, usize) -> Tile) -> Self {
        let row = |row| {
            (0..cells.width.into())
                .map(|column| tile(row, column))
                .collect()
        };
        Self {
            shape,
            rows: (0..cells.height.into()).map(row).collect(),
            border: Style::new(),
            title: None,
        }
    }

    /// A ticket or a card under its letters, with the `tile` for each of its numbers.
    pub fn ticket(shape: Shape, face: &Face, theme: &Theme, tile: impl Fn(u8) -> Tile) -> Self {
        let is_card = matches!(face, Face::Card(_));
        let cell = |&number: &u8| match number {
            0 if is_card => Tile::new("FREE", theme.marked),
            0 if shape.has_column_lines => Tile::default(),
            // With no lines to show the columns, the blanks do.
            0 => Tile::new("··", theme.faint),
            number => tile(number),
        };
        let letters = is_card.then(|| {
            Rules::LETTERS
                .map(|letter| Tile::new(letter, theme.accent))
                .to_vec()
        });
        let rows = letters
            .into_iter()
            .chain(face.rows().map(|row| row.iter().map(cell).collect()));
        Self {
            shape,
            rows: rows.collect(),
            border: Style::new(),
            title: None,
        }
    }

    pub fn border(self, border: Style) -> Self {
        Self { border, ..self }
    }

    /// Sets a title into the top border.
    pub fn title(self, title: Span<'a>) -> Self {
        Self {
            title: Some(title),
            ..self
        }
    }

    /// Boxes every second row and every second column, which draws each line between
    /// the cells once. Where lines meet, ratatui joins them.
    fn render_rules(&self, cells: Size, area: Rect, buf: &mut Buffer) {
        let pitch = self.shape.pitch();
        let block = self.block().merge_borders(MergeStrategy::Fuzzy);
        for row in (1..cells.height).step_by(2).filter(|_| self.shape.ruled) {
            let row = Rect {
                y: area.y + row * pitch.height,
                height: pitch.height + 1,
                ..area
            };
            (&block).render(row.intersection(area), buf);
        }
        for column in (1..cells.width)
            .step_by(2)
            .filter(|_| self.shape.has_column_lines)
        {
            let column = Rect {
                x: area.x + column * pitch.width,
                width: pitch.width + 1,
                ..area
            };
            (&block).render(column.intersection(area), buf);
        }
    }

    fn block(&self) -> Block<'static> {
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.border)
    }
}

/// Draws it in the middle of the area.
impl Widget for Grid<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        self.render_as_card(0, area, buf);
    }
}

impl Grid<'_> {
    /// Draws it in the middle of the area, and gives its cells as those of the `card` with this index.
    pub fn render_as_card(self, card: usize, area: Rect, buf: &mut Buffer) -> Spots {
        let cells = Size::new(
            self.rows.first().map_or(0, Vec::len) as u16,
            self.rows.len() as u16,
        );
        let area = middle(area, self.shape.size(cells.width, cells.height)).intersection(buf.area);
        self.block().render(area, buf);
        self.render_rules(cells, area, buf);
        let mut spots = Spots::new();
        for (row, tiles) in self.rows.into_iter().enumerate() {
            for (column, tile) in tiles.into_iter().enumerate() {
                let place = self
                    .shape
                    .cell_in(area, row as u16, column as u16)
                    .intersection(area);
                tile.render(place, buf);
                spots.push((place, Spot::Cell { card, row, column }));
            }
        }
        if let Some(title) = self.title {
            // The lines between the columns stop short of a top border that has words in it.
            let top = row_of(area, 0).inner(Margin::new(1, 0));
            Span::styled("─".repeat(area.width.into()), self.border)
                .render(top.intersection(area), buf);
            let title = Span::styled(
                format!(" {} ", title.content),
                Style::reset().patch(title.style),
            );
            title.render(area.inner(Margin::new(1, 0)), buf);
        }
        spots
    }
}
