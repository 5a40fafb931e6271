//! A 5x5 card under its player's name, with lines and frames drawn over its rules.

use bingo::{Pattern, Rules};
use ratatui::buffer::Buffer;
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::after::banner::BANNER_ROWS;
use super::ways::cursor::Cursor;
use super::widgets::balls_size;
use crate::duel::seat::Seat;
use crate::duel::ways::Way;
use crate::tui::spots::Spots;
use crate::tui::theme::Theme;
use crate::tui::widgets::grid::{Grid, Shape};
use crate::tui::widgets::text::middle;
use crate::tui::widgets::tile::Tile;

/// Each is even in width for digits of text, and odd for the smallest in blocks.
const SHAPES: [Shape; 7] = [
    Shape::ruled(4, 1),
    Shape::ruled(6, 1),
    Shape::ruled(9, 3),
    Shape::ruled(9, 4),
    Shape::ruled(11, 5),
    Shape::ruled(13, 5),
    Shape::ruled(18, 7),
];

/// What stands for a hidden card is this wide.
pub const HIDDEN_WIDTH: u16 = 17;

/// The least room between the cards, which the words of a result need.
const CENTRE: u16 = 24;

/// The largest cells that leave room for all else on the table. If the rival's card `is_hidden`,
/// only its narrow panel needs room.
pub fn card_shape(way: Way, rules: Rules, is_hidden: bool, area: Rect) -> Shape {
    let other_rows = (6 + balls_size(rules, area.width).height).max(1 + BANNER_ROWS.start());
    Shape::largest(&SHAPES, |shape| {
        let card = shape.size(5, 5);
        let rival = if is_hidden { HIDDEN_WIDTH } else { card.width };
        let ball = if way.nature().counts_lines {
            0
        } else {
            4 * shape.cell.width - 4
        };
        card.width + ball.max(CENTRE) + rival <= area.width
            && card.height + other_rows <= area.height
    })
}

/// The name and the letters take the top two rows. Without room for them, the name is set into the border.
pub struct PlayerCard<'a> {
    pub name: Line<'a>,
    pub shape: Shape,
    pub colour: Style,
    /// The tile for each row and column.
    pub tile: &'a dyn Fn(usize, usize) -> Tile,
    /// How many of the letters are lit, in a game that lights them.
    pub lit_letters: Option<usize>,
    /// The look of those letters and of the whole lines.
    pub lit: Style,
    /// The cells of each of these are joined into one bar.
    pub whole_lines: &'a [Pattern],
    /// The cells of each of these are joined by a stroke.
    pub near_lines: &'a [Pattern],
    /// The frames to draw round cells.
    pub frames: &'a [(Cursor, BorderType)],
    pub theme: &'a Theme,
}

impl PlayerCard<'_> {
    pub fn render(self, seat: Seat, area: Rect, buf: &mut Buffer) -> Spots {
        let theme = self.theme;
        let size = self.shape.size(5, 5);
        let mut card = Grid::new(self.shape, Size::new(5, 5), self.tile).border(self.colour);
        let heading = u16::from(area.height >= size.height + 2);
        let [name, letters, grid] = area.layout(&Layout::vertical([heading, heading, size.height]));
        if name.is_empty() {
            card = card.title(Span::styled(self.name.to_string(), self.colour.bold()));
        }
        self.name.centered().render(name, buf);
        let spots = card.render_as_card(seat as usize, grid, buf);
        let cells = Vec::from_iter(spots.iter().map(|&(place, _)| place));

        for (index, (letter, cell)) in Rules::LETTERS.into_iter().zip(&cells).enumerate() {
            let tile = match self.lit_letters {
                Some(count) if index < count => Tile::new(letter, self.lit),
                Some(_) => Tile::new(letter, theme.faint),
                None => Tile::new(letter, theme.strong),
            };
            tile.render(
                Rect {
                    x: cell.x,
                    width: cell.width,
                    ..letters
                },
                buf,
            );
        }
        for &line in self.whole_lines {
            for (gap, stroke) in gaps(line, &cells) {
                let is_straight = "━┃".contains(stroke);
                let (sign, style) = if is_straight {
                    (" ", self.lit)
                } else {
                    (stroke, self.lit.not_reversed())
                };
                fill(gap, Span::styled(sign, style), buf);
            }
        }
        for &line in self.near_lines {
            for (gap, stroke) in gaps(line, &cells) {
                // A wide gap is crossed in its middle.
                let gap = middle(gap, Size::new(2 - gap.width % 2, 1));
                fill(gap, Span::styled(stroke, theme.lit), buf);
            }
        }
        for &(Cursor([row, column]), frame) in self.frames {
            Block::bordered()
                .border_type(frame)
                .border_style(Style::reset().bold())
                .render(
                    cells[row * 5 + column]
                        .outer(Margin::new(1, 1))
                        .intersection(grid),
                    buf,
                );
        }
        spots
    }
}

/// The pieces of rule between one cell of the `line` and the next, each with the stroke that crosses it.
fn gaps(line: Pattern, cells: &[Rect]) -> Vec<(Rect, &'static str)> {
    let on_line = (0..)
        .zip(cells)
        .filter(|(index, _)| line.covers(index / 5, index % 5));
    let places = Vec::from_iter(on_line.map(|(_, &cell)| cell));
    let gap = |from: Rect, to: Rect| match (to.x.cmp(&from.x), to.y == from.y) {
        (_, true) => (Rect::new(from.right(), from.y, 1, from.height), "━"),
        (std::cmp::Ordering::Equal, _) => (Rect::new(from.x, from.bottom(), from.width, 1), "┃"),
        (std::cmp::Ordering::Greater, _) => (Rect::new(from.right(), from.bottom(), 1, 1), "╲"),
        (std::cmp::Ordering::Less, _) => (Rect::new(to.right(), from.bottom(), 1, 1), "╱"),
    };
    places
        .windows(2)
        .map(|pair| gap(pair[0], pair[1]))
        .collect()
}

fn fill(area: Rect, sign: Span, buf: &mut Buffer) {
    for place in area.intersection(buf.area).positions() {
        buf[place]
            .set_symbol(&sign.content)
            .set_style(Style::reset().patch(sign.style));
    }
}
