//! What wins, in pictures.

use ratatui::text::Text;

use super::ways;
use crate::duel::table::Table;
use crate::prizes::list::parse_one;
use crate::prizes::listed::Listed;
use crate::tickets::HallRules;
use crate::tui::theme::Theme;
use crate::tui::widgets::pictures::gallery;

/// What wins at this `table`.
pub fn ways_to_win(table: &Table, theme: &Theme) -> Text<'static> {
    let (words, pictures) = ways::primer(table.options.way);
    let usual = pictures
        .iter()
        .flat_map(|picture| parse_one(picture, HallRules::SeventyFive));
    let prizes = table
        .prize
        .clone()
        .map_or_else(|| usual.collect(), |prize| vec![prize]);
    let listed = Vec::from_iter(prizes.iter().map(Listed::alone));
    let mut text = Text::raw(words);
    text.extend(gallery(&listed, 64, theme));
    text.push_line("");
    text
}
