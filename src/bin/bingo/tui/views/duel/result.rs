//! What the foot of the table says once a game is over.

use bingo::Odds;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::duel::name::Name;
use crate::duel::round::Round;
use crate::duel::wording::{percent, result_line, winning_numbers};
use crate::text::{counted, joined};
use crate::tui::theme::Theme;
use crate::tui::widgets::text::wrapped;

const ROWS: usize = 3;
/// The longest line that fits under a card.
pub const UNDER_A_CARD: usize = 38;

/// The result, and then as much as fits, the most telling first.
pub fn lines(
    round: &Round,
    names: &[Name; 2],
    odds: &[Odds],
    points_at_keys: bool,
    width: u16,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let names = names
        .each_ref()
        .map(|name| name.shortened(usize::from(width) / 3));
    let style = if round.is_won() {
        theme.good
    } else {
        theme.strong
    };
    let mut lines = wrapped(&result_line(round, &names), width, style);
    // The numbers of a single pattern stand under its card.
    for numbers in [0, 1].map(|player| winning_numbers(round, player)) {
        if numbers.len() > 1 || numbers.concat().len() > UNDER_A_CARD {
            lines.extend(wrapped(&joined(numbers, " · "), width, Style::new()));
        }
    }
    if round.race().is_some() {
        lines.push(
            joined(
                [0, 1].map(|player| missed(round, player, &names[player])),
                " · ",
            )
            .into(),
        );
    } else {
        lines.extend(swing(round, odds, &names).map(Line::from));
    }
    lines.truncate(ROWS - usize::from(points_at_keys));
    lines.extend(points_at_keys.then(|| pointer(theme)));
    lines
}

pub fn pointer(theme: &Theme) -> Line<'static> {
    Span::styled(
        " The game is over: r plays again, n changes the cards, and q quits. ",
        theme.newest,
    )
    .into()
}

/// A long list is only counted, since the card shows the numbers too.
fn missed(round: &Round, player: usize, name: &Name) -> String {
    let missed = round.missed(player);
    let what = match missed.len() {
        0 => "nothing".to_owned(),
        1..=6 => missed.to_string(),
        count => counted(count, "number"),
    };
    format!("{} missed {what}", name.shortened(12))
}

/// The lowest chance that the actual outcome ever had.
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
    Some(
        match odds
            .iter()
            .map(chance)
            .enumerate()
            .min_by(|(_, a), (_, b)| a.total_cmp(b))?
        {
            (0, lowest) => format!("{outcome} was lowest at the start: {}.", percent(lowest)),
            (draw, lowest) => format!(
                "{outcome} fell as low as {}, after draw {draw}.",
                percent(lowest)
            ),
        },
    )
}
