use std::path::{Path, PathBuf};

use bingo::{Luck, Seed};

use super::outcome::{Outcome, finish, warn};
use super::plan_forecast::{forecast_text, summary};
use super::values::RulesFlag;
use crate::bad_input::{BadInput, Within, refuse};
use crate::formats::numbers;
use crate::formats::runs::Runs;
use crate::hall::in_play::{InPlay, MOST_STRIPS_IN_PLAY};
use crate::hall::phones::MOST_PHONES;
use crate::hall::programme::{self, MOST_GAMES, PlannedGame, Programme, printed, template};
use crate::hall::setup::USUAL_COUNT;
use crate::print::Title;
use crate::prizes::list::PrizeList;
use crate::store::atomic::{self, Existing};
use crate::store::paths;
use crate::text::{shell_word, shown};

/// Write a night's programme, check one and say how long it will take, or copy one for next week
#[derive(clap::Args)]
#[command(
    after_help = "The programme is a short text file to edit. An existing file is never replaced.\n\n\
    Examples:\n  bingo plan -o night.toml --games 8 --books 60 --title Raffle\n  bingo plan night.toml\n  bingo plan night.toml -o next.toml"
)]
pub struct Args {
    /// The programme to check, or with --output to copy onto fresh books
    #[arg(required_unless_present = "output", conflicts_with_all = ["games", "books", "rules", "prizes", "title"])]
    file: Option<PathBuf>,

    /// The programme to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Say yes to every way in which the programme differs from its printed books
    #[arg(long, conflicts_with = "output")]
    yes: bool,

    /// Count this many phones in the forecast
    #[arg(long, value_name = "N", conflicts_with = "output", value_parser = |text: &str| numbers::whole(text, 1..=MOST_PHONES as u32))]
    phones: Option<u32>,

    /// How many games, from 1 to 90
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = |text: &str| numbers::whole(text, 1..=MOST_GAMES))]
    games: u32,

    /// How many books, each with a page for every game; 0 for bought tickets
    #[arg(long, value_name = "N", default_value_t = USUAL_COUNT, value_parser = |text: &str| numbers::whole(text, 0..=MOST_STRIPS_IN_PLAY))]
    books: u32,

    /// The first game's series [default: a random one]
    #[arg(long, value_name = "N", value_parser = numbers::seed, requires = "output")]
    series: Option<Seed>,

    #[command(flatten)]
    rules: RulesFlag,

    /// Each game's prizes, as bingo hall takes them
    #[arg(long, value_name = "LIST")]
    prizes: Option<String>,

    /// The night's name, for the tickets and the screens
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        match (&self.file, &self.output) {
            (Some(file), None) => check(file, self.yes, self.phones),
            (Some(file), Some(output)) => {
                // Last week's books are likely to be books.pdf, so a copy's are named after it.
                let name = output.file_stem().unwrap_or_default().to_string_lossy();
                write(
                    &on_fresh_books(file, self.series)?,
                    output,
                    &format!("{name}-books"),
                )
            }
            (None, Some(output)) => write(&template::write(&self.programme()?), output, "books"),
            (None, None) => refuse!("name a programme to check, or give -o one to write"),
        }
    }

    fn programme(&self) -> anyhow::Result<Programme> {
        let rules = self.rules.or_usual();
        let prizes = match &self.prizes {
            Some(list) => PrizeList::parse(list, rules).within("--prizes")?,
            None => PrizeList::usual(rules),
        };
        let series = match self.series {
            Some(series) => series,
            None => Luck::system()?.short_seed(),
        };
        let books = (self.books > 0)
            .then(|| InPlay::new(series, Runs::counting(1, self.books)))
            .transpose()?;
        let games = vec![
            PlannedGame {
                name: String::new(),
                prizes,
                interval: 0
            };
            self.games as usize
        ];
        Ok(Programme::new(
            self.title.as_deref().unwrap_or_default(),
            books,
            &[],
            games,
        )?)
    }
}

