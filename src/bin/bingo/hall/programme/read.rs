//! What each key of a programme's TOML means.

use bingo::Seed;
use toml::de::DeTable;

use super::plan::{
    LONGEST_INTERVAL, PlannedGame, Programme, check_series, read_game_name, read_players,
    read_title,
};
use super::section::{NIGHT_KEYS, Section, Source};
use super::toml_repair::repaired;
use crate::bad_input::{BadInput, refuse};
use crate::formats::encoding::with_plain_lines;
use crate::formats::entries::plain;
use crate::formats::numbers;
use crate::formats::runs::Runs;
use crate::hall::in_play::{InPlay, WHOLE_STRIP};
use crate::hall::setup::USUAL_COUNT;
use crate::prizes::list::PrizeList;
use crate::prizes::listed::Jackpot;
use crate::text::quoted;
use crate::tickets::HallRules;

/// The default series is fixed, so that a programme gives the same books every time it is read.
const USUAL_SERIES: &str = "1";

pub fn read(text: &str) -> Result<Programme, BadInput> {
    parsed(text, read_night)
}

/// Whether the programme's `text` says what its series is.
pub fn gives_a_series(text: &str) -> Result<bool, BadInput> {
    parsed(text, |source, root| {
        Ok(Section::new(source, root, &NIGHT_KEYS)?
            .value("series")
            .is_some())
    })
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

/// Hands the `text` to `read` as TOML: as it stands if it is valid, and otherwise repaired.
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
    let source = Source(&repaired(&as_written));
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
    let per_book = night.one("tickets_per_book", read_tickets)?;
    let per_phone = night.one("tickets_per_phone", read_tickets)?;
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
    let per_book = per_book.unwrap_or(WHOLE_STRIP);
    let books = books
        .map(|books| books.with_per_strip(per_book))
        .transpose()?;
    Ok(Programme::new(&title, books, &players, games)?.with_tickets_per_phone(per_phone))
}

/// Reads how many tickets a book or a phone has in a game.
pub fn read_tickets(text: &str) -> Result<u8, BadInput> {
    Ok(numbers::whole(text, 1..=WHOLE_STRIP.into())? as u8)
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
