use std::fmt;
use std::str::FromStr;

use super::id::{IdError, SERIES_WIDTHS, STRIP_WIDTHS, TicketId, groups, is_letter, width};
use crate::generator::seed::{RangeError, Seed};

/// The name of one 75-ball card, from which alone it can be rebuilt.
///
/// The ID is written like a [`TicketId`], but with a letter from A to F for
/// its place on the strip, so that neither is ever taken for the other. As in an IBAN,
/// the check digits count A as 10.
///
/// ```
/// use bingo::{CardId, Seed};
///
/// let id = CardId::new(Seed::new(482_113)?, 3, 5)?;
/// assert!(id.to_string().starts_with("482113-003-E-"));
/// assert_eq!(CardId::parse_in(&id.short(), id.series())?, id);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardId(TicketId);

impl CardId {
    /// The card at `place`, from 1 to 6, on `strip` of `series`.
    pub fn new(series: Seed, strip: u32, place: u8) -> Result<Self, RangeError> {
        TicketId::new(series, strip, place).map(Self)
    }

    /// Reads a whole ID of any series, or a short one of `series`.
    pub fn parse_in(text: &str, series: Seed) -> Result<Self, IdError> {
        Self::parse(text, Some(series))
    }

    /// The series.
    pub const fn series(self) -> Seed {
        self.0.series()
    }

    /// The strip's number in the series, from 1.
    pub const fn strip(self) -> u32 {
        self.0.strip()
    }

    /// The card's place on its strip, from 1 to 6.
    pub const fn place(self) -> u8 {
        self.0.place()
    }

    /// The short form, which is enough where the series is known.
    pub fn short(self) -> String {
        let (strip, width) = (self.strip(), self.0.widths().1);
        format!(
            "{strip:0width$}-{}-{:02}",
            char::from(b'A' + self.place() - 1),
            self.check_digits()
        )
    }

    fn check_digits(self) -> u64 {
        let strip_width = self.0.widths().1 as u32;
        let strip =
            u64::from(self.series().get()) * 10_u64.pow(strip_width) + u64::from(self.strip());
        98 - (strip % 97 * 100 + u64::from(self.place()) + 9) * 100 % 97
    }

    fn parse(text: &str, known: Option<Seed>) -> Result<Self, IdError> {
        let [before, after] = text.split(is_letter).collect::<Vec<_>>()[..] else {
            return Err(IdError::NotACard);
        };
        let letter = text[before.len()..]
            .chars()
            .next()
            .and_then(|c| c.to_digit(16));
        let check = groups(after).concat();
        // Only a separator after the letter shows that a zero was left out, and not a digit swapped.
        let has_check = check.len() == 2 || check.len() == 1 && !after.starts_with(&check);
        let Some(letter) = letter.filter(|_| has_check) else {
            return Err(IdError::NotACard);
        };
        let (series, strip) = series_and_strip(before).ok_or(IdError::NotACard)?;
        let (series, mistyped) = match series {
            Some(series) => (Seed::new(series).ok(), IdError::Mistyped),
            None => (
                Some(known.ok_or(IdError::NeedsSeries)?),
                IdError::MistypedOrOtherSeries,
            ),
        };
        let id = series.and_then(|series| Self::new(series, strip, letter as u8 - 9).ok());
        id.filter(|id| check.parse() == Ok(id.check_digits()))
            .ok_or(mistyped)
    }
}

/// What stands before the letter. Two groups are the series and the strip, with or
/// without their zeros. Otherwise the count of digits tells whether the series is there.
fn series_and_strip(text: &str) -> Option<(Option<u64>, u32)> {
    let groups = groups(text);
    if let [series, strip] = groups[..] {
        return Some((
            Some(padded_right(series, &SERIES_WIDTHS)?.into()),
            padded_right(strip, &STRIP_WIDTHS)?,
        ));
    }
    let digits = groups.concat();
    let has_this_series = |width: &usize| {
        STRIP_WIDTHS
            .iter()
            .any(|strip| width + strip == digits.len())
    };
    let Some(series_width) = SERIES_WIDTHS.into_iter().find(has_this_series) else {
        return Some((None, padded_right(&digits, &STRIP_WIDTHS)?));
    };
    let (series, strip) = digits.split_at(series_width);
    Some((
        Some(padded_right(series, &SERIES_WIDTHS)?.into()),
        padded_right(strip, &STRIP_WIDTHS)?,
    ))
}

/// The number in `digits`, unless it has more zeros than an ID gives it. The check
/// digits rest on the padding, so a slip that changed it might pass them.
fn padded_right(digits: &str, widths: &[usize]) -> Option<u32> {
    digits
        .parse()
        .ok()
        .filter(|&number| digits.len() <= width(number, widths))
}

/// Reads a whole ID.
impl FromStr for CardId {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, IdError> {
        Self::parse(text, None)
    }
}

impl fmt::Display for CardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (series, width) = (self.series().get(), self.0.widths().0);
        f.pad(&format!("{series:0width$}-{}", self.short()))
    }
}
