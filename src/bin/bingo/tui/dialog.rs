//! The one dialog: a prompt with fields to fill in, or a question to answer with yes or no.
//!
//! A dialog ends in a value of its owner's choosing, which for a view is one of its own actions.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Span, Text};
use ratatui::widgets::Widget;

use super::spots::{Spot, Spots};
use super::widgets::fields::{Change, Field, TextField, stepped};
use super::widgets::popup::{Popup, WIDTH, text_width};
use super::widgets::text::{Notice, side_by_side, wrapped};
use super::widgets::text_input::TextInput;
use crate::bad_input::BadInput;
use crate::tui::keys::{Keymap, Mode};
use crate::tui::theme::Theme;

/// A question's answers. One has the focus, as a prompt's field does.
const ANSWERS: [&str; 2] = ["No", "Yes"];
const NO: usize = 0;
const YES: usize = 1;

/// A struct of fields, listed from top to bottom, that together make an `R`.
pub trait Fields<R> {
    fn list(&self) -> Vec<&dyn Field>;

    fn list_mut(&mut self) -> Vec<&mut dyn Field>;

    /// If this refuses, the dialog says why and stays open.
    fn read(&mut self) -> Result<R, BadInput>;

    /// Brings the other fields into line after one has changed.
    fn changed(&mut self) {}

    /// What to show under the fields, for their values as they are.
    fn preview(&self, _width: u16, _theme: &Theme) -> Text<'static> {
        Text::default()
    }
}

/// Writes [`Fields::list`] and [`Fields::list_mut`], for these fields from top to bottom.
macro_rules! list_fields {
    ($($($name:tt).+),*) => {
        fn list(&self) -> Vec<&dyn $crate::tui::widgets::fields::Field> {
            vec![$(&self.$($name).+),*]
        }

        fn list_mut(&mut self) -> Vec<&mut dyn $crate::tui::widgets::fields::Field> {
            vec![$(&mut self.$($name).+),*]
        }
    };
}
pub(crate) use list_fields;

/// One field, and the function that reads its text.
struct OneField<F>(TextField, F);

impl<R, F: Fn(&str) -> Result<R, BadInput>> Fields<R> for OneField<F> {
    list_fields!(0);

    fn read(&mut self) -> Result<R, BadInput> {
        self.0.read(&self.1)
    }
}

/// A question has no fields, only what its yes means.
struct Yes<R>(R);

impl<R: Clone> Fields<R> for Yes<R> {
    list_fields!();

    fn read(&mut self) -> Result<R, BadInput> {
        Ok(self.0.clone())
    }
}

#[derive(Clone, Debug)]
pub enum DialogAction {
    Change(Change),
    /// Move this many fields on.
    Focus(isize),
    /// Go to the field that has this index, and choose any option of it that was clicked.
    Point(usize, Option<usize>),
    Paste(String),
    /// Enter the fields, or give the answer that has the focus.
    Accept,
    Yes,
    Cancel,
}

/// How a dialog ends.
pub enum Answer<R> {
    Given(R),
    Cancelled,
}

/// Hands `action` to the dialog that is `open`. Once that ends it is closed, and gives any answer.
pub fn answer<R>(open: &mut Option<Dialog<R>>, action: DialogAction) -> Option<R> {
    let answer = open.as_mut()?.update(action)?;
    *open = None;
    match answer {
        Answer::Given(value) => Some(value),
        Answer::Cancelled => None,
    }
}

pub struct Dialog<R> {
    title: &'static str,
    about: String,
    fields: Box<dyn Fields<R>>,
    focus: usize,
    /// Whether `y` and `n` only choose a question's answer, and Enter gives it.
    needs_enter: bool,
    refusal: Notice,
    /// What a question's no means, if it does more than close the box.
    if_no: Option<R>,
}

impl<R> Dialog<R> {
    pub fn prompt(
        title: &'static str,
        about: impl Into<String>,
        fields: impl Fields<R> + 'static,
    ) -> Self {
        Self {
            title,
            about: about.into(),
            fields: Box::new(fields),
            focus: 0,
            needs_enter: false,
            refusal: Notice::None,
            if_no: None,
        }
    }

