//! The computer as a player. It is shown the table as its seat sees it, and answers with moves.

pub mod choice;
mod racer;

use std::time::{Duration, Instant};

use bingo::Seed;

use self::racer::Racer;
use super::moves::Move;
use super::options::Level;
use super::round::Round;
use super::seat::Seat;
use super::table::Table;

/// How long an offer shows before it points at a ball, and then that before it is called.
const TIME_TO_FOLLOW: Duration = Duration::from_millis(750);

/// It lasts for one game.
pub struct Computer {
    level: Level,
    seed: Seed,
    racer: Racer,
    /// Its next move, and when it will make it.
    plan: Option<(Instant, Move)>,
}

impl Computer {
    pub fn new(level: Level, seed: Seed) -> Self {
        Self {
            level,
            seed,
            racer: Racer::new(level, seed),
            plan: None,
        }
    }

    /// Looks at the `table`, which has just changed.
    pub fn see(&mut self, table: &Table, now: Instant) {
        let round = table.round_under_way().filter(|round| !round.is_paused());
        self.plan = round.and_then(|round| self.plan_for(round, table.viewer, now));
    }

    pub fn next_move_at(&self) -> Option<Instant> {
        self.plan.as_ref().map(|&(time, _)| time)
    }

    /// Its next move, if that is due by `now`.
    pub fn move_by(&mut self, now: Instant) -> Option<Move> {
        let (_, made) = self.plan.take_if(|(time, _)| *time <= now)?;
        Some(made)
    }

    fn plan_for(&mut self, round: &Round, seat: Seat, now: Instant) -> Option<(Instant, Move)> {
        if let Some(race) = round.race() {
            let (time, number) = self.racer.next_mark(round, race, seat)?;
            return Some((race.clock.when(time)?, Move::Mark(number)));
        }
        if round.turn() != Some(seat) {
            return None;
        }
        let (wait, made) = match (round.pointed(), round.offer()) {
            (Some(ball), _) => (
                TIME_TO_FOLLOW,
                Move::Call {
                    ball,
                    seen: round.balls().len(),
                },
            ),
            (None, Some(offer)) => (
                TIME_TO_FOLLOW,
                Move::Point(choice::pick(round, round.called(), offer, self.level)),
            ),
            (None, None) => (
                Duration::ZERO,
                Move::Point(choice::call(round, seat, self.level, self.seed)?),
            ),
        };
        Some((self.next_move_at().unwrap_or(now + wait), made))
    }
}
