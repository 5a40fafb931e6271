//! Drawing the table, during the game and at its end.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::odds::OddsBar;
use super::result;
use super::table::GameTable;
use super::widgets::{BallRows, PlayerCard, balls_size, card_shape};
use crate::duel::clock::Race;
use crate::duel::matchup::Matchup;
use crate::duel::round::Round;
use crate::duel::wording::{call, holders, patterns, winning_numbers};
use crate::prizes::list::Listed;
use crate::text::{clipped, joined};
use crate::tui::context::Context;
use crate::tui::widgets::bars::gauge;
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::pictures;
use crate::tui::widgets::text::{Centred, middle, wrapped};
use crate::tui::widgets::tile::Tile;

pub struct TableScreen<'a> {
    pub matchup: &'a Matchup,
    pub round: &'a Round,
    pub table: &'a GameTable,
    pub cx: &'a Context,
}

impl Widget for TableScreen<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        use Constraint::{Fill, Length};
        let Self {
            matchup,
            round,
            table,
            cx,
        } = self;
        let (theme, rules) = (&cx.theme, round.rules());
        let shape = card_shape(rules, area);
        let card = shape.size(5, 5);
        let heights = [card.height + 3, balls_size(rules, area.width).height, 3];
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

        for (player, side) in [left, right].into_iter().enumerate() {
            let colour = theme.players[player];
            let name = Span::styled(
                clipped(matchup.names[player].as_str(), side.width.into()),
                colour.bold(),
            )
            .into();
            let tile = |row, column| self.tile(player, row, column);
            PlayerCard {
                name,
                shape,
                colour,
                tile: &tile,
                theme,
            }
            .render(side, buf);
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
        let ball = self.render_ball(
            beside_the_grids.inner(Margin::new(centre.width / 12, 0)),
            buf,
        );
        // Only the newest ball has a background. If all had, they would run together and bury it.
        let called = |ball| match round.balls() {
            [.., newest] if *newest == ball => Tile::new(ball, theme.newest).pointed(),
            balls if balls.contains(&ball) => Tile::new(ball, theme.strong),
            _ => Tile::new(" ·", theme.faint),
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
            ..ball.outer(Margin::new(0, 2))
        };
        table.flourish.at(cx.now, sparks, theme).render(area, buf);
    }
}

