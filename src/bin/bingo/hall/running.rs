//! A hall that is open: whatever happens in it goes to its record.

use std::io;
use std::path::{Path, PathBuf};

use bingo::{Bag, Luck, Seed};

use super::clock::{self, Time};
use super::events::GameEvent;
use super::game::Game;
use super::holders::{Holder, Win};
use super::night::{Night, NightEvent, Stage};
use super::phones::PhoneEvent;
use super::programme::{self, Programme, printed};
use super::record::{self, Record};
use super::setup::GameSetup;
use super::state::{Event, HallState};
use crate::bad_input::{BadInput, Within, refuse};
use crate::store::journal::{self, Journal};
use crate::text::{joined, shell_word, shown};

/// What is needed to start a new game or a new night.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HallSetup {
    Game(GameSetup),
    /// A night's programme, and a seed if it is a rehearsal.
    Night(Programme, Option<Seed>),
}

impl HallSetup {
    pub const fn seed(&self) -> Option<Seed> {
        match self {
            Self::Game(setup) => setup.seed,
            Self::Night(_, seed) => *seed,
        }
    }
}

impl From<HallSetup> for HallState {
    fn from(setup: HallSetup) -> Self {
        match setup {
            HallSetup::Game(setup) => Self::Game(Game::new(setup)),
            HallSetup::Night(programme, seed) => Self::Night(Night::new(programme, seed)),
        }
    }
}

/// An open game or night. Each change is on disk before its method returns, unless
/// [`Hall::save_error`] says otherwise.
pub struct Hall {
    state: HallState,
    bag: Bag,
    record: Record,
    journal: Journal,
    save_error: Option<anyhow::Error>,
    /// The file that a night follows, as the host edits it.
    programme_file: Option<PathBuf>,
    programme_error: Option<BadInput>,
    /// Where the record's times come from.
    pub clock: fn() -> Time,
}

impl Hall {
    pub(super) fn new(
        state: HallState,
        record: Record,
        journal: Journal,
        programme_file: Option<PathBuf>,
    ) -> io::Result<Self> {
        Ok(Self {
            bag: bag(state.game())?,
            state,
            record,
            journal,
            save_error: None,
            programme_file,
            programme_error: None,
            clock: clock::now,
        })
    }

    /// Whether quitting now would lose anything.
    pub fn has_unsaved_play(&self) -> bool {
        self.save_error.is_some() && self.state.has_begun() || self.journal.has_games_to_keep()
    }

    /// Each game or night that quitting now would lose, oldest first.
    pub fn unsaved(&self) -> Vec<HallState> {
        let earlier = self
            .journal
            .games_to_keep()
            .filter_map(|bytes| record::read(bytes).ok()?.state);
        let is_behind = self.save_error.is_some() && self.state.has_begun();
        earlier
            .map(|(state, _)| state)
            .chain(is_behind.then(|| self.state.clone()))
            .collect()
    }

    pub const fn state(&self) -> &HallState {
        &self.state
    }

    pub fn game(&self) -> &Game {
        self.state.game()
    }

    pub fn path(&self) -> &Path {
        self.journal.path()
    }

    pub fn programme_file(&self) -> Option<&Path> {
        self.programme_file.as_deref()
    }

    /// The command line that resumes this hall.
    pub fn command(&self) -> String {
        let save = format!(" --save {}", shell_word(self.path()));
        match &self.programme_file {
            Some(file) if programme::record_of(file) == self.path() => {
                format!("bingo hall --night {}", shell_word(file))
            }
            Some(file) => format!("bingo hall --night {}{save}", shell_word(file)),
            None => format!("bingo hall{save}"),
        }
    }

    /// Why the last save failed, if it did.
    pub const fn save_error(&self) -> Option<&anyhow::Error> {
        self.save_error.as_ref()
    }

    /// Why the programme's file is not being followed, if it is not.
    pub const fn programme_error(&self) -> Option<&BadInput> {
        self.programme_error.as_ref()
    }

