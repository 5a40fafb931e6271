use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use bingo::Seed;
use clap::ValueEnum;

use super::outcome::{Outcome, finish, warn};
use super::values::{RulesFlag, StripRange};
use crate::bad_input::{BadInput, Within, refuse};
use crate::caller::open_party;
use crate::formats::numbers;
use crate::hall::flags::HallFlags;
use crate::hall::nicknames::Nicknames;
use crate::hall::settings::{CallerSettings, HallFiles, SettingsStore};
use crate::hall::speaker::Speaker;
use crate::hall::{self, HallSetup, Opened, nicknames, programme, report};
use crate::net::address::Address;
use crate::pace::Pace;
use crate::party;
use crate::store::atomic::{self, Existing};
use crate::store::{paths, text_file};
use crate::text::{quoted, shell_word, shown};
use crate::tui::{self, HallStart, Start, WatchStart};

/// Call a game or a whole night, and judge the claims
#[derive(clap::Args)]
#[command(
    after_help = "It resumes the saved game, if there is one. --series, --start and --count put \
    strips in play, 10 unless a count is given; with none in play, any ticket may claim.\n\n\
    Examples:\n  bingo hall\n  bingo hall --invite --auto 8\n  bingo hall --series 482113 --count 40 --auto 6 --say espeak-ng\n  bingo hall --rules 75 --prizes line,kite,blackout\n  bingo hall --night night.toml\n  bingo hall --watch\n  bingo hall --report\n  bingo hall --night night.toml --report -o winners.csv"
)]
pub struct Args {
    /// Run the night that this programme plans; its record is kept beside it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["series", "start", "count", "rules", "prizes", "skip_columns"])]
    night: Option<PathBuf>,

    /// Invite guests to play on their phones. It listens on port 7590 of every address, unless it is given one
    #[arg(long, value_name = "ADDRESS", value_parser = Address::read)]
    invite: Option<Option<Address>>,

    /// Give each phone this many tickets, from 1 to 6 [default: 3, or 2 with 75 balls]
    #[arg(long, value_name = "N", requires = "invite", value_parser = programme::read_tickets)]
    tickets_per_phone: Option<u8>,

    /// Show the hall to the room, from a second terminal; it changes nothing
    #[arg(long, conflicts_with_all = ["new", "report"])]
    watch: bool,

    #[command(flatten)]
    range: StripRange,

    #[command(flatten)]
    rules: RulesFlag,

    /// The prizes: uk, tambola, or a list in which a comma means one after another and + open together
    #[arg(long, value_name = "LIST")]
    prizes: Option<String>,

    /// With 75 balls, draw none from a column that no prize still to win has a cell in
    #[arg(long)]
    skip_columns: bool,

    /// Call a ball every so many seconds, from 0.1 to 600
    #[arg(long, value_name = "SECONDS", value_parser = pace)]
    auto: Option<Pace>,

    /// Speak each call with this program, such as say or 'espeak-ng -v en-gb'; off ends a night's voice
    #[arg(long, value_name = "PROGRAM")]
    say: Option<OsString>,

    /// Call the nicknames in this file, a ball and its words on each line; usual goes back to ours
    #[arg(long, value_name = "FILE")]
    nicknames: Option<PathBuf>,

    /// Name the colour of each game's page, as if the books had been printed here with --colour
    #[arg(long, visible_alias = "color", requires = "night")]
    colour: bool,

    /// Make the draws repeatable, for a rehearsal
    #[arg(long, value_name = "N", value_parser = numbers::seed)]
    seed: Option<Seed>,

    /// Keep the record in this file, and not in its usual place
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Start the next game, or the night afresh; the last one's record is kept
    #[arg(long)]
    new: bool,

    /// Print the record and exit, also while it is being played
    #[arg(long, conflicts_with = "new")]
    report: bool,

    /// How to write the report [default: as the name of --output ends, or text]
    #[arg(long, value_enum, requires = "report", ignore_case = true)]
    format: Option<report::Format>,

    /// Write the report to this file, in a form that Excel reads rightly
    #[arg(short, long, value_name = "FILE", requires = "report")]
    output: Option<PathBuf>,
}

