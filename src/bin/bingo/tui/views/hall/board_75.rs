//! The page that a room reads with 75 balls: the board, the ball and the pattern being played for.

use bingo::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::progress::{caption, count, render_last_calls, render_prizes};
use crate::hall::game::Game;
use crate::prizes::pick::Pick;
use crate::tickets::HallRules;
use crate::tui::theme::Theme;
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::grid::{Grid, Shape};
use crate::tui::widgets::pictures;
use crate::tui::widgets::pixels::Pixels;
use crate::tui::widgets::text::middle;
use crate::tui::widgets::tile::Tile;

const SHAPES: [Shape; 6] = [
    Shape::open(4, 1),
    Shape::ruled(4, 1),
    Shape::ruled(6, 1),
    Shape::open(6, 3),
    Shape::open(9, 4),
    Shape::open(11, 4),
];
const PATTERN_SHAPES: [Shape; 4] = [
    Shape::open(2, 1),
    Shape::ruled(3, 1),
    Shape::ruled(4, 2),
    Shape::ruled(6, 3),
];

/// B, I, N, G and O, five rows high.
const LETTERS: [&str; 5] = [
    "██▀▀█▄\n██  ██\n██▀▀█▄\n██  ██\n██▄▄█▀",
    "▀▀██▀▀\n  ██\n  ██\n  ██\n▄▄██▄▄",
    "██  ██\n███ ██\n██████\n██ ███\n██  ██",
    "▄█▀▀█▄\n██\n██ ▄▄▄\n██  ██\n▀█▄▄█▀",
    "▄█▀▀█▄\n██  ██\n██  ██\n██  ██\n▀█▄▄█▀",
];

/// Each way to win each prize that is being played for, in a 75-ball game.
pub fn patterns(game: &Game) -> Vec<Pick> {
    let prizes = game
        .playing_for()
        .into_iter()
        .filter(|_| game.rules() == HallRules::SeventyFive);
    prizes
        .flat_map(|prize| game.prizes()[prize].prize.picks().to_vec())
        .collect()
}

pub struct Board75<'a> {
    pub game: &'a Game,
    /// Which of the patterns shows, counted round and round.
    pub turn: u64,
    pub theme: &'a Theme,
}

impl Widget for Board75<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        use Constraint::{Fill, Length};
        let Self { game, theme, .. } = self;
        let [main, prizes] = area.layout(&Layout::vertical([Fill(1), Length(4)]));
        let shape = Shape::largest(&SHAPES, |shape| {
            shape.size(16, 5).width <= main.width
                && shape.size(16, 5).height <= main.height * 11 / 20
        });
        let size = shape.size(16, 5);
        let [numbers, below, last_calls] = middle(main, Size::new(size.width, main.height))
            .layout(&Layout::vertical([Length(size.height), Fill(1), Length(1)]));

        Grid::new(shape, Size::new(16, 5), |row, column| {
            self.tile(row, column, shape)
        })
        .border(theme.faint)
        .render(numbers, buf);
        let pattern = Shape::largest(&PATTERN_SHAPES, |shape| {
            shape.size(5, 5).height <= below.height
        });
        let [ball, picture] = below.layout(&Layout::horizontal([
            Fill(1),
            Length(pattern.size(5, 5).width + 8),
        ]));
        self.render_ball(ball, buf);
        self.render_pattern(pattern, picture, buf);
        render_last_calls(game, last_calls, buf, theme);
        render_prizes(game, prizes, buf, theme);
    }
}

impl Board75<'_> {
    /// A row of the board is a letter and its 15 balls.
    fn tile(&self, row: usize, column: usize, shape: Shape) -> Tile {
        let Self { game, theme, .. } = self;
        if column == 0 {
            return Tile::new(Rules::LETTERS[row], theme.accent);
        }
        let ball = (row * 15 + column) as u8;
        if (game.skipped() - game.called()).contains(ball) {
            return Tile::new(" ·", theme.faint);
        }
        // Block digits are heavy enough to read when faint.
        Tile::daubed(
            ball,
            game.calls(),
            if shape.cell.width >= 9 {
                theme.faint
            } else {
                Style::new()
            },
            theme,
        )
    }

    fn render_ball(&self, area: Rect, buf: &mut Buffer) {
        let Self { game, theme, .. } = self;
        let room = Size::new(area.width * 3 / 5, area.height.saturating_sub(2));
        let last = game
            .calls()
            .last()
            .and_then(|&ball| Some((ball, BigDigits::fit(&ball.to_string(), room)?)));
        let height = last.as_ref().map_or(0, |(_, digits)| digits.size().height);
        let [big, words] =
            area.layout(&Layout::vertical([height, 1]).spacing(1).flex(Flex::Center));
        if let Some((ball, digits)) = last {
            let scale = (height / 5).max(1);
            let letter = Pixels::from_art(LETTERS[usize::from(ball - 1) / 15], scale.into())
                .striped(&[theme.accent]);
            let [left, right] = big.layout(
                &Layout::horizontal([letter.size().width, digits.size().width])
                    .spacing(4 * scale)
                    .flex(Flex::Center),
            );
            letter.render(left, buf);
            digits.render(right, buf);
        }
        let words_line = vec![
            Span::styled(caption(game, false), theme.accent),
            Span::styled(format!(" · {}", count(game)), theme.strong),
        ];
        Line::from(words_line).centered().render(words, buf);
    }

    fn render_pattern(&self, shape: Shape, area: Rect, buf: &mut Buffer) {
        let patterns = patterns(self.game);
        let Some(index) = self.turn.checked_rem(patterns.len() as u64) else {
            return;
        };
        let mut picture = pictures::pattern(patterns[index as usize], shape, self.theme);
        if patterns.len() > 1 {
            picture = picture.title(format!("{} of {}", index + 1, patterns.len()).into());
        }
        picture.render(area, buf);
    }
}
