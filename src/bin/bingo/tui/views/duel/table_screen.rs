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
use crate::duel::options::Opponent;
use crate::duel::race::Race;
use crate::duel::rivalry::Rivalry;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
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
        for (seat, side) in Seat::BOTH.into_iter().zip([left, right]) {
            let colour = theme.players[seat];
            let you = if table.options.has_guest() && table.is_own(seat) {
                " (you)"
            } else {
                ""
            };
            let name = clipped(
                table.names[seat].as_str(),
                usize::from(side.width) - 4 - you.len(),
            ) + you;
            let name = match round.offer() {
                Some(offer) if offer.seat == seat => {
                    Span::styled(format!("» {name} «"), colour.bold().reversed())
                }
                _ => Span::styled(name, colour.bold()),
            }
            .into();
            let tile = |row, column| self.tile(seat, row, column);
            let cells = PlayerCard {
                name,
                shape,
                colour,
                tile: &tile,
                cursor: self.cursor(seat),
                theme,
            }
            .render(seat, side, buf);
            spots.extend(cells);
            // A long line may run in under the ball.
            let standing = self.standing(seat);
            let width = (standing.width() as u16).clamp(side.width, side.width + centre.width / 2);
            let x = if seat == Seat::One {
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

    /// The ball of the offer that is about to be called.
    pub(super) fn chosen(&self) -> Option<u8> {
        self.controls.picker.chosen.or(self.round.pointed())
    }

    /// The cell to frame: a racer's cursor, or the ball that is chosen in Pick.
    fn cursor(&self, seat: Seat) -> Option<[usize; 2]> {
        if let Some(ball) = self.chosen() {
            let cells = self.round.rows(seat).concat();
            return cells
                .iter()
                .position(|&number| number == ball)
                .map(|index| [index / 5, index % 5]);
        }
        let has_one = self.race().is_some() && !self.is_hidden() && self.table.is_own(seat);
        has_one.then_some(self.controls.cursors[seat].0)
    }

    fn tile(&self, seat: Seat, row: usize, column: usize) -> Tile {
        if self.is_hidden() {
            return Tile::default();
        }
        let (round, theme) = (self.round, &self.cx.theme);
        let number = round.rows(seat)[row][column];
        let is_marked = number == 0 || round.shown_marked(seat).contains(number);
        let tile = |style: Style| {
            if is_marked {
                Tile::new(0, style).note((number != 0).then(|| number.to_string()))
            } else {
                Tile::new(number, style)
            }
        };
        // A number that no way to win has is faint, which shows the shape of the prize.
        let unmarked = if round.counts(seat, number) {
            theme.strong
        } else {
            theme.faint
        };
        let usual = tile(if is_marked {
            theme.players[seat].reversed()
        } else {
            unmarked
        });

        if let Some(race) = self.race() {
            return match race.frozen_for(seat, self.cx.now) {
                _ if self.cursor(seat) != Some([row, column]) => usual,
                Some(_) => tile(theme.bad.reversed()).between('×', '×'),
                None => usual.pointed(),
            };
        }
        let would_win = !round.is_over() && round.needs(seat).contains(number);
        if round
            .offer()
            .is_some_and(|offer| offer.balls().contains(&number))
        {
            let lit = tile(if would_win { theme.lit } else { theme.newest });
            let is_chosen = self.chosen() == Some(number);
            return if is_chosen {
                lit.pointed()
            } else {
                lit.between('[', ']')
            };
        }
        let wins = round
            .wins(seat)
            .iter()
            .any(|goal| goal.numbers.contains(number));
        // While there is an offer, the newest mark would compete with it for the eye.
        let is_newest = round.race().is_none()
            && round.offer().is_none()
            && round.balls().last() == Some(&number);
        match (wins, is_newest) {
            (true, true) => tile(theme.good.reversed()).pointed(),
            (true, false) => tile(theme.good.reversed()).between('*', '*'),
            (false, true) => tile(theme.newest).pointed(),
            _ if round.missed(seat).contains(number) => tile(theme.bad).between('!', '!'),
            _ if would_win => tile(theme.lit).between('*', '*'),
            _ => usual,
        }
    }

    /// The line under a card: what it has won with, what it needs, or its player's keys.
    fn standing(&self, seat: Seat) -> Line<'static> {
        let (round, theme) = (self.round, &self.cx.theme);
        if let Some(race) = self.race() {
            return match race.frozen_for(seat, self.cx.now) {
                Some(number) => Line::styled(format!("Frozen: {number} is not called"), theme.bad),
                None => self.keys_of(seat),
            };
        }
        let needs = round.needs(seat);
        let list = if needs.len() > 4 {
            format!("any of {needs}")
        } else {
            joined(needs.iter(), " or ")
        };
        match &winning_numbers(round, seat)[..] {
            [] if needs.is_empty()
                && round.offer().is_some()
                && self.table.options.is_computer(seat) =>
            {
                self.keys_of(seat)
            }
            [] if needs.is_empty() => Line::default(),
            [] if round.is_over() => Line::from(format!("needed {list}")),
            [] => Line::styled(format!("needs {list}"), theme.players[seat].bold()),
            [numbers] if numbers.len() <= result::UNDER_A_CARD => {
                Line::styled(numbers.clone(), theme.good)
            }
            // The foot has room for more numbers.
            _ => Line::styled(patterns(round, seat), theme.good),
        }
    }

    fn keys_of(&self, seat: Seat) -> Line<'static> {
        let (moves, mark) = match (seat, self.table.options.opponent) {
            (Seat::One, Opponent::Here) => ("wasd/zqsd", "Space"),
            (Seat::Two, Opponent::Here) => ("←↑↓→", "Enter"),
            _ if self.table.is_own(seat) => ("←↑↓→", "Space"),
            (_, Opponent::Computer(level)) => return Line::from(level.title()),
            (_, Opponent::Guest) => return Line::default(),
        };
        let key = |keys| Span::styled(keys, self.cx.theme.players[seat].bold());
        Line::from(vec![
            key(moves),
            " move  ".into(),
            key(mark),
            " mark".into(),
        ])
    }
}
