//! The file of a saved game or night: JSON Lines, only ever added to. See `docs/formats.md`.

mod line;
mod setup;

use serde::{Deserialize, Serialize};

use self::line::{Line, Release};
use super::clock::Time;
use super::game::Version;
use super::state::{Event, HallState};
use crate::bad_input::{BadInput, refuse};
use crate::prizes::list::PrizeList;

const SUM: &str = r#","sum":""#;
const WAY_OUT: &str = "it is left as it is; move it away, or play with --save and another file";

/// What a file holds, as its first line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Game(Version),
    Night(u64),
}

#[derive(PartialEq, Eq, Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

impl Kind {
    /// Every kind that can be read. Each format's latest version must come after its others.
    const ALL: [Self; 7] = [
        Self::Game(Version::One),
        Self::Game(Version::Two),
        Self::Game(Version::Three),
        Self::LATEST_GAME,
        Self::Night(1),
        Self::Night(2),
        Self::LATEST_NIGHT,
    ];
    const LATEST_GAME: Self = Self::Game(Version::LATEST);
    const LATEST_NIGHT: Self = Self::Night(3);

    /// The last release whose lines it has a place for.
    const fn release(self) -> Release {
        match self {
            Self::Game(Version::One | Version::Two) | Self::Night(1) => Release::V1_1,
            Self::Game(Version::Three) | Self::Night(2) => Release::V1_2,
            Self::Game(Version::Four) | Self::Night(_) => Release::V1_3,
        }
    }

    fn header(self) -> Header {
        let (format, version) = match self {
            Self::Game(version) => ("bingo-hall", version as u64),
            Self::Night(version) => ("bingo-night", version),
        };
        Header {
            format: format.to_owned(),
            version,
        }
    }

    fn read(line: &[u8]) -> Result<Self, BadInput> {
        let found = serde_json::from_str::<Header>(text(line).trim_start_matches('\u{feff}')).ok();
        if let Some(kind) = Self::ALL
            .into_iter()
            .find(|kind| Some(kind.header()) == found)
        {
            return Ok(kind);
        }
        let later = found.and_then(|found| {
            let latest = Self::ALL
                .map(Self::header)
                .into_iter()
                .rfind(|known| known.format == found.format)?;
            (found.version > latest.version).then_some((found.version, latest.version))
        });
        match later {
            Some((found, latest)) => refuse!(
                "it is from a later version of bingo (format {found}, not {latest}), so upgrade to open it; {WAY_OUT}"
            ),
            None => {
                refuse!("it is not a saved bingo game, or its first line is damaged; {WAY_OUT}")
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
struct TimedLine {
    #[serde(flatten)]
    line: Line,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at: Option<Time>,
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain fields always serialise")
}

/// The bytes of a saved game or night.
#[derive(Debug)]
pub struct Record {
    kind: Kind,
    bytes: Vec<u8>,
    /// The checksum of all the lines so far, so that a lost or moved line is noticed too.
    sum: crc32fast::Hasher,
}

impl Record {
    /// Starts a record for `state`, in which nothing must have happened yet.
    pub fn new(state: &HallState) -> Self {
        let kind = state
            .night()
            .map_or(Kind::LATEST_GAME, |_| Kind::LATEST_NIGHT);
        let mut record = Self {
            kind,
            bytes: (json(&kind.header()) + "\n").into(),
            sum: crc32fast::Hasher::new(),
        };
        record.push_line(Line::first(state), None);
        record
    }

    pub fn holds_times(&self) -> bool {
        self.kind != Kind::Game(Version::One)
    }

    pub const fn is_latest_version(&self) -> bool {
        matches!(self.kind, Kind::LATEST_GAME | Kind::LATEST_NIGHT)
    }

    /// Whether its version has a place for the `event`. Once anything has happened, a record stays in its version.
    pub fn holds(&self, event: &Event, prizes: &PrizeList) -> bool {
        Line::of(event, prizes).since() <= self.kind.release()
    }

    pub fn push(&mut self, event: &Event, at: Option<Time>, prizes: &PrizeList) {
        self.push_line(Line::of(event, prizes), at);
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn push_line(&mut self, line: Line, at: Option<Time>) {
        let mut fields = json(&TimedLine { line, at });
        fields.pop();
        let ending = ending(&mut self.sum, &fields);
        self.bytes
            .extend(format!("{fields}{SUM}{ending}\n").bytes());
    }
}

/// Adds a line's `fields` to the running checksum, and gives the line's end: the sum in hex, then `"}`.
fn ending(sum: &mut crc32fast::Hasher, fields: &str) -> String {
    sum.update(fields.as_bytes());
    format!("{:08x}\"}}", sum.clone().finalize())
}

/// What a file holds.
#[derive(Debug)]
pub struct Saved {
    /// The game or night, and its record. It is `None` if the file ends before the set-up does.
    pub state: Option<(HallState, Record)>,
    /// How many bytes were dropped from the end because the last write was cut short.
    pub torn: usize,
}

pub fn read(bytes: &[u8]) -> Result<Saved, BadInput> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    if Kind::ALL
        .iter()
        .any(|kind| json(&kind.header()).as_bytes().starts_with(first))
    {
        return Ok(Saved {
            state: None,
            torn: first.len(),
        });
    }
    let kind = Kind::read(first)?;

    let (mut state, mut sum, mut sound) = (None, crc32fast::Hasher::new(), first.len());
    for (number, line) in (2..).zip(lines) {
        let is_last = sound + line.len() == bytes.len();
        let mut next_sum = sum.clone();
        let replayed = match text(line).rsplit_once(SUM) {
            Some((fields, written)) if ending(&mut next_sum, fields) == written => {
                replay(fields, kind, &mut state)
            }
            _ if line.trim_ascii().is_empty() => Ok(()),
            _ if is_last && is_torn(line) => break,
            // A line with a set-up or a programme may be too long for `is_torn`, yet still be torn.
            _ if is_last
                && (state.is_none() || matches!(kind, Kind::Night(_)))
                && !line.ends_with(b"\n") =>
            {
                break;
            }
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
        state: state.map(|state| {
            (
                state,
                Record {
                    kind,
                    bytes: kept,
                    sum,
                },
            )
        }),
        torn: bytes.len() - sound,
    })
}

/// A line without any surrounding space that an editor added. It is empty if the line is not UTF-8.
fn text(line: &[u8]) -> &str {
    str::from_utf8(line.trim_ascii()).unwrap_or_default()
}

/// Whether `line` looks like an interrupted write: it has no line feed, or starts with zeros that
/// the disk never filled in. A whole line with a wrong byte counts as damage instead.
fn is_torn(line: &[u8]) -> bool {
    const DISK_BLOCK: usize = 4096;
    line.len() <= 2 * DISK_BLOCK && (line.starts_with(&[0, 0]) || !line.ends_with(b"\n"))
}

fn replay(fields: &str, kind: Kind, state: &mut Option<HallState>) -> Result<(), BadInput> {
    let Ok(TimedLine { line, at }) = serde_json::from_str(&format!("{fields}}}")) else {
        refuse!("it is not an event");
    };
    match (state.as_mut(), kind) {
        (Some(state), _) => state.apply(line.into_event(state.game().prizes())?, at)?,
        (None, Kind::Game(version)) => *state = Some(HallState::Game(line.into_game(version)?)),
        (None, Kind::Night(_)) => *state = Some(HallState::Night(line.into_night()?)),
    }
    Ok(())
}
