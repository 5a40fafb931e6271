//! What a caller says with each ball.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::bad_input::{BadInput, refuse};
use crate::formats::entries::{LINE_ENDS, plain};
use crate::formats::numbers;
use crate::text::{label, printable, quoted};
use crate::tickets::HallRules;

/// A line a ball, in order: the number, a space and its nickname.
const USUAL: &str = include_str!("../../../../assets/nicknames.txt");
const LONGEST: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nicknames {
    /// The host's own. With none, the usual ones are called, in 90-ball games only.
    pub own: BTreeMap<u8, String>,
    pub hidden: bool,
}

impl Nicknames {
    pub fn of(&self, ball: u8, rules: HallRules) -> Option<String> {
        if self.hidden {
            None
        } else if !self.own.is_empty() {
            self.own.get(&ball).map(|nickname| printable(nickname))
        } else {
            let line = USUAL
                .lines()
                .nth(usize::from(ball).checked_sub(1)?)
                .filter(|_| rules == HallRules::Ninety)?;
            Some(line.split_once(' ')?.1.to_owned())
        }
    }

    /// How `ball` is called aloud: `Two little ducks, 22`.
    pub fn spoken(&self, ball: u8, rules: HallRules) -> String {
        match self.of(ball, rules) {
            Some(nickname) => format!("{nickname}, {}", rules.call(ball)),
            None => rules.call(ball),
        }
    }
}

/// A host's file: on each line a ball and then its nickname, as text or as two columns.
pub fn read(text: &str) -> Result<BTreeMap<u8, String>, BadInput> {
    let text = text.replace("\r\n", "\n").replace('\u{feff}', "");
    let mut own = BTreeMap::new();
    for (number, line) in (1..).zip(text.split(LINE_ENDS)) {
        // A spreadsheet's `#N/A` is no comment, nor is `#22`.
        let is_comment = line.split_whitespace().next() == Some("#");
        if is_comment || line.chars().all(is_padding) {
            continue;
        }
        if own.is_empty() && is_a_heading(line) {
            let cells = line.split([',', ';', '\t', '|']);
            let columns = cells.filter(|cell| !cell.chars().all(is_padding)).count();
            if columns > 2 {
                refuse!(
                    "line {number} heads {columns} columns: keep only the ball and its nickname"
                );
            }
        } else {
            add(line, &mut own).map_err(|error| error.within(format!("line {number}")))?;
        }
    }
    own.retain(|_, nickname| !nickname.is_empty());
    if own.is_empty() {
        refuse!("it has no nicknames: write a line for each, such as 22 Two little ducks");
    }
    Ok(own)
}

fn is_a_heading(line: &str) -> bool {
    let words = ["number", "ball", "name"];
    !line.contains(char::is_numeric) && words.iter().any(|word| line.to_lowercase().contains(word))
}

fn add(line: &str, own: &mut BTreeMap<u8, String>) -> Result<(), BadInput> {
    let is_digit = |c: char| plain(&c.to_string()).starts_with(|c: char| c.is_ascii_digit());
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || "\"|#".contains(c));
    let (digits, rest) = line.split_at(line.find(|c| !is_digit(c)).unwrap_or(line.len()));
    // A spreadsheet may save 22 as 22.0.
    let rest = rest
        .strip_prefix(".0")
        .filter(|rest| rest.starts_with(is_padding))
        .unwrap_or(rest);
    if digits.is_empty() || rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
        refuse!(
            "{} does not start with a ball: write it as 22 Two little ducks",
            quoted(line)
        );
    }
    let ball = numbers::whole(digits, 1..=90)? as u8;
    // With no dash at its start, a nickname cannot be taken for an option of the voice.
    let nickname = rest
        .trim_start_matches(|c| is_padding(c) || ".)".contains(c))
        .trim_end_matches(is_padding)
        .replace("\"\"", "\"");
    if own
        .insert(ball, label(&nickname, "a nickname", LONGEST)?)
        .is_some()
    {
        refuse!("{ball} is given twice: keep one");
    }
    Ok(())
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || "\"|,;:=-–—，：、\0\x1a".contains(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ball_has_its_own_line() {
        assert_eq!(
            Vec::from_iter(read(USUAL).unwrap().into_keys()),
            Vec::from_iter(1..=90)
        );
        let usual = |ball| Nicknames::default().of(ball, HallRules::Ninety).unwrap();
        assert_eq!(
            [1, 22, 90].map(usual),
            ["Kelly's eye", "Two little ducks", "Top of the shop"]
        );
    }

    #[test]
    fn a_host_s_file_may_be_text_or_a_table_in_any_language() {
        for text in [
            "22 दो बत्तख\n7 Lucky, 7",
            "\u{feff}Number,Nickname\r\n22,दो बत्तख\r\n\r\n\"7\",\"Lucky, 7\"\r\n8,\r\n",
            "#22 दो बत्तख\n#7 Lucky, 7",
            "# ours\n07. Lucky, 7\n２２\t– दो बत्तख ",
            "| Ball | Name |\n|---|---|\n| 22 | दो बत्तख |\n| 7.0 | --Lucky, 7 |",
        ] {
            let nicknames = Nicknames {
                own: read(text).unwrap(),
                hidden: false,
            };
            assert_eq!(
                [22, 7, 8].map(|ball| nicknames.spoken(ball, HallRules::Ninety)),
                ["दो बत्तख, 22", "Lucky, 7, 7", "8"],
                "{text}"
            );
        }
        for (text, cause) in [
            ("", "it has no nicknames"),
            (
                "1 a\nDucks, 22",
                "line 2: \"Ducks, 22\" does not start with a ball",
            ),
            ("1O ten", "line 1: \"1O ten\" does not"),
            ("#N/A,a\n2,b", "line 1: \"N/A,a\" does not"),
            ("ball,name,checked\n1,a,yes", "line 1 heads 3 columns"),
            ("91 a", "line 1: 91 is out of range"),
            ("1 a\n1 b", "line 2: 1 is given twice"),
        ] {
            assert!(read(text).unwrap_err().0.starts_with(cause), "{text}");
        }
    }
}
