//! Drawing the table: its layout, the cards and the board. What stands between the cards, and
//! under them, has a file each.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::controls::Controls;
use super::result;
use super::widgets::{BallRows, PlayerCard, balls_size, card_shape};
use crate::duel::race::Race;
use crate::duel::rivalry::Rivalry;
use crate::duel::round::Round;
use crate::duel::table::Table;
use crate::duel::wording::{patterns, winning_numbers};
use crate::text::{clipped, joined};
use crate::tui::context::Context;
use crate::tui::spots::{Spot, Spots};
use crate::tui::widgets::text::middle;
use crate::tui::widgets::tile::Tile;

pub struct TableScreen<'a> {
    pub table: &'a Table,
    pub round: &'a Round,
    pub rivalry: Option<&'a Rivalry>,
    pub controls: &'a Controls,
    pub cx: &'a Context,
}

impl TableScreen<'_> {
    pub fn render(self, area: Rect, buf: &mut Buffer) -> Spots {
        use Constraint::{Fill, Length};
        let Self {
            table,
            round,
            controls,
            cx,
            ..
        } = self;
        let (theme, rules) = (&cx.theme, round.rules());
        let shape = card_shape(rules, area);
        let card = shape.size(5, 5);
        let [cards, board] = [card.height + 3, balls_size(rules, area.width).height];
        let heights = [
            cards,
            board,
            area.height.saturating_sub(cards + board + 3).clamp(3, 5),
        ];
        let spacing = (area.height.saturating_sub(heights.iter().sum()) / 3).min(2);
        let [cards, board, foot] = middle(area, Size::new(card.width * 3 + 4, area.height)).layout(
            &Layout::vertical(heights)
                .spacing(spacing)
                .flex(Flex::Center),
        );
        let cards = cards.inner(Margin::new(u16::from(cards.width > 2 * card.width + 20), 0));
        let [left, centre, right] = cards.layout(&Layout::horizontal([
            Length(card.width),
            Fill(1),
            Length(card.width),
        ]));

        let mut spots = Spots::new();
        for (player, side) in [left, right].into_iter().enumerate() {
            let colour = theme.players[player];
            let name = clipped(table.names[player].as_str(), usize::from(side.width) - 4);
            let name = match round.offer() {
                Some(offer) if offer.player == player => {
                    Span::styled(format!("» {name} «"), colour.bold().reversed())
                }
                _ => Span::styled(name, colour.bold()),
            }
            .into();
            let tile = |row, column| self.tile(player, row, column);
            let cells = PlayerCard {
                name,
                shape,
                colour,
                tile: &tile,
                cursor: self.cursor(player),
                theme,
            }
            .render(player, side, buf);
            spots.extend(cells);
            // A long line may run in under the ball.
            let standing = self.standing(player);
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
        let between = beside_the_grids.inner(Margin::new(centre.width / 12, 0));
        let mut ball = Rect::ZERO;
        match round.offer() {
            Some(offer) => spots.extend(self.render_offer(offer, between, buf)),
            None => ball = self.render_centre(between, buf),
        }
        if round.race().is_none() && !round.is_over() && !round.balls().is_empty() {
            spots.push((ball, Spot::Key(KeyCode::Char(' '))));
        }
        // Only the newest ball has a background. If all had, they would run together and bury it.
        let called = |ball| match round.balls() {
            _ if self.is_hidden() => Tile::default(),
            [.., newest] if *newest == ball => Tile::new(ball, theme.newest).pointed(),
            balls if balls.contains(&ball) => Tile::new(ball, theme.strong),
            _ => Tile::new(ball, theme.faint),
        };
        BallRows {
            rules,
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

        self.render_foot(foot.inner(Margin::new(1, 0)), buf);
        let sparks = Rect {
            x: centre.x,
            width: centre.width,
            ..ball.outer(Margin::new(0, if ball.is_empty() { 0 } else { 2 }))
        };
        controls
            .flourish
            .at(cx.now, sparks, theme)
            .render(area, buf);
        spots
    }

    /// The race, while it is on. Until it ends, nothing may show which card a ball is on.
    pub(super) fn race(&self) -> Option<&Race> {
        self.round.race().filter(|_| !self.round.is_over())
    }

    /// Whether a race has stopped partway. Nothing shows then that a player could study meanwhile.
    pub(super) fn is_hidden(&self) -> bool {
        let has_stopped = self
            .race()
            .is_some_and(|race| !race.clock.is_running(self.cx.now));
        has_stopped && !self.round.balls().is_empty()
    }

    /// The cell to frame: a racer's cursor, or the ball that is chosen in Pick.
    fn cursor(&self, player: usize) -> Option<[usize; 2]> {
        if let Some(ball) = self.controls.picker.chosen {
            let cells = self.round.cards()[player].rows().concat();
            return cells
                .iter()
                .position(|&number| number == ball)
                .map(|index| [index / 5, index % 5]);
        }
        let has_one =
            self.race().is_some() && !self.is_hidden() && !self.table.options().is_computer(player);
        has_one.then_some(self.controls.cursors[player])
    }

    fn tile(&self, player: usize, row: usize, column: usize) -> Tile {
        if self.is_hidden() {
            return Tile::default();
        }
        let (round, theme) = (self.round, &self.cx.theme);
        let number = round.cards()[player].rows()[row][column];
        let is_marked = number == 0 || round.marked(player).contains(number);
        let tile = |style: Style| {
            if is_marked {
                Tile::new(0, style).note((number != 0).then(|| number.to_string()))
            } else {
                Tile::new(number, style)
            }
        };
        // A number that no way to win has is faint, which shows the shape of the prize.
        let unmarked = if round.counts(player, number) {
            theme.strong
        } else {
            theme.faint
        };
        let usual = tile(if is_marked {
            theme.players[player].reversed()
        } else {
            unmarked
        });

        if let Some(race) = self.race() {
            return match race.frozen_for(player, self.cx.now) {
                _ if self.cursor(player) != Some([row, column]) => usual,
                Some(_) => tile(theme.bad.reversed()).between('×', '×'),
                None => usual.pointed(),
            };
        }
        let would_win = !round.is_over() && round.needs(player).contains(number);
        if round
            .offer()
            .is_some_and(|offer| offer.balls().contains(&number))
        {
            let lit = tile(if would_win { theme.lit } else { theme.newest });
            let is_chosen = self.controls.picker.chosen == Some(number);
            return if is_chosen {
                lit.pointed()
            } else {
                lit.between('[', ']')
            };
        }
        let wins = round
            .wins(player)
            .iter()
            .any(|goal| goal.numbers.contains(number) || number == 0 && goal.crosses_centre);
        // While there is an offer, the newest mark would compete with it for the eye.
        let is_newest = round.race().is_none()
            && round.offer().is_none()
            && round.balls().last() == Some(&number);
        match (wins, is_newest) {
            (true, true) => tile(theme.good.reversed()).pointed(),
            (true, false) => tile(theme.good.reversed()).between('*', '*'),
            (false, true) => tile(theme.newest).pointed(),
            _ if round.missed(player).contains(number) => tile(theme.bad).between('!', '!'),
            _ if would_win => tile(theme.lit).between('*', '*'),
            _ => usual,
        }
    }

    /// The line under a card: what it has won with, what it needs, or its player's keys.
    fn standing(&self, player: usize) -> Line<'static> {
        let (round, theme) = (self.round, &self.cx.theme);
        if let Some(race) = self.race() {
            return match race.frozen_for(player, self.cx.now) {
                Some(number) => Line::styled(format!("Frozen: {number} is not called"), theme.bad),
                None => self.keys_of(player),
            };
        }
        let needs = round.needs(player);
        let list = if needs.len() > 4 {
            format!("any of {needs}")
        } else {
            joined(needs.iter(), " or ")
        };
        match &winning_numbers(round, player)[..] {
            [] if needs.is_empty()
                && round.offer().is_some()
                && self.table.options().is_computer(player) =>
            {
                self.keys_of(player)
            }
            [] if needs.is_empty() => Line::default(),
            [] if round.is_over() => Line::from(format!("needed {list}")),
            [] => Line::styled(format!("needs {list}"), theme.players[player].bold()),
            [numbers] if numbers.len() <= result::UNDER_A_CARD => {
                Line::styled(numbers.clone(), theme.good)
            }
            // The foot has room for more numbers.
            _ => Line::styled(patterns(round, player), theme.good),
        }
    }

    fn keys_of(&self, player: usize) -> Line<'static> {
        let (moves, mark) = match (player, self.table.options().computer) {
            (0, None) => ("wasd/zqsd", "Space"),
            (0, Some(_)) => ("←↑↓→", "Space"),
            (_, None) => ("←↑↓→", "Enter"),
            (_, Some(level)) => return Line::from(level.title()),
        };
        let key = |keys| Span::styled(keys, self.cx.theme.players[player].bold());
        Line::from(vec![
            key(moves),
            " move  ".into(),
            key(mark),
            " mark".into(),
        ])
    }
}
