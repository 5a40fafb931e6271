//! A box over the view.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::text::{self, middle, wrapped};
use crate::tui::keys::Keymap;
use crate::tui::view::Context;

/// The width of a dialog's text, unless it needs more.
pub const WIDTH: u16 = 60;
/// The widest text that leaves room for the box on the smallest screen.
pub const WIDEST: u16 = 74;

/// Draws an empty box, and returns the `inside` of it.
pub fn open(title: &str, inside: Size, buf: &mut Buffer, cx: &Context) -> Rect {
    let body = cx.body();
    buf.set_style(body, cx.theme.faint);
    let air = u16::from(inside.height + 4 <= body.height);
    let area = middle(body, Size::new(inside.width + 6, inside.height + 2 + 2 * air));
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(cx.theme.accent)
        .title(format!(" {title} "))
        .padding(Padding::symmetric(2, air));
    let inside = block.inner(area);
    Clear.render(area, buf);
    block.render(area, buf);
    inside
}

pub fn show(title: &str, width: u16, lines: Vec<Line>, buf: &mut Buffer, cx: &Context) {
    let inside = open(title, Size::new(width, lines.len() as u16), buf, cx);
    text::lines(lines, inside, buf);
}

/// Asks a question that `y` and `n` answer.
pub fn ask(title: &str, question: &str, buf: &mut Buffer, cx: &Context) {
    let mut lines = wrapped(question, WIDTH, Style::new());
    let key = |key| Span::styled(key, cx.theme.accent);
    lines.extend([Line::default(), Line::from(vec![key("y"), " yes    ".into(), key("n"), " no".into()])]);
    show(title, WIDTH, lines, buf, cx);
}

/// Enter is not a yes: it draws balls, and may still be held.
pub fn answers<A: Copy + 'static>(yes: A, no: A) -> Keymap<A> {
    Keymap::new().key("y", yes, "yes", "yes").keys(
        "n",
        [(KeyCode::Char('n'), no), (KeyCode::Esc, no)],
        "no",
        "no, as does Esc",
    )
}
