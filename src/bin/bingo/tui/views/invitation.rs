//! What both invitations show: a link's code, with words beside it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use crate::net::listener::{Listener, firewall_advice};
use crate::tui::theme::Theme;
use crate::tui::widgets::qr::Qr;
use crate::tui::widgets::text::{middle, wrapped};

/// The least and the most room for the words. Most links fit the least.
const NARROWEST: u16 = 39;
const WIDEST: u16 = 56;
const GAP: u16 = 2;

pub struct InvitationLayout {
    link: Option<String>,
    code: Option<Qr>,
    code_area: Rect,
    /// The room beside the code.
    pub words: Rect,
}

impl InvitationLayout {
    /// A computer that is on no network has no `link`.
    pub fn new(link: Option<String>, area: Rect) -> Self {
        let room = Size::new(area.width.saturating_sub(NARROWEST + GAP), area.height);
        let code = link.as_ref().and_then(|link| Qr::fitting(link, room));
        let size = code.as_ref().map_or(Size::ZERO, Qr::size);
        let width = (area.width - size.width).saturating_sub(GAP).min(WIDEST);
        let [left, _, words] =
            area.layout(&Layout::horizontal([size.width, GAP, width]).flex(Flex::Center));
        Self {
            link,
            code,
            code_area: middle(left, size),
            words,
        }
    }

    pub const fn has_code(&self) -> bool {
        self.code.is_some()
    }

    pub fn wrap(&self, words: &str, style: Style) -> Vec<Line<'static>> {
        wrapped(words, self.words.width, style)
    }

    /// How to get to the link on a phone, and the link.
    pub fn how_to_open(&self, theme: &Theme) -> Vec<Line<'static>> {
        let Some(link) = &self.link else {
            return self.wrap(
                "This computer is on no network. Connect it to one.",
                theme.bad,
            );
        };
        let words = if self.has_code() {
            "Scan with the phone's camera, or open"
        } else {
            "A larger window has a code to scan. On a phone, open"
        };
        [
            self.wrap(words, theme.accent),
            self.wrap(link, theme.strong),
        ]
        .concat()
    }

    pub fn render(self, lines: Vec<Line>, buf: &mut Buffer) {
        self.code.as_ref().render(self.code_area, buf);
        let place = middle(self.words, Size::new(self.words.width, lines.len() as u16));
        Text::from(lines).render(place, buf);
    }
}

/// What to try if a guest cannot reach the `listener`.
pub fn if_unreachable(listener: &Listener) -> String {
    if listener.is_on_loopback() {
        return "Only this computer can reach the link, or a tunnel to it.".to_owned();
    }
    let firewall = firewall_advice(listener.address().port);
    format!("If they cannot connect, put them on this Wi-Fi, not a guest one, and {firewall}.")
}
