use std::fmt;
use std::str::FromStr;

use super::STRIPS;
use crate::generator::seed::{RangeError, Seed};

/// A series or strip number is padded with zeros to the first of these widths
/// that fits it. No two combinations add up to the same length, so the count of
/// digits alone tells where each part ends, and whether the series is there.
pub(super) const SERIES_WIDTHS: [usize; 2] = [6, 10];
pub(super) const STRIP_WIDTHS: [usize; 3] = [3, 5, 8];
/// The ticket's place on its strip, and two check digits.
const TAIL: usize = 3;
const SHORTEST_WHOLE: usize = SERIES_WIDTHS[0] + STRIP_WIDTHS[0] + TAIL;

/// Why some text is not a ticket ID.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IdError {
    /// The ID has a letter in it.
    #[error("{0:?} is not a digit: an ID looks like 482113-003-5-51")]
    NotADigit(char),
    /// No ID has this many digits.
    #[error(
        "no ID has {0} digits: type every digit on the ticket, zeros too, as in 482113-003-5-51"
    )]
    Length(usize),
    /// The ID is the short form, and no series was given.
    #[error("a short ID lacks its series: type the whole ID, as in 482113-003-5-51")]
    NeedsSeries,
    /// The check digits of a whole ID do not match.
    #[error("the ID is mistyped: its check digits do not match, so read it again")]
    Mistyped,
    /// The check digits of a short ID do not match in the series given.
    #[error("the ID is mistyped, or from another series: read it again, or type it whole")]
    MistypedOrOtherSeries,
    /// The text does not have the form of a 75-ball card's ID.
    #[error(
        "a 75-ball card's ID has one letter, from A to F, and then two digits: it looks like 482113-003-E-27"
    )]
    NotACard,
}

/// The name of one ticket, from which alone it can be rebuilt.
///
/// The ID is written `482113-003-5-51`: series, strip, place on the strip, and check
/// digits (ISO 7064 MOD 97-10) that catch every wrong digit and every swap of
/// neighbours. The short form leaves the series out: `003-5-51`. When it is read,
/// any separators or none will do, and where they show the four groups the zeros
/// may be left out: `482113-3-5-51`.
///
/// ```
/// use bingo::{Seed, TicketId};
///
/// let id: TicketId = "482113 003 5 51".parse()?;
/// assert_eq!((id.strip(), id.place()), (3, 5));
/// assert_eq!(TicketId::parse_in("003551", Seed::new(482_113)?)?, id);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TicketId {
    series: Seed,
    strip: u32,
    place: u8,
}

impl TicketId {
    /// The ticket at `place`, from 1 to 6, on `strip` of `series`.
    pub fn new(series: Seed, strip: u32, place: u8) -> Result<Self, RangeError> {
        RangeError::check(strip.into(), 1..=STRIPS)?;
        RangeError::check(place.into(), 1..=6)?;
        Ok(Self::trusted(series, strip, place))
    }

    pub(super) const fn trusted(series: Seed, strip: u32, place: u8) -> Self {
        Self {
            series,
            strip,
            place,
        }
    }

    /// Reads a whole ID of any series, or a short one of `series`.
    pub fn parse_in(text: &str, series: Seed) -> Result<Self, IdError> {
        Self::parse(text, Some(series))
    }

    /// The series.
    pub const fn series(self) -> Seed {
        self.series
    }

    /// The strip's number in the series, from 1.
    pub const fn strip(self) -> u32 {
        self.strip
    }

    /// The ticket's place on its strip, from 1 to 6.
    pub const fn place(self) -> u8 {
        self.place
    }

    /// The last two digits. With them all its digits, read as one number, leave 1 when divided by 97.
    #[inline]
    pub fn check_digits(self) -> u8 {
        let strip_width = width(self.strip, &STRIP_WIDTHS);
        let strip =
            u64::from(self.series.get()) * 10_u64.pow(strip_width as u32) + u64::from(self.strip);
        98 - ((strip * 10 + u64::from(self.place)) % 97 * 100 % 97) as u8
    }

    /// The short form, which is enough where the series is known.
    pub fn short(self) -> String {
        self.to_string().split_off(self.widths().0 + 1)
    }

