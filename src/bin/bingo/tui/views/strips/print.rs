//! The browser's print dialog: it asks what to print, and makes the PDF between frames, so
//! that the screen stays alive.

use std::path::PathBuf;

use bingo::{Batch, Series};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::bad_input::{BadInput, refuse};
use crate::formats::numbers;
use crate::print::{self, MOST_STRIPS_IN_A_FILE, Paper, PerPage, Printing, Title};
use crate::store::atomic::Existing;
use crate::store::paths::{check_place, typed_path};
use crate::text::{grouped, shown};
use crate::tickets::HallRules;
use crate::tui::dialog::{Answer, Dialog, DialogAction, Fields, list_fields};
use crate::tui::keys::Keymap;
use crate::tui::spots::Spots;
use crate::tui::theme::Theme;
use crate::tui::widgets::bars::gauge;
use crate::tui::widgets::fields::{Choice, TextField};
use crate::tui::widgets::popup::{Message, Popup, WIDEST, WIDTH};
use crate::tui::widgets::text::wrapped;

/// How many pages are made between frames. It is few enough to keep the screen responsive.
const PAGES_A_TICK: usize = 100;

#[derive(Clone)]
struct Order {
    strips: Batch,
    rules: HallRules,
    paper: Paper,
    per_page: PerPage,
    title: Title,
    path: PathBuf,
    existing: Existing,
}

struct PrintFields {
    /// The strips on offer, whose count the user may change.
    offer: Batch,
    rules: HallRules,
    count: TextField,
    paper: Choice<Paper>,
    per_page: Choice<PerPage>,
    title: TextField,
    file: TextField,
}

impl Fields<Order> for PrintFields {
    list_fields!(count, paper, per_page, title, file);

    fn read(&mut self) -> Result<Order, BadInput> {
        let Self { offer, rules, .. } = *self;
        Ok(Order {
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
            offer,
            rules,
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
}

pub struct Printer {
    /// The form is kept while the PDF is made, so that a failure returns to what was typed.
    form: Dialog<Order>,
    stage: Stage,
}

enum Stage {
    Asking,
    /// A file has that name already.
    ConfirmReplace(Dialog<Order>),
    Working(Order, Box<Printing>),
    /// The file is written. The strings are paragraphs to show the host.
    Done(Order, Vec<String>),
}

/// How printing ends.
pub enum Ending {
    Closed,
    /// The host wants a game on what was printed.
    Play(Batch, HallRules),
}

impl Printer {
    pub fn new(offer: Batch, rules: HallRules) -> Self {
        let about = format!(
            "Series {}, from strip {} on, as a PDF.",
            offer.series(),
            grouped(offer.start())
        );
        Self {
            form: Dialog::prompt("Print", about, PrintFields::new(offer, rules)),
            stage: Stage::Asking,
        }
    }

    #[rustfmt::skip]
    pub fn keymap(&self) -> Keymap<DialogAction> {
        use DialogAction::{Accept, Cancel};
        match &self.stage {
            Stage::Asking => self.form.keymap(),
            Stage::ConfirmReplace(question) => question.keymap(),
            Stage::Working(..) => {
                Keymap::new().key("Esc", Cancel, "stop", "stop, and write no file")
            }
            Stage::Done(..) => Keymap::new()
                .key("Enter", Accept, "play on these strips", "start a game on the strips just printed")
                .key("Esc", Cancel, "close", "close this"),
        }
    }

    pub fn update(&mut self, action: DialogAction) -> Option<Ending> {
        let answer = match (&mut self.stage, action) {
            (Stage::Asking, action) => self.form.update(action)?,
            (Stage::ConfirmReplace(question), action) => question.update(action)?,
            (Stage::Working(..), _) => Answer::Cancelled,
            (Stage::Done(order, _), DialogAction::Accept) => {
                return Some(Ending::Play(order.strips, order.rules));
            }
            (Stage::Done(..), _) => return Some(Ending::Closed),
        };
        match (answer, &self.stage) {
            (Answer::Given(order), _) => self.go_to(start(order)),
            (Answer::Cancelled, Stage::Asking) => return Some(Ending::Closed),
            (Answer::Cancelled, _) => self.stage = Stage::Asking,
        }
        None
    }

    pub const fn is_busy(&self) -> bool {
        matches!(self.stage, Stage::Working(..))
    }

    /// Makes some more pages, and writes the file once the last is made.
    pub fn work(&mut self) {
        match std::mem::replace(&mut self.stage, Stage::Asking) {
            Stage::Working(order, mut printing) => {
                if (0..PAGES_A_TICK).all(|_| printing.add_page()) {
                    self.stage = Stage::Working(order, printing);
                } else {
                    printing.advice = advice(&order);
                    let summary = printing.save(&order.path, order.existing);
                    self.go_to(summary.map(|summary| Stage::Done(order, summary)));
                }
            }
            other => self.stage = other,
        }
    }

    fn go_to(&mut self, stage: anyhow::Result<Stage>) {
        self.stage = stage.unwrap_or_else(|cause| {
            // The other fields were checked as they were read, so only the file can be at fault.
            self.form.refuse_last_field(format!("{cause:#}"));
            Stage::Asking
        });
    }

    pub fn render(&self, area: Rect, buf: &mut Buffer, theme: &Theme) -> Spots {
        match &self.stage {
            Stage::Asking => return self.form.render(area, buf, theme),
            Stage::ConfirmReplace(question) => return question.render(area, buf, theme),
            Stage::Working(_, printing) => {
                let (done, pages) = (printing.pages_done(), printing.pages());
                let popup = Popup::new("Printing", Size::new(WIDTH, 1), theme);
                let label = format!("Page {} of {}", grouped(done), grouped(pages));
                popup.render(area, buf);
                gauge(label, done as f64 / pages as f64, theme.accent)
                    .render(popup.inner(area), buf);
            }
            Stage::Done(_, summary) => {
                let paragraphs: Vec<_> = summary
                    .iter()
                    .map(|text| wrapped(text, WIDEST, Style::new()))
                    .collect();
                Message::new("Printed", WIDEST, paragraphs.join(&Line::default()), theme)
                    .render(area, buf);
            }
        }
        Spots::new()
    }
}

/// What to do next, in keys where the command line would give flags.
fn advice(Order { strips, rules, .. }: &Order) -> Vec<String> {
    let next = Some(strips.last() + 1).filter(|&next| next <= Series::STRIPS);
    let more =
        next.map(|next| format!("To print more with no repeats, go to strip {next} and press p."));
    Vec::from_iter(
        [print::how_to_play(*strips, *rules)]
            .into_iter()
            .chain(more),
    )
}

fn start(order: Order) -> anyhow::Result<Stage> {
    let path = &order.path;
    check_place(path)?;
    print::check_name(path)?;
    // A pipe or a terminal could hold up the screen, or write all over it.
    if path.exists() && !path.is_file() {
        refuse!("{} is not a plain file: choose another name", shown(path));
    }
    if path.exists() && order.existing == Existing::Keep {
        let question = format!("{} already exists. Replace it?", shown(path));
        let replace = Order {
            existing: Existing::Replace,
            ..order
        };
        return Ok(Stage::ConfirmReplace(Dialog::question(
            "Replace?", question, replace,
        )));
    }
    let printing = print::strips(
        order.strips,
        order.rules,
        order.paper,
        order.per_page,
        &order.title,
    )?;
    Ok(Stage::Working(order, Box::new(printing)))
}
