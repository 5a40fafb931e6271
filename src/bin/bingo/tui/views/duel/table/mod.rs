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
use super::after::banner::BANNER_ROWS;
use super::after::result;
use super::player_card::{HIDDEN_WIDTH, card_shape};
use super::ways;
use super::widgets::{BallRows, balls_size};
use crate::duel::moves::Move;
use crate::duel::rivalry::Rivalry;
use crate::duel::round::Round;
use crate::duel::table::Table;
use crate::duel::told::result::is_won_here;
use crate::tui::context::Context;
use crate::tui::spots::{Spot, Spots};
use crate::tui::widgets::grid::Shape;
use crate::tui::widgets::text::{Centred, middle, row_of};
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
        let round = self.round;
        let shape = card_shape(round.way(), round.rules(), self.is_rival_hidden(), area);
        if round.is_over() {
            self.render_result(shape, area, buf)
        } else {
            self.render_play(shape, area, buf)
        }
    }

    fn is_rival_hidden(&self) -> bool {
        self.round.cards()[self.table.viewer.other()].is_none() && !self.round.is_hidden()
    }

    /// From the top: the cards with the ball between them, the board, and the way's own foot.
    fn render_play(&self, shape: Shape, area: Rect, buf: &mut Buffer) -> Spots {
        let Self { round, cx, .. } = *self;
        let [cards, board] = [
            shape.size(5, 5).height + 3,
            balls_size(round.rules(), area.width).height,
        ];
        let foot = area.height.saturating_sub(cards + board + 3).clamp(3, 5);
        let spacing = (area.height.saturating_sub(cards + board + foot) / 3).min(2);
        let rows = Layout::vertical([cards, board, foot]).spacing(spacing);
        let [cards, board, foot] = area.layout(&rows.flex(Flex::Center));

        let is_cramped = spacing == 0 && shape.cell.height > 1;
        let (mut spots, centre) = self.render_cards(shape, is_cramped, cards, buf);
        let between = centre.inner(Margin::new(centre.width / 12, 0));
        let mut ball = Rect::ZERO;
        match ways::render_centre(self, between, buf) {
            Some(own) => spots.extend(own),
            None => ball = self.render_ball(between, buf),
        }
        let draw = Move::Draw {
            seen: round.draws(),
        };
        if round.draws() > 0 && round.open_moves(self.table.viewer, cx.now).contains(&draw) {
            spots.push((ball, Spot::Key(KeyCode::Char(' '))));
        }
        self.render_board(board, buf);
        let foot = middle(foot, Size::new(self.width(shape), foot.height));
        ways::render_foot(self, foot.inner(Margin::new(1, 0)), buf);

        let sparks = Rect {
            x: centre.x,
            width: centre.width,
            ..ball.outer(Margin::new(0, if ball.is_empty() { 0 } else { 2 }))
        };
        self.controls
            .flourish
            .at(cx.now, sparks, &cx.theme)
            .render(area, buf);
        spots
    }

    /// The cards with how the game went between them, and the banner under them.
    fn render_result(&self, shape: Shape, area: Rect, buf: &mut Buffer) -> Spots {
        let (controls, cx) = (self.controls, self.cx);
        let grid = shape.size(5, 5).height;
        // The cards give up their headings before the banner gives up a row.
        let cards = grid
            + if area.height >= grid + 3 + BANNER_ROWS.start() {
                3
            } else {
                1
            };
        let heights = [cards, (area.height - cards).min(*BANNER_ROWS.end())];
        let [cards, banner] = area.layout(&Layout::vertical(heights).flex(Flex::Center));
        let (spots, centre) = self.render_cards(shape, false, cards, buf);
        let centre = centre.inner(Margin::new(1, 0));
        Centred::new(result::lines(self, centre.as_size())).render(centre, buf);
        self.render_banner(banner, buf);
        if is_won_here(self.table, self.round) {
            controls
                .flourish
                .at(cx.now, Rect::ZERO, &cx.theme)
                .render(area, buf);
        }
        spots
    }

    /// The widths of the viewer's card, and of the rival's or its panel.
    fn card_widths(&self, shape: Shape) -> [u16; 2] {
        let card = shape.size(5, 5).width;
        [
            card,
            if self.is_rival_hidden() {
                HIDDEN_WIDTH
            } else {
                card
            },
        ]
    }

    /// The width of the whole table, if there is room. A ball that was chosen needs less than one that was drawn.
    fn width(&self, shape: Shape) -> u16 {
        let [own, rival] = self.card_widths(shape);
        let centre = if self.round.way().nature().counts_lines {
            own.min(30)
        } else {
            own
        };
        own + centre + rival + 4
    }

    /// Draws both cards, each over its caption, and gives the place between their grids. If the
    /// table `is_cramped`, the captions are set into the cards' borders.
    fn render_cards(
        &self,
        shape: Shape,
        is_cramped: bool,
        area: Rect,
        buf: &mut Buffer,
    ) -> (Spots, Rect) {
        use Constraint::{Fill, Length};
        let ([own, rival], [own_width, rival_width]) =
            (self.table.sides(), self.card_widths(shape));
        let [left, centre, right] = middle(area, Size::new(self.width(shape), area.height))
            .inner(Margin::new(1, 0))
            .layout(&Layout::horizontal([
                Length(own_width),
                Fill(1),
                Length(rival_width),
            ]));
        let mut spots = Spots::new();
        for (seat, side) in [(own, left), (rival, right)] {
            if seat == rival && self.is_rival_hidden() {
                self.render_hidden(seat, side, buf);
                continue;
            }
            let mut overlay = ways::overlay(self, seat);
            let caption = overlay
                .caption
                .take()
                .unwrap_or_else(|| self.standing(seat));
            spots.extend(self.render_card(seat, shape, &overlay, side, buf));
            if is_cramped {
                set_into_border(caption, row_of(side, side.height - 2), buf);
                continue;
            }
            // A long line may run in under the ball.
            let width = (caption.width() as u16).clamp(side.width, side.width + centre.width / 2);
            let x = if seat == own {
                side.x
            } else {
                side.right() - width
            };
            caption
                .centered()
                .render(Rect::new(x, side.bottom() - 1, width, 1), buf);
        }
        let height = shape.size(5, 5).height;
        let beside_the_grids = Rect {
            y: centre.bottom() - 1 - height,
            height,
            ..centre
        };
        (spots, beside_the_grids)
    }

    /// All the balls. Until each player has had a move there is little to see there, so it says how to play.
    fn render_board(&self, area: Rect, buf: &mut Buffer) {
        let (round, theme) = (self.round, &self.cx.theme);
        let nature = round.way().nature();
        if round.draws() <= usize::from(nature.has_turns) {
            return Centred::new(Line::styled(nature.how_to_play, theme.strong)).render(area, buf);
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
            rules: round.rules(),
            tile: &called,
            theme,
        }
        .render(area, buf);
    }
}

fn set_into_border(words: Line, border: Rect, buf: &mut Buffer) {
    if words.width() > 0 {
        let place = middle(border, Size::new(words.width() as u16 + 2, 1));
        Clear.render(place, buf);
        words.centered().render(place, buf);
    }
}
