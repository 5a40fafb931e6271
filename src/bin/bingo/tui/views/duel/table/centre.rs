//! What usually stands between the two cards: the newest ball, or before that how to win.

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::TableScreen;
use crate::duel::seat::Seat;
use crate::duel::told::result::{Fate, is_won_here, verdict};
use crate::duel::told::{about_ball, call, whose_turn};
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
        let goal = self.round.way().nature().aim;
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

    /// Who has won, in two lines that a player takes in at a glance.
    fn ending(&self, width: u16) -> Option<Text<'static>> {
        let theme = &self.cx.theme;
        let (fate, words) = verdict(self.table, self.round, usize::from(width).saturating_sub(6));
        let (banner, style) = match fate {
            Fate::Won => (Span::styled("  B I N G O !  ", theme.won), theme.good),
            Fate::Lost => (
                Span::styled("  You lose  ", theme.bad.reversed()),
                theme.strong,
            ),
            Fate::NoWinner => return None,
        };
        Some(Text::from(vec![banner.into(), Line::styled(words, style)]))
    }

    /// Draws the newest ball, or the one that the computer is calling, and whose it is. Returns the
    /// place that sparks fly from.
    pub fn render_ball(&self, area: Rect, buf: &mut Buffer) -> Rect {
        let (round, theme) = (self.round, &self.cx.theme);
        let Some(ball) = round.pointed().or(round.shown_ball()) else {
            self.render_opening(area, buf);
            return area;
        };
        let digits = BigDigits::fit(&ball.to_string(), Size::new(area.width, area.height - 6));
        let ending = self.ending(area.width);
        let has_ended = u16::from(ending.is_some());
        let heights = [
            1 + has_ended,
            digits.as_ref().map_or(0, |digits| digits.size().height),
            3 - has_ended,
        ];
        let [above, place, below] =
            area.layout(&Layout::vertical(heights).spacing(1).flex(Flex::Center));

        let (width, (whose, seat)) = (
            usize::from(area.width),
            about_ball(round, ball, &self.table.names),
        );
        let colour = seat.map_or(Style::new(), |seat| theme.players[seat]);
        let style = if is_won_here(self.table, round) {
            theme.good
        } else {
            colour
        };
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
        if let Some(ending) = ending {
            ending.centered().render(above, buf);
        } else if let Some(seat) = round.turn() {
            self.whose_turn(seat, area.width).render(above, buf);
        }
        digits.map(|digits| digits.style(style)).render(place, buf);
        place
    }
}
