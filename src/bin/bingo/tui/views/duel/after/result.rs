//! What the foot of the table says once a game is over.

use bingo::Odds;
use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::duel::name::Name;
use crate::duel::rivalry::Rivalry;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::told::other_player;
use crate::duel::told::result::{is_won_here, reasons, result_line, winning_numbers};
use crate::duel::ways::hindsight::CostlyPick;
use crate::text::{joined, percent};
use crate::tui::theme::Theme;
use crate::tui::views::duel::table::controls::Controls;
use crate::tui::widgets::text::wrapped;

/// The longest line that fits under a card.
pub const UNDER_A_CARD: usize = 38;

/// The result, and then as much as fits, the most telling first.
pub fn lines(
    round: &Round,
    table: &Table,
    rivalry: Option<&Rivalry>,
    controls: &Controls,
    Size { width, height }: Size,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let names = table
        .names
        .each_ref()
        .map(|name| name.shortened(usize::from(width) / 3));
    let style = if is_won_here(table, round) {
        theme.good
    } else {
        theme.strong
    };
    let mut lines = wrapped(&result_line(round, &names), width, style);
    // The numbers of a single pattern stand under its card.
    for numbers in Seat::BOTH.map(|seat| winning_numbers(round, seat)) {
        if numbers.len() > 1 || numbers.concat().len() > UNDER_A_CARD {
            lines.extend(wrapped(&joined(numbers, " · "), width, Style::new()));
        }
    }
    lines.extend(reasons(round, &names).into_iter().map(Line::from));
    if round.way().nature().hides_cards && table.options.has_guest() {
        lines.push(Line::raw(
            "Your card has now been seen. f deals you another, and r keeps it.",
        ));
    }
    lines.extend(
        controls
            .costliest_pick
            .flatten()
            .map(|pick| Line::from(regret(pick))),
    );
    lines.extend(rivalry.map(|rivalry| Line::from(record(rivalry, round))));
    lines.extend(swing(round, &controls.odds, &names).map(Line::from));
    let prompt = prompt(table, controls, theme);
    lines.truncate(usize::from(height) - usize::from(prompt.is_some()));
    lines.extend(prompt);
    lines
}

/// What the next game is waiting for, if that needs saying.
pub fn prompt(table: &Table, controls: &Controls, theme: &Theme) -> Option<Line<'static>> {
    let keys = || "The game is over: r plays again, f deals fresh cards, and q quits.".to_owned();
    let words = other_player(table).or_else(|| controls.points_at_keys.then(keys))?;
    Some(Span::styled(format!(" {words} "), theme.newest).into())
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
        "Costliest pick: {} at draw {draw} left you about {had}% to win, and {} about {could}%.",
        picked.0, passed.0
    )
}

/// `Record in Pick: Ann 7-5 Bob · 3 in a row for Ann`.
fn record(rivalry: &Rivalry, round: &Round) -> String {
    let way = round.way();
    let [one, two] = rivalry.each_ref().map(|rival| rival.name.shortened(17));
    let [first, second] = rivalry.each_ref().map(|rival| rival.games.of(way));
    let text = format!("Record in {}: {one} {first}-{second} {two}", way.title());
    let Some(winner) = rivalry
        .iter()
        .find(|rival| rival.streak > 0)
        .filter(|_| round.is_won())
    else {
        return text;
    };
    let name = winner.name.shortened(12);
    let is_quickest = winner
        .quickest
        .is_some_and(|win| win.draws == round.balls().len());
    match winner.streak {
        _ if is_quickest && winner.games.total() > 1 => format!("{text} · quickest win for {name}"),
        1 => text,
        games => format!("{text} · {games} in a row for {name}"),
    }
}

/// The lowest chance that the actual outcome ever had, if the game ever went against it.
fn swing(round: &Round, odds: &[Odds], names: &[Name; 2]) -> Option<String> {
    let (outcome, chance): (String, fn(&Odds) -> f64) = match round.winners() {
        [true, true] => ("The chance of a shared win".to_owned(), Odds::both),
        [true, false] => (format!("The chance for {}", names[0]), |odds| {
            odds.alone()[0]
        }),
        [false, true] => (format!("The chance for {}", names[1]), |odds| {
            odds.alone()[1]
        }),
        [false, false] => return None,
    };
    let chances = odds.iter().map(chance).enumerate();
    let (draw, lowest) = chances.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (draw > 0).then(|| {
        format!(
            "{outcome} fell as low as {}, after draw {draw}.",
            percent(lowest)
        )
    })
}
