//! Placing lines of text.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::text::capitalised;
use crate::tui::theme::Theme;

/// A rectangle of `size` in the middle of `area`, and no larger than it.
pub fn middle(area: Rect, size: Size) -> Rect {
    area.centered(
        Constraint::Length(size.width),
        Constraint::Length(size.height),
    )
}

/// The row of `area` that has this `index`, counting from 0 at its top.
pub const fn row_of(area: Rect, index: u16) -> Rect {
    Rect::new(area.x, area.y + index, area.width, 1)
}

/// `text` broken into lines, for where their count decides the layout.
pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    // Breaking at hyphens would split ticket IDs and flags.
    let options = textwrap::Options::new(width.max(1).into())
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// Draws the `spans` one after another along the top of `area`, and gives where each is.
pub fn side_by_side<'a>(
    spans: impl IntoIterator<Item = Span<'a>>,
    area: Rect,
    buf: &mut Buffer,
) -> Vec<Rect> {
    let mut x = area.x;
    let draw = |span: Span| {
        let place = Rect::new(x, area.y, span.width() as u16, 1).intersection(area);
        x = place.right();
        span.render(place, buf);
        place
    };
    spans.into_iter().map(draw).collect()
}

/// What goes before a line of a list, and the style of its title.
pub const fn selection(is_selected: bool, theme: &Theme) -> (char, Style) {
    match is_selected {
        true => ('›', theme.marked.bold()),
        false => (' ', theme.strong),
    }
}

/// Text in the middle of an area, both across and down.
pub struct Centred<'a>(Text<'a>);

impl<'a> Centred<'a> {
    pub fn new(text: impl Into<Text<'a>>) -> Self {
        Self(text.into())
    }
}

impl Widget for Centred<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let rows = middle(area, Size::new(area.width, self.0.height() as u16));
        self.0.centered().render(rows, buf);
    }
}

/// A sentence that tells what the last key did, or why it did nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Notice {
    #[default]
    None,
    Done(String),
    Refused(String),
}

impl Notice {
    pub fn refused(cause: impl std::fmt::Display) -> Self {
        Self::Refused(capitalised(cause))
    }

    /// Says `news` before whatever it says already.
    pub fn put_first(&mut self, news: &str) {
        match self {
            Self::None => *self = Self::Done(news.to_owned()),
            Self::Done(text) | Self::Refused(text) => *text = format!("{news} {text}"),
        }
    }

    pub fn lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        match self {
            Self::None => Vec::new(),
            Self::Done(text) => wrapped(text, width, theme.good),
            Self::Refused(text) => wrapped(text, width, theme.bad),
        }
    }
}
