//! The exact chance of finishing a prize on each call.
//!
//! After `t` calls, every set of `t` balls is as likely as any other. So it is enough to
//! count the sets of a ticket's places that win, by their size.

use bingo::NumberSet;

use super::picture::CENTRE;
use super::prize::PrizeRule;
use super::target::{TICKET_NUMBERS, Target};
use super::thirds;
use crate::tickets::HallRules;

#[derive(Clone, Copy, Debug, Default)]
pub struct Chance {
    /// The chance that the prize is first complete on this call.
    pub exactly: f64,
    pub by_then: f64,
}

/// The chance for each call, from the first to the last.
pub fn by_call(prize: &PrizeRule) -> Vec<Chance> {
    let balls = usize::from(prize.rules().last_ball());
    let all_of = |numbers: usize| chances(&[vec![0; numbers], vec![1]].concat(), balls);
    match *prize.targets() {
        [Target::LowestAndHighest] => all_of(2),
        // Tickets differ in how many numbers a third holds, so average over all fair tickets.
        [Target::Third(third)] => {
            let mut mean = vec![Chance::default(); balls];
            for (numbers, share) in (3..).zip(thirds::shares(third)) {
                for (mean, chance) in mean.iter_mut().zip(all_of(numbers)) {
                    mean.exactly += share * chance.exactly;
                    mean.by_then += share * chance.by_then;
                }
            }
            mean
        }
        _ => chances(&winning_sets(prize), balls),
    }
}

/// The chance that at least one of a few `tickets` has all its numbers out after this many `calls`.
/// The sum is by inclusion and exclusion over the groups of tickets, which may share numbers.
pub fn any_full_by(tickets: &[NumberSet], calls: usize, balls: usize) -> f64 {
    let mut ways: i128 = 0;
    for group in 1..1_u32 << tickets.len() {
        let members = tickets
            .iter()
            .enumerate()
            .filter(|(index, _)| group >> index & 1 == 1);
        let numbers = members
            .fold(NumberSet::EMPTY, |all, (_, &ticket)| all | ticket)
            .len();
        let sign = if group.count_ones() % 2 == 1 { 1 } else { -1 };
        ways += calls
            .checked_sub(numbers)
            .map_or(0, |others| sign * choose(balls - numbers, others) as i128);
    }
    ways as f64 / choose(balls, calls) as f64
}

/// The chance on each call, for a ticket on which `winning[k]` of the sets of `k` numbers win.
fn chances(winning: &[u128], balls: usize) -> Vec<Chance> {
    let off_the_ticket = balls - (winning.len() - 1);
    let wins_by = |call: usize| -> u128 {
        (0..=call)
            .zip(winning)
            .map(|(marked, sets)| sets * choose(off_the_ticket, call - marked))
            .sum()
    };
    let chance = |call: usize| {
        // Both fractions are put over one denominator, so that their difference is exact.
        let new_wins =
            wins_by(call) * call as u128 - wins_by(call - 1) * (balls - call + 1) as u128;
        let all = choose(balls, call) as f64;
        Chance {
            exactly: new_wins as f64 / (all * call as f64),
            by_then: wins_by(call) as f64 / all,
        }
    };
    (1..=balls).map(chance).collect()
}

fn choose(from: usize, count: usize) -> u128 {
    (0..count).fold(1, |ways, taken| {
        ways * from.saturating_sub(taken) as u128 / (taken as u128 + 1)
    })
}

/// How many sets of a ticket's places win `prize`, for each size of set.
fn winning_sets(prize: &PrizeRule) -> Vec<u128> {
    let places: Vec<u8> = match prize.rules() {
        HallRules::Ninety => (0..TICKET_NUMBERS as u8).collect(),
        HallRules::SeventyFive => (0..25).filter(|&place| place != CENTRE).collect(),
    };
    let bits = |set: NumberSet| {
        places.iter().rev().fold(0, |bits, &place| {
            bits << 1 | usize::from(set.contains(place))
        })
    };
    let mut wins = vec![false; 1 << places.len()];
    let mut enough = usize::MAX;
    for target in prize.targets() {
        match *target {
            Target::Places(places) => wins[bits(places)] = true,
            Target::Any(count) => enough = enough.min(count),
            // These are always a prize's only way to win, and `by_call` handles them itself.
            Target::Third(_) | Target::LowestAndHighest => {}
        }
    }
    // Any set that contains a winning set wins too.
    for half in (0..places.len()).map(|bit| 1 << bit) {
        for both in wins.chunks_exact_mut(2 * half) {
            let (without, with) = both.split_at_mut(half);
            for (with, without) in with.iter_mut().zip(without) {
                *with |= *without;
            }
        }
    }
    let mut by_size = vec![0_u32; places.len() + 1];
    for (set, wins) in wins.into_iter().enumerate() {
        let size = set.count_ones() as usize;
        by_size[size] += u32::from(wins || size >= enough);
    }
    by_size.into_iter().map(u128::from).collect()
}
