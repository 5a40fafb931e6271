//! Calling the balls on a timer.

use std::time::{Duration, Instant};

use crate::pace::Pace;

/// The paces that `+` and `-` step through, in milliseconds.
const PACES: [u32; 17] = [
    250, 500, 1_000, 2_000, 3_000, 4_000, 5_000, 6_000, 7_000, 8_000, 10_000, 12_000, 15_000,
    20_000, 30_000, 45_000, 60_000,
];
/// The paces under a second are too quick for anyone who has to mark a ticket.
const PACES_FOR_MARKING: &[u32] = PACES.split_at(2).1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimerState {
    /// Any ball is drawn by hand.
    Off,
    /// The timer was running, and the room is waiting for it.
    Paused,
    /// The wait for the next ball began at this time.
    Running { since: Instant },
    /// A claim holds the balls up. Unlike a pause, this is not the host's doing, and ends without them.
    Held { until: Instant },
}

pub struct Timer {
    pace: Pace,
    steps: &'static [u32],
    state: TimerState,
    /// Whether the host has used auto-calling. Until then, the screen does not show its pace.
    is_used: bool,
}

impl Timer {
    pub fn new(pace: Option<Pace>) -> Self {
        Self {
            pace: pace.unwrap_or(Pace::new(6_000)),
            steps: PACES_FOR_MARKING,
            state: TimerState::Off,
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

    pub const fn pace(&self) -> Pace {
        self.pace
    }

    pub const fn state(&self) -> TimerState {
        self.state
    }

    /// The time between balls, or `None` if the host has never used auto-calling.
    pub fn chosen_pace(&self) -> Option<Pace> {
        self.is_used.then_some(self.pace)
    }

    pub const fn is_running(&self) -> bool {
        matches!(self.state, TimerState::Running { .. })
    }

    /// Starts the wait for the next ball afresh.
    pub const fn run(&mut self, now: Instant) {
        (self.state, self.is_used) = (TimerState::Running { since: now }, true);
    }

    pub const fn pause(&mut self) {
        if !matches!(self.state, TimerState::Off) {
            self.state = TimerState::Paused;
        }
    }

    /// For a game that was on the timer when the program ended.
    pub const fn resume_paused(&mut self) {
        self.state = TimerState::Paused;
    }

    pub const fn turn_off(&mut self) {
        self.state = TimerState::Off;
    }

    pub const fn hold(&mut self, until: Instant) {
        self.state = TimerState::Held { until };
    }

    pub const fn held_until(&self) -> Option<Instant> {
        match self.state {
            TimerState::Held { until } => Some(until),
            TimerState::Off | TimerState::Paused | TimerState::Running { .. } => None,
        }
    }

    pub fn faster(&mut self) {
        (self.pace, self.is_used) = (self.pace.faster(self.steps), true);
    }

    pub fn slower(&mut self) {
        (self.pace, self.is_used) = (self.pace.slower(self.steps), true);
    }

    /// The time to the next ball, while the timer runs.
    pub fn left(&self, now: Instant) -> Option<Duration> {
        let TimerState::Running { since } = self.state else {
            return None;
        };
        Some((since + self.pace.duration()).saturating_duration_since(now))
    }

    /// The same as a countdown shows it.
    pub fn seconds_left(&self, now: Instant) -> Option<u32> {
        Some(self.left(now)?.as_secs_f64().ceil() as u32)
    }

    pub fn is_due(&self, now: Instant) -> bool {
        self.left(now) == Some(Duration::ZERO)
    }

    /// When the countdown next shows another second.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let held = self.held_until().filter(|&until| until > now);
        let left = self.left(now).or(held.map(|until| until - now))?;
        let whole_seconds =
            Duration::from_secs(left.saturating_sub(Duration::from_nanos(1)).as_secs());
        Some(now + (left - whole_seconds))
    }
}
