//! The top line, the bottom line, and a bar that fills.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{LineGauge, Widget};

use crate::text::clipped;
use crate::tui::keys::Legend;
use crate::tui::theme::Theme;

/// The top line: a view's title, and its status at the right.
pub struct Heading<'a> {
    title: String,
    status: String,
    theme: &'a Theme,
}

impl<'a> Heading<'a> {
    pub fn new(title: impl Into<String>, status: impl Into<String>, theme: &'a Theme) -> Self {
        Self {
            title: title.into(),
            status: status.into(),
            theme,
        }
    }
}

impl Widget for Heading<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let area = area.inner(Margin::new(1, 0));
        let title = Line::from(vec![
            Span::styled("BINGO", self.theme.accent),
            Span::styled(" · ", self.theme.faint),
            Span::styled(self.title, self.theme.strong),
        ]);
        let room = usize::from(area.width).saturating_sub(title.width() + 2);
        title.render(area, buf);
        Line::from(clipped(&self.status, room))
            .right_aligned()
            .render(area, buf);
    }
}

/// The bottom line: a view's own keys at the left, and the common ones at the right.
pub struct Hints<'a> {
    pub own: &'a [Legend],
    pub common: &'a [Legend],
    pub theme: &'a Theme,
}

impl Hints<'_> {
    fn line(&self, legends: &[Legend]) -> Line<'static> {
        let mut line = Line::default();
        for legend in legends.iter().filter(|legend| !legend.hint.is_empty()) {
            if !line.spans.is_empty() {
                line.push_span("  ");
            }
            line.push_span(Span::styled(legend.keys, self.theme.accent));
            line.push_span(format!(" {}", legend.hint));
        }
        line
    }

    fn width(&self) -> usize {
        self.line(self.own).width() + 2 + self.line(self.common).width()
    }
}

impl Widget for Hints<'_> {
    fn render(mut self, area: Rect, buf: &mut Buffer) {
        let area = area.inner(Margin::new(1, 0));
        // If not all fit, Esc is the first to be left out, and then the view's last keys.
        if self.width() > area.width.into() && self.common.len() > 2 {
            self.common = &self.common[1..];
        }
        while self.width() > area.width.into()
            && let Some((_, rest)) = self.own.split_last()
        {
            self.own = rest;
        }
        self.line(self.own).render(area, buf);
        self.line(self.common).right_aligned().render(area, buf);
    }
}

/// A `label`, and then a bar with a `share` of it filled.
pub fn gauge<'a>(label: impl Into<Line<'a>>, share: f64, style: Style) -> LineGauge<'a> {
    LineGauge::default()
        .label(label)
        .ratio(share.clamp(0.0, 1.0))
        .filled_symbol("█")
        .unfilled_symbol("░")
        .filled_style(style)
        .unfilled_style(style)
}
