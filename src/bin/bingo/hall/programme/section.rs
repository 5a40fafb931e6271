//! The keys of the night or of one game, in any letter case, with each mistake named by its line.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::plan::MOST_GAMES;
use crate::bad_input::{BadInput, refuse};
use crate::text::{nearest, quoted};

pub const NIGHT_KEYS: [&str; 7] = [
    "title",
    "series",
    "books",
    "tickets_per_book",
    "tickets_per_phone",
    "players",
    "game",
];
const GAME_KEYS: [&str; 7] = [
    "name",
    "rules",
    "prizes",
    "worth",
    "within",
    "consolation",
    "interval",
];

type Value<'a> = Spanned<DeValue<'a>>;

/// The programme's whole text, used to find the line that a mistake is on.
#[derive(Clone, Copy)]
pub struct Source<'a>(pub &'a str);

impl Source<'_> {
    fn line_of(self, span: &Range<usize>) -> usize {
        self.0
            .bytes()
            .take(span.start)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1
    }

    fn mistake(self, span: &Range<usize>, cause: impl std::fmt::Display) -> BadInput {
        BadInput(format!("line {}: {cause}", self.line_of(span)))
    }

    /// The error for a line that is not TOML. It quotes the line `as_written`, before any repair.
    pub fn not_toml(self, error: &toml::de::Error, as_written: &str) -> BadInput {
        let span = error.span().unwrap_or_default();
        let line = as_written
            .lines()
            .nth(self.line_of(&span) - 1)
            .unwrap_or_default()
            .trim();
        let cure = match error.message() {
            _ if line.starts_with('[') => "Start each game with a line [[game]]",
            "duplicate key" => "Give it once, or start another game with a line [[game]]",
            _ => r#"Put text in quotes: key = "text", or key = ["one", "two"]"#,
        };
        self.mistake(
            &span,
            format!("cannot read {}: {}. {cure}", quoted(line), error.message()),
        )
    }
}

/// The night's keys or one game's, in the order written.
pub struct Section<'a> {
    source: Source<'a>,
    entries: Vec<(&'static str, &'a Value<'a>)>,
}

impl<'a> Section<'a> {
    pub fn new(
        source: Source<'a>,
        table: &'a DeTable<'a>,
        known: &[&'static str],
    ) -> Result<Self, BadInput> {
        let mut written: Vec<_> = table.iter().collect();
        written.sort_by_key(|(key, _)| key.span().start);
        let mut entries: Vec<(&str, &Value)> = Vec::new();
        for (key, value) in written {
            let typed = key.get_ref().to_lowercase();
            let cause = match known.iter().find(|&&name| name == typed) {
                // Only `game` may come twice, since TOML takes [[Game]] and [[game]] for two keys.
                Some(&name)
                    if name == "game" || entries.iter().all(|&(other, _)| other != name) =>
                {
                    entries.push((name, value));
                    continue;
                }
                Some(name) => format!("{name} is given twice: keep one"),
                None if GAME_KEYS.contains(&typed.as_str()) => {
                    format!("{typed} is for one game: put it under a line [[game]]")
                }
                None if NIGHT_KEYS.contains(&typed.as_str()) => {
                    format!("{typed} is for the whole night: put it above the first [[game]]")
                }
                None => format!(
                    "there is no key {}: the nearest is {}, and the keys here are {}",
                    quoted(key.get_ref()),
                    nearest(&typed, known.iter().copied()),
                    known.join(", ")
                ),
            };
            return Err(source.mistake(&key.span(), cause));
        }
        Ok(Self { source, entries })
    }

    pub fn games(&self) -> Result<Vec<Self>, BadInput> {
        let lists = self.entries.iter().filter(|(key, _)| *key == "game");
        let mut games: Vec<&Value> = lists.flat_map(|(_, value)| items(value)).collect();
        games.sort_by_key(|game| game.span().start);
        if let Some(extra) = games.get(MOST_GAMES as usize) {
            return Err(self.source.mistake(
                &extra.span(),
                format!("a night has {MOST_GAMES} games at most: leave out this one and the rest"),
            ));
        }
        let table = |game: &'a Value| match game.get_ref() {
            DeValue::Table(table) => Self::new(self.source, table, &GAME_KEYS),
            _ => Err(self
                .source
                .mistake(&game.span(), "start each game with a line [[game]]")),
        };
        games.into_iter().map(table).collect()
    }

    pub fn value(&self, key: &str) -> Option<&'a Value<'a>> {
        self.entries
            .iter()
            .find(|(name, _)| *name == key)
            .map(|&(_, value)| value)
    }

    /// Hands the values of `key` to `parse` as texts. A single value counts as a list of one.
    pub fn list<T>(
        &self,
        key: &str,
        parse: impl FnOnce(&[String]) -> Result<T, BadInput>,
    ) -> Result<Option<T>, BadInput> {
        let Some(value) = self.value(key) else {
            return Ok(None);
        };
        let is_a_number = |item: &Value| matches!(item.get_ref(), DeValue::Integer(_));
        let may_be_thousands = |pair: &[Value]| {
            pair.iter().all(is_a_number)
                && pair[0].span().end + 1 == pair[1].span().start
                && pair[1].span().len() == 3
        };
        if items(value).windows(2).any(may_be_thousands) {
            return Err(self.source.mistake(
                &value.span(),
                "a comma may part two numbers or group thousands: put each in quotes",
            ));
        }
        let text = |item: &Value| match item.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            // A number is taken as it was written, so that 2.50 keeps its zero.
            DeValue::Integer(_) | DeValue::Float(_) => {
                Ok(self.source.0[item.span()].replace('_', ""))
            }
            _ => refuse!("write a number, or text in quotes"),
        };
        let texts: Result<Vec<String>, BadInput> = items(value).iter().map(text).collect();
        let parsed = texts.and_then(|texts| parse(&texts));
        parsed
            .map(Some)
            .map_err(|error| self.source.mistake(&value.span(), error.within(key)))
    }

    pub fn one<T>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, BadInput>,
    ) -> Result<Option<T>, BadInput> {
        self.list(key, |texts| match texts {
            [text] => parse(text),
            _ => refuse!("give one value, without brackets"),
        })
    }
}

fn items<'a>(value: &'a Value<'a>) -> &'a [Value<'a>] {
    match value.get_ref() {
        DeValue::Array(items) => items,
        _ => std::slice::from_ref(value),
    }
}
