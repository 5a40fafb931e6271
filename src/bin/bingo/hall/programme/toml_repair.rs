//! Undoes what everyday editors and habits do to TOML: curly quotes, odd spaces, quotes left off.
//!
//! Only a line that the parser has refused is repaired, and no character of its value is lost.
//! A line that could mean two things is left as it is, and so is refused again.

use toml::de::DeTable;

use super::template::in_quotes;
use crate::text::joined;

const DOUBLE_QUOTES: &[char] = &['"', '“', '”', '„', '«', '»'];
const SINGLE_QUOTES: &[char] = &['\'', '‘', '’', '‚'];
/// The values of these keys never contain `#`, so there it can only start a comment.
const NUMERIC_KEYS: [&str; 6] = [
    "books",
    "tickets_per_book",
    "series",
    "rules",
    "within",
    "interval",
];

/// Repairs the lines that TOML refuses. No line moves, so errors still give the right line number.
pub fn repaired(text: &str) -> String {
    let (_, errors) = DeTable::parse_recoverable(text);
    let mut faults = Vec::from_iter(errors.iter().filter_map(|error| Some(error.span()?.start)));
    faults.sort_unstable();
    let (mut faults, mut end) = (faults.into_iter().peekable(), 0);
    let lines = text.split('\n').map(|line| {
        end += line.len() + 1;
        let is_refused = std::iter::from_fn(|| faults.next_if(|&at| at < end)).count() > 0;
        // One mistake may bring errors on the sound lines after it.
        let is_faulty = is_refused && DeTable::parse(line).is_err();
        is_faulty
            .then(|| repaired_line(line))
            .flatten()
            .unwrap_or_else(|| line.to_owned())
    });
    joined(lines, "\n")
}

fn repaired_line(line: &str) -> Option<String> {
    let is_a_key = |key: &str| key.trim().chars().all(|c| c.is_alphabetic() || c == '_');
    let Some((key, mut value)) = line.split_once('=').filter(|(key, _)| is_a_key(key)) else {
        // The line is a heading, or part of a list that runs over several lines.
        return Some(repaired_list(line.trim()));
    };
    if NUMERIC_KEYS.contains(&key.trim().to_lowercase().as_str()) {
        value = value.split('#').next()?;
    }
    let value = match value.trim() {
        list if list.starts_with('[') => repaired_list(list),
        text => in_quotes(one_text(text)?),
    };
    Some(format!("{} = {value}", key.trim()))
}

/// The text that `value` stands for, whether its quotes are curly or left off.
fn one_text(value: &str) -> Option<&str> {
    let first = value.chars().next()?;
    let Some(quotes) = quotes_like(first) else {
        // Unquoted, `Bingo #3` could be a whole title or a title and a comment, so it is not repaired.
        return Some(value).filter(|value| !value.contains('#'));
    };
    let (text, after) = value[first.len_utf8()..].rsplit_once(quotes)?;
    let is_comment = |rest: &str| rest.trim_start().starts_with('#');
    let may_end_sooner = text
        .split(quotes)
        .skip(1)
        .any(|rest| is_comment(rest) || rest.trim() == ",");
    (!may_end_sooner && (after.is_empty() || is_comment(after))).then_some(text)
}

/// Straightens each quote that opens or closes an item of a list. Quotes inside an item are left alone.
fn repaired_list(list: &str) -> String {
    let quotes = list.chars().find_map(quotes_like).unwrap_or_default();
    let repair = |(at, c): (usize, char)| {
        let before = || list[..at].trim_end().chars().next_back();
        let after = || list[at + c.len_utf8()..].trim_start().chars().next();
        match c {
            _ if c.is_whitespace() => ' ',
            _ if !quotes.contains(&c) => c,
            _ if matches!(before(), None | Some('[' | ','))
                || matches!(after(), None | Some(']' | ',')) =>
            {
                '"'
            }
            _ => c,
        }
    };
    list.char_indices().map(repair).collect()
}

fn quotes_like(quote: char) -> Option<&'static [char]> {
    [DOUBLE_QUOTES, SINGLE_QUOTES]
        .into_iter()
        .find(|quotes| quotes.contains(&quote))
}
