//! Drawing a form: the card, what to do beside it, and the free numbers under it.

use bingo::Cell;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::form::Form;
use super::pieces;
use crate::duel::name::Name;
use crate::duel::wording::ranges;
use crate::formats::card::CELLS;
use crate::text::{clipped, printable};
use crate::tui::theme::Theme;
use crate::tui::view::Context;
use crate::tui::widgets::bars::gauge;
use crate::tui::widgets::grid::Tile;
use crate::tui::widgets::text::{self, centred_lines, wrapped};

const PANEL: u16 = 43;

pub fn render(form: &Form, player: usize, name: &Name, area: Rect, buf: &mut Buffer, cx: &Context) {
    let (theme, rules) = (&cx.theme, form.draft.rules());
    let shape = pieces::shape(rules, area);
    let card = shape.size(5, 5);
    let heights = [card.height + 2, 2, 1, pieces::balls_size(rules, area.width).height];
    let [top, under, label, free] =
        area.layout(&Layout::vertical(heights.map(Constraint::Length)).flex(Flex::Center));
    let [left, right] = top.layout(
        &Layout::horizontal([card.width, PANEL].map(Constraint::Length)).spacing(3).flex(Flex::Center),
    );

    let colour = theme.players[player];
    pieces::card(player, name, shape, left, buf, cx, |row, column| match Cell::new(row, column) {
        Some(cell) => tile(form, cell, shape.cell.width, colour, theme),
        None => Tile::new(0, theme.faint),
    });
    if rules.letter(*rules.range().start()).is_some() {
        let labels = rules.columns().map(|range| Span::raw(format!("{}-{}", range.start(), range.end())));
        shape.label_columns(labels, Rect { y: under.y, height: 1, ..left }, buf);
    }
    let from_the_grid = Rect { y: right.y + 2, height: right.height, ..right };
    text::lines(panel(form, colour, theme), from_the_grid, buf);

    centred_lines([Line::from("Still free")], label, buf);
    let taken = form.draft.numbers();
    pieces::balls(rules, free, buf, theme.strong, |ball| match taken.contains(ball) {
        true => Tile::new(" ·", theme.faint),
        false => Tile::new(ball, Style::new()),
    });
}

fn tile(form: &Form, cell: Cell, width: u16, colour: Style, theme: &Theme) -> Tile {
    let number = form.draft.get(cell).map(|number| number.to_string()).unwrap_or_default();
    if form.lit == Some(cell) {
        Tile { sides: Some(['!', '!']), ..Tile::new(number, theme.bad.reversed()) }
    } else if cell != form.cursor || form.parked {
        Tile::new(number, theme.strong)
    } else if form.entry.is_empty() {
        Tile::new(number, colour.bold().reversed()).pointed()
    } else {
        Tile::new(clipped(&printable(&form.entry), (width - 2).into()), theme.newest).pointed()
    }
}

fn panel(form: &Form, colour: Style, theme: &Theme) -> Vec<Line<'static>> {
    let entered = form.draft.numbers().len();
    let (advice, style) = match entered {
        CELLS => ("Press Enter to confirm this card.", theme.good),
        _ => (
            "Press Space after each number, or paste a whole card, or press r for a random one.",
            Style::new(),
        ),
    };
    let progress = Line::from(vec![
        Span::styled(gauge(entered as f64 / CELLS as f64, CELLS as u16), colour),
        Span::styled(format!(" {entered} of {CELLS} entered"), theme.strong),
    ]);
    let blank = || vec![Line::default()];
    [
        wrapped(&format!("Type {}.", ranges(form.draft.rules())), PANEL, theme.strong),
        blank(),
        vec![progress],
        blank(),
        wrapped(advice, PANEL, style),
        blank(),
        form.notice.lines(PANEL, theme),
    ]
    .concat()
}
