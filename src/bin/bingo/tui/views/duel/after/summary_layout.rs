//! How much of a match's list of games fits its summary. Both the drawing and the scrolling need to know.

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::duel::score::GameResult;
use crate::text::joined;
use crate::tui::widgets::text::wrapped;

/// Beyond this, more room only spreads it thin.
pub const LARGEST: Size = Size::new(140, 40);

pub const fn digits_height(page_height: u16) -> u16 {
    if page_height >= 32 { 9 } else { 5 }
}

/// The list's columns before the last, which are a game's number, its winner and its draws.
pub const COLUMNS: [u16; 3] = [3, 10, 5];

/// The size of the list of games with its border, on a screen of this size.
pub fn list_size(screen: Size) -> Size {
    let (width, height) = (
        screen.width.min(LARGEST.width),
        screen.height.saturating_sub(2).min(LARGEST.height),
    );
    // The banner and the blank rows take four.
    Size::new(
        (width / 2).max(47),
        height.saturating_sub(digits_height(height) + 4),
    )
}

/// What the game was won with, in as many rows as the list's last column needs.
pub fn won_with(game: &GameResult, screen: Size) -> Vec<Line<'static>> {
    // The border and the padding take four columns, and the gaps three.
    let width = list_size(screen).width - COLUMNS.iter().sum::<u16>() - 7;
    wrapped(
        &joined(game.won_with.iter().flatten(), "; "),
        width,
        Style::new(),
    )
}

/// How many of the rows that list these `games` there is no room for.
pub fn hidden_rows(games: &[GameResult], screen: Size) -> usize {
    let rows: usize = games.iter().map(|game| won_with(game, screen).len()).sum();
    // The border and the header take three.
    (rows + 3).saturating_sub(list_size(screen).height.into())
}
