//! Drawing a solo game: the strip, and under it the ball, the prizes and the news.

use bingo::{NumberSet, Verdict};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::cursor::Cursor;
use crate::hall::events::Award;
use crate::hall::nicknames::Nicknames;
use crate::pace::Pace;
use crate::prizes::list::PrizeIndex;
use crate::solo::{RIVALS, Solo};
use crate::text::{capitalised, clipped, counted, grouped, joined};
use crate::tickets::{HallRules, Id};
use crate::timer::Timer;
use crate::tui::context::Context;
use crate::tui::spots::{Spot, Spots};
use crate::tui::widgets::bars::Heading;
use crate::tui::widgets::countdown;
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::flourish::Flourish;
use crate::tui::widgets::sheet::{Sheet, SheetLayout};
use crate::tui::widgets::text::{Centred, middle, row_of, wrapped};
use crate::tui::widgets::tile::Tile;

/// The fewest rows under the strip.
const PANEL: u16 = 6;

/// How the strip is laid out, on a screen of this size.
pub fn sheet_layout(rules: HallRules, screen: Size) -> SheetLayout {
    SheetLayout::new(
        rules,
        Size::new(screen.width, screen.height.saturating_sub(2 + PANEL)),
        1,
    )
}

pub struct SoloScreen<'a> {
    pub solo: &'a Solo,
    pub timer: &'a Timer,
    pub cursor: Cursor,
    pub slip: Option<u8>,
    pub flourish: Flourish,
    pub cx: &'a Context,
}

