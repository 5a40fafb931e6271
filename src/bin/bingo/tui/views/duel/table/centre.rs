//! What stands between the two cards: the newest ball, an offer, or a countdown.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Widget};

use super::{OFFER_FRAMES, TableScreen};
use crate::duel::options::Way;
use crate::duel::round::Offer;
use crate::duel::seat::Seat;
use crate::duel::told::{call, holders};
use crate::prizes::listed::Listed;
use crate::text::{clipped, joined};
use crate::tui::spots::{Spot, Spots};
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::pictures;
use crate::tui::widgets::text::{Centred, middle, wrapped};
use crate::tui::widgets::tile::{Fit, Tile};

impl TableScreen<'_> {
    /// Returns the place that sparks fly from.
    pub fn render_centre(&self, area: Rect, buf: &mut Buffer) -> Rect {
        let theme = &self.cx.theme;
        if let Some(count) = self
            .race()
            .and_then(|race| race.clock.countdown(self.cx.now))
        {
            let room = middle(area, Size::new(area.width, area.height - 6));
            let digits = BigDigits::fit(&count.to_string(), room.as_size());
            digits
                .map(|digits| digits.style(theme.good))
                .render(room, buf);
            Line::styled(format!("Starting in {count}"), theme.strong)
                .centered()
                .render(
                    Rect {
                        y: room.bottom() + 1,
                        height: 1,
                        ..area
                    },
                    buf,
                );
        } else if self.is_hidden() {
            Centred::new(Span::styled("  Paused  ", theme.newest)).render(area, buf);
        } else {
            return self.render_ball(area, buf);
        }
        Rect::ZERO
    }

    /// The two balls side by side, under whose turn it is and over the last pick.
    pub fn render_offer(&self, offer: Offer, area: Rect, buf: &mut Buffer) -> Spots {
        let (names, theme) = (&self.table.names, &self.cx.theme);
        let colour = theme.players[offer.seat];
        let width = (area.width / 2).min(22);
        let height = if width < 11 {
            3
        } else if width < 20 {
            5
        } else {
            7
        };
        let [turn, balls, last] = area.layout(
            &Layout::vertical([1, height, 2])
                .spacing(1)
                .flex(Flex::Center),
        );
        self.whose_turn(offer.seat, area.width).render(turn, buf);

        let places: [Rect; 2] =
            balls.layout(&Layout::horizontal([Constraint::Length(width); 2]).flex(Flex::Center));
        for ((ball, frame), place) in offer.balls().into_iter().zip(OFFER_FRAMES).zip(places) {
            let (lines, style) = match self.chosen() {
                None => (frame, theme.strong),
                Some(chosen) if chosen == ball => (BorderType::Thick, colour.bold()),
                Some(_) => (BorderType::Rounded, theme.faint),
            };
            let frame = Block::bordered().border_type(lines).border_style(style);
            Tile::new(ball, style)
                .fit(Fit::Large)
                .render(frame.inner(place), buf);
            frame.render(place, buf);
        }
        if let Some(&ball) = self.round.balls().last() {
            let picker = offer.seat.other();
            let name = clipped(names[picker].as_str(), area.width.into());
            let picked = format!("picked {}", call(self.round.rules(), ball));
            Text::from_iter([name, picked])
                .style(theme.players[picker])
                .centered()
                .render(last, buf);
        }
        places.into_iter().zip((0..).map(Spot::Item)).collect()
    }

    /// `Ann's turn`, or `Your turn` for someone who is alone at this keyboard.
    fn whose_turn(&self, seat: Seat, width: u16) -> Line<'static> {
        let words = if self.table.own_seats() == [seat] {
            "Your turn".to_owned()
        } else {
            let name = clipped(
                self.table.names[seat].as_str(),
                usize::from(width).saturating_sub(7),
            );
            format!("{name}'s turn")
        };
        Line::styled(words, self.cx.theme.players[seat].bold()).centered()
    }

    /// What stands there before the first ball: how to win.
    fn render_opening(&self, area: Rect, buf: &mut Buffer) {
        let theme = &self.cx.theme;
        let (heading, goal) = match self.turn {
            Some(seat) => (
                self.whose_turn(seat, area.width),
                "Call any number of your own card. Five whole lines win.",
            ),
            None => (
                Line::styled("Eyes down!", theme.strong),
                "A row, a column, a diagonal or the four corners win.",
            ),
        };
        let mut text = Text::from(vec![heading, Line::default()]);
        match &self.table.prize {
            Some(prize) => text.extend(pictures::gallery(
                &[Listed::alone(prize)],
                area.width,
                theme,
            )),
            None => text.extend(wrapped(goal, area.width.min(20), Style::new())),
        }
        Centred::new(text).render(area, buf);
    }

    /// Draws the newest ball, or the one that the computer is calling, and whose it is.
    fn render_ball(&self, area: Rect, buf: &mut Buffer) -> Rect {
        let (round, theme) = (self.round, &self.cx.theme);
        let Some(ball) = round.pointed().or(self.shown_ball()) else {
            self.render_opening(area, buf);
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

        let (width, (whose, style)) = (usize::from(area.width), self.about(ball));
        let earlier = round.balls().iter().take_while(|&&called| called != ball);
        let before = joined(
            Vec::from_iter(earlier)
                .into_iter()
                .rev()
                .take((width - 4) / 3),
            " ",
        );
        let lines = [
            Line::styled(format!("Ball {}", call(round.rules(), ball)), theme.strong),
            Line::styled(clipped(&whose, width), style),
            Line::from(if before.is_empty() {
                before
            } else {
                format!("‹ {before}")
            }),
        ];
        Text::from_iter(lines).centered().render(below, buf);
        if round.is_won() {
            Span::styled("  B I N G O !  ", theme.won)
                .into_centered_line()
                .render(above, buf);
        } else if let Some(seat) = self.turn {
            self.whose_turn(seat, area.width).render(above, buf);
        }
        digits.map(|digits| digits.style(style)).render(place, buf);
        place
    }

    /// Whose card the `ball` is on or who has called it, and the style that goes with that.
    fn about(&self, ball: u8) -> (String, Style) {
        let (round, names, theme) = (self.round, &self.table.names, &self.cx.theme);
        let out = round
            .balls()
            .iter()
            .take_while(|&&called| called != ball)
            .count();
        let (words, seat) = match (round.way(), round.caller_of(out)) {
            (Way::Race, _) if round.is_won() => ("made the win".to_owned(), None),
            (Way::Race, _) => (String::new(), None),
            (Way::FiveLines, Some(seat)) => (format!("called by {}", names[seat]), Some(seat)),
            _ => (holders(round, ball, names), Seat::only(round.holders(ball))),
        };
        let style = seat.map_or(Style::new(), |seat| theme.players[seat]);
        (words, if round.is_won() { theme.good } else { style })
    }
}
