//! Short decorations. They are drawn last and only on empty space, so they hide
//! nothing, and no key waits for them.

use std::f32::consts::TAU;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use crate::tui::view::Context;

#[derive(Clone, Copy, Debug, Default)]
pub enum Flourish {
    #[default]
    None,
    /// Sparks fly from a ball drawn at this time.
    Sparks(Instant),
    /// Confetti falls for a win at this time.
    Confetti(Instant),
}

impl Flourish {
    /// How far it has got, from 0 to 1, while it lasts.
    fn progress(self, cx: &Context) -> Option<f32> {
        let (began, seconds) = match self {
            Self::None => return None,
            Self::Sparks(began) => (began, 0.3),
            Self::Confetti(began) => (began, 1.5),
        };
        Some(cx.now.saturating_duration_since(began).as_secs_f32() / seconds)
            .filter(|&progress| cx.motion && progress < 1.0)
    }

    pub fn wake(self, cx: &Context) -> Option<Instant> {
        self.progress(cx).map(|_| cx.now + Duration::from_millis(40))
    }

    /// Sparks stay within `ball`; confetti has the whole view.
    pub fn render(self, ball: Rect, buf: &mut Buffer, cx: &Context) {
        let Some(progress) = self.progress(cx) else {
            return;
        };
        let is_confetti = matches!(self, Self::Confetti(_));
        let (area, pieces) = if is_confetti { (cx.body(), cx.body().area() / 12) } else { (ball, 20) };
        for piece in 0..pieces as usize {
            // Each piece keeps its own path from frame to frame, because its hash does.
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(piece);
            let [a, b, c] = [0, 16, 32].map(|shift| f32::from((hash >> shift) as u16) / 65_536.0);
            let [x, y] = if is_confetti {
                [a + 0.01 * (progress * 9.0 + c * TAU).sin(), b - 1.0 + progress * (2.0 + c)]
            } else {
                let (sin, cos) = (a * TAU).sin_cos();
                [cos, sin].map(|towards| 0.5 + towards * (0.36 + 0.2 * progress + 0.06 * b))
            };
            let symbol = if is_confetti {
                ['*', '•', '+'][piece % 3]
            } else if progress < 0.5 {
                '*'
            } else {
                '·'
            };
            scatter(symbol, cx.theme.festive[piece % 5], [x, y], area, buf);
        }
    }
}

/// Puts `symbol` at a point of `area`, measured from 0 to 1, if all round it is empty.
fn scatter(symbol: char, style: Style, point: [f32; 2], area: Rect, buf: &mut Buffer) {
    if !point.iter().all(|share| (0.0..1.0).contains(share)) {
        return;
    }
    let x = area.x + (point[0] * f32::from(area.width)) as u16;
    let y = area.y + (point[1] * f32::from(area.height)) as u16;
    let is_empty = |x: u16| {
        buf.cell((x, y))
            .is_some_and(|cell| cell.symbol() == " " && !cell.modifier.contains(Modifier::REVERSED))
    };
    if (x.saturating_sub(3)..=x.saturating_add(3)).all(is_empty) {
        buf[(x, y)].set_char(symbol).set_style(Style::reset().patch(style));
    }
}
