//! The odds as a bar, and as a chart of how they swung.

use bingo::Odds;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::duel::name::Name;
use crate::duel::wording::percent;
use crate::tui::theme::Theme;
use crate::tui::widgets::text::Centred;

/// Player 1's share, the shared win's and player 2's. Each has its own texture, to read without colour.
fn textures(theme: &Theme) -> [Span<'static>; 3] {
    [
        Span::styled("█", theme.players[0]),
        Span::raw("░"),
        Span::styled("▓", theme.players[1]),
    ]
}

/// A line of so many `cells`, shared out by the `odds`.
fn shares(odds: &Odds, cells: u16, theme: &Theme) -> Vec<Span<'static>> {
    let [first, second] = odds
        .alone()
        .map(|chance| (chance * f64::from(cells)).round() as usize);
    let second = second.min(usize::from(cells) - first);
    let counts = [first, usize::from(cells) - first - second, second];
    textures(theme)
        .into_iter()
        .zip(counts)
        .flat_map(|(texture, count)| vec![texture; count])
        .collect()
}

/// Each share lies under its figure.
pub struct OddsBar<'a> {
    pub odds: &'a Odds,
    pub names: &'a [Name; 2],
    pub theme: &'a Theme,
}

impl Widget for OddsBar<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { odds, names, theme } = self;
        let [labels, bar] = area.layout(&Layout::vertical([1, 1]));
        let label = |player: usize| {
            let name = names[player].shortened(usize::from(area.width) / 3 - 3);
            Line::from(Span::styled(
                format!("{name} {}", percent(odds.alone()[player])),
                theme.players[player].bold(),
            ))
        };
        label(0).render(labels, buf);
        Line::from(format!("both {}", percent(odds.both())))
            .centered()
            .render(labels, buf);
        label(1).right_aligned().render(labels, buf);
        Line::from(shares(odds, bar.width, theme)).render(bar, buf);
    }
}

/// The bar stood on end, once for each draw from left to right. Player 1's share is at the bottom.
pub struct OddsChart<'a> {
    pub odds: &'a [Odds],
    pub names: &'a [Name; 2],
    pub theme: &'a Theme,
}

impl Widget for OddsChart<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        use Constraint::{Fill, Length};
        let Self { odds, names, theme } = self;
        let Some(last_draw) = odds.len().checked_sub(1) else {
            return Centred::new("This prize has too many ways\nfor its odds to be quick.")
                .render(area, buf);
        };
        let [scale, right] = area.layout(&Layout::horizontal([Length(4), Fill(1)]).spacing(1));
        let [plot, draws, legend] =
            right.layout(&Layout::vertical([Fill(1), Length(1), Length(1)]));
        let legend = Rect {
            x: area.x,
            width: area.width,
            ..legend
        };
        for (x, column) in plot.columns().enumerate() {
            let odds = &odds[x * odds.len() / usize::from(plot.width)];
            for (texture, cell) in shares(odds, plot.height, theme)
                .into_iter()
                .zip(column.rows().rev())
            {
                texture.render(cell, buf);
            }
        }
        for (label, row) in [
            ("100%", 0),
            ("50%", plot.height / 2),
            ("0%", plot.height.saturating_sub(1)),
        ] {
            Line::from(label).right_aligned().render(
                Rect {
                    y: plot.y + row,
                    height: 1,
                    ..scale
                },
                buf,
            );
        }
        Line::from("start").render(draws, buf);
        Line::from(format!("draw {last_draw}"))
            .right_aligned()
            .render(draws, buf);

        let [one, two] = names
            .each_ref()
            .map(|name| name.shortened(usize::from(legend.width).saturating_sub(14) / 2));
        let labels = [format!(" {one}  "), " both  ".to_owned(), format!(" {two}")];
        let spans = textures(theme)
            .into_iter()
            .zip(labels)
            .flat_map(|(texture, label)| [texture, label.into()]);
        Line::from_iter(spans).centered().render(legend, buf);
    }
}
