//! The page that a room reads: the ball, the board, the last calls and the prizes.

use bingo::Prize;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::hall::game::Game;
use crate::hall::nicknames::nickname;
use crate::text::{capitalised, joined};
use crate::tui::theme::Theme;
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::grid::{Grid, Shape};
use crate::tui::widgets::text::{Centred, middle};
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
struct Places {
    shape: Shape,
    /// The ball with its words.
    left: Rect,
    numbers: Rect,
    last_calls: Rect,
    prizes: Rect,
}

impl Places {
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
        let left = Places::new(area).left;
        let (_, [digits, _]) = self.ball(left);
        digits.outer(Margin::new(0, 2)).intersection(left)
    }

    /// The last ball's digits, and the places in `area` for them and for the words below.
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
        let places = Places::new(area);

        let (digits, [top, words]) = self.ball(places.left);
        digits.render(top, buf);
        let caption = Line::styled(caption(game, shows_nicknames), theme.accent);
        Centred::new(vec![caption, Line::styled(count(game), theme.strong)]).render(words, buf);

        // Block digits are heavy enough to read when faint.
        let uncalled = if has_blocks(places.shape) {
            theme.faint
        } else {
            Style::new()
        };
        let tile = |row, column| {
            Tile::daubed((row * 10 + column + 1) as u8, game.calls(), uncalled, theme)
        };
        Grid::new(places.shape, Size::new(10, 9), tile)
            .border(theme.faint)
            .render(places.numbers, buf);
        render_last_calls(game, places.last_calls, buf, theme);
        render_prizes(game, places.prizes, buf, theme);
    }
}

/// `22 · Two little ducks`.
pub fn caption(game: &Game, nicknames: bool) -> String {
    match game.calls().last() {
        Some(&ball) if nicknames => format!("{ball} · {}", nickname(ball)),
        Some(ball) => format!("Ball {ball}"),
        None => "Eyes down!".to_owned(),
    }
}

pub fn count(game: &Game) -> String {
    format!("{} of 90", game.calls().len())
}

pub fn playing_for(game: &Game) -> String {
    match &game.playing_for()[..] {
        [] => "All the prizes are won".to_owned(),
        prizes if prizes.len() > 2 => format!("Playing for {} prizes", prizes.len()),
        prizes => format!("Playing for {}", joined(prizes, " and ")),
    }
}

/// Newest first, and in blocks where there is room.
fn render_last_calls(game: &Game, area: Rect, buf: &mut Buffer, theme: &Theme) {
    const LABEL: &str = "Last calls ";
    let calls = game.calls().iter().rev();
    let row = Rect {
        y: area.y + area.height / 2,
        height: 1,
        ..area
    };
    let room = area.width.saturating_sub(LABEL.len() as u16 + 1);
    let mut line = Line::from(format!(" {LABEL}"));
    if area.height < 5 {
        line.push_span(Span::styled(
            joined(
                calls
                    .take(usize::from(room / 4))
                    .map(|ball| format!("{ball:>3}")),
                " ",
            ),
            theme.strong,
        ));
    } else {
        for (index, ball) in (0..room / 11).zip(calls) {
            let tile = Rect::new(area.right() - room + index * 11, area.y + 1, 9, 4);
            Tile::new(
                ball,
                if index == 0 {
                    theme.accent
                } else {
                    Style::new()
                },
            )
            .render(tile, buf);
        }
    }
    line.render(row, buf);
}

fn render_prizes(game: &Game, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let [_, headline, chips] = area.layout(&Layout::vertical([1, 1, 2].map(Constraint::Length)));
    Line::styled(playing_for(game), theme.accent)
        .centered()
        .render(headline, buf);
    let width = (area.width / game.prizes().len() as u16).min(20);
    let columns = Layout::horizontal(game.prizes().iter().map(|_| Constraint::Length(width)))
        .flex(Flex::Center);
    for (&prize, &column) in game.prizes().iter().zip(columns.split(chips).iter()) {
        let (style, status) = status(game, prize, theme);
        let name = Span::styled(
            format!(
                "{:^1$}",
                capitalised(prize),
                usize::from(width).saturating_sub(1)
            ),
            style,
        );
        Text::from(vec![Line::from(name), Line::from(status).centered()])
            .render(middle(column, Size::new(width - 1, 2)), buf);
    }
}

fn status(game: &Game, prize: Prize, theme: &Theme) -> (Style, String) {
    let winners: Vec<_> = game.awards_of(prize).map(|award| award.ticket).collect();
    match winners[..] {
        [] if game.playing_for().contains(&prize) => (theme.marked.bold(), String::new()),
        [] => (theme.faint, String::new()),
        [Some(id)] if id.short().len() <= 8 => (theme.good, format!("won {}", id.short())),
        [_] => (theme.good, "won".to_owned()),
        _ => (theme.good, format!("won by {}", winners.len())),
    }
}