    fn parse(text: &str, known: Option<Seed>) -> Result<Self, IdError> {
        if let Some(letter) = text.chars().find(|&c| is_letter(c)) {
            return Err(IdError::NotADigit(letter));
        }
        let groups = groups(text);
        let digits = groups.concat();
        let by_length = Self::parse_digits(&digits, known);
        match Self::padded(&groups).map(|padded| Self::parse_digits(&padded, known)) {
            Some(Ok(id)) => Ok(id),
            // Separators may also stand anywhere in an ID that has all its digits. But a
            // slip in `17-3-1-10` must not be taken for the short ID `173-1-10`.
            Some(Err(error)) => {
                let may_be_whole = digits.starts_with('0') || digits.len() >= SHORTEST_WHOLE;
                by_length.ok().filter(|_| may_be_whole).ok_or(error)
            }
            None => by_length,
        }
    }

    /// The digits with their zeros put back, if the `groups` are those of an ID.
    fn padded(groups: &[&str]) -> Option<String> {
        let pad = |group: &str, widths: &[usize]| {
            let width = widths.iter().find(|&&width| width >= group.len())?;
            Some(format!("{group:0>width$}"))
        };
        let (series, strip, place, check) = match *groups {
            [series, strip, place, check] => (pad(series, &SERIES_WIDTHS)?, strip, place, check),
            [strip, place, check] => (String::new(), strip, place, check),
            _ => return None,
        };
        Some(
            [
                series,
                pad(strip, &STRIP_WIDTHS)?,
                pad(place, &[1])?,
                pad(check, &[2])?,
            ]
            .concat(),
        )
    }

    fn parse_digits(digits: &str, known: Option<Seed>) -> Result<Self, IdError> {
        let (series_width, strip_width) = std::iter::once(0)
            .chain(SERIES_WIDTHS)
            .flat_map(|series| STRIP_WIDTHS.map(|strip| (series, strip)))
            .find(|(series, strip)| series + strip + TAIL == digits.len())
            .ok_or(IdError::Length(digits.len()))?;
        let (series, rest) = digits.split_at(series_width);
        let (strip, tail) = rest.split_at(strip_width);
        let (series, mistyped) = match series.parse() {
            Ok(series) => (Seed::new(series).ok(), IdError::Mistyped),
            Err(_) => (
                Some(known.ok_or(IdError::NeedsSeries)?),
                IdError::MistypedOrOtherSeries,
            ),
        };
        let named = || Self::new(series?, strip.parse().ok()?, tail[..1].parse().ok()?).ok();
        // Writing it out again checks the padding as well as the check digits.
        named()
            .filter(|id| {
                let written = if series_width == 0 {
                    id.short()
                } else {
                    id.to_string()
                };
                written.replace('-', "") == digits
            })
            .ok_or(mistyped)
    }

    pub(super) fn widths(self) -> (usize, usize) {
        (
            width(self.series.get(), &SERIES_WIDTHS),
            width(self.strip, &STRIP_WIDTHS),
        )
    }
}

pub(super) fn is_letter(c: char) -> bool {
    c.is_alphanumeric() && !c.is_ascii_digit()
}

/// The runs of digits in `text`.
pub(super) fn groups(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|group| !group.is_empty())
        .collect()
}

/// The first of the `widths` that `number` fits, or else its own.
pub(super) fn width(number: u32, widths: &[usize]) -> usize {
    let fits = |width: &usize| u64::from(number) < 10_u64.pow(*width as u32);
    widths
        .iter()
        .copied()
        .find(fits)
        .unwrap_or_else(|| number.to_string().len())
}

/// Reads a whole ID.
impl FromStr for TicketId {
    type Err = IdError;

    fn from_str(text: &str) -> Result<Self, IdError> {
        Self::parse(text, None)
    }
}

impl fmt::Display for TicketId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (series_width, strip_width) = self.widths();
        // Filled by hand, since `write!` with padding would cost more than making the ticket.
        let mut text = [b'-'; 24];
        let mut end = 0;
        for (mut number, width) in [
            (self.series.get(), series_width),
            (self.strip, strip_width),
            (self.place.into(), 1),
            (self.check_digits().into(), 2),
        ] {
            for digit in text[end..end + width].iter_mut().rev() {
                *digit = b'0' + (number % 10) as u8;
                number /= 10;
            }
            end += width + 1;
        }
        f.pad(str::from_utf8(&text[..end - 1]).map_err(|_| fmt::Error)?)
    }
}
