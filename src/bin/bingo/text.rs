//! Users' text made safe and made to fit, and small turns of phrase.

use std::fmt::Display;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::bad_input::{BadInput, refuse};

/// In characters, on a ticket and in a programme alike.
pub const LONGEST_TITLE: usize = 200;
/// In characters, for a person or a game.
pub const LONGEST_NAME: usize = 40;

/// `text` with a stand-in for whatever a terminal would obey and not show.
pub fn printable(text: &str) -> String {
    let reorders = |c: char| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || reorders(c), "\u{fffd}")
}

/// The characters of `text` that can be seen, in one case and one form.
pub fn visible(text: &str) -> String {
    const BLANKS: [char; 4] = [' ', '\u{115f}', '\u{1160}', '\u{2800}'];
    let mut seen = String::new();
    for c in text.nfkc().flat_map(char::to_lowercase) {
        // These are all the marks that Unicode lists as Default_Ignorable_Code_Point.
        let is_ignorable = matches!(c, '\u{34f}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
        let is_accent = is_combining_mark(c) && !seen.is_empty();
        if !is_ignorable && (is_accent || c.width() != Some(0) && !BLANKS.contains(&c)) {
            seen.push(c);
        }
    }
    seen
}

pub fn is_invisible(text: &str) -> bool {
    visible(text).is_empty()
}

/// The ASCII for a digit or a space of any script.
pub fn digit_or_space(c: char) -> Option<char> {
    let is_digit = |c: char| c.general_category() == GeneralCategory::DecimalNumber;
    match c {
        '0'..='9' | ' ' => Some(c),
        _ if c.is_ascii() => None,
        // Unicode keeps each script's digits together, in order from 0.
        _ if is_digit(c) => {
            let before = ('\0'..c).rev().take_while(|&c| is_digit(c)).count();
            char::from_digit(before as u32 % 10, 10)
        }
        _ => (c.general_category() == GeneralCategory::SpaceSeparator).then_some(' '),
    }
}

/// A name or the like on one line and safe to show, if it has `longest` characters at most.
pub fn label(text: &str, what: &str, longest: usize) -> Result<String, BadInput> {
    // No more is normalised than could fit, so a huge text costs no more than a short one.
    let words = joined(text.split_whitespace(), " ");
    let label: String = words.chars().take(4 * longest + 1).nfc().collect();
    if label.chars().count() > longest {
        refuse!(
            "{} is too long for {what}: use {longest} characters at most",
            quoted(text)
        );
    }
    Ok(printable(&label))
}

/// Whichever of the `words` is fewest slips away from the one `typed`.
pub fn nearest<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> &'a str {
    let typed: String = typed.chars().take(100).collect();
    words
        .into_iter()
        .min_by_key(|word| strsim::damerau_levenshtein(word, &typed))
        .unwrap_or_default()
}

/// A path, safe to show.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// A path as one word of a command, for this system's shell.
pub fn shell_word(path: &Path) -> String {
    if cfg!(windows) {
        windows_word(&shown(path))
    } else {
        unix_word(&shown(path))
    }
}

fn unix_word(word: &str) -> String {
    if word
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-".contains(c))
    {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// cmd.exe knows only double quotes, which no path there can hold.
fn windows_word(word: &str) -> String {
    if word
        .chars()
        .all(|c| c.is_alphanumeric() || r"\/:._-".contains(c))
    {
        word.to_owned()
    } else {
        format!("\"{word}\"")
    }
}

/// The start of something typed, in quotes, for a message.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(100).collect();
    format!("\"{}\"", clipped(&printable(&start), 26))
}

/// `text` in `columns` at most, ending in an ellipsis if it was cut.
pub fn clipped(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let starts = text.char_indices().map(|(end, _)| &text[..end]);
    let fitting = starts.take_while(|start| start.width() < columns).last();
    fitting.map(|start| format!("{start}…")).unwrap_or_default()
}

/// `text` in exactly so many `columns`.
pub fn padded(text: &str, columns: usize) -> String {
    let text = clipped(text, columns);
    let spaces = " ".repeat(columns.saturating_sub(text.width()));
    text + &spaces
}

/// `text` in the middle of exactly `columns`.
pub fn centred(text: &str, columns: usize) -> String {
    let text = clipped(text, columns);
    let spare = columns.saturating_sub(text.width());
    format!(
        "{:left$}{text}{:right$}",
        "",
        "",
        left = spare / 2,
        right = spare.div_ceil(2)
    )
}

/// `10,000`.
pub fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for at in (1..=digits.len().saturating_sub(3)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// `1 strip`, `2,000 strips`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(between)
}

/// `Ann, Bob and Cy`.
pub fn in_words(items: impl IntoIterator<Item = impl Display>) -> String {
    match &Vec::from_iter(items)[..] {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} and {last}", joined(earlier, ", "))
        }
        one_or_none => joined(one_or_none, ""),
    }
}

/// `phrase` as the start of a sentence.
pub fn capitalised(phrase: impl Display) -> String {
    let mut phrase = phrase.to_string();
    if let Some(first) = phrase.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    phrase
}

/// `phrase` with a capital and a full stop.
pub fn sentence(phrase: impl Display) -> String {
    capitalised(phrase) + "."
}

/// A chance to one decimal, but never rounded to a certainty.
pub fn percent(chance: f64) -> String {
    match format!("{:.1}%", chance * 100.0) {
        text if text == "0.0%" && chance > 0.0 => "<0.1%".to_owned(),
        text if text == "100.0%" && chance < 1.0 => ">99.9%".to_owned(),
        text => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_direction_overrides_are_replaced() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}é"), "a�[2J��é");
    }

    #[test]
    fn clipping_counts_columns() {
        assert_eq!(clipped("山田太郎", 8), "山田太郎");
        assert_eq!(clipped("山田太郎", 6), "山田…");
        assert_eq!(clipped("e\u{301}e\u{301}e\u{301}", 2), "e\u{301}…");
        assert_eq!(clipped("abc", 0), "");
        assert_eq!(centred("山田", 7), " 山田  ");
    }

    #[test]
    fn counts_are_grouped_and_agree() {
        assert_eq!(
            [1, 999, 1_000, 100_000, 10_000_000].map(|n| counted(n, "strip")),
            [
                "1 strip",
                "999 strips",
                "1,000 strips",
                "100,000 strips",
                "10,000,000 strips"
            ]
        );
    }

    #[test]
    fn a_list_has_one_and() {
        let lists = [0, 1, 2, 3].map(|count| in_words(1..=count));
        assert_eq!(lists, ["", "1", "1 and 2", "1, 2 and 3"]);
    }

    #[test]
    fn a_path_stays_one_word() {
        assert_eq!(unix_word("a/b-1.jsonl"), "a/b-1.jsonl");
        assert_eq!(unix_word("Ann's $(x)"), r"'Ann'\''s $(x)'");
        assert_eq!(windows_word(r"C:\a\b-1.jsonl"), r"C:\a\b-1.jsonl");
        assert_eq!(windows_word(r"C:\Ann's & Bob\b"), r#""C:\Ann's & Bob\b""#);
    }

    #[test]
    fn only_a_certainty_reads_as_one() {
        assert_eq!(
            [0.0, 1e-9, 0.000_51, 0.459_454, 0.999_6, 1.0].map(percent),
            ["0.0%", "<0.1%", "0.1%", "45.9%", ">99.9%", "100.0%"]
        );
    }
}
