//! The saved game's format: JSON Lines, only ever added to. See `docs/formats.md`.

use bingo::{Batch, Seed};
use serde::{Deserialize, Serialize};

use super::game::{Game, GameEvent, Version};
use super::in_play::InPlay;
use super::setup::GameSetup;
use crate::bad_input::{BadInput, refuse};
use crate::formats::runs::Runs;
use crate::prizes::list::{PrizeIndex, PrizeList, SavedList};
use crate::tickets::Id;

const FORMAT: &str = "bingo-hall";
const SUM: &str = r#","sum":""#;
const WAY_OUT: &str = "it is left as it is; move it away, or play with --save and another file";

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
enum Line {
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
        /// Which of the prizes of that name, if not the first.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        nth: Option<usize>,
        ticket: Option<String>,
    },
    SkipColumns {
        skip: bool,
    },
    Withdraw,
    InPlay {
        tickets: Strips,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Strips {
    /// The only form that version 1 has.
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

impl Line {
    fn of(event: &GameEvent, prizes: &PrizeList) -> Self {
        match *event {
            GameEvent::Draw(ball) => Self::Draw { ball },
            GameEvent::Hand(ball) => Self::Hand { ball },
            GameEvent::TakeBack(ball) => Self::TakeBack { ball },
            GameEvent::Award(prize, ticket) => Self::Award {
                prize: prizes[prize].prize.name().to_owned(),
                nth: Some(prizes[prize].nth).filter(|&nth| nth > 1),
                ticket: ticket.map(|id| id.to_string()),
            },
            GameEvent::Withdraw => Self::Withdraw,
            GameEvent::InPlay(ref strips) => Self::InPlay {
                tickets: Strips::of(strips),
            },
            GameEvent::SkipColumns(skip) => Self::SkipColumns { skip },
        }
    }

    fn setup(self, version: Version) -> Result<GameSetup, BadInput> {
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
        Ok(GameSetup {
            prizes,
            tickets: tickets.map(Strips::read).transpose()?,
            seed: seed.map(|seed| Seed::new(seed.into())).transpose()?,
        })
    }

    fn event(self, prizes: &PrizeList) -> Result<GameEvent, BadInput> {
        Ok(match self {
            Self::Start { .. } => refuse!("a second game starts"),
            Self::Draw { ball } => GameEvent::Draw(ball),
            Self::Hand { ball } => GameEvent::Hand(ball),
            Self::TakeBack { ball } => GameEvent::TakeBack(ball),
            Self::Award { prize, nth, ticket } => {
                let is_it = |&index: &PrizeIndex| {
                    prizes[index].prize.name() == prize && prizes[index].nth == nth.unwrap_or(1)
                };
                let Some(prize) = prizes.indices().find(is_it) else {
                    refuse!("there is no such prize");
                };
                GameEvent::Award(prize, ticket.map(|id| Id::parse(&id, None)).transpose()?)
            }
            Self::Withdraw => GameEvent::Withdraw,
            Self::InPlay { tickets } => GameEvent::InPlay(tickets.read()?),
            Self::SkipColumns { skip } => GameEvent::SkipColumns(skip),
        })
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain fields always serialise")
}

fn header(version: Version) -> String {
    json(&Header {
        format: FORMAT.to_owned(),
        version: version as u64,
    })
}

/// The bytes of a saved game.
#[derive(Debug)]
pub struct Record {
    bytes: Vec<u8>,
    /// The checksum of all the lines so far, so that a lost or moved line is noticed too.
    sum: crc32fast::Hasher,
}

impl Record {
    pub fn new(setup: &GameSetup) -> Self {
        let mut record = Self {
            bytes: (header(Version::LATEST) + "\n").into(),
            sum: crc32fast::Hasher::new(),
        };
        record.push_line(&Line::Start {
            prizes: setup.prizes.save(),
            tickets: setup.tickets.as_ref().map(Strips::of),
            seed: setup.seed.map(Seed::get),
        });
        record
    }

    pub fn push(&mut self, event: &GameEvent, prizes: &PrizeList) {
        self.push_line(&Line::of(event, prizes));
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn push_line(&mut self, line: &Line) {
        let mut fields = json(line);
        fields.pop();
        let ending = ending(&mut self.sum, &fields);
        self.bytes
            .extend(format!("{fields}{SUM}{ending}\n").bytes());
    }
}

/// Adds a line's `fields` to the `sum`, and gives what follows the sum's key.
fn ending(sum: &mut crc32fast::Hasher, fields: &str) -> String {
    sum.update(fields.as_bytes());
    format!("{:08x}\"}}", sum.clone().finalize())
}

/// What a file holds.
#[derive(Debug)]
pub struct Saved {
    /// Nothing, if it ends before the set-up does.
    pub game: Option<(Game, Record)>,
    /// How many bytes are left out, of a last write that was cut short.
    pub torn: usize,
}

pub fn read(bytes: &[u8]) -> Result<Saved, BadInput> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    if Version::ALL
        .iter()
        .any(|&version| header(version).as_bytes().starts_with(first))
    {
        return Ok(Saved {
            game: None,
            torn: first.len(),
        });
    }
    let version = read_header(first)?;

    let (mut game, mut sum, mut sound) = (None, crc32fast::Hasher::new(), first.len());
    for (number, line) in (2..).zip(lines) {
        let is_last = sound + line.len() == bytes.len();
        let mut next_sum = sum.clone();
        let replayed = match text(line).rsplit_once(SUM) {
            Some((fields, written)) if ending(&mut next_sum, fields) == written => {
                replay(fields, version, &mut game)
            }
            _ if line.trim_ascii().is_empty() => Ok(()),
            _ if is_last && is_torn(line) => break,
            // A set-up with many prizes is longer than any other write.
            _ if is_last && game.is_none() && !line.ends_with(b"\n") => break,
            _ => Err(BadInput("it does not match its checksum".to_owned())),
        };
        if let Err(cause) = replayed {
            refuse!(
                "line {number} is damaged ({cause}). To resume from just before it, delete it and all after it from a copy. Otherwise {WAY_OUT}"
            );
        }
        (sum, sound) = (next_sum, sound + line.len());
    }
    let mut kept = bytes[..sound].to_vec();
    if !kept.ends_with(b"\n") {
        kept.push(b'\n');
    }
    Ok(Saved {
        game: game.map(|game| (game, Record { bytes: kept, sum })),
        torn: bytes.len() - sound,
    })
}

fn read_header(line: &[u8]) -> Result<Version, BadInput> {
    let header = serde_json::from_str::<Header>(text(line).trim_start_matches('\u{feff}'));
    let Some(Header { version, .. }) = header
        .ok()
        .filter(|header| header.format == FORMAT && header.version > 0)
    else {
        refuse!("it is not a saved bingo game, or its first line is damaged; {WAY_OUT}");
    };
    match Version::ALL
        .into_iter()
        .find(|&known| known as u64 == version)
    {
        Some(version) => Ok(version),
        None => refuse!(
            "it is from a later version of bingo (format {version}, not {}), so upgrade to open it; {WAY_OUT}",
            Version::LATEST as u64
        ),
    }
}

/// A line without what an editor may have put round it.
fn text(line: &[u8]) -> &str {
    str::from_utf8(line.trim_ascii()).unwrap_or_default()
}

/// A cut write stops short of its line's end, or starts with zeros where the disk
/// never got to it. A whole line with a wrong byte is damage.
fn is_torn(line: &[u8]) -> bool {
    const DISK_BLOCK: usize = 4096;
    line.len() <= 2 * DISK_BLOCK && (line.starts_with(&[0, 0]) || !line.ends_with(b"\n"))
}

fn replay(fields: &str, version: Version, game: &mut Option<Game>) -> Result<(), BadInput> {
    let Ok(line) = serde_json::from_str::<Line>(&format!("{fields}}}")) else {
        refuse!("it is not an event");
    };
    match game {
        Some(game) => game.apply(line.event(game.prizes())?)?,
        None => *game = Some(Game::of_version(version, line.setup(version)?)),
    }
    Ok(())
}
