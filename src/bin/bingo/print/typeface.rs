//! A font's glyphs and their measures, in bold if its weight can vary.

use skrifa::instance::{Location, Size};
use skrifa::outline::OutlinePen;
use skrifa::outline::pen::ControlBoundsPen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider, Tag};

/// The axis along which a variable font's weight varies.
pub const WEIGHT: &[u8; 4] = b"wght";
pub const BOLD: f32 = 700.0;

pub struct Typeface<'a> {
    pub tables: FontRef<'a>,
    /// The font's units in one em, which is the length 1 at size 1.
    pub em: f32,
    /// Where bold lies on the axes of a variable font.
    pub bold: Location,
}

impl<'a> Typeface<'a> {
    pub fn parse(data: &'a [u8], index: u32) -> Option<Self> {
        let tables = FontRef::from_index(data, index).ok()?;
        let em = f32::from(tables.head().ok()?.units_per_em());
        let bold = tables.axes().location([(Tag::new(WEIGHT), BOLD)]);
        (em > 0.0).then_some(Self { tables, em, bold })
    }

    /// The weight nearest to bold that a variable font offers, or `None` if its weight is fixed.
    pub fn variable_weight(&self) -> Option<f32> {
        let axis = self.tables.axes().get_by_tag(Tag::new(WEIGHT))?;
        Some(BOLD.min(axis.max_value()).max(axis.min_value()))
    }

    pub fn glyph(&self, c: char) -> Option<u16> {
        let glyph = self.tables.charmap().map(c)?.to_u32();
        u16::try_from(glyph).ok().filter(|&glyph| glyph != 0)
    }

    /// The room that a `glyph` takes, in the font's units.
    pub fn advance(&self, glyph: u16) -> f32 {
        let metrics = self.tables.glyph_metrics(Size::unscaled(), &self.bold);
        metrics.advance_width(glyph.into()).unwrap_or(0.0)
    }

    /// Draws a `glyph` in the font's units, and says whether that went well.
    pub fn draw(&self, glyph: u16, pen: &mut impl OutlinePen) -> bool {
        let outline = self.tables.outline_glyphs().get(glyph.into());
        outline.is_some_and(|outline| outline.draw((Size::unscaled(), &self.bold), pen).is_ok())
    }

    /// Whether the font has an outline for each of the `characters`. A colour emoji has none.
    pub fn can_print(&self, characters: &[char]) -> bool {
        // A font with an sbix table draws bitmaps. It has outlines too, but they print nothing.
        self.tables.sbix().is_err()
            && characters.iter().all(|&c| {
                let mut pen = ControlBoundsPen::new();
                self.glyph(c).is_some_and(|glyph| {
                    c.is_whitespace() || self.draw(glyph, &mut pen) && pen.bounding_box().is_some()
                })
            })
    }

    /// Whether the font may be embedded. Flag 2 of its `fsType` forbids that, unless flag 4 or 8 is set too.
    pub fn may_embed(&self) -> bool {
        !self
            .tables
            .os2()
            .is_ok_and(|os2| os2.fs_type() & 0b1110 == 2)
    }
}
