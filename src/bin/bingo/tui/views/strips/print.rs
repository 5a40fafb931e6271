//! Printing from the browser: ask, make the pages between frames, say where they went.

use std::path::PathBuf;

use bingo::Batch;
use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::bad_input::{BadInput, refuse};
use crate::formats::numbers;
use crate::print::{MOST_STRIPS_IN_A_FILE, Paper, PerPage, Printing};
use crate::store::atomic::Existing;
use crate::store::paths::{self, typed_path};
use crate::text::{grouped, shown};
use crate::tui::keys::Keymap;
use crate::tui::view::Context;
use crate::tui::widgets::bars::gauge;
use crate::tui::widgets::dialog::{self, WIDEST, WIDTH};
use crate::tui::widgets::prompt::{Answer, Prompt, PromptAction};
use crate::tui::widgets::text::wrapped;

/// Few enough to make within a frame or two.
const PAGES_A_TICK: usize = 100;

struct Job {
    printing: Printing,
    path: PathBuf,
    existing: Existing,
}

enum Stage {
    Asking,
    /// The file is there already.
    Confirming(Job),
    Working(Job),
    Done(Batch, Vec<String>),
}

pub struct PrintDialog {
    /// The strips on offer, whose count the user may change.
    offer: Batch,
    /// Kept through all stages, so that a failure returns to what was typed.
    prompt: Prompt,
    stage: Stage,
}

#[derive(Clone, Copy)]
pub enum PrintAction {
    Ask(PromptAction),
    Yes,
    No,
}

pub enum Step {
    Stay,
    Close,
    Host(Batch),
}

impl PrintDialog {
    pub fn new(offer: Batch) -> Self {
        let about = format!("Series {}, from strip {} on, as a PDF.", offer.series(), grouped(offer.start()));
        let prompt = Prompt::new("Print", about)
            .number("Strips", offer.count())
            .choice("Paper", &Paper::A4, |paper| match paper {
                Paper::A4 => "A4",
                Paper::Letter => "Letter",
            })
            .choice("Tickets a page", &PerPage::Six, |tickets| match tickets {
                PerPage::Twelve => "12",
                PerPage::Six => "6",
                PerPage::Two => "2, in large print",
            })
            .text("Title", "BINGO")
            .text("File", format!("bingo-{}-{}.pdf", offer.series(), offer.start()));
        Self { offer, prompt, stage: Stage::Asking }
    }

    pub fn keymap(&self) -> Keymap<PrintAction> {
        match self.stage {
            Stage::Asking => self.prompt.keymap().map(PrintAction::Ask),
            Stage::Confirming(_) => dialog::answers(PrintAction::Yes, PrintAction::No),
            Stage::Working(_) => Keymap::new().key("Esc", PrintAction::No, "stop", "stop, and write no file"),
            Stage::Done(..) => Keymap::new()
                .key(
                    "Enter",
                    PrintAction::Yes,
                    "play on these strips",
                    "start a game on the strips just printed",
                )
                .key("Esc", PrintAction::No, "close", "close this"),
        }
    }

    pub fn update(&mut self, action: PrintAction) -> Step {
        match (action, std::mem::replace(&mut self.stage, Stage::Asking)) {
            (PrintAction::Ask(action), _) => match self.prompt.update(action) {
                Some(Answer::Submitted) => match self.job() {
                    Ok(job) if job.path.exists() => self.stage = Stage::Confirming(job),
                    Ok(job) => self.stage = Stage::Working(job),
                    Err(cause) => self.prompt.refuse(cause),
                },
                Some(Answer::Cancelled) => return Step::Close,
                None => {}
            },
            (PrintAction::Yes, Stage::Confirming(job)) => {
                self.stage = Stage::Working(Job { existing: Existing::Replace, ..job })
            }
            (PrintAction::Yes, Stage::Done(printed, _)) => return Step::Host(printed),
            (PrintAction::No, Stage::Done(..)) => return Step::Close,
            (PrintAction::Yes | PrintAction::No, _) => {}
        }
        Step::Stay
    }

    fn job(&mut self) -> Result<Job, BadInput> {
        let Self { offer, prompt, .. } = self;
        let batch = prompt.read("Strips", |count| {
            Ok(Batch::new(offer.series(), offer.start(), numbers::whole(count, 1..=MOST_STRIPS_IN_A_FILE)?)?)
        })?;
        let title = prompt.read("Title", str::parse)?;
        let path = prompt.read("File", |file| {
            let Ok(path) = std::path::absolute(typed_path(file)) else {
                refuse!("there is no file name: type one, such as night.pdf");
            };
            paths::check_place(&path)?;
            // A pipe or a terminal could hold up the screen, or write all over it.
            if path.exists() && !path.is_file() {
                refuse!("{} is not a plain file: choose another name", shown(&path));
            }
            Ok(path)
        })?;
        let printing =
            Printing::start(batch, prompt.chosen("Paper"), prompt.chosen("Tickets a page"), &title)?;
        Ok(Job { printing, path, existing: Existing::Keep })
    }

    pub const fn is_working(&self) -> bool {
        matches!(self.stage, Stage::Working(_))
    }

    /// Makes some more pages, and after the last writes the file.
    pub fn work(&mut self) {
        if let Stage::Working(job) = &mut self.stage
            && !(0..PAGES_A_TICK).all(|_| job.printing.add_page())
            && let Stage::Working(job) = std::mem::replace(&mut self.stage, Stage::Asking)
        {
            let printed = job.printing.batch();
            match job.printing.save(&job.path, job.existing) {
                Ok(summary) => self.stage = Stage::Done(printed, summary),
                Err(cause) => self.prompt.refuse(format!("{cause:#}")),
            }
        }
    }

    pub fn paste(&mut self, text: &str) {
        if matches!(self.stage, Stage::Asking) {
            self.prompt.paste(text);
        }
    }

    pub fn render(&self, buf: &mut Buffer, cx: &Context) {
        match &self.stage {
            Stage::Asking => self.prompt.render(buf, cx),
            Stage::Confirming(job) => {
                dialog::ask("Replace?", &format!("{} already exists. Replace it?", shown(&job.path)), buf, cx)
            }
            Stage::Working(Job { printing, .. }) => {
                let (done, pages) = (printing.pages_done(), printing.pages());
                let bar = Line::styled(gauge(done as f64 / pages as f64, WIDTH), cx.theme.accent);
                dialog::show(
                    "Printing",
                    WIDTH,
                    vec![format!("Page {} of {}", grouped(done), grouped(pages)).into(), bar],
                    buf,
                    cx,
                );
            }
            Stage::Done(_, summary) => {
                let paragraphs: Vec<_> =
                    summary.iter().map(|text| wrapped(text, WIDEST, Style::new())).collect();
                dialog::show("Printed", WIDEST, paragraphs.join(&Line::default()), buf, cx);
            }
        }
    }
}
