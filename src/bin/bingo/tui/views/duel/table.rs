//! Drawing the table, during the game and at its end.

use bingo::{Duel, NumberSet};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::odds::{self, OddsBar};
use super::round::Round;
use super::widgets::{BallRows, PlayerCard, balls_size, card_shape, name_line};
use crate::duel::name::Name;
use crate::duel::wording::{call, holders, patterns, result_line};
use crate::text::{clipped, joined};
use crate::tui::context::Context;
use crate::tui::theme::Theme;
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::text::{Centred, middle, wrapped};
use crate::tui::widgets::tile::Tile;

pub fn render(round: &Round, names: &[Name; 2], area: Rect, buf: &mut Buffer, cx: &Context) {
    let (theme, duel) = (&cx.theme, &round.duel);
    let shape = card_shape(duel.rules(), area);
    let card = shape.size(5, 5);
    let heights = [
        card.height + 3,
        balls_size(duel.rules(), area.width).height,
        3,
    ];
    let air = (area.height.saturating_sub(heights.iter().sum()) / 3).min(2);
    let table = middle(area, Size::new(card.width * 3 + 4, area.height));
    let [cards, board, foot] = table.layout(
        &Layout::vertical(heights.map(Constraint::Length))
            .spacing(air)
            .flex(Flex::Center),
    );
    let cards = cards.inner(Margin::new(u16::from(cards.width > 2 * card.width + 20), 0));
    let [left, centre, right] = cards.layout(&Layout::horizontal([
        Constraint::Length(card.width),
        Constraint::Fill(1),
        Constraint::Length(card.width),
    ]));

    for (player, side) in [left, right].into_iter().enumerate() {
        let colour = theme.players[player];
        let name = name_line(&names[player], side.width, colour);
        let tile = |row, column| tile(duel, player, row, column, theme);
        PlayerCard {
            name,
            shape,
            colour,
            tile: &tile,
            theme,
        }
        .render(side, buf);
        // A long list may run in under the ball.
        let standing = standing(round, player, theme);
        let width = (standing.width() as u16).clamp(side.width, side.width + centre.width / 2);
        let x = if player == 0 {
            side.x
        } else {
            side.right() - width
        };
        standing
            .centered()
            .render(Rect::new(x, side.bottom() - 1, width, 1), buf);
    }
    let beside_the_grids = Rect {
        y: centre.y + 2,
        height: card.height,
        ..centre
    };
    let ball = ball(
        duel,
        names,
        beside_the_grids.inner(Margin::new(centre.width / 12, 0)),
        buf,
        theme,
    );
    // A called ball's usual colour is also player 1's, so here it has none.
    let neutral = Theme {
        marked: Style::new().reversed(),
        ..*theme
    };
    let called = |ball| Tile::daubed(ball, duel.balls(), Style::new(), &neutral);
    BallRows {
        rules: duel.rules(),
        tile: &called,
        theme,
    }
    .render(
        Rect {
            x: area.x,
            width: area.width,
            ..board
        },
        buf,
    );

    let foot = foot.inner(Margin::new(1, 0));
    match round.odds.last() {
        Some(odds) if !round.is_over() => OddsBar { odds, names, theme }.render(foot, buf),
        _ => Centred::new(result(round, names, foot.width, theme)).render(foot, buf),
    }
    let sparks = Rect {
        x: centre.x,
        width: centre.width,
        ..ball.outer(Margin::new(0, 2))
    };
    round.flourish.at(cx.now, sparks, theme).render(area, buf);
}

fn tile(duel: &Duel, player: usize, row: usize, column: usize, theme: &Theme) -> Tile {
    let card = &duel.cards()[player];
    let number = card.rows()[row][column];
    if number != 0 && !duel.called().contains(number) {
        return Tile::new(number, theme.strong);
    }
    let marked = |style: Style| Tile::new(0, style).note((number != 0).then(|| number.to_string()));
    let wins = card
        .wins(duel.called())
        .iter()
        .any(|pattern| pattern.covers(row, column));
    match (wins, duel.balls().last() == Some(&number)) {
        (true, true) => marked(theme.good.reversed()).pointed(),
        (true, false) => marked(theme.good.reversed()).between('*', '*'),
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
        let (verb, style) = if round.is_over() {
            ("needed", Style::new())
        } else {
            ("needs", theme.players[player].bold())
        };
        Line::styled(
            format!(
                "{verb} {}",
                joined(needs.iter(), if needs.len() > 4 { " " } else { " or " })
            ),
            style,
        )
    }
}

/// Draws the newest ball and whose card it hit. Returns where its digits are.
fn ball(duel: &Duel, names: &[Name; 2], area: Rect, buf: &mut Buffer, theme: &Theme) -> Rect {
    let [earlier @ .., ball] = duel.balls() else {
        Centred::new(Line::styled("Eyes down!", theme.strong)).render(area, buf);
        return area;
    };
    let room = Size::new(area.width, area.height - 6);
    let digits = BigDigits::fit(&ball.to_string(), room);
    let heights = [
        1,
        digits.as_ref().map_or(0, |digits| digits.size().height),
        3,
    ];
    let [above, middle, below] = area.layout(
        &Layout::vertical(heights.map(Constraint::Length))
            .spacing(1)
            .flex(Flex::Center),
    );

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
        Line::styled(
            if before.is_empty() {
                before
            } else {
                format!("‹ {before}")
            },
            Style::new(),
        ),
    ];
    Text::from_iter(lines).centered().render(below, buf);
    if duel.is_won() {
        Line::styled("  B I N G O !  ", theme.good.reversed())
            .centered()
            .render(above, buf);
    }
    digits.map(|digits| digits.style(style)).render(middle, buf);
    middle
}

fn result(round: &Round, names: &[Name; 2], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let names = names
        .each_ref()
        .map(|name| name.shortened(usize::from(width) / 3));
    let style = if round.duel.is_won() {
        theme.good
    } else {
        theme.strong
    };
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
