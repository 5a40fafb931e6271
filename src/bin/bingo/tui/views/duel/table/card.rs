//! One player's card at the table: how each cell looks, and the line under it.
//!
//! Each meaning has one look. A marked cell is filled, `»23«` is the newest ball or a racer's
//! cursor, `*23*` would win, `+23+` would after the chosen ball, and `!23!` was never marked.

use bingo::{NumberSet, Pattern};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::BorderType;

use super::controls::seat_with_cursor;
use super::{OFFER_FRAMES, TableScreen};
use crate::duel::options::{Opponent, Way};
use crate::duel::seat::Seat;
use crate::duel::told::{either, patterns, winning_numbers};
use crate::duel::ways::five_lines;
use crate::text::{clipped, counted};
use crate::tui::spots::Spots;
use crate::tui::views::duel::after::result;
use crate::tui::views::duel::player_card::PlayerCard;
use crate::tui::views::duel::ways::cursor::Cursor;
use crate::tui::widgets::grid::Shape;
use crate::tui::widgets::tile::Tile;

/// What is worked out once for a card, and not for each of its cells.
struct Facts {
    marked: NumberSet,
    whole_lines: Vec<Pattern>,
    /// The numbers of those lines, and of whatever else has won.
    won: NumberSet,
    needs: NumberSet,
    /// What it would need, besides, once the chosen ball was called.
    would_need: NumberSet,
    /// The numbers that were called and never marked, once a race is lost.
    overlooked: NumberSet,
    cursor: Option<Cursor>,
}

