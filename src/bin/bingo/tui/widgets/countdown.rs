//! One row that shows the time to the next ball.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::bars::gauge;
use crate::timer::Timer;
use crate::tui::theme::Theme;

pub fn render(timer: &Timer, now: Instant, area: Rect, buf: &mut Buffer, theme: &Theme) {
    const BAR: usize = 13;
    let pace = timer.pace().seconds();
    let Some(left) = timer.seconds_left(now) else {
        let state = if timer.held_until().is_none() {
            "paused"
        } else {
            "waits for claims"
        };
        return Line::from(format!("Auto-call {state} (every {pace} s)"))
            .centered()
            .render(area, buf);
    };
    let label = Span::styled(format!("Next ball in {left} s"), theme.strong);
    let after = Span::raw(format!(" every {pace} s"));
    let widths = [label.width() + BAR, after.width()].map(|width| width as u16);
    let [bar, right] = area.layout(&Layout::horizontal(widths).flex(Flex::Center));
    gauge(label, f64::from(left) / pace, theme.accent).render(bar, buf);
    after.render(right, buf);
}
