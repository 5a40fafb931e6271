//! How the app is drawn: the view that shows, any overlay, and the hints on the bottom line.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::Widget;

use super::App;
use crate::tui::overlay;
use crate::tui::widgets::bars::Hints;
use crate::tui::widgets::text::{Centred, wrapped};

impl Widget for &App {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = &self.cx.theme;
        if !self.fits() {
            let quit = if self.unsaved().is_some() {
                "Ctrl-C"
            } else {
                "q"
            };
            let text = format!(
                "Too small: bingo needs {}, and this is {}. Enlarge it to go on, or {quit} to quit.",
                self.view().smallest(),
                self.cx.size
            );
            return Centred::new(wrapped(&text, area.width, theme.strong)).render(area, buf);
        }
        let [top, body, bottom] = area.layout(&Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
        ]));
        if self.room.is_some() && self.overlay.is_none() {
            // The room has no use for hints.
            return self.view().render(top, body.union(bottom), buf, &self.cx);
        }
        self.view().render(top, body, buf, &self.cx);
        if let Some(overlay) = &self.overlay {
            overlay.render(body, buf, theme);
        }
        let own = self.keymap();
        let common = overlay::common_keys(&own, &self.cx);
        Hints {
            own: &own.legends,
            common: &common.legends,
            theme,
        }
        .render(bottom, buf);
    }
}
