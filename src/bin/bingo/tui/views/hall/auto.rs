//! Calling the balls on a timer.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::tui::theme::Theme;
use crate::tui::widgets::bars::gauge;

/// The paces that `+` and `-` step through.
const PACES: [u64; 15] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 45, 60];

pub struct Auto {
    pace: Duration,
    /// When the wait for the next ball began, unless it is paused.
    since: Option<Instant>,
    /// A host who never asks for it is never shown it.
    is_used: bool,
}

impl Auto {
    pub fn new(pace: Option<Duration>) -> Self {
        Self {
            pace: pace.unwrap_or(Duration::from_secs(6)),
            since: None,
            is_used: pace.is_some(),
        }
    }

    /// The time between balls, once the host has used it.
    pub fn pace(&self) -> Option<Duration> {
        self.is_used.then_some(self.pace)
    }

    pub const fn is_running(&self) -> bool {
        self.since.is_some()
    }

    /// Starts the wait for the next ball afresh.
    pub const fn run(&mut self, now: Instant) {
        (self.since, self.is_used) = (Some(now), true);
    }

    pub const fn pause(&mut self) {
        self.since = None;
    }

    pub fn faster(&mut self) {
        self.is_used = true;
        self.pace = PACES
            .map(Duration::from_secs)
            .into_iter()
            .rfind(|&pace| pace < self.pace)
            .unwrap_or(self.pace);
    }

    pub fn slower(&mut self) {
        self.is_used = true;
        self.pace = PACES
            .map(Duration::from_secs)
            .into_iter()
            .find(|&pace| pace > self.pace)
            .unwrap_or(self.pace);
    }

    fn left(&self, now: Instant) -> Option<Duration> {
        Some((self.since? + self.pace).saturating_duration_since(now))
    }

    pub fn is_due(&self, now: Instant) -> bool {
        self.left(now) == Some(Duration::ZERO)
    }

    /// When the countdown next shows another second.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let left = self.left(now)?;
        let whole_seconds =
            Duration::from_secs(left.saturating_sub(Duration::from_nanos(1)).as_secs());
        Some(now + (left - whole_seconds))
    }

    pub fn countdown<'a>(&self, now: Instant, theme: &'a Theme) -> Countdown<'a> {
        Countdown {
            pace: self.pace,
            left: self.left(now),
            theme,
        }
    }
}

/// One row that shows the time to the next ball.
pub struct Countdown<'a> {
    pace: Duration,
    /// There is none while it is paused.
    left: Option<Duration>,
    theme: &'a Theme,
}

impl Widget for Countdown<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        const BAR: usize = 13;
        let pace = self.pace.as_secs_f64();
        let Some(left) = self.left.map(|left| left.as_secs_f64().ceil()) else {
            return Line::from(format!("Auto-call paused (every {pace} s)"))
                .centered()
                .render(area, buf);
        };
        let label = Span::styled(format!("Next ball in {left} s"), self.theme.strong);
        let after = Span::raw(format!(" every {pace} s"));
        let widths = [label.width() + BAR, after.width()].map(|width| width as u16);
        let [bar, right] = area.layout(&Layout::horizontal(widths).flex(Flex::Center));
        gauge(label, left / pace, self.theme.accent).render(bar, buf);
        after.render(right, buf);
    }
}
