//! Race: the balls come by themselves, faster and faster, and the players mark their own cards.
//!
//! A guest hears each ball half a round trip late, and their mark takes the other half to come.
//! Only the mark that wins decides anything, so the inviter's is held back for one round trip.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use bingo::{NumberSet, Seed};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::clock::Clock;
use super::{Drum, Moment, Nature, USUAL_AIM};
use crate::duel::board::Board;
use crate::duel::goal::Goal;
use crate::duel::moves::{Move, Refusal};
use crate::duel::options::{GUEST, Level, RacePace};
use crate::duel::seat::Seat;
use crate::pace::Pace;

pub const NATURE: Nature = Nature {
    title: "Race",
    about: "Speed: mark your own card as the balls quicken",
    how_to_play: "The balls come by themselves. Mark your own card, and be the first.",
    aim: USUAL_AIM,
    step: "draw",
    check: |_, _| Ok(()),
    goals: Goal::usual,
    has_turns: false,
    has_clock: true,
    has_odds: false,
    hides_cards: false,
    deals_twins: true,
    gives_hints: false,
    counts_lines: false,
    marks_with_zero: false,
};

/// What a wrong mark costs.
const FREEZE: Duration = Duration::from_secs(2);
/// The guest answers the pings that time the link, so what they could gain by dawdling is capped.
const LONGEST_HOLD: Duration = Duration::from_millis(750);

/// Every time here is one of the race's clock, which stands still while the race is paused.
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
    /// The race has stopped partway, and has yet to count down to going on.
    pub is_stopped: bool,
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
    pub fn new(pace: RacePace, board: &mut Board) -> Self {
        board.marks = Some(Default::default());
        Self {
            clock: Clock::default(),
            pace: pace.get(),
            gap: pace.get(),
            last_ball_at: None,
            calls: Vec::new(),
            is_stopped: false,
            reactions: Default::default(),
            slips: [None; 2],
            held: None,
            elapsed: Some(Duration::ZERO),
        }
    }

    /// The first ball comes as soon as the clock runs.
    pub fn next_ball_at(&self) -> Duration {
        self.last_ball_at
            .map_or(Duration::ZERO, |last| last + self.gap.duration())
    }

    /// When the `ball` was called, unless that was in an earlier sitting.
    fn time_of(&self, ball: u8) -> Option<Duration> {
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

    pub fn shown_marked(&self, board: &Board, seat: Seat) -> NumberSet {
        let held = self
            .held
            .filter(|held| held.seat == seat && !board.is_won());
        board.marked(seat) | held.map(|held| held.number).into_iter().collect()
    }

    pub fn set_paused(&mut self, board: &Board, is_paused: bool, now: Instant) {
        if is_paused {
            self.clock.pause(now);
            self.is_stopped = board.draws() > 0;
        } else {
            self.clock.start(now);
        }
    }

    /// A race that has stopped leaves nothing that a player could study meanwhile.
    pub fn hide_if_stopped(&mut self, board: &mut Board) {
        if self.is_stopped {
            board.hide_all();
            (self.calls, self.slips, self.held) = Default::default();
        }
    }

    pub fn open_moves(&self, board: &Board, seat: Seat, now: Instant) -> Vec<Move> {
        if self.clock.is_paused() {
            return vec![Move::GoOn];
        }
        let numbers = board.numbers(seat).iter();
        let marks = numbers.filter(|&number| self.may_mark(board, seat, number, now));
        marks.map(Move::Mark).chain([Move::Pause]).collect()
    }

    pub fn apply(
        &mut self,
        board: &mut Board,
        seat: Seat,
        made: Move,
        moment: Moment,
    ) -> Result<(), Refusal> {
        match made {
            Move::SetPace(_) if board.draws() > 0 => return Err(Refusal::GameUnderWay),
            Move::SetPace(pace) => (self.pace, self.gap) = (pace.get(), pace.get()),
            Move::Mark(number) if !board.numbers(seat).contains(number) => {
                return Err(Refusal::NotOnCard(number));
            }
            Move::Mark(number) if !self.may_mark(board, seat, number, moment.now) => {
                return Err(Refusal::CannotMark);
            }
            Move::Mark(number) => self.try_mark(board, seat, number, moment),
            _ => return Err(Refusal::NotInThisGame),
        }
        Ok(())
    }

    pub fn next_tick(&self, board: &Board) -> Option<Instant> {
        let end_of_the_count = self.is_stopped.then_some(Duration::ZERO);
        let ball = board.has_balls_left().then(|| self.next_ball_at());
        let times = [end_of_the_count, self.held.map(|held| held.due_at), ball];
        self.clock.when(times.into_iter().flatten().min()?)
    }

    /// Ends the count, lets a held mark through or calls the next ball, whichever is due first.
    pub fn tick(&mut self, board: &mut Board, drum: &Drum, now: Instant) {
        let time = self.clock.time(now);
        if std::mem::take(&mut self.is_stopped) {
            return;
        }
        if let Some(held) = self.held.take_if(|held| held.due_at <= time) {
            self.mark(board, held.seat, held.number, held.made_at);
        } else if let Some(ball) = drum.draw(board) {
            // Each gap between balls is a tenth shorter than the last, down to a quarter of the first.
            if self.last_ball_at.replace(time).is_some() {
                self.gap =
                    Pace::new((self.gap.milliseconds * 9 / 10).max(self.pace.milliseconds / 4));
            }
            self.calls.push((ball, time));
            self.elapsed = self.elapsed.and(Some(time));
        }
    }

    /// No mark can be made in a pause or a freeze, or made twice.
    fn may_mark(&self, board: &Board, seat: Seat, number: u8, now: Instant) -> bool {
        self.clock.is_running(now)
            && self.frozen_for(seat, now).is_none()
            && !board.marked(seat).contains(number)
            && self.held.is_none_or(|held| held.seat != seat)
    }

    /// A player marks a `number` of their card, or is frozen because it has not been called.
    fn try_mark(&mut self, board: &mut Board, seat: Seat, number: u8, moment: Moment) {
        let (time, delay) = (
            self.clock.time(moment.now),
            moment.round_trip.unwrap_or_default().min(LONGEST_HOLD),
        );
        if !board.called().contains(number) {
            self.slips[seat] = Some((number, time));
        } else if seat == GUEST {
            self.mark(board, seat, number, time.saturating_sub(delay));
        } else if board.needs(seat).contains(number) && !delay.is_zero() {
            self.held = Some(HeldMark {
                seat,
                number,
                made_at: time,
                due_at: time + delay,
            });
        } else {
            self.mark(board, seat, number, time);
        }
    }

    fn mark(&mut self, board: &mut Board, seat: Seat, number: u8, made_at: Duration) {
        let marks = board.marks.get_or_insert_default();
        marks[seat] = marks[seat].with(number);
        let reaction = self.time_of(number).map(|at| made_at.saturating_sub(at));
        self.reactions[seat].extend(reaction);
        self.elapsed = self.elapsed.map(|elapsed| elapsed.max(made_at));
    }
}

