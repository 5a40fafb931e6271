//! A link as a QR code, for a phone's camera.

use qrcode::{EcLevel, QrCode};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;

/// The empty modules that a scanner needs on each side.
const QUIET: usize = 4;
/// A palette may turn its own black and white into anything, but leaves these two alone.
const BLACK: Color = Color::Indexed(16);
const WHITE: Color = Color::Indexed(231);

pub struct Qr {
    code: QrCode,
    /// A module is this many columns wide, and half as many rows high.
    scale: u16,
}

impl Qr {
    /// The largest code that fits in the `room`, if any does.
    pub fn fitting(link: &str, room: Size) -> Option<Self> {
        // A screen is never torn or smudged, so the least correction will do, and makes the smallest code.
        let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
        // An even scale is drawn in whole cells, which every terminal gets right.
        let sizes = [4, 2, 1].map(|scale| Self {
            code: code.clone(),
            scale,
        });
        sizes.into_iter().find(|code| {
            let size = code.size();
            size.width <= room.width && size.height <= room.height
        })
    }

    pub fn size(&self) -> Size {
        let columns = (self.code.width() + 2 * QUIET) as u16 * self.scale;
        Size::new(columns, columns.div_ceil(2))
    }

    /// Whether the half of a cell at column `x` and half-row `y` is dark.
    fn is_dark(&self, x: u16, y: u16) -> bool {
        let inside = |at: u16| {
            usize::from(at / self.scale)
                .checked_sub(QUIET)
                .filter(|&at| at < self.code.width())
        };
        inside(x)
            .zip(inside(y))
            .is_some_and(|module| self.code[module] == qrcode::Color::Dark)
    }
}

impl Widget for &Qr {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let place = Rect::from((area.as_position(), self.size()));
        for cell in place.intersection(area).positions() {
            let (x, y) = (cell.x - area.x, 2 * (cell.y - area.y));
            // The upper half is always the background. With extra line spacing a `▀` stops short
            // of the row above, which cuts the code's corners.
            let (upper, lower) = (self.is_dark(x, y), self.is_dark(x, y + 1));
            let (paper, ink) = if upper {
                (BLACK, WHITE)
            } else {
                (WHITE, BLACK)
            };
            buf[cell]
                .set_char(if upper == lower { ' ' } else { '▄' })
                .set_style(Style::reset().fg(ink).bg(paper));
        }
    }
}
