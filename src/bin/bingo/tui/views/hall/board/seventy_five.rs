//! The page that a room reads with 75 balls: the board, the ball and the pattern being played for.

use bingo::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::balls::{board_cell, render_last_calls};
use super::prizes::render_prizes;
use super::scene::Scene;
use crate::hall::game::Game;
use crate::prizes::target::Target;
use crate::tickets::HallRules;
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::grid::{Grid, Shape};
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::pictures;
use crate::tui::widgets::pixels::Pixels;
use crate::tui::widgets::text::{Centred, middle};
use crate::tui::widgets::tile::Tile;

const SHAPES: [Shape; 7] = [
    Shape::open(3, 1),
    Shape::open(4, 1),
    Shape::ruled(4, 1),
    Shape::ruled(5, 1),
    Shape::ruled(6, 1),
    Shape::open(9, 3),
    Shape::columns(10, 4),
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
pub fn patterns(game: &Game) -> Vec<Target> {
    let prizes = game
        .playing_for()
        .into_iter()
        .filter(|_| game.rules() == HallRules::SeventyFive);
    prizes
        .flat_map(|prize| game.prizes()[prize].prize.targets().to_vec())
        .collect()
}

pub struct Board75<'a>(pub Scene<'a>);

impl Widget for Board75<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        use Constraint::{Fill, Length};
        let scene = self.0;
        let main = render_prizes(scene, area, buf);
        let shape = Shape::largest(&SHAPES, |shape| {
            shape.size(16, 5).width <= main.width && shape.size(16, 5).height <= main.height * 3 / 5
        });
        let size = shape.size(16, 5);
        let calls_height = if main.height >= size.height + 16 {
            3
        } else {
            1
        };
        let [numbers, below, foot] = middle(main, Size::new(size.width.max(58), main.height))
            .layout(&Layout::vertical([
                Length(size.height),
                Fill(1),
                Length(calls_height),
            ]));

        Grid::new(shape, Size::new(16, 5), |row, column| {
            self.tile(row, column, shape)
        })
        .border(scene.theme.faint)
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

        let words = Line::from(vec![
            Span::styled(scene.caption(), scene.theme.accent),
            Span::styled(format!(" · {} ", scene.count()), scene.theme.strong),
        ]);
        let [last_calls, caption] =
            foot.layout(&Layout::horizontal([Fill(1), Length(words.width() as u16)]));
        render_last_calls(scene, last_calls, buf);
        Centred::new(words).render(caption, buf);
    }
}

impl Board75<'_> {
    /// A row of the board is a letter and its 15 balls.
    fn tile(&self, row: usize, column: usize, shape: Shape) -> Tile {
        let (game, theme) = (self.0.game(), self.0.theme);
        let ball = (row * 15 + column) as u8;
        if column == 0 {
            Tile::new(Rules::LETTERS[row], theme.accent)
        } else if (game.skipped() - game.called()).contains(ball) {
            Tile::new(" ·", theme.faint)
        } else {
            board_cell(self.0, ball, [row, column], shape)
        }
    }

    fn render_ball(&self, area: Rect, buf: &mut Buffer) {
        let theme = self.0.theme;
        let Some(&ball) = self.0.game().calls().last() else {
            return Headline::new(&self.0.before_the_first_ball(), theme.strong)
                .only_if_large()
                .render(middle(area, Size::new(area.width, area.height.min(9))), buf);
        };
        let room = Size::new(area.width * 3 / 5, area.height - u16::from(area.height > 5));
        let Some(digits) = BigDigits::fit(&ball.to_string(), room) else {
            return;
        };
        let scale = (digits.size().height / 5).max(1);
        let letter = Pixels::from_art(LETTERS[usize::from(ball - 1) / 15], scale.into())
            .striped(&[theme.accent]);
        let [left, right] = area.layout(
            &Layout::horizontal([letter.size().width, digits.size().width])
                .spacing(4 * scale)
                .flex(Flex::Center),
        );
        letter.render(left, buf);
        digits.render(right, buf);
    }

    /// Draws the pattern to play for. With motion on, several patterns are shown in turn, a second each.
    fn render_pattern(&self, shape: Shape, area: Rect, buf: &mut Buffer) {
        let (patterns, theme) = (patterns(self.0.game()), self.0.theme);
        let turn = if theme.motion {
            self.0.open_for.as_secs()
        } else {
            0
        };
        let Some(index) = turn.checked_rem(patterns.len() as u64) else {
            return;
        };
        let target = patterns[index as usize];
        if area.height < shape.size(5, 5).height {
            let rows = Text::from_iter(pictures::small(target, HallRules::SeventyFive));
            return Centred::new(rows.style(theme.accent.not_bold())).render(area, buf);
        }
        let mut picture = pictures::pattern(target, shape, theme);
        if patterns.len() > 1 {
            picture = picture.title(format!("{} of {}", index + 1, patterns.len()).into());
        }
        picture.render(area, buf);
    }
}