/// The computer in a race. Like a person, it hears each ball as that is called, and sees to one at a time.
pub struct Racer {
    /// The time to look for a ball on the card, on average.
    to_look: Duration,
    /// The time to press one key.
    to_press: Duration,
    luck: Xoshiro256PlusPlus,
    /// How many of the balls have been heard.
    heard: usize,
    /// The time of the race when every ball so far will have been seen to.
    busy_until: Duration,
    /// The marks still to make: a time of the race, and a number.
    plans: VecDeque<(Duration, u8)>,
}

impl Racer {
    pub fn new(level: Level, seed: Seed) -> Self {
        let [to_look, to_press] = match level {
            Level::Easy => [3_000, 400],
            Level::Normal => [1_600, 230],
            Level::Hard => [1_000, 150],
        }
        .map(Duration::from_millis);
        Self {
            to_look,
            to_press,
            luck: Xoshiro256PlusPlus::seed_from_u64(seed.get().into()),
            heard: 0,
            busy_until: Duration::ZERO,
            plans: VecDeque::new(),
        }
    }

    /// Hears any new balls, and gives the next mark to make.
    pub fn next_mark(&mut self, board: &Board, race: &Race, seat: Seat) -> Option<(Duration, u8)> {
        let unmarked = board.unmarked(seat);
        for &ball in board.balls().iter().skip(self.heard) {
            match race.time_of(ball) {
                Some(time) => self.hear(ball, unmarked.contains(ball), time),
                // The ball was called in an earlier sitting.
                None if unmarked.contains(ball) => {
                    self.hear(ball, true, race.last_ball_at.unwrap_or_default())
                }
                None => {}
            }
        }
        self.heard = board.balls().len();
        self.plans.retain(|&(_, number)| unmarked.contains(number));
        self.plans.front().copied()
    }

    /// A `ball` has been called, `at` this time of the race.
    fn hear(&mut self, ball: u8, is_on_its_card: bool, at: Duration) {
        let looking = self.to_look * self.luck.random_range(60..=140) / 100;
        self.busy_until = self.busy_until.max(at) + looking;
        if is_on_its_card {
            // A person needs one to four keys to reach a cell, and one to mark it.
            self.busy_until += self.to_press * self.luck.random_range(2..=5);
            self.plans.push_back((self.busy_until, ball));
        }
    }
}
