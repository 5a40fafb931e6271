//! One line of text being edited.

use crossterm::event::KeyCode;
use ratatui::text::Span;
use tui_input::{Input, InputRequest};
use unicode_width::UnicodeWidthStr;

use crate::text::{clipped, printable};
use crate::tui::keys::Key;
use crate::tui::theme::Theme;

/// The most characters in a field, which is more than any path needs.
const LONGEST: usize = 4096;

#[derive(Clone, Debug, Default)]
pub struct TextInput {
    input: Input,
    /// It holds a suggestion, which typing replaces.
    selected: bool,
}

impl TextInput {
    pub fn suggest(value: impl ToString) -> Self {
        Self { input: value.to_string().into(), selected: true }
    }

    pub fn value(&self) -> &str {
        self.input.value()
    }

    pub fn edit(&mut self, request: InputRequest) {
        if std::mem::take(&mut self.selected) && matches!(request, InputRequest::InsertChar(_)) {
            self.input.reset();
        }
        if self.value().len() < LONGEST || !matches!(request, InputRequest::InsertChar(_)) {
            self.input.handle(request);
        }
    }

    pub fn paste(&mut self, text: &str) {
        for c in text.trim().chars().take(LONGEST) {
            self.edit(InputRequest::InsertChar(if c.is_whitespace() { ' ' } else { c }));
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

    /// The part round the cursor that fits in `width`.
    pub fn spans(&self, width: usize, theme: &Theme) -> Vec<Span<'static>> {
        let text: Vec<char> = printable(self.value()).chars().collect();
        let (before, after) = text.split_at(self.input.cursor().min(text.len()));
        let tails =
            (0..=before.len().min(width)).rev().map(|kept| String::from_iter(&before[before.len() - kept..]));
        let before = tails.into_iter().find(|tail| tail.width() + 2 <= width).unwrap_or_default();
        let cursor = after.first().copied().unwrap_or(' ');
        let after =
            clipped(&String::from_iter(after.iter().skip(1)), width.saturating_sub(before.width() + 2));
        let style = if self.selected { theme.strong.underlined() } else { theme.strong };
        vec![
            Span::styled(before, style),
            Span::styled(cursor.to_string(), theme.marked),
            Span::styled(after, style),
        ]
    }
}
