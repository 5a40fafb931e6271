//! Lists of strips or books, such as `1-57, 60`.

use std::fmt;
use std::ops::RangeInclusive;

use super::entries::plain;
use super::numbers;
use crate::bad_input::{BadInput, refuse};
use crate::text::{joined, quoted};

const EXAMPLE: &str = "write numbers and ranges, such as 1-57, 60";

/// One or more strip numbers, kept as ranges that are in order and neither overlap nor adjoin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Runs(Vec<RangeInclusive<u32>>);

impl Runs {
    /// `count` numbers from `first` on. A count of 0 is taken as 1.
    pub fn counting(first: u32, count: u32) -> Self {
        Self(vec![first..=first + count.saturating_sub(1)])
    }

    pub fn parse(text: &str) -> Result<Self, BadInput> {
        let text = plain(text).to_lowercase();
        check_thousands(&text)?;
        let dashed = text.replace(" to ", "-").replace("..", "-");
        let tight = joined(dashed.split('-').map(str::trim), "-");
        let words = tight
            .split(|c: char| c.is_whitespace() || ",;".contains(c))
            .filter(|word| !["", "and"].contains(word));
        let runs: Vec<_> = words.map(run).collect::<Result<_, _>>()?;
        if runs.is_empty() {
            refuse!("no number is given: {EXAMPLE}");
        }
        Ok(Self::merged(runs))
    }

    fn merged(mut runs: Vec<RangeInclusive<u32>>) -> Self {
        runs.sort_by_key(|run| *run.start());
        let mut merged: Vec<RangeInclusive<u32>> = Vec::new();
        for run in runs {
            match merged.last_mut() {
                Some(last) if *run.start() <= last.end() + 1 => {
                    *last = *last.start()..=*last.end().max(run.end());
                }
                _ => merged.push(run),
            }
        }
        Self(merged)
    }

    /// These and the `others`.
    pub fn with(&self, others: &Self) -> Self {
        Self::merged([self.0.clone(), others.0.clone()].concat())
    }

    pub fn runs(&self) -> &[RangeInclusive<u32>] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> + use<> {
        self.0.clone().into_iter().flatten()
    }

    pub fn first(&self) -> u32 {
        *self.0[0].start()
    }

    pub fn last(&self) -> u32 {
        *self.0[self.0.len() - 1].end()
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|run| run.end() - run.start() + 1).sum()
    }

    pub fn contains(&self, number: u32) -> bool {
        self.0.iter().any(|run| run.contains(&number))
    }

    /// `book 3`, or `books 1-57, 60`.
    pub fn named(&self, noun: &str) -> String {
        let plural = if self.count() == 1 { "" } else { "s" };
        format!("{noun}{plural} {self}")
    }
}

impl fmt::Display for Runs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = self.0.iter().map(|run| match (run.start(), run.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        });
        f.write_str(&joined(written, ", "))
    }
}

fn run(word: &str) -> Result<RangeInclusive<u32>, BadInput> {
    let (first, last) = word.split_once('-').unwrap_or((word, word));
    if first.is_empty() || last.is_empty() || last.contains('-') {
        refuse!("{} is not a range: {EXAMPLE}", quoted(word));
    }
    let (first, last) = (numbers::strips(first)?, numbers::strips(last)?);
    if first > last {
        refuse!("{word} runs backwards: write {last}-{first}");
    }
    Ok(first..=last)
}

/// Refuses text such as `1,200` or `1 200`, which could be either one number or two.
fn check_thousands(text: &str) -> Result<(), BadInput> {
    for (at, _) in text.match_indices([',', ' ']) {
        let before = text[..at]
            .bytes()
            .rev()
            .take_while(u8::is_ascii_digit)
            .count();
        let after = text[at + 1..]
            .bytes()
            .take_while(u8::is_ascii_digit)
            .count();
        if (1..=3).contains(&before) && after == 3 {
            refuse!(
                "{} may be one number or two: put a comma and a space between two, and nothing inside one",
                &text[at - before..=at + after]
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_reads_as_people_write_it() {
        for text in [
            "1-57, 60",
            "60;1–57",
            " 1 - 57 and 60\n",
            "1 TO 50,40..57 60 60",
            "１-57,60,",
        ] {
            let runs = Runs::parse(text).unwrap();
            assert_eq!(
                (runs.to_string(), runs.count()),
                ("1-57, 60".to_owned(), 58),
                "{text}"
            );
        }
        let all = Runs::parse("1-57, 60")
            .unwrap()
            .with(&Runs::parse("58 59").unwrap());
        assert_eq!(all, Runs::counting(1, 60));
    }

    #[test]
    fn a_doubtful_list_is_refused() {
        for (text, cause) in [
            (" ", "no number"),
            ("57-1", "write 1-57"),
            ("0-5", "0 is out of range"),
            ("1-", "not a range"),
            ("1-2-3", "not a range"),
            ("1-1,200", "1,200 may be one number or two"),
            ("1 200", "1 200 may be one number or two"),
            ("5O", "not a whole number"),
        ] {
            assert!(Runs::parse(text).unwrap_err().0.contains(cause), "{text}");
        }
    }
}
