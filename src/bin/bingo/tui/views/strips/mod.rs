//! Browsing a series of strips.

mod print;
mod question;

use std::time::Instant;

use bingo::{Batch, Luck, Seed, Series};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use self::print::{Ending, Printer};
use self::question::{Destination, Question};
use super::strip_keys::Move;
use crate::hall::setup::USUAL_COUNT;
use crate::text::{grouped, joined};
use crate::tickets::{HallRules, Id};
use crate::tui::context::Context;
use crate::tui::dialog::{self, Dialog, DialogAction};
use crate::tui::keys::Keymap;
use crate::tui::request::Request;
use crate::tui::spots::Spots;
use crate::tui::view::View;
use crate::tui::widgets::bars::Heading;
use crate::tui::widgets::sheet::{Sheet, SheetLayout};
use crate::tui::widgets::tile::Tile;

/// The number or ticket that the user searched for, which is highlighted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Found {
    Number(u8),
    Ticket(Id),
}

pub struct StripsView {
    rules: HallRules,
    series: Seed,
    strip: u32,
    /// How many strips the print dialog suggests.
    to_print: u32,
    found: Option<Found>,
    dialog: Option<Dialog<Destination>>,
    printer: Option<Printer>,
    luck: Luck,
}

#[derive(Clone)]
pub enum Action {
    Move(Move),
    Ask(Question),
    /// Ask where to go, with this typed already: a digit, a paste, or what a scanner has read.
    GoTo(String),
    Dialog(DialogAction),
    RandomSeries,
    SwitchRules,
    OpenPrint,
    Print(DialogAction),
    Play,
    /// Offer a game on this strip in the hall.
    Host,
}

impl View for StripsView {
    type Action = Action;

    #[rustfmt::skip]
    fn keymap(&self, cx: &Context) -> Keymap<Action> {
        use Action::Ask;
        let other_rules = if self.rules == HallRules::Ninety {
            "75-ball"
        } else {
            "90-ball"
        };
        // A narrow window has no room for every hint, and the help has them all.
        let if_wide = |hint| if cx.size.width >= 100 { hint } else { "" };
        let find = ['f', '/'].map(|key| (KeyCode::Char(key), Ask(Question::Number)));
        match (&self.dialog, &self.printer) {
            (Some(dialog), _) => dialog.keymap().map(Action::Dialog),
            (_, Some(printer)) => printer.keymap().map(Action::Print),
            (None, None) => Move::keymap()
                .map(Action::Move)
                .with_hjkl()
                .keys("h j k l", [], "", "do as the arrows do")
                .key("Enter", Action::Play, "play", "play this strip, against a room of others")
                .keys("f", find, "find", "find a number, and light its cell")
                .key("v", Action::SwitchRules, other_rules, "switch between 90-ball tickets and 75-ball cards")
                .key("g", Ask(Question::Strip), if_wide("go to"), "go to a strip's number, or a ticket's ID")
                .key("i", Ask(Question::Ticket), "", "go to a ticket's ID, typed with or without dashes")
                .key("s", Ask(Question::Series), if_wide("series"), "enter a series")
                .key("r", Action::RandomSeries, "", "pick a series at random")
                .key("p", Action::OpenPrint, "print", "print strips from this one on, as a PDF")
                .key("o", Action::Host, "", "offer a game on this strip in the hall")
                .otherwise(|key| key.typed().filter(|&c| c != ' ').map(|c| Action::GoTo(c.into())))
                .on_paste(Action::GoTo),
        }
    }

    fn update(&mut self, action: Action, _: &Context) -> Option<Request> {
        match action {
            Action::Move(step) => self.strip = step.from(self.strip, 1..=Series::STRIPS),
            Action::Ask(question) => self.ask(question),
            Action::GoTo(text) => {
                self.ask(Question::Strip);
                self.answer(DialogAction::Paste(text));
            }
            Action::Dialog(action) => self.answer(action),
            Action::RandomSeries => {
                let series = self.luck.short_seed();
                self.go_to(Destination::Series(series));
            }
            Action::SwitchRules => self.rules = self.rules.other(),
            Action::OpenPrint => {
                self.printer = Some(Printer::new(self.batch(self.to_print), self.rules))
            }
            Action::Print(action) => {
                let ending = self.printer.as_mut()?.update(action)?;
                self.printer = None;
                if let Ending::Play(strips, rules) = ending {
                    return Some(Request::OfferGame(strips, rules));
                }
            }
            Action::Play => return Some(Request::PlaySolo(self.batch(1), self.rules)),
            Action::Host => return Some(Request::OfferGame(self.batch(1), self.rules)),
        }
        None
    }

    fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) -> Spots {
        let theme = &cx.theme;
        let place = format!(
            "series {} · strip {} of {}",
            self.series,
            grouped(self.strip),
            grouped(Series::STRIPS)
        );
        Heading::new(
            if self.rules == HallRules::Ninety {
                "Strips"
            } else {
                "Strips · 75-ball"
            },
            place,
            theme,
        )
        .render(top, buf);

        let [strips, foot] = body.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
        ]));
        let layout = SheetLayout::new(self.rules, strips.as_size(), 1);
        let tight = layout.tight().filter(|_| theme.has_colour);
        let layout = tight.unwrap_or(layout);
        let title = |id: Id| {
            // An ID is never cut. The top line has the series, so the short one will do.
            let titles = [
                format!("{} · {id}", id.title()),
                format!("{} {id}", id.title()),
            ];
            let fitting = titles
                .into_iter()
                .find(|title| title.chars().count() <= layout.title_room());
            let title = fitting.unwrap_or_else(|| format!("{} {}", id.title(), id.short()));
            let is_found = self.found == Some(Found::Ticket(id));
            Span::styled(
                title,
                if is_found {
                    theme.warning.reversed()
                } else {
                    theme.accent
                },
            )
        };
        let tile = |_, number: u8| {
            if self.found == Some(Found::Number(number)) {
                let style = if tight.is_some() {
                    theme.warning
                } else {
                    theme.warning.reversed()
                };
                Tile::new(number, style).pointed()
            } else if tight.is_some() && number.min(89) / 10 % 2 == 1 {
                Tile::new(number, theme.accent)
            } else {
                Tile::new(number, theme.strong)
            }
        };
        Sheet {
            layout,
            strips: self.rules.strips(self.batch(1)).map(Vec::from).collect(),
            title: &title,
            tile: &tile,
            theme,
        }
        .render(strips, buf);
        if let Some(place) = self.where_found() {
            Line::styled(place, theme.warning)
                .centered()
                .render(foot, buf);
        }
        match (&self.dialog, &self.printer) {
            (Some(dialog), _) => dialog.render(body, buf, theme),
            (_, Some(printer)) => printer.render(body, buf, theme),
            (None, None) => Spots::new(),
        }
    }

    fn next_tick(&self, cx: &Context) -> Option<Instant> {
        self.is_printing().then_some(cx.now)
    }

    fn tick(&mut self, _: &Context) -> bool {
        self.printer.iter_mut().for_each(Printer::work);
        true
    }

    fn unsaved(&self) -> Option<&'static str> {
        self.is_printing().then_some("The PDF being made")
    }
}

impl StripsView {
    pub fn new(start: Option<(Batch, HallRules)>, mut luck: Luck) -> Self {
        let (start, rules) = start.unzip();
        Self {
            rules: rules.unwrap_or_default(),
            series: start.map_or_else(|| luck.short_seed(), Batch::series),
            strip: start.map_or(1, Batch::start),
            to_print: start.map_or(USUAL_COUNT, Batch::count),
            found: None,
            dialog: None,
            printer: None,
            luck,
        }
    }

    /// `count` strips from the current one, or as many as the series has left.
    fn batch(&self, count: u32) -> Batch {
        Batch::new(
            self.series,
            self.strip,
            count.clamp(1, Series::STRIPS - self.strip + 1),
        )
        .expect("the current strip is in the series")
    }

    fn ask(&mut self, question: Question) {
        self.dialog = Some(question.dialog(self.series, self.rules));
    }

    fn answer(&mut self, action: DialogAction) {
        if let Some(destination) = dialog::answer(&mut self.dialog, action) {
            self.go_to(destination);
        }
    }

    fn go_to(&mut self, destination: Destination) {
        match destination {
            Destination::Strip(strip) => self.strip = strip,
            Destination::Ticket(id) => {
                (self.rules, self.series, self.strip) = (id.rules(), id.series(), id.strip());
                self.found = Some(Found::Ticket(id));
            }
            Destination::Series(series) if series == self.series => {}
            Destination::Series(series) => (self.series, self.strip) = (series, 1),
            Destination::Number(number) => self.found = number.map(Found::Number),
        }
    }

    fn is_printing(&self) -> bool {
        self.printer.as_ref().is_some_and(Printer::is_busy)
    }

    /// A sentence that says where the number or ticket that was searched for is on the current strip.
    fn where_found(&self) -> Option<String> {
        let strip = self.rules.strips(self.batch(1)).next()?;
        let number = match self.found? {
            Found::Number(number) => number,
            Found::Ticket(id) => {
                return strip
                    .iter()
                    .any(|&(shown, _)| shown == id)
                    .then(|| format!("{id} is ticket {} of this strip", id.place()));
            }
        };
        let holders = strip.iter().filter_map(|(id, face)| {
            Some((id, face.rows().position(|row| row.contains(&number))?))
        });
        Some(match &holders.collect::<Vec<_>>()[..] {
            [] => format!("{number} is on no ticket of this strip"),
            [(id, row)] => format!("{number} is on ticket {id}, row {}", row + 1),
            several => format!(
                "{number} is on {}",
                joined(several.iter().map(|(id, _)| id.short()), ", ")
            ),
        })
    }
}
