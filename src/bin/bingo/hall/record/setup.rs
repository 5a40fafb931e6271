//! How a record holds the strips in play, and a night's programme.

use bingo::{Batch, Seed};
use serde::{Deserialize, Serialize};

use crate::bad_input::BadInput;
use crate::formats::runs::Runs;
use crate::hall::in_play::{InPlay, WHOLE_STRIP};
use crate::hall::programme::{PlannedGame, Programme, read_game_name};
use crate::prizes::list::SavedList;

#[derive(Serialize, Deserialize)]
pub struct Strips {
    series: u32,
    #[serde(flatten)]
    which: Which,
    /// The field is left out for whole strips.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    per_strip: Option<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Which {
    /// Strips with no gap between them. This is the only form in version 1.
    Run {
        start: u32,
        count: u32,
    },
    List {
        strips: String,
    },
}

impl Strips {
    pub fn of(in_play: &InPlay) -> Self {
        Self {
            series: in_play.series().get(),
            which: match in_play.as_batch() {
                Some(batch) => Which::Run {
                    start: batch.start(),
                    count: batch.count(),
                },
                None => Which::List {
                    strips: in_play.strips().to_string(),
                },
            },
            per_strip: Some(in_play.per_strip()).filter(|&tickets| tickets != WHOLE_STRIP),
        }
    }

    pub fn read(self) -> Result<InPlay, BadInput> {
        let series = Seed::new(self.series.into())?;
        let in_play = match self.which {
            Which::Run { start, count } => InPlay::of_batch(Batch::new(series, start, count)?),
            Which::List { strips } => InPlay::new(series, Runs::parse(&strips)?),
        };
        in_play?.with_per_strip(self.per_strip.unwrap_or(WHOLE_STRIP))
    }
}

#[derive(Serialize, Deserialize)]
pub struct SavedProgramme {
    title: String,
    books: Option<Strips>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    players: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tickets_per_phone: Option<u8>,
    games: Vec<SavedGame>,
}

#[derive(Serialize, Deserialize)]
struct SavedGame {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(flatten)]
    prizes: SavedList,
    interval: u32,
}

impl SavedProgramme {
    pub fn of(programme: &Programme) -> Self {
        let game = |game: &PlannedGame| SavedGame {
            name: game.name.clone(),
            prizes: game.prizes.save(),
            interval: game.interval,
        };
        Self {
            title: programme.title().to_owned(),
            books: programme.books().map(Strips::of),
            players: programme.players().to_vec(),
            tickets_per_phone: programme.tickets_per_phone(),
            games: programme.games().iter().map(game).collect(),
        }
    }

    pub fn read(self) -> Result<Programme, BadInput> {
        let game = |SavedGame {
                        name,
                        prizes,
                        interval,
                    }| {
            Ok(PlannedGame {
                name: read_game_name(&name)?,
                prizes: prizes.read()?,
                interval,
            })
        };
        let games = self
            .games
            .into_iter()
            .map(game)
            .collect::<Result<_, BadInput>>()?;
        Programme::new(
            &self.title,
            self.books.map(Strips::read).transpose()?,
            &self.players,
            games,
        )
        .map(|programme| programme.with_tickets_per_phone(self.tickets_per_phone))
    }
}
