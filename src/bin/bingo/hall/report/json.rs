//! The report as JSON. Other programs rely on its fields, which `docs/formats.md` lists.

use bingo::Seed;
use serde::Serialize;

use crate::hall::clock::Time;
use crate::hall::events::{Award, Correction};
use crate::hall::game::Game;
use crate::hall::night::Status;
use crate::hall::state::HallState;
use crate::hall::totals::{grand_total, totals};

#[derive(Serialize)]
pub struct Report<'a> {
    title: Option<&'a str>,
    /// The seed of a rehearsal.
    seed: Option<u32>,
    games: Vec<GameReport<'a>>,
    totals: Vec<TotalReport>,
    paid: Option<String>,
}

#[derive(Serialize)]
struct TotalReport {
    name: String,
    total: String,
}

#[derive(Serialize)]
struct GameReport<'a> {
    game: usize,
    status: &'static str,
    began: Option<Time>,
    ended: Option<Time>,
    balls: u8,
    series: Option<u32>,
    strips: Option<String>,
    calls: &'a [u8],
    corrections: Vec<CorrectionReport<'a>>,
    prizes: Vec<PrizeReport<'a>>,
    name: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum CorrectionReport<'a> {
    TakenBack {
        ball: u8,
        call: usize,
    },
    Corrected {
        was: u8,
        ball: u8,
        call: usize,
    },
    Inserted {
        ball: u8,
        call: usize,
    },
    Removed {
        ball: u8,
        call: usize,
    },
    Worth {
        prize: &'a str,
        from: Option<&'a str>,
        to: Option<&'a str>,
        call: usize,
    },
    Withdrawn {
        prize: &'a str,
        #[serde(flatten)]
        winner: Winner<'a>,
    },
}

#[derive(Serialize)]
struct PrizeReport<'a> {
    prize: &'a str,
    title: String,
    /// For a jackpot that has been won, what its first winner really won.
    worth: Option<&'a str>,
    winners: Vec<Winner<'a>>,
    shared_by: Option<usize>,
    jackpot: Option<JackpotReport<'a>>,
}

#[derive(Serialize)]
struct JackpotReport<'a> {
    worth: Option<&'a str>,
    within: usize,
    consolation: Option<&'a str>,
}

#[derive(Serialize)]
struct Winner<'a> {
    ticket: Option<String>,
    strip: Option<u32>,
    name: Option<&'a str>,
    call: usize,
    completed_at: usize,
    worth: Option<&'a str>,
    numbers: Option<Vec<u8>>,
    share: Option<String>,
}

impl<'a> Report<'a> {
    pub fn of(state: &'a HallState) -> Self {
        Self {
            title: given(state.title()),
            seed: state.seed().map(Seed::get),
            games: state
                .games()
                .into_iter()
                .map(|(index, game, status)| {
                    GameReport::of(index, state.game_name(index), game, status)
                })
                .collect(),
            paid: grand_total(state),
            totals: Vec::from_iter(totals(state).iter().map(|total| TotalReport {
                name: total.label.clone(),
                total: total.winnings.written(),
            })),
        }
    }
}

impl<'a> GameReport<'a> {
    fn of(index: usize, name: &'a str, game: &'a Game, status: Status) -> Self {
        let correction = |correction: &'a Correction| match *correction {
            Correction::TakenBack { ball, call } => CorrectionReport::TakenBack { ball, call },
            Correction::Corrected { was, ball, call } => {
                CorrectionReport::Corrected { was, ball, call }
            }
            Correction::Inserted { ball, call } => CorrectionReport::Inserted { ball, call },
            Correction::Removed { ball, call } => CorrectionReport::Removed { ball, call },
            Correction::Worth {
                prize,
                ref was,
                ref now,
                call,
            } => CorrectionReport::Worth {
                prize: game.prizes()[prize].prize.name(),
                from: given(was),
                to: given(now),
                call,
            },
            Correction::Withdrawn(ref award) => CorrectionReport::Withdrawn {
                prize: game.prizes()[award.prize].prize.name(),
                winner: Winner {
                    share: None,
                    ..Winner::of(award, game)
                },
            },
        };
        let prize = |prize| {
            let listed = &game.prizes()[prize];
            PrizeReport {
                prize: listed.prize.name(),
                title: listed.to_string(),
                worth: given(
                    game.awards_of(prize)
                        .next()
                        .map_or(&listed.worth, |award| game.worth_of(award)),
                ),
                winners: game
                    .awards_of(prize)
                    .map(|award| Winner::of(award, game))
                    .collect(),
                shared_by: game.prize_shared_by(prize),
                jackpot: listed.jackpot.as_ref().map(|jackpot| JackpotReport {
                    worth: given(&listed.worth),
                    within: jackpot.within,
                    consolation: given(&jackpot.consolation),
                }),
            }
        };
        Self {
            game: index + 1,
            status: status.name(),
            began: game.times().map(|[began, _]| began),
            ended: game.times().map(|[_, ended]| ended),
            balls: game.rules().last_ball(),
            series: game.in_play().map(|in_play| in_play.series().get()),
            strips: game.in_play().map(|in_play| in_play.strips().to_string()),
            calls: game.calls(),
            corrections: game.corrections().iter().map(correction).collect(),
            prizes: game.prizes().indices().map(prize).collect(),
            name: given(name),
        }
    }
}

impl<'a> Winner<'a> {
    fn of(award: &'a Award, game: &'a Game) -> Self {
        Self {
            ticket: award.ticket.map(|id| id.to_string()),
            strip: award.ticket.and_then(|id| game.book_of(id)),
            name: given(&award.name),
            call: award.call,
            completed_at: award.rests_on,
            worth: given(game.worth_of(award)),
            numbers: (!award.numbers.is_empty()).then(|| award.numbers.iter().collect()),
            share: game.share_of(award).map(|share| share.to_string()),
        }
    }
}

fn given(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}