fn pace(text: &str) -> Result<Pace, BadInput> {
    match text.trim().trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if (0.1..=600.0).contains(&seconds) => {
            Ok(Pace::new((seconds * 1000.0).round() as u32))
        }
        _ => refuse!(
            "{} is no pace: give the seconds between balls, from 0.1 to 600",
            quoted(text)
        ),
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let path = hall::save_path(self.save.as_deref(), self.night.as_deref())?;
        if self.report {
            if self.save.is_none() && self.night.is_none() {
                point_to_the_last_night(&path);
            }
            return self.report(&path);
        }
        let start = if self.watch {
            Start {
                watch: Some(self.watch(path)?),
                ..Start::default()
            }
        } else {
            Start {
                hall: Some(self.host(path)?),
                ..Start::default()
            }
        };
        Ok(start.into())
    }

    fn report(&self, record: &Path) -> anyhow::Result<Outcome> {
        let file = self
            .output
            .as_deref()
            .filter(|file| !paths::is_stdout(file));
        let named =
            file.and_then(|file| report::Format::from_str(file.extension()?.to_str()?, true).ok());
        let format = self.format.or(named).unwrap_or(report::Format::Text);
        let (report, is_torn) = match file {
            Some(_) => report::read_for_a_file(record, format)?,
            None => report::read(record, format)?,
        };
        if is_torn {
            warn("The last write was torn, and is left out.");
        }
        let Some(file) = file else {
            return finish(report);
        };
        paths::check_place(file)?;
        let mut sources = [Some(record), self.night.as_deref()].into_iter().flatten();
        if file.is_file()
            && sources.any(|source| same_file::is_same_file(source, file).unwrap_or(false))
        {
            refuse!(
                "{} is what the report is made from: give -o another name",
                shown(file)
            );
        }
        atomic::write_whole(file, Existing::Replace, |out| {
            out.write_all(report.as_bytes())
        })?;
        finish(format!("Wrote {}.\n", shown(file)))
    }

    /// Sets up the room's screen. The host's other flags are ignored, so the same command can be reused.
    fn watch(self, path: PathBuf) -> Result<WatchStart, BadInput> {
        let programme = self
            .night
            .as_deref()
            .filter(|_| !path.exists())
            .map(programme::load)
            .transpose()?;
        tui::require("add --report in place of --watch")?;
        Ok(WatchStart {
            record: self.save.or(self.night).map(|_| path),
            expected: programme.map(|programme| HallSetup::Night(programme, None).into()),
        })
    }

    fn host(self, path: PathBuf) -> anyhow::Result<HallStart> {
        let StripRange {
            series,
            start,
            count,
        } = self.range;
        let flags = HallFlags {
            night: self.night,
            series,
            start,
            count,
            rules: self.rules.rules,
            prizes: self.prizes,
            skip_columns: self.skip_columns,
            seed: self.seed,
            new: self.new,
        };
        flags.check_prizes()?;
        let offers_last_night = flags == HallFlags::default()
            && self.save.is_none()
            && self.auto.is_none()
            && self.invite.is_none();
        let own_nicknames = self.nicknames.as_deref().map(read_nicknames).transpose()?;
        tui::require("add --report to print the saved game")?;
        let speaker = |command: &OsStr| Speaker::new(command).within("--say");
        let say = self
            .say
            .as_deref()
            .map(|command| Some(command).filter(|&command| command != "off"));
        say.flatten().map(speaker).transpose()?;

        let store = paths::state_folder().map(SettingsStore::new);
        let party = match (&self.invite, &store) {
            (Some(_), Some(store)) => party::file::read(&store.party_file(&path))?,
            _ => None,
        };
        let address = self
            .invite
            .map(|address| address.unwrap_or_else(Address::everywhere));
        let listener = address.map(|address| open_party::listen(&address, party.as_ref()));
        let listener = listener.transpose().within("--invite")?;
        let game_flags = listener.is_some().then(|| flags.game_text());
        let goes_on = |party| open_party::was_started_with(&flags, &party, hall::clock::now());
        let flags = match party.is_some_and(goes_on) && path.exists() {
            true => flags.without_the_game(),
            false => flags,
        };

        let opened = hall::open(path, &flags)?;
        let mut settings = settings_as_left(&opened, flags.night.as_deref());
        settings.colours |= self.colour;
        if let Some(pace) = self.auto {
            settings.pace_ms = Some(pace.milliseconds);
        }
        if let Some(own) = own_nicknames {
            settings.nicknames = Nicknames { own, hidden: false };
        }
        let command = say.unwrap_or(settings.say.as_deref().map(OsStr::new));
        let speaker = command.map(speaker).transpose()?;
        settings.say = command.and_then(OsStr::to_str).map(str::to_owned);
        Ok(HallStart {
            opened,
            settings,
            calls_by_itself: self.auto.is_some(),
            speaker,
            offers_last_night,
            listener,
            game_flags,
            tickets_per_phone: self.tickets_per_phone,
        })
    }
}

/// Says how to get a night's report, if the hall last ran a night and the `usual` record is not that.
fn point_to_the_last_night(usual: &Path) {
    let last = paths::state_folder().map(|folder| SettingsStore::new(folder).last_used());
    let is_a_night = |last: &HallFiles| report::saved_night(&last.record).is_some();
    let is_another =
        |last: &HallFiles| !same_file::is_same_file(&last.record, usual).unwrap_or(false);
    let Some(HallFiles { record, programme }) = last.filter(is_another).filter(is_a_night) else {
        return;
    };
    let flag = match programme {
        Some(night) if programme::record_of(&night) == record => {
            format!("--night {}", shell_word(&night))
        }
        _ => format!("--save {}", shell_word(&record)),
    };
    warn(&format!(
        "The hall last ran a night, which has a record of its own. For its report: bingo hall {flag} --report"
    ));
}

/// The settings to start with: a night's stored pace, voice and nicknames, or the defaults for a single game.
fn settings_as_left(opened: &Opened, night: Option<&Path>) -> CallerSettings {
    let Some(folder) = paths::state_folder().filter(|_| opened.hall.state().night().is_some())
    else {
        return CallerSettings::default();
    };
    let store = SettingsStore::new(folder);
    let mut settings = store.read(opened.hall.path());
    // Printing notes the colours for the usual record, and --save may have named another.
    settings.colours |= night.is_some_and(|night| store.read(&programme::record_of(night)).colours);
    settings
}

fn read_nicknames(path: &Path) -> Result<BTreeMap<u8, String>, BadInput> {
    if path.as_os_str() == "usual" {
        return Ok(BTreeMap::new());
    }
    text_file::words(path)
        .and_then(|text| nicknames::read(&text))
        .within(shown(path))
}
