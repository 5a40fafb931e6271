//! The caller's settings, which are not part of the record: the pace, the voice, the nicknames and
//! the claim being checked.
//!
//! They are kept in the user's own state folder, because the voice is a command to run and a record
//! may come from someone else. Losing them loses no play, so no failure here stops the game.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Hall;
use super::nicknames::Nicknames;
use crate::pace::Pace;
use crate::store::atomic::{self, Existing};
use crate::store::format::{Format, Header};
use crate::store::paths::folder_of;
use crate::store::state_file::StateFile;

const FORMAT: Format = Format {
    name: "bingo-desk",
    version: 3,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallerSettings {
    /// The time between automatic calls, once the host has used them.
    pub pace_ms: Option<u32>,
    pub say: Option<String>,
    pub nicknames: Nicknames,
    pub claim: Option<ShownClaim>,
    /// The numbers read back so far, while a ticket with no ID is being checked.
    #[serde(default)]
    pub checking: Option<Vec<u8>>,
    /// Whether to name the colour of each game's page.
    #[serde(default)]
    pub colours: bool,
    /// Whether the room's screen is to show a party's invitation. The link itself is kept in private.
    #[serde(default)]
    pub inviting: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShownClaim {
    pub ticket: String,
    /// The index of the claimed prize among the game's prizes.
    pub prize: usize,
}

impl CallerSettings {
    pub fn pace(&self) -> Option<Pace> {
        self.pace_ms.map(|pace| Pace::new(pace.max(100)))
    }
}

/// The files that a hall is opened from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HallFiles {
    pub record: PathBuf,
    /// The programme that a night follows. Only the hall last used has it stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub programme: Option<PathBuf>,
}

impl HallFiles {
    fn whole(record: &Path, programme: Option<&Path>) -> Self {
        Self {
            record: whole_path(record),
            programme: programme.map(whole_path),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    files: HallFiles,
    #[serde(rename = "desk")]
    settings: CallerSettings,
}

/// Stores the settings of each of this user's halls, which it tells apart by the path of the record.
#[derive(Clone, Debug)]
pub struct SettingsStore {
    state_folder: PathBuf,
}

impl SettingsStore {
    pub const fn new(state_folder: PathBuf) -> Self {
        Self { state_folder }
    }

    /// The record of the hall that is opened with no flags.
    pub fn usual_record(&self) -> PathBuf {
        self.state_folder.join("hall.jsonl")
    }

    /// The hall that was last opened or played in.
    pub fn last_used(&self) -> HallFiles {
        read(&self.last_file()).map_or_else(
            || HallFiles::whole(&self.usual_record(), None),
            |saved| saved.files,
        )
    }

    /// Makes this `hall` the one that `--watch` follows when it is not told which.
    pub fn note_in_use(&self, hall: &Hall) {
        let files = HallFiles::whole(hall.path(), hall.programme_file());
        if self.last_used() != files {
            write(&self.last_file(), files, &CallerSettings::default());
        }
    }

    pub fn read(&self, record: &Path) -> CallerSettings {
        let saved =
            read(&self.file(record)).filter(|saved| saved.files.record == whole_path(record));
        saved.map(|saved| saved.settings).unwrap_or_default()
    }

    /// Returns whether the write succeeded.
    pub fn write(&self, record: &Path, settings: &CallerSettings) -> bool {
        write(&self.file(record), HallFiles::whole(record, None), settings)
    }

    /// Where the party of the hall with this `record` keeps its secrets.
    pub fn party_file(&self, record: &Path) -> PathBuf {
        self.file_in("parties", record)
    }

    fn file(&self, record: &Path) -> PathBuf {
        self.file_in("desks", record)
    }

    fn file_in(&self, folder: &str, record: &Path) -> PathBuf {
        let sum = crc32fast::hash(whole_path(record).as_os_str().as_encoded_bytes());
        self.state_folder
            .join(folder)
            .join(format!("{sum:08x}.json"))
    }

    fn last_file(&self) -> PathBuf {
        self.state_folder.join("desks").join("last.json")
    }
}

/// An absolute form of `path`, which is the same from any working folder, even if the file does not exist.
fn whole_path(path: &Path) -> PathBuf {
    match (fs::canonicalize(folder_of(path)), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path.to_owned(),
    }
}

fn read(file: &Path) -> Option<Saved> {
    let bytes = StateFile::new(file.to_owned()).read().ok()?;
    FORMAT.read(&bytes, "").ok()?
}

fn write(file: &Path, files: HallFiles, settings: &CallerSettings) -> bool {
    let saved = Saved {
        header: FORMAT.header(),
        files,
        settings: settings.clone(),
    };
    // Writing to a pipe would wait for its other end.
    let is_plain = !file.exists() || file.is_file();
    is_plain
        && fs::create_dir_all(folder_of(file)).is_ok()
        && atomic::write_by_renaming(file, Existing::Replace, |out| {
            Ok(serde_json::to_writer(out, &saved)?)
        })
        .is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens_whole() {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/desk-version-1.json");
        let saved = read(&file).unwrap();
        assert_eq!(saved.files.record, Path::new("night.jsonl"));
        assert_eq!(
            saved.settings,
            CallerSettings {
                pace_ms: Some(6_000),
                say: Some("espeak-ng -v cy".into()),
                nicknames: Nicknames {
                    own: [(1, "Un bach".into()), (22, "Dwy hwyaden".into())].into(),
                    hidden: false,
                },
                claim: Some(ShownClaim {
                    ticket: "000007-001-1-70".into(),
                    prize: 1,
                }),
                checking: None,
                colours: false,
                inviting: false,
            }
        );
    }

    #[test]
    fn version_3_names_the_programme() {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/desk-version-3.json");
        let HallFiles { record, programme } = read(&file).unwrap().files;
        assert_eq!(
            (record, programme),
            ("other.jsonl".into(), Some("night.toml".into()))
        );
    }

    #[test]
    fn version_2_opens_whole() {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/desk-version-2.json");
        let CallerSettings {
            pace_ms,
            checking,
            colours,
            ..
        } = read(&file).unwrap().settings;
        assert_eq!(
            (pace_ms, checking, colours),
            (Some(8_000), Some(vec![4, 26]), true)
        );
    }
}
