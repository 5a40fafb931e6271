//! A whole hall's tickets, kept marked, and quick to measure against a prize on every ball.

use bingo::NumberSet;

use super::in_play::InPlay;
use crate::prizes::prize::PrizeRule;
use crate::prizes::target::Target;
use crate::tickets::{HallRules, Places};

/// Each vector has an entry for every ticket. They are separate so that measuring a pattern reads
/// only `marks`, which lets the processor work on several tickets at once.
pub struct MarkedTickets {
    places: Vec<Places>,
    numbers: Vec<NumberSet>,
    /// A bit for each place whose number is called.
    marks: Vec<u32>,
    called: NumberSet,
}

impl MarkedTickets {
    pub fn of(rules: HallRules, in_play: &[InPlay]) -> Self {
        let tickets = in_play.iter().flat_map(|strips| strips.tickets(rules));
        Self::new(tickets.map(|(_, face)| face.places()).collect())
    }

    fn new(places: Vec<Places>) -> Self {
        Self {
            numbers: places.iter().map(Places::numbers).collect(),
            marks: vec![0; places.len()],
            called: NumberSet::EMPTY,
            places,
        }
    }

    /// Brings the marks up to date, whether balls have been called or taken back.
    pub fn mark(&mut self, called: NumberSet) {
        let changed = (called - self.called) | (self.called - called);
        for ((marks, &numbers), places) in
            self.marks.iter_mut().zip(&self.numbers).zip(&self.places)
        {
            for ball in (numbers & changed).iter() {
                *marks ^= places.place_of(ball).map_or(0, |place| 1 << place);
            }
        }
        self.called = called;
    }

    /// What [`PrizeRule::to_go`] gives for each ticket.
    pub fn to_go(&self, prize: &PrizeRule) -> Vec<u32> {
        let mut to_go = vec![u32::MAX; self.marks.len()];
        for &target in prize.targets() {
            let marks = self.marks.iter();
            match target {
                Target::Places(places) => {
                    let picture: u32 = places.iter().map(|place| 1 << place).sum();
                    lower(
                        &mut to_go,
                        marks.map(|marks| (picture & !marks).count_ones()),
                    );
                }
                Target::Any(count) => lower(
                    &mut to_go,
                    marks.map(|marks| (count as u32).saturating_sub(marks.count_ones())),
                ),
                Target::Third(_) | Target::LowestAndHighest => {
                    let ways = self
                        .places
                        .iter()
                        .zip(&self.numbers)
                        .map(|(places, &numbers)| target.way(places, numbers));
                    lower(&mut to_go, ways.map(|way| way.to_go(self.called) as u32));
                }
            }
        }
        to_go
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// Finds the earliest call at which one of the tickets `among` that `may_win` completes
    /// `prize`, and every ticket that does so on that call. `called_by` comes from [`called_by`].
    pub fn first_done(
        &self,
        prize: &PrizeRule,
        called_by: &[NumberSet],
        among: impl Iterator<Item = usize>,
        may_win: impl Fn(usize) -> bool,
    ) -> (usize, Vec<usize>) {
        let fewest = prize.fewest_numbers();
        let (mut earliest, mut first) = (called_by.len() - 1, Vec::new());
        for index in among {
            // Counting alone rules out most tickets, and is much quicker than judging.
            let is_done_by = |call: usize| {
                (self.numbers[index] & called_by[call]).len() >= fewest
                    && self.is_done(index, prize, called_by[call])
            };
            if !is_done_by(earliest) || !may_win(index) {
                continue;
            }
            while earliest > 0 && is_done_by(earliest - 1) {
                earliest -= 1;
                first.clear();
            }
            first.push(index);
        }
        (earliest, first)
    }

    /// Whether the ticket at `index` has `prize` complete with just these balls `called`.
    pub fn is_done(&self, index: usize, prize: &PrizeRule, called: NumberSet) -> bool {
        let (ticket, numbers) = (&self.places[index], self.numbers[index]);
        // With few ways to win, it is quicker to test each. With many, mark the whole ticket first.
        let marked = (prize.targets().len() > 3).then(|| ticket.holding(called));
        prize.targets().iter().any(|target| match target.places() {
            Some(places) => marked.map_or_else(
                || places.iter().all(|place| called.contains(ticket.at(place))),
                |marked| places.is_subset(marked),
            ),
            None => target.way(ticket, numbers).to_go(called) == 0,
        })
    }
}

/// The balls that are out before the first of the `calls`, and after each.
pub fn called_by(calls: &[u8]) -> Vec<NumberSet> {
    (0..=calls.len()).map(|call| calls[..call].into()).collect()
}

/// Lowers each value in `least` to its counterpart in `others`, if that is smaller.
fn lower(least: &mut [u32], others: impl Iterator<Item = u32>) {
    for (least, other) in least.iter_mut().zip(others) {
        *least = other.min(*least);
    }
}

#[cfg(test)]
mod tests {
    use bingo::{Batch, Seed, Verdict};
    use proptest::prelude::*;

    use super::*;
    use crate::prizes::catalogue;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn every_prize_is_measured_as_the_judge_would(balls in Just((1..=90).collect::<Vec<u8>>()).prop_shuffle(), count in 0..=90_usize) {
            let calls = &balls[..count];
            for rules in [HallRules::Ninety, HallRules::SeventyFive] {
                let strip = rules.strips(Batch::new(Seed::new(7).unwrap(), 1, 1).unwrap());
                let places: Vec<Places> = strip.flatten().map(|(_, face)| face.places()).collect();
                let mut tickets = MarkedTickets::new(places.clone());
                tickets.mark(balls[30..].into());
                tickets.mark(calls.into());
                for prize in catalogue::names(rules).map(|name| catalogue::named(name, rules).unwrap()) {
                    for (index, to_go) in tickets.to_go(&prize).into_iter().enumerate() {
                        let needed = match prize.judge(&places[index], calls) {
                            Verdict::Incomplete { needed, .. } => needed,
                            _ => 0,
                        };
                        prop_assert_eq!(to_go as usize, needed);
                        prop_assert_eq!(tickets.is_done(index, &prize, calls.into()), needed == 0);
                    }
                }
            }
        }
    }
}
