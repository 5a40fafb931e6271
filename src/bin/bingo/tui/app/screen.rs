//! How the app is drawn: the view that shows, any overlay, and the hints on the bottom line.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::App;
use crate::tui::overlay;
use crate::tui::request::ViewName;
use crate::tui::spots::{Spot, Spots};
use crate::tui::widgets::bars::Hints;
use crate::tui::widgets::text::{Centred, wrapped};

impl Widget for &App {
    fn render(self, area: Rect, buf: &mut Buffer) {
        self.draw(area, buf);
    }
}

impl App {
    /// What is drawn at this `place`, if it can be clicked.
    pub(super) fn spot_at(&self, place: Position) -> Option<Spot> {
        let area = Rect::from(self.cx.size);
        let spots = self.draw(area, &mut Buffer::empty(area));
        spots
            .into_iter()
            .rfind(|(area, _)| area.contains(place))
            .map(|(_, spot)| spot)
    }

    fn draw(&self, area: Rect, buf: &mut Buffer) -> Spots {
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
            Centred::new(wrapped(&text, area.width, theme.strong)).render(area, buf);
            return Spots::new();
        }
        let [top, body, bottom] = area.layout(&Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
        ]));
        if self.showing == ViewName::Room && self.overlay.is_none() {
            return self.view().render(top, body.union(bottom), buf, &self.cx);
        }
        let mut spots = self.view().render(top, body, buf, &self.cx);
        if let Some(overlay) = &self.overlay {
            spots = overlay.render(body, buf, theme);
        }
        if let Some(alert) = self.alert() {
            Span::styled(format!(" {alert} "), theme.lit)
                .into_right_aligned_line()
                .render(top, buf);
        }
        let own = self.keymap();
        let common = overlay::common_keys(&own, &self.cx);
        let hints = Hints {
            own: &own.legends,
            common: &common.legends,
            theme,
        };
        spots.extend(hints.render(bottom, buf));
        spots
    }
}
