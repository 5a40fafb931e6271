//! What a caller says with each ball.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::bad_input::{BadInput, Within, refuse};
use crate::formats::entries::{Entry, LINE_ENDS, plain};
use crate::formats::numbers;
use crate::formats::spreadsheet::{CsvSplitter, is_separator_line};
use crate::text::{label, printable, quoted};
use crate::tickets::HallRules;

/// The built-in nicknames, one line for each ball in order: the number, a space and its nickname.
const USUAL: &str = include_str!("../../../../assets/nicknames.txt");
const LONGEST: usize = 60;
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// What the two columns may be headed.
const WORDS_HEADINGS: [&str; 5] = ["nickname", "call", "name", "saying", "words"];
const BALL_HEADINGS: [&str; 6] = ["ball", "number", "no", "nr", "num", "#"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nicknames {
    /// The host's own nicknames. If there are none, 90-ball games use the built-in ones.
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

/// Reads a host's file of nicknames. Each line has a ball and its nickname, as text or as two columns.
pub fn read(text: &str) -> Result<BTreeMap<u8, String>, BadInput> {
    let text = text.trim_end_matches(['\0', '\x1a']).replace("\r\n", "\n");
    let mut splitters = DELIMITERS.map(|delimiter| CsvSplitter::new(delimiter as u8));
    let mut own = BTreeMap::new();
    // Whatever stands above a table's heading is its title.
    let mut lines = text.split(LINE_ENDS).enumerate();
    let heading =
        lines.find_map(|(index, line)| Some((index, Columns::headed(line, &mut splitters)?)));
    let first = heading.map_or(0, |(index, _)| index + 1);
    for (number, line) in (1..).zip(text.split(LINE_ENDS)).skip(first) {
        let is_comment = line.split_whitespace().next() == Some("#");
        let is_ruling = !line.contains(char::is_alphanumeric);
        if !is_comment && !is_ruling && !is_separator_line(line) {
            let both = match heading {
                Some((_, columns)) if columns.are_needed() => {
                    Ok(columns.read(line, &mut splitters))
                }
                _ => ball_and_words(line.trim(), &mut splitters),
            };
            both.and_then(|[ball, words]| add(&ball, &words, line, &mut own))
                .within(format!("line {number}"))?;
        }
    }
    own.retain(|_, nickname| !nickname.is_empty());
    if own.is_empty() {
        refuse!("it has no nicknames: write a line for each, such as 22 Two little ducks");
    }
    Ok(own)
}

/// Where a table has the ball and the nickname, by its heading.
#[derive(Clone, Copy)]
struct Columns {
    delimiter: usize,
    places: [usize; 2],
    count: usize,
}

impl Columns {
    fn headed(line: &str, splitters: &mut [CsvSplitter; 4]) -> Option<Self> {
        splitters
            .iter_mut()
            .enumerate()
            .find_map(|(delimiter, splitter)| {
                let cells = Vec::from_iter(
                    splitter
                        .split(line)
                        .iter()
                        .map(|cell| plain(cell).trim().to_lowercase()),
                );
                let place = |headings: &[&str]| {
                    headings
                        .iter()
                        .find_map(|heading| cells.iter().position(|cell| cell == heading))
                };
                Some(Self {
                    delimiter,
                    places: [place(&BALL_HEADINGS)?, place(&WORDS_HEADINGS)?],
                    count: cells.iter().filter(|cell| !cell.is_empty()).count(),
                })
            })
    }

    /// A plain table of two columns is read like any list, which notices a comma that should have been in quotes.
    const fn are_needed(self) -> bool {
        self.count > 2 || self.places[0] > self.places[1]
    }

    fn read(self, line: &str, splitters: &mut [CsvSplitter; 4]) -> [String; 2] {
        let cells = splitters[self.delimiter].split(line);
        self.places
            .map(|place| cells.get(place).unwrap_or_default().trim().to_owned())
    }
}

/// Splits a line into its ball and its nickname. It is CSV if a delimiter follows the first word.
fn ball_and_words(line: &str, splitters: &mut [CsvSplitter; 4]) -> Result<[String; 2], BadInput> {
    let line = line.trim_start_matches(DELIMITERS).trim_start();
    let end =
        line.find(|c: char| c.is_whitespace() || DELIMITERS.contains(&c) || ":，：、".contains(c));
    let (ball, rest) = line.split_at(end.unwrap_or(line.len()));
    let delimiter = DELIMITERS
        .iter()
        .position(|&delimiter| rest.trim_start_matches(' ').starts_with(delimiter));
    let Some(delimiter) = delimiter else {
        let words = rest.trim_start_matches(|c: char| c.is_whitespace() || ":=，：、".contains(c));
        if ball.ends_with(['.', ')']) && words.starts_with(char::is_numeric) {
            refuse!(
                "{} may be numbering or the ball: start the line with the ball alone",
                quoted(ball)
            );
        }
        let mut columns = words
            .split('\t')
            .flat_map(|part| part.split("  "))
            .skip(1)
            .map(str::trim);
        if let Some(second) = columns.find(|column| column.starts_with(char::is_numeric)) {
            refuse!(
                "{} looks like a second ball on the line: give each ball a line of its own",
                quoted(second)
            );
        }
        return Ok([ball.to_owned(), words.to_owned()]);
    };
    let mut cells = splitters[delimiter].split(line).iter().map(str::trim);
    let both = [(); 2].map(|()| cells.next().unwrap_or_default().to_owned());
    if let Some(third) = cells.find(|cell| !cell.is_empty()) {
        refuse!(
            "it has a third column, {}: keep only the ball and its nickname, in quotes if that has a comma",
            quoted(third)
        );
    }
    Ok(both)
}

fn add(
    ball: &str,
    words: &str,
    line: &str,
    own: &mut BTreeMap<u8, String>,
) -> Result<(), BadInput> {
    let ball = plain(ball).trim_end_matches(['.', ')']).to_lowercase();
    if own.is_empty() && BALL_HEADINGS.contains(&ball.as_str()) && !words.contains(char::is_numeric)
    {
        return Ok(());
    }
    let (Entry::Number(ball) | Entry::Label(ball)) = Entry::new(&ball) else {
        refuse!(
            "{} does not start with a ball: write it as 22 Two little ducks, or start a remark with # and a space",
            quoted(line)
        );
    };
    let ball = numbers::whole(&ball.to_string(), 1..=90)? as u8;
    // Leading dashes are removed, so that the speech program cannot take a nickname for an option.
    let nickname = words.trim_start_matches(|c: char| c.is_whitespace() || "-–—".contains(c));
    if own
        .insert(ball, label(nickname, "a nickname", LONGEST)?)
        .is_some()
    {
        refuse!("{ball} is given twice: keep one");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_says_where_the_columns_are_and_two_lists_abreast_are_refused() {
        let two = BTreeMap::from([(1, "Start".to_owned()), (22, "Two swans".to_owned())]);
        for text in [
            "Our calls,\n,\nNumber,Call\n1,Start\n22,Two swans",
            "Call;Ball;Note\nStart;1;new\nTwo swans;22;",
        ] {
            assert_eq!(read(text), Ok(two.clone()));
        }
        assert!(
            read("1 Start   46 Tricks")
                .unwrap_err()
                .0
                .contains("a second ball")
        );
    }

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
    fn a_nickname_keeps_its_own_quotes_and_numbers() {
        let own = read("22,\"Say \"\"quack\"\"\"\n2 Say \"me\"\n76 76 trombones").unwrap();
        assert_eq!(
            [22, 2, 76].map(|ball| &own[&ball]),
            ["Say \"quack\"", "Say \"me\"", "76 trombones"]
        );
    }

    #[test]
    fn a_host_s_file_may_be_text_or_a_table_in_any_language() {
        for text in [
            "22 दो बत्तख\n7 Lucky, 7",
            "\u{feff}Number,Nickname\r\n22,दो बत्तख\r\n\r\n\"7\",\"Lucky, 7\"\r\n8,\r\n",
            "No.,Call\n22,दो बत्तख,\n7,\"Lucky, 7\"",
            "sep=;\r\nBall;Call\r\n22;दो बत्तख\r\n7;Lucky, 7\r\n",
            "\"sep=\t\"\n22\tदो बत्तख\n7\tLucky, 7",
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
            ("#N/A,a\n2,b", "line 1: \"#N/A,a\" does not"),
            (
                "ball,text,checked\n1,a,yes",
                "line 1: it has a third column, \"checked\"",
            ),
            (
                "1,Kelly's eye,46,Up to tricks",
                "line 1: it has a third column, \"46\"",
            ),
            ("1. 22 Two little ducks", "line 1: \"1.\" may be numbering"),
            (
                "90-ball nicknames\n22 Ducks",
                "line 1: \"90-ball nicknames\" does not",
            ),
            ("91 a", "line 1: 91 is out of range"),
            ("1 a\n1 b", "line 2: 1 is given twice"),
        ] {
            assert!(read(text).unwrap_err().0.starts_with(cause), "{text}");
        }
    }
}
