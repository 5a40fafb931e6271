//! The one reader of numbers: typed, pasted, in a flag or in a file.

use std::ops::RangeInclusive;

use bingo::{Seed, Series};

use super::input::check_size;
use super::text::{grouped, quoted};
use crate::bad_input::{BadInput, refuse};

/// What stands between two separators.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Number(u32),
    /// An empty cell, as between two commas.
    Gap,
    Word(String),
}

/// What people write in the centre of a card, besides 0 or nothing.
const FREE: [&str; 9] = ["free", "free space", "freespace", "f", "x", "-", "_", "*", "★"];

impl Entry {
    fn new(word: &str) -> Self {
        // Spreadsheets write 12 as 12.0 or 12.00, but 12.000 is thousands to half the world.
        let whole = [".0", ".00"].iter().find_map(|zeros| word.strip_suffix(zeros));
        let digits = Some(whole.unwrap_or(word)).filter(|digits| is_digits(digits));
        match digits.and_then(|digits| digits.parse().ok()).or_else(|| scientific(word)) {
            Some(number) => Self::Number(number),
            None => Self::Word(word.to_owned()),
        }
    }

    /// Whether it can stand for a card's free centre.
    pub fn is_free(&self) -> bool {
        match self {
            Self::Number(number) => *number == 0,
            Self::Gap => true,
            Self::Word(word) => is_free_word(word),
        }
    }

    pub fn number(&self) -> Result<u32, BadInput> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Gap => refuse!("a number is missing"),
            Self::Word(word) => Err(not_a_number(word)),
        }
    }
}