impl TableScreen<'_> {
    /// The race, while it is on. Until it ends, nothing may show which card a ball is on.
    fn race(&self) -> Option<&Race> {
        self.round.race().filter(|_| !self.round.is_over())
    }

    fn is_computer(&self, player: usize) -> bool {
        player == 1 && self.matchup.options().computer.is_some()
    }

    fn tile(&self, player: usize, row: usize, column: usize) -> Tile {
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
            let has_cursor =
                self.table.cursors[player] == [row, column] && !self.is_computer(player);
            return match race.frozen_for(player, self.cx.now) {
                _ if !has_cursor => usual,
                Some(_) => tile(theme.bad.reversed()).between('×', '×'),
                None => tile(theme.newest).pointed(),
            };
        }
        let wins = round
            .wins(player)
            .iter()
            .any(|goal| goal.numbers.contains(number) || number == 0 && goal.crosses_centre);
        let is_newest = round.race().is_none() && round.balls().last() == Some(&number);
        match (wins, is_newest) {
            (true, true) => tile(theme.good.reversed()).pointed(),
            (true, false) => tile(theme.good.reversed()).between('*', '*'),
            (false, true) => tile(theme.newest).pointed(),
            _ if round.missed(player).contains(number) => tile(theme.bad).between('!', '!'),
            _ if !round.is_over() && round.needs(player).contains(number) => {
                tile(theme.lit).between('*', '*')
            }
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
        let (moves, mark) = match (player, self.matchup.options().computer) {
            (0, None) => ("w a s d", "Space"),
            (0, Some(_)) => ("←↑↓→", "Space"),
            (_, None) => ("←↑↓→", "Enter"),
            (_, Some(level)) => return Line::from(level.to_string()),
        };
        let key = |keys| Span::styled(keys, self.cx.theme.players[player].bold());
        Line::from(vec![
            key(moves),
            " move  ".into(),
            key(mark),
            " mark".into(),
        ])
    }

    /// Draws the newest ball and whose card it is on. Returns where its digits are.
    fn render_ball(&self, area: Rect, buf: &mut Buffer) -> Rect {
        let (round, theme) = (self.round, &self.cx.theme);
        let [earlier @ .., ball] = round.balls() else {
            let mut text = Text::from(Line::styled("Eyes down!", theme.strong));
            text.push_line("");
            match self.matchup.prize() {
                Some(prize) => text.extend(pictures::gallery(
                    &[Listed::alone(prize)],
                    area.width,
                    theme,
                )),
                None => text.extend(wrapped(
                    "A row, a column, a diagonal or the four corners win.",
                    area.width.min(20),
                    Style::new(),
                )),
            }
            Centred::new(text).render(area, buf);
            return area;
        };
        let digits = BigDigits::fit(&ball.to_string(), Size::new(area.width, area.height - 6));
        let heights = [
            1,
            digits.as_ref().map_or(0, |digits| digits.size().height),
            3,
        ];
        let [above, place, below] =
            area.layout(&Layout::vertical(heights).spacing(1).flex(Flex::Center));

        let (whose, style) = match round.cards().map(|card| card.numbers().contains(*ball)) {
            _ if round.race().is_some() => (String::new(), Style::new()),
            holds => {
                let style = match holds {
                    _ if round.is_won() => theme.good,
                    [true, false] => theme.players[0],
                    [false, true] => theme.players[1],
                    _ => Style::new(),
                };
                (holders(round, *ball, &self.matchup.names), style)
            }
        };
        let width = usize::from(area.width);
        let before = joined(earlier.iter().rev().take((width - 4) / 3), " ");
        let lines = [
            Line::styled(format!("Ball {}", call(round.rules(), *ball)), theme.strong),
            Line::styled(clipped(&whose, width), style),
            Line::from(if before.is_empty() {
                before
            } else {
                format!("‹ {before}")
            }),
        ];
        Text::from_iter(lines).centered().render(below, buf);
        if round.is_won() {
            Line::styled("  B I N G O !  ", theme.good.reversed())
                .centered()
                .render(above, buf);
        }
        digits.map(|digits| digits.style(style)).render(place, buf);
        place
    }

    fn render_foot(&self, area: Rect, buf: &mut Buffer) {
        let (names, theme) = (&self.matchup.names, &self.cx.theme);
        if self.round.is_over() {
            Centred::new(result::lines(
                self.round,
                names,
                &self.table.odds,
                self.table.points_at_keys,
                area.width,
                theme,
            ))
            .render(area, buf);
        } else if let Some(race) = self.race() {
            self.render_clock(race, area, buf);
        } else {
            let odds = &self.table.odds;
            OddsBar { odds, names, theme }.render(area, buf);
        }
    }

    fn render_clock(&self, race: &Race, area: Rect, buf: &mut Buffer) {
        let (pace, theme) = (self.matchup.options().pace, &self.cx.theme);
        let every = format!("A ball every {} s", pace.seconds());
        let text = if self.round.balls().is_empty() {
            vec![
                Line::styled(
                    "Mark the called numbers yourself. The first to finish wins.",
                    theme.strong,
                ),
                Line::from(format!("{every}. A wrong mark freezes you for 2 s.")),
            ]
        } else if !race.is_running() {
            vec![
                Span::styled("  Paused: p goes on  ", theme.newest).into(),
                Line::from(every),
            ]
        } else if !self.round.has_balls_left() {
            vec![Line::styled(
                "All the balls are out. The first to finish wins.",
                theme.strong,
            )]
        } else {
            let left = race
                .next_ball_at(pace)
                .saturating_sub(race.time(self.cx.now));
            let bar = gauge(every, left.div_duration_f64(pace.duration()), Style::new());
            return bar.render(middle(area, Size::new(48, 1)), buf);
        };
        Centred::new(text).render(area, buf);
    }
}
