//! The file of a saved game or night: JSON Lines, only ever added to. See `docs/formats.md`.

mod line;
mod setup;

use serde::{Deserialize, Serialize};

use self::line::Line;
use super::clock::Time;
use super::state::{Event, HallState};
use crate::bad_input::{BadInput, refuse};
use crate::prizes::list::PrizeList;

const SUM: &str = r#","sum":""#;
const WAY_OUT: &str = "it is left as it is; move it away, or play with --save and another file";

/// What a file holds, as its first line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Kind {
    #[serde(rename = "bingo-hall")]
    Game,
    #[serde(rename = "bingo-night")]
    Night,
}

impl Kind {
    const fn latest_version(self) -> u64 {
        match self {
            Self::Game => 6,
            Self::Night => 5,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Header {
    format: Kind,
    version: u64,
}

impl Header {
    /// Every first line that can be read.
    fn all() -> impl Iterator<Item = Self> {
        [Kind::Game, Kind::Night].into_iter().flat_map(|format| {
            (1..=format.latest_version()).map(move |version| Self { format, version })
        })
    }

    fn read(line: &[u8]) -> Result<Self, BadInput> {
        match serde_json::from_str::<Self>(text(line).trim_start_matches('\u{feff}')) {
            Ok(Self { format, version }) if version > format.latest_version() => refuse!(
                "it is from a later version of bingo (format {version}, not {}), so upgrade to open it; {WAY_OUT}",
                format.latest_version()
            ),
            Ok(header) if header.version > 0 => Ok(header),
            _ => refuse!("it is not a saved bingo game, or its first line is damaged; {WAY_OUT}"),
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
    /// The lines in today's version.
    bytes: Vec<u8>,
    /// The lines as the file had them, which it keeps until there is something to add.
    as_found: Option<Vec<u8>>,
    /// The checksum of all the lines so far, so that a lost or moved line is noticed too.
    sum: crc32fast::Hasher,
}

impl Record {
    /// Starts a record for `state`, in which nothing must have happened yet.
    pub fn new(state: &HallState) -> Self {
        let mut record = Self::empty(state.night().map_or(Kind::Game, |_| Kind::Night));
        record.push_line(&TimedLine {
            line: Line::first(state),
            at: None,
        });
        record
    }

    fn empty(format: Kind) -> Self {
        let version = format.latest_version();
        Self {
            bytes: (json(&Header { format, version }) + "\n").into(),
            as_found: None,
            sum: crc32fast::Hasher::new(),
        }
    }

    pub fn push(&mut self, event: &Event, at: Option<Time>, prizes: &PrizeList) {
        self.as_found = None;
        self.push_line(&TimedLine {
            line: Line::of(event, prizes),
            at,
        });
    }

    pub fn bytes(&self) -> &[u8] {
        self.as_found.as_ref().unwrap_or(&self.bytes)
    }

    fn push_line(&mut self, line: &TimedLine) {
        let mut fields = json(line);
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
    if Header::all().any(|header| json(&header).as_bytes().starts_with(first)) {
        return Ok(Saved {
            state: None,
            torn: first.len(),
        });
    }
    let header = Header::read(first)?;
    let mut record = Record::empty(header.format);

    let (mut state, mut sum, mut sound) = (None, crc32fast::Hasher::new(), first.len());
    for (number, line) in (2..).zip(lines) {
        let is_last = sound + line.len() == bytes.len();
        let mut next_sum = sum.clone();
        let replayed = match text(line).rsplit_once(SUM) {
            Some((fields, written)) if ending(&mut next_sum, fields) == written => {
                replay(fields, header, &mut state, &mut record)
            }
            _ if line.trim_ascii().is_empty() => Ok(()),
            _ if is_last && is_torn(line) => break,
            // A line with a set-up or a programme may be too long for `is_torn`, yet still be torn.
            _ if is_last
                && (state.is_none() || header.format == Kind::Night)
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
    record.as_found = Some(kept);
    Ok(Saved {
        state: state.map(|state| (state, record)),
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

/// Plays one line, and adds it to the `record` in today's version.
fn replay(
    fields: &str,
    header: Header,
    state: &mut Option<HallState>,
    record: &mut Record,
) -> Result<(), BadInput> {
    let Ok(mut timed) = serde_json::from_str::<TimedLine>(&format!("{fields}}}")) else {
        refuse!("it is not an event");
    };
    if (header.format, header.version) == (Kind::Game, 1) {
        timed.line = timed.line.upgraded_from_version_1()?;
    }
    record.push_line(&timed);
    let TimedLine { line, at } = timed;
    match (state.as_mut(), header.format) {
        (Some(state), _) => state.apply(line.into_event(state.game().prizes())?, at)?,
        (None, Kind::Game) => *state = Some(HallState::Game(line.into_game()?)),
        (None, Kind::Night) => *state = Some(HallState::Night(line.into_night()?)),
    }
    Ok(())
}
