//! Browsing a series of strips.

mod print;

use std::time::Instant;

use bingo::{Batch, Luck, Seed, Series, TicketId};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use self::print::{PrintAction, PrintDialog, Step};
use crate::bad_input::BadInput;
use crate::formats::numbers;
use crate::hall::setup::USUAL_COUNT;
use crate::text::grouped;
use crate::tui::keys::Keymap;
use crate::tui::view::{Context, Effect, MenuItem, Update, View};
use crate::tui::widgets::grid::Tile;
use crate::tui::widgets::prompt::{Answer, Prompt, PromptAction};
use crate::tui::widgets::sheet::{Move, Sheet};
use crate::tui::widgets::text::centred_lines;

#[derive(Clone, Copy)]
pub enum Question {
    Strip,
    Ticket,
    Series,
    Number,
}

enum Dialog {
    Ask(Question, Prompt),
    Print(Box<PrintDialog>),
}

/// What has been looked for, and is lit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Found {
    Number(u8),
    Ticket(TicketId),
}

pub struct StripsView {
    series: Seed,
    strip: u32,
    to_print: u32,
    found: Option<Found>,
    dialog: Option<Dialog>,
    luck: Luck,
}

#[derive(Clone, Copy)]
pub enum Action {
    Move(Move),
    Ask(Question),
    Answer(PromptAction),
    Random,
    Print,
    Printing(PrintAction),
    Host,
}

impl Question {
    const FIELD: &str = "Go to";

    fn prompt(self, series: Seed) -> Prompt {
        match self {
            Self::Strip => Prompt::new("Strip", "A strip's number, from 1 to 10,000,000, or a ticket's ID.")
                .number(Self::FIELD, ""),
            Self::Ticket => {
                Prompt::new("Ticket", "A ticket's ID: whole, or short if it is from this series.")
                    .number(Self::FIELD, "")
            }
            Self::Series => Prompt::new("Series", "A series' number, from 0 to 1,000,000,000.")
                .number(Self::FIELD, series),
            Self::Number => {
                Prompt::new("Find", "A number from 1 to 90 to light up, or nothing to light none.")
                    .number(Self::FIELD, "")
            }
        }
    }
}

impl StripsView {
    pub fn new(start: Option<Batch>, mut luck: Luck) -> Self {
        Self {
            series: start.map_or_else(|| luck.short_seed(), Batch::series),
            strip: start.map_or(1, Batch::start),
            to_print: start.map_or(USUAL_COUNT, Batch::count),
            found: None,
            dialog: None,
            luck,
        }
    }

    /// `count` strips from the current one, or as many as the series has left.
    fn batch(&self, count: u32) -> Batch {
        Batch::new(self.series, self.strip, count.clamp(1, Series::STRIPS - self.strip + 1))
            .expect("the current strip is in the series")
    }

    fn answer(&mut self, question: Question, text: &str) -> Result<(), BadInput> {
        let strip = numbers::strips(text);
        // No one writes a strip's number with dashes, leading zeros or nine digits.
        let is_id = text.trim_start_matches('-').contains('-')
            || text.chars().count() >= 6
                && (text.starts_with('0') || strip.is_err() && TicketId::parse_in(text, self.series).is_ok());
        match question {
            Question::Strip if !is_id => self.strip = strip?,
            Question::Strip | Question::Ticket => {
                let id = TicketId::parse_in(text, self.series)?;
                (self.series, self.strip, self.found) = (id.series(), id.strip(), Some(Found::Ticket(id)));
            }
            Question::Series => self.turn_to(numbers::seed(text)?),
            Question::Number if text.is_empty() => self.found = None,
            Question::Number => self.found = Some(Found::Number(numbers::whole(text, 1..=90)? as u8)),
        }
        Ok(())
    }

    fn turn_to(&mut self, series: Seed) {
        if series != self.series {
            (self.series, self.strip) = (series, 1);
        }
    }

    /// Where the current strip has what was looked for.
    fn finding(&self) -> Option<String> {
        let strip = self.batch(1).strips().next()?;
        match self.found? {
            Found::Number(number) => strip.tickets().find_map(|(id, ticket)| {
                let row = ticket.lines().iter().position(|line| line.contains(number))?;
                Some(format!("{number} is on ticket {id}, row {}", row + 1))
            }),
            Found::Ticket(id) => {
                self.batch(1).contains(id).then(|| format!("{id} is ticket {} of this strip", id.place()))
            }
        }
    }
}

impl Update for StripsView {
    type Action = Action;