/// A whole number as numerical programs save it: `1.20e+01`.
fn scientific(word: &str) -> Option<u32> {
    let value: f64 = word.parse().ok().filter(|_| word.to_ascii_lowercase().contains("e+"))?;
    Some(value as u32).filter(|&number| f64::from(number) == value)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_free_word(word: &str) -> bool {
    let bare = word.trim_matches(['*', '!', '★', ' ']);
    FREE.iter().any(|free| free.eq_ignore_ascii_case(word) || free.eq_ignore_ascii_case(bare))
}

fn not_a_number(word: &str) -> BadInput {
    let cause = if is_digits(word) {
        "is far too large: use a smaller number"
    } else if word.strip_prefix(['-', '−']).is_some_and(is_digits) {
        "is negative: leave out the sign"
    } else {
        "is not a whole number: use digits only"
    };
    BadInput(format!("{} {cause}", quoted(word)))
}

/// Undoes what keyboards and word processors do to plain characters.
fn plain(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        '、' => Some(','),
        '–' | '—' => Some('-'),
        '\0' | '\x1a' | '\u{a0}' | '\u{2009}' | '\u{202f}' => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

/// The entries of each line that has any.
pub fn lines(text: &str) -> Result<Vec<Vec<Entry>>, BadInput> {
    check_size(text.len())?;
    let text = plain(text);
    let lines = text.split(['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}']);
    let cells = |line: &str| line.split([',', ';', '\t', '|', '│', '┃', '║']).flat_map(cell).collect();
    Ok(lines
        .filter(|line| !is_rule(line))
        .map(cells)
        .filter(|entries: &Vec<Entry>| entries.iter().any(|entry| *entry != Entry::Gap))
        .collect())
}

/// Whether `line` is only the ruling of a table.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| "-=+|: \t".contains(c) || ('─'..='╿').contains(&c))
}

fn cell(text: &str) -> Vec<Entry> {
    // A spreadsheet keeps a number as text with ="12" or '12.
    let text = text.replace("=\"", " ").replace(|c| "\"'`“”‘’[](){}".contains(c), " ");
    match text.trim() {
        "" => vec![Entry::Gap],
        free if is_free_word(free) => vec![Entry::Word(free.to_owned())],
        words => {
            let mut entries: Vec<Entry> = words.split_whitespace().map(Entry::new).collect();
            entries.dedup_by(|second, first| match (&*first, &*second) {
                (Entry::Word(first), Entry::Word(second)) => is_free_word(&format!("{first} {second}")),
                _ => false,
            });
            entries
        }
    }
}

/// All the entries but the gaps.
fn entries(text: &str) -> Result<Vec<Entry>, BadInput> {
    let entries = lines(text)?.into_iter().flatten();
    Ok(entries.filter(|entry| *entry != Entry::Gap).collect())
}

/// A list that must have just one entry.
pub fn one(text: &str) -> Result<u32, BadInput> {
    match &entries(text)?[..] {
        [entry] => entry.number(),
        _ => refuse!("{} is not one number: type just its digits", quoted(text)),
    }
}

/// A list of different balls, each within `range`.
pub fn balls(text: &str, range: RangeInclusive<u8>) -> Result<Vec<u8>, BadInput> {
    let mut balls = Vec::new();
    for entry in entries(text)? {
        let number = entry.number()?;
        let Some(ball) = u8::try_from(number).ok().filter(|ball| range.contains(ball)) else {
            refuse!("{number} is outside {}-{}", range.start(), range.end());
        };
        if balls.contains(&ball) {
            refuse!("{ball} is listed twice: a ball comes out only once");
        }
        balls.push(ball);
    }
    Ok(balls)
}

/// One number within `range`. Its thousands may be grouped: `10,000`, `10 000`, `10_000`.
pub fn whole(text: &str, range: RangeInclusive<u32>) -> Result<u32, BadInput> {
    let text = plain(text);
    let text = text.trim();
    let groups: Vec<&str> = text.split([',', '_', ' ']).collect();
    let in_threes = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    let digits = if in_threes { groups.concat() } else { text.to_owned() };
    let cure = format!("use a number from {} to {}", range.start(), grouped(range.end()));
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
    fn a_list_names_what_is_wrong_with_it() {
        let refusal = |text| balls(text, 10..=40).unwrap_err().0;
        assert_eq!(refusal("10 41"), "41 is outside 10-40");
        assert_eq!(refusal("10 266"), "266 is outside 10-40");
        assert!(refusal("10,11,10").starts_with("10 is listed twice"));
        assert!(refusal("12.5").starts_with("\"12.5\" is not a whole number"));
        assert!(refusal("12.000").starts_with("\"12.000\" is not a whole number"));
        assert!(refusal("10-12").starts_with("\"10-12\" is not a whole number"));
        assert!(refusal("–12").starts_with("\"-12\" is negative"));
        assert!(refusal(&"9".repeat(50)).contains("…\" is far too large"));
    }

    #[test]
    fn one_number_may_be_grouped_in_threes_only() {
        for text in ["12345", " 12,345\n", "12 345", "12_345", "１２３４５", "012345", "12\u{202f}345"] {
            assert_eq!(whole(text, 0..=20_000), Ok(12_345), "{text}");
        }
        for text in
            ["", "12.345", "12,34", "1,2", "1 2", "-1", "20001", "1e3", ",123", "99999999999999999999"]
        {
            assert!(whole(text, 0..=20_000).unwrap_err().0.ends_with("from 0 to 20,000"), "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn separators_never_change_a_list(
            list in prop::sample::subsequence((1..=90_u8).collect::<Vec<_>>(), 0..30).prop_shuffle(),
            separators in prop::collection::vec("[ ,;|\t\r\n]{1,3}", 30),
        ) {
            let text: String = list.iter().zip(&separators).map(|(n, after)| format!("{n}{after}")).collect();
            prop_assert_eq!(balls(&text, 1..=90), Ok(list));
        }

        #[test]
        fn a_number_is_read_only_where_its_digits_stand(text in "[0-9a-z ,.\"=|\n\\-é山]{0,30}") {
            for entry in entries(&text).unwrap() {
                if let Entry::Number(number) = entry {
                    let mut runs = text.split(|c: char| !c.is_ascii_digit());
                    prop_assert!(runs.any(|run| run.parse() == Ok(number)));
                }
            }
        }
    }
}
