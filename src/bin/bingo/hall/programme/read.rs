//! A programme's TOML, in any letter case, with each mistake named by its line.

use std::ops::Range;

use bingo::Seed;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::mend::{mended, with_plain_lines};
use super::plan::{
    LONGEST_INTERVAL, MOST_GAMES, PlannedGame, Programme, check_series, read_game_name,
    read_players, read_title,
};
use crate::bad_input::{BadInput, refuse};
use crate::formats::entries::plain;
use crate::formats::numbers;
use crate::formats::runs::Runs;
use crate::hall::in_play::{InPlay, WHOLE_STRIP};
use crate::hall::setup::USUAL_COUNT;
use crate::prizes::list::{Jackpot, PrizeList};
use crate::text::{nearest, quoted};
use crate::tickets::HallRules;

const NIGHT_KEYS: [&str; 6] = [
    "title",
    "series",
    "books",
    "tickets_per_book",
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

/// The default series is fixed, so that a programme gives the same books every time it is read.
const USUAL_SERIES: &str = "1";

type Value<'a> = Spanned<DeValue<'a>>;

pub fn read(text: &str) -> Result<Programme, BadInput> {
    parsed(text, read_night)
}

/// The programme's `text` with another `series`, and with all its comments and other keys as they are.
pub fn with_series(text: &str, series: Seed) -> Result<String, BadInput> {
    parsed(text, |source, root| {
        let mut text = source.0.to_owned();
        match Section::new(source, root, &NIGHT_KEYS)?.value("series") {
            Some(old) => text.replace_range(old.span(), &series.to_string()),
            None => text.insert_str(0, &format!("series = {series}\n")),
        }
        Ok(text)
    })
}

/// Hands the `text` to `read` as TOML: as it stands if it is valid, and otherwise mended.
fn parsed<T>(
    text: &str,
    read: impl FnOnce(Source, &DeTable) -> Result<T, BadInput>,
) -> Result<T, BadInput> {
    if text.starts_with(r"{\rtf") {
        refuse!(
            "it is rich text: save it as plain text, which in TextEdit is Format, Make Plain Text"
        );
    }
    if let Ok(root) = DeTable::parse(text) {
        return read(Source(text), root.get_ref());
    }
    let as_written = with_plain_lines(text);
    let source = Source(&mended(&as_written));
    let root = DeTable::parse(source.0).map_err(|error| source.not_toml(&error, &as_written))?;
    read(source, root.get_ref())
}

fn read_night(source: Source, root: &DeTable) -> Result<Programme, BadInput> {
    let night = Section::new(source, root, &NIGHT_KEYS)?;
    let games: Vec<PlannedGame> = night
        .games()?
        .iter()
        .map(read_game)
        .collect::<Result<_, _>>()?;
    let title = night.one("title", read_title)?.unwrap_or_default();
    let series = night.one("series", |text| {
        check_series(numbers::seed(text)?, games.len())
    })?;
    let series = series.map_or_else(|| numbers::seed(USUAL_SERIES), Ok)?;
    let players = night.list("players", |names| match names {
        [one] if one.contains(',') => refuse!(
            r#"that may be one name or several: write each in its own quotes, as ["Ann", "Bob"]"#
        ),
        names => read_players(names),
    })?;
    let players = players.unwrap_or_default();
    let per_book = night.one("tickets_per_book", |text| {
        numbers::whole(text, 1..=WHOLE_STRIP.into())
    })?;
    let books = night.one("books", |text| match read_books(text, series)? {
        None if !players.is_empty() || per_book.is_some() => refuse!("0 is for bought tickets, which have no books: leave out players and tickets_per_book, or else this"),
        books => Ok(books),
    })?;
    let usual_count = if players.is_empty() {
        USUAL_COUNT
    } else {
        players.len() as u32
    };
    let books = books.unwrap_or(Some(InPlay::new(series, Runs::counting(1, usual_count))?));
    let per_book = per_book.map_or(WHOLE_STRIP, |tickets| tickets as u8);
    let books = books
        .map(|books| books.with_per_strip(per_book))
        .transpose()?;
    Programme::new(&title, books, &players, games)
}

/// Reads `books`, which is a count, such as `60`, or a list, such as `1-57, 60`. A count of 0 gives none.
fn read_books(text: &str, series: Seed) -> Result<Option<InPlay>, BadInput> {
    if plain(text).trim() == "0" {
        return Ok(None);
    }
    let runs = Runs::parse(text)?;
    let is_a_count = plain(text).trim().bytes().all(|byte| byte.is_ascii_digit());
    InPlay::new(
        series,
        if is_a_count {
            Runs::counting(1, runs.last())
        } else {
            runs
        },
    )
    .map(Some)
}

fn read_game(game: &Section) -> Result<PlannedGame, BadInput> {
    let rules = game.one("rules", read_rules)?.unwrap_or_default();
    let prizes = game.list("prizes", |stages| {
        PrizeList::parse(&stages.join(","), rules)
    })?;
    let prizes = prizes.unwrap_or_else(|| PrizeList::usual(rules));
    let prizes = game
        .list("worth", |worth| prizes.worth(worth))?
        .unwrap_or(prizes);
    let consolation = game.one("consolation", |text| match game.value("within") {
        Some(_) => Ok(text.to_owned()),
        None => refuse!("it is for a jackpot: say how many calls that has, as within = 50"),
    })?;
    let with_jackpot = game.one("within", |text| {
        let within = numbers::whole(text, 1..=rules.last_ball().into())? as usize;
        prizes.with_jackpot(Some(Jackpot {
            within,
            consolation: consolation.unwrap_or_default(),
        }))
    })?;
    Ok(PlannedGame {
        name: game.one("name", read_game_name)?.unwrap_or_default(),
        prizes: with_jackpot.unwrap_or(prizes),
        interval: game.one("interval", read_minutes)?.unwrap_or(0),
    })
}

fn read_rules(text: &str) -> Result<HallRules, BadInput> {
    match text
        .to_lowercase()
        .trim()
        .trim_end_matches("ball")
        .trim_end_matches(['-', ' '])
    {
        "90" => Ok(HallRules::Ninety),
        "75" => Ok(HallRules::SeventyFive),
        _ => refuse!("{} is no number of balls: write 90 or 75", quoted(text)),
    }
}

fn read_minutes(text: &str) -> Result<u32, BadInput> {
    let text = text.trim().to_lowercase();
    let number = ["minutes", "minute", "mins", "min", "m"]
        .iter()
        .find_map(|unit| text.strip_suffix(unit));
    numbers::whole(number.unwrap_or(&text), 0..=LONGEST_INTERVAL)
        .map_err(|error| BadInput(format!("{error}, in minutes")))
}

/// The programme's whole text, used to find the line that a mistake is on.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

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

    /// The error for a line that is not TOML. It quotes the line `as_written`, before any mending.
    fn not_toml(self, error: &toml::de::Error, as_written: &str) -> BadInput {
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
struct Section<'a> {
    source: Source<'a>,
    entries: Vec<(&'static str, &'a Value<'a>)>,
}

impl<'a> Section<'a> {
    fn new(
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

    fn games(&self) -> Result<Vec<Self>, BadInput> {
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

    fn value(&self, key: &str) -> Option<&'a Value<'a>> {
        self.entries
            .iter()
            .find(|(name, _)| *name == key)
            .map(|&(_, value)| value)
    }

    /// Hands the values of `key` to `parse` as texts. A single value counts as a list of one.
    fn list<T>(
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

    fn one<T>(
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
