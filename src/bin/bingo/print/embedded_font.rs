//! The glyphs that a PDF uses from a font, as a font inside it.

use std::collections::BTreeMap;
use std::sync::Arc;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use skrifa::instance::Size;
use skrifa::{FontRef, MetadataProvider, Tag};
use subsetter::{GlyphRemapper, subset_with_variations};

use super::drawing::{Drawing, Step};
use super::fonts::Font;
use super::line::{CAP_HEIGHT, Line};
use super::shaping::Glyph;
use super::typeface::{BOLD, WEIGHT};
use crate::bad_input::{BadInput, refuse};
use crate::text::quoted;

/// How many of a PDF's objects one font takes.
pub const OBJECTS: usize = 5;

const IDENTITY: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

pub struct Subset {
    font: Arc<Font>,
    glyphs: GlyphRemapper,
    /// What each of the subset's glyphs stands for, so that the text can be searched and copied.
    texts: BTreeMap<u16, String>,
}

/// Adds the glyphs of a `drawing` to the `subsets`.
pub fn gather(drawing: &Drawing, subsets: &mut Vec<Subset>) {
    for step in drawing.steps() {
        match step {
            Step::Inset(_, inset) => gather(inset, subsets),
            Step::Text(Line::Shaped(shaped), ..) => {
                shaped.glyphs.iter().for_each(|glyph| add(glyph, subsets))
            }
            _ => {}
        }
    }
}

fn add(glyph: &Glyph, subsets: &mut Vec<Subset>) {
    let index = subsets
        .iter()
        .position(|subset| Arc::ptr_eq(&subset.font, &glyph.font))
        .unwrap_or_else(|| {
            subsets.push(Subset {
                font: Arc::clone(&glyph.font),
                glyphs: GlyphRemapper::new(),
                texts: BTreeMap::new(),
            });
            subsets.len() - 1
        });
    let Subset { glyphs, texts, .. } = &mut subsets[index];
    let code = glyphs.remap(glyph.id);
    if !glyph.text.is_empty() {
        texts.entry(code).or_insert_with(|| glyph.text.clone());
    }
}

impl Subset {
    /// The code of a `glyph`, if it is in this subset.
    pub fn code(&self, glyph: &Glyph) -> Option<u16> {
        self.glyphs
            .get(glyph.id)
            .filter(|_| Arc::ptr_eq(&self.font, &glyph.font))
    }

    /// Writes the font into the PDF, as the object `first` and the four after it.
    pub fn write(&self, first: Ref, pdf: &mut Pdf) -> Result<(), BadInput> {
        let [descendant, descriptor, to_unicode, file] =
            [1, 2, 3, 4].map(|after| Ref::new(first.get() + after));
        let bold = [(subsetter::Tag::new(WEIGHT), BOLD)];
        let Ok(data) =
            subset_with_variations(&self.font.data, self.font.index, &bold, &self.glyphs)
        else {
            refuse!(
                "the font {} cannot go into a PDF: install another for that script",
                quoted(&self.font.name)
            );
        };
        let face = self.font.face();
        // A PDF takes CFF outlines as their bare table, and TrueType ones as a whole font.
        let cff = FontRef::new(&data)
            .ok()
            .and_then(|subset| subset.table_data(Tag::new(b"CFF ")));
        let is_cff = cff.is_some();
        let thousandths = |units: f32| units * 1000.0 / face.em;
        let name = self.name(&data);
        let name = Name(name.as_bytes());

        pdf.type0_font(first)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);
        let mut font = pdf.cid_font(descendant);
        font.base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor);
        if is_cff {
            font.subtype(CidFontType::Type0);
        } else {
            font.subtype(CidFontType::Type2)
                .cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let width = |id| thousandths(face.advance(id));
        font.widths()
            .consecutive(0, self.glyphs.remapped_gids().map(width));
        font.finish();

        let metrics = face.tables.metrics(Size::unscaled(), &face.bold);
        let bounds = metrics.bounds.unwrap_or_default();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);
        let mut about = pdf.font_descriptor(descriptor);
        about
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0);
        about
            .ascent(thousandths(metrics.ascent))
            .descent(thousandths(metrics.descent))
            .cap_height(1000.0 * CAP_HEIGHT)
            .stem_v(140.0);
        if is_cff {
            about.font_file3(file)
        } else {
            about.font_file2(file)
        };
        about.finish();

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, text) in &self.texts {
            map.pair_with_multiple(code, text.chars());
        }
        pdf.cmap(to_unicode, &map.finish());

        let outlines = cff.map_or(&data[..], |table| table.as_bytes());
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(outlines, 6);
        let mut stream = pdf.stream(file, &packed);
        stream.filter(Filter::FlateDecode);
        if is_cff {
            stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
        }
        Ok(())
    }

    /// A subset's name starts with six capitals that tell it from others of the same font.
    fn name(&self, data: &[u8]) -> String {
        let sum = crc32fast::hash(data);
        let tag: String = (0..6)
            .map(|place| char::from(b'A' + (sum / 26_u32.pow(place) % 26) as u8))
            .collect();
        format!("{tag}+{}", self.font.name)
    }
}
