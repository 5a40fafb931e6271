use std::path::{Path, PathBuf};

use bingo::{Luck, Seed};

use super::outcome::{Outcome, finish};
use super::values::{RulesFlag, progress};
use crate::bad_input::{BadInput, refuse};
use crate::formats::numbers;
use crate::formats::runs::Runs;
use crate::hall::forecast::forecast;
use crate::hall::in_play::{InPlay, MOST_STRIPS_IN_PLAY};
use crate::hall::programme::{self, MOST_GAMES, PlannedGame, Programme, template};
use crate::hall::setup::USUAL_COUNT;
use crate::prizes::list::{Listed, PrizeList};
use crate::store::atomic::{self, Existing};
use crate::store::paths;
use crate::text::{counted, joined, shell_word, shown};

/// The timings from which a night's length is estimated.
const SECONDS_A_CALL: f64 = 6.0;
const MINUTES_A_PRIZE: f64 = 1.0;
const MINUTES_BETWEEN_GAMES: f64 = 2.0;

/// Write a night's programme, or check one and say how long it will take
#[derive(clap::Args)]
#[command(
    after_help = "The programme is a short text file to edit. An existing file is never replaced.\n\n\
    Examples:\n  bingo plan -o night.toml --games 8 --books 60 --title Raffle\n  bingo plan night.toml"
)]
pub struct Args {
    /// The programme to check
    #[arg(required_unless_present = "output", conflicts_with_all = ["output", "games", "books", "series", "rules", "prizes", "title"])]
    file: Option<PathBuf>,

    /// The programme to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// How many games, from 1 to 90
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = |text: &str| numbers::whole(text, 1..=MOST_GAMES))]
    games: u32,

    /// How many books, each with a page for every game
    #[arg(long, value_name = "N", default_value_t = USUAL_COUNT, value_parser = |text: &str| numbers::whole(text, 1..=MOST_STRIPS_IN_PLAY))]
    books: u32,

    /// The first game's series [default: a random one]
    #[arg(long, value_name = "N", value_parser = numbers::seed)]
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
            (Some(file), _) => finish(outlook(&programme::load(file)?)),
            (None, Some(output)) => write(&self.programme()?, output),
            (None, None) => refuse!("name a programme to check, or give -o one to write"),
        }
    }

    fn programme(&self) -> anyhow::Result<Programme> {
        let rules = self.rules.or_usual();
        let prizes = match &self.prizes {
            Some(list) => {
                PrizeList::parse(list, rules).map_err(|error| error.within("--prizes"))?
            }
            None => PrizeList::usual(rules),
        };
        let series = match self.series {
            Some(series) => series,
            None => Luck::system()?.short_seed(),
        };
        let books = InPlay::new(series, Runs::counting(1, self.books))?;
        let games = vec![
            PlannedGame {
                prizes,
                interval: 0
            };
            self.games as usize
        ];
        Ok(Programme::new(
            self.title.as_deref().unwrap_or_default(),
            books,
            games,
        )?)
    }
}

fn write(programme: &Programme, path: &Path) -> anyhow::Result<Outcome> {
    let text = template::write(programme);
    if paths::is_stdout(path) {
        return finish(text);
    }
    check_free(path)?;
    atomic::clean_up_on_signals()?;
    atomic::write_whole(path, Existing::Keep, |file| file.write_all(text.as_bytes()))?;
    let file = shell_word(path);
    finish(format!(
        "Wrote {}: {}.\nEdit it, and check it: bingo plan {file}\nPrint the books: bingo print --night {file} -o books.pdf\n",
        shown(path),
        summary(programme)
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

/// `8 games, books 1-60, series 482113`.
fn summary(programme: &Programme) -> String {
    format!(
        "{}, {}, series {}",
        counted(programme.games().len(), "game"),
        programme.books().named("book"),
        programme.series_of(0)
    )
}

fn outlook(programme: &Programme) -> String {
    let games = programme.games();
    let mut lines = vec![match programme.title() {
        "" => summary(programme),
        title => format!("{title}: {}", summary(programme)),
    }];
    let (mut minutes, mut played) = (0.0, usize::MAX);
    let bar = progress(
        games.len() as u64,
        "games",
        games.len() > 20 || programme.books().count() > 5_000,
    );
    for (index, game) in bar.wrap_iter(games.iter().enumerate()) {
        let forecast = forecast(&game.prizes, &programme.strips_of(index));
        let mut ties = format!("{:.0}%", 100.0 * forecast.last_tied);
        if game.prizes.listed().len() > 1 {
            ties += &format!(
                " for the last prize, {:.0}% for any",
                100.0 * forecast.any_tied
            );
        }
        let prizes = joined(game.prizes.listed().iter().map(Listed::with_worth), ", ");
        lines.push(format!(
            "Game {}: about {:.0} calls; a tie {ties}; {} {prizes}",
            index + 1,
            forecast.calls,
            game.prizes.rules()
        ));
        played = played.min(forecast.games);
        minutes += forecast.calls * SECONDS_A_CALL / 60.0
            + game.prizes.listed().len() as f64 * MINUTES_A_PRIZE;
        if index + 1 < games.len() {
            minutes += MINUTES_BETWEEN_GAMES + f64::from(game.interval);
            lines.extend((game.interval > 0).then(|| format!("Interval: {} min", game.interval)));
        }
    }
    let minutes = minutes.round() as u32;
    let length = match (minutes / 60, minutes % 60) {
        (0, minutes) => format!("{minutes} min"),
        (hours, minutes) => format!("{hours} h {minutes:02} min"),
    };
    lines.push(format!("The night: {length}, at {SECONDS_A_CALL} s a call, {MINUTES_A_PRIZE} min a prize and {MINUTES_BETWEEN_GAMES} min between games."));
    lines.push(format!(
        "Each game was simulated at least {} on its own tickets.",
        counted(played, "time")
    ));
    lines.join("\n") + "\n"
}
