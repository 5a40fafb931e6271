//! How both boards draw the balls: a cell for each, and the last calls.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::scene::Scene;
use crate::text::joined;
use crate::tui::widgets::grid::Shape;
use crate::tui::widgets::text::Centred;
use crate::tui::widgets::tile::{Fit, Tile};

/// The board's cell for `ball`, lit if it has been called. Lit cells are styled so as not to run together.
pub fn board_cell(scene: Scene, ball: u8, [row, column]: [usize; 2], shape: Shape) -> Tile {
    let (calls, theme) = (scene.game().calls(), scene.theme);
    let (is_newest, is_called) = (calls.last() == Some(&ball), calls.contains(&ball));
    let has_blocks = shape.cell.width >= 9;
    match (is_newest, is_called) {
        (_, false) => Tile::new(ball, theme.faint).fit(Fit::Small),
        (true, _) if has_blocks && shape.cell.height < 4 => {
            Tile::new(ball, theme.strong).fit(Fit::Large).pointed()
        }
        (true, _) if has_blocks => Tile::new(ball, theme.newest).fit(Fit::Large),
        // Large digits are as near to their neighbours as to each other, so each number has a colour unlike those around it.
        (false, _) if has_blocks => {
            Tile::new(ball, [theme.accent, theme.warning][(row + column) % 2]).fit(Fit::Large)
        }
        (true, _) if shape.cell.width < 4 => Tile::new(ball, theme.newest).fit(Fit::Snug),
        (false, _) if !shape.ruled => Tile::new(ball, theme.marked_rows[row % 2]).fit(Fit::Snug),
        _ => Tile::daubed(ball, calls, theme.faint, theme),
    }
}

/// Draws the last calls, newest first, in large digits if there is room.
pub fn render_last_calls(scene: Scene, area: Rect, buf: &mut Buffer) {
    const LABEL: &str = " Last calls ";
    let (calls, theme) = (scene.game().calls().iter().rev(), scene.theme);
    let [label, balls] = if area.height > 3 {
        area.layout(&Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
        ]))
    } else {
        area.layout(&Layout::horizontal([
            Constraint::Length(LABEL.len() as u16),
            Constraint::Fill(1),
        ]))
    };
    Centred::new(LABEL).render(label, buf);
    if balls.height < 3 {
        let calls = calls
            .take(usize::from(balls.width / 4))
            .map(|ball| format!("{ball:>3}"));
        return Span::styled(joined(calls, " "), theme.strong).render(balls, buf);
    }
    let across = balls.width / 10;
    for (index, ball) in (0..across * (balls.height / 3)).zip(calls) {
        let left = balls.x + (balls.width - across * 10) / 2;
        let tile = Rect::new(
            left + index % across * 10,
            balls.y + index / across * 3,
            9,
            3,
        );
        Tile::new(
            ball,
            if index == 0 {
                theme.accent
            } else {
                Style::new()
            },
        )
        .fit(Fit::Large)
        .render(tile, buf);
    }
}
