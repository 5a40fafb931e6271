//! What stands under the board: the odds, what an offer would do, a race's clock, or the result.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::odds::OddsBar;
use super::result;
use super::table_screen::TableScreen;
use crate::duel::race::Race;
use crate::duel::round::Offer;
use crate::duel::seat::Seat;
use crate::duel::wording::holders;
use crate::tui::widgets::bars::gauge;
use crate::tui::widgets::text::{Centred, middle};

impl TableScreen<'_> {
    pub(super) fn render_foot(&self, area: Rect, buf: &mut Buffer) {
        let (names, theme) = (&self.table.names, &self.cx.theme);
        if self.round.is_over() {
            Centred::new(result::lines(
                self.round,
                self.table,
                self.rivalry,
                self.controls,
                area.as_size(),
                theme,
            ))
            .render(area, buf);
        } else if let Some(offer) = self.round.offer() {
            Centred::new(self.offer_lines(offer)).render(area, buf);
        } else if let Some(race) = self.race() {
            self.render_clock(race, area, buf);
        } else {
            let odds = &self.controls.odds;
            OddsBar { odds, names, theme }.render(area, buf);
        }
    }

    /// What each ball of the `offer` would do, and how to pick one.
    fn offer_lines(&self, offer: Offer) -> Vec<Line<'static>> {
        let (round, theme) = (self.round, &self.cx.theme);
        let names = self.table.names.each_ref().map(|name| name.shortened(18));
        let effect = |ball: u8| match Seat::BOTH.map(|seat| round.needs(seat).contains(ball)) {
            [false, false] => match Seat::BOTH.map(|seat| round.brings_close(seat, ball)) {
                [false, false] => Span::raw(format!("{ball} is {}", holders(round, ball, &names))),
                [true, true] => Span::styled(format!("{ball} puts both one away"), theme.strong),
                [_, second] => {
                    let seat = Seat::BOTH[usize::from(second)];
                    Span::styled(
                        format!("{ball} puts {} one away", names[seat]),
                        theme.players[seat].bold(),
                    )
                }
            },
            [true, true] => Span::styled(format!(" {ball} wins for both "), theme.lit),
            [_, second] => Span::styled(
                format!(" {ball} wins for {} ", names[usize::from(second)]),
                theme.lit,
            ),
        };
        let [low, high] = offer.balls();
        let picker = &self.controls.picker;
        let advice = match self.chosen() {
            Some(ball) if self.table.options.is_computer(offer.seat) => Span::styled(
                format!("{} picks {ball}", names[offer.seat]),
                theme.players[offer.seat].bold(),
            ),
            None if self.table.options.is_computer(offer.seat) => {
                Span::styled("Thinking…", theme.faint)
            }
            _ if !self.table.is_own(offer.seat) => {
                Span::raw(format!("It is {}'s turn.", names[offer.seat]))
            }
            Some(ball) => Span::styled(format!("Enter calls {ball} for both cards."), theme.strong),
            None => Span::styled(
                format!(" Press ← for {low} or → for {high}, and then Enter. "),
                if picker.points_at_arrows {
                    theme.newest
                } else {
                    theme.strong
                },
            ),
        };
        vec![
            Line::from(vec![effect(low), "   ·   ".into(), effect(high)]),
            Line::default(),
            advice.into(),
        ]
    }

    fn render_clock(&self, race: &Race, area: Rect, buf: &mut Buffer) {
        let (theme, gap) = (&self.cx.theme, race.gap());
        let text = if self.round.balls().is_empty() {
            vec![
                Line::styled(
                    "Mark the called numbers yourself. The first to finish wins.",
                    theme.strong,
                ),
                Line::from(format!(
                    "A ball every {} s at first, and then faster and faster.",
                    gap.seconds()
                )),
                Line::from("A wrong mark freezes you for 2 s."),
            ]
        } else if race.clock.is_paused() {
            vec![Line::from("The cards are hidden until p goes on.")]
        } else if !self.round.has_balls_left() {
            vec![Line::styled(
                "All the balls are out. The first to finish wins.",
                theme.strong,
            )]
        } else {
            let left = race
                .next_ball_at()
                .saturating_sub(race.clock.time(self.cx.now));
            let label = format!("A ball every {:.1} s", gap.seconds());
            let bar = gauge(label, left.div_duration_f64(gap.duration()), Style::new());
            return bar.render(middle(area, Size::new(48, 1)), buf);
        };
        Centred::new(text).render(area, buf);
    }
}
