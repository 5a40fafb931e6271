//! The page with a party's QR code and its guests, for the host and for the room.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::text::{clipped, counted};
use crate::tui::theme::Theme;
use crate::tui::views::invitation::InvitationLayout;

/// The rows that the words take in a tall window.
const TALLEST: u16 = 26;

pub struct InvitationPage<'a> {
    pub link: Option<String>,
    pub is_door_closed: bool,
    /// Each guest's name, and whether their phone is awake.
    pub guests: Vec<(&'a str, bool)>,
    /// What only the host needs to know.
    pub advice: String,
    pub theme: &'a Theme,
}

impl InvitationPage<'_> {
    pub fn has_code(&self, area: Rect) -> bool {
        InvitationLayout::new(self.link.clone(), area).has_code()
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
        let (theme, layout) = (self.theme, InvitationLayout::new(self.link.clone(), area));
        let mut lines = layout.how_to_open(theme);
        if self.is_door_closed {
            lines.extend(layout.wrap("The door is closed to new guests.", theme.warning));
        }
        let away = self.guests.iter().filter(|(_, is_here)| !is_here).count();
        let count = match (self.guests.len(), away) {
            (0, _) => "Nobody has joined yet.".to_owned(),
            (all, 0) => counted(all, "guest"),
            (all, away) => format!("{} ({away} asleep)", counted(all, "guest")),
        };
        lines.extend([Line::default(), Line::styled(count, theme.strong)]);
        let advice = layout.wrap(&self.advice, Style::new());
        let rows =
            usize::from(area.height.min(TALLEST)).saturating_sub(lines.len() + advice.len() + 1);
        let mut names = self.names(layout.words.width, rows);
        names.resize(rows + 1, Line::default());
        layout.render([lines, names, advice].concat(), buf);
    }
}