    pub fn one_field(
        title: &'static str,
        about: impl Into<String>,
        field: TextField,
        read: impl Fn(&str) -> Result<R, BadInput> + 'static,
    ) -> Self {
        Self::prompt(title, about, OneField(field, read))
    }

    /// A question that starts on No, because its yes loses something or cannot be undone.
    pub fn question(title: &'static str, question: impl Into<String>, if_yes: R) -> Self
    where
        R: Clone + 'static,
    {
        Self::prompt(title, question, Yes(if_yes))
    }

    /// A question that starts on Yes, so that Enter agrees.
    pub fn offer(title: &'static str, question: impl Into<String>, if_yes: R) -> Self
    where
        R: Clone + 'static,
    {
        Self::question(title, question, if_yes).starting_at(YES)
    }

    pub fn if_no(self, answer: R) -> Self {
        Self {
            if_no: Some(answer),
            ..self
        }
    }

    /// For the hall, where `y` or `n` may be part of a name.
    pub fn needing_enter(self) -> Self {
        Self {
            needs_enter: true,
            ..self
        }
    }

    /// With the focus on the field that has this index.
    pub fn starting_at(self, focus: usize) -> Self {
        Self { focus, ..self }
    }

    #[rustfmt::skip]
    pub fn keymap(&self) -> Keymap<DialogAction> {
        use DialogAction::{Accept, Cancel, Focus, Point};
        use KeyCode::{BackTab, Char, Down, Enter, Left, Right, Tab, Up};
        let fields = self.fields.list();
        let Some(field) = fields.get(self.focus) else {
            let [yes, no] = if self.needs_enter { [Point(YES, None), Point(NO, None)] } else { [DialogAction::Yes, Cancel] };
            return Keymap::new()
                .mode(Mode::Question)
                .key("y", yes, "yes", "say yes")
                .key("n", no, "no", "say no")
                .keys("←→", [Left, Right, Up, Down, Tab, BackTab].map(|key| (key, Focus(1))), "choose", "choose the other answer")
                .key("Enter", Accept, "answer", "give the answer that is marked")
                .key("Esc", Cancel, "cancel", "answer no")
                .guard([Enter])
                .on_click(|spot| match spot {
                    Spot::Item(YES) => Some(DialogAction::Yes),
                    Spot::Item(_) => Some(Cancel),
                    _ => None,
                });
        };
        let mut keys = Keymap::new()
            .mode(field.typing().unwrap_or(Mode::Text))
            .key("Enter", Accept, "OK", "go on")
            .on_paste(DialogAction::Paste)
            .on_wheel(Focus(-1), Focus(1))
            .on_click(|spot| match spot {
                Spot::Item(field) => Some(Point(field, None)),
                Spot::Option { field, option } => Some(Point(field, Some(option))),
                _ => None,
            });
        if fields.len() > 1 {
            let moves = [
                (Tab, Focus(1)),
                (Down, Focus(1)),
                (BackTab, Focus(-1)),
                (Up, Focus(-1)),
            ];
            keys = keys.keys("Tab", moves, "next field", "go to the next field, as do ↑ and ↓");
        }
        if field.chooses() {
            let choose = |step| DialogAction::Change(Change::Choose(step));
            let space = field.typing().is_none().then(|| (Char(' '), choose(1)));
            keys = keys.keys("←→", [(Left, choose(-1)), (Right, choose(1))].into_iter().chain(space), "choose", "choose");
        }
        if field.typing().is_some() {
            keys = keys
                .keys("Ctrl-U", [], "", "empty the field")
                .otherwise(|key| {
                    TextInput::request(key)
                        .map(Change::Edit)
                        .map(DialogAction::Change)
                });
        }
        keys.key("Esc", Cancel, "cancel", "close this, and change nothing")
    }

    /// Gives the answer, once there is one.
    pub fn update(&mut self, action: DialogAction) -> Option<Answer<R>> {
        let count = self.fields.list().len();
        match action {
            DialogAction::Change(change) => self.change(change),
            DialogAction::Focus(step) if count == 0 => {
                self.focus = stepped(self.focus, step, ANSWERS.len())
            }
            DialogAction::Focus(step) => self.focus = stepped(self.focus, step, count),
            DialogAction::Point(field, option) => {
                self.focus = field;
                option
                    .into_iter()
                    .for_each(|option| self.change(Change::Select(option)));
            }
            DialogAction::Paste(text) => {
                // A scanner ends what it has read with Enter.
                let is_whole = count == 1 && text.ends_with(['\r', '\n']);
                self.change(Change::Paste(text));
                if is_whole {
                    return self.accept();
                }
            }
            DialogAction::Accept if count == 0 && self.focus != YES => {
                return self.update(DialogAction::Cancel);
            }
            DialogAction::Accept | DialogAction::Yes => return self.accept(),
            DialogAction::Cancel => {
                return Some(self.if_no.take().map_or(Answer::Cancelled, Answer::Given));
            }
        }
        None
    }

    /// Goes back to the last field, whose value turned out not to work after all, and says why.
    pub fn refuse_last_field(&mut self, cause: String) {
        self.focus = self.fields.list().len().saturating_sub(1);
        self.refusal = Notice::refused(cause);
    }

    fn change(&mut self, change: Change) {
        if let Some(field) = self.fields.list_mut().get_mut(self.focus) {
            field.change(change);
        }
        self.fields.changed();
        self.refusal = Notice::None;
    }

    fn accept(&mut self) -> Option<Answer<R>> {
        match self.fields.read() {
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

    pub fn render(&self, area: Rect, buf: &mut Buffer, theme: &Theme) -> Spots {
        if self.fields.list().is_empty() {
            self.render_question(area, buf, theme)
        } else {
            self.render_prompt(area, buf, theme)
        }
    }

    fn render_question(&self, area: Rect, buf: &mut Buffer, theme: &Theme) -> Spots {
        let width = text_width(WIDTH, area);
        let question = Text::from(wrapped(&self.about, width, Style::new()));
        let heights = [question.height() as u16, 1, 1];
        let popup = Popup::new(self.title, Size::new(width, heights.iter().sum()), theme);
        let [top, _, answers] = popup.inner(area).layout(&Layout::vertical(heights));
        popup.render(area, buf);
        question.render(top, buf);
        let advice = match (self.needs_enter, self.focus) {
            (false, _) => "Press y or n",
            (true, YES) => "Enter says yes, and Esc no",
            (true, _) => "For yes, press y and then Enter",
        };
        Span::styled(advice, theme.faint)
            .into_right_aligned_line()
            .render(answers, buf);
        let button = |(index, answer)| match index == self.focus {
            true => Span::styled(format!(" » {answer} « "), theme.marked.bold()),
            false => Span::styled(format!("   {answer}   "), theme.strong),
        };
        let places = side_by_side(ANSWERS.iter().enumerate().map(button), answers, buf);
        places.into_iter().zip((0..).map(Spot::Item)).collect()
    }

    fn render_prompt(&self, area: Rect, buf: &mut Buffer, theme: &Theme) -> Spots {
        let width = text_width(WIDTH, area);
        let about = Text::from(wrapped(&self.about, width, Style::new()));
        let below = match self.refusal {
            Notice::None => self.fields.preview(width, theme),
            _ => Text::from(self.refusal.lines(width, theme)),
        };
        let fields = self.fields.list();
        let heights = [
            about.height(),
            1,
            fields.len(),
            below.height().min(1),
            below.height(),
        ]
        .map(|rows| rows as u16);
        let popup = Popup::new(self.title, Size::new(width, heights.iter().sum()), theme);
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
        let mut spots = Spots::new();
        for (index, (field, row)) in fields.iter().zip(rows.rows()).enumerate() {
            let has_focus = index == self.focus;
            let (mark, style) = if has_focus {
                ('›', theme.accent)
            } else {
                (' ', Style::new())
            };
            let [label, value] = row.layout(&columns);
            Span::styled(format!("{mark} {}", field.label()), style).render(label, buf);
            spots.push((row, Spot::Item(index)));
            let options = field
                .render(has_focus, value, buf, theme)
                .into_iter()
                .enumerate();
            spots.extend(options.map(|(option, place)| {
                (
                    place,
                    Spot::Option {
                        field: index,
                        option,
                    },
                )
            }));
        }
        spots
    }
}
