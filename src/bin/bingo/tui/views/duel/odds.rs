//! The odds as a bar, and as a chart of how they swung.

use bingo::Odds;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::duel::name::Name;
use crate::duel::seat::Seat;
use crate::text::percent;
use crate::tui::theme::Theme;

/// What draws player 1's share, the shared win's and player 2's.
fn textures(theme: &Theme) -> [Span<'static>; 3] {
    [
        Span::styled("█", theme.players[0]),
        Span::styled("░", theme.faint),
        Span::styled("█", theme.players[1]),
    ]
}

/// How many of so many `cells` go to player 1, to the shared win and to player 2.
fn shares(odds: &Odds, cells: u16) -> [u16; 3] {
    let [first, second] = odds
        .alone()
        .map(|chance| (chance * f64::from(cells)).round() as u16);
    let second = second.min(cells - first);
    [first, cells - first - second, second]
}

/// The players' chances over the ends of a bar, and the shared win's under its part of it.
pub struct OddsBar<'a> {
    /// Before the first ball, and after each since.
    pub odds: &'a [Odds],
    pub names: &'a [Name; 2],
    pub theme: &'a Theme,
}

impl Widget for OddsBar<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { odds, names, theme } = self;
        let [earlier @ .., now] = odds else {
            return;
        };
        let [above, bar, below] = area.layout(&Layout::vertical([1, 1, 1]));
        let label = |seat: Seat| {
            let name = names[seat].shortened(usize::from(area.width) / 2 - 17);
            let chance = now.alone()[seat];
            let moved = earlier
                .last()
                .map_or(0.0, |before| chance - before.alone()[seat]);
            Line::from(vec![
                Span::styled(
                    format!("{name} {}", percent(chance)),
                    theme.players[seat].bold(),
                ),
                change(moved, theme),
            ])
        };
        label(Seat::One).render(above, buf);
        label(Seat::Two).right_aligned().render(above, buf);

        // The gaps keep the parts apart where there is no colour.
        let widths = shares(now, bar.width - 2);
        let parts: [Rect; 3] = bar.layout(&Layout::horizontal(widths).spacing(1));
        for (texture, part) in textures(theme).into_iter().zip(parts) {
            Span::styled(texture.content.repeat(part.width.into()), texture.style)
                .render(part, buf);
        }
        let both = Span::raw(format!("both {}", percent(now.both())));
        let width = both.width() as u16;
        let x = (parts[1].x + parts[1].width / 2).saturating_sub(width / 2);
        both.render(Rect { x, width, ..below }.clamp(below), buf);
    }
}

/// How far a chance has `moved`, in points: ` ▲6.1`, or nothing if that would round to 0.
fn change(moved: f64, theme: &Theme) -> Span<'static> {
    match (moved * 1_000.0).round() / 10.0 {
        0.0 => Span::default(),
        points @ 0.0.. => Span::styled(format!(" ▲{points:.1}"), theme.good),
        points => Span::styled(format!(" ▼{:.1}", -points), theme.bad),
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
            return;
        };
        let [scale, right] = area.layout(&Layout::horizontal([Length(4), Fill(1)]).spacing(1));
        let [plot, draws, legend] =
            right.layout(&Layout::vertical([Fill(1), Length(1), Length(2)]));
        let legend = Rect {
            x: area.x,
            width: area.width,
            ..legend
        };
        let mut textures = textures(theme);
        // One player's share may fill a column, and without colour only a texture can say whose.
        if theme.players[0] == theme.players[1] {
            textures[2].content = "▓".into();
        }
        for (x, column) in plot.columns().enumerate() {
            let odds = &odds[x * odds.len() / usize::from(plot.width)];
            let parts = textures.iter().zip(shares(odds, plot.height));
            let cells = parts.flat_map(|(texture, count)| vec![texture; count.into()]);
            for (texture, cell) in cells.zip(column.rows().rev()) {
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
            .map(|name| name.shortened(usize::from(legend.width).saturating_sub(6) / 2));
        let [first, both, second] = textures;
        let players = [
            first,
            format!(" {one}  ").into(),
            second,
            format!(" {two}").into(),
        ];
        let lines = [
            Line::from_iter(players),
            Line::from_iter([both, " both".into()]),
        ];
        Text::from_iter(lines).centered().render(legend, buf);
    }
}
