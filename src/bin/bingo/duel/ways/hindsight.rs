//! The pick that cost a person most, in a game of Pick against the computer.
//!
//! Each of their picks, and the ball that they turned down, is played on to the end many times.
//! The balls that really followed are not used, since nobody could have known them.

use bingo::NumberSet;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::pick::{self, Offer, Pick};
use crate::duel::board::Board;
use crate::duel::options::Level;
use crate::duel::seat::Seat;

/// With this many games for each ball, a chance is seldom out by more than 5 points.
const GAMES: u32 = 400;
/// A smaller loss than this may be only the estimate's own noise.
const WORTH_TELLING: f64 = 0.12;
/// A prize with more ways to win would keep the keys waiting.
const MOST_GOALS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CostlyPick {
    /// Counted from 1.
    pub draw: usize,
    /// The ball that was picked and the one that was not, each with the chance of winning after it.
    pub picked: (u8, f64),
    pub passed: (u8, f64),
}

/// From there on the person in this `seat` is taken to pick as the hard computer does, and the
/// computer to keep to its `level`. A shared win counts as half.
pub fn costliest_pick(board: &Board, game: &Pick, seat: Seat, level: Level) -> Option<CostlyPick> {
    if board.goals(seat).len() > MOST_GOALS {
        return None;
    }
    let mut levels = [level; 2];
    levels[seat] = Level::Hard;
    let own = game
        .picks(board)
        .filter(|&(out, ..)| game.turns.after(out) == seat);
    let weighed = own.map(|(out, picked, passed)| {
        let before = NumberSet::from(&board.balls()[..out]);
        let with_chance = |ball| (ball, chance(board, seat, levels, before.with(ball)));
        CostlyPick {
            draw: out + 1,
            picked: with_chance(picked),
            passed: with_chance(passed),
        }
    });
    let cost = |pick: &CostlyPick| pick.passed.1 - pick.picked.1;
    weighed
        .filter(|pick| cost(pick) >= WORTH_TELLING)
        .max_by(|a, b| cost(a).total_cmp(&cost(b)))
}

/// The chance of the `seat` that has just picked, once these balls are `called`.
fn chance(board: &Board, seat: Seat, levels: [Level; 2], called: NumberSet) -> f64 {
    // Every estimate has the same luck, so that the same game is always told the same thing.
    let mut luck = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut play_on = || {
        let (mut called, mut turn) = (called, seat.other());
        let mut left = Vec::from_iter((board.rules().balls() - called).iter());
        loop {
            match [seat, seat.other()].map(|seat| board.is_won_with(seat, called)) {
                [true, false] => return 1.0,
                [false, true] => return 0.0,
                [false, false] if left.len() > 1 => {}
                _ => return 0.5,
            }
            let drawn = [(); 2].map(|()| left.swap_remove(luck.random_range(0..left.len())));
            let ball = pick::choose(board, called, Offer { seat: turn, drawn }, levels[turn]);
            left.extend(drawn.into_iter().filter(|&other| other != ball));
            (called, turn) = (called.with(ball), turn.other());
        }
    };
    (0..GAMES).map(|_| play_on()).sum::<f64>() / f64::from(GAMES)
}
