//! The top line, the bottom line, and a bar that fills.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::text::clipped;
use crate::tui::keys::Legend;
use crate::tui::view::{Context, Legends};

/// A row of the screen, less a column at each side.
const fn row(y: u16, cx: &Context) -> Rect {
    Rect::new(1, y, cx.size.width.saturating_sub(2), 1)
}

pub fn heading([title, status]: [String; 2], buf: &mut Buffer, cx: &Context) {
    if title.is_empty() {
        return;
    }
    let row = row(0, cx);
    let title = Line::from(vec![
        Span::styled("BINGO", cx.theme.accent),
        Span::styled(" · ", cx.theme.faint),
        Span::styled(title, cx.theme.strong),
    ]);
    let room = usize::from(row.width).saturating_sub(title.width() + 2);
    title.render(row, buf);
    Line::from(clipped(&status, room)).right_aligned().render(row, buf);
}

/// The view's keys at the left, and those that work everywhere at the right.
/// Where not all fit, the first of the latter goes, then the last of the former.
pub fn hints(legends: &Legends, buf: &mut Buffer, cx: &Context) {
    let row = row(cx.size.height.saturating_sub(1), cx);
    let line = |legends: &[Legend]| -> Line {
        let hinted = legends.iter().filter(|legend| !legend.hint.is_empty());
        let spans = hinted.flat_map(|legend| {
            [
                Span::raw("  "),
                Span::styled(legend.keys, cx.theme.accent),
                Span::raw(format!(" {}", legend.hint)),
            ]
        });
        spans.skip(1).collect()
    };
    let overflows =
        |left: &[Legend], right: &[Legend]| line(left).width() + 2 + line(right).width() > row.width.into();
    let (mut left, mut right) = (&legends.own[..], &legends.everywhere[..]);
    if let [_, rest @ ..] = right
        && rest.len() > 1
        && overflows(left, right)
    {
        right = rest;
    }
    while let [rest @ .., _] = left
        && overflows(left, right)
    {
        left = rest;
    }
    line(left).render(row, buf);
    line(right).right_aligned().render(row, buf);
}

/// A bar of `width` with a `share` of it filled.
pub fn gauge(share: f64, width: u16) -> String {
    let filled = (share.clamp(0.0, 1.0) * f64::from(width)).round() as usize;
    "█".repeat(filled) + &"░".repeat(usize::from(width) - filled)
}
