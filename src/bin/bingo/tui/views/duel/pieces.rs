//! What the form and the table both draw: a card, and the rows of all the balls.

use bingo::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::duel::name::Name;
use crate::text::clipped;
use crate::tui::view::Context;
use crate::tui::widgets::grid::{Grid, Shape, Tile};
use crate::tui::widgets::text::{centred_lines, middle};

const SHAPES: [Shape; 6] = [
    Shape::ruled(5, 1),
    Shape::ruled(7, 2),
    Shape::ruled(7, 3),
    Shape::ruled(11, 4),
    Shape::ruled(13, 5),
    Shape::ruled(17, 7),
];

/// The largest cells that leave room for two cards and all else on the table.
pub fn shape(rules: Rules, area: Rect) -> Shape {
    let other_rows = 6 + balls_size(rules, area.width).height;
    Shape::largest(&SHAPES, |shape| {
        let ball = (4 * shape.cell.width - 10).max(18);
        2 * shape.size(5, 5).width + ball <= area.width && shape.size(5, 5).height + other_rows <= area.height
    })
}

/// A card under its player's name and its letters, which take the top two rows of `area`.
pub fn card(
    player: usize,
    name: &Name,
    shape: Shape,
    area: Rect,
    buf: &mut Buffer,
    cx: &Context,
    tile: impl Fn(usize, usize) -> Tile,
) {
    let style = cx.theme.players[player];
    let row = |offset: u16| Rect { y: area.y + offset, height: 1, ..area };
    centred_lines([Line::styled(clipped(name.as_str(), area.width.into()), style.bold())], row(0), buf);
    shape.label_columns(
        Rules::LETTERS.map(|letter| Span::styled(letter.to_string(), cx.theme.strong)),
        row(1),
        buf,
    );
    Grid::new(shape, style).render(
        Size::new(5, 5),
        Rect { height: shape.size(5, 5).height, ..row(2) },
        buf,
        tile,
    );
}

const BALL_WIDTH: u16 = 4;

/// Balls with letters get a row for each letter.
fn balls_a_row(rules: Rules, width: u16) -> u16 {
    let balls = rules.balls().len() as u16;
    match rules.letter(*rules.range().start()) {
        Some(_) => balls / 5,
        None => balls.div_ceil((balls * BALL_WIDTH).div_ceil(width.max(1))),
    }
}

pub fn balls_size(rules: Rules, width: u16) -> Size {
    let across = balls_a_row(rules, width);
    Size::new(across * BALL_WIDTH, (rules.balls().len() as u16).div_ceil(across))
}

pub fn balls(rules: Rules, area: Rect, buf: &mut Buffer, letters: Style, tile: impl Fn(u8) -> Tile) {
    let across = balls_a_row(rules, area.width);
    let rows = middle(area, balls_size(rules, area.width));
    for (index, ball) in (0..).zip(rules.range()) {
        let at = Rect::new(rows.x + index % across * BALL_WIDTH, rows.y + index / across, BALL_WIDTH, 1);
        tile(ball).render(at, buf);
        if let Some(letter) = rules.letter(ball).filter(|_| at.x == rows.x) {
            Span::styled(letter.to_string(), letters).render(Rect { x: at.x.saturating_sub(2), ..at }, buf);
        }
    }
}
