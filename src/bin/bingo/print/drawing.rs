//! What is on a page, before it is a file. Places are in points from the bottom left corner.

use super::line::{CAP_HEIGHT, Line};

pub type Point = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// From 0 for black to 1 for white.
    Grey(f32),
    /// Red, green and blue.
    Colour([u8; 3]),
}

impl Ink {
    pub const BLACK: Self = Self::Grey(0.0);
    pub const WHITE: Self = Self::Grey(1.0);
}

/// Which point of a line of text is placed.
#[derive(Clone, Copy)]
pub enum Anchor {
    Left,
    Centre,
    Right,
}

/// One step of a pen. Lines are always black.
#[derive(Clone, Debug)]
pub enum Step {
    MoveTo(Point),
    LineTo(Point),
    /// A curve that bends towards the first point, and ends at the second.
    CurveTo(Point, Point),
    Close,
    /// A rectangle's bottom left corner, and its size.
    Box(Point, [f32; 2]),
    LineWidth(f32),
    /// From here on, lines are dashed.
    Dashes,
    Stroke,
    /// What to fill and write with.
    Ink(Ink),
    Fill,
    /// A line of text at this size, from the left end of its baseline.
    Text(Line, f32, Point),
    /// Draws the stamp with this index. A stamp is a drawing that is stored once and used on many pages.
    Stamp(usize),
    /// A drawing with its corner at this point. Any ink or line style that it sets ends with it.
    Inset(Point, Drawing),
}

#[derive(Clone, Debug, Default)]
pub struct Drawing(Vec<Step>);

impl Drawing {
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn push(&mut self, step: Step) -> &mut Self {
        self.0.push(step);
        self
    }

    pub fn line(&mut self, from: Point, to: Point) -> &mut Self {
        self.push(Step::MoveTo(from)).push(Step::LineTo(to))
    }

    pub fn polygon(&mut self, corners: &[Point]) -> &mut Self {
        for (index, &corner) in corners.iter().enumerate() {
            self.push(if index == 0 {
                Step::MoveTo(corner)
            } else {
                Step::LineTo(corner)
            });
        }
        self.push(Step::Close)
    }

    /// Sets `line` with its capitals centred on the height `y`.
    pub fn text(&mut self, line: Line, size: f32, anchor: Anchor, [x, y]: Point) -> &mut Self {
        let before = match anchor {
            Anchor::Left => 0.0,
            Anchor::Centre => 0.5,
            Anchor::Right => 1.0,
        };
        let start = [
            x - before * line.width() * size,
            y - CAP_HEIGHT * size / 2.0,
        ];
        self.push(Step::Text(line, size, start))
    }
}

/// A drawing with its size: a page, or a part that pages share.
pub struct Canvas {
    pub size: [f32; 2],
    pub drawing: Drawing,
}
