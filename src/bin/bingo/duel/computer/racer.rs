//! The computer in a race. Like a person, it hears each ball as that is called, and sees to one at a time.

use std::collections::VecDeque;
use std::time::Duration;

use bingo::Seed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::duel::options::Level;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::ways::race::Race;

pub struct Racer {
    /// How long it takes, on average, to look for a ball on its card.
    to_look: Duration,
    /// How long it takes to press one key.
    to_press: Duration,
    luck: Xoshiro256PlusPlus,
    /// How many of the balls it has heard.
    heard: usize,
    /// The time of the race when it will have seen to every ball so far.
    busy_until: Duration,
    /// The numbers that it has yet to mark, each after the time of the race when it will.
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

    /// Hears any new balls, and gives the next number that it will mark, after the time of the race when it will.
    pub fn next_mark(&mut self, round: &Round, race: &Race, seat: Seat) -> Option<(Duration, u8)> {
        let unmarked = round.unmarked(seat);
        for &ball in round.balls().iter().skip(self.heard) {
            match race.time_of(ball) {
                Some(time) => self.hear(ball, unmarked.contains(ball), time),
                // It was called in an earlier sitting.
                None if unmarked.contains(ball) => {
                    self.hear(ball, true, race.last_ball_at.unwrap_or_default())
                }
                None => {}
            }
        }
        self.heard = round.balls().len();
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