impl SoloScreen<'_> {
    pub fn render(self, top: Rect, body: Rect, buf: &mut Buffer) -> Spots {
        use Constraint::{Fill, Length};
        let (game, strip, theme) = (self.solo.game(), self.solo.strip(), &self.cx.theme);
        let (id, _) = strip[0];
        let place = format!(
            "series {} · strip {} against {RIVALS} others",
            id.series(),
            grouped(id.strip())
        );
        Heading::new("Solo", place, theme).render(top, buf);

        let layout = sheet_layout(game.rules(), self.cx.size);
        let size = layout.strip_size();
        let panel_height = body.height.saturating_sub(size.height).min(11);
        let [sheet, panel] =
            body.layout(&Layout::vertical([size.height, panel_height]).flex(Flex::Center));
        let won = strip.map(|(id, _)| self.solo.winning_numbers(id));
        let mut spots = Sheet {
            layout,
            strips: vec![strip.to_vec()],
            title: &|id| self.title(id, layout.title_room()),
            tile: &|id, number| self.tile(id, number, won[usize::from(id.place()) - 1]),
            theme,
        }
        .render(sheet, buf);

        let ball_width = if panel_height > 9 && body.width >= 100 {
            26
        } else {
            15
        };
        let [ball, words] = middle(panel, Size::new(ball_width + 64, panel.height))
            .layout(&Layout::horizontal([Length(ball_width), Fill(1)]).spacing(3));
        self.render_ball(ball.inner(Margin::new(0, u16::from(ball.height > 7))), buf);
        let [caption, lists, news] = words.layout(
            &Layout::vertical([1, 3, 2])
                .spacing(u16::from(words.height >= 8))
                .flex(Flex::Center),
        );
        let [calls, prizes] = lists.layout(&Layout::horizontal([Length(22), Fill(1)]).spacing(1));
        self.caption().render(caption, buf);
        // At the end the earlier balls matter no more, and the prizes take their room.
        let prizes = if game.is_over() {
            lists
        } else {
            self.calls(calls.width).render(calls, buf);
            prizes
        };
        Text::from_iter(
            game.prizes()
                .indices()
                .map(|prize| self.prize_line(prize, prizes.width)),
        )
        .render(prizes, buf);
        Text::from(self.news(news.width)).render(news, buf);
        if self.solo.is_by_hand() && game.is_under_way() {
            countdown::render(self.timer, self.cx.now, row_of(news, 1), buf, theme);
        }
        if !self.solo.is_by_hand() {
            spots.push((ball, Spot::Key(KeyCode::Char(' '))));
        }
        self.flourish.at(self.cx.now, ball, theme).render(body, buf);
        spots
    }

    /// A ticket's place, and what it has won or still needs, in so much `room`.
    fn title(&self, id: Id, room: usize) -> Span<'static> {
        let (game, theme, face) = (self.solo.game(), &self.cx.theme, id.face());
        let has_just_won =
            |award: &Award| award.ticket == Some(id) && award.call == game.calls().len();
        let verdict = self
            .solo
            .prize()
            .map(|prize| prize.judge(&face.places(), game.calls()));
        let (status, style) = match (self.solo.to_go(&face), verdict) {
            _ if game.awards().iter().any(has_just_won) => {
                ("BINGO!".to_owned(), theme.good.reversed())
            }
            (None, _) => return Span::raw(id.title()),
            // Naming the number would tell someone who marks by hand what they have overlooked.
            (Some(1), Some(Verdict::Incomplete { missing, .. })) if !self.solo.is_by_hand() => (
                format!("needs {}", joined(missing.iter(), " or ")),
                theme.warning,
            ),
            (Some(to_go), _) => (
                format!("{to_go} to go"),
                if to_go == 1 {
                    theme.warning
                } else {
                    Style::new()
                },
            ),
        };
        Span::styled(clipped(&format!("{} · {status}", id.title()), room), style)
    }

    /// The numbers that the ticket has `won` with stay lit.
    fn tile(&self, id: Id, number: u8, won: NumberSet) -> Tile {
        let (solo, theme) = (self.solo, &self.cx.theme);
        if !solo.is_by_hand() && !won.contains(number) {
            return Tile::daubed(number, solo.game().calls(), theme.strong, theme);
        }
        let has_cursor = usize::from(id.place()) == self.cursor.ticket + 1
            && self.cursor.number(solo.strip()) == Some(number);
        match (
            solo.marked().contains(number),
            has_cursor && solo.is_by_hand() && !solo.game().is_over(),
        ) {
            (true, true) => Tile::new(number, theme.marked.bold()).pointed(),
            (true, false) if won.contains(number) => Tile::new(number, theme.won).won(theme),
            (true, false) => Tile::new(number, theme.marked),
            (false, true) => Tile::new(number, theme.newest).between('[', ']'),
            (false, false) => Tile::new(number, theme.strong),
        }
    }

    fn render_ball(&self, area: Rect, buf: &mut Buffer) {
        match self.solo.game().calls().last() {
            Some(ball) => BigDigits::fit(&ball.to_string(), area.as_size()).render(area, buf),
            None => {
                Centred::new(Span::styled("Eyes down!", self.cx.theme.strong)).render(area, buf)
            }
        }
    }

    /// The last ball in words, or at the end how the player has done.
    fn caption(&self) -> Line<'static> {
        let (game, theme) = (self.solo.game(), &self.cx.theme);
        if game.is_over() {
            let (won, missed) = (self.solo.prizes_won(), self.solo.missed().len());
            let missed =
                (missed > 0).then(|| format!(" You missed {}.", counted(missed, "number")));
            let text = format!(
                "You won {won} of {} prizes.{}",
                game.prizes().listed().len(),
                missed.unwrap_or_default()
            );
            return Line::styled(text, if won > 0 { theme.good } else { theme.strong });
        }
        let words = game.calls().last().map(|&ball| {
            [
                Some(game.rules().call(ball)),
                Nicknames::default().of(ball, game.rules()),
            ]
        });
        Line::styled(
            joined(words.into_iter().flatten().flatten(), " · "),
            theme.accent,
        )
    }

    /// How many balls are out, those before the last, and their pace unless a countdown shows that.
    fn calls(&self, width: u16) -> Text<'static> {
        let (game, theme) = (self.solo.game(), &self.cx.theme);
        let (rules, calls) = (game.rules(), game.calls());
        let before = joined(
            calls.iter().rev().skip(1).take(usize::from(width - 2) / 3),
            " ",
        );
        let pace = self.timer.chosen_pace().filter(|_| !self.solo.is_by_hand());
        let pace = pace.map(|pace| match self.timer.is_running() || !game.has_begun() {
            true => Line::styled(format!("A ball every {} s", pace.seconds()), theme.faint),
            false => Line::styled(
                format!("Paused · {} s a ball", pace.seconds()),
                theme.strong,
            ),
        });
        Text::from_iter([
            Line::styled(
                format!("{} of {}", calls.len(), rules.last_ball()),
                theme.strong,
            ),
            Line::from(if before.is_empty() {
                before
            } else {
                format!("‹ {before}")
            }),
            pace.unwrap_or_default(),
        ])
    }

    /// Who has won a prize and at which call, or else whether it is being played for.
    fn prize_line(&self, prize: PrizeIndex, width: u16) -> Line<'static> {
        let (game, theme) = (self.solo.game(), &self.cx.theme);
        let (state, style) = match game.awards_of(prize).next() {
            Some(award) => {
                let (who, is_yours) = self.winners(prize);
                (
                    format!("call {}: {who}", award.call),
                    if is_yours { theme.good } else { Style::new() },
                )
            }
            None if game.playing_for().contains(&prize) => {
                let yours = self
                    .solo
                    .strip()
                    .iter()
                    .filter_map(|(_, face)| self.solo.to_go(face))
                    .min();
                match yours.zip(self.solo.room_to_go()) {
                    Some((yours, room)) => {
                        (format!("you need {yours}, the room {room}"), theme.accent)
                    }
                    None => ("comes first".to_owned(), theme.accent),
                }
            }
            None => (String::new(), theme.faint),
        };
        let line = format!("{:12}{state}", capitalised(&game.prizes()[prize]));
        Line::styled(clipped(&line, width.into()), style)
    }

    /// `you`, `strip 4` or `you and strip 4`, and whether the player is among them.
    fn winners(&self, prize: PrizeIndex) -> (String, bool) {
        let (yours, others): (Vec<_>, Vec<_>) = self
            .solo
            .game()
            .awards_of(prize)
            .partition(|award| self.solo.is_yours(award));
        let mut strips = Vec::from_iter(
            others
                .iter()
                .filter_map(|award| award.ticket.map(Id::strip)),
        );
        strips.dedup();
        let room = match strips[..] {
            [] => None,
            [strip] => Some(format!("strip {strip}")),
            _ => Some(format!("strips {}", joined(&strips, ", "))),
        };
        let you = (!yours.is_empty()).then(|| "you".to_owned());
        (
            joined(you.into_iter().chain(room), " and "),
            !yours.is_empty(),
        )
    }

    /// What has just happened, or at the end how the player's house compares with the odds.
    fn news(&self, width: u16) -> Vec<Line<'static>> {
        let (game, theme) = (self.solo.game(), &self.cx.theme);
        if let Some(number) = self.slip {
            return vec![Line::styled(
                format!("{number} has not been called."),
                theme.bad,
            )];
        }
        if game.is_over() {
            let (call, chance) = self.solo.first_house();
            let came = if call <= game.calls().len() {
                "came to you"
            } else {
                "would have come"
            };
            // The chance is that of a strip having a full ticket by that call.
            let when = match chance {
                ..0.1 => "very early",
                ..0.35 => "early",
                ..0.65 => "usual",
                ..0.9 => "late",
                _ => "very late",
            };
            let words = format!("A full ticket {came} at call {call}, which is {when}.");
            return vec![Line::default(), Line::from(words)];
        }
        match game.awards().last() {
            // The news of a prize stays for a few balls, so that quick keys do not wipe it unread.
            Some(award) if game.calls().len() < award.call + 4 => {
                let (title, (who, is_yours)) = (
                    capitalised(&game.prizes()[award.prize]),
                    self.winners(award.prize),
                );
                let (text, style) = if is_yours {
                    (format!(" BINGO! {title} for {who}! "), theme.good)
                } else {
                    (format!(" {title} goes to {who}. "), theme.warning)
                };
                vec![Span::styled(text, style.reversed()).into()]
            }
            _ if game.has_begun() => Vec::new(),
            _ if self.solo.is_by_hand() => wrapped(
                &format!(
                    "Mark each number yourself, by click or cursor. A ball comes every {} s, and the room claims when the next is due.",
                    self.timer.chosen_pace().map_or(0.0, Pace::seconds)
                ),
                width,
                Style::new(),
            ),
            _ => wrapped(
                &format!(
                    "Beat the room's {RIVALS} strips to each prize. The balls come by themselves, and stop at each."
                ),
                width,
                Style::new(),
            ),
        }
    }
}
