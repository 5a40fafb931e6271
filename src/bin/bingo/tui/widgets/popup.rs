//! A box over the view.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::text::{middle, wrapped};
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;

/// The width of a dialog's text, unless it needs more.
pub const WIDTH: u16 = 60;
/// The widest text that leaves room for the box on a screen 80 columns wide.
pub const WIDEST: u16 = 74;

/// The width that a dialog's text can have in `area`, if it would like to be this `wide`.
pub fn text_width(wide: u16, area: Rect) -> u16 {
    wide.min(area.width.saturating_sub(6))
}

/// An empty box in the middle of an area, which it dims. As with a [`Block`], its
/// contents are drawn afterwards, into [`Popup::inner`].
pub struct Popup<'a> {
    title: &'a str,
    inside: Size,
    theme: &'a Theme,
}

impl<'a> Popup<'a> {
    pub const fn new(title: &'a str, inside: Size, theme: &'a Theme) -> Self {
        Self {
            title,
            inside,
            theme,
        }
    }

    pub fn inner(&self, area: Rect) -> Rect {
        let (block, outer) = self.placed(area);
        block.inner(outer)
    }

    fn placed(&self, area: Rect) -> (Block<'static>, Rect) {
        let blank_rows = u16::from(self.inside.height + 4 <= area.height);
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.accent)
            .title(format!(" {} ", self.title))
            .padding(Padding::symmetric(2, blank_rows));
        let size = Size::new(
            self.inside.width + 6,
            self.inside.height + 2 + 2 * blank_rows,
        );
        (block, middle(area, size))
    }
}

impl Widget for &Popup<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (block, outer) = self.placed(area);
        buf.set_style(area, self.theme.faint);
        Clear.render(outer, buf);
        block.render(outer, buf);
    }
}

/// A dialog that holds only text.
pub struct Message<'a> {
    popup: Popup<'a>,
    text: Text<'a>,
}

impl<'a> Message<'a> {
    pub fn new(title: &'a str, width: u16, lines: Vec<Line<'a>>, theme: &'a Theme) -> Self {
        Self {
            popup: Popup::new(title, Size::new(width, lines.len() as u16), theme),
            text: lines.into(),
        }
    }

    /// A question that the keys of [`yes_or_no`] answer.
    pub fn question(title: &'a str, question: &str, area: Rect, theme: &'a Theme) -> Self {
        let key = |key| Span::styled(key, theme.accent);
        let width = text_width(WIDTH, area);
        let mut lines = wrapped(question, width, Style::new());
        lines.push(Line::default());
        lines.push(Line::from(vec![
            key("y"),
            " yes    ".into(),
            key("n"),
            " no".into(),
        ]));
        Self::new(title, width, lines, theme)
    }
}

impl Widget for Message<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        self.popup.render(area, buf);
        self.text.render(self.popup.inner(area), buf);
    }
}

/// Enter is not a yes, since it also draws balls and may still be held down.
pub fn yes_or_no<A: Clone + 'static>(yes: A, no: A) -> Keymap<A> {
    let no_keys = [(KeyCode::Char('n'), no.clone()), (KeyCode::Esc, no)];
    Keymap::new()
        .key("y", yes, "yes", "yes")
        .keys("n", no_keys, "no", "no, as does Esc")
}