    /// The next ball to draw. One that was taken back comes out again first, so that undoing cannot
    /// change it.
    pub fn next_ball(&self) -> Option<u8> {
        let called = self.game().called() | self.game().skipped();
        Bag::in_order(self.game().ever_drawn())
            .next_after(called)
            .or_else(|| self.bag.next_after(called))
    }

    /// Plays and saves `events`, up to the first that is refused.
    pub fn play(&mut self, events: &[GameEvent]) -> Result<(), BadInput> {
        let played = events
            .iter()
            .try_for_each(|event| self.play_one(event.clone()));
        self.save();
        played
    }

    fn play_one(&mut self, event: GameEvent) -> Result<(), BadInput> {
        let is_an_award = event.is_an_award();
        self.apply(Event::Game(event))?;
        let name = is_an_award
            .then(|| self.state.name_for_the_last_award())
            .flatten();
        name.map_or(Ok(()), |name| self.apply(Event::Game(name)))
    }

    /// Gives a `name` to the winner of `win`, for all their wins.
    pub fn name(&mut self, win: Win, name: &str) -> Result<(), BadInput> {
        match self.state.winner_at(win) {
            Some(holder) => self.rename(&holder, name),
            None => self.apply_and_save([self.state.naming(win, name)]),
        }
    }

    /// Puts a `name` on all that the `holder` has won. Their later wins take it from those.
    pub fn rename(&mut self, holder: &Holder, name: &str) -> Result<(), BadInput> {
        let wins = self.state.wins_of(holder).into_iter();
        let mut events = Vec::from_iter(wins.map(|(win, ..)| self.state.naming(win, name)));
        if let &Holder::Phone(book) = holder
            && self.state.listed_name(holder).is_some()
            && !name.is_empty()
        {
            let name = name.to_owned();
            events.push(Event::Game(GameEvent::Phones(PhoneEvent::Rename {
                book,
                name,
            })));
        }
        self.apply_and_save(events)
    }

    fn apply_and_save(&mut self, events: impl IntoIterator<Item = Event>) -> Result<(), BadInput> {
        let applied = events.into_iter().try_for_each(|event| self.apply(event));
        self.save();
        applied
    }

    /// Moves the night on, and saves that.
    pub fn change_night(&mut self, event: NightEvent) -> anyhow::Result<()> {
        self.apply(Event::Night(event))?;
        self.save();
        self.bag = bag(self.game())?;
        Ok(())
    }

    /// Takes up any edit of the programme's file. Returns whether there was one.
    pub fn follow_programme(&mut self) -> bool {
        let followed = self.try_to_follow();
        self.programme_error = followed.as_ref().err().cloned();
        followed == Ok(true)
    }

    /// What the host should know of the programme's books.
    pub fn remarks(&self) -> Vec<String> {
        let night = self.programme_file().zip(self.state.night());
        night.map_or_else(Vec::new, |(file, night)| {
            programme::remarks(file, night.programme())
        })
    }

    fn try_to_follow(&mut self) -> Result<bool, BadInput> {
        let (Some(file), Some(night)) = (&self.programme_file, self.state.night()) else {
            return Ok(false);
        };
        let (edited, _) = programme::load_with_text(file)?;
        if edited == *night.programme() {
            return Ok(false);
        }
        // Once a night is over, an edit is probably for next week. So it is refused, unless it only
        // adds games and the results are not yet showing.
        let is_encore =
            night.stage() != Stage::Results && edited.only_adds_games_to(night.programme());
        if night.is_finished() && !is_encore {
            refuse!(
                "this night is over, so its record stays as it is: j and then $ put a game's worth right. To start the next night, add --new"
            );
        }
        // Each edit adds the whole programme to the record, which must keep room for the games to come.
        if self.record.bytes().len() as u64 > journal::LARGEST / 2 {
            refuse!("the night's record has no room for another edit");
        }
        let (path, file, before) = (file, shown(file), night.programme().clone());
        night.check_edit(&edited).within(&file)?;
        if !printed::differences(path, &edited)?.is_empty() {
            refuse!("{file} differs from the printed books: press y to see how, and to say yes");
        }
        let players = edited.players().to_vec();
        self.change_night(NightEvent::Programme(edited))
            .map_err(|error| BadInput(format!("{file}: {error}")))?;
        for ((book, was), now) in (1..).zip(before.players()).zip(&players) {
            if was != now {
                self.rename(&Holder::Book(book), now)?;
            }
        }
        let night = self.state.night();
        self.play(
            night
                .and_then(|night| night.books_for_new_players(&before))
                .as_slice(),
        )?;
        Ok(true)
    }

