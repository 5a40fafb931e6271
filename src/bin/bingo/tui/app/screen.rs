//! How the app is drawn, and how large a window that takes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::App;
use crate::tui::overlay;
use crate::tui::view::ViewName;
use crate::tui::widgets::bars::{Heading, Hints};
use crate::tui::widgets::popup::{Message, WIDEST, text_width};
use crate::tui::widgets::text::{Centred, wrapped};

/// Hosts zoom the text for the room, so the hall and the way back to it need less.
pub const SMALLEST_HALL: Size = Size::new(60, 18);
const SMALLEST: Size = Size::new(80, 24);

impl App {
    const fn smallest(&self) -> Size {
        match self.showing {
            ViewName::Home | ViewName::Hall | ViewName::Room => SMALLEST_HALL,
            ViewName::Duel | ViewName::Card | ViewName::Strips => SMALLEST,
        }
    }

    pub(super) const fn fits(&self) -> bool {
        self.is_at_least(self.smallest())
    }

    pub(super) const fn is_at_least(&self, size: Size) -> bool {
        self.cx.size.width >= size.width && self.cx.size.height >= size.height
    }

    fn render_view(&self, top: Rect, body: Rect, buf: &mut Buffer) {
        let cx = &self.cx;
        let warning = self.memory_warning();
        match (self.showing, &self.hosting) {
            (ViewName::Home, _) => self.home.render(warning, body, buf, cx),
            (ViewName::Duel, _) => self.duel.render(warning, top, body, buf, cx),
            (ViewName::Card, _) => self.card.render(top, body, buf, cx),
            (ViewName::Strips, _) => self.strips.render(top, body, buf, cx),
            (ViewName::Hall, Some(hosting)) => {
                hosting.view.render(&hosting.hall, top, body, buf, cx)
            }
            (ViewName::Room, _) => {}
            (ViewName::Hall, None) => {
                let width = text_width(WIDEST, body);
                let cause = wrapped(&self.hall_failure, width, Style::new());
                Heading::new("Hall", "", &cx.theme).render(top, buf);
                Message::new("The hall cannot open", width, cause, &cx.theme).render(body, buf);
            }
        }
    }
}

impl Widget for &App {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = &self.cx.theme;
        if !self.fits() {
            let quit = if self.unsaved_work().is_some() {
                "Ctrl-C"
            } else {
                "q"
            };
            let text = format!(
                "Too small: bingo needs {}, and this is {}. Enlarge it to go on, or {quit} to quit.",
                self.smallest(),
                self.cx.size
            );
            return Centred::new(wrapped(&text, area.width, theme.strong)).render(area, buf);
        }
        let [top, body, bottom] = area.layout(&Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
        ]));
        if let Some(watching) = &self.watching
            && self.overlay.is_none()
        {
            // The room has no use for hints.
            return watching.view.render(top, body.union(bottom), buf, &self.cx);
        }
        self.render_view(top, body, buf);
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
