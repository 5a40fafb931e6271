//! Drawing the table: its layout, the board, and the places that a way to play fills in.

pub mod card;
pub mod centre;
pub mod controls;
pub mod odds;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use self::controls::Controls;
use super::after::result;
use super::player_card::{HIDDEN_WIDTH, card_shape, lone_card_shape};
use super::ways;
use super::widgets::{BallRows, balls_size};
use crate::duel::moves::Move;
use crate::duel::rivalry::Rivalry;
use crate::duel::round::Round;

use crate::duel::table::Table;
use crate::tui::context::Context;
use crate::tui::spots::{Spot, Spots};
use crate::tui::widgets::text::{Centred, middle};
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
            round,
            controls,
            cx,
            ..
        } = self;
        let (theme, rules) = (&cx.theme, round.rules());
        let [own, rival] = self.table.sides();
        let is_rival_hidden = round.cards()[rival].is_none() && !round.is_hidden();
        let shape = if is_rival_hidden {
            lone_card_shape(rules, area)
        } else {
            card_shape(rules, area)
        };
        let card = shape.size(5, 5);
        let rival_width = if is_rival_hidden {
            HIDDEN_WIDTH
        } else {
            card.width
        };
        let [cards, board] = [card.height + 3, balls_size(rules, area.width).height];
        let heights = [
            cards,
            board,
            area.height.saturating_sub(cards + board + 3).clamp(3, 5),
        ];
        let spacing = (area.height.saturating_sub(heights.iter().sum()) / 3).min(2);
        let [cards, board, foot] = middle(
            area,
            Size::new(card.width * 2 + rival_width + 4, area.height),
        )
        .layout(
            &Layout::vertical(heights)
                .spacing(spacing)
                .flex(Flex::Center),
        );
        let cards = cards.inner(Margin::new(
            u16::from(cards.width > card.width + rival_width + 20),
            0,
        ));
        let [left, centre, right] = cards.layout(&Layout::horizontal([
            Length(card.width),
            Fill(1),
            Length(rival_width),
        ]));

        let mut spots = Spots::new();
        for (seat, side) in [(own, left), (rival, right)] {
            if seat == rival && is_rival_hidden {
                self.render_hidden(seat, side, buf);
                continue;
            }
            let mut overlay = ways::overlay(&self, seat);
            let caption = overlay.caption.take();
            spots.extend(self.render_card(seat, shape, &overlay, side, buf));
            let standing = caption.unwrap_or_else(|| self.standing(seat));
            if spacing == 0 && shape.cell.height > 1 {
                // With no row to spare, the line moves up and leaves a gap above the board.
                set_into_border(
                    standing,
                    Rect::new(side.x, side.bottom() - 2, side.width, 1),
                    buf,
                );
                continue;
            }
            // A long line may run in under the ball.
            let width = (standing.width() as u16).clamp(side.width, side.width + centre.width / 2);
            let x = if seat == own {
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
        match ways::render_centre(&self, between, buf) {
            Some(own) => spots.extend(own),
            None => ball = self.render_ball(between, buf),
        }
        let draw = Move::Draw {
            seen: round.draws(),
        };
        if round.draws() > 0 && round.open_moves(self.table.viewer, cx.now).contains(&draw) {
            spots.push((ball, Spot::Key(KeyCode::Char(' '))));
        }
        // Only the newest ball has a background. If all had, they would run together and bury it.
        let newest = round.shown_ball();
        let called = |ball| match round.balls() {
            _ if round.is_hidden() => Tile::default(),
            _ if newest == Some(ball) => Tile::new(ball, theme.newest).pointed(),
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

        let foot = foot.inner(Margin::new(1, 0));
        if round.is_over() {
            Centred::new(result::lines(
                round,
                self.table,
                self.rivalry,
                controls,
                foot.as_size(),
                theme,
            ))
            .render(foot, buf);
        } else {
            ways::render_foot(&self, foot, buf);
        }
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
}

fn set_into_border(words: Line, border: Rect, buf: &mut Buffer) {
    if words.width() > 0 {
        let place = middle(border, Size::new(words.width() as u16 + 2, 1));
        Clear.render(place, buf);
        words.centered().render(place, buf);
    }
}
