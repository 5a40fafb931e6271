//! The five balls that spell BINGO.

use ratatui::layout::Size;

use super::pixels::Pixels;
use crate::tui::theme::Theme;

const SMALL: &str = include_str!("../../../../../assets/title-small.txt");
const LARGE: &str = include_str!("../../../../../assets/title.txt");

/// The largest that fits the `room`, if any does.
pub fn logo(room: Size, theme: &Theme) -> Option<Pixels> {
    let sizes = [(LARGE, 3), (LARGE, 2), (SMALL, 2), (LARGE, 1), (SMALL, 1)];
    sizes
        .into_iter()
        .map(|(art, scale)| Pixels::from_art(art, scale).striped(&theme.festive))
        .find(|logo| logo.size().width <= room.width && logo.size().height <= room.height)
}
