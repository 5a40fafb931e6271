//! A drawing as a picture, in shades of grey.

use std::io;

use encoding_rs::WINDOWS_1252;
use skrifa::outline::OutlinePen;
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Rect, Stroke, StrokeDash, Transform};

use super::drawing::{Canvas, Drawing, Ink, Point, Step};
use super::fonts::Font;
use super::line::Line;
use super::typeface::Typeface;

#[derive(Clone)]
pub struct Picture {
    pixels: Pixmap,
    /// From points to pixels.
    transform: Transform,
}

impl Picture {
    /// Draws `sheet` on a white picture that is `wide` pixels across.
    pub fn of(sheet: &Canvas, wide: u32) -> Self {
        let scale = wide as f32 / sheet.size[0];
        let high = (scale * sheet.size[1]).round();
        let mut pixels = Pixmap::new(wide, high as u32).expect("a ticket has a size");
        pixels.fill(Color::WHITE);
        let mut picture = Self {
            pixels,
            transform: Transform::from_row(scale, 0.0, 0.0, -scale, 0.0, high),
        };
        picture.draw(&sheet.drawing);
        picture
    }

    /// Draws over the picture. Stamps are skipped, since the picture must already show the ticket's frame.
    pub fn draw(&mut self, drawing: &Drawing) {
        self.draw_at(drawing, self.transform);
    }

    fn draw_at(&mut self, drawing: &Drawing, transform: Transform) {
        let (mut path, mut pen, mut ink) =
            (PathBuilder::new(), Stroke::default(), paint(Ink::BLACK));
        for step in drawing.steps() {
            match *step {
                Step::MoveTo([x, y]) => path.move_to(x, y),
                Step::LineTo([x, y]) => path.line_to(x, y),
                Step::CurveTo([bend_x, bend_y], [x, y]) => {
                    let from = path.last_point().unwrap_or_default();
                    path.cubic_to(from.x, from.y, bend_x, bend_y, x, y);
                }
                Step::Close => path.close(),
                Step::Box([x, y], [width, height]) => Rect::from_xywh(x, y, width, height)
                    .into_iter()
                    .for_each(|rect| path.push_rect(rect)),
                Step::LineWidth(width) => pen.width = width,
                Step::Dashes => pen.dash = StrokeDash::new(vec![3.0, 4.0], 0.0),
                Step::Stroke => {
                    if let Some(path) = std::mem::take(&mut path).finish() {
                        self.pixels
                            .stroke_path(&path, &paint(Ink::BLACK), &pen, transform, None);
                    }
                }
                Step::Ink(colour) => ink = paint(colour),
                Step::Fill => self.fill(std::mem::take(&mut path), &ink, transform),
                Step::Text(ref line, size, [x, y]) => self.fill(
                    outlines(line),
                    &ink,
                    transform.pre_translate(x, y).pre_scale(size, size),
                ),
                Step::Stamp(_) => {}
                Step::Inset([x, y], ref inset) => {
                    self.draw_at(inset, transform.pre_translate(x, y))
                }
            }
        }
    }

    fn fill(&mut self, path: PathBuilder, ink: &Paint, transform: Transform) {
        if let Some(path) = path.finish() {
            self.pixels
                .fill_path(&path, ink, FillRule::Winding, transform, None);
        }
    }

    /// Writes a PNG in 16 greys, which keeps edges smooth at half a byte a pixel. The width must be even.
    pub fn write(&self, out: impl io::Write) -> io::Result<()> {
        let grey = |pixel: &tiny_skia::PremultipliedColorU8| pixel.green() >> 4;
        let packed: Vec<u8> = self
            .pixels
            .pixels()
            .as_chunks()
            .0
            .iter()
            .map(|[left, right]| grey(left) << 4 | grey(right))
            .collect();
        let mut encoder = png::Encoder::new(out, self.pixels.width(), self.pixels.height());
        encoder.set_color(png::ColorType::Grayscale);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&packed)?;
        Ok(writer.finish()?)
    }
}

fn paint(ink: Ink) -> Paint<'static> {
    let [red, green, blue] = match ink {
        Ink::Grey(grey) => [(grey * 255.0) as u8; 3],
        Ink::Colour(colour) => colour,
    };
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

/// A `line` at size 1, from the left end of its baseline.
fn outlines(line: &Line) -> PathBuilder {
    let mut path = PathBuilder::new();
    match line {
        Line::Shaped(shaped) => {
            for glyph in &shaped.glyphs {
                add_glyph(&glyph.font.face(), glyph.id, glyph.at, 1.0, &mut path);
            }
        }
        // The built-in font is stretched to the width that the line would have in Helvetica.
        Line::Western(codes) => {
            let font = Font::built_in();
            let face = font.face();
            let (text, _) = WINDOWS_1252.decode_without_bom_handling(codes);
            let glyphs = text.chars().filter_map(|c| face.glyph(c));
            let advance = |glyph| face.advance(glyph) / face.em;
            let stretch = line.width() / glyphs.clone().map(advance).sum::<f32>();
            let mut x = 0.0;
            for glyph in glyphs {
                add_glyph(&face, glyph, [x, 0.0], stretch, &mut path);
                x += stretch * advance(glyph);
            }
        }
    }
    path
}

fn add_glyph(face: &Typeface, glyph: u16, [x, y]: Point, stretch: f32, path: &mut PathBuilder) {
    let mut outline = Outline(PathBuilder::new());
    face.draw(glyph, &mut outline);
    let scale = face.em.recip();
    if let Some(placed) = outline.0.finish().and_then(|outline| {
        outline.transform(Transform::from_row(scale * stretch, 0.0, 0.0, scale, x, y))
    }) {
        path.push_path(&placed);
    }
}

struct Outline(PathBuilder);

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
