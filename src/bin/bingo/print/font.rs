//! Helvetica Bold, which every PDF reader has, in its Western European encoding.

use pdf_writer::{Content, Name, Str};

use crate::formats::encoding::windows_1252;

pub const NAME: Name = Name(b"F");

/// The height of digits and capitals, as a share of the size.
pub const CAP_HEIGHT: f32 = 0.71;

/// The width of each code from 32 on, in thousandths of the size; 0 where it has no glyph.
#[rustfmt::skip]
const WIDTHS: [u16; 224] = [
    278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278,
    556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611,
    975, 722, 722, 722, 722, 667, 611, 778, 722, 278, 556, 722, 611, 833, 722, 778,
    667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 333, 278, 333, 584, 556,
    333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556, 278, 889, 611, 611,
    611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584, 0,
    556, 0, 278, 556, 500, 1000, 556, 556, 333, 1000, 667, 333, 1000, 0, 611, 0,
    0, 278, 278, 500, 500, 350, 556, 1000, 333, 1000, 556, 333, 944, 0, 500, 667,
    278, 333, 556, 556, 556, 556, 280, 556, 333, 737, 370, 556, 584, 0, 737, 333,
    400, 584, 333, 333, 333, 611, 556, 278, 333, 333, 365, 556, 834, 834, 834, 611,
    722, 722, 722, 722, 722, 722, 1000, 722, 667, 667, 667, 667, 278, 278, 278, 278,
    722, 722, 778, 778, 778, 778, 778, 584, 778, 722, 722, 722, 722, 667, 667, 611,
    556, 556, 556, 556, 556, 556, 889, 556, 556, 556, 556, 556, 278, 278, 278, 278,
    611, 611, 611, 611, 611, 611, 611, 584, 611, 611, 611, 611, 611, 556, 611, 556,
];

/// The code of `c`, if the font has it.
pub fn code(c: char) -> Option<u8> {
    (32..=255).find(|&code| windows_1252(code) == c && width(&[code]) > 0.0)
}

/// The width of encoded `text` at size 1.
pub fn width(text: &[u8]) -> f32 {
    let widths = text
        .iter()
        .filter_map(|code| WIDTHS.get(usize::from(code.checked_sub(32)?)));
    widths.map(|&width| f32::from(width)).sum::<f32>() / 1000.0
}

/// Which point of a line of text is placed.
#[derive(Clone, Copy)]
pub enum Anchor {
    Left,
    Centre,
    Right,
}

/// Sets encoded `text` with its capitals centred on the height `y`.
pub fn set(content: &mut Content, text: &[u8], size: f32, anchor: Anchor, [x, y]: [f32; 2]) {
    let before = match anchor {
        Anchor::Left => 0.0,
        Anchor::Centre => 0.5,
        Anchor::Right => 1.0,
    };
    // A tenth of a point is finer than anyone sees, and keeps the file small.
    let tenths = |value: f32| (value * 10.0).round() / 10.0;
    content
        .begin_text()
        .set_font(NAME, (size * 100.0).floor() / 100.0)
        .next_line(
            tenths(x - before * width(text) * size),
            tenths(y - CAP_HEIGHT * size / 2.0),
        )
        .show(Str(text))
        .end_text();
}
