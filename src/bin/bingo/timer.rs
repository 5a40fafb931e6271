//! Calling the balls on a timer.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::pace::Pace;
use crate::tui::theme::Theme;
use crate::tui::widgets::bars::gauge;

/// The paces that `+` and `-` step through, in milliseconds.
const PACES: [u32; 17] = [
    250, 500, 1_000, 2_000, 3_000, 4_000, 5_000, 6_000, 7_000, 8_000, 10_000, 12_000, 15_000,
    20_000, 30_000, 45_000, 60_000,
];
/// The paces under a second are too quick for anyone who has to mark a ticket.
const PACES_FOR_MARKING: &[u32] = PACES.split_at(2).1;

pub struct Auto {
    pace: Pace,
    steps: &'static [u32],
    /// When the wait for the next ball began, or `None` while auto-calling is paused.
    since: Option<Instant>,
    /// While a claim holds the timer up, the time when it may go on by itself.
    held_until: Option<Instant>,
    /// Whether the host has used auto-calling. Until then, the screen does not show its pace.
    is_used: bool,
}

impl Auto {
    pub fn new(pace: Option<Pace>) -> Self {
        Self {
            pace: pace.unwrap_or(Pace::new(6_000)),
            steps: PACES_FOR_MARKING,
            since: None,
            held_until: None,
            is_used: pace.is_some(),
        }
    }

    /// For someone who only watches.
    pub fn for_watching() -> Self {
        Self {
            steps: &PACES,
            ..Self::new(Some(Pace::new(1_000)))
        }
    }

    /// The time between balls, or `None` if the host has never used auto-calling.
    pub fn pace(&self) -> Option<Pace> {
        self.is_used.then_some(self.pace)
    }

    pub const fn is_running(&self) -> bool {
        self.since.is_some()
    }

    /// Starts the wait for the next ball afresh.
    pub const fn run(&mut self, now: Instant) {
        (self.since, self.held_until, self.is_used) = (Some(now), None, true);
    }

    pub const fn pause(&mut self) {
        (self.since, self.held_until) = (None, None);
    }

    /// Stops the timer for a claim. Unlike a pause, a hold is not the host's doing, and ends without them.
    pub const fn hold(&mut self, until: Instant) {
        (self.since, self.held_until) = (None, Some(until));
    }

    pub const fn held_until(&self) -> Option<Instant> {
        self.held_until
    }

    pub fn faster(&mut self) {
        (self.pace, self.is_used) = (self.pace.faster(self.steps), true);
    }

    pub fn slower(&mut self) {
        (self.pace, self.is_used) = (self.pace.slower(self.steps), true);
    }

    fn left(&self, now: Instant) -> Option<Duration> {
        Some((self.since? + self.pace.duration()).saturating_duration_since(now))
    }

    pub fn is_due(&self, now: Instant) -> bool {
        self.left(now) == Some(Duration::ZERO)
    }

    /// When the countdown next shows another second.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let held = self.held_until.filter(|&until| until > now);
        let left = self.left(now).or(held.map(|until| until - now))?;
        let whole_seconds =
            Duration::from_secs(left.saturating_sub(Duration::from_nanos(1)).as_secs());
        Some(now + (left - whole_seconds))
    }

    /// Draws one row that shows the time to the next ball.
    pub fn render(&self, now: Instant, area: Rect, buf: &mut Buffer, theme: &Theme) {
        const BAR: usize = 13;
        let pace = self.pace.seconds();
        let Some(left) = self.left(now).map(|left| left.as_secs_f64().ceil()) else {
            let state = if self.held_until.is_some() {
                "waits for claims"
            } else {
                "paused"
            };
            return Line::from(format!("Auto-call {state} (every {pace} s)"))
                .centered()
                .render(area, buf);
        };
        let label = Span::styled(format!("Next ball in {left} s"), theme.strong);
        let after = Span::raw(format!(" every {pace} s"));
        let widths = [label.width() + BAR, after.width()].map(|width| width as u16);
        let [bar, right] = area.layout(&Layout::horizontal(widths).flex(Flex::Center));
        gauge(label, left / pace, theme.accent).render(bar, buf);
        after.render(right, buf);
    }
}
