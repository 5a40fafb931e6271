use std::fmt;
use std::ops::RangeInclusive;

/// A number from 0 to 1,000,000,000 that names a card, a series or a game for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seed(pub(crate) u32);

impl Seed {
    /// The largest seed.
    pub const MAX: Self = Self(1_000_000_000);

    /// Checks that `value` is no larger than [`Seed::MAX`].
    pub fn new(value: u64) -> Result<Self, RangeError> {
        RangeError::check(value, 0..=Self::MAX.0).map(Self)
    }

    /// The seed as a number.
    pub const fn get(self) -> u32 {
        self.0
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A seed or a strip number lies outside its range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{value} is out of range: use a number from {} to {}", range.start(), range.end())]
pub struct RangeError {
    value: u64,
    range: RangeInclusive<u32>,
}

impl RangeError {
    pub(crate) fn check(value: u64, range: RangeInclusive<u32>) -> Result<u32, Self> {
        u32::try_from(value)
            .ok()
            .filter(|value| range.contains(value))
            .ok_or(Self { value, range })
    }
}
