//! Drawing the table: its layout and the board. The cards, what stands between them and what
//! stands under them have a file each.

pub mod card;
pub mod centre;
pub mod controls;
pub mod foot;
pub mod odds;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::widgets::{BorderType, Widget};

use self::controls::Controls;
use super::player_card::card_shape;
use super::widgets::{BallRows, balls_size};
use crate::duel::rivalry::Rivalry;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::ways::race::Race;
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
    /// These two are the round's, which takes long enough over them in Five lines to ask only once.
    pub is_over: bool,
    pub turn: Option<Seat>,
}

/// The frames of the lower and the higher ball of an offer, on the cards and between them.
pub const OFFER_FRAMES: [BorderType; 2] = [BorderType::Double, BorderType::HeavyDoubleDashed];

impl TableScreen<'_> {
    pub fn render(self, area: Rect, buf: &mut Buffer) -> Spots {
        use Constraint::{Fill, Length};
        let Self {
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
            spots.extend(self.render_card(seat, shape, side, buf));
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
        if round.race().is_none()
            && self.turn.is_none()
            && !self.is_over
            && !round.balls().is_empty()
        {
            spots.push((ball, Spot::Key(KeyCode::Char(' '))));
        }
        // Only the newest ball has a background. If all had, they would run together and bury it.
        let called = |ball| match round.balls() {
            _ if self.is_hidden() => Tile::default(),
            _ if self.shown_ball() == Some(ball) => Tile::new(ball, theme.newest).pointed(),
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
    pub fn race(&self) -> Option<&Race> {
        self.round.race().filter(|_| !self.is_over)
    }

    /// Whether a race has stopped partway. Nothing shows then that a player could study meanwhile.
    pub fn is_hidden(&self) -> bool {
        let has_stopped = self
            .race()
            .is_some_and(|race| !race.clock.is_running(self.cx.now));
        has_stopped && !self.round.balls().is_empty()
    }

    /// The ball of the offer that is about to be called.
    pub fn chosen(&self) -> Option<u8> {
        self.controls.picker.chosen.or(self.round.pointed())
    }

    /// The ball that is shown large: the newest, or once the game is won the one that won it.
    pub fn shown_ball(&self) -> Option<u8> {
        let is_won_race = self.is_over && self.round.race().is_some();
        let winning = is_won_race.then(|| self.round.winning_ball()).flatten();
        winning.or(self.round.balls().last().copied())
    }
}
