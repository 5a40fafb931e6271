//! What each line of a record says.

use bingo::{Batch, Seed};
use serde::{Deserialize, Serialize};

use crate::bad_input::{BadInput, refuse};
use crate::formats::runs::Runs;
use crate::hall::events::GameEvent;
use crate::hall::game::{Game, Version};
use crate::hall::in_play::InPlay;
use crate::hall::night::{Night, NightEvent};
use crate::hall::programme::{PlannedGame, Programme};
use crate::hall::setup::GameSetup;
use crate::hall::state::{Event, HallState};
use crate::prizes::list::{PrizeIndex, PrizeList, SavedList};
use crate::tickets::Id;

/// One line of a record: the set-up or an event. Games and awards are numbered from 1.
#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Line {
    Start {
        #[serde(flatten)]
        prizes: SavedList,
        tickets: Option<Strips>,
        seed: Option<u32>,
    },
    Draw {
        ball: u8,
    },
    Hand {
        ball: u8,
    },
    TakeBack {
        ball: u8,
    },
    Award {
        prize: String,
        /// Which prize of that name is meant, such as 2 for the second. It is left out for the first.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        nth: Option<usize>,
        ticket: Option<String>,
    },
    Name {
        award: usize,
        name: String,
    },
    SkipColumns {
        skip: bool,
    },
    Withdraw,
    InPlay {
        tickets: Strips,
    },

    Night {
        #[serde(flatten)]
        programme: SavedProgramme,
        seed: Option<u32>,
    },
    Programme(SavedProgramme),
    GoTo {
        game: usize,
    },
    Replay {
        game: usize,
    },
    Interval {
        before: usize,
    },
    Prizes(SavedList),
    End,
}

impl Line {
    /// The line that records the set-up of `state`, in which nothing must have happened yet.
    pub fn first(state: &HallState) -> Self {
        let seed = state.seed().map(Seed::get);
        match state {
            HallState::Game(game) => Self::Start {
                prizes: game.prizes().save(),
                tickets: game.in_play().map(Strips::of),
                seed,
            },
            HallState::Night(night) => Self::Night {
                programme: SavedProgramme::of(night.programme()),
                seed,
            },
        }
    }

    pub fn of(event: &Event, prizes: &PrizeList) -> Self {
        match event {
            Event::Game(event) => match *event {
                GameEvent::Draw(ball) => Self::Draw { ball },
                GameEvent::Hand(ball) => Self::Hand { ball },
                GameEvent::TakeBack(ball) => Self::TakeBack { ball },
                GameEvent::Award(prize, ticket) => Self::Award {
                    prize: prizes[prize].prize.name().to_owned(),
                    nth: Some(prizes[prize].nth).filter(|&nth| nth > 1),
                    ticket: ticket.map(|id| id.to_string()),
                },
                GameEvent::Name(award, ref name) => Self::Name {
                    award: award + 1,
                    name: name.clone(),
                },
                GameEvent::Withdraw => Self::Withdraw,
                GameEvent::InPlay(ref strips) => Self::InPlay {
                    tickets: Strips::of(strips),
                },
                GameEvent::SkipColumns(skip) => Self::SkipColumns { skip },
            },
            Event::Night(event) => match event {
                NightEvent::Programme(programme) => Self::Programme(SavedProgramme::of(programme)),
                NightEvent::GoTo(index) => Self::GoTo { game: index + 1 },
                NightEvent::Replay(index) => Self::Replay { game: index + 1 },
                NightEvent::Interval(index) => Self::Interval { before: index + 1 },
                NightEvent::Prizes(prizes) => Self::Prizes(prizes.save()),
                NightEvent::End => Self::End,
            },
        }
    }

    pub fn into_game(self, version: Version) -> Result<Game, BadInput> {
        let Self::Start {
            prizes,
            tickets,
            seed,
        } = self
        else {
            refuse!("the game's set-up is missing");
        };
        let prizes = match version {
            Version::One => prizes.read_named()?,
            Version::Two => prizes.read()?,
        };
        let setup = GameSetup {
            prizes,
            tickets: tickets.map(Strips::read).transpose()?,
            seed: read_seed(seed)?,
        };
        Ok(Game::of_version(version, setup))
    }

