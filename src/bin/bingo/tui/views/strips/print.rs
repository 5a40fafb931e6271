//! The browser's print dialog: it asks what to print, and then shows how that goes.

use bingo::Batch;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::bad_input::{BadInput, refuse};
use crate::formats::numbers;
use crate::print::{MOST_STRIPS_IN_A_FILE, Paper, PerPage};
use crate::store::atomic::Existing;
use crate::store::paths::typed_path;
use crate::text::{grouped, shown};
use crate::tickets::HallRules;
use crate::tui::dialog::{Answer, Fields, Prompt, PromptAction};
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::view::{PrintOrder, PrintProgress, Request};
use crate::tui::widgets::bars::gauge;
use crate::tui::widgets::fields::{Choice, Field, TextField};
use crate::tui::widgets::popup::{self, Message, Popup, WIDEST, WIDTH};
use crate::tui::widgets::text::wrapped;

struct PrintFields {
    count: TextField,
    paper: Choice<Paper>,
    per_page: Choice<PerPage>,
    title: TextField,
    file: TextField,
}

impl Fields for PrintFields {
    fn list(&self) -> Vec<&dyn Field> {
        vec![
            &self.count,
            &self.paper,
            &self.per_page,
            &self.title,
            &self.file,
        ]
    }

    fn list_mut(&mut self) -> Vec<&mut dyn Field> {
        vec![
            &mut self.count,
            &mut self.paper,
            &mut self.per_page,
            &mut self.title,
            &mut self.file,
        ]
    }
}

impl PrintFields {
    fn new(offer: Batch, rules: HallRules) -> Self {
        let layouts: &[_] = match rules {
            HallRules::Ninety => &[
                (PerPage::Twelve, "12"),
                (PerPage::Six, "6"),
                (PerPage::Two, "2"),
                (PerPage::One, "1"),
            ],
            HallRules::SeventyFive => &[
                (PerPage::Twelve, "12"),
                (PerPage::Six, "6"),
                (PerPage::Four, "4"),
                (PerPage::Two, "2"),
                (PerPage::One, "1"),
            ],
        };
        Self {
            count: TextField::number("Strips", offer.count()),
            paper: Choice::new(
                "Paper",
                &[(Paper::A4, "A4"), (Paper::Letter, "Letter")],
                Paper::A4,
            ),
            per_page: Choice::new("Tickets a page", layouts, PerPage::Six),
            title: TextField::text("Title", "BINGO"),
            file: TextField::text(
                "File",
                format!("bingo-{}-{}.pdf", offer.series(), offer.start()),
            ),
        }
    }

    fn read(&mut self, offer: Batch, rules: HallRules) -> Result<PrintOrder, BadInput> {
        Ok(PrintOrder {
            rules,
            strips: self.count.read(|count| {
                let count = numbers::whole(count, 1..=MOST_STRIPS_IN_A_FILE)?;
                Ok(Batch::new(offer.series(), offer.start(), count)?)
            })?,
            paper: self.paper.chosen(),
            per_page: self.per_page.chosen(),
            title: self.title.read(str::parse)?,
            path: self
                .file
                .read(|file| match std::path::absolute(typed_path(file)) {
                    Ok(path) => Ok(path),
                    Err(_) => refuse!("there is no file name: type one, such as night.pdf"),
                })?,
            existing: Existing::Keep,
        })
    }
}

pub struct PrintDialog {
    /// The strips on offer, whose count the user may change.
    offer: Batch,
    rules: HallRules,
    /// Kept while the order is carried out, so that a failure returns to what was typed.
    prompt: Prompt<PrintFields>,
    /// The order that was given, and the last word on it.
    ordered: Option<(PrintOrder, Stage)>,
}

enum Stage {
    ConfirmReplace,
    Working { done: usize, pages: usize },
    Done(Vec<String>),
}

#[derive(Clone)]
pub enum PrintAction {
    Prompt(PromptAction),
    Replace(PrintOrder),
    BackToPrompt,
    Play(Batch, HallRules),
    Close,
}

