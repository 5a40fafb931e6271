//! What stands between the cards once a game is over. The banner says who has won.

use bingo::Odds;
use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::duel::name::Name;
use crate::duel::rivalry::Rivalry;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::told::result::{reasons, winning_numbers};
use crate::duel::told::{call, other_player};
use crate::duel::ways::hindsight::CostlyPick;
use crate::text::{joined, percent};
use crate::tui::views::duel::table::TableScreen;
use crate::tui::views::duel::table::controls::Controls;
use crate::tui::widgets::text::wrapped;

/// The longest line that fits under a card.
pub const UNDER_A_CARD: usize = 38;
/// A winner whose chance never fell this low has made no comeback.
const LONG_ODDS: f64 = 0.2;

/// As many whole remarks as fit the `room`, the most telling first.
pub fn lines(screen: &TableScreen, room: Size) -> Vec<Line<'static>> {
    let TableScreen {
        table,
        round,
        rivalry,
        controls,
        cx,
    } = *screen;
    let names = table.short_names();
    let width = room.width.min(40);
    let which = if round.is_won() { "Winning" } else { "Last" };
    // The numbers of a single pattern stand under its card.
    let numbers = Seat::BOTH
        .map(|seat| winning_numbers(round, seat))
        .into_iter();
    let numbers =
        numbers.filter(|numbers| numbers.len() > 1 || numbers.concat().len() > UNDER_A_CARD);
    let noun = if round.way().nature().counts_lines {
        "call"
    } else {
        "ball"
    };
    let last_ball = round
        .shown_ball()
        .map(|ball| format!("{which} {noun}: {}", call(round.rules(), ball)));
    let is_card_known = round.way().nature().hides_cards && table.options.has_guest();
    let details = [
        is_card_known.then(|| "Your card has been seen. f deals you another.".to_owned()),
        controls.costliest_pick.flatten().map(regret),
        rivalry.map(|rivalry| record(rivalry, round, width)),
        comeback(round, &controls.odds, &names),
    ];
    let details = (numbers.map(|numbers| numbers.join("\n")))
        .chain(reasons(round, &names))
        .chain(details.into_iter().flatten());
    let remarks = (prompt(table, controls)
        .map(|words| (words, cx.theme.accent))
        .into_iter())
    .chain(last_ball.map(|words| (words, cx.theme.strong)))
    .chain(details.map(|words| (words.replace(" · ", "\n"), Style::new())));

    let mut paragraphs = Vec::new();
    let mut rows = 0;
    for (words, style) in remarks {
        let paragraph = wrapped(&words, width, style);
        if rows + paragraph.len() <= room.height.into() {
            rows += paragraph.len();
            paragraphs.push(paragraph);
        }
    }
    if rows + paragraphs.len() <= usize::from(room.height) + 1 {
        paragraphs.join(&Line::default())
    } else {
        paragraphs.concat()
    }
}

/// What the next game is waiting for, if that needs saying.
pub fn prompt(table: &Table, controls: &Controls) -> Option<String> {
    let keys = || "The game is over: r plays again, and f deals new cards.".to_owned();
    other_player(table).or_else(|| controls.points_at_keys.then(keys))
}

/// The chances are estimates, so they are rounded to 5 points.
fn regret(
    CostlyPick {
        draw,
        picked,
        passed,
    }: CostlyPick,
) -> String {
    let [had, could] = [picked.1, passed.1].map(|chance| (chance * 20.0).round() * 5.0);
    format!(
        "Costliest pick: {} at draw {draw}. With {} your chance was about {could}%, not {had}%.",
        picked.0, passed.0
    )
}

/// `Record in Pick: Ann 7-5 Bob · 3 in a row for Ann`. The names are cut to keep the score on a line of this `width`.
fn record(rivalry: &Rivalry, round: &Round, width: u16) -> String {
    let way = round.way();
    let score = joined(rivalry.iter().map(|rival| rival.games.of(way)), "-");
    let columns = usize::from(width).saturating_sub(score.len() + 2) / 2;
    let [one, two] = rivalry
        .each_ref()
        .map(|rival| rival.name.shortened(columns));
    let text = format!("Record in {}:\n{one} {score} {two}", way.title());
    let Some(winner) = rivalry
        .iter()
        .find(|rival| rival.streak > 0)
        .filter(|_| round.is_won())
    else {
        return text;
    };
    let name = winner.name.short();
    let is_quickest = winner
        .quickest
        .is_some_and(|win| win.draws == round.balls().len());
    match winner.streak {
        _ if is_quickest && winner.games.total() > 1 => format!("{text} · quickest win for {name}"),
        1 => text,
        games if games > winner.games.of(way) => {
            format!("{text} · {games} in a row for {name}, counting all ways")
        }
        games => format!("{text} · {games} in a row for {name}"),
    }
}

/// How low the chance of a lone winner fell, if they came back from long odds.
fn comeback(round: &Round, odds: &[Odds], names: &[Name; 2]) -> Option<String> {
    let winner = Seat::only(round.winners())?;
    let chances = odds.iter().map(|odds| odds.alone()[winner]).enumerate();
    let (draw, lowest) = chances.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (draw > 0 && lowest < LONG_ODDS).then(|| {
        format!(
            "{} came back from {} at draw {draw}.",
            names[winner],
            percent(lowest)
        )
    })
}
