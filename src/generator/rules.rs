use std::ops::RangeInclusive;

use super::set::NumberSet;

/// Which numbers a 5x5 card may hold, and where. The ways to win are always the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Any number from 10 to 40, in any cell.
    #[default]
    Classic,
    /// The American card: B holds 1-15, I 16-30, N 31-45, G 46-60 and O 61-75.
    SeventyFive,
}

impl Rules {
    /// The letters over a card's columns.
    pub const LETTERS: [char; 5] = ['B', 'I', 'N', 'G', 'O'];

    /// The numbers that each column may hold.
    pub const fn columns(self) -> [RangeInclusive<u8>; 5] {
        match self {
            Self::Classic => [10..=40, 10..=40, 10..=40, 10..=40, 10..=40],
            Self::SeventyFive => [1..=15, 16..=30, 31..=45, 46..=60, 61..=75],
        }
    }

    /// The lowest ball to the highest.
    pub fn range(self) -> RangeInclusive<u8> {
        let [first, .., last] = self.columns();
        *first.start()..=*last.end()
    }

    /// All the balls.
    pub fn balls(self) -> NumberSet {
        self.range().collect()
    }

    /// The letter that `ball` is called with, if only one column can hold it.
    pub fn letter(self, ball: u8) -> Option<char> {
        let columns = self.columns().into_iter().zip(Self::LETTERS);
        let mut homes = columns.filter(|(range, _)| range.contains(&ball));
        let (_, letter) = homes.next()?;
        homes.next().is_none().then_some(letter)
    }
}
