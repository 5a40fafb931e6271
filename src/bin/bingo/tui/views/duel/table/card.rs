//! One player's card at the table: how each cell looks, and the line under it.
//!
//! Each meaning has one look. A marked cell is filled, `»23«` is the newest ball, `[23]` a racer's
//! cursor, `*23*` would win, `+23+` would after the chosen ball, and `!23!` was never marked.

use bingo::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Widget};

use super::TableScreen;
use crate::duel::seat::Seat;
use crate::duel::told::cells::{Meaning, ShownCard, ShownCell};
use crate::duel::told::how_near;
use crate::duel::told::result::{patterns, winning_numbers};
use crate::text::clipped;
use crate::tui::spots::Spots;
use crate::tui::views::duel::after::result;
use crate::tui::views::duel::player_card::PlayerCard;
use crate::tui::views::duel::ways::Overlay;
use crate::tui::views::duel::ways::cursor::Cursor;
use crate::tui::widgets::grid::Shape;
use crate::tui::widgets::tile::Tile;

/// Leaves only a `share` of the winning cells lit, in the order in which they are read.
fn light_in_turn(card: &mut ShownCard, share: f32) {
    let cells = card.cells.iter_mut().flatten();
    let won = Vec::from_iter(cells.filter(|cell| cell.meaning == Meaning::Won));
    let lit = (share * won.len() as f32).ceil() as usize;
    for cell in won.into_iter().skip(lit) {
        cell.meaning = Meaning::Marked;
    }
    card.whole_lines.clear();
}

impl TableScreen<'_> {
    pub fn render_card(
        &self,
        seat: Seat,
        shape: Shape,
        overlay: &Overlay,
        area: Rect,
        buf: &mut Buffer,
    ) -> Spots {
        let (round, theme) = (self.round, &self.cx.theme);
        let mut told = ShownCard::of(self.table, round, seat);
        if let Some(share) = self
            .controls
            .share_lit(self.cx)
            .filter(|_| !round.has_lost(seat))
        {
            light_in_turn(&mut told, share);
        }
        let lit = if round.has_lost(seat) {
            theme.players[seat].reversed()
        } else {
            theme.won
        };
        let tile = |row: usize, column: usize| {
            self.tile(
                seat,
                told.cells[row][column],
                Cursor([row, column]),
                overlay,
            )
        };
        PlayerCard {
            name: self.name_line(seat, area.width),
            shape,
            colour: theme.players[seat],
            tile: &tile,
            lit_letters: round.way().nature().counts_lines.then(|| round.lines(seat)),
            lit,
            whole_lines: &told.whole_lines,
            near_lines: &overlay.near_lines,
            frames: &overlay.frames,
            theme,
        }
        .render(seat, area, buf)
    }

    /// All that is known of a hidden card: whose it is, and how many letters it has lit.
    pub fn render_hidden(&self, seat: Seat, area: Rect, buf: &mut Buffer) {
        let theme = &self.cx.theme;
        let letter = |(index, letter)| {
            let is_lit = index < self.round.lines(seat);
            Span::styled(
                format!(" {letter} "),
                if is_lit { theme.won } else { theme.faint },
            )
        };
        let [top, _, panel] = area.layout(&Layout::vertical([1, 1, 7]));
        // A long name may reach out to the left, above the ball.
        let name = self.name_line(seat, 2 * area.width);
        let width = area.width.max(name.width() as u16);
        name.centered().render(
            Rect {
                x: top.right() - width,
                width,
                ..top
            },
            buf,
        );
        let lines = [
            Line::default(),
            Line::from_iter(Rules::LETTERS.into_iter().enumerate().map(letter)),
            Line::default(),
            self.standing(seat),
        ];
        let border = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(theme.players[seat])
            .title_bottom(Line::from(" card hidden ").centered());
        Text::from_iter(lines)
            .centered()
            .render(border.inner(panel), buf);
        border.render(panel, buf);
    }

    fn name_line(&self, seat: Seat, width: u16) -> Line<'static> {
        let (table, colour) = (self.table, self.cx.theme.players[seat].bold());
        let you = if table.options.has_guest() && table.is_own(seat) {
            " (you)"
        } else {
            ""
        };
        let name = clipped(
            table.record_names()[seat].as_str(),
            usize::from(width) - 4 - you.len(),
        ) + you;
        if self.round.turn() == Some(seat) {
            Span::styled(format!("» {name} «"), colour.reversed()).into()
        } else {
            Span::styled(name, colour).into()
        }
    }

    fn tile(&self, seat: Seat, cell: ShownCell, place: Cursor, overlay: &Overlay) -> Tile {
        let theme = &self.cx.theme;
        let tile = |style| match cell.face {
            None => Tile::new("FREE", style),
            Some(0) => Tile::zero(style),
            Some(face) => Tile::new(face, style),
        };
        let usual = match cell.meaning {
            Meaning::Hidden => Tile::default(),
            Meaning::Won if cell.is_newest => tile(theme.won).pointed(),
            Meaning::Won if cell.face.is_none() => tile(theme.won),
            Meaning::Won => tile(theme.won).won(theme),
            Meaning::Marked if cell.is_newest => tile(theme.newest).pointed(),
            Meaning::Marked => tile(theme.players[seat].reversed()),
            Meaning::Overlooked => tile(theme.bad).between('!', '!'),
            Meaning::WouldWin => tile(theme.lit).between('*', '*'),
            _ if overlay.would_need.contains(cell.number) => {
                tile(theme.players[seat].bold()).between('+', '+')
            }
            // A faint number shows the shape of the prize.
            Meaning::Useless => tile(theme.faint),
            Meaning::Unmarked => tile(theme.strong),
        };
        match overlay
            .racer
            .filter(|&(cursor, _)| cursor == place && cell.number != 0)
        {
            Some((_, true)) => tile(theme.bad.reversed()).between('×', '×'),
            Some((_, false)) => usual.between('[', ']'),
            None => usual,
        }
    }

    /// The line under a card: what it has won with, or how near it is.
    pub fn standing(&self, seat: Seat) -> Line<'static> {
        let (round, theme) = (self.round, &self.cx.theme);
        let near = how_near(round, seat).unwrap_or_default();
        match &winning_numbers(round, seat)[..] {
            [] if round.is_over() || round.way().nature().counts_lines => Line::from(near),
            [] => Line::styled(near, theme.players[seat].bold()),
            [numbers] if numbers.len() <= result::UNDER_A_CARD => {
                Line::styled(numbers.clone(), theme.good)
            }
            _ => Line::styled(patterns(round, seat), theme.good),
        }
    }
}
