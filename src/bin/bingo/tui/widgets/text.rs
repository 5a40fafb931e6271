//! Placing lines of text.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::text::capitalised;
use crate::tui::theme::Theme;

/// A rectangle of `size` in the middle of `area`, and no larger than it.
pub fn middle(area: Rect, size: Size) -> Rect {
    area.centered(Constraint::Length(size.width), Constraint::Length(size.height))
}

pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    // Breaking at hyphens would split ticket IDs and flags.
    let options =
        textwrap::Options::new(width.max(1).into()).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}

/// Draws `lines` from the top of `area`, as far as they fit.
pub fn lines<'a>(lines: impl IntoIterator<Item = Line<'a>>, area: Rect, buf: &mut Buffer) {
    for (line, row) in lines.into_iter().zip(area.rows()) {
        line.render(row, buf);
    }
}

/// Draws `text` in the middle of `area`.
pub fn centred_lines<'a>(text: impl Into<Vec<Line<'a>>>, area: Rect, buf: &mut Buffer) {
    let text = text.into();
    let area = middle(area, Size::new(area.width, text.len() as u16));
    lines(text.into_iter().map(Line::centered), area, buf);
}

/// What the last key led to.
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

    pub fn lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        match self {
            Self::None => Vec::new(),
            Self::Done(text) => wrapped(text, width, theme.good),
            Self::Refused(text) => wrapped(text, width, theme.bad),
        }
    }
}
