//! Drawings as a PDF, built in memory a page at a time.

use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::drawing::{Drawing, Ink, Sheet, Step};

const CATALOG: Ref = Ref::new(1);
const INFO: Ref = Ref::new(2);
const PAGE_TREE: Ref = Ref::new(3);
const HELVETICA: Ref = Ref::new(4);
const FIRST_STAMP: i32 = 5;

const HELVETICA_NAME: Name = Name(b"F");

pub struct Document {
    pdf: Pdf,
    /// The size of a page, unless it has its own.
    size: [f32; 2],
    stamps: usize,
    pages: usize,
    done: usize,
}

impl Document {
    /// A document of so many `pages`, which share these `stamps`.
    pub fn new(title: &str, size: [f32; 2], pages: usize, stamps: &[Sheet]) -> Self {
        let mut document = Self {
            pdf: Pdf::new(),
            size,
            stamps: stamps.len(),
            pages,
            done: 0,
        };
        let kids: Vec<Ref> = (0..pages)
            .map(|index| document.page_objects(index)[0])
            .collect();
        let pdf = &mut document.pdf;
        pdf.catalog(CATALOG).pages(PAGE_TREE);
        pdf.document_info(INFO).title(TextStr(title));
        pdf.type1_font(HELVETICA)
            .base_font(Name(b"Helvetica-Bold"))
            .encoding_predefined(Name(b"WinAnsiEncoding"));

        let mut tree = pdf.pages(PAGE_TREE);
        tree.kids(kids).count(pages as i32).media_box(rect(size));
        let mut resources = tree.resources();
        name_fonts(&mut resources);
        let mut names = resources.x_objects();
        for (index, object) in (FIRST_STAMP..).take(stamps.len()).enumerate() {
            names.pair(Name(stamp_name(index).as_bytes()), Ref::new(object));
        }
        names.finish();
        resources.finish();
        tree.finish();

        for (object, stamp) in (FIRST_STAMP..).zip(stamps) {
            let content = content(&stamp.drawing);
            let mut form = pdf.form_xobject(Ref::new(object), &content);
            name_fonts(&mut form.bbox(rect(stamp.size)).resources());
        }
        document
    }

    pub const fn pages(&self) -> usize {
        self.pages
    }

    pub const fn pages_done(&self) -> usize {
        self.done
    }

    pub fn add_page(&mut self, sheet: &Sheet) {
        let [page, contents] = self.page_objects(self.done);
        self.done += 1;
        let mut page = self.pdf.page(page);
        page.parent(PAGE_TREE).contents(contents);
        if sheet.size != self.size {
            page.media_box(rect(sheet.size));
        }
        page.finish();
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&content(&sheet.drawing), 3);
        self.pdf
            .stream(contents, &packed)
            .filter(Filter::FlateDecode);
    }

    pub fn finish(self) -> Vec<u8> {
        self.pdf.finish()
    }

    /// The objects of the page with this index: the page, and what is on it.
    fn page_objects(&self, index: usize) -> [Ref; 2] {
        [0, 1].map(|offset| Ref::new(FIRST_STAMP + (self.stamps + 2 * index) as i32 + offset))
    }
}

fn rect([width, height]: [f32; 2]) -> Rect {
    Rect::new(0.0, 0.0, width, height)
}

fn stamp_name(index: usize) -> String {
    if index == 0 {
        "T".to_owned()
    } else {
        format!("T{index}")
    }
}

fn name_fonts(resources: &mut Resources) {
    resources.fonts().pair(HELVETICA_NAME, HELVETICA);
}

fn content(drawing: &Drawing) -> Vec<u8> {
    let mut content = Content::new();
    draw(drawing, &mut content);
    content.finish().into_vec()
}

fn draw(drawing: &Drawing, content: &mut Content) {
    // A tenth of a point is finer than anyone sees, and keeps the file small.
    let tenths = |value: f32| (value * 10.0).round() / 10.0;
    for step in drawing.steps() {
        match *step {
            Step::MoveTo([x, y]) => content.move_to(x, y),
            Step::LineTo([x, y]) => content.line_to(x, y),
            Step::CurveTo([bend_x, bend_y], [x, y]) => {
                content.cubic_to_initial(bend_x, bend_y, x, y)
            }
            Step::Close => content.close_path(),
            Step::Box([x, y], [width, height]) => content.rect(x, y, width, height),
            Step::LineWidth(width) => content.set_line_width(width),
            Step::Dashes => content.set_dash_pattern([3.0, 4.0], 0.0),
            Step::Stroke => content.stroke(),
            Step::Ink(Ink::Grey(grey)) => content.set_fill_gray(grey),
            Step::Ink(Ink::Colour(colour)) => {
                let [red, green, blue] = colour.map(|part| f32::from(part) / 255.0);
                content.set_fill_rgb(red, green, blue)
            }
            Step::Fill => content.fill_nonzero(),
            Step::Text(ref line, size, [x, y]) => content
                .begin_text()
                .set_font(HELVETICA_NAME, (size * 100.0).floor() / 100.0)
                .next_line(tenths(x), tenths(y))
                .show(Str(line.codes()))
                .end_text(),
            Step::Stamp(index) => content.x_object(Name(stamp_name(index).as_bytes())),
            Step::Inset([x, y], ref inset) => {
                draw(
                    inset,
                    content.save_state().transform([1.0, 0.0, 0.0, 1.0, x, y]),
                );
                content.restore_state()
            }
        };
    }
}
