//! A box over the view.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::text::middle;
use crate::tui::theme::Theme;

/// The width of a popup's text, unless it needs more.
pub const WIDTH: u16 = 60;
/// The widest text that leaves room for the box on a screen 80 columns wide.
pub const WIDEST: u16 = 74;

/// The width that a popup's text can have in `area`, if it would like to be this `wide`.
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

/// A popup that holds only text.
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
}

impl Widget for Message<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        self.popup.render(area, buf);
        self.text.render(self.popup.inner(area), buf);
    }
}
