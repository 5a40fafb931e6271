//! A dialog of fields to fill in.
//!
//! Each prompt has a struct of its own fields, so their values are read by name and
//! with their own types. The labels are only for show.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Span, Text};
use ratatui::widgets::Widget;

use super::widgets::fields::{Change, Field, TextField, stepped};
use super::widgets::popup::{Popup, WIDTH, text_width};
use super::widgets::text::{Notice, wrapped};
use super::widgets::text_input::TextInput;
use crate::bad_input::BadInput;
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;

/// A struct of fields, listed from top to bottom.
pub trait Fields {
    fn list(&self) -> Vec<&dyn Field>;

    fn list_mut(&mut self) -> Vec<&mut dyn Field>;

    /// Brings the other fields into line after one has changed.
    fn changed(&mut self) {}

    /// What to show under the fields, for their values as they are.
    fn preview(&self, _width: u16, _theme: &Theme) -> Text<'static> {
        Text::default()
    }
}

impl Fields for TextField {
    fn list(&self) -> Vec<&dyn Field> {
        vec![self]
    }

    fn list_mut(&mut self) -> Vec<&mut dyn Field> {
        vec![self]
    }
}

#[derive(Clone, Debug)]
pub enum PromptAction {
    Change(Change),
    /// Move this many fields on.
    Focus(isize),
    Paste(String),
    Submit,
    Cancel,
}

/// How a prompt ends.
pub enum Answer<T> {
    Given(T),
    Cancelled,
}

pub struct Prompt<F> {
    title: &'static str,
    about: String,
    fields: F,
    focus: usize,
    refusal: Notice,
}

impl<F: Fields> Prompt<F> {
    pub fn new(title: &'static str, about: impl Into<String>, fields: F) -> Self {
        Self {
            title,
            about: about.into(),
            fields,
            focus: 0,
            refusal: Notice::None,
        }
    }

    /// With the focus on the field that has this index.
    pub fn starting_at(self, focus: usize) -> Self {
        Self { focus, ..self }
    }

    pub fn keymap(&self) -> Keymap<PromptAction> {
        use KeyCode::{BackTab, Char, Down, Left, Right, Tab, Up};
        use PromptAction::{Cancel, Focus, Submit};
        let fields = self.fields.list();
        let mut keys = Keymap::new()
            .key("Enter", Submit, "OK", "go on")
            .on_paste(PromptAction::Paste);
        if fields.len() > 1 {
            let moves = [
                (Tab, Focus(1)),
                (Down, Focus(1)),
                (BackTab, Focus(-1)),
                (Up, Focus(-1)),
            ];
            keys = keys.keys(
                "Tab",
                moves,
                "next field",
                "go to the next field, as do ↑ and ↓",
            );
        }
        let Some(field) = fields.get(self.focus) else {
            return keys;
        };
        if field.chooses() {
            let choose = |step| PromptAction::Change(Change::Choose(step));
            let space = field.typing().is_none().then(|| (Char(' '), choose(1)));
            keys = keys.keys(
                "←→",
                [(Left, choose(-1)), (Right, choose(1))]
                    .into_iter()
                    .chain(space),
                "choose",
                "choose",
            );
        }
        if let Some(mode) = field.typing() {
            keys = keys
                .mode(mode)
                .keys("Ctrl-U", [], "", "empty the field")
                .otherwise(|key| {
                    TextInput::request(key)
                        .map(Change::Edit)
                        .map(PromptAction::Change)
                });
        }
        keys.key("Esc", Cancel, "cancel", "close this, and change nothing")
    }

    /// Gives the answer once there is one. When the fields are submitted they are `read`,
    /// and if that refuses them the prompt says why and stays open.
    pub fn update<T>(
        &mut self,
        action: PromptAction,
        read: impl FnOnce(&mut F) -> Result<T, BadInput>,
    ) -> Option<Answer<T>> {
        let count = self.fields.list().len();
        match action {
            PromptAction::Change(change) => self.change(change),
            PromptAction::Focus(step) => self.focus = stepped(self.focus, step, count),
            PromptAction::Paste(text) => {
                // A scanner ends what it has read with Enter.
                let is_whole = count == 1 && text.ends_with(['\r', '\n']);
                self.change(Change::Paste(text));
                if is_whole {
                    return self.submit(read);
                }
            }
            PromptAction::Submit => return self.submit(read),
            PromptAction::Cancel => return Some(Answer::Cancelled),
        }
        None
    }

    /// Goes back to a `field` whose value turned out not to work after all, and says why.
    pub fn refuse_field(&mut self, field: fn(&mut F) -> &mut TextField, cause: String) {
        self.submit::<()>(|fields| field(fields).read(|_| Err(BadInput(cause))));
    }

    pub const fn widget<'a>(&'a self, theme: &'a Theme) -> PromptBox<'a, F> {
        PromptBox {
            prompt: self,
            theme,
        }
    }

    fn change(&mut self, change: Change) {
        if let Some(field) = self.fields.list_mut().get_mut(self.focus) {
            field.change(change);
        }
        self.fields.changed();
        self.refusal = Notice::None;
    }

    fn submit<T>(&mut self, read: impl FnOnce(&mut F) -> Result<T, BadInput>) -> Option<Answer<T>> {
        match read(&mut self.fields) {
            Ok(value) => return Some(Answer::Given(value)),
            Err(cause) => self.refusal = Notice::refused(cause),
        }
        for (index, field) in self.fields.list_mut().into_iter().enumerate() {
            if field.take_refusal() {
                self.focus = index;
            }
        }
        None
    }
}

pub struct PromptBox<'a, F> {
    prompt: &'a Prompt<F>,
    theme: &'a Theme,
}

impl<F: Fields> Widget for PromptBox<'_, F> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { prompt, theme } = self;
        let width = text_width(WIDTH, area);
        let about = Text::from(wrapped(&prompt.about, width, Style::new()));
        let below = match prompt.refusal {
            Notice::None => prompt.fields.preview(width, theme),
            _ => Text::from(prompt.refusal.lines(width, theme)),
        };
        let fields = prompt.fields.list();
        let heights = [
            about.height(),
            1,
            fields.len(),
            below.height().min(1),
            below.height(),
        ]
        .map(|rows| rows as u16);
        let popup = Popup::new(prompt.title, Size::new(width, heights.iter().sum()), theme);
        let [top, _, rows, _, foot] = popup.inner(area).layout(&Layout::vertical(heights));
        popup.render(area, buf);
        about.render(top, buf);
        below.render(foot, buf);

        let label_width = fields
            .iter()
            .map(|field| field.label().len())
            .max()
            .unwrap_or(0) as u16;
        let columns =
            Layout::horizontal([Constraint::Length(label_width + 4), Constraint::Fill(1)]);
        for (index, (field, row)) in fields.iter().zip(rows.rows()).enumerate() {
            let has_focus = index == prompt.focus;
            let (mark, style) = if has_focus {
                ('›', theme.accent)
            } else {
                (' ', Style::new())
            };
            let [label, value] = row.layout(&columns);
            Span::styled(format!("{mark} {}", field.label()), style).render(label, buf);
            field.render(has_focus, value, buf, theme);
        }
    }
}