fn check(file: &Path, agrees: bool, phones: Option<u32>) -> anyhow::Result<Outcome> {
    let (programme, text) = programme::load_with_text(file)?;
    let mut agreed = Vec::new();
    if agrees {
        agreed = printed::differences(file, &programme)?;
        printed::agree(file, &programme)?;
    }
    printed::check(file, &programme)?;
    check_printable(&programme).within(shown(file))?;
    let remarks = agreed
        .iter()
        .map(|difference| format!("Agreed: {difference}"))
        .chain(programme::remarks(file, &programme))
        .map(|remark| remark + "\n");
    let outcome = finish(forecast_text(&programme, phones) + &String::from_iter(remarks));
    if programme.books().is_some() && !programme::gives_a_series(&text)? {
        warn(&format!(
            "{} has no series, so its books are those of every programme that has none, and another night's could claim. \
             Unless they are printed, make a copy with a series of its own: bingo plan {} -o {}",
            shown(file),
            shell_word(file),
            shell_word(&programme::unused_file("next", "toml"))
        ));
    }
    outcome
}

/// Refuses any words on the books that `bingo print` would have no font for.
fn check_printable(programme: &Programme) -> Result<(), BadInput> {
    if programme.books().is_none() {
        return Ok(());
    }
    let check = |place: &str, words: &str| words.parse::<Title>().map(drop).within(place);
    check("title", programme.title())?;
    for name in programme.players() {
        check("players", name)?;
    }
    for (number, game) in (1..).zip(programme.games()) {
        let place = format!("game {number}");
        check(&place, &game.name)?;
        for listed in game.prizes.listed() {
            check(&place, &listed.with_worth())?;
        }
    }
    Ok(())
}

/// The text of the programme in `file`, with the series `chosen`, or else a random one that is safe.
fn on_fresh_books(file: &Path, chosen: Option<Seed>) -> anyhow::Result<String> {
    let (old, text) = programme::load_with_text(file)?;
    let Some(old_series) = old.books().map(|books| books.series().get()) else {
        return Ok(text);
    };
    let mut luck = Luck::system()?;
    // Short IDs pass the check digits of any series that is a multiple of 97 away.
    let is_safe = |series: &Seed| {
        let apart = series.get().abs_diff(old_series);
        apart >= MOST_GAMES && !apart.is_multiple_of(97)
    };
    let series = chosen.or_else(|| std::iter::repeat_with(|| luck.short_seed()).find(is_safe));
    let text = programme::with_series(&text, series.expect("the search has no end"))?;
    if programme::read(&text)?.shares_a_series_with(&old) {
        refuse!(
            "--series: the old books would still claim, since their games are on series {old_series} and the next ones: leave it out, or choose another"
        );
    }
    Ok(text)
}

/// Writes a programme, and suggests a PDF for its books whose name starts with `books_name`.
fn write(text: &str, path: &Path, books_name: &str) -> anyhow::Result<Outcome> {
    let programme = programme::read(text)?;
    check_printable(&programme)?;
    if paths::is_stdout(path) {
        return finish(text);
    }
    check_free(path)?;
    printed::check(path, &programme)?;
    atomic::clean_up_on_signals()?;
    atomic::write_whole(path, Existing::Keep, |file| file.write_all(text.as_bytes()))?;
    let file = shell_word(path);
    let next = match programme.books() {
        Some(_) => format!(
            "Print the books: bingo print --night {file} -o {}",
            shell_word(&programme::unused_file(books_name, "pdf"))
        ),
        None => format!("Run the night: bingo hall --night {file}"),
    };
    finish(format!(
        "Wrote {}: {}.\nEdit it, and check it: bingo plan {file}\n{next}\n",
        shown(path),
        summary(&programme)
    ))
}

/// Refuses to replace a file, since an existing programme may hold the series of books already printed.
fn check_free(path: &Path) -> Result<(), BadInput> {
    paths::check_place(path)?;
    if path.is_file() {
        refuse!(
            "{} already exists, and is kept: edit it, or choose another name",
            shown(path)
        );
    }
    Ok(())
}
