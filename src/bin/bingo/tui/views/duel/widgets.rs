//! What several of the duel's pages draw: the rows of all the balls, and the score.

use bingo::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::duel::name::Name;
use crate::duel::seat::Seat;
use crate::tui::theme::Theme;
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::text::{Centred, middle};
use crate::tui::widgets::tile::Tile;

/// How many balls stand in a row, and how many columns each takes. Balls with letters get a row for each letter.
fn spacing(rules: Rules, width: u16) -> (u16, u16) {
    let balls = rules.balls().len() as u16;
    match rules.letter(*rules.range().start()) {
        Some(_) => (balls / 5, 4),
        None if width >= 4 * balls => (balls, 4),
        None if width > 3 * balls => (balls, 3),
        None => (balls.div_ceil(2), 4),
    }
}

pub fn balls_size(rules: Rules, width: u16) -> Size {
    let (across, each) = spacing(rules, width);
    Size::new(across * each, (rules.balls().len() as u16).div_ceil(across))
}

/// All the balls of the `rules`, in rows.
pub struct BallRows<'a> {
    pub rules: Rules,
    pub tile: &'a dyn Fn(u8) -> Tile,
    pub theme: &'a Theme,
}

impl Widget for BallRows<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let (across, each) = spacing(self.rules, area.width);
        let rows = middle(area, balls_size(self.rules, area.width));
        for (index, ball) in (0..).zip(self.rules.range()) {
            let at = Rect::new(
                rows.x + index % across * each,
                rows.y + index / across,
                each / 2 * 2,
                1,
            );
            let tile = (self.tile)(ball);
            // Signs would touch the next ball where the balls stand close.
            if each < 4 { tile.without_signs() } else { tile }.render(at, buf);
            if index % across == 0
                && let Some(letter) = self.rules.letter(ball)
            {
                Span::styled(letter.to_string(), self.theme.strong).render(
                    Rect {
                        x: at.x.saturating_sub(2),
                        ..at
                    },
                    buf,
                );
            }
        }
    }
}

/// Each player's wins in blocks, between their names.
pub struct BigScore<'a> {
    pub names: [&'a Name; 2],
    pub wins: [u64; 2],
    pub theme: &'a Theme,
}

impl Widget for BigScore<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        use Constraint::{Fill, Length};
        let digits = Length(3 * area.height);
        let [name1, wins1, dash, wins2, name2] = area.layout(
            &Layout::horizontal([Fill(1), digits, Length(3), digits, Fill(1)]).flex(Flex::Center),
        );
        Centred::new("▄▄▄").render(dash, buf);
        for (seat, (name, place)) in Seat::BOTH.into_iter().zip([(name1, wins1), (name2, wins2)]) {
            let colour = self.theme.players[seat];
            let wins = self.wins[seat].to_string();
            match BigDigits::fit(&wins, place.as_size()) {
                Some(digits) => digits.style(colour).render(place, buf),
                None => Centred::new(Line::styled(wins, colour.bold())).render(place, buf),
            }
            let label = self.names[seat].shortened(name.width.into());
            let label = Line::from(Span::styled(label.to_string(), colour.bold()));
            let label = if seat == Seat::One {
                label.right_aligned()
            } else {
                label
            };
            label.render(middle(name, Size::new(name.width, 1)), buf);
        }
    }
}
