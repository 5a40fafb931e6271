//! Short decorations. They are drawn last and only on empty space, so they hide
//! nothing, and no key waits for them.

use std::f32::consts::TAU;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::widgets::Widget;

use crate::tui::theme::Theme;

#[derive(Clone, Copy, Debug, Default)]
pub enum Flourish {
    #[default]
    None,
    /// Sparks fly from a ball drawn at this time.
    Sparks(Instant),
    /// Confetti falls for a win at this time.
    Confetti(Instant),
    /// The same, but over in time for the next game.
    Win(Instant),
}

impl Flourish {
    /// How far it has got, from 0 to 1, while it lasts.
    pub fn progress(self, now: Instant, theme: &Theme) -> Option<f32> {
        let (began, seconds) = match self {
            Self::None => return None,
            Self::Sparks(began) => (began, 0.3),
            Self::Confetti(began) => (began, 1.5),
            Self::Win(began) => (began, 0.9),
        };
        let progress = now.saturating_duration_since(began).as_secs_f32() / seconds;
        (theme.motion && progress < 1.0).then_some(progress)
    }

    pub fn next_frame(self, now: Instant, theme: &Theme) -> Option<Instant> {
        self.progress(now, theme)
            .map(|_| now + Duration::from_millis(40))
    }

    /// How it looks `now`. Sparks stay within `ball`, and confetti has the whole area.
    pub fn at(self, now: Instant, ball: Rect, theme: &Theme) -> Option<Particles<'_>> {
        let sparks_within = matches!(self, Self::Sparks(_)).then_some(ball);
        Some(Particles {
            progress: self.progress(now, theme)?,
            sparks_within,
            theme,
        })
    }
}

/// One frame of a flourish.
pub struct Particles<'a> {
    progress: f32,
    sparks_within: Option<Rect>,
    theme: &'a Theme,
}

impl Widget for Particles<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self {
            progress,
            sparks_within,
            theme,
        } = self;
        if let Some(ball) = sparks_within {
            for piece in 0..20 {
                let [angle, reach, _] = quirks(piece);
                let (sin, cos) = (angle * TAU).sin_cos();
                let point = [cos, sin]
                    .map(|towards| 0.5 + towards * (0.36 + 0.2 * progress + 0.06 * reach));
                scatter(
                    if progress < 0.5 { '*' } else { '·' },
                    theme.festive[piece % 5],
                    point,
                    ball,
                    buf,
                );
            }
            return;
        }
        for piece in 0..area.area() as usize / 12 {
            let [across, down, speed] = quirks(piece);
            let sway = 0.01 * (progress * 9.0 + speed * TAU).sin();
            let point = [across + sway, down - 1.0 + progress * (2.0 + speed)];
            scatter(
                ['*', '•', '+'][piece % 3],
                theme.festive[piece % 5],
                point,
                area,
                buf,
            );
        }
    }
}

/// Three numbers from 0 to 1 that are the same in every frame, so that a `piece` keeps its path.
fn quirks(piece: usize) -> [f32; 3] {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(piece);
    [0, 16, 32].map(|shift| f32::from((hash >> shift) as u16) / 65_536.0)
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
        buf[(x, y)]
            .set_char(symbol)
            .set_style(Style::reset().patch(style));
    }
}
