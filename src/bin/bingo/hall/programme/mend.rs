//! Undoes what an everyday editor does to a TOML file. Each line stays on its own line.

use toml::de::DeTable;

use crate::text::joined;

const DOUBLE_QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SINGLE_QUOTES: [char; 4] = ['\'', '‘', '’', '‚'];

pub fn mended(text: &str) -> String {
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches(['\0', '\x1a']);
    let text = text
        .replace("\r\n", "\n")
        .replace(['\r', '\u{2028}', '\u{2029}'], "\n");
    // A line that is right as it stands may have curly quotes in its text, and keeps them.
    // But ["one”, “two"] is meant for two texts.
    let hides_a_list =
        |line: &str| line.replace(' ', "").contains("=[") && line.replace(' ', "").contains("”,“");
    let is_right =
        |line: &str| line.is_ascii() || DeTable::parse(line).is_ok() && !hides_a_list(line);
    let mend = |line: &str| {
        if is_right(line) {
            line.to_owned()
        } else {
            straightened(line)
        }
    };
    joined(text.lines().map(mend).map(with_quotes), "\n")
}

/// The `line` with straight quotes round its texts, and plain spaces between them.
fn straightened(line: &str) -> String {
    let mut straight = String::new();
    // The quotes that may close the text that is open.
    let mut closers: Option<&[char]> = None;
    for (at, c) in line.char_indices() {
        let rest = line[at + c.len_utf8()..].trim_start();
        let may_end = rest.is_empty()
            || rest.starts_with([',', ']', '}', '#', '='])
            || line.contains('[') && rest.starts_with(DOUBLE_QUOTES);
        match closers {
            None if c == '#' => return straight,
            None if DOUBLE_QUOTES.contains(&c) || SINGLE_QUOTES.contains(&c) => {
                closers = Some(if SINGLE_QUOTES.contains(&c) {
                    &SINGLE_QUOTES
                } else {
                    &DOUBLE_QUOTES
                });
                straight.push('"');
            }
            None if c.is_whitespace() || c == '\u{200b}' => straight.push(' '),
            Some(quotes) if quotes.contains(&c) && may_end && !straight.ends_with('\\') => {
                closers = None;
                straight.push('"');
            }
            Some(_) if c == '"' && !straight.ends_with('\\') => straight.push_str("\\\""),
            _ => straight.push(c),
        }
    }
    straight
}

/// The `line` with quotes round its value, if that is plainly one text that lacks them: `books = 1-57, 60`.
fn with_quotes(line: String) -> String {
    // A comment stands apart, where `Bingo #1` may be a title.
    let Some((key, value)) = line
        .split("  #")
        .next()
        .and_then(|line| line.split_once('='))
    else {
        return line;
    };
    let is_a_key = !key.trim().is_empty() && key.trim().chars().all(char::is_alphabetic);
    let is_bare = !value.trim().is_empty()
        && !value.contains(['"', '[', '{', '#', '\\'])
        && !value.trim().starts_with('\'');
    if is_a_key && is_bare && DeTable::parse(&line).is_err() {
        format!("{key}= \"{}\"", value.trim())
    } else {
        line
    }
}
