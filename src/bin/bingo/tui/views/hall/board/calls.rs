//! Every call so far, in order.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::hall::game::Game;
use crate::tui::theme::Theme;
use crate::tui::widgets::popup::Popup;

/// Draws the calls in rows of ten, each labelled with the calls that it holds, such as `11-20`.
pub fn render(game: &Game, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let row = |(row, balls): (usize, &[u8])| {
        let label = Span::styled(
            format!(
                "{:>5} ",
                format!("{}-{}", 10 * row + 1, 10 * row + balls.len())
            ),
            theme.faint,
        );
        let ball = |&ball: &u8| {
            let style = if game.calls().last() == Some(&ball) {
                theme.accent
            } else {
                theme.strong
            };
            Span::styled(
                format!("{:>4}", game.rules().call(ball).replace(' ', "")),
                style,
            )
        };
        Line::from_iter(std::iter::once(label).chain(balls.iter().map(ball)))
    };
    let text = Text::from_iter(game.calls().chunks(10).enumerate().map(row));
    let popup = Popup::new("Calls in order", Size::new(46, text.height() as u16), theme);
    popup.render(area, buf);
    text.render(popup.inner(area), buf);
}
