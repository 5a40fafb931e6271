//! A worth that is money, such as `£10`, `50p`, `Rs 100` or `2,50 €`.

use std::fmt;

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::text::grouped;

/// The currencies that are written in letters, with no sign. Any other word may be a thing, as in `1 bottle` or `PS5`.
const CURRENCIES: &str = "p pence c cent cents pound pounds quid euro euros dollar dollars rs rupee rupees kr r rand \
    fr franc francs peso pesos yen yuan zł zl kč ft lei rm ksh 円 元 원 руб грн \
    aud brl cad chf cny czk dkk eur gbp hkd huf inr jpy mxn nok nzd pln sek sgd usd zar";
/// The units that have no hundredths.
const SMALLEST_COINS: [&str; 3] = ["p", "c", "¢"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount<'a> {
    hundredths: u128,
    /// The unit, with any space, is on one side of the number at most.
    before: &'a str,
    after: &'a str,
    /// The marks that the number was written with, before its hundredths and between its thousands.
    point: Option<char>,
    grouping: Option<char>,
}

impl<'a> Amount<'a> {
    pub fn read(worth: &'a str) -> Option<Self> {
        let is_digit = |c: char| c.is_ascii_digit();
        let (start, end) = (worth.find(is_digit)?, worth.rfind(is_digit)? + 1);
        let (before, number, after) = (&worth[..start], &worth[start..end], &worth[end..]);
        let has_one_unit = match (before.trim(), after.trim()) {
            ("", "") => true,
            ("", unit) | (unit, "") => is_a_currency(unit),
            _ => false,
        };
        let (whole, point, cents) = match number.rsplit_once(['.', ',']) {
            Some((whole, cents)) if has_digits(cents, 1..=2) => {
                (whole, number[whole.len()..].chars().next(), cents)
            }
            _ => (number, None, ""),
        };
        let grouping = whole.chars().find(|&c| !is_digit(c));
        if !has_one_unit || grouping.is_some_and(|mark| !is_grouped(whole, mark, point)) {
            return None;
        }
        let digits = format!("{}{cents:0<2}", whole.replace(|c| !is_digit(c), ""));
        Some(Self {
            hundredths: digits.parse().ok()?,
            before,
            after,
            point,
            grouping,
        })
    }

    /// One of so many `winners`' equal parts. Parts are rounded down, so that they never come to more than the whole.
    pub fn share(self, winners: usize) -> Self {
        let is_whole_coins = SMALLEST_COINS.contains(&self.unit().as_str()) && self.point.is_none();
        let step = if is_whole_coins { 100 } else { 1 };
        Self {
            hundredths: self.hundredths / winners.max(1) as u128 / step * step,
            ..self
        }
    }

    /// The sum of the two, if they have the same unit.
    pub fn plus(self, other: Self) -> Option<Self> {
        (self.unit() == other.unit()).then_some(Self {
            hundredths: self.hundredths.checked_add(other.hundredths)?,
            ..if self.point.is_some() { self } else { other }
        })
    }

    fn unit(self) -> String {
        [self.before, self.after]
            .concat()
            .replace([' ', '.'], "")
            .to_lowercase()
    }
}

/// The amount is written as its worth was.
impl fmt::Display for Amount<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = String::from_iter(self.grouping);
        let (whole, cents) = (
            grouped(self.hundredths / 100).replace(',', &mark),
            self.hundredths % 100,
        );
        write!(f, "{}{whole}", self.before)?;
        if self.point.is_some() || cents > 0 {
            let usual = if self.grouping == Some('.') { ',' } else { '.' };
            write!(f, "{}{cents:02}", self.point.unwrap_or(usual))?;
        }
        f.write_str(self.after)
    }
}

/// Whether `text` is a currency's sign, perhaps after its country as in `US$`, or a word for one.
fn is_a_currency(text: &str) -> bool {
    let is_sign = |c: char| c.general_category() == GeneralCategory::CurrencySymbol;
    match text.strip_suffix(is_sign) {
        Some(country) => {
            country.len() <= 3 && country.bytes().all(|byte| byte.is_ascii_alphabetic())
        }
        None => {
            let word = text.strip_suffix('.').unwrap_or(text).to_lowercase();
            CURRENCIES.split(' ').any(|currency| currency == word)
        }
    }
}

/// Whether this `mark` parts the `whole` number into thousands or lakhs.
fn is_grouped(whole: &str, mark: char, point: Option<char>) -> bool {
    let [first, ref middle @ .., last] = Vec::from_iter(whole.split(mark))[..] else {
        return false;
    };
    // `1.000` is one in some countries, and a thousand in others.
    let is_doubtful = mark == '.' && point.is_none() && middle.is_empty();
    ",. '".contains(mark)
        && Some(mark) != point
        && !is_doubtful
        && has_digits(first, 1..=3)
        && middle.iter().all(|group| has_digits(group, 2..=3))
        && has_digits(last, 3..=3)
}

fn has_digits(text: &str, count: std::ops::RangeInclusive<usize>) -> bool {
    count.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_shared_and_rounded_down() {
        for (worth, winners, each) in [
            ("£10", 1, "£10"),
            ("£10", 2, "£5"),
            ("£5", 2, "£2.50"),
            ("£20", 3, "£6.66"),
            ("$1,000", 2, "$500"),
            ("$5,000.00", 2, "$2,500.00"),
            ("₹1,00,000", 4, "₹25,000"),
            ("7.5 €", 3, "2.50 €"),
            ("50", 8, "6.25"),
            ("50p", 3, "16p"),
            ("Rs 100", 3, "Rs 33.33"),
            ("Rs.100", 2, "Rs.50"),
            ("R$ 9", 2, "R$ 4.50"),
            ("2,50 €", 2, "1,25 €"),
            ("2.500,00 €", 2, "1.250,00 €"),
            ("3 000 kr.", 2, "1 500 kr."),
            ("10 euros", 2, "5 euros"),
            ("500円", 2, "250円"),
        ] {
            assert_eq!(
                Amount::read(worth).unwrap().share(winners).to_string(),
                each
            );
        }
    }

    #[test]
    fn a_worth_that_could_mean_something_else_is_no_amount() {
        for worth in [
            "",
            "£",
            "A ham",
            "Hamper 2",
            "1 bottle",
            "PS5",
            "2 tickets",
            "£10 voucher",
            "2 bottles of wine",
            "2🍾",
            "1/2",
            "10-20",
            "1.000 €",
            "1,000,50",
            "£.50",
            ".5",
            "-5",
            "1e3",
            "£5 £5",
        ] {
            assert_eq!(Amount::read(worth), None, "{worth}");
        }
    }

    #[test]
    fn only_amounts_of_one_unit_add_up() {
        let sum = |one, other| Some(Amount::read(one)?.plus(Amount::read(other)?)?.to_string());
        assert_eq!(sum("5 €", "2,50 €").unwrap(), "7,50 €");
        assert_eq!(sum("Rs. 50", "Rs 25").unwrap(), "Rs 75");
        assert_eq!(sum("£1", "50p"), None);
    }
}
