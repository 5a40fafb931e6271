//! Classic on screen: any key draws, and the odds stand under the board.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::WayAction;
use crate::tui::keys::Keymap;
use crate::tui::views::duel::table::TableScreen;
use crate::tui::views::duel::table::odds::OddsBar;

pub const PRIMER: (&str, &[&str]) = (
    "The first to mark one of these wins. The centre is free.",
    &[
        "Any row=...../xxxxx/...../...../.....",
        "Any column=...x./...x./...x./...x./...x.",
        "A diagonal=x..../.x.../..x../...x./....x",
        "Four corners=x...x/...../...../...../x...x",
    ],
);

pub fn keymap() -> Keymap<WayAction> {
    Keymap::new().any_key(
        WayAction::Draw,
        "to draw",
        "draw a ball; the first to complete a pattern wins",
    )
}

pub fn render_foot(screen: &TableScreen, area: Rect, buf: &mut Buffer) {
    let (odds, names, theme) = (&screen.controls.odds, &screen.table.names, &screen.cx.theme);
    let sides = screen.table.sides();
    OddsBar {
        odds,
        names,
        sides,
        theme,
    }
    .render(area, buf);
}
