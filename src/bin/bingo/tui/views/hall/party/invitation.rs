//! The page with a party's QR code and its guests, for the host and for the room.

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::text::{clipped, counted};
use crate::tui::theme::Theme;
use crate::tui::widgets::qr::Qr;
use crate::tui::widgets::text::wrapped;

/// The width of the words beside the code, which most links fit.
const WORDS: u16 = 39;
const GAP: u16 = 2;

pub struct InvitationPage<'a> {
    pub link: Option<&'a str>,
    pub is_door_closed: bool,
    /// Each guest's name, and whether their phone is awake.
    pub guests: Vec<(&'a str, bool)>,
    /// What only the host needs to know.
    pub advice: String,
    pub theme: &'a Theme,
}

impl InvitationPage<'_> {
    /// The code, if it fits beside the words.
    pub fn code(&self, area: Rect) -> Option<Qr> {
        let room = Size::new(area.width.saturating_sub(WORDS + GAP), area.height);
        Qr::fitting(self.link?, room)
    }

    /// The names in so many `rows`, the newest first, so that each guest sees their own arrive.
    fn names(&self, width: u16, rows: usize) -> Vec<Line<'static>> {
        let mut lines = vec![Line::default()];
        for &(name, is_here) in self.guests.iter().rev() {
            let name = clipped(name, 20);
            let name = match is_here {
                true => Span::styled(name, self.theme.good),
                false => Span::styled(format!("({name})"), self.theme.faint),
            };
            match lines.last_mut() {
                Some(line) if line.width() + name.width() <= width.into() => {
                    line.extend([name, Span::raw("  ")])
                }
                _ => lines.push(Line::from_iter([name, Span::raw("  ")])),
            }
        }
        if lines.len() > rows {
            lines.truncate(rows.saturating_sub(1));
            lines.push(Line::styled("and more", self.theme.faint));
        }
        lines
    }
}

impl Widget for InvitationPage<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (theme, code) = (self.theme, self.code(area));
        let size = code.as_ref().map_or(Size::new(0, area.height), Qr::size);
        let width = (area.width - size.width)
            .saturating_sub(GAP)
            .min(WORDS + 17);
        let [band] = area.layout(&Layout::vertical([size.height]).flex(Flex::Center));
        let [left, _, right] =
            band.layout(&Layout::horizontal([size.width, GAP, width]).flex(Flex::Center));
        let (heading, style) = match (self.link, &code) {
            (None, _) => (
                "This computer is on no network. Connect it to one, and open this page again.",
                theme.bad,
            ),
            _ if self.is_door_closed => ("The door is closed to new guests.", theme.warning),
            (_, Some(_)) => ("Scan to play on your phone, or open", theme.accent),
            (_, None) => (
                "To play on your phone, open this. A larger window has a code to scan.",
                theme.accent,
            ),
        };
        let mut lines = wrapped(heading, width, style);
        lines.extend(wrapped(self.link.unwrap_or_default(), width, theme.strong));
        let away = self.guests.iter().filter(|(_, is_here)| !is_here).count();
        let count = match (self.guests.len(), away) {
            (0, _) => "Nobody has joined yet.".to_owned(),
            (all, 0) => counted(all, "guest"),
            (all, away) => format!("{} ({away} asleep)", counted(all, "guest")),
        };
        lines.extend([Line::default(), Line::styled(count, theme.strong)]);
        let advice = wrapped(&self.advice, width, Style::new());
        let rows = usize::from(right.height).saturating_sub(lines.len() + advice.len() + 1);
        let mut names = self.names(width, rows);
        names.resize(rows + 1, Line::default());
        Text::from_iter(lines.into_iter().chain(names).chain(advice)).render(right, buf);
        if let Some(code) = &code {
            code.render(left, buf);
        }
    }
}
