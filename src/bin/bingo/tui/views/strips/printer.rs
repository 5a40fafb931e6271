//! Makes a PDF between frames, so that the screen stays alive.

use crate::bad_input::refuse;
use crate::print::{self, Printing};
use crate::store::atomic::Existing;
use crate::store::paths;
use crate::text::shown;
use crate::tui::view::{PrintOrder, PrintProgress};

/// Few enough to make within a frame or two.
const PAGES_A_TICK: usize = 100;

#[derive(Default)]
pub struct Printer {
    job: Option<(PrintOrder, Printing)>,
}

impl Printer {
    pub fn start(&mut self, order: PrintOrder) -> PrintProgress {
        self.try_start(order).unwrap_or_else(failed)
    }

    pub fn stop(&mut self) {
        self.job = None;
    }

    pub const fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Makes some more pages, and after the last writes the file.
    pub fn work(&mut self) -> Option<PrintProgress> {
        let (order, mut printing) = self.job.take()?;
        for _ in 0..PAGES_A_TICK {
            if !printing.add_page() {
                return Some(
                    printing
                        .save(&order.path, order.existing)
                        .map_or_else(failed, PrintProgress::Done),
                );
            }
        }
        Some(self.go_on(order, printing))
    }

    fn try_start(&mut self, order: PrintOrder) -> anyhow::Result<PrintProgress> {
        paths::check_place(&order.path)?;
        print::check_name(&order.path)?;
        // A pipe or a terminal could hold up the screen, or write all over it.
        if order.path.exists() && !order.path.is_file() {
            refuse!(
                "{} is not a plain file: choose another name",
                shown(&order.path)
            );
        }
        if order.path.exists() && order.existing == Existing::Keep {
            return Ok(PrintProgress::FileExists);
        }
        let printing = print::strips(
            order.strips,
            order.rules,
            order.paper,
            order.per_page,
            &order.title,
        )?;
        Ok(self.go_on(order, printing))
    }

    fn go_on(&mut self, order: PrintOrder, printing: Printing) -> PrintProgress {
        let progress = PrintProgress::Working {
            done: printing.pages_done(),
            pages: printing.pages(),
        };
        self.job = Some((order, printing));
        progress
    }
}

fn failed(cause: anyhow::Error) -> PrintProgress {
    PrintProgress::Failed(format!("{cause:#}"))
}
