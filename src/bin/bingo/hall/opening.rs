//! Opening a hall: it resumes what is saved, or starts what the flags ask for instead.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::events::GameEvent;
use super::flags::HallFlags;
use super::game::Game;
use super::night::{Night, Stage};
use super::programme::{self, Programme};
use super::record::{self, Record};
use super::running::{Hall, HallSetup};
use super::settings::SettingsStore;
use super::setup::GameSetup;
use super::state::{Event, HallState};
use crate::bad_input::{BadInput, Within, refuse};
use crate::store::journal::Journal;
use crate::store::paths;
use crate::text::{counted, shown};

/// The file to keep the record in: the one `chosen`, or one beside the `night`'s programme,
/// or else one in the user's state folder.
pub fn save_path(chosen: Option<&Path>, night: Option<&Path>) -> anyhow::Result<PathBuf> {
    if let Some(path) = chosen
        .map(Path::to_owned)
        .or(night.map(programme::record_of))
    {
        paths::check_place(&path)?;
        return Ok(path);
    }
    let folder = paths::state_folder()
        .context("there is no home folder to save the game in: use --save FILE")?;
    Ok(SettingsStore::new(folder).usual_record())
}

/// A hall just opened.
pub struct Opened {
    pub hall: Hall,
    /// What the host should know about it.
    pub notice: String,
    /// A new game or night to offer the host, in place of a saved rehearsal or one that is under way.
    pub proposed: Option<HallSetup>,
}

/// Resumes what is saved at `path` if the `flags` agree with it, or else starts the next.
pub fn open(path: PathBuf, flags: &HallFlags) -> anyhow::Result<Opened> {
    let programme = flags.night.as_deref().map(programme::load).transpose()?;
    let (journal, bytes) = Journal::open(path)?;
    let file = shown(journal.path());
    let saved = record::read(&bytes).within(&file)?;
    let is_new = saved.state.is_none();
    let (state, record) = match (saved.state, &programme) {
        (Some(saved), _) => saved,
        (None, Some(programme)) => begin(HallSetup::Night(programme.clone(), flags.seed)),
        (None, None) => begin(HallSetup::Game(flags.next_game(&GameSetup::default())?)),
    };
    let next = match (&state, programme) {
        _ if is_new => None,
        (HallState::Game(game), None) => game_to_follow(game, flags)?,
        (HallState::Game(_), Some(_)) => refuse!(
            "{file} holds a single game, not a night: move it away, or give --save another file"
        ),
        (HallState::Night(night), programme) => night_to_follow(night, programme, flags)?,
    };
    let mut hall = Hall::new(state, record, journal, flags.night.clone())?;

    let mut notices = Vec::from_iter(drop_torn(&mut hall, &bytes, saved.torn));
    let mut proposed = None;
    match next {
        Some(setup)
            if is_worth_asking(hall.state(), flags) && could_go_on(hall.state(), &setup) =>
        {
            proposed = Some(setup);
            notices.extend(resumed_notice(hall.state()));
            notices.extend(
                flags
                    .skip_columns
                    .then(|| "In the new game, press s to skip columns.".to_owned()),
            );
        }
        Some(setup) => notices.push(hall.start_next(setup)?),
        None => notices.extend(finished_notice(&hall).or_else(|| resumed_notice(hall.state()))),
    }
    if flags.skip_columns && proposed.is_none() && !hall.game().skips_columns() {
        hall.apply(Event::Game(GameEvent::SkipColumns(true)))
            .within("--skip-columns")?;
    }
    hall.follow_programme();
    notices.extend(hall.remarks());
    hall.save();
    Ok(Opened {
        hall,
        notice: notices.join(" "),
        proposed,
    })
}

fn begin(setup: HallSetup) -> (HallState, Record) {
    let state = HallState::from(setup);
    let record = Record::new(&state);
    (state, record)
}