/// Whether the dialog stays open, and what it asks of the app.
pub enum Step {
    Stay(Option<Request>),
    Close(Option<Request>),
}

impl PrintDialog {
    pub fn new(offer: Batch, rules: HallRules) -> Self {
        let about = format!(
            "Series {}, from strip {} on, as a PDF.",
            offer.series(),
            grouped(offer.start())
        );
        Self {
            offer,
            rules,
            prompt: Prompt::new("Print", about, PrintFields::new(offer, rules)),
            ordered: None,
        }
    }

    pub fn keymap(&self) -> Keymap<PrintAction> {
        use PrintAction::{BackToPrompt, Close, Play, Replace};
        match &self.ordered {
            None => self.prompt.keymap().map(PrintAction::Prompt),
            Some((order, Stage::ConfirmReplace)) => {
                popup::yes_or_no(Replace(order.clone()), BackToPrompt)
            }
            Some((_, Stage::Working { .. })) => {
                Keymap::new().key("Esc", BackToPrompt, "stop", "stop, and write no file")
            }
            Some((order, Stage::Done(_))) => Keymap::new()
                .key(
                    "Enter",
                    Play(order.strips, order.rules),
                    "play on these strips",
                    "start a game on the strips just printed",
                )
                .key("Esc", Close, "close", "close this"),
        }
    }

    pub fn update(&mut self, action: PrintAction) -> Step {
        match action {
            PrintAction::Prompt(action) => match self
                .prompt
                .update(action, |fields| fields.read(self.offer, self.rules))
            {
                Some(Answer::Given(order)) => self.order(order),
                Some(Answer::Cancelled) => Step::Close(None),
                None => Step::Stay(None),
            },
            PrintAction::Replace(order) => self.order(PrintOrder {
                existing: Existing::Replace,
                ..order
            }),
            PrintAction::BackToPrompt => {
                self.ordered = None;
                Step::Stay(Some(Request::StopPrinting))
            }
            PrintAction::Play(strips, rules) => {
                Step::Close(Some(Request::OfferGame(strips, rules)))
            }
            PrintAction::Close => Step::Close(None),
        }
    }

    pub fn follow(&mut self, progress: PrintProgress) {
        let Some((_, stage)) = &mut self.ordered else {
            return;
        };
        match progress {
            PrintProgress::FileExists => *stage = Stage::ConfirmReplace,
            PrintProgress::Working { done, pages } => *stage = Stage::Working { done, pages },
            PrintProgress::Done(summary) => *stage = Stage::Done(summary),
            PrintProgress::Failed(cause) => {
                self.ordered = None;
                // Only the file can be at fault by now.
                self.prompt.refuse_field(|fields| &mut fields.file, cause);
            }
        }
    }

    pub fn render(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        match &self.ordered {
            None => self.prompt.widget(theme).render(area, buf),
            Some((order, Stage::ConfirmReplace)) => {
                let question = format!("{} already exists. Replace it?", shown(&order.path));
                Message::question("Replace?", &question, area, theme).render(area, buf);
            }
            Some((_, Stage::Working { done, pages })) => {
                let popup = Popup::new("Printing", Size::new(WIDTH, 1), theme);
                let label = format!("Page {} of {}", grouped(done), grouped(pages));
                popup.render(area, buf);
                gauge(label, *done as f64 / *pages as f64, theme.accent)
                    .render(popup.inner(area), buf);
            }
            Some((_, Stage::Done(summary))) => {
                let paragraphs: Vec<_> = summary
                    .iter()
                    .map(|text| wrapped(text, WIDEST, Style::new()))
                    .collect();
                Message::new("Printed", WIDEST, paragraphs.join(&Line::default()), theme)
                    .render(area, buf);
            }
        }
    }

    fn order(&mut self, order: PrintOrder) -> Step {
        self.ordered = Some((order.clone(), Stage::Working { done: 0, pages: 1 }));
        Step::Stay(Some(Request::Print(order)))
    }
}
