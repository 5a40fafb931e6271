//! The kinds of field that a prompt is made of.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Widget;
use tui_input::InputRequest;

use super::text::side_by_side;
use super::text_input::TextInput;
use crate::bad_input::BadInput;
use crate::text::{clipped, printable};
use crate::tui::keys::Mode;
use crate::tui::theme::Theme;

/// What a prompt needs of a field, whatever the type of its value.
pub trait Field {
    fn label(&self) -> &'static str;

    /// How keys are taken while it has the focus, or `None` if it is not typed into.
    fn typing(&self) -> Option<Mode>;

    /// Whether the arrows choose among values for it.
    fn chooses(&self) -> bool;

    fn change(&mut self, change: Change);

    /// Whether its value has been refused since this was last asked.
    fn take_refusal(&mut self) -> bool;

    /// Gives where each of its options is, if it shows any.
    fn render(&self, has_focus: bool, area: Rect, buf: &mut Buffer, theme: &Theme) -> Vec<Rect>;
}

#[derive(Clone, Debug)]
pub enum Change {
    Edit(InputRequest),
    Paste(String),
    /// Move this many options on.
    Choose(isize),
    /// Go to the option that has this index.
    Select(usize),
}

pub struct TextField {
    label: &'static str,
    input: TextInput,
    mode: Mode,
    is_refused: bool,
    /// A wrong number is typed afresh, where wrong text or a wrong list is mended.
    is_one_number: bool,
    /// What the arrows step the last item of a list through.
    suggestions: Vec<&'static str>,
}

impl TextField {
    pub fn text(label: &'static str, suggestion: impl ToString) -> Self {
        Self {
            label,
            input: TextInput::suggest(suggestion),
            mode: Mode::Text,
            is_refused: false,
            is_one_number: false,
            suggestions: Vec::new(),
        }
    }

    pub fn number(label: &'static str, suggestion: impl ToString) -> Self {
        Self {
            is_one_number: true,
            ..Self::numbers(label, suggestion)
        }
    }

    /// A field for a list of numbers, such as `1-20, 22`.
    pub fn numbers(label: &'static str, suggestion: impl ToString) -> Self {
        Self {
            mode: Mode::Numbers,
            ..Self::text(label, suggestion)
        }
    }

    /// A field for a list with `,` or `+` between its items, which may be typed or chosen.
    pub fn list(label: &'static str, value: &str, suggestions: Vec<&'static str>) -> Self {
        Self {
            suggestions,
            ..Self::text(label, value)
        }
    }

    pub fn value(&self) -> &str {
        self.input.value().trim()
    }

    fn choose(&mut self, step: isize) {
        let (earlier, last) = self
            .value()
            .split_at(self.value().rfind([',', '+']).map_or(0, |at| at + 1));
        let index = self
            .suggestions
            .iter()
            .position(|&suggestion| suggestion == last.trim());
        if let Some(next) = self
            .suggestions
            .get(index.map_or(0, |index| stepped(index, step, self.suggestions.len())))
        {
            self.input = TextInput::suggest(format!("{earlier}{next}"));
        }
    }

    /// Its value. If `parse` refuses that, the prompt's focus comes here.
    pub fn read<T>(
        &mut self,
        parse: impl FnOnce(&str) -> Result<T, BadInput>,
    ) -> Result<T, BadInput> {
        let value = parse(self.value());
        self.is_refused = value.is_err();
        if self.is_refused && self.is_one_number {
            self.input = TextInput::suggest(self.input.value());
        }
        value
    }
}

impl Field for TextField {
    fn label(&self) -> &'static str {
        self.label
    }

    fn typing(&self) -> Option<Mode> {
        Some(self.mode)
    }

    fn chooses(&self) -> bool {
        !self.suggestions.is_empty()
    }

    fn change(&mut self, change: Change) {
        match change {
            // A separator adds to what is selected, where anything else replaces it.
            Change::Edit(request @ InputRequest::InsertChar(',' | '+')) if self.chooses() => {
                self.input.edit(InputRequest::GoToEnd);
                self.input.edit(request);
            }
            Change::Edit(request) => self.input.edit(request),
            Change::Paste(text) => self.input.paste(&text),
            Change::Choose(step) => self.choose(step),
            Change::Select(_) => {}
        }
    }

    fn take_refusal(&mut self) -> bool {
        std::mem::take(&mut self.is_refused)
    }

    fn render(&self, has_focus: bool, area: Rect, buf: &mut Buffer, theme: &Theme) -> Vec<Rect> {
        if has_focus {
            self.input.focused(theme).render(area, buf);
        } else {
            let text = clipped(&printable(self.input.value()), area.width.into());
            Span::styled(text, theme.strong).render(area, buf);
        }
        Vec::new()
    }
}

/// One of a few values.
pub struct Choice<T> {
    label: &'static str,
    options: Vec<(T, String)>,
    chosen: T,
}

impl<T: Copy + PartialEq> Choice<T> {
    pub fn new(label: &'static str, options: &[(T, impl AsRef<str>)], chosen: T) -> Self {
        Self {
            label,
            options: options
                .iter()
                .map(|(option, name)| (*option, name.as_ref().to_owned()))
                .collect(),
            chosen,
        }
    }

    pub const fn chosen(&self) -> T {
        self.chosen
    }
}

impl<T: Copy + PartialEq> Field for Choice<T> {
    fn label(&self) -> &'static str {
        self.label
    }

    fn typing(&self) -> Option<Mode> {
        None
    }

    fn chooses(&self) -> bool {
        true
    }

    fn change(&mut self, change: Change) {
        let now = self
            .options
            .iter()
            .position(|(option, _)| *option == self.chosen);
        let index = match change {
            Change::Choose(step) => stepped(now.unwrap_or(0), step, self.options.len()),
            Change::Select(index) => index,
            Change::Edit(_) | Change::Paste(_) => return,
        };
        self.chosen = self
            .options
            .get(index)
            .map_or(self.chosen, |&(option, _)| option);
    }

    fn take_refusal(&mut self) -> bool {
        false
    }

    fn render(&self, _: bool, area: Rect, buf: &mut Buffer, theme: &Theme) -> Vec<Rect> {
        let option = |(option, name): &(T, String)| {
            if *option == self.chosen {
                Span::styled(format!("● {name}  "), theme.strong)
            } else {
                Span::raw(format!("○ {name}  "))
            }
        };
        let all = Vec::from_iter(self.options.iter().map(option));
        if all.iter().map(Span::width).sum::<usize>() <= usize::from(area.width) + 2 {
            return side_by_side(all, area, buf);
        }
        // Too many to show together are stepped through one at a time.
        let chosen = self
            .options
            .iter()
            .find(|(option, _)| *option == self.chosen);
        let name = clipped(
            chosen.map_or("", |(_, name)| name),
            usize::from(area.width).saturating_sub(4),
        );
        Span::styled(format!("‹ {name} ›"), theme.strong).render(area, buf);
        Vec::new()
    }
}

/// The index `step` on from `index` in a list of `length`, wrapping round.
pub fn stepped(index: usize, step: isize, length: usize) -> usize {
    (index as isize + step).rem_euclid(length.max(1) as isize) as usize
}
