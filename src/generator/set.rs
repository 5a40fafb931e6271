use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of bingo numbers: the balls called, a card, a row, a winning pattern.
///
/// A set holds numbers up to 127. A larger one is never a member, and adding it
/// changes nothing.
///
/// ```
/// use bingo::NumberSet;
///
/// let row = NumberSet::from_iter([4, 29, 45]);
/// let called = NumberSet::from_iter(1..=30);
/// assert!(!row.is_subset(called));
/// assert_eq!((row - called).to_string(), "45");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct NumberSet(u128);

impl NumberSet {
    /// The set with no numbers.
    pub const EMPTY: Self = Self(0);

    fn only(number: u8) -> Self {
        Self(1_u128.checked_shl(number.into()).unwrap_or(0))
    }

    /// This set and `number`.
    #[must_use]
    pub fn with(self, number: u8) -> Self {
        self | Self::only(number)
    }

    /// Whether `number` is a member.
    pub fn contains(self, number: u8) -> bool {
        !(self & Self::only(number)).is_empty()
    }

    /// Whether every member is in `other`.
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// How many members there are.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no members.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members, ascending.
    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let lowest = self.0.trailing_zeros() as u8;
            self.0 &= self.0.checked_sub(1)?;
            Some(lowest)
        })
    }

    /// The lowest and the highest member.
    pub(crate) fn ends(self) -> Self {
        let highest = self.0.checked_ilog2().map_or(0, |bit| 1 << bit);
        Self(self.0 & self.0.wrapping_neg() | highest)
    }
}

impl BitOr for NumberSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for NumberSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for NumberSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<u8> for NumberSet {
    fn from_iter<I: IntoIterator<Item = u8>>(numbers: I) -> Self {
        numbers.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl From<&[u8]> for NumberSet {
    fn from(numbers: &[u8]) -> Self {
        numbers.iter().copied().collect()
    }
}

/// The members, ascending, with a space between them.
impl fmt::Display for NumberSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<String> = self.iter().map(|number| number.to_string()).collect();
        f.pad(&numbers.join(" "))
    }
}

impl fmt::Debug for NumberSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
