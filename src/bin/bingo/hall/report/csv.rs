//! The report as CSV, for a spreadsheet.

use super::text;
use crate::formats::entries::plain;
use crate::hall::events::Award;
use crate::hall::game::Game;
use crate::hall::state::HallState;
use crate::hall::totals::totals;
use crate::text::joined;

const COLUMNS: [&str; 18] = [
    "game",
    "status",
    "began",
    "ended",
    "prize",
    "worth",
    "ticket",
    "strip",
    "name",
    "call",
    "completed_at",
    "calls",
    "corrections",
    "shared_by",
    "game_name",
    "numbers",
    "share",
    "total",
];

/// The report as CSV. With `for_excel`, a worth that could be taken for a date or a time is marked as text.
pub fn csv(state: &HallState, for_excel: bool) -> anyhow::Result<String> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(COLUMNS)?;
    let totals = totals(state);
    let as_worth = |worth: &str| {
        if for_excel && !is_an_amount(worth) {
            as_text(worth)
        } else {
            without_formula(worth)
        }
    };
    for (index, game, status) in state.games() {
        // Spreadsheets recognise this format as a date and time.
        let [began, ended] = game
            .times()
            .map(|times| times.map(|time| time.format("%F %T").to_string()))
            .unwrap_or_default();
        let before = [
            (index + 1).to_string(),
            status.name().to_owned(),
            began,
            ended,
        ];
        let after = [
            joined(game.calls(), " "),
            joined(text::corrections(game), "; "),
        ];
        for prize in game.prizes().indices() {
            let listed = &game.prizes()[prize];
            let awards = Vec::from_iter(game.awards_of(prize).map(Some));
            for &award in if awards.is_empty() {
                &[None]
            } else {
                &awards[..]
            } {
                let worth = award.map_or(listed.worth.as_str(), |award| game.worth_of(award));
                let about = [as_text(&listed.to_string()), as_worth(worth)];
                // A total stands on one line only, so that its column adds up too.
                let total = award
                    .and_then(|award| totals.iter().find(|total| std::ptr::eq(total.first, award)));
                let shared_by = award.and_then(|award| game.shared_by(award));
                let last = [
                    joined(shared_by, ""),
                    as_text(state.game_name(index)),
                    joined(award.map(|award| award.numbers), ""),
                    joined(award.and_then(|award| game.share_of(award)), ""),
                    joined(total.map(|total| as_worth(&total.winnings.written())), ""),
                ];
                let winner = award.map(|award| winner(award, game)).unwrap_or_default();
                table.write_record([&before[..], &about, &winner, &after, &last].concat())?;
            }
        }
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

fn winner(award: &Award, game: &Game) -> [String; 5] {
    let [ticket, strip] = award
        .ticket
        .map(|id| {
            [
                id.to_string(),
                game.book_of(id)
                    .map_or_else(String::new, |book| book.to_string()),
            ]
        })
        .unwrap_or_default();
    [
        ticket,
        strip,
        as_text(&award.name),
        award.call.to_string(),
        award.rests_on.to_string(),
    ]
}

/// Whether `worth` is one number, such as `2.50` or `£1,000`, which a spreadsheet should be free to add up.
fn is_an_amount(worth: &str) -> bool {
    let number = worth.trim_matches(|c: char| !c.is_ascii() || "$ ".contains(c));
    number.replace(',', "").parse::<f64>().is_ok()
}

/// A leading apostrophe keeps a spreadsheet from taking `text` for a number or a date.
fn as_text(text: &str) -> String {
    if !text.is_empty() && !text.contains(char::is_alphabetic) {
        format!("'{text}")
    } else {
        without_formula(text)
    }
}

fn without_formula(text: &str) -> String {
    if plain(text).starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
