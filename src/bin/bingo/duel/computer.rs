//! The computer as a player, who is shown the table as its seat sees it, and answers with moves.

use std::time::{Duration, Instant};

use bingo::Seed;

use super::moves::Move;
use super::options::Level;
use super::round::{Play, Round};
use super::seat::Seat;
use super::table::Table;
use super::ways::race::Racer;
use super::ways::{five_lines, pick};

/// How long an offer shows before the computer points at a ball, and then that ball before it is called.
const TIME_TO_FOLLOW: Duration = Duration::from_millis(750);

/// The computer, for one game.
pub struct Computer {
    level: Level,
    seed: Seed,
    racer: Racer,
    /// The next move, and when to make it.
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
        let round = table
            .round_under_way()
            .filter(|round| !round.is_paused() && !round.is_hidden());
        self.plan = round.and_then(|round| self.plan_for(round, table.viewer, now));
    }

    pub fn next_move_at(&self) -> Option<Instant> {
        self.plan.as_ref().map(|&(time, _)| time)
    }

    /// The next move, if that is due by `now`.
    pub fn move_by(&mut self, now: Instant) -> Option<Move> {
        let (_, made) = self.plan.take_if(|(time, _)| *time <= now)?;
        Some(made)
    }

    fn plan_for(&mut self, round: &Round, seat: Seat, now: Instant) -> Option<(Instant, Move)> {
        let (wait, made) = match (round.play(), round.pointed()) {
            (Play::Classic(_), _) => return None,
            (Play::Race(race), _) => {
                let (time, number) = self.racer.next_mark(round, race, seat)?;
                return Some((race.clock.when(time)?, Move::Mark(number)));
            }
            _ if round.turn() != Some(seat) => return None,
            (_, Some(ball)) => (
                TIME_TO_FOLLOW,
                Move::Call {
                    ball,
                    seen: round.draws(),
                },
            ),
            (Play::Pick(_), None) => (
                TIME_TO_FOLLOW,
                Move::Point(pick::choose(
                    round,
                    round.called(),
                    round.offer()?,
                    self.level,
                )),
            ),
            (Play::FiveLines(_), None) => (
                Duration::ZERO,
                Move::Point(five_lines::choose(round, seat, self.level, self.seed)?),
            ),
        };
        Some((self.next_move_at().unwrap_or(now + wait), made))
    }
}
