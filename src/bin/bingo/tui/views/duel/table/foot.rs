//! What stands under the board: the odds, what an offer or a call would do, a race's clock, or the result.

use bingo::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::TableScreen;
use super::controls::seat_with_cursor;
use super::odds::OddsBar;
use crate::duel::round::Offer;
use crate::duel::seat::Seat;
use crate::duel::told::what_it_adds;
use crate::duel::ways::five_lines;
use crate::duel::ways::race::Race;
use crate::text::{joined, printable};
use crate::tui::views::duel::after::result;
use crate::tui::widgets::bars::gauge;
use crate::tui::widgets::text::{Centred, middle};

impl TableScreen<'_> {
    pub fn render_foot(&self, area: Rect, buf: &mut Buffer) {
        let (names, theme) = (&self.table.names, &self.cx.theme);
        if self.is_over {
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
            self.render_offer_lines(offer, area, buf);
        } else if let Some(seat) = self.turn {
            Centred::new(self.call_lines(seat)).render(area, buf);
        } else if let Some(race) = self.race() {
            self.render_clock(race, area, buf);
        } else {
            let odds = &self.controls.odds;
            OddsBar { odds, names, theme }.render(area, buf);
        }
    }

    /// What each ball of the `offer` would do, and how to pick one.
    fn render_offer_lines(&self, offer: Offer, area: Rect, buf: &mut Buffer) {
        let (round, theme) = (self.round, &self.cx.theme);
        let names = self.table.names.each_ref().map(|name| name.shortened(12));
        let effect = |(arrow, ball): (char, u8)| {
            let wins = Seat::BOTH.map(|seat| round.needs(seat).contains(ball));
            let words = match Seat::only(wins) {
                Some(seat) if seat == offer.seat => {
                    Span::styled(format!(" wins for {} ", names[seat]), theme.lit)
                }
                Some(seat) => {
                    Span::styled(format!(" wins for {}! ", names[seat]), theme.bad.reversed())
                }
                None if wins == [true; 2] => Span::styled(" wins for both ", theme.lit),
                None => Span::raw(format!(" {}", what_it_adds(round, ball, &names))),
            };
            let style = if self.chosen() == Some(ball) {
                theme.players[offer.seat].bold().reversed()
            } else {
                theme.strong
            };
            Line::from(vec![
                Span::styled(format!(" {arrow} {ball:>2} "), style),
                words,
            ])
        };
        let effects = Text::from_iter(['←', '→'].into_iter().zip(offer.balls()).map(effect));
        let name = &names[offer.seat];
        let advice = match (self.chosen(), self.table.is_own(offer.seat)) {
            (Some(ball), true) => {
                Span::styled(format!("Enter calls {ball} for both cards."), theme.strong)
            }
            (None, true) if self.controls.picker.points_at_arrows => {
                Span::styled(" Press ← or → first, and then Enter. ", theme.newest)
            }
            (None, true) => Span::default(),
            (Some(ball), false) => Span::styled(
                format!("{name} picks {ball}"),
                theme.players[offer.seat].bold(),
            ),
            (None, false) if self.table.options.is_computer(offer.seat) => {
                Span::styled("Thinking…", theme.faint)
            }
            (None, false) => Span::styled(format!("Waiting for {name} to pick…"), theme.faint),
        };
        let rows = middle(area, Size::new(area.width, 3));
        let width = effects.width().max(24) as u16;
        effects.render(middle(Rect { height: 2, ..rows }, Size::new(width, 2)), buf);
        advice.into_centered_line().render(
            Rect {
                y: rows.bottom() - 1,
                height: 1,
                ..rows
            },
            buf,
        );
    }

    /// In Five lines, what the number at the cursor would do, while it is the turn of this `seat`.
    fn call_lines(&self, seat: Seat) -> Vec<Line<'static>> {
        let (round, caller, theme) = (self.round, &self.controls.caller, &self.cx.theme);
        let own = seat_with_cursor(self.table, round).unwrap_or(seat);
        let finished = self.lines_to_finish(own);
        let letters = joined(
            Rules::LETTERS
                .iter()
                .skip(round.lines(own))
                .take(finished.len()),
            " ",
        );
        let effect = match (&caller.complaint, self.number_to_call(own)) {
            (Some(complaint), _) => Span::styled(complaint.clone(), theme.bad),
            (_, Some(number)) if finished.is_empty() => {
                Span::raw(format!("{number} finishes no line yet."))
            }
            (_, Some(number)) => {
                let wins = if round.lines(own) + finished.len() >= five_lines::TO_WIN {
                    ": bingo!"
                } else {
                    "."
                };
                Span::styled(
                    format!(
                        " {number} finishes {}, and lights {letters}{wins} ",
                        joined(&finished, " and ")
                    ),
                    theme.lit,
                )
            }
            (_, None) if caller.typed.is_empty() => Span::default(),
            (_, None) => Span::styled(format!("{}_", printable(&caller.typed)), theme.strong),
        };
        let advice = match self.number_to_call(own) {
            _ if own != seat => "You can look for your next number meanwhile.".to_owned(),
            Some(number) => format!("Enter calls {number} for both cards."),
            None => "Type a number of your card or move to it, and press Enter.".to_owned(),
        };
        vec![effect.into(), Line::default(), Line::from(advice)]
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
