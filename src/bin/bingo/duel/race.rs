//! Race: the balls come by themselves, faster and faster, and the players mark their own cards.

use std::time::{Duration, Instant};

use bingo::NumberSet;

use super::clock::Clock;
use super::computer::racer::Racer;
use super::options::COMPUTER;
use crate::pace::Pace;

/// What a wrong mark costs.
const FREEZE: Duration = Duration::from_secs(2);

/// All its times are those of its clock, which stands still while the race is paused.
pub struct Race {
    pub clock: Clock,
    /// The time between the first two balls.
    pace: Pace,
    /// The time from the last ball to the next.
    pub(super) gap: Pace,
    last_ball_at: Option<Duration>,
    /// When each ball was called, apart from those of an earlier sitting.
    calls: Vec<(u8, Duration)>,
    pub(super) marks: [NumberSet; 2],
    /// How long after its call each player made each mark.
    pub(super) reactions: [Vec<Duration>; 2],
    /// Each player's last wrong mark, and when it was made.
    slips: [Option<(u8, Duration)>; 2],
    computer: Option<Racer>,
}

impl Race {
    pub(super) fn new(pace: Pace, computer: Option<Racer>) -> Self {
        Self {
            clock: Clock::default(),
            pace,
            gap: pace,
            last_ball_at: None,
            calls: Vec::new(),
            marks: Default::default(),
            reactions: Default::default(),
            slips: [None; 2],
            computer,
        }
    }

    /// Takes up a race that already has balls out, some of which the computer has `yet_to_mark`.
    pub(super) fn resume(&mut self, yet_to_mark: impl Iterator<Item = u8>) {
        self.last_ball_at = Some(Duration::ZERO);
        if let Some(computer) = &mut self.computer {
            yet_to_mark.for_each(|ball| computer.hear(ball, true, Duration::ZERO));
        }
    }

    pub const fn gap(&self) -> Pace {
        self.gap
    }

    pub(super) const fn set_pace(&mut self, pace: Pace) {
        (self.pace, self.gap) = (pace, pace);
    }

    /// The first ball comes as soon as the clock runs.
    pub fn next_ball_at(&self) -> Duration {
        self.last_ball_at
            .map_or(Duration::ZERO, |last| last + self.gap.duration())
    }

    /// The number that `player` marked wrongly, while they are frozen for it.
    pub fn frozen_for(&self, player: usize, now: Instant) -> Option<u8> {
        let (number, at) = self.slips[player]?;
        (self.clock.time(now) < at + FREEZE).then_some(number)
    }

    /// The median time from a call to the `player`'s mark, which one overlooked ball does not spoil.
    pub fn reaction_time(&self, player: usize) -> Option<Duration> {
        let mut times = self.reactions[player].clone();
        times.sort_unstable();
        let last = times.len().checked_sub(1)?;
        Some((times[last / 2] + times[last.div_ceil(2)]) / 2)
    }

    /// Each gap between balls is a tenth shorter than the last, down to a quarter of the first.
    pub(super) fn call(&mut self, ball: u8, is_on_computers_card: bool, now: Instant) {
        let time = self.clock.time(now);
        if self.last_ball_at.replace(time).is_some() {
            self.gap = Pace::new((self.gap.milliseconds * 9 / 10).max(self.pace.milliseconds / 4));
        }
        self.calls.push((ball, time));
        if let Some(computer) = &mut self.computer {
            computer.hear(ball, is_on_computers_card, time);
        }
    }

    /// A player marks a `number` of their card, or is frozen because it is not among those `called`.
    pub(super) fn mark(&mut self, player: usize, number: u8, called: NumberSet, now: Instant) {
        let may_mark = self.clock.is_running(now) && self.frozen_for(player, now).is_none();
        if !may_mark || self.marks[player].contains(number) {
            return;
        }
        let time = self.clock.time(now);
        if !called.contains(number) {
            self.slips[player] = Some((number, time));
            return;
        }
        self.marks[player] = self.marks[player].with(number);
        let call = self.calls.iter().find(|&&(ball, _)| ball == number);
        self.reactions[player].extend(call.map(|&(_, at)| time.saturating_sub(at)));
    }

    pub(super) fn computers_next_mark_at(&self) -> Option<Duration> {
        self.computer.as_ref()?.next_mark_at()
    }

    /// Makes the computer's next mark if that is due, and says whether it was.
    pub(super) fn let_computer_mark(&mut self, called: NumberSet, now: Instant) -> bool {
        let time = self.clock.time(now);
        let number = self
            .computer
            .as_mut()
            .and_then(|computer| computer.mark_by(time));
        number
            .inspect(|&number| self.mark(COMPUTER, number, called, now))
            .is_some()
    }
}
