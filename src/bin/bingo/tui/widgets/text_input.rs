//! One line of text being edited.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Widget};
use tui_input::{Input, InputRequest};

use crate::text::printable;
use crate::tui::keys::Key;
use crate::tui::theme::Theme;

/// The most bytes in a field, which is more than any path needs.
const LONGEST: usize = 4096;

#[derive(Clone, Debug, Default)]
pub struct TextInput {
    input: Input,
    /// All the text is selected, so typing replaces it.
    is_selected: bool,
}

impl TextInput {
    /// The field starts with `value`, selected.
    pub fn suggest(value: impl ToString) -> Self {
        Self {
            input: value.to_string().into(),
            is_selected: true,
        }
    }

    pub fn value(&self) -> &str {
        self.input.value()
    }

    pub fn edit(&mut self, request: InputRequest) {
        // A space is never meant as the whole of a value, so it leaves a selected one as it is.
        if self.is_selected && request == InputRequest::InsertChar(' ') {
            return;
        }
        let is_insert = matches!(request, InputRequest::InsertChar(_));
        if is_insert && self.is_selected {
            self.input.reset();
        }
        self.is_selected = false;
        if !is_insert || self.value().len() < LONGEST {
            self.input.handle(request);
        }
    }

    pub fn paste(&mut self, text: &str) {
        let text: String = text
            .trim_matches(['\r', '\n'])
            .chars()
            .take(LONGEST)
            .collect();
        for c in printable(&text.replace(char::is_whitespace, " ")).chars() {
            self.edit(InputRequest::InsertChar(c));
        }
    }

    /// The edit that `key` makes wherever text is typed.
    pub fn request(key: Key) -> Option<InputRequest> {
        match key {
            Key::Plain(KeyCode::Backspace) => Some(InputRequest::DeletePrevChar),
            Key::Plain(KeyCode::Delete) => Some(InputRequest::DeleteNextChar),
            Key::Plain(KeyCode::Left) => Some(InputRequest::GoToPrevChar),
            Key::Plain(KeyCode::Right) => Some(InputRequest::GoToNextChar),
            Key::Plain(KeyCode::Home) | Key::Ctrl('a') => Some(InputRequest::GoToStart),
            Key::Plain(KeyCode::End) | Key::Ctrl('e') => Some(InputRequest::GoToEnd),
            Key::Ctrl('u') => Some(InputRequest::DeleteLine),
            Key::Ctrl('w') => Some(InputRequest::DeletePrevWord),
            _ => key.typed().map(InputRequest::InsertChar),
        }
    }

    /// The text with its cursor.
    pub const fn focused<'a>(&'a self, theme: &'a Theme) -> Focused<'a> {
        Focused { text: self, theme }
    }
}

/// A [`TextInput`] that has the focus, scrolled to keep its cursor in view.
pub struct Focused<'a> {
    text: &'a TextInput,
    theme: &'a Theme,
}

impl Widget for Focused<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let TextInput { input, is_selected } = self.text;
        // Two columns are kept for the character under the cursor, which may be a wide one.
        let scroll = input.visual_scroll(area.width.saturating_sub(2).into());
        let style = if *is_selected {
            self.theme.strong.underlined()
        } else {
            self.theme.strong
        };
        Paragraph::new(Span::styled(printable(input.value()), style))
            .scroll((0, scroll as u16))
            .render(area, buf);
        let x = area.x + input.visual_cursor().saturating_sub(scroll) as u16;
        buf.set_style(
            Rect::new(x, area.y, 1, 1).intersection(area),
            self.theme.marked,
        );
    }
}
