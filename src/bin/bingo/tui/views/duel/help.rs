//! What wins, in pictures.

use ratatui::text::Text;

use crate::duel::options::Way;
use crate::duel::table::Table;
use crate::prizes::list::parse_one;
use crate::prizes::listed::Listed;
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

/// A card as its five lines come: a row, a column, a row, a column and a diagonal.
const FIVE_LINES: [&str; 5] = [
    "B=xxxxx/...../...../...../.....",
    "B I=xxxxx/x..../x..../x..../x....",
    "B I N=xxxxx/x..../x..../x..../xxxxx",
    "B I N G=xxxxx/x...x/x...x/x...x/xxxxx",
    "B I N G O=xxxxx/xx..x/x.x.x/x..xx/xxxxx",
];

/// What wins at this `table`.
pub fn ways_to_win(table: &Table, theme: &Theme) -> Text<'static> {
    let read = |pictures: &[&str]| {
        Vec::from_iter(
            pictures
                .iter()
                .flat_map(|picture| parse_one(picture, HallRules::SeventyFive)),
        )
    };
    let first_to_mark = "The first to mark one of these wins. The centre is free.";
    let (words, prizes) = match (table.options.way, &table.prize) {
        (Way::FiveLines, _) => (
            "Take turns to call a number of your own card. Both cards mark it.\n\
             Each whole row, column or diagonal lights a letter, and five win.",
            read(&FIVE_LINES),
        ),
        (_, Some(prize)) => (first_to_mark, vec![prize.clone()]),
        (_, None) => (first_to_mark, read(&USUAL)),
    };
    let listed = Vec::from_iter(prizes.iter().map(Listed::alone));
    let mut text = Text::raw(words);
    text.extend(gallery(&listed, 64, theme));
    text.push_line("");
    text
}
