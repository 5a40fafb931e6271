//! Numbers as large as their space allows.
//!
//! Each digit is the path of a round pen, so it stays smooth on a projector,
//! where an enlarged bitmap would come only in whole steps.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::pixels::Pixels;
use crate::text::joined;

/// The ten digits side by side, for sizes at which a pen is too coarse.
struct Font {
    width: usize,
    gap: usize,
    rows: &'static [&'static str],
}

const SMALL: Font = Font {
    width: 3,
    gap: 1,
    rows: &[
        "▄▄▄  ▄  ▄▄▄ ▄▄▄ ▄ ▄ ▄▄▄ ▄▄▄ ▄▄▄ ▄▄▄ ▄▄▄",
        "█ █ ▀█  ▄▄█ ▄▄█ █▄█ █▄▄ █▄▄   █ █▄█ █▄█",
        "█▄█ ▄█▄ █▄▄ ▄▄█   █ ▄▄█ █▄█   █ █▄█ ▄▄█",
    ],
};

const MEDIUM: Font = Font {
    width: 6,
    gap: 2,
    rows: &[
        "▄█▀▀█▄   ▄██    ▄█▀▀█▄  ▄█▀▀█▄    ▄██   ██▀▀▀▀   ▄█▀▀   ▀▀▀▀██  ▄█▀▀█▄  ▄█▀▀█▄",
        "██  ██  ▀▀██        ██      ██  ▄█▀██   ██▄▄▄   ██         ▄█▀  ██  ██  ██  ██",
        "██  ██    ██      ▄█▀     ▀▀█▄  ██ ██   ▀▀  ██  ██▀▀█▄    ▄█▀   ▄█▀▀█▄  ▀█▄▄██",
        "██  ██    ██    ▄█▀         ██  ▀▀▀██▀      ██  ██  ██   ▄█▀    ██  ██      ██",
        "▀█▄▄█▀  ▄▄██▄▄  ██▄▄▄▄  ▀█▄▄█▀     ██   ▀█▄▄█▀  ▀█▄▄█▀   ██     ▀█▄▄█▀   ▄▄█▀ ",
    ],
};

impl Font {
    fn set(&self, digits: &[u32]) -> Pixels {
        let row = |row: &&str| {
            let glyph = |&digit: &u32| -> String {
                row.chars()
                    .skip(digit as usize * (self.width + self.gap))
                    .take(self.width)
                    .collect()
            };
            joined(digits.iter().map(glyph), &" ".repeat(self.gap))
        };
        Pixels::from_art(&joined(self.rows.iter().map(row), "\n"), 1)
    }
}

/// A piece of a pen's path in a unit square, with y downwards.
#[derive(Clone, Copy)]
enum Piece {
    To([f32; 2]),
    /// Round an ellipse with this centre and these radii, from one angle to
    /// another: 0 is its right side and 90 its bottom.
    Arc([f32; 2], [f32; 2], [i16; 2]),
}

use Piece::{Arc, To};

#[rustfmt::skip]
const PATHS: [&[Piece]; 10] = [
    &[Arc([0.5, 0.3], [0.5, 0.3], [180, 360]), Arc([0.5, 0.7], [0.5, 0.3], [0, 180]), To([0.0, 0.3])],
    &[To([0.1, 0.2]), To([0.5, 0.0]), To([0.5, 1.0]), To([0.05, 1.0]), To([0.95, 1.0])],
    &[Arc([0.5, 0.27], [0.5, 0.27], [195, 400]), To([0.0, 1.0]), To([1.0, 1.0])],
    &[Arc([0.5, 0.24], [0.48, 0.24], [205, 450]), Arc([0.5, 0.74], [0.5, 0.26], [270, 515])],
    &[To([0.8, 1.0]), To([0.8, 0.0]), To([0.7, 0.0]), To([0.0, 0.7]), To([1.0, 0.7])],
    &[To([0.92, 0.0]), To([0.1, 0.0]), To([0.06, 0.46]), Arc([0.48, 0.69], [0.52, 0.31], [235, 510])],
    &[Arc([0.65, 0.5], [0.65, 0.5], [285, 180]), Arc([0.5, 0.7], [0.5, 0.3], [180, 540])],
    &[To([0.0, 0.0]), To([1.0, 0.0]), To([0.35, 1.0])],
    &[Arc([0.5, 0.24], [0.46, 0.24], [90, 450]), Arc([0.5, 0.74], [0.5, 0.26], [270, 630])],
    &[Arc([0.35, 0.5], [0.65, 0.5], [105, 0]), Arc([0.5, 0.3], [0.5, 0.3], [0, 360])],
];

