//! The page that a room reads with 90 balls: the ball, the board, the last calls and the prizes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::balls::{board_cell, render_last_calls};
use super::prizes::render_prizes;
use super::scene::Scene;
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::grid::{Grid, Shape};
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::text::{Centred, wrapped};

const SHAPES: [Shape; 8] = [
    Shape::open(4, 1),
    Shape::ruled(4, 1),
    Shape::ruled(6, 1),
    Shape::open(9, 3),
    Shape::columns(9, 3),
    Shape::columns(10, 3),
    Shape::columns(11, 4),
    Shape::columns(17, 6),
];

/// Where the parts of the page go.
struct Areas {
    shape: Shape,
    ball: Rect,
    nickname: Rect,
    /// The ball and the count in plain text.
    words: Rect,
    numbers: Rect,
    last_calls: Rect,
}

impl Areas {
    fn new(main: Rect, has_nicknames: bool) -> Self {
        use Constraint::{Fill, Length};

        let shape = Shape::largest(&SHAPES, |shape| {
            let size = shape.size(10, 9);
            // Unruled shapes with large digits may take more of the width than ruled ones.
            let most = if shape.ruled {
                main.width * 3 / 5
            } else {
                main.width.saturating_sub((main.width / 5).max(26))
            };
            size.width <= most && size.height < main.height
        });
        let size = shape.size(10, 9);
        let [left, right] =
            main.layout(&Layout::horizontal([Fill(1), Length(size.width)]).spacing(1));
        let under_height = if main.height >= size.height + 3 && size.width > 50 {
            3
        } else {
            1
        };
        let [numbers, under_numbers] =
            right.layout(&Layout::vertical([size.height, under_height]).flex(Flex::Center));

        // The ball keeps its place from call to call, however long the nickname is.
        let under_ball = if has_nicknames && left.height >= 19 {
            left.height / 3 + 1
        } else {
            0
        };
        let words_height = if left.width < 28 { 3 } else { 2 };
        let heights = [
            Constraint::Max(left.width * 5 / 12 + 2),
            Length(under_ball),
            Length(words_height),
        ];
        let [ball, under_ball, words] = left.layout(&Layout::vertical(heights).flex(Flex::Center));
        // If the space under the ball is narrow, the nickname swaps places with the last calls.
        let is_narrow =
            left.width < 40 && size.width > 80 && under_height == 3 && !under_ball.is_empty();
        let [nickname, last_calls] = if is_narrow {
            [under_numbers, under_ball]
        } else {
            [under_ball, under_numbers]
        };
        Self {
            shape,
            ball,
            nickname,
            words,
            numbers,
            last_calls,
        }
    }
}

/// Draws the page. Returns the area of the large ball, where sparks are drawn.
pub fn render(scene: Scene, area: Rect, buf: &mut Buffer) -> Rect {
    let (areas, theme) = (
        Areas::new(
            render_prizes(scene, area, buf),
            !scene.settings.nicknames.hidden,
        ),
        scene.theme,
    );
    let room = areas.ball.inner(Margin::new(
        areas.ball.width / 32,
        u16::from(areas.ball.height > 9),
    ));
    match scene.game().calls().last() {
        Some(ball) => BigDigits::fit(&ball.to_string(), room.as_size()).render(room, buf),
        None => Headline::new(&scene.before_the_first_ball(), theme.strong)
            .only_if_large()
            .render(room, buf),
    }
    if let Some(nickname) = scene.nickname() {
        Headline::new(&nickname, theme.accent)
            .only_if_large()
            .render(areas.nickname, buf);
    }
    let mut words = wrapped(&scene.caption(), areas.words.width, theme.accent);
    words.truncate(usize::from(areas.words.height.saturating_sub(1)));
    words.push(Line::styled(scene.count(), theme.strong));
    Centred::new(words).render(areas.words, buf);

    let tile = |row, column| {
        board_cell(
            scene,
            (row * 10 + column + 1) as u8,
            [row, column],
            areas.shape,
        )
    };
    Grid::new(areas.shape, Size::new(10, 9), tile)
        .border(theme.faint)
        .render(areas.numbers, buf);
    render_last_calls(scene, areas.last_calls, buf);

    areas.ball
}
