//! Drawing the table, during the game and at its end.

use bingo::{Duel, NumberSet};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::round::Round;
use super::{odds, pieces};
use crate::duel::name::Name;
use crate::duel::wording::{call, holders, patterns, result_line};
use crate::text::{clipped, joined};
use crate::tui::theme::Theme;
use crate::tui::view::Context;
use crate::tui::widgets::digits;
use crate::tui::widgets::grid::Tile;
use crate::tui::widgets::text::{self, centred_lines, middle, wrapped};

pub fn render(round: &Round, names: &[Name; 2], area: Rect, buf: &mut Buffer, cx: &Context) {
    let (theme, duel) = (&cx.theme, &round.duel);
    let shape = pieces::shape(duel.rules(), area);
    let card = shape.size(5, 5);
    let heights = [card.height + 3, pieces::balls_size(duel.rules(), area.width).height, 3];
    let air = (area.height.saturating_sub(heights.iter().sum()) / 3).min(2);
    let table = middle(area, Size::new(card.width * 3 + 4, area.height));
    let [cards, board, foot] =
        table.layout(&Layout::vertical(heights.map(Constraint::Length)).spacing(air).flex(Flex::Center));
    let cards = cards.inner(Margin::new(u16::from(cards.width > 2 * card.width + 20), 0));
    let [left, centre, right] = cards.layout(&Layout::horizontal([
        Constraint::Length(card.width),
        Constraint::Fill(1),
        Constraint::Length(card.width),
    ]));

    for (player, side) in [left, right].into_iter().enumerate() {
        pieces::card(player, &names[player], shape, side, buf, cx, |row, column| {
            tile(duel, player, row, column, theme)
        });
        // A long list may run in under the ball.
        let standing = standing(round, player, theme);
        let width = (standing.width() as u16).clamp(side.width, side.width + centre.width / 2);
        let x = if player == 0 { side.x } else { side.right() - width };
        centred_lines([standing], Rect::new(x, side.bottom() - 1, width, 1), buf);
    }
    let beside_the_grids = Rect { y: centre.y + 2, height: card.height, ..centre };
    let ball = ball(duel, names, beside_the_grids.inner(Margin::new(centre.width / 12, 0)), buf, theme);
    // The usual colour of a mark is player 1's here.
    let neutral = Theme { marked: Style::new().reversed(), ..*theme };
    pieces::balls(duel.rules(), Rect { x: area.x, width: area.width, ..board }, buf, theme.strong, |ball| {
        Tile::daubed(ball, duel.balls(), Style::new(), &neutral)
    });

    let foot = foot.inner(Margin::new(1, 0));
    match round.odds.last() {
        Some(now) if !round.is_over() => odds::render(now, names, foot, buf, theme),
        _ => centred_lines(result(round, names, foot.width, theme), foot, buf),
    }
    round.flourish.render(
        Rect { x: centre.x, width: centre.width, ..ball.outer(Margin::new(0, 2)) },
        buf,
        cx,
    );
}

fn tile(duel: &Duel, player: usize, row: usize, column: usize, theme: &Theme) -> Tile {
    let card = &duel.cards()[player];
    let number = card.rows()[row][column];
    if number != 0 && !duel.called().contains(number) {
        return Tile::new(number, theme.strong);
    }
    let marked =
        |style: Style| Tile { note: (number != 0).then(|| number.to_string()), ..Tile::new(0, style) };
    let wins = card.wins(duel.called()).iter().any(|pattern| pattern.covers(row, column));
    match (wins, duel.balls().last() == Some(&number)) {
        (true, true) => marked(theme.good.reversed()).pointed(),
        (true, false) => Tile { sides: Some(['*', '*']), ..marked(theme.good.reversed()) },
        (false, true) => marked(theme.newest).pointed(),
        (false, false) => marked(theme.players[player].reversed()),
    }
}

/// What a player has won with, or needs.
fn standing(round: &Round, player: usize, theme: &Theme) -> Line<'static> {
    let (card, called) = (&round.duel.cards()[player], round.duel.called());
    let needs: NumberSet = card.needs(called);
    if round.duel.winners()[player] {
        Line::styled(patterns(card, called), theme.good)
    } else if needs.is_empty() {
        Line::default()
    } else {
        let (verb, style) =
            if round.is_over() { ("needed", Style::new()) } else { ("needs", theme.players[player].bold()) };
        Line::styled(
            format!("{verb} {}", joined(needs.iter(), if needs.len() > 4 { " " } else { " or " })),
            style,
        )
    }
}

/// Draws the newest ball and whose card it hit. Returns where its digits are.
fn ball(duel: &Duel, names: &[Name; 2], area: Rect, buf: &mut Buffer, theme: &Theme) -> Rect {
    let [earlier @ .., ball] = duel.balls() else {
        centred_lines([Line::styled("Eyes down!", theme.strong)], area, buf);
        return area;
    };
    let room = Size::new(area.width, area.height - 6);
    let digits = digits::big(&ball.to_string(), room);
    let heights = [1, digits.as_ref().map_or(0, |digits| digits.size().height), 3];
    let [above, middle, below] =
        area.layout(&Layout::vertical(heights.map(Constraint::Length)).spacing(1).flex(Flex::Center));

    let hit = duel.cards().map(|card| card.numbers().contains(*ball));
    let style = match hit {
        _ if duel.is_won() => theme.good,
        [true, false] => theme.players[0],
        [false, true] => theme.players[1],
        _ => Style::new(),
    };
    let width = usize::from(area.width);
    let before = joined(earlier.iter().rev().take((width - 4) / 3), " ");
    let lines = [
        Line::styled(format!("Ball {}", call(duel.rules(), *ball)), theme.strong),
        Line::styled(clipped(&holders(duel, *ball, names), width), style),
        Line::styled(if before.is_empty() { before } else { format!("‹ {before}") }, Style::new()),
    ];
    text::lines(lines.map(Line::centered), below, buf);
    if duel.is_won() {
        centred_lines([Line::styled("  B I N G O !  ", theme.good.reversed())], above, buf);
    }
    digits.map_or(middle, |digits| digits.render(middle, buf, |_| style))
}

fn result(round: &Round, names: &[Name; 2], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let names = names.each_ref().map(|name| name.shortened(usize::from(width) / 3));
    let style = if round.duel.is_won() { theme.good } else { theme.strong };
    let mut lines = wrapped(&result_line(&round.duel, &names), width, style);
    if round.points_at_keys {
        lines.push(
            Span::styled(
                " The game is over: r is a rematch, n changes the cards, and q quits. ",
                theme.newest,
            )
            .into(),
        );
    } else {
        lines.extend(odds::swing(round, &names).map(Line::from));
    }
    lines
}
