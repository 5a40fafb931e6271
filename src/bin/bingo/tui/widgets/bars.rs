//! The top line, the bottom line, and a bar that fills.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{LineGauge, Widget};

use super::text::side_by_side;
use crate::text::clipped;
use crate::tui::keys::Legend;
use crate::tui::spots::{Spot, Spots};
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
    pub fn render(self, area: Rect, buf: &mut Buffer) -> Spots {
        let area = area.inner(Margin::new(1, 0));
        let common = KeyLine::new(self.common, self.theme);
        // If not all fit, the view's last keys are left out, but never the way back.
        let mut own = self.own.to_vec();
        while KeyLine::new(&own, self.theme).width() + 2 + common.width() > area.width.into()
            && let Some(last) = own.iter().rposition(|legend| legend.keys != "Esc")
        {
            own.remove(last);
        }
        let right = Rect {
            x: area.right().saturating_sub(common.width() as u16),
            ..area
        };
        [
            KeyLine::new(&own, self.theme).render(area, buf),
            common.render(right.intersection(area), buf),
        ]
        .concat()
    }
}

/// Keys and their hints in a row. A click on one presses it.
struct KeyLine(Vec<(Span<'static>, Option<KeyCode>)>);

impl KeyLine {
    fn new(legends: &[Legend], theme: &Theme) -> Self {
        let mut parts = Vec::new();
        for legend in legends.iter().filter(|legend| !legend.hint.is_empty()) {
            parts.extend((!parts.is_empty()).then(|| (Span::raw("  "), None)));
            // In a name such as `←→` each sign is its own key, and the hint stands for the last.
            let mut code = legend.code;
            for sign in legend.keys.chars() {
                code = legend.code.and(code_of(sign).or(code));
                parts.push((Span::styled(sign.to_string(), theme.accent), code));
            }
            parts.push((Span::raw(format!(" {}", legend.hint)), code));
        }
        Self(parts)
    }

    fn width(&self) -> usize {
        self.0.iter().map(|(span, _)| span.width()).sum()
    }

    fn render(self, area: Rect, buf: &mut Buffer) -> Spots {
        let (spans, codes): (Vec<_>, Vec<_>) = self.0.into_iter().unzip();
        let places = side_by_side(spans, area, buf).into_iter().zip(codes);
        places
            .filter_map(|(place, code)| Some((place, Spot::Key(code?))))
            .collect()
    }
}

const fn code_of(sign: char) -> Option<KeyCode> {
    match sign {
        '←' => Some(KeyCode::Left),
        '→' => Some(KeyCode::Right),
        '↑' => Some(KeyCode::Up),
        '↓' => Some(KeyCode::Down),
        '+' | '-' => Some(KeyCode::Char(sign)),
        _ => None,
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
