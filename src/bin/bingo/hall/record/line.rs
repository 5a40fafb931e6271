//! What each line of a record says.

use bingo::{NumberSet, Seed};
use serde::{Deserialize, Serialize};

use super::setup::{SavedProgramme, Strips};
use crate::bad_input::{BadInput, refuse};
use crate::hall::events::GameEvent;
use crate::hall::game::Game;
use crate::hall::night::{Night, NightEvent};
use crate::hall::phones::PhoneEvent;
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
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        strict: bool,
    },
    Correct {
        was: u8,
        ball: u8,
    },
    Insert {
        ball: u8,
        before: u8,
    },
    Remove {
        ball: u8,
    },
    Award {
        prize: String,
        /// Which prize of that name is meant, such as 2 for the second. It is left out for the first.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        nth: Option<usize>,
        ticket: Option<String>,
        /// The numbers that were read back for a bought ticket.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        numbers: Vec<u8>,
        /// The call on which a phone claimed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        call: Option<usize>,
    },
    Name {
        /// The field is left out for the game that is on.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        game: Option<usize>,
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
    Deal {
        series: u32,
        per_book: u8,
    },
    Join {
        book: u32,
        name: String,
    },
    Rename {
        book: u32,
        name: String,
    },
    Leave {
        book: u32,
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

    /// What a line of a version 1 game says in today's version. No later version needs a change.
    pub fn upgraded_from_version_1(mut self) -> Result<Self, BadInput> {
        match &mut self {
            Self::Start { prizes, .. } => *prizes = prizes.read_named()?.save(),
            Self::TakeBack { strict, .. } => *strict = true,
            _ => {}
        }
        Ok(self)
    }

    pub fn of(event: &Event, prizes: &PrizeList) -> Self {
        let award = |prize: PrizeIndex, ticket: Option<Id>, numbers: NumberSet, call| Self::Award {
            prize: prizes[prize].prize.name().to_owned(),
            nth: Some(prizes[prize].nth).filter(|&nth| nth > 1),
            ticket: ticket.map(|id| id.to_string()),
            numbers: numbers.iter().collect(),
            call,
        };
        match event {
            Event::Game(event) => match *event {
                GameEvent::Draw(ball) => Self::Draw { ball },
                GameEvent::Hand(ball) => Self::Hand { ball },
                GameEvent::TakeBack(ball) => Self::TakeBack {
                    ball,
                    strict: false,
                },
                GameEvent::StrictTakeBack(ball) => Self::TakeBack { ball, strict: true },
                GameEvent::Correct(was, ball) => Self::Correct { was, ball },
                GameEvent::Insert { ball, before } => Self::Insert { ball, before },
                GameEvent::Remove(ball) => Self::Remove { ball },
                GameEvent::Award(prize, ticket) => award(prize, ticket, NumberSet::EMPTY, None),
                GameEvent::AwardOnCall(prize, ticket, call) => {
                    award(prize, Some(ticket), NumberSet::EMPTY, Some(call))
                }
                GameEvent::AwardByNumbers(prize, numbers) => award(prize, None, numbers, None),
                GameEvent::Name(award, ref name) => Self::Name {
                    game: None,
                    award: award + 1,
                    name: name.clone(),
                },
                GameEvent::Withdraw => Self::Withdraw,
                GameEvent::InPlay(ref strips) => Self::InPlay {
                    tickets: Strips::of(strips),
                },
                GameEvent::SkipColumns(skip) => Self::SkipColumns { skip },
                GameEvent::Phones(ref event) => match event.clone() {
                    PhoneEvent::Deal { series, per_book } => Self::Deal {
                        series: series.get(),
                        per_book,
                    },
                    PhoneEvent::Join { book, name } => Self::Join { book, name },
                    PhoneEvent::Rename { book, name } => Self::Rename { book, name },
                    PhoneEvent::Leave { book } => Self::Leave { book },
                },
            },
            Event::Night(event) => match event {
                NightEvent::Programme(programme) => Self::Programme(SavedProgramme::of(programme)),
                NightEvent::GoTo(index) => Self::GoTo { game: index + 1 },
                NightEvent::Replay(index) => Self::Replay { game: index + 1 },
                NightEvent::Interval(index) => Self::Interval { before: index + 1 },
                NightEvent::Prizes(prizes) => Self::Prizes(prizes.save()),
                NightEvent::Name { game, award, name } => Self::Name {
                    game: Some(game + 1),
                    award: award + 1,
                    name: name.clone(),
                },
                NightEvent::End => Self::End,
            },
        }
    }

    pub fn into_game(self) -> Result<Game, BadInput> {
        let Self::Start {
            prizes,
            tickets,
            seed,
        } = self
        else {
            refuse!("the game's set-up is missing");
        };
        Ok(Game::new(GameSetup {
            prizes: prizes.read()?,
            tickets: tickets.map(Strips::read).transpose()?,
            seed: read_seed(seed)?,
        }))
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
        let phones = |event| Event::Game(GameEvent::Phones(event));
        Ok(match self {
            Self::Start { .. } | Self::Night { .. } => refuse!("a second game starts"),
            Self::Draw { ball } => Event::Game(GameEvent::Draw(ball)),
            Self::Hand { ball } => Event::Game(GameEvent::Hand(ball)),
            Self::TakeBack { ball, strict: true } => Event::Game(GameEvent::StrictTakeBack(ball)),
            Self::TakeBack { ball, .. } => Event::Game(GameEvent::TakeBack(ball)),
            Self::Correct { was, ball } => Event::Game(GameEvent::Correct(was, ball)),
            Self::Insert { ball, before } => Event::Game(GameEvent::Insert { ball, before }),
            Self::Remove { ball } => Event::Game(GameEvent::Remove(ball)),
            Self::Award {
                prize,
                nth,
                ticket,
                numbers,
                call,
            } => {
                let is_it = |&index: &PrizeIndex| {
                    prizes[index].prize.name() == prize && prizes[index].nth == nth.unwrap_or(1)
                };
                let Some(prize) = prizes.indices().find(is_it) else {
                    refuse!("there is no such prize");
                };
                let ticket = ticket.map(|id| Id::parse(&id, None)).transpose()?;
                Event::Game(match (ticket, call) {
                    (None, _) if !numbers.is_empty() => {
                        GameEvent::AwardByNumbers(prize, numbers.into_iter().collect())
                    }
                    (Some(ticket), Some(call)) => GameEvent::AwardOnCall(prize, ticket, call),
                    _ => GameEvent::Award(prize, ticket),
                })
            }
            Self::Name {
                game: None,
                award,
                name,
            } => Event::Game(GameEvent::Name(index(award), name)),
            Self::Name {
                game: Some(game),
                award,
                name,
            } => Event::Night(NightEvent::Name {
                game: index(game),
                award: index(award),
                name,
            }),
            Self::Withdraw => Event::Game(GameEvent::Withdraw),
            Self::InPlay { tickets } => Event::Game(GameEvent::InPlay(tickets.read()?)),
            Self::SkipColumns { skip } => Event::Game(GameEvent::SkipColumns(skip)),
            Self::Deal { series, per_book } => phones(PhoneEvent::Deal {
                series: Seed::new(series.into())?,
                per_book,
            }),
            Self::Join { book, name } => phones(PhoneEvent::Join { book, name }),
            Self::Rename { book, name } => phones(PhoneEvent::Rename { book, name }),
            Self::Leave { book } => phones(PhoneEvent::Leave { book }),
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
