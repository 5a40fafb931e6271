//! A dialog of fields to fill in.

use clap::ValueEnum;
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_input::InputRequest;

use super::dialog::{self, WIDTH};
use super::text::{Notice, wrapped};
use super::text_input::TextInput;
use crate::bad_input::BadInput;
use crate::text::{capitalised, clipped, printable};
use crate::tui::keys::{Keymap, Mode};
use crate::tui::view::Context;

#[derive(Clone, Debug)]
enum Value {
    Typed(TextInput, Mode),
    Chosen(Vec<String>, usize),
}

#[derive(Clone, Copy, Debug)]
pub enum PromptAction {
    Edit(InputRequest),
    /// Move this many fields on.
    Focus(isize),
    /// Move this many options on.
    Choose(isize),
    Submit,
    Cancel,
}

/// What became of a prompt.
pub enum Answer {
    Submitted,
    Cancelled,
}

#[derive(Clone, Debug)]
pub struct Prompt {
    title: &'static str,
    about: String,
    fields: Vec<(&'static str, Value)>,
    focus: usize,
    refusal: Notice,
}

impl Prompt {
    pub fn new(title: &'static str, about: impl Into<String>) -> Self {
        Self { title, about: about.into(), fields: Vec::new(), focus: 0, refusal: Notice::None }
    }

    /// A field for digits, in which `q` and `?` keep their meaning.
    pub fn number(self, label: &'static str, suggestion: impl ToString) -> Self {
        self.field(label, Value::Typed(TextInput::suggest(suggestion), Mode::Keys))
    }

    pub fn text(self, label: &'static str, suggestion: impl ToString) -> Self {
        self.field(label, Value::Typed(TextInput::suggest(suggestion), Mode::Text))
    }

    /// A choice among the values that the flag for `T` takes.
    pub fn choice<T: ValueEnum + PartialEq>(
        self,
        label: &'static str,
        chosen: &T,
        name: impl Fn(&T) -> &'static str,
    ) -> Self {
        let options = T::value_variants();
        let chosen = options.iter().position(|option| option == chosen).unwrap_or(0);
        self.field(
            label,
            Value::Chosen(options.iter().map(|option| capitalised(name(option))).collect(), chosen),
        )
    }

    fn field(mut self, label: &'static str, value: Value) -> Self {
        self.fields.push((label, value));
        self
    }

    /// Reads the field with this `label`. If it is refused, the focus goes there.
    pub fn read<T>(
        &mut self,
        label: &str,
        parse: impl FnOnce(&str) -> Result<T, BadInput>,
    ) -> Result<T, BadInput> {
        let index = self.index(label);
        let text = match &self.fields[index].1 {
            Value::Typed(typing, _) => typing.value().trim(),
            Value::Chosen(..) => unreachable!("{label} is chosen, not typed"),
        };
        parse(text).inspect_err(|_| self.focus = index)
    }

    pub fn chosen<T: ValueEnum>(&self, label: &str) -> T {
        match self.fields[self.index(label)].1 {
            Value::Chosen(_, chosen) => T::value_variants()[chosen].clone(),
            Value::Typed(..) => unreachable!("{label} is typed, not chosen"),
        }
    }

    fn index(&self, label: &str) -> usize {
        self.fields
            .iter()
            .position(|(name, _)| *name == label)
            .expect("a prompt is read by the labels that it was given")
    }

    /// Says why it is not done with. What was typed stays, to mend or to type over.
    pub fn refuse(&mut self, cause: impl std::fmt::Display) {
        self.refusal = Notice::refused(cause);
        if let Value::Typed(typing, Mode::Keys) = &mut self.fields[self.focus].1 {
            *typing = TextInput::suggest(typing.value());
        }
    }

    pub fn keymap(&self) -> Keymap<PromptAction> {
        use KeyCode::{BackTab, Char, Down, Left, Right, Tab, Up};
        use PromptAction::{Cancel, Choose, Edit, Focus, Submit};
        let keys = Keymap::new().key("Enter", Submit, "OK", "go on").when(self.fields.len() > 1, |keys| {
            let moves = [(Tab, Focus(1)), (Down, Focus(1)), (BackTab, Focus(-1)), (Up, Focus(-1))];
            keys.keys("Tab", moves, "next field", "go to the next field, as do ↑ and ↓")
        });
        match self.fields[self.focus].1 {
            Value::Typed(_, mode) => keys
                .mode(mode)
                .keys("Ctrl-U", [], "", "empty the field")
                .otherwise(|key| TextInput::request(key).map(Edit)),
            Value::Chosen(..) => keys.keys(
                "←→",
                [(Left, Choose(-1)), (Right, Choose(1)), (Char(' '), Choose(1))],
                "choose",
                "choose",
            ),
        }
        .key("Esc", Cancel, "cancel", "close this, and change nothing")
    }

    pub fn update(&mut self, action: PromptAction) -> Option<Answer> {
        let fields = self.fields.len();
        match (action, &mut self.fields[self.focus].1) {
            (PromptAction::Submit, _) => return Some(Answer::Submitted),
            (PromptAction::Cancel, _) => return Some(Answer::Cancelled),
            (PromptAction::Focus(step), _) => self.focus = stepped(self.focus, step, fields),
            (PromptAction::Choose(step), Value::Chosen(options, chosen)) => {
                *chosen = stepped(*chosen, step, options.len())
            }
            (PromptAction::Edit(request), Value::Typed(typing, _)) => {
                typing.edit(request);
                self.refusal = Notice::None;
            }
            _ => {}
        }
        None
    }

    /// Returns whether that answers it: a scanner ends its one field with Enter.
    pub fn paste(&mut self, text: &str) -> bool {
        if let Value::Typed(typing, _) = &mut self.fields[self.focus].1 {
            typing.paste(text);
        }
        self.fields.len() == 1 && text.ends_with(['\r', '\n'])
    }

    pub fn render(&self, buf: &mut Buffer, cx: &Context) {
        let theme = &cx.theme;
        let labels = self.fields.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let room = usize::from(WIDTH) - labels - 4;
        let mut lines = wrapped(&self.about, WIDTH, Style::new());
        lines.push(Line::default());
        for (index, (label, value)) in self.fields.iter().enumerate() {
            let (mark, style) = if index == self.focus { ('›', theme.accent) } else { (' ', Style::new()) };
            let mut line = Line::from(Span::styled(format!("{mark} {label:labels$}  "), style));
            match value {
                Value::Typed(typing, _) if index == self.focus => line.extend(typing.spans(room, theme)),
                Value::Typed(typing, _) => {
                    line.push_span(Span::styled(clipped(&printable(typing.value()), room), theme.strong))
                }
                Value::Chosen(options, chosen) => {
                    line.extend(options.iter().enumerate().map(|(index, option)| match index == *chosen {
                        true => Span::styled(format!("● {option}  "), theme.strong),
                        false => Span::raw(format!("○ {option}  ")),
                    }))
                }
            }
            lines.push(line);
        }
        if self.refusal != Notice::None {
            lines.push(Line::default());
            lines.extend(self.refusal.lines(WIDTH, theme));
        }
        dialog::show(self.title, WIDTH, lines, buf, cx);
    }
}

/// The index `step` on from `index` in a list of `length`, wrapping round.
pub fn stepped(index: usize, step: isize, length: usize) -> usize {
    (index as isize + step).rem_euclid(length.max(1) as isize) as usize
}
