//! What usually stands between the two cards: the newest ball, or before that how to win.

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::TableScreen;
use crate::duel::seat::Seat;
use crate::duel::told::{about_ball, whose_turn};
use crate::prizes::listed::Listed;
use crate::text::{clipped, joined};
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::pictures;
use crate::tui::widgets::text::{Centred, wrapped};

impl TableScreen<'_> {
    pub fn whose_turn(&self, seat: Seat, width: u16) -> Line<'static> {
        let words = whose_turn(self.table, seat, usize::from(width).saturating_sub(7));
        Line::styled(words, self.cx.theme.players[seat].bold()).centered()
    }

    /// What stands there before the first ball: how to win.
    fn render_opening(&self, area: Rect, buf: &mut Buffer) {
        let theme = &self.cx.theme;
        let heading = match self.round.turn() {
            Some(seat) => self.whose_turn(seat, area.width),
            None => Line::styled("Eyes down!", theme.strong),
        };
        let mut text = Text::from(vec![heading, Line::default()]);
        match &self.table.prize {
            Some(prize) => text.extend(pictures::gallery(
                &[Listed::alone(prize)],
                area.width,
                theme,
            )),
            None => text.extend(self.aim(area.width)),
        }
        Centred::new(text).render(area, buf);
    }

    /// How to win, unless a prize has been chosen.
    pub fn aim(&self, width: u16) -> Vec<Line<'static>> {
        let aim = if self.table.prize.is_some() {
            ""
        } else {
            self.round.way().nature().aim
        };
        wrapped(aim, width.min(20), Style::new())
    }

    /// Draws the newest ball, or the one that the computer is calling, and whose it is. Returns the
    /// place that sparks fly from.
    pub fn render_ball(&self, area: Rect, buf: &mut Buffer) -> Rect {
        let (round, theme) = (self.round, &self.cx.theme);
        let Some(ball) = round.pointed().or(round.shown_ball()) else {
            self.render_opening(area, buf);
            return area;
        };
        // A ball that a player has chosen is no news to them, so it stays small.
        let rows = if round.way().nature().counts_lines {
            5
        } else {
            area.height - 6
        };
        let digits = BigDigits::fit(&ball.to_string(), Size::new(area.width, rows));
        let heights = [
            1,
            digits.as_ref().map_or(0, |digits| digits.size().height),
            2,
        ];
        let [above, place, below] =
            area.layout(&Layout::vertical(heights).spacing(1).flex(Flex::Center));

        let (width, (whose, seat)) = (
            usize::from(area.width),
            about_ball(round, ball, &self.table.names),
        );
        let style = seat.map_or(Style::new(), |seat| theme.players[seat]);
        let earlier = round.balls().iter().take_while(|&&called| called != ball);
        let before = joined(
            Vec::from_iter(earlier)
                .into_iter()
                .rev()
                .take((width - 4) / 3),
            " ",
        );
        let lines = [
            Line::styled(clipped(&whose, width), style),
            Line::from(if before.is_empty() {
                before
            } else {
                format!("‹ {before}")
            }),
        ];
        Text::from_iter(lines).centered().render(below, buf);
        let heading = match (round.turn(), round.rules().letter(ball)) {
            (Some(seat), _) => self.whose_turn(seat, area.width),
            (None, Some(letter)) => Line::styled(format!("Under {letter}"), theme.strong),
            (None, None) => Line::default(),
        };
        heading.centered().render(above, buf);
        digits.map(|digits| digits.style(style)).render(place, buf);
        place
    }
}
