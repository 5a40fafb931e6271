//! Pictures in half blocks, which make two nearly square pixels of a cell.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::text::middle;

/// A cell's character, by its top pixel plus twice its bottom one.
const HALVES: [char; 4] = [' ', '▀', '▄', '█'];

#[derive(Clone, Debug)]
pub struct Pixels {
    width: usize,
    lit: Vec<bool>,
    stripes: Vec<Style>,
}

impl Pixels {
    pub fn dark(width: usize, height: usize) -> Self {
        Self {
            width,
            lit: vec![false; width * height],
            stripes: Vec::new(),
        }
    }

    /// A picture written in half blocks, enlarged `scale` times.
    pub fn from_art(art: &str, scale: usize) -> Self {
        let rows: Vec<Vec<char>> = art.lines().map(|line| line.chars().collect()).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0) * scale;
        let lit = (0..width * rows.len() * 2 * scale).map(|index| {
            let (x, y) = (index % width / scale, index / width / scale);
            let halves = HALVES
                .iter()
                .position(|half| rows[y / 2].get(x) == Some(half));
            halves.is_some_and(|halves| halves >> (y % 2) & 1 == 1)
        });
        Self {
            width,
            lit: lit.collect(),
            stripes: Vec::new(),
        }
    }

    /// A picture from its rows of pixels, enlarged `scale` times.
    pub fn from_rows(rows: &[Vec<bool>], scale: usize) -> Self {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0) * scale;
        let is_lit =
            |index: usize| rows[index / width / scale].get(index % width / scale) == Some(&true);
        Self {
            width,
            lit: (0..width * rows.len() * scale).map(is_lit).collect(),
            stripes: Vec::new(),
        }
    }

    pub fn light(&mut self, x: usize, y: usize) {
        if let Some(pixel) = self
            .lit
            .get_mut(y * self.width + x)
            .filter(|_| x < self.width)
        {
            *pixel = true;
        }
    }

    /// Its size in cells.
    pub fn size(&self) -> Size {
        Size::new(
            self.width as u16,
            self.lit.len().div_ceil(2 * self.width.max(1)) as u16,
        )
    }

    /// Colours it in upright stripes of equal width, one for each of `styles`.
    pub fn striped(self, styles: &[Style]) -> Self {
        Self {
            stripes: styles.to_vec(),
            ..self
        }
    }

    fn is_lit(&self, x: u16, y: u16) -> bool {
        self.lit.get(usize::from(y) * self.width + usize::from(x)) == Some(&true)
    }
}

/// Draws it in the middle of the area.
impl Widget for &Pixels {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let area = middle(area, self.size()).intersection(buf.area);
        for at in area.positions() {
            let (x, y) = (at.x - area.x, 2 * (at.y - area.y));
            let halves = usize::from(self.is_lit(x, y)) + 2 * usize::from(self.is_lit(x, y + 1));
            let style = self
                .stripes
                .get(usize::from(x) * self.stripes.len() / self.width);
            buf[at]
                .set_char(HALVES[halves])
                .set_style(style.copied().unwrap_or_default());
        }
    }
}