    pub(super) fn apply(&mut self, event: Event) -> Result<(), BadInput> {
        let at = Some((self.clock)());
        self.state.apply(event.clone(), at)?;
        self.record.push(&event, at, self.state.game().prizes());
        Ok(())
    }

    /// Makes the next save copy these `bytes` to a file of their own. Returns that file's path.
    pub(super) fn keep(&mut self, bytes: &[u8]) -> PathBuf {
        self.journal.keep(bytes)
    }

    /// Starts a new game or night, and keeps the old record in its own file. Returns a notice for the host.
    pub fn start_next(&mut self, mut setup: HallSetup) -> anyhow::Result<String> {
        let carried = match &mut setup {
            HallSetup::Game(setup) => carried_over(self.game(), setup),
            HallSetup::Night(..) => Vec::new(),
        };
        let warning = self.warning_of_old_books(&setup);
        let next = HallState::from(setup);
        self.bag = bag(next.game())?;
        let kept_as = self
            .state
            .has_begun()
            .then(|| self.journal.keep(self.record.bytes()));
        (self.record, self.state) = (Record::new(&next), next);
        self.play(&carried)?;

        let noun = self.state.noun();
        let notice = match kept_as {
            Some(_) if self.journal.has_games_to_keep() => {
                format!("New {noun}. The last one will be kept once saving works.")
            }
            Some(path) => format!(
                "New {noun}. The last one is kept: bingo hall --save {}",
                shell_word(&path)
            ),
            None => format!("New {noun}."),
        };
        Ok(joined([notice].into_iter().chain(warning), " "))
    }

    /// Says so if the `next` night has the books of this one, which has been played for real.
    pub fn warning_of_old_books(&self, next: &HallSetup) -> Option<String> {
        let (Some(night), HallSetup::Night(programme, None)) = (self.state.night(), next) else {
            return None;
        };
        let is_a_risk = night.has_begun()
            && night.seed().is_none()
            && programme.shares_a_series_with(night.programme());
        is_a_risk.then(|| {
            format!(
                "The series is the same, so the old books will still claim. For new books: {}",
                self.command_for_the_next()
            )
        })
    }

    /// The command line that plans the next night, on books of its own.
    pub fn command_for_the_next(&self) -> String {
        let file = self
            .programme_file
            .as_deref()
            .unwrap_or(Path::new("night.toml"));
        let next = programme::unused_file("next", "toml");
        format!("bingo plan {} -o {}", shell_word(file), shell_word(&next))
    }

    /// Writes whatever the file lacks. A failure is kept for [`Hall::save_error`].
    pub fn save(&mut self) {
        self.save_error = self.journal.save(self.record.bytes()).err();
    }
}

/// The events that carry the host's choices from the `last` game into the `next`.
fn carried_over(last: &Game, next: &mut GameSetup) -> Vec<GameEvent> {
    let mut events = Vec::new();
    // The next game starts on the original strips and then adds the latecomers as an event, so that
    // the command line which started the first game still matches it, and can resume it.
    if let (Some(at_start), Some(now)) = (&last.setup_at_start().tickets, last.in_play())
        && next.tickets.as_ref() == Some(now)
        && at_start != now
    {
        next.tickets = Some(at_start.clone());
        events.push(GameEvent::InPlay(now.clone()));
    }
    if last.skips_columns() && next.rules() == last.rules() {
        events.push(GameEvent::SkipColumns(true));
    }
    events
}

/// Shuffles the balls. The series is never the seed, since anyone can read the series off a ticket.
fn bag(game: &Game) -> io::Result<Bag> {
    Ok(Bag::shuffled(
        game.rules().balls().collect(),
        &mut Luck::new(game.setup_at_start().seed)?,
    ))
}
