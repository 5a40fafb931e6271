//! Splits a card or a list of balls into entries, whether it is typed, pasted, in a flag or in a file.

use std::fmt;

use bingo::Rules;

use super::encoding::check_size;
use super::spreadsheet::is_separator_line;
use crate::bad_input::{BadInput, refuse};
use crate::text::{digit_or_space, joined, quoted};

/// What stands between two separators.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Number(u32),
    /// A number written like the numbering of a list: `1)`, `1.`, `[1]`.
    Label(u32),
    /// A 75-ball number with another column's letter: `B19`.
    WrongLetter(char, u32),
    /// An empty cell, as between two commas.
    Gap,
    Word(String),
}

const SEPARATORS: [char; 7] = [',', ';', '\t', '|', '│', '┃', '║'];
pub const LINE_ENDS: [char; 7] = ['\n', '\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];

/// What people write in the centre of a card, besides 0 or nothing.
const FREE: [&str; 9] = [
    "free",
    "free space",
    "freespace",
    "f",
    "x",
    "-",
    "_",
    "*",
    "★",
];

impl Entry {
    pub fn new(word: &str) -> Self {
        if let Some(Ok(number)) = word.strip_prefix('#').map(str::parse) {
            return Self::Label(number);
        }
        // Spreadsheets write 12 as 12.0 or 12.00. But 12.000 is twelve thousand in many countries.
        let whole = [".0", ".00"]
            .iter()
            .find_map(|zeros| word.strip_suffix(zeros));
        let digits = Some(whole.unwrap_or(word)).filter(|digits| is_digits(digits));
        match digits
            .and_then(|digits| digits.parse().ok())
            .or_else(|| scientific(word))
        {
            Some(number) => Self::Number(number),
            None => Self::Word(word.to_owned()),
        }
    }

    /// Whether it can stand for a card's free centre.
    pub fn is_free(&self) -> bool {
        match self {
            Self::Number(number) | Self::Label(number) => *number == 0,
            Self::WrongLetter(..) => false,
            Self::Gap => true,
            Self::Word(word) => is_free_word(word),
        }
    }

    pub fn number(&self) -> Result<u32, BadInput> {
        match self {
            Self::Number(number) | Self::Label(number) => Ok(*number),
            Self::WrongLetter(letter, number) => match letter_of(*number) {
                Some(right) => {
                    refuse!("{letter}{number} has the wrong letter: {number} is under {right}")
                }
                None => refuse!("{letter}{number} is outside 1-75"),
            },
            Self::Gap => refuse!("it is empty, and only the centre may be"),
            Self::Word(word) => Err(not_a_number(word)),
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Label(number) => write!(f, "#{number}"),
            Self::WrongLetter(letter, number) => write!(f, "{letter}{number}"),
            Self::Gap => Ok(()),
            Self::Word(word) => f.write_str(word),
        }
    }
}

/// A whole number as numerical programs save it: `1.20e+01`.
fn scientific(word: &str) -> Option<u32> {
    let value: f64 = word
        .parse()
        .ok()
        .filter(|_| word.to_ascii_lowercase().contains("e+"))?;
    Some(value as u32).filter(|&number| f64::from(number) == value)
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_free_word(word: &str) -> bool {
    let bare = word.trim_matches(['*', '!', '★', ' ']);
    FREE.iter()
        .any(|free| free.eq_ignore_ascii_case(word) || free.eq_ignore_ascii_case(bare))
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

/// Replaces full-width characters, long dashes, and the digits and spaces of any script with ASCII,
/// and drops invisible marks.
pub fn plain(text: &str) -> String {
    let plain = |c: char| match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        '、' => Some(','),
        '–' | '—' => Some('-'),
        '\0' | '\x1a' => Some(' '),
        // What is not UTF-8 is most often a letter of an old code page, and a label must stay a word.
        char::REPLACEMENT_CHARACTER => Some('ʔ'),
        _ => Some(digit_or_space(c).unwrap_or(c)),
    };
    text.chars().filter_map(plain).collect()
}

/// The entries of each line that has any.
pub fn lines(text: &str) -> Result<Vec<Vec<Entry>>, BadInput> {
    check_size(text.len())?;
    let mut text = plain(text);
    let first_line = text.find(LINE_ENDS).unwrap_or(text.len());
    if is_separator_line(&text[..first_line]) {
        text.drain(..first_line);
    }
    // Each inner list of a nested one is a row.
    for between_rows in ["],[", "], [", "),(", "), ("] {
        text = text.replace(between_rows, "\n");
    }
    // In a single line such as `1,22; 2,51`, the semicolons separate rows.
    if text.contains(',') && !text.trim().contains(LINE_ENDS) {
        text = text.replace(';', "\n");
    }
    let mut lines = Vec::new();
    for line in text.split(LINE_ENDS).filter(|line| !is_rule(line)) {
        let entries: Vec<Entry> = line.split(SEPARATORS).flat_map(cell).collect();
        if entries.iter().any(|entry| *entry != Entry::Gap) {
            lines.push(entries);
        }
    }
    Ok(lines)
}

/// Reads `B7`, `I-22` and `N 33` in `line` as numbers, if these `rules` have letters.
pub fn without_letters(line: Vec<Entry>, rules: Rules) -> Vec<Entry> {
    if rules != Rules::SeventyFive {
        return line;
    }
    let mut entries = Vec::new();
    let mut line = line.into_iter().peekable();
    while let Some(entry) = line.next() {
        let apart = match (&entry, line.peek()) {
            (Entry::Word(word), Some(Entry::Number(number)))
                if word.trim_end_matches('-').len() == 1 =>
            {
                lettered(&format!("{word}{number}"))
            }
            _ => None,
        };
        if apart.is_some() {
            line.next();
        }
        entries.push(
            apart
                .or_else(|| lettered(&entry.to_string()))
                .unwrap_or(entry),
        );
    }
    entries
}

fn lettered(word: &str) -> Option<Entry> {
    let letter = word.chars().next()?.to_ascii_uppercase();
    if !Rules::LETTERS.contains(&letter) {
        return None;
    }
    let digits = word[1..].strip_prefix('-').unwrap_or(&word[1..]);
    let number = digits.parse().ok().filter(|_| is_digits(digits))?;
    Some(if letter_of(number) == Some(letter) {
        Entry::Number(number)
    } else {
        Entry::WrongLetter(letter, number)
    })
}

fn letter_of(number: u32) -> Option<char> {
    Rules::SeventyFive.letter(number.try_into().ok()?)
}

/// Rewrites a label at the start of `word`, such as `[1]`, as `#1`, which survives when brackets are removed.
fn with_label_marked(word: &str) -> String {
    let inside = word.strip_prefix(['[', '(']).unwrap_or(word);
    let (digits, after) = inside.split_at(
        inside
            .find(|c: char| !c.is_ascii_digit())
            .unwrap_or(inside.len()),
    );
    let rest = match after {
        "." | ":" | ".)" | "]:" | "):" => Some(""),
        _ if word.starts_with('[') => after.strip_prefix(']'),
        _ => after.strip_prefix(')'),
    };
    match rest {
        Some(rest) if digits.parse::<u32>().is_ok() => format!("#{digits} {rest}"),
        _ => word.to_owned(),
    }
}

/// Whether `line` is only the ruling of a table.
fn is_rule(line: &str) -> bool {
    line.chars()
        .all(|c| "-=+|: \t".contains(c) || ('─'..='╿').contains(&c))
}

fn cell(text: &str) -> Vec<Entry> {
    // A label may be padded, as in `[ 1]`.
    let text = joined(
        text.replace("[ ", "[")
            .split_whitespace()
            .map(with_label_marked),
        " ",
    );
    // A spreadsheet keeps a number as text with ="12" or '12.
    let text = text
        .replace("=\"", " ")
        .replace(|c| "\"'`“”‘’[](){}".contains(c), " ");
    match text.trim() {
        "" => vec![Entry::Gap],
        free if is_free_word(free) => vec![Entry::Word(free.to_owned())],
        words => {
            let mut entries: Vec<Entry> = words.split_whitespace().map(Entry::new).collect();
            entries.dedup_by(|second, first| match (&*first, &*second) {
                (Entry::Word(first), Entry::Word(second)) => {
                    is_free_word(&format!("{first} {second}"))
                }
                _ => false,
            });
            entries
        }
    }
}
