//! The end of a game in large letters: BINGO or the loss, and who has won.

use std::ops::RangeInclusive;

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::widgets::{Clear, Widget};

use crate::duel::name::Name;
use crate::duel::seat::Seat;
use crate::duel::told::result::{Fate, verdict};
use crate::tui::views::duel::table::TableScreen;
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::logo::logo;
use crate::tui::widgets::text::middle;

/// The fewest and the most rows that a banner takes, with the gaps above and within it.
pub const BANNER_ROWS: RangeInclusive<u16> = 10..=24;

impl TableScreen<'_> {
    pub fn render_banner(&self, area: Rect, buf: &mut Buffer) {
        let (table, round, theme) = (self.table, self.round, &self.cx.theme);
        let winner = Seat::only(round.winners());
        let (fate, words) = verdict(table, round, area.width.into());
        let words = match winner {
            Some(seat) if fate == Fate::Won && table.names[seat] != Name::unset(seat) => {
                format!("{} wins!", table.names[seat])
            }
            _ => words,
        };

        let rows_of_words = (area.height / 3).max(3);
        let room = Size::new(area.width, area.height.saturating_sub(rows_of_words + 2));
        let balls = logo(room, theme);
        let heights = [
            0,
            balls.as_ref().map_or(0, |balls| balls.size().height),
            rows_of_words,
        ];
        let [_, above, below] =
            area.layout(&Layout::vertical(heights).spacing(1).flex(Flex::Center));

        match (fate, balls) {
            (Fate::Won, Some(balls)) => {
                let place = middle(above, balls.size());
                balls.render(place, buf);
                // While the winning cells light in turn, the five balls come with them.
                let share = self.controls.share_lit(self.cx).unwrap_or(1.0);
                let lit = place.width * (share * 5.0).ceil() as u16 / 5;
                let [_, dark] = place.layout(&Layout::horizontal([lit, place.width - lit]));
                Clear.render(dark, buf);
            }
            (Fate::Lost, _) => Headline::new("You lose", theme.bad).render(above, buf),
            (Fate::Won | Fate::NoWinner, _) => {}
        }
        let style = winner.map_or(theme.strong, |seat| theme.players[seat].bold());
        let name = winner.map_or("", |seat| table.names[seat].as_str());
        Headline::new(&words, style)
            .or_just(name)
            .render(below, buf);
    }
}