    fn keymap(&self, _: &Context) -> Keymap<Action> {
        let find = Action::Ask(Question::Number);
        match &self.dialog {
            Some(Dialog::Ask(_, prompt)) => prompt.keymap().map(Action::Answer),
            Some(Dialog::Print(dialog)) => dialog.keymap().map(Action::Printing),
            None => Move::keymap()
                .map(Action::Move)
                .key("g", Action::Ask(Question::Strip), "go to", "go to a strip's number, or a ticket's ID")
                .key(
                    "i",
                    Action::Ask(Question::Ticket),
                    "",
                    "go to a ticket's ID, typed with or without dashes",
                )
                .key("s", Action::Ask(Question::Series), "series", "enter a series")
                .key("r", Action::Random, "", "pick a series at random")
                .keys(
                    "f",
                    [(KeyCode::Char('f'), find), (KeyCode::Char('/'), find)],
                    "find",
                    "find a number, and light its cell",
                )
                .key("p", Action::Print, "print", "print strips from this one on, as a PDF")
                .key("Enter", Action::Host, "play", "play a game on this strip, in the hall"),
        }
    }

    fn update(&mut self, action: Action, _: &Context) -> Option<Effect> {
        match (action, self.dialog.take()) {
            (Action::Move(step), _) => self.strip = step.from(self.strip, 1..=Series::STRIPS),
            (Action::Ask(question), _) => {
                self.dialog = Some(Dialog::Ask(question, question.prompt(self.series)))
            }
            (Action::Answer(action), Some(Dialog::Ask(question, mut prompt))) => {
                match prompt.update(action) {
                    Some(Answer::Submitted) => {
                        match prompt.read(Question::FIELD, |text| self.answer(question, text)) {
                            Ok(()) => return None,
                            Err(cause) => prompt.refuse(cause),
                        }
                    }
                    Some(Answer::Cancelled) => return None,
                    None => {}
                }
                self.dialog = Some(Dialog::Ask(question, prompt));
            }
            (Action::Random, _) => {
                let series = self.luck.short_seed();
                self.turn_to(series);
            }
            (Action::Print, _) => {
                self.dialog = Some(Dialog::Print(Box::new(PrintDialog::new(self.batch(self.to_print)))))
            }
            (Action::Printing(action), Some(Dialog::Print(mut dialog))) => match dialog.update(action) {
                Step::Stay => self.dialog = Some(Dialog::Print(dialog)),
                Step::Close => {}
                Step::Host(printed) => return Some(Effect::Host(printed)),
            },
            (Action::Host, _) => return Some(Effect::Host(self.batch(1))),
            (Action::Answer(_) | Action::Printing(_), _) => {}
        }
        None
    }
}

impl View for StripsView {
    fn heading(&self) -> [String; 2] {
        let place =
            format!("series {} · strip {} of {}", self.series, grouped(self.strip), grouped(Series::STRIPS));
        ["Strips".to_owned(), place]
    }

    fn entries(&self) -> Vec<MenuItem> {
        vec![MenuItem { title: "Strips", about: "Browse and print Bingo90 strips of six tickets" }]
    }

    fn render(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let theme = &cx.theme;
        let sheet = Sheet::new(Rect { height: area.height - 1, ..area }, 3);
        let title = |id: TicketId| match id {
            _ if self.found == Some(Found::Ticket(id)) => {
                Span::styled(format!("» {id} «"), theme.warning.reversed())
            }
            _ if id.strip() == self.strip => Span::styled(id.to_string(), theme.accent),
            _ => Span::styled(id.to_string(), Style::new()),
        };
        sheet.render(self.batch(sheet.strips()), buf, theme, title, |number| match self.found {
            Some(Found::Number(found)) if found == number => {
                Tile::new(number, theme.warning.reversed()).pointed()
            }
            _ => Tile::new(number, theme.strong),
        });
        let last_row = Rect { y: area.bottom() - 1, height: 1, ..area };
        centred_lines(
            Vec::from_iter(self.finding().map(|text| Line::styled(text, theme.warning))),
            last_row,
            buf,
        );
        match &self.dialog {
            Some(Dialog::Ask(_, prompt)) => prompt.render(buf, cx),
            Some(Dialog::Print(dialog)) => dialog.render(buf, cx),
            None => {}
        }
    }

    fn paste(&mut self, text: &str, cx: &Context) {
        // With nothing open, a paste can only be somewhere to go.
        match self
            .dialog
            .get_or_insert_with(|| Dialog::Ask(Question::Strip, Question::Strip.prompt(self.series)))
        {
            Dialog::Ask(_, prompt) => {
                if prompt.paste(text) {
                    self.update(Action::Answer(PromptAction::Submit), cx);
                }
            }
            Dialog::Print(dialog) => dialog.paste(text),
        }
    }

    fn wake(&self, cx: &Context) -> Option<Instant> {
        matches!(&self.dialog, Some(Dialog::Print(dialog)) if dialog.is_working()).then_some(cx.now)
    }

    fn tick(&mut self, _: &Context) {
        if let Some(Dialog::Print(dialog)) = &mut self.dialog {
            dialog.work();
        }
    }

    fn unsaved_work(&self) -> Option<&'static str> {
        matches!(&self.dialog, Some(Dialog::Print(dialog)) if dialog.is_working())
            .then_some("The PDF being made")
    }
}
