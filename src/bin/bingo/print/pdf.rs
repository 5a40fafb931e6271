//! Drawings as a PDF, built in memory a page at a time.

use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::drawing::{Canvas, Drawing, Ink, Point, Step};
use super::embedded_font::{self, Subset};
use super::line::Line;
use super::shaping::Shaped;
use crate::bad_input::BadInput;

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
    subsets: Vec<Subset>,
    pages: usize,
    done: usize,
}

impl Document {
    /// Starts a document of this many `pages`, which share these `stamps`. Fonts are embedded from
    /// the stamps alone, so shaped text must not appear anywhere else.
    pub fn new(
        title: &str,
        size: [f32; 2],
        pages: usize,
        stamps: &[Canvas],
    ) -> Result<Self, BadInput> {
        let mut subsets = Vec::new();
        stamps
            .iter()
            .for_each(|stamp| embedded_font::gather(&stamp.drawing, &mut subsets));
        let mut document = Self {
            pdf: Pdf::new(),
            size,
            stamps: stamps.len(),
            subsets,
            pages,
            done: 0,
        };
        let kids: Vec<Ref> = (0..pages)
            .map(|index| document.page_objects(index)[0])
            .collect();
        let after_the_pages = document.page_objects(pages)[0].get();
        let Self { pdf, subsets, .. } = &mut document;
        let fonts: Vec<Ref> = (after_the_pages..)
            .step_by(embedded_font::OBJECTS)
            .take(subsets.len())
            .map(Ref::new)
            .collect();
        for (subset, &object) in subsets.iter().zip(&fonts) {
            subset.write(object, pdf)?;
        }
        pdf.catalog(CATALOG).pages(PAGE_TREE);
        pdf.document_info(INFO).title(TextStr(title));
        pdf.type1_font(HELVETICA)
            .base_font(Name(b"Helvetica-Bold"))
            .encoding_predefined(Name(b"WinAnsiEncoding"));

        let mut tree = pdf.pages(PAGE_TREE);
        tree.kids(kids).count(pages as i32).media_box(rect(size));
        let mut resources = tree.resources();
        name_fonts(&[], &mut resources);
        let mut names = resources.x_objects();
        for (index, object) in (FIRST_STAMP..).take(stamps.len()).enumerate() {
            names.pair(Name(stamp_name(index).as_bytes()), Ref::new(object));
        }
        names.finish();
        resources.finish();
        tree.finish();

        for (object, stamp) in (FIRST_STAMP..).zip(stamps) {
            let content = content(&stamp.drawing, subsets);
            let mut form = pdf.form_xobject(Ref::new(object), &content);
            name_fonts(&fonts, &mut form.bbox(rect(stamp.size)).resources());
        }
        Ok(document)
    }

    pub const fn pages(&self) -> usize {
        self.pages
    }

    pub const fn pages_done(&self) -> usize {
        self.done
    }

    pub fn add_page(&mut self, canvas: &Canvas) {
        let [page, contents] = self.page_objects(self.done);
        self.done += 1;
        let mut page = self.pdf.page(page);
        page.parent(PAGE_TREE).contents(contents);
        if canvas.size != self.size {
            page.media_box(rect(canvas.size));
        }
        page.finish();
        let packed =
            miniz_oxide::deflate::compress_to_vec_zlib(&content(&canvas.drawing, &self.subsets), 3);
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

fn subset_name(index: usize) -> String {
    format!("F{index}")
}

fn name_fonts(subsets: &[Ref], resources: &mut Resources) {
    let mut fonts = resources.fonts();
    fonts.pair(HELVETICA_NAME, HELVETICA);
    for (index, &object) in subsets.iter().enumerate() {
        fonts.pair(Name(subset_name(index).as_bytes()), object);
    }
}

fn content(drawing: &Drawing, subsets: &[Subset]) -> Vec<u8> {
    let mut content = Content::new();
    draw(drawing, subsets, &mut content);
    content.finish().into_vec()
}

fn draw(drawing: &Drawing, subsets: &[Subset], content: &mut Content) {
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
            Step::Text(Line::Shaped(ref shaped), size, at) => {
                show(shaped, size, at, subsets, content)
            }
            Step::Text(Line::Western(ref codes), size, [x, y]) => content
                .begin_text()
                .set_font(HELVETICA_NAME, (size * 100.0).floor() / 100.0)
                .next_line(tenths(x), tenths(y))
                .show(Str(codes))
                .end_text(),
            Step::Stamp(index) => content.x_object(Name(stamp_name(index).as_bytes())),
            Step::Inset([x, y], ref inset) => {
                draw(
                    inset,
                    subsets,
                    content.save_state().transform([1.0, 0.0, 0.0, 1.0, x, y]),
                );
                content.restore_state()
            }
        };
    }
}

fn show<'a>(
    shaped: &Shaped,
    size: f32,
    [x, y]: Point,
    subsets: &[Subset],
    content: &'a mut Content,
) -> &'a mut Content {
    // Glyphs may be in a different order from their letters, so the PDF also holds the typed text.
    // Right-to-left text is left out, since a PDF viewer puts that in order by itself.
    let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
    let mut properties = span.properties();
    if !shaped.has_right_to_left {
        properties.actual_text(TextStr(&shaped.text));
    }
    properties.finish();
    span.finish();
    content.begin_text();
    for glyph in &shaped.glyphs {
        if let Some((index, code)) = subsets
            .iter()
            .enumerate()
            .find_map(|(index, subset)| Some((index, subset.code(glyph)?)))
        {
            let place = [
                1.0,
                0.0,
                0.0,
                1.0,
                x + size * glyph.at[0],
                y + size * glyph.at[1],
            ];
            content
                .set_font(Name(subset_name(index).as_bytes()), size)
                .set_text_matrix(place)
                .show(Str(&code.to_be_bytes()));
        }
    }
    content.end_text().end_marked_content()
}
