//! What several of the duel's pages draw: a card, the rows of all the balls, and the score.

use bingo::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::duel::name::Name;
use crate::duel::seat::Seat;
use crate::tui::spots::Spots;
use crate::tui::theme::Theme;
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::grid::{ColumnLabels, Grid, Shape};
use crate::tui::widgets::text::{Centred, middle};
use crate::tui::widgets::tile::Tile;

const SHAPES: [Shape; 8] = [
    Shape::ruled(5, 1),
    Shape::ruled(7, 2),
    Shape::ruled(7, 3),
    Shape::ruled(9, 4),
    Shape::ruled(9, 5),
    Shape::ruled(11, 4),
    Shape::ruled(13, 5),
    Shape::ruled(17, 7),
];

/// The largest cells that leave room for two cards and all else on the table.
pub fn card_shape(rules: Rules, area: Rect) -> Shape {
    let other_rows = 6 + balls_size(rules, area.width).height;
    Shape::largest(&SHAPES, |shape| {
        let ball = (4 * shape.cell.width - 10).max(18);
        2 * shape.size(5, 5).width + ball <= area.width
            && shape.size(5, 5).height + other_rows <= area.height
    })
}

/// A card under its player's name and its letters, which take the top two rows.
pub struct PlayerCard<'a> {
    pub name: Line<'a>,
    pub shape: Shape,
    pub colour: Style,
    /// The tile for each row and column.
    pub tile: &'a dyn Fn(usize, usize) -> Tile,
    /// The row and column of a cell to frame.
    pub cursor: Option<[usize; 2]>,
    pub theme: &'a Theme,
}

impl PlayerCard<'_> {
    pub fn render(self, seat: Seat, area: Rect, buf: &mut Buffer) -> Spots {
        let [name, letters, grid] =
            area.layout(&Layout::vertical([1, 1, self.shape.size(5, 5).height]));
        self.name.centered().render(name, buf);
        let labels =
            Rules::LETTERS.map(|letter| Span::styled(letter.to_string(), self.theme.strong));
        ColumnLabels::new(self.shape, labels).render(letters, buf);
        Grid::new(self.shape, Size::new(5, 5), self.tile)
            .border(self.colour)
            .cursor(self.cursor)
            .render_as_card(seat as usize, grid, buf)
    }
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
    Size::new(
        across * BALL_WIDTH,
        (rules.balls().len() as u16).div_ceil(across),
    )
}

/// All the balls of the `rules`, in rows.
pub struct BallRows<'a> {
    pub rules: Rules,
    pub tile: &'a dyn Fn(u8) -> Tile,
    pub theme: &'a Theme,
}

impl Widget for BallRows<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let across = balls_a_row(self.rules, area.width);
        let rows = middle(area, balls_size(self.rules, area.width));
        for (index, ball) in (0..).zip(self.rules.range()) {
            let at = Rect::new(
                rows.x + index % across * BALL_WIDTH,
                rows.y + index / across,
                BALL_WIDTH,
                1,
            );
            (self.tile)(ball).render(at, buf);
            if index % across == 0
                && let Some(letter) = self.rules.letter(ball)
            {
                Span::styled(letter.to_string(), self.theme.strong).render(
                    Rect {
                        x: at.x.saturating_sub(2),
                        ..at
                    },
                    buf,
                );
            }
        }
    }
}

/// Each player's wins in blocks, between their names.
pub struct BigScore<'a> {
    pub names: [&'a Name; 2],
    pub wins: [u64; 2],
    pub theme: &'a Theme,
}

impl Widget for BigScore<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        use Constraint::{Fill, Length};
        let digits = Length(3 * area.height);
        let [name1, wins1, dash, wins2, name2] = area.layout(
            &Layout::horizontal([Fill(1), digits, Length(3), digits, Fill(1)]).flex(Flex::Center),
        );
        Centred::new("▄▄▄").render(dash, buf);
        for (seat, (name, place)) in Seat::BOTH.into_iter().zip([(name1, wins1), (name2, wins2)]) {
            let colour = self.theme.players[seat];
            let wins = self.wins[seat].to_string();
            match BigDigits::fit(&wins, place.as_size()) {
                Some(digits) => digits.style(colour).render(place, buf),
                None => Centred::new(Line::styled(wins, colour.bold())).render(place, buf),
            }
            let label = self.names[seat].shortened(name.width.into());
            let label = Line::from(Span::styled(label.to_string(), colour.bold()));
            let label = if seat == Seat::One {
                label.right_aligned()
            } else {
                label
            };
            label.render(middle(name, Size::new(name.width, 1)), buf);
        }
    }
}
