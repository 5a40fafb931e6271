//! The page that a room reads: the ball, the board, the last calls and the prizes.

use bingo::Prize;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::hall::game::Game;
use crate::hall::nicknames::nickname;
use crate::text::{capitalised, joined};
use crate::tui::theme::Theme;
use crate::tui::view::Context;
use crate::tui::widgets::digits;
use crate::tui::widgets::grid::{Grid, Shape, Tile};
use crate::tui::widgets::text::{self, centred_lines, middle};

const SHAPES: [Shape; 7] = [
    Shape::open(4, 1),
    Shape::ruled(4, 1),
    Shape::ruled(6, 1),
    Shape::open(6, 3),
    Shape::ruled(8, 3),
    Shape::open(11, 4),
    Shape::ruled(13, 5),
];

/// Returns where the ball is.
pub fn render(game: &Game, nicknames: bool, area: Rect, buf: &mut Buffer, cx: &Context) -> Rect {
    let theme = &cx.theme;
    let [main, prize_row] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(4)]));
    let shape = Shape::largest(&SHAPES, |shape| {
        shape.size(10, 9).width <= main.width * 3 / 5 && shape.size(10, 9).height + 2 <= main.height
    });
    let size = shape.size(10, 9);
    let [left, right] =
        main.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(size.width)]).spacing(1));
    let calls_height = if shape.cell.width >= 9 && main.height >= size.height + 5 { 5 } else { 2 };
    let [board, calls] = right
        .layout(&Layout::vertical([size.height, calls_height].map(Constraint::Length)).flex(Flex::Center));

    // Block digits are heavy enough to read when faint.
    let uncalled = if shape.cell.width >= 9 { theme.faint } else { Style::new() };
    Grid::new(shape, theme.faint).render(Size::new(10, 9), board, buf, |row, column| {
        Tile::daubed((row * 10 + column + 1) as u8, game.calls(), uncalled, theme)
    });
    last_calls(game, calls, buf, theme);
    prizes(game, prize_row, buf, theme);
    ball(game, nicknames, left, buf, theme)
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

fn ball(game: &Game, nicknames: bool, area: Rect, buf: &mut Buffer, theme: &Theme) -> Rect {
    let room = Size::new(area.width - area.width / 16, area.height.saturating_sub(4));
    let digits = game.calls().last().and_then(|ball| digits::big(&ball.to_string(), room));
    let height = digits.as_ref().map_or(0, |digits| digits.size().height);
    let [top, words] =
        area.layout(&Layout::vertical([height, 2].map(Constraint::Length)).spacing(1).flex(Flex::Center));
    centred_lines(
        [Line::styled(caption(game, nicknames), theme.accent), Line::styled(count(game), theme.strong)],
        words,
        buf,
    );
    digits.map(|digits| digits.render(top, buf, |_| Style::new()));
    top.outer(Margin::new(0, 2)).intersection(area)
}

/// Newest first, and in blocks where there is room.
fn last_calls(game: &Game, area: Rect, buf: &mut Buffer, theme: &Theme) {
    const LABEL: &str = "Last calls ";
    let calls = game.calls().iter().rev();
    let row = Rect { y: area.y + area.height / 2, height: 1, ..area };
    let room = area.width.saturating_sub(LABEL.len() as u16 + 1);
    let mut line = Line::from(format!(" {LABEL}"));
    if area.height < 5 {
        line.push_span(Span::styled(
            joined(calls.take(usize::from(room / 4)).map(|ball| format!("{ball:>3}")), " "),
            theme.strong,
        ));
    } else {
        for (index, ball) in (0..room / 11).zip(calls) {
            let tile = Rect::new(area.right() - room + index * 11, area.y + 1, 9, 4);
            Tile::new(ball, if index == 0 { theme.accent } else { Style::new() }).render(tile, buf);
        }
    }
    text::lines([line], row, buf);
}

fn prizes(game: &Game, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let [_, headline, chips] = area.layout(&Layout::vertical([1, 1, 2].map(Constraint::Length)));
    centred_lines([Line::styled(playing_for(game), theme.accent)], headline, buf);
    let width = (area.width / game.prizes().len() as u16).min(20);
    let columns =
        Layout::horizontal(game.prizes().iter().map(|_| Constraint::Length(width))).flex(Flex::Center);
    for (&prize, &column) in game.prizes().iter().zip(columns.split(chips).iter()) {
        let (style, status) = status(game, prize, theme);
        let name =
            Span::styled(format!("{:^1$}", capitalised(prize), usize::from(width).saturating_sub(1)), style);
        text::lines(
            [Line::from(name), Line::from(status).centered()],
            middle(column, Size::new(width - 1, 2)),
            buf,
        );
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
