//! The time of a game that can be paused, and that starts or goes on after a count of three.

use std::time::{Duration, Instant};

const COUNTDOWN: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time that the clock showed when it was last paused.
    paused_at: Duration,
    /// When the countdown ends, or ended. There is none while the clock is paused.
    runs_from: Option<Instant>,
}

impl Clock {
    /// A clock that shows `time` now. Unless it is paused, it `starts_in` so long.
    pub fn set(time: Duration, starts_in: Option<Duration>, now: Instant) -> Self {
        Self {
            paused_at: time,
            runs_from: starts_in.map(|wait| now + wait.min(COUNTDOWN)),
        }
    }

    pub const fn paused(time: Duration) -> Self {
        Self {
            paused_at: time,
            runs_from: None,
        }
    }

    /// What is left of the countdown, unless the clock is paused.
    pub fn starts_in(&self, now: Instant) -> Option<Duration> {
        Some(self.runs_from?.saturating_duration_since(now))
    }

    pub fn time(&self, now: Instant) -> Duration {
        let since = self
            .runs_from
            .map(|from| now.saturating_duration_since(from));
        self.paused_at + since.unwrap_or_default()
    }

    /// When the clock will show `time`, unless it is paused.
    pub fn when(&self, time: Duration) -> Option<Instant> {
        Some(self.runs_from? + time.saturating_sub(self.paused_at))
    }

    pub const fn is_paused(&self) -> bool {
        self.runs_from.is_none()
    }

    /// Whether the clock is neither paused nor counting down.
    pub fn is_running(&self, now: Instant) -> bool {
        self.runs_from.is_some_and(|from| from <= now)
    }

    /// 3, 2 or 1, during the countdown.
    pub fn countdown(&self, now: Instant) -> Option<u8> {
        let left = self.starts_in(now)?;
        (!left.is_zero()).then(|| left.as_secs_f32().ceil() as u8)
    }

    pub fn start(&mut self, now: Instant) {
        self.runs_from.get_or_insert(now + COUNTDOWN);
    }

    pub fn pause(&mut self, now: Instant) {
        self.paused_at = self.time(now);
        self.runs_from = None;
    }
}
