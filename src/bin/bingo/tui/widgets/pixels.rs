//! Pictures in half blocks, which make two nearly square pixels of a cell.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::text::middle;

/// A cell's character, by its top pixel plus twice its bottom one.
const HALVES: [char; 4] = [' ', '▀', '▄', '█'];

#[derive(Clone, Debug)]
pub struct Pixels {
    width: usize,
    lit: Vec<bool>,
}

impl Pixels {
    pub fn dark(width: usize, height: usize) -> Self {
        Self { width, lit: vec![false; width * height] }
    }

    /// A picture written in half blocks, enlarged `scale` times.
    pub fn from_art(art: &str, scale: usize) -> Self {
        let rows: Vec<Vec<char>> = art.lines().map(|line| line.chars().collect()).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0) * scale;
        let lit = (0..width * rows.len() * 2 * scale).map(|index| {
            let (x, y) = (index % width / scale, index / width / scale);
            let halves = HALVES.iter().position(|half| rows[y / 2].get(x) == Some(half));
            halves.is_some_and(|halves| halves >> (y % 2) & 1 == 1)
        });
        Self { width, lit: lit.collect() }
    }

    pub fn light(&mut self, x: usize, y: usize) {
        if let Some(pixel) = self.lit.get_mut(y * self.width + x).filter(|_| x < self.width) {
            *pixel = true;
        }
    }

    /// Its size in cells.
    pub fn size(&self) -> Size {
        Size::new(self.width as u16, self.lit.len().div_ceil(2 * self.width.max(1)) as u16)
    }

    /// Draws it in the middle of `area`, with each column in its `style`. Returns where.
    pub fn render(&self, area: Rect, buf: &mut Buffer, style: impl Fn(u16) -> Style) -> Rect {
        let area = middle(area, self.size()).intersection(buf.area);
        let is_lit = |x: u16, y: u16| {
            usize::from(self.lit.get(usize::from(y) * self.width + usize::from(x)) == Some(&true))
        };
        for at in area.positions() {
            let (x, y) = (at.x - area.x, 2 * (at.y - area.y));
            buf[at].set_char(HALVES[is_lit(x, y) + 2 * is_lit(x, y + 1)]).set_style(style(x));
        }
        area
    }
}
