//! One cell of a card, a ticket or a board.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::digits::BigDigits;
use super::text::{middle, row_of};
use crate::tui::theme::Theme;

/// How a face takes up its cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// The style fills the cell, and digits are blocks if there is room with a margin.
    #[default]
    Cell,
    /// Digits are blocks, with no margin above or below.
    Large,
    /// Digits are never blocks.
    Small,
    /// The style stops short of the cell's edges, so that neighbours do not run together.
    Snug,
}

#[derive(Clone, Debug, Default)]
pub struct Tile {
    fit: Fit,
    face: String,
    style: Style,
    sides: Option<[char; 2]>,
}

impl Tile {
    pub fn new(face: impl ToString, style: Style) -> Self {
        Self {
            face: face.to_string(),
            style,
            ..Self::default()
        }
    }

    /// The 0 of a marked cell. A large one would be only an empty box, and outshine the numbers left.
    pub fn zero(style: Style) -> Self {
        Self::new(0, style).fit(Fit::Small)
    }

    /// A number on a ticket or the board, as `calls` leave it.
    pub fn daubed(number: u8, calls: &[u8], uncalled: Style, theme: &Theme) -> Self {
        if calls.last() == Some(&number) {
            Self::new(number, theme.newest).pointed()
        } else if calls.contains(&number) {
            Self::new(number, theme.marked)
        } else {
            Self::new(number, uncalled)
        }
    }

    /// Adds signs at its left and right, which set it apart without colour.
    pub fn between(self, left: char, right: char) -> Self {
        Self {
            sides: Some([left, right]),
            ..self
        }
    }

    pub fn without_signs(self) -> Self {
        Self {
            sides: None,
            ..self
        }
    }

    pub fn pointed(self) -> Self {
        self.between('»', '«')
    }

    /// Where there is no colour, adds the signs of a number that has won.
    pub fn won(self, theme: &Theme) -> Self {
        if theme.has_colour {
            self
        } else {
            self.between('=', '=')
        }
    }

    pub fn fit(self, fit: Fit) -> Self {
        Self { fit, ..self }
    }

    /// Draws the face, in blocks if there is room. Returns the rows and the width that it takes.
    fn render_face(&self, area: Rect, buf: &mut Buffer) -> Rect {
        // Block digits get a margin where there is room, or a reversed cell would run into them.
        let mut room = area.inner(Margin::new(
            if area.width < 9 { 0 } else { area.width / 7 },
            u16::from(area.height > 4 && self.fit == Fit::Cell),
        ));
        if (self.fit == Fit::Large || self.fit == Fit::Cell && area.height >= 3)
            && let Some(digits) = BigDigits::fit(&self.face, room.as_size())
        {
            // An odd height keeps the spare row below the digits.
            room.height -= 1 - room.height % 2;
            let face = middle(room, digits.size());
            digits.render(face, buf);
            return face;
        }
        let row = row_of(area, (area.height - 1) / 2);
        // A lone digit stands under the units of its neighbours.
        let pad = if self.face.len() == 1 && area.width.is_multiple_of(2) {
            " "
        } else {
            ""
        };
        Line::from(format!("{pad}{}", self.face))
            .centered()
            .render(row, buf);
        Rect { width: 2, ..row }
    }
}

impl Widget for Tile {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let area = area.intersection(buf.area);
        if area.is_empty() {
            return;
        }
        if self.fit == Fit::Snug {
            let face = Span::styled(format!("{:>2}", self.face), self.style);
            let end = |half| {
                Span::styled(
                    if area.width < 4 { "" } else { half },
                    self.style.not_reversed().not_underlined(),
                )
            };
            return Line::from(vec![end("▐"), face, end("▌")]).render(area, buf);
        }
        buf.set_style(area, self.style);
        let face = self.render_face(area, buf);
        if let Some([left, right]) = self.sides {
            // In a cell too narrow for them, the signs take the place of the lines beside it.
            let edges = area
                .outer(Margin::new(u16::from(area.width < face.width + 2), 0))
                .intersection(buf.area);
            for (side, x) in [(left, edges.left()), (right, edges.right() - 1)] {
                buf[(x, face.y + face.height / 2)]
                    .set_char(side)
                    .set_style(Style::reset().patch(self.style));
            }
        }
    }
}