/// One or two digits in blocks.
pub struct BigDigits(Pixels);

impl BigDigits {
    /// `text` as large as two digits can be in `room`. There are none if `text` is
    /// not one or two digits, or if not even the smallest would fit.
    pub fn fit(text: &str, room: Size) -> Option<Self> {
        let digits: Vec<u32> = text
            .chars()
            .map(|c| c.to_digit(10))
            .collect::<Option<_>>()?;
        let (across, down) = (usize::from(room.width), 2 * usize::from(room.height));
        if !(1..=2).contains(&digits.len()) || across < 7 || down < 5 {
            return None;
        }
        let height = down.min(across * 5 / 6) / 2 * 2;
        Some(Self(match height {
            18.. => penned(&digits, across, height),
            10.. if across >= 14 => MEDIUM.set(&digits),
            _ => SMALL.set(&digits),
        }))
    }

    pub fn size(&self) -> Size {
        self.0.size()
    }

    pub fn style(self, style: Style) -> Self {
        Self(self.0.striped(&[style]))
    }
}

/// Draws them in the middle of the area.
impl Widget for BigDigits {
    fn render(self, area: Rect, buf: &mut Buffer) {
        self.0.render(area, buf);
    }
}

/// The `digits` drawn with a pen, at a width that lets two fit `across` so many pixels.
fn penned(digits: &[u32], across: usize, height: usize) -> Pixels {
    let pen = (height + 3) / 6;
    let radius = pen as f32 / 2.0;
    let width = (height * 2 / 3).min((across - pen) / 2);
    let mut pixels = Pixels::dark(digits.len() * (width + pen) - pen, height);
    for (place, &digit) in digits.iter().enumerate() {
        let left = (place * (width + pen)) as f32;
        let placed = |[x, y]: [f32; 2]| {
            [
                left + radius + x * (width - pen) as f32,
                radius + y * (height - pen) as f32,
            ]
        };
        let path: Vec<[f32; 2]> = PATHS[digit as usize]
            .iter()
            .flat_map(points)
            .map(placed)
            .collect();
        for ends in path.windows(2) {
            stroke(&mut pixels, ends[0], ends[1], radius);
        }
    }
    pixels
}

fn points(piece: &Piece) -> Vec<[f32; 2]> {
    match *piece {
        To(point) => vec![point],
        Arc([x, y], [across, down], [from, to]) => {
            let steps = (to - from).abs() / 12;
            let point = |step: i16| {
                let (sin, cos) = f32::from(from + (to - from) * step / steps)
                    .to_radians()
                    .sin_cos();
                [x + across * cos, y + down * sin]
            };
            (0..=steps).map(point).collect()
        }
    }
}

/// Lights the pixels whose centres are within `radius` of a straight line.
fn stroke(pixels: &mut Pixels, from: [f32; 2], to: [f32; 2], radius: f32) {
    let near = |axis: usize| {
        (from[axis].min(to[axis]) - radius) as usize..=(from[axis].max(to[axis]) + radius) as usize
    };
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    for y in near(1) {
        for x in near(0) {
            // A little off centre, so that a line exactly between two pixels takes just one.
            let [px, py] = [x as f32 + 0.49 - from[0], y as f32 + 0.49 - from[1]];
            let along = ((px * dx + py * dy) / (dx * dx + dy * dy).max(1e-6)).clamp(0.0, 1.0);
            if (px - along * dx).powi(2) + (py - along * dy).powi(2) <= radius * radius {
                pixels.light(x, y);
            }
        }
    }
}
