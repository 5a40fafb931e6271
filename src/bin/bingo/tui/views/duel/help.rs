//! What wins, in pictures.

use ratatui::text::{Line, Text};

use crate::prizes::list::parse_one;
use crate::prizes::listed::Listed;
use crate::prizes::prize::PrizeRule;
use crate::tickets::HallRules;
use crate::tui::theme::Theme;
use crate::tui::widgets::pictures::gallery;

/// One of each kind of the usual ways to win, written as for `--prize`.
const USUAL: [&str; 4] = [
    "Any row=...../xxxxx/...../...../.....",
    "Any column=...x./...x./...x./...x./...x.",
    "A diagonal=x..../.x.../..x../...x./....x",
    "Four corners=x...x/...../...../...../x...x",
];

/// The `prize` if there is one, and otherwise the usual ways to win.
pub fn ways_to_win(prize: Option<&PrizeRule>, theme: &Theme) -> Text<'static> {
    let usual = || {
        USUAL
            .iter()
            .flat_map(|picture| parse_one(picture, HallRules::SeventyFive))
    };
    let prizes = prize.map_or_else(|| usual().collect(), |prize| vec![prize.clone()]);
    let listed = Vec::from_iter(prizes.iter().map(Listed::alone));
    let mut text = Text::from(Line::raw(
        "The first to mark one of these wins. The centre is free.",
    ));
    text.extend(gallery(&listed, 64, theme));
    text.push_line("");
    text
}
