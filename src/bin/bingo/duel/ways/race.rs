//! Race: the balls come by themselves, faster and faster, and the players mark their own cards.

use std::time::{Duration, Instant};

use bingo::NumberSet;

use crate::duel::moves::Refusal;
use crate::duel::options::RacePace;
use crate::duel::seat::Seat;
use crate::duel::ways::clock::Clock;
use crate::pace::Pace;

/// What a wrong mark costs.
const FREEZE: Duration = Duration::from_secs(2);

/// All its times are those of its clock, which stands still while the race is paused.
#[derive(Clone, Debug, PartialEq)]
pub struct Race {
    pub clock: Clock,
    /// The time between the first two balls.
    pace: Pace,
    /// The time from the last ball to the next.
    pub gap: Pace,
    pub last_ball_at: Option<Duration>,
    /// When each ball was called, apart from those of an earlier sitting.
    calls: Vec<(u8, Duration)>,
    pub marks: [NumberSet; 2],
    /// How long after its call each player made each mark.
    pub reactions: [Vec<Duration>; 2],
    /// Each player's last wrong mark, and when it was made.
    pub slips: [Option<(u8, Duration)>; 2],
    pub held: Option<HeldMark>,
    /// The time of the last ball or mark. A race that an earlier release began has none.
    pub elapsed: Option<Duration>,
}

/// A mark that would win, and waits until one made at the same moment at the other computer could have come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeldMark {
    pub seat: Seat,
    pub number: u8,
    pub made_at: Duration,
    pub due_at: Duration,
}

impl Race {
    pub fn new(pace: RacePace) -> Self {
        Self {
            clock: Clock::default(),
            pace: pace.get(),
            gap: pace.get(),
            last_ball_at: None,
            calls: Vec::new(),
            marks: Default::default(),
            reactions: Default::default(),
            slips: [None; 2],
            held: None,
            elapsed: Some(Duration::ZERO),
        }
    }

    pub const fn gap(&self) -> Pace {
        self.gap
    }

    /// How long it has run, up to its last ball or mark.
    pub const fn elapsed(&self) -> Option<Duration> {
        self.elapsed
    }

    pub const fn set_pace(&mut self, pace: RacePace) {
        (self.pace, self.gap) = (pace.get(), pace.get());
    }

    /// The first ball comes as soon as the clock runs.
    pub fn next_ball_at(&self) -> Duration {
        self.last_ball_at
            .map_or(Duration::ZERO, |last| last + self.gap.duration())
    }

    /// When the `ball` was called, unless that was in an earlier sitting.
    pub fn time_of(&self, ball: u8) -> Option<Duration> {
        let call = self.calls.iter().find(|&&(called, _)| called == ball);
        call.map(|&(_, at)| at)
    }

    /// The number that a player marked wrongly, while they are frozen for it.
    pub fn frozen_for(&self, seat: Seat, now: Instant) -> Option<u8> {
        let (number, at) = self.slips[seat]?;
        (self.clock.time(now) < at + FREEZE).then_some(number)
    }

    /// The median time from a call to a player's mark, which one overlooked ball does not spoil.
    pub fn reaction_time(&self, seat: Seat) -> Option<Duration> {
        let mut times = self.reactions[seat].clone();
        times.sort_unstable();
        let last = times.len().checked_sub(1)?;
        Some((times[last / 2] + times[last.div_ceil(2)]) / 2)
    }

    /// Each gap between balls is a tenth shorter than the last, down to a quarter of the first.
    pub fn call(&mut self, ball: u8, now: Instant) {
        let time = self.clock.time(now);
        if self.last_ball_at.replace(time).is_some() {
            self.gap = Pace::new((self.gap.milliseconds * 9 / 10).max(self.pace.milliseconds / 4));
        }
        self.calls.push((ball, time));
        self.elapsed = self.elapsed.and(Some(time));
    }

    /// Refuses a mark in a pause or a freeze, and one that is made already.
    pub fn check_may_mark(&self, seat: Seat, number: u8, now: Instant) -> Result<(), Refusal> {
        let is_free = self.clock.is_running(now) && self.frozen_for(seat, now).is_none();
        let is_new =
            !self.marks[seat].contains(number) && self.held.is_none_or(|held| held.seat != seat);
        (is_free && is_new).then_some(()).ok_or(Refusal::CannotMark)
    }

    /// A player marks a `number` that has been called. The mark was `made_at` this time of the race.
    pub fn mark(&mut self, seat: Seat, number: u8, made_at: Duration) {
        self.marks[seat] = self.marks[seat].with(number);
        let reaction = self.time_of(number).map(|at| made_at.saturating_sub(at));
        self.reactions[seat].extend(reaction);
        self.elapsed = self.elapsed.map(|elapsed| elapsed.max(made_at));
    }
}
