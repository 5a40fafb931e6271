//! Single numbers: a cell's, a seed, a count.

use std::ops::RangeInclusive;

use bingo::{Rules, Seed, Series};

use super::entries::{self, Entry, is_digits, plain};
use crate::bad_input::{BadInput, refuse};
use crate::text::{grouped, quoted};

/// The entry in `text`, if it has just one.
pub fn only_entry(text: &str, rules: Rules) -> Option<Entry> {
    let mut entries = entries::without_letters(entries::lines(text).ok()?.concat(), rules);
    entries.retain(|entry| *entry != Entry::Gap);
    entries.pop().filter(|_| entries.is_empty())
}

/// The number for one cell of a card.
pub fn one(text: &str, rules: Rules) -> Result<u32, BadInput> {
    match only_entry(text, rules) {
        Some(entry) => entry.number(),
        None => refuse!("{} is not one number: type just its digits", quoted(text)),
    }
}

/// One number within `range`. Its thousands may be grouped: `10,000`, `10 000`, `10_000`.
pub fn whole(text: &str, range: RangeInclusive<u32>) -> Result<u32, BadInput> {
    let text = plain(text);
    let text = text.trim();
    let groups: Vec<&str> = text.split([',', '_', ' ']).collect();
    let in_threes =
        (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    let digits = if in_threes {
        groups.concat()
    } else {
        text.to_owned()
    };
    let cure = format!(
        "use a number from {} to {}",
        range.start(),
        grouped(range.end())
    );
    match digits.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ if text.is_empty() => refuse!("no number is given: {cure}"),
        _ if is_digits(digits.trim_start_matches('-')) => {
            refuse!("{} is out of range: {cure}", quoted(text).trim_matches('"'))
        }
        _ => refuse!("{} is not a whole number: {cure}", quoted(text)),
    }
}

/// A strip's number, or a count of strips.
pub fn strips(text: &str) -> Result<u32, BadInput> {
    whole(text, 1..=Series::STRIPS)
}

/// A seed or a series number.
pub fn seed(text: &str) -> Result<Seed, BadInput> {
    Ok(Seed::new(whole(text, 0..=Seed::MAX.get())?.into())?)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn one_number_may_be_grouped_in_threes_only() {
        for text in [
            "12345",
            " 12,345\n",
            "12 345",
            "12_345",
            "１２３４５",
            "१२३४५",
            "۱۲۳۴۵",
            "١٢٣٤٥",
            "𝟙𝟚𝟛𝟜𝟝",
            "12\u{3000}345",
            "012345",
            "12\u{202f}345",
        ] {
            assert_eq!(whole(text, 0..=20_000), Ok(12_345), "{text}");
        }
        for text in [
            "",
            "12.345",
            "12,34",
            "1,2",
            "1 2",
            "-1",
            "20001",
            "1e3",
            "½",
            "2²",
            ",123",
            "99999999999999999999",
        ] {
            assert!(
                whole(text, 0..=20_000)
                    .unwrap_err()
                    .0
                    .ends_with("from 0 to 20,000"),
                "{text}"
            );
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_number_is_read_only_where_its_digits_stand(text in "[0-9a-z ,.\"=|\n\\-é山]{0,30}") {
            for entry in entries::lines(&text).unwrap().concat() {
                if let Entry::Number(number) = entry {
                    let mut runs = text.split(|c: char| !c.is_ascii_digit());
                    prop_assert!(runs.any(|run| run.parse() == Ok(number)));
                }
            }
        }
    }
}
