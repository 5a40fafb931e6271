//! The page that a room reads with 90 balls: the ball, the board, the last calls and the prizes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::progress::{caption, count, render_last_calls, render_prizes};
use crate::hall::game::Game;
use crate::tui::theme::Theme;
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::grid::{Grid, Shape};
use crate::tui::widgets::text::Centred;
use crate::tui::widgets::tile::Tile;

const SHAPES: [Shape; 7] = [
    Shape::open(4, 1),
    Shape::ruled(4, 1),
    Shape::ruled(6, 1),
    Shape::open(6, 3),
    Shape::ruled(8, 3),
    Shape::open(11, 4),
    Shape::ruled(13, 5),
];

pub struct Board<'a> {
    pub game: &'a Game,
    pub shows_nicknames: bool,
    pub theme: &'a Theme,
}

/// Where the parts of the page go.
struct Areas {
    shape: Shape,
    /// The ball with its words.
    left: Rect,
    numbers: Rect,
    last_calls: Rect,
    prizes: Rect,
}

impl Areas {
    fn new(area: Rect) -> Self {
        let [main, prizes] = area.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(4),
        ]));
        let shape = Shape::largest(&SHAPES, |shape| {
            shape.size(10, 9).width <= main.width * 3 / 5
                && shape.size(10, 9).height + 2 <= main.height
        });
        let size = shape.size(10, 9);
        let [left, right] = main.layout(
            &Layout::horizontal([Constraint::Fill(1), Constraint::Length(size.width)]).spacing(1),
        );
        let calls_height = if has_blocks(shape) && main.height >= size.height + 5 {
            5
        } else {
            2
        };
        let [numbers, last_calls] =
            right.layout(&Layout::vertical([size.height, calls_height]).flex(Flex::Center));
        Self {
            shape,
            left,
            numbers,
            last_calls,
            prizes,
        }
    }
}

/// Whether the cells are wide enough for digits in blocks.
const fn has_blocks(shape: Shape) -> bool {
    shape.cell.width >= 9
}

impl Board<'_> {
    /// Where sparks may fly, if the page is drawn in `area`.
    pub fn ball_area(&self, area: Rect) -> Rect {
        let left = Areas::new(area).left;
        let (_, [digits, _]) = self.ball(left);
        digits.outer(Margin::new(0, 2)).intersection(left)
    }

    /// The last ball's digits, and the areas in `area` for them and for the words below.
    fn ball(&self, area: Rect) -> (Option<BigDigits>, [Rect; 2]) {
        let room = Size::new(area.width - area.width / 16, area.height.saturating_sub(4));
        let digits = self
            .game
            .calls()
            .last()
            .and_then(|ball| BigDigits::fit(&ball.to_string(), room));
        let height = digits.as_ref().map_or(0, |digits| digits.size().height);
        (
            digits,
            area.layout(&Layout::vertical([height, 2]).spacing(1).flex(Flex::Center)),
        )
    }
}

impl Widget for Board<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self {
            game,
            shows_nicknames,
            theme,
        } = self;
        let areas = Areas::new(area);

        let (digits, [top, words]) = self.ball(areas.left);
        digits.render(top, buf);
        let caption = Line::styled(caption(game, shows_nicknames), theme.accent);
        Centred::new(vec![caption, Line::styled(count(game), theme.strong)]).render(words, buf);

        // Block digits are heavy enough to read when faint.
        let uncalled = if has_blocks(areas.shape) {
            theme.faint
        } else {
            Style::new()
        };
        let tile = |row, column| {
            Tile::daubed((row * 10 + column + 1) as u8, game.calls(), uncalled, theme)
        };
        Grid::new(areas.shape, Size::new(10, 9), tile)
            .border(theme.faint)
            .render(areas.numbers, buf);
        render_last_calls(game, areas.last_calls, buf, theme);
        render_prizes(game, areas.prizes, buf, theme);
    }
}