    pub fn into_night(self) -> Result<Night, BadInput> {
        let Self::Night { programme, seed } = self else {
            refuse!("the night's programme is missing");
        };
        Ok(Night::new(programme.read()?, read_seed(seed)?))
    }

    pub fn into_event(self, prizes: &PrizeList) -> Result<Event, BadInput> {
        // Number 0 wraps round to a huge index, which is then refused like any other that is too large.
        let index = |number: usize| number.wrapping_sub(1);
        Ok(match self {
            Self::Start { .. } | Self::Night { .. } => refuse!("a second game starts"),
            Self::Draw { ball } => Event::Game(GameEvent::Draw(ball)),
            Self::Hand { ball } => Event::Game(GameEvent::Hand(ball)),
            Self::TakeBack { ball } => Event::Game(GameEvent::TakeBack(ball)),
            Self::Award { prize, nth, ticket } => {
                let is_it = |&index: &PrizeIndex| {
                    prizes[index].prize.name() == prize && prizes[index].nth == nth.unwrap_or(1)
                };
                let Some(prize) = prizes.indices().find(is_it) else {
                    refuse!("there is no such prize");
                };
                Event::Game(GameEvent::Award(
                    prize,
                    ticket.map(|id| Id::parse(&id, None)).transpose()?,
                ))
            }
            Self::Name { award, name } => Event::Game(GameEvent::Name(index(award), name)),
            Self::Withdraw => Event::Game(GameEvent::Withdraw),
            Self::InPlay { tickets } => Event::Game(GameEvent::InPlay(tickets.read()?)),
            Self::SkipColumns { skip } => Event::Game(GameEvent::SkipColumns(skip)),
            Self::Programme(programme) => Event::Night(NightEvent::Programme(programme.read()?)),
            Self::GoTo { game } => Event::Night(NightEvent::GoTo(index(game))),
            Self::Replay { game } => Event::Night(NightEvent::Replay(index(game))),
            Self::Interval { before } => Event::Night(NightEvent::Interval(index(before))),
            Self::Prizes(prizes) => Event::Night(NightEvent::Prizes(prizes.read()?)),
            Self::End => Event::Night(NightEvent::End),
        })
    }
}

fn read_seed(seed: Option<u32>) -> Result<Option<Seed>, BadInput> {
    Ok(seed.map(|seed| Seed::new(seed.into())).transpose()?)
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Strips {
    /// Strips with no gap between them. This is the only form in version 1.
    Run {
        series: u32,
        start: u32,
        count: u32,
    },
    List {
        series: u32,
        strips: String,
    },
}

impl Strips {
    fn of(in_play: &InPlay) -> Self {
        let series = in_play.series().get();
        match in_play.as_batch() {
            Some(batch) => Self::Run {
                series,
                start: batch.start(),
                count: batch.count(),
            },
            None => Self::List {
                series,
                strips: in_play.strips().to_string(),
            },
        }
    }

    fn read(self) -> Result<InPlay, BadInput> {
        match self {
            Self::Run {
                series,
                start,
                count,
            } => InPlay::of_batch(Batch::new(Seed::new(series.into())?, start, count)?),
            Self::List { series, strips } => {
                InPlay::new(Seed::new(series.into())?, Runs::parse(&strips)?)
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct SavedProgramme {
    title: String,
    books: Strips,
    games: Vec<SavedGame>,
}

#[derive(Serialize, Deserialize)]
struct SavedGame {
    #[serde(flatten)]
    prizes: SavedList,
    interval: u32,
}

impl SavedProgramme {
    fn of(programme: &Programme) -> Self {
        let game = |game: &PlannedGame| SavedGame {
            prizes: game.prizes.save(),
            interval: game.interval,
        };
        Self {
            title: programme.title().to_owned(),
            books: Strips::of(&programme.strips_of(0)),
            games: programme.games().iter().map(game).collect(),
        }
    }

    fn read(self) -> Result<Programme, BadInput> {
        let game = |SavedGame { prizes, interval }| {
            Ok(PlannedGame {
                prizes: prizes.read()?,
                interval,
            })
        };
        let games = self
            .games
            .into_iter()
            .map(game)
            .collect::<Result<_, BadInput>>()?;
        Programme::new(&self.title, self.books.read()?, games)
    }
}
