//! Drawing a form: the card, what to do beside it, and the free numbers under it.

use bingo::{Cell, Rules};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Offset, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::form::{Form, Slip};
use crate::duel::name::Name;
use crate::duel::options::Options;
use crate::duel::seat::Seat;
use crate::duel::told::ranges;
use crate::duel::ways::Way;
use crate::formats::card::CELLS;
use crate::tui::views::duel::player_card::{PlayerCard, card_shape};
use crate::tui::views::duel::widgets::{BallRows, balls_size};

use crate::text::{capitalised, clipped, joined, printable, sentence};
use crate::tui::spots::{Spot, Spots};
use crate::tui::theme::Theme;
use crate::tui::widgets::bars::gauge;
use crate::tui::widgets::grid::{ColumnLabels, Shape};
use crate::tui::widgets::text::{row_of, wrapped};
use crate::tui::widgets::tile::Tile;

const PANEL: u16 = 40;

pub struct FormScreen<'a> {
    pub form: &'a Form,
    pub seat: Seat,
    pub name: &'a Name,
    pub options: Options,
    /// Whose last card can be brought back.
    pub last_card_of: Option<&'a Name>,
    pub warning: Option<String>,
    /// The card is handed in, and waits for the other player's.
    pub is_ready: bool,
    /// Where the player at the other computer has got to.
    pub other_player: Option<String>,
    pub theme: &'a Theme,
}