fn finished_notice(hall: &Hall) -> Option<String> {
    let night = hall.state().night().filter(|night| night.is_finished())?;
    let ended = night.last_played_at()?.format("%A %-d %B %Y at %H:%M");
    Some(format!(
        "This night ended on {ended}. To plan the next, on fresh books: {}",
        hall.command_for_the_next()
    ))
}

fn resumed_notice(state: &HallState) -> Option<String> {
    let game = state.game();
    (game.has_begun() && state.stage() == Stage::Game).then(|| {
        format!(
            "Resumed after {}, paused.",
            counted(game.calls().len(), "ball")
        )
    })
}

/// Gives the notice that the last `torn` bytes were dropped. If they were many, it keeps a copy of the file.
fn drop_torn(hall: &mut Hall, bytes: &[u8], torn: usize) -> Option<String> {
    const LONGEST_LINE: usize = 160;
    match torn {
        0 => None,
        1..=LONGEST_LINE => Some("The last write was torn, and is dropped.".to_owned()),
        _ => Some(format!(
            "The last {} are torn and dropped, so check the board. The file as found is kept: {}.",
            counted(torn, "byte"),
            shown(&hall.keep(bytes))
        )),
    }
}

/// The new game that the `flags` ask for, or `None` to resume the `saved` one.
fn game_to_follow(saved: &Game, flags: &HallFlags) -> anyhow::Result<Option<HallSetup>> {
    let agrees = !flags.new && flags.agree_with(saved);
    if agrees && (flags.seed.is_some() || saved.setup_now().seed.is_none()) {
        return Ok(None);
    }
    let next = flags.next_game(&saved.setup_now())?;
    if !flags.new && !agrees && saved.is_under_way() {
        refuse!(
            "those flags contradict the game under way ({}, {} called): \
             leave them out to resume it, or add --new to start the next",
            saved.setup_now(),
            counted(saved.calls().len(), "ball")
        );
    }
    Ok(Some(HallSetup::Game(next)))
}

/// The new night that the `flags` and the `programme` ask for, or `None` to resume the `saved` one.
fn night_to_follow(
    saved: &Night,
    programme: Option<Programme>,
    flags: &HallFlags,
) -> Result<Option<HallSetup>, BadInput> {
    const OR_AFRESH: &str = "To start the night afresh, and keep its record so far, add --new";
    if flags.describe_a_game() {
        refuse!(
            "those flags are for a single game, and a night is saved here: leave them out, or give --save another file"
        );
    }
    let programme = programme.unwrap_or_else(|| saved.programme().clone());
    // As with a game, only a command with the seed may start a rehearsal.
    if flags.new || !saved.has_begun() && flags.seed != saved.seed() {
        return Ok(Some(HallSetup::Night(programme, flags.seed)));
    }
    if flags.seed.is_some() && flags.seed != saved.seed() {
        refuse!(
            "the night has begun without that seed: leave out --seed to resume it. {OR_AFRESH}"
        );
    }
    if let (Err(cause), Some(file)) = (saved.check_edit(&programme), &flags.night) {
        refuse!(
            "{}: {cause}. The night then goes on where it stood. {OR_AFRESH}",
            shown(file)
        );
    }
    let may_be_for_real = saved.seed().is_some() && flags.seed.is_none();
    Ok(may_be_for_real.then_some(HallSetup::Night(programme, None)))
}

/// Whether the host must be asked before what is `saved` is put aside. A rehearsal that is
/// opened without its seed may be meant to go on, or to give way to the real thing.
fn is_worth_asking(saved: &HallState, flags: &HallFlags) -> bool {
    let has_balls_out = saved
        .night()
        .map_or(!saved.game().calls().is_empty(), Night::has_begun);
    saved.is_under_way() || saved.seed().is_some() && has_balls_out && !flags.new
}

/// Whether what is `saved` could still be resumed. A night cannot if its programme now contradicts it.
fn could_go_on(saved: &HallState, setup: &HallSetup) -> bool {
    match (saved, setup) {
        (HallState::Night(night), HallSetup::Night(programme, _)) => {
            night.check_edit(programme).is_ok()
        }
        _ => true,
    }
}
