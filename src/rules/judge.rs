//! The one judge, for every prize and every kind of ticket.

use crate::generator::set::NumberSet;

/// One way to win a prize: some of a ticket's numbers, and how many of them it takes.
///
/// ```
/// use bingo::{NumberSet, Verdict, Way};
///
/// let ways = [Way::all([4, 26, 36].into_iter().collect()), Way::any(2, (70..=79).collect())];
/// assert_eq!(Verdict::of(&ways, &[73, 4, 76]), Verdict::Valid);
/// assert_eq!(ways[0].to_go(NumberSet::from_iter([73, 4, 76])), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Way {
    numbers: NumberSet,
    /// How many of them may stay uncalled.
    spare: usize,
}

impl Way {
    /// A way that takes all of `numbers`.
    pub const fn all(numbers: NumberSet) -> Self {
        Self { numbers, spare: 0 }
    }

    /// A way that takes any `count` of `numbers`, or all of them if they are fewer.
    pub const fn any(count: usize, numbers: NumberSet) -> Self {
        Self {
            numbers,
            spare: numbers.len().saturating_sub(count),
        }
    }

    /// The numbers that count towards it.
    pub const fn numbers(self) -> NumberSet {
        self.numbers
    }

    /// How many more numbers it takes, once those in `called` are out: 0 if it is complete.
    #[inline]
    pub fn to_go(self, called: NumberSet) -> usize {
        (self.numbers - called).len().saturating_sub(self.spare)
    }
}

/// What a claim is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A winning pattern is complete, and holds the last ball called.
    Valid,
    /// The prize was complete before the last ball.
    #[non_exhaustive]
    Late {
        /// The call that completed it, counted from 1.
        call: usize,
    },
    /// No winning pattern is complete.
    #[non_exhaustive]
    Incomplete {
        /// The uncalled numbers of the nearest pattern.
        missing: NumberSet,
        /// How many of them it takes: all, except for early five.
        needed: usize,
    },
}

impl Verdict {
    /// Judges a claim to a prize that any of `ways` wins, against the balls in the order called.
    pub fn of(ways: &[Way], calls: &[u8]) -> Self {
        let mut called = NumberSet::EMPTY;
        let mut first = None;
        for (call, &ball) in (1..).zip(calls) {
            let before = called;
            called = called.with(ball);
            if ways
                .iter()
                .any(|way| way.to_go(called) == 0 && way.to_go(before) > 0)
            {
                if call == calls.len() {
                    return Self::Valid;
                }
                first.get_or_insert(call);
            }
        }
        if let Some(call) = first {
            return Self::Late { call };
        }
        let nearest = ways.iter().min_by_key(|way| way.to_go(called));
        Self::Incomplete {
            missing: nearest.map_or(NumberSet::EMPTY, |way| way.numbers - called),
            needed: nearest.map_or(0, |way| way.to_go(called)),
        }
    }
}
