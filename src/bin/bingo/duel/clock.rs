//! The clock of a game that is marked by hand: when the next ball comes, and who is frozen.

use std::time::{Duration, Instant};

use crate::pace::Pace;

/// What a wrong mark costs.
const FREEZE: Duration = Duration::from_secs(2);

/// All its times are those of the race, which stand still while it is paused.
#[derive(Default)]
pub struct Race {
    /// The time of the race when it was last paused.
    paused_at: Duration,
    running_since: Option<Instant>,
    last_ball_at: Option<Duration>,
    /// Each player's last wrong mark, and when it was made.
    slips: [Option<(u8, Duration)>; 2],
}

impl Race {
    pub fn time(&self, now: Instant) -> Duration {
        self.paused_at
            + self
                .running_since
                .map_or(Duration::ZERO, |since| now.saturating_duration_since(since))
    }

    /// When the race will have reached `time`, unless it is paused.
    pub fn when(&self, time: Duration) -> Option<Instant> {
        Some(self.running_since? + time.saturating_sub(self.paused_at))
    }

    pub const fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub fn run(&mut self, now: Instant) {
        self.running_since.get_or_insert(now);
    }

    pub fn pause(&mut self, now: Instant) {
        self.paused_at = self.time(now);
        self.running_since = None;
    }

    /// The first ball comes as soon as the race starts.
    pub fn next_ball_at(&self, pace: Pace) -> Duration {
        self.last_ball_at
            .map_or(Duration::ZERO, |last| last + pace.duration())
    }

    pub(super) const fn note_ball(&mut self, time: Duration) {
        self.last_ball_at = Some(time);
    }

    pub(super) fn note_slip(&mut self, player: usize, number: u8, now: Instant) {
        self.slips[player] = Some((number, self.time(now)));
    }

    /// The number that `player` marked wrongly, while they are frozen for it.
    pub fn frozen_for(&self, player: usize, now: Instant) -> Option<u8> {
        let (number, at) = self.slips[player]?;
        (self.time(now) < at + FREEZE).then_some(number)
    }
}