impl TableScreen<'_> {
    pub fn render_card(&self, seat: Seat, shape: Shape, area: Rect, buf: &mut Buffer) -> Spots {
        let (round, theme, facts) = (self.round, &self.cx.theme, self.facts(seat));
        let is_five_lines = round.way() == Way::FiveLines;
        PlayerCard {
            name: self.name_line(seat, area.width),
            shape,
            colour: theme.players[seat],
            tile: &|row, column| self.tile(seat, Cursor([row, column]), &facts),
            lit_letters: is_five_lines.then(|| round.lines(seat)),
            whole_lines: &facts.whole_lines,
            near_lines: &self.lines_to_finish(seat),
            frames: &self.frames(seat, facts.cursor),
            theme,
        }
        .render(seat, area, buf)
    }

    fn name_line(&self, seat: Seat, width: u16) -> Line<'static> {
        let (table, colour) = (self.table, self.cx.theme.players[seat].bold());
        let you = if table.options.has_guest() && table.is_own(seat) {
            " (you)"
        } else {
            ""
        };
        let name = clipped(
            table.names[seat].as_str(),
            usize::from(width) - 4 - you.len(),
        ) + you;
        if self.turn == Some(seat) {
            Span::styled(format!("» {name} «"), colour.reversed()).into()
        } else {
            Span::styled(name, colour).into()
        }
    }

    fn facts(&self, seat: Seat) -> Facts {
        let (round, marked) = (self.round, self.round.shown_marked(seat));
        let card =
            round.cards()[seat].filter(|_| self.table.prize.is_none() && self.race().is_none());
        let whole_lines = card
            .map(|card| five_lines::whole(&card, marked))
            .unwrap_or_default();
        let in_lines = card
            .iter()
            .flat_map(|card| whole_lines.iter().map(|line| line.numbers(card)));
        let in_wins = round.wins(seat).into_iter().map(|goal| goal.numbers);
        let gives_hints = !self.is_over && round.race().is_none();
        let has_lost = self.is_over && !round.winners()[seat];
        Facts {
            marked,
            won: in_lines
                .chain(in_wins)
                .fold(NumberSet::EMPTY, |all, numbers| all | numbers),
            whole_lines,
            needs: if gives_hints {
                round.needs(seat)
            } else {
                NumberSet::EMPTY
            },
            would_need: round
                .offer()
                .and(self.chosen())
                .map_or(NumberSet::EMPTY, |ball| round.new_needs(seat, ball)),
            overlooked: if has_lost {
                round.unmarked(seat)
            } else {
                NumberSet::EMPTY
            },
            cursor: self.cursor(seat),
        }
    }

    fn cursor(&self, seat: Seat) -> Option<Cursor> {
        let is_racing = self.race().is_some() && !self.is_hidden() && self.table.is_own(seat);
        let is_calling = seat_with_cursor(self.table, self.round) == Some(seat);
        (is_racing || is_calling).then_some(self.controls.cursors[seat])
    }

    /// The number that Enter would call in Five lines, if it is one that this `seat` may call.
    pub fn number_to_call(&self, seat: Seat) -> Option<u8> {
        let cursor = self.cursor(seat).filter(|_| self.round.race().is_none())?;
        let number = self.controls.caller.number(self.round, seat, cursor)?;
        self.round
            .check_is_callable(seat, number)
            .is_ok()
            .then_some(number)
    }

    /// The lines that would be whole with that number.
    pub fn lines_to_finish(&self, seat: Seat) -> Vec<Pattern> {
        let (Some(card), Some(number)) = (self.round.cards()[seat], self.number_to_call(seat))
        else {
            return Vec::new();
        };
        let mut lines = five_lines::whole(&card, self.round.called().with(number));
        lines.retain(|line| line.numbers(&card).contains(number));
        lines
    }

    /// The cursor, or the balls of an offer, each in the frame that it has between the cards.
    fn frames(&self, seat: Seat, cursor: Option<Cursor>) -> Vec<([usize; 2], BorderType)> {
        let balls = match (self.round.offer(), self.chosen()) {
            (None, _) => return Vec::from_iter(cursor.map(|cursor| (cursor.0, BorderType::Thick))),
            (Some(_), Some(ball)) => vec![(ball, BorderType::Thick)],
            (Some(offer), None) => offer.balls().into_iter().zip(OFFER_FRAMES).collect(),
        };
        let placed = |(ball, frame)| Some((Cursor::on(ball, self.round, seat)?.0, frame));
        balls.into_iter().filter_map(placed).collect()
    }

    fn tile(&self, seat: Seat, cell: Cursor, facts: &Facts) -> Tile {
        let (round, theme) = (self.round, &self.cx.theme);
        if self.is_hidden() || round.cards()[seat].is_none() {
            return Tile::new(if self.is_hidden() { "" } else { "??" }, theme.faint);
        }
        let number = cell.number(round, seat);
        let is_marked = number == 0 || facts.marked.contains(number);
        let tile = |style: Style| match (round.way(), number) {
            (Way::Classic, _) if is_marked => Tile::new(0, style),
            (_, 0) => Tile::new("FREE", style),
            _ => Tile::new(number, style),
        };
        let usual = tile(
            match (
                is_marked,
                self.table.prize.is_none() || round.counts(seat, number),
            ) {
                (true, _) => theme.players[seat].reversed(),
                (false, true) => theme.strong,
                // A number that no way to win has is faint, which shows the shape of the prize.
                (false, false) => theme.faint,
            },
        );
        if let Some(race) = self.race() {
            return match race.frozen_for(seat, self.cx.now) {
                _ if facts.cursor != Some(cell) || number == 0 => usual,
                Some(_) => tile(theme.bad.reversed()).between('×', '×'),
                None => usual.pointed(),
            };
        }
        let is_won = facts.won.contains(number)
            || facts
                .whole_lines
                .iter()
                .any(|line| line.covers(cell.0[0], cell.0[1]));
        // While there is an offer, the newest mark would compete with it for the eye.
        let is_newest = is_marked && round.offer().is_none() && self.shown_ball() == Some(number);
        match (is_won, is_newest) {
            (true, true) => tile(theme.won).pointed(),
            (true, false) if number == 0 && round.way() != Way::Classic => tile(theme.won),
            (true, false) => tile(theme.won).won(theme),
            (false, true) => tile(theme.newest).pointed(),
            _ if facts.overlooked.contains(number) => tile(theme.bad).between('!', '!'),
            _ if facts.needs.contains(number) => tile(theme.lit).between('*', '*'),
            _ if facts.would_need.contains(number) => {
                tile(theme.players[seat].bold()).between('+', '+')
            }
            _ => usual,
        }
    }

    /// The line under a card: what it has won with, what it needs, or its player's keys.
    pub fn standing(&self, seat: Seat) -> Line<'static> {
        let (round, theme) = (self.round, &self.cx.theme);
        if let Some(race) = self.race() {
            return match race.frozen_for(seat, self.cx.now) {
                Some(number) => Line::styled(format!("Frozen: {number} is not called"), theme.bad),
                None => self.keys_of(seat),
            };
        }
        // A called number that a racer did not mark was not needed, but overlooked.
        let needs = round.needs(seat) - round.called();
        match &winning_numbers(round, seat)[..] {
            [] if round.way() == Way::FiveLines => Line::from(counted(round.lines(seat), "line")),
            [] if needs.is_empty() || round.is_won_with(seat, round.called()) => Line::default(),
            [] if self.is_over => Line::from(format!("needed {}", either(needs))),
            [] => Line::styled(
                format!("needs {}", either(needs)),
                theme.players[seat].bold(),
            ),
            [numbers] if numbers.len() <= result::UNDER_A_CARD => {
                Line::styled(numbers.clone(), theme.good)
            }
            // The foot has room for more numbers.
            _ => Line::styled(patterns(round, seat), theme.good),
        }
    }

    fn keys_of(&self, seat: Seat) -> Line<'static> {
        let (moves, mark) = match (seat, self.table.options.opponent) {
            (Seat::One, Opponent::Here) => ("wasd/zqsd", "Space"),
            (Seat::Two, Opponent::Here) => ("←↑↓→", "Enter"),
            _ if self.table.is_own(seat) => ("←↑↓→", "Space"),
            _ => return Line::default(),
        };
        let key = |keys| Span::styled(keys, self.cx.theme.players[seat].bold());
        Line::from(vec![
            key(moves),
            " move  ".into(),
            key(mark),
            " mark".into(),
        ])
    }
}
