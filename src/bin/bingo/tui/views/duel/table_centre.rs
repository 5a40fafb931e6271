//! What stands between the two cards: the newest ball, an offer, or a countdown.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Widget};

use super::table_screen::TableScreen;
use crate::duel::round::Offer;
use crate::duel::wording::{call, holders};
use crate::prizes::listed::Listed;
use crate::text::{clipped, joined};
use crate::tui::spots::{Spot, Spots};
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::pictures;
use crate::tui::widgets::text::{Centred, middle, wrapped};
use crate::tui::widgets::tile::{Fit, Tile};

impl TableScreen<'_> {
    /// Returns the place that sparks fly from.
    pub(super) fn render_centre(&self, area: Rect, buf: &mut Buffer) -> Rect {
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
    pub(super) fn render_offer(&self, offer: Offer, area: Rect, buf: &mut Buffer) -> Spots {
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
            &Layout::vertical([2, height, 2])
                .spacing(1)
                .flex(Flex::Center),
        );
        let (name, verb) = if self.table.options.has_guest() && self.table.is_own(offer.seat) {
            ("Your turn".to_owned(), "pick one")
        } else {
            (
                clipped(names[offer.seat].as_str(), area.width.into()),
                "picks one",
            )
        };
        Text::from_iter([Line::styled(name, colour.bold()), Line::raw(verb)])
            .centered()
            .render(turn, buf);

        let places: [Rect; 2] =
            balls.layout(&Layout::horizontal([Constraint::Length(width); 2]).flex(Flex::Center));
        for (ball, place) in offer.balls().into_iter().zip(places) {
            let (lines, style) = match self.chosen() {
                None => (BorderType::Rounded, theme.strong),
                Some(chosen) if chosen == ball => (BorderType::Thick, colour.bold()),
                Some(_) => (BorderType::Rounded, theme.faint),
            };
            let frame = Block::bordered().border_type(lines).border_style(style);
            let tile = Tile::new(ball, style).fit(Fit::Large);
            if lines == BorderType::Thick {
                tile.pointed()
            } else {
                tile
            }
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

    /// Draws the newest ball and whose card it is on.
    fn render_ball(&self, area: Rect, buf: &mut Buffer) -> Rect {
        let (round, theme) = (self.round, &self.cx.theme);
        let [earlier @ .., ball] = round.balls() else {
            let mut text = Text::from(Line::styled("Eyes down!", theme.strong));
            text.push_line("");
            match self.table.prize.as_ref() {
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

        let (whose, style) = match round.holders(*ball) {
            _ if round.race().is_some() => (String::new(), Style::new()),
            holds => {
                let style = match holds {
                    _ if round.is_won() => theme.good,
                    [true, false] => theme.players[0],
                    [false, true] => theme.players[1],
                    _ => Style::new(),
                };
                (holders(round, *ball, &self.table.names), style)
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
}
