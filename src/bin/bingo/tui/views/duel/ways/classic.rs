//! Classic on screen: any key draws, and the odds stand under the board.

use super::WayAction;
use crate::tui::keys::Keymap;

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
