//! Strips as a PDF to print and cut up.

mod font;
mod page;
mod title;

use std::path::Path;

use bingo::{Batch, Series};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use self::page::{FRAME, Layout};
pub use self::page::{Paper, PerPage};
pub use self::title::Title;
use crate::bad_input::{BadInput, refuse};
use crate::store::atomic::{self, Existing};
use crate::text::{capitalised, counted, grouped, shown};
use crate::tickets::{Face, HallRules, Id};

/// The most strips in one file, which is built in memory.
pub const MOST_STRIPS_IN_A_FILE: u32 = 50_000;

const CATALOG: Ref = Ref::new(1);
const INFO: Ref = Ref::new(2);
const PAGE_TREE: Ref = Ref::new(3);
const FONT: Ref = Ref::new(4);
const EMPTY_TICKET: Ref = Ref::new(5);

/// The objects of the page with this index: the page, and what is on it.
fn page_objects(index: usize) -> [Ref; 2] {
    [6, 7].map(|first| Ref::new(first + 2 * index as i32))
}

/// A PDF being made a page at a time, so that its caller can show progress.
pub struct Printing {
    batch: Batch,
    rules: HallRules,
    layout: Layout,
    tickets: Box<dyn Iterator<Item = (Id, Face)>>,
    pdf: Pdf,
    done: usize,
}

impl Printing {
    pub fn start(
        batch: Batch,
        rules: HallRules,
        paper: Paper,
        per_page: PerPage,
        title: &Title,
    ) -> Result<Self, BadInput> {
        if batch.count() > MOST_STRIPS_IN_A_FILE {
            refuse!(
                "{} are too many for one file: print {} at most, and the rest from a later start",
                counted(batch.count(), "strip"),
                grouped(MOST_STRIPS_IN_A_FILE)
            );
        }
        let tickets = Box::new(rules.strips(batch).flatten());
        let mut printing = Self {
            batch,
            rules,
            layout: Layout::new(rules, paper, per_page)?,
            tickets,
            pdf: Pdf::new(),
            done: 0,
        };
        printing.write_shared_objects(title);
        Ok(printing)
    }

    fn write_shared_objects(&mut self, title: &Title) {
        let pages = self.pages();
        let Self {
            pdf,
            layout,
            batch,
            rules,
            ..
        } = self;
        pdf.catalog(CATALOG).pages(PAGE_TREE);
        pdf.document_info(INFO)
            .title(TextStr(&format!("Bingo tickets, {batch}")));
        pdf.type1_font(FONT)
            .base_font(Name(b"Helvetica-Bold"))
            .encoding_predefined(Name(b"WinAnsiEncoding"));

        let mut tree = pdf.pages(PAGE_TREE);
        tree.kids((0..pages).map(|index| page_objects(index)[0]))
            .count(pages as i32);
        tree.media_box(Rect::new(0.0, 0.0, layout.size[0], layout.size[1]));
        let mut resources = tree.resources();
        resources.fonts().pair(font::NAME, FONT);
        resources.x_objects().pair(FRAME, EMPTY_TICKET);
        resources.finish();
        tree.finish();

        let last_id = rules
            .id(batch.series(), batch.last(), 6)
            .expect("a batch's strips exist");
        let frame = layout.frame(title, last_id).finish();
        let mut form = pdf.form_xobject(EMPTY_TICKET, &frame);
        form.bbox(Rect::new(0.0, 0.0, layout.slot[0], layout.slot[1]));
        form.resources().fonts().pair(font::NAME, FONT);
    }

    pub const fn pages(&self) -> usize {
        (self.batch.count() as usize * 6).div_ceil(self.layout.tickets_a_page())
    }

    pub const fn pages_done(&self) -> usize {
        self.done
    }

    /// Makes the next page. Returns false if there was none left to make.
    pub fn add_page(&mut self) -> bool {
        let tickets: Vec<_> = self
            .tickets
            .by_ref()
            .take(self.layout.tickets_a_page())
            .collect();
        if tickets.is_empty() {
            return false;
        }
        let [page, contents] = page_objects(self.done);
        self.done += 1;
        let footer = format!(
            "{}, page {} of {}",
            capitalised(self.batch),
            self.done,
            self.pages()
        );
        let drawing = self.layout.page(&tickets, &footer).finish();
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&drawing, 3);
        self.pdf.page(page).parent(PAGE_TREE).contents(contents);
        self.pdf
            .stream(contents, &packed)
            .filter(Filter::FlateDecode);
        true
    }

    /// Makes the remaining pages and writes the file. Returns what to tell the host, a line each.
    pub fn save(mut self, path: &Path, existing: Existing) -> anyhow::Result<Vec<String>> {
        while self.add_page() {}
        let (batch, pages, rules) = (self.batch, self.pages(), self.rules.flag());
        atomic::write_whole(path, existing, |file| file.write_all(&self.pdf.finish()))?;

        let series = batch.series();
        Ok(vec![
            format!(
                "Wrote {}: {batch}, on {}.",
                shown(path),
                counted(pages, "page")
            ),
            format!(
                "Put them in play: bingo hall{rules} --series {series} --start {} --count {}",
                batch.start(),
                batch.count()
            ),
            match batch.last() {
                Series::STRIPS => {
                    "That is the end of the series: print more from another.".to_owned()
                }
                last => format!(
                    "Print more, with no repeats:{rules} --series {series} --start {}",
                    last + 1
                ),
            },
        ])
    }
}
