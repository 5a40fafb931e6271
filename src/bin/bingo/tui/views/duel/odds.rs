//! The odds as a bar, and how they swung.

use bingo::Odds;
use ratatui::buffer::Buffer;
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::round::Round;
use crate::duel::name::Name;
use crate::duel::wording::percent;
use crate::tui::theme::Theme;

/// Each share has its own texture and lies under its figure, so the bar reads without colour.
pub struct OddsBar<'a> {
    pub odds: &'a Odds,
    pub names: &'a [Name; 2],
    pub theme: &'a Theme,
}

impl Widget for OddsBar<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { odds, names, theme } = self;
        let [first, second] = odds.alone();
        let [one, two] = names
            .each_ref()
            .map(|name| name.shortened(usize::from(area.width) / 3 - 3));
        let cells = |chance: f64| (chance * f64::from(area.width)).round() as usize;
        let left = cells(first);
        let right = cells(second).min(usize::from(area.width) - left);
        let bar = Line::from(vec![
            Span::styled("█".repeat(left), theme.players[0]),
            Span::raw("░".repeat(usize::from(area.width) - left - right)),
            Span::styled("▓".repeat(right), theme.players[1]),
        ]);
        let [labels, below] = area.layout(&Layout::vertical([1, 1]));
        bar.render(below, buf);
        let label = |text: String, player: usize| {
            Line::from(Span::styled(text, theme.players[player].bold()))
        };
        label(format!("{one} {}", percent(first)), 0).render(labels, buf);
        Line::from(format!("both {}", percent(odds.both())))
            .centered()
            .render(labels, buf);
        label(format!("{two} {}", percent(second)), 1)
            .right_aligned()
            .render(labels, buf);
    }
}

/// The lowest chance that the actual outcome ever had.
pub fn swing(round: &Round, names: &[Name; 2]) -> Option<String> {
    let (outcome, chance): (String, fn(&Odds) -> f64) = match round.duel.winners() {
        [true, true] => ("The chance of a shared win".to_owned(), Odds::both),
        [true, false] => (format!("The chance for {}", names[0]), |odds| {
            odds.alone()[0]
        }),
        [false, true] => (format!("The chance for {}", names[1]), |odds| {
            odds.alone()[1]
        }),
        [false, false] => return None,
    };
    let chances = round.odds.iter().map(chance).enumerate();
    Some(match chances.min_by(|(_, a), (_, b)| a.total_cmp(b))? {
        (0, lowest) => format!("{outcome} was lowest at the start: {}.", percent(lowest)),
        (draw, lowest) => {
            format!(
                "{outcome} fell as low as {}, after draw {draw}.",
                percent(lowest)
            )
        }
    })
}
