//! The odds as a bar, and as a chart of how they swung.

use bingo::Odds;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::TableScreen;
use crate::duel::name::Name;
use crate::duel::seat::Seat;
use crate::text::percent;
use crate::tui::theme::Theme;
use crate::tui::widgets::text::{Centred, row_of};

/// What draws the left player's share, the shared win's and the right player's.
fn textures([left, right]: [Seat; 2], theme: &Theme) -> [Span<'static>; 3] {
    [
        Span::styled("█", theme.players[left]),
        Span::styled("░", theme.faint),
        Span::styled("█", theme.players[right]),
    ]
}

/// How many of so many `cells` go to the left player, to the shared win and to the right player.
fn shares(chances: [f64; 2], cells: u16) -> [u16; 3] {
    let [first, second] = chances.map(|chance| (chance * f64::from(cells)).round() as u16);
    let second = second.min(cells - first);
    [first, cells - first - second, second]
}

/// The players' chances over the ends of a bar, and the shared win's under its part of it.
pub fn render_bar(screen: &TableScreen, area: Rect, buf: &mut Buffer) {
    let (names, sides, theme) = (&screen.table.names, screen.table.sides(), &screen.cx.theme);
    let [earlier @ .., now] = &screen.controls.odds[..] else {
        return;
    };
    let [above, bar, below] = area.layout(&Layout::vertical([1, 1, 1]));
    let label = |seat: Seat| {
        let name = names[seat].shortened(usize::from(area.width) / 2 - 21);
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
    Centred::new(Span::styled("Chance to win", theme.faint)).render(above, buf);
    label(sides[0]).render(above, buf);
    label(sides[1]).right_aligned().render(above, buf);

    // The gaps keep the parts apart where there is no colour.
    let widths = shares(sides.map(|seat| now.alone()[seat]), bar.width - 2);
    let parts: [Rect; 3] = bar.layout(&Layout::horizontal(widths).spacing(1));
    for (texture, part) in textures(sides, theme).into_iter().zip(parts) {
        Span::styled(texture.content.repeat(part.width.into()), texture.style).render(part, buf);
    }
    let both = Span::raw(format!("both {}", percent(now.both())));
    let width = both.width() as u16;
    let x = (parts[1].x + parts[1].width / 2).saturating_sub(width / 2);
    both.render(Rect { x, width, ..below }.clamp(below), buf);
}

/// How far a chance has `moved`, in points: ` ▲6.1`, or nothing if that would round to 0.
fn change(moved: f64, theme: &Theme) -> Span<'static> {
    match (moved * 1_000.0).round() / 10.0 {
        0.0 => Span::default(),
        points @ 0.0.. => Span::styled(format!(" ▲{points:.1}"), theme.good),
        points => Span::styled(format!(" ▼{:.1}", -points), theme.bad),
    }
}

/// A line of who was ahead, from the first ball to the last. It is at the top when player 1 is sure to win.
pub fn render_chart(odds: &[Odds], names: &[Name; 2], area: Rect, buf: &mut Buffer, theme: &Theme) {
    use Constraint::{Fill, Length};
    let [top, plot, _, draws] = area.layout(&Layout::vertical([
        Length(1),
        Fill(1),
        Length(1),
        Length(1),
    ]));
    // An odd height has a row for level odds.
    let Some(half) = plot
        .height
        .checked_sub(1)
        .map(|rows| rows / 2)
        .filter(|_| !odds.is_empty())
    else {
        return;
    };
    let bottom = row_of(plot, 2 * half + 1);
    for (seat, row) in Seat::BOTH.into_iter().zip([top, bottom]) {
        let name = names[seat].shortened(usize::from(area.width).saturating_sub(5));
        Line::styled(format!("{name} wins"), theme.players[seat].bold()).render(row, buf);
    }
    Line::styled("┈".repeat(plot.width.into()), theme.faint).render(row_of(plot, half), buf);

    let row_at = |x: u16| {
        let [first, second] = odds[usize::from(x) * odds.len() / usize::from(plot.width)].alone();
        // The root gives the small swings of most games a row or two.
        let lead = (first - second).abs().sqrt().copysign(first - second);
        ((1.0 - lead) * f64::from(half)).round() as u16
    };
    for x in 0..plot.width {
        let (from, to) = (row_at(x.saturating_sub(1)), row_at(x));
        for row in from.min(to)..=from.max(to) {
            let sign = match (row == from, row == to, to > from) {
                (true, true, _) => '─',
                (false, false, _) => '│',
                (true, _, true) => '╮',
                (true, _, false) => '╯',
                (_, true, true) => '╰',
                (_, true, false) => '╭',
            };
            buf[(plot.x + x, plot.y + row)]
                .set_char(sign)
                .set_style(Style::reset().bold());
        }
    }
    Line::styled("start", theme.faint).render(draws, buf);
    Line::styled(format!("draw {}", odds.len() - 1), theme.faint)
        .right_aligned()
        .render(draws, buf);
}