impl FormScreen<'_> {
    pub fn render(self, area: Rect, buf: &mut Buffer) -> Spots {
        let Self {
            form, seat, theme, ..
        } = self;
        let rules = form.draft.rules();
        // With only one card to show, even the smallest window has room for what is typed.
        let shape = Some(card_shape(self.options.way, rules, false, area))
            .filter(|shape| shape.cell.width >= 6)
            .unwrap_or(Shape::ruled(6, 1));
        let card = shape.size(5, 5);
        let heights = [card.height + 2, 2, 1, balls_size(rules, area.width).height];
        let [top, _, label, free] = area.layout(&Layout::vertical(heights).flex(Flex::Center));
        let [left, right] = top.layout(
            &Layout::horizontal([card.width, PANEL])
                .spacing(2)
                .flex(Flex::Center),
        );

        let colour = theme.players[seat];
        let tile = |row, column| match Cell::new(row, column) {
            Some(cell) => self.tile(cell, shape.cell.width),
            None if self.options.way.nature().marks_with_zero => Tile::zero(theme.faint),
            None => Tile::new("FREE", theme.faint),
        };
        let mut spots = PlayerCard {
            name: self.name_line(left.width),
            shape,
            colour,
            tile: &tile,
            lit_letters: None,
            lit: theme.won,
            whole_lines: &[],
            near_lines: &[],
            frames: &[],
            theme,
        }
        .render(seat, left, buf);
        spots.push((row_of(left, 0), Spot::Key(KeyCode::Char('e'))));
        let first_offer = row_of(right, 2);
        if form.is_untouched() {
            spots.push((first_offer, Spot::Key(KeyCode::Char('f'))));
        } else if form.draft.card().is_some() {
            spots.push((first_offer, Spot::Key(KeyCode::Enter)));
        }
        if rules == Rules::SeventyFive {
            let labels = rules
                .columns()
                .map(|range| Span::raw(format!("{}-{}", range.start(), range.end())));
            ColumnLabels::new(shape, labels).render(row_of(left, left.height), buf);
        }
        self.options_line().render(row_of(right, 0), buf);
        // The panel starts level with the grid.
        self.render_panel(right.offset(Offset::new(0, 2)), buf);

        if form.draft.card().is_some() && form.entry.is_empty() {
            return spots;
        }
        Line::from("Still free").centered().render(label, buf);
        let taken = form.draft.numbers();
        let tile = |ball| {
            if taken.contains(ball) {
                Tile::new("··", theme.faint)
            } else {
                Tile::new(ball, Style::new())
            }
        };
        BallRows {
            rules,
            tile: &tile,
            theme,
        }
        .render(free, buf);
        spots
    }

    /// The name, underlined like a field, and the key that edits it.
    fn name_line(&self, width: u16) -> Line<'static> {
        let hint = [
            Span::raw("  "),
            Span::styled("e", self.theme.accent),
            Span::raw(" edit name"),
        ];
        let room = usize::from(width).saturating_sub(hint.iter().map(Span::width).sum());
        let name = Span::styled(
            clipped(self.name.as_str(), room),
            self.theme.players[self.seat].bold().underlined(),
        );
        [name].into_iter().chain(hint).collect()
    }

    /// The options, if they are not those of the plain game.
    fn options_line(&self) -> Line<'static> {
        let Options { first_to, way, .. } = self.options;
        let parts = [
            (way != Way::Classic).then(|| way.title().to_owned()),
            first_to.map(|wins| format!("first to {wins}")),
            self.options
                .computer()
                .map(|level| format!("{} computer", level.title().to_lowercase())),
        ];
        Line::from(capitalised(joined(parts.into_iter().flatten(), ", ")))
    }

    fn tile(&self, cell: Cell, width: u16) -> Tile {
        let Self { form, theme, .. } = self;
        let number = form
            .draft
            .get(cell)
            .map(|number| number.to_string())
            .unwrap_or_default();
        if form.clash == Some(cell) {
            Tile::new(number, theme.bad.reversed()).between('!', '!')
        } else if cell != form.cursor || form.is_past_the_end || self.is_ready {
            match form.slips.iter().any(|slip| slip.cell == cell) {
                true => Tile::new(number, theme.warning).between('?', '?'),
                false => Tile::new(number, theme.strong),
            }
        } else if form.entry.is_empty() {
            Tile::new(number, theme.players[self.seat].bold().reversed()).pointed()
        } else {
            Tile::new(
                clipped(&printable(&form.entry), (width - 2).into()),
                theme.newest,
            )
            .pointed()
        }
    }

    /// What to do next, with the quickest way first.
    fn task(&self) -> Vec<Line<'static>> {
        let Self { form, theme, .. } = self;
        let offer = |key: &str, words: &str| {
            Line::from(vec![
                Span::styled(format!(" {key} "), theme.marked.bold()),
                Span::styled(format!(" {words}"), theme.strong),
            ])
        };
        let numbers = match form.draft.rules() {
            Rules::SeventyFive => format!("{CELLS} different numbers, each in its column's range"),
            rules => ranges(rules),
        };
        if self.is_ready {
            vec![
                Line::styled("You are ready.", theme.good),
                Line::from("Press b to change your card."),
            ]
        } else if form.draft.card().is_some() {
            vec![
                offer("Enter", "Play this card"),
                Line::default(),
                Line::from("Or press r for another, or type over it."),
            ]
        } else if form.is_untouched() {
            let cards = if self.options.has_guest() || self.seat == Seat::Two {
                "a random card"
            } else {
                "random cards"
            };
            let own = wrapped(
                &format!("Or make your own card: type {numbers}."),
                PANEL,
                Style::new(),
            );
            [
                vec![
                    offer("f", &format!("Play now, on {cards}")),
                    Line::default(),
                ],
                own,
            ]
            .concat()
        } else {
            wrapped(&format!("Type {numbers}."), PANEL, theme.strong)
        }
    }

    fn render_panel(&self, area: Rect, buf: &mut Buffer) {
        use Constraint::{Fill, Length};
        let Self { form, theme, .. } = self;
        let task = Text::from(self.task());
        let [top, progress, rest] = area.layout(
            &Layout::vertical([Length(task.height() as u16), Length(1), Fill(1)]).spacing(1),
        );
        task.render(top, buf);

        let entered = form.draft.numbers().len();
        let label = Span::styled(
            format!("{:15}", format!("{entered} of {CELLS} filled")),
            theme.strong,
        );
        let share = entered as f64 / CELLS as f64;
        gauge(label, share, theme.players[self.seat]).render(progress, buf);

        let mut lines = Vec::new();
        if let Some(Slip { cell, cause }) = form.slip_to_mend() {
            lines.push(Line::styled(sentence(cause), theme.bad));
            if *cell == form.cursor && form.draft.get(*cell).is_none() {
                lines.push(Line::from("Type another number for this cell."));
            } else {
                lines.push(Line::styled(format!("That was at {cell}."), theme.bad));
                lines.push(Line::from(vec![
                    "If later numbers have slid back, ".into(),
                    Span::styled("+", theme.accent),
                    " opens a gap there.".into(),
                ]));
            }
        } else if entered < CELLS {
            lines.push(Line::from(
                "Press Space after each number, or paste a card. r fills the rest at random.",
            ));
        }
        lines.extend(
            self.other_player
                .as_deref()
                .map(|words| Line::styled(words, theme.players[self.seat.other()].bold())),
        );
        let notice = form.notice.lines(PANEL, theme);
        if !notice.is_empty() {
            lines.extend(notice);
        } else if let Some(warning) = &self.warning {
            lines.push(Line::styled(warning.as_str(), theme.warning));
        } else if let Some(name) = self.last_card_of {
            let offer = format!(" brings back the last card of {}.", name.short());
            lines.push(Line::from(vec![
                Span::styled("l", theme.accent),
                offer.into(),
            ]));
        }
        Paragraph::new(lines)
            .wrap(Wrap { trim: true })
            .render(rest, buf);
    }
}
