//! A link as a QR code, for a phone's camera.

use qrcode::{EcLevel, QrCode};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;

/// The empty modules that a scanner needs on each side.
const QUIET: usize = 4;
/// A palette may turn its own black and white into anything, but leaves these two alone.
const BLACK_ON_WHITE: Style = Style::reset()
    .fg(Color::Indexed(16))
    .bg(Color::Indexed(231));

/// Each cell of the screen holds two modules, one above the other.
pub struct Qr(QrCode);

impl Qr {
    /// There is no code if it would not fit in the `room`.
    pub fn fitting(link: &str, room: Size) -> Option<Self> {
        // A screen is never torn or smudged, so the least correction will do, and makes the smallest code.
        let code = Self(QrCode::with_error_correction_level(link, EcLevel::L).ok()?);
        let size = code.size();
        (size.width <= room.width && size.height <= room.height).then_some(code)
    }

    pub fn size(&self) -> Size {
        let modules = (self.0.width() + 2 * QUIET) as u16;
        Size::new(modules, modules.div_ceil(2))
    }

    fn is_dark(&self, x: u16, y: u16) -> bool {
        let inside = |at: u16| {
            usize::from(at)
                .checked_sub(QUIET)
                .filter(|&at| at < self.0.width())
        };
        inside(x)
            .zip(inside(y))
            .is_some_and(|module| self.0[module] == qrcode::Color::Dark)
    }
}

impl Widget for &Qr {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let place = Rect::from((area.as_position(), self.size()));
        for cell in place.intersection(area).positions() {
            let (x, y) = (cell.x - area.x, 2 * (cell.y - area.y));
            // Whole cells are drawn by their background, which leaves no gap between two rows of text.
            let (sign, style) = match (self.is_dark(x, y), self.is_dark(x, y + 1)) {
                (false, false) => (' ', BLACK_ON_WHITE),
                (true, true) => (' ', BLACK_ON_WHITE.bg(Color::Indexed(16))),
                (true, false) => ('▀', BLACK_ON_WHITE),
                (false, true) => ('▄', BLACK_ON_WHITE),
            };
            buf[cell].set_char(sign).set_style(style);
        }
    }
}
