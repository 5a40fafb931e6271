//! Prizes as pictures.

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::grid::{Grid, Shape};
use super::tile::Tile;
use crate::prizes::listed::Listed;
use crate::prizes::target::Target;
use crate::text::{capitalised, centred};
use crate::tickets::HallRules;
use crate::tui::theme::Theme;

/// The first way of each of `prizes` under its name, side by side in so many `columns`.
pub fn gallery(prizes: &[Listed], columns: u16, theme: &Theme) -> Text<'static> {
    const NARROWEST: usize = 12;
    let room = usize::from(columns) / NARROWEST;
    // If not all fit, the last place tells how many more there are.
    let shown = if prizes.len() > room {
        &prizes[..room - 1]
    } else {
        prizes
    };
    let width = usize::from(columns) / prizes.len().clamp(1, room);
    let mut lines = Vec::new();
    for listed in shown {
        let rows = small(listed.prize.targets()[0], listed.prize.rules());
        lines.resize(1 + rows.len(), Line::default());
        lines[0].push_span(Span::styled(
            centred(&capitalised(listed), width - 1) + " ",
            theme.strong,
        ));
        for (line, row) in lines[1..].iter_mut().zip(rows) {
            line.push_span(Span::styled(centred(&row, width), theme.accent.not_bold()));
        }
    }
    if let Some(names) = lines.first_mut().filter(|_| shown.len() < prizes.len()) {
        names.push_span(format!(" and {} more", prizes.len() - shown.len()));
    }
    lines.into()
}

/// The rows of one way to win, ten columns wide at most.
pub fn small(target: Target, rules: HallRules) -> Vec<String> {
    // Nine columns fit only if they are narrow.
    let cells = |row: String| {
        if row.len() > 5 {
            row.replace('x', "█")
        } else {
            row.chars().map(wide_cell).collect()
        }
    };
    target
        .drawing(rules)
        .into_iter()
        .map(|row| cells(row).replace('.', "·"))
        .collect()
}

fn wide_cell(cell: char) -> String {
    if cell == 'x' {
        "██".to_owned()
    } else {
        format!("{cell} ")
    }
}

/// One way to win on a 5x5 card.
pub fn pattern(target: Target, shape: Shape, theme: &Theme) -> Grid<'static> {
    let rows = target.drawing(HallRules::SeventyFive);
    let tile = |row: usize, column: usize| match rows[row].as_bytes()[column] {
        b'x' => Tile::new("", theme.marked),
        b'*' => Tile::new("*", Style::new()),
        _ => Tile::new(" ·", theme.faint),
    };
    Grid::new(shape, Size::new(5, 5), tile).border(theme.faint)
}
