//! Keeps an open hall's files and voice in step with its view.

use std::time::{Duration, Instant};

use crate::hall::events::GameEvent;
use crate::hall::flags::HallFlags;
use crate::hall::night::NightEvent;
use crate::hall::settings::{CallerSettings, SettingsStore};
use crate::hall::speaker::Speaker;
use crate::hall::{self, Hall, HallSetup, Opened, report};
use crate::text::{joined, printable};
use crate::tui::context::Context;
use crate::tui::view::Request;
use crate::tui::views::hall::{Action, HallView};

/// How often a save that failed is tried again.
const SAVE_AGAIN: Duration = Duration::from_secs(1);
/// How often the voice is asked whether it has finished.
const LISTEN_AGAIN: Duration = Duration::from_millis(20);

/// A hall as the command line has opened it.
pub struct HallStart {
    pub opened: Opened,
    pub settings: CallerSettings,
    /// Whether a game that has not begun starts calling by itself.
    pub calls_by_itself: bool,
    pub speaker: Option<Speaker>,
}

impl From<Opened> for HallStart {
    fn from(opened: Opened) -> Self {
        Self {
            opened,
            settings: CallerSettings::default(),
            calls_by_itself: false,
            speaker: None,
        }
    }
}

pub struct Hosting {
    pub hall: Hall,
    pub view: HallView,
    speaker: Option<Speaker>,
    settings: CallerSettings,
    /// Where the desk is kept, and what is there.
    kept: Option<(SettingsStore, CallerSettings)>,
}

impl Hosting {
    pub fn new(start: HallStart, store: Option<SettingsStore>, cx: &Context) -> Self {
        let HallStart {
            opened,
            settings,
            calls_by_itself,
            speaker,
        } = start;
        let view = HallView::new(&opened, &settings, calls_by_itself, cx);
        let hall = opened.hall;
        let kept = store.map(|store| {
            store.note_in_use(hall.path());
            let found = store.read(hall.path());
            (store, found)
        });
        let mut hosting = Self {
            hall,
            view,
            speaker,
            settings,
            kept,
        };
        hosting.save_settings();
        hosting
    }

    /// The hall that `bingo hall` opens with no flags.
    pub fn usual(store: Option<SettingsStore>, cx: &Context) -> anyhow::Result<Self> {
        let opened = hall::open(hall::save_path(None, None)?, &HallFlags::default())?;
        Ok(Self::new(opened.into(), store, cx))
    }

    /// An edit of the programme is taken up at the next key, so that nothing has to watch the file.
    pub fn update(&mut self, action: Action, cx: &Context) -> Option<Request> {
        let is_edited = self.hall.follow_programme();
        let request = self.view.update(action, &self.hall, cx);
        if is_edited {
            self.view.mention("The programme's edit is taken up.");
        }
        request
    }

    /// The `events` are on disk before they are shown or spoken.
    pub fn play(&mut self, events: &[GameEvent], cx: &Context) {
        if let Err(cause) = self.hall.play(events) {
            return self.view.refuse(cause);
        }
        // The room follows the hall that is being played in, though another was opened since.
        if let Some((store, _)) = &self.kept {
            store.note_in_use(self.hall.path());
        }
        self.view.played(events, self.hall.state(), cx);
        if let [GameEvent::Draw(ball) | GameEvent::Hand(ball)] = *events {
            self.say(ball);
        }
        self.hush();
    }

    pub fn say(&mut self, ball: u8) {
        if let Some(speaker) = &mut self.speaker {
            speaker.say(self.view.call(ball, self.hall.game()));
        }
    }

    pub fn change_night(&mut self, event: NightEvent) {
        match self.hall.change_night(event) {
            Ok(()) => self.view.turned(self.hall.state()),
            Err(cause) => self.view.refuse(cause),
        }
        self.hush();
    }

    pub fn start(&mut self, setup: HallSetup, cx: &Context) {
        match self.hall.start_next(setup) {
            Ok(notice) => self.view.started(notice, self.hall.game(), cx),
            Err(cause) => self.view.refuse(cause),
        }
        self.hush();
    }

    /// Writes the desk if it has changed. After a failure, the next call tries again.
    pub fn save_settings(&mut self) {
        self.view.note_on(&mut self.settings, self.hall.game());
        if let Some((store, kept)) = &mut self.kept
            && *kept != self.settings
            && store.write(self.hall.path(), &self.settings)
        {
            kept.clone_from(&self.settings);
        }
    }

    pub fn next_tick(&self, cx: &Context) -> Option<Instant> {
        if self.is_speaking() {
            return Some(cx.now + LISTEN_AGAIN);
        }
        let save_again = self.hall.save_error().map(|_| cx.now + SAVE_AGAIN);
        self.view
            .next_tick(self.hall.state(), cx)
            .into_iter()
            .chain(save_again)
            .min()
    }

    pub fn tick(&mut self, cx: &Context) -> Option<Request> {
        self.save_if_behind();
        if let Some(speaker) = &mut self.speaker
            && let Err(failure) = speaker.go_on(cx.now)
        {
            self.speaker = None;
            self.view.refuse(failure);
        }
        // Auto-calling waits for the voice.
        if self.is_speaking() {
            None
        } else {
            self.view.tick(&self.hall, cx)
        }
    }

    pub fn save_if_behind(&mut self) {
        if self.hall.save_error().is_some() {
            self.hall.save();
        }
    }

    /// Takes any claim off the room's screen, and gives what to leave in the terminal.
    /// If the play could not be saved, that is its report.
    pub fn close(self) -> Option<String> {
        if let Some((store, kept)) = self.kept.filter(|(_, kept)| kept.claim.is_some()) {
            store.write(
                self.hall.path(),
                &CallerSettings {
                    claim: None,
                    ..kept
                },
            );
        }
        let (state, command) = (self.hall.state(), self.hall.command());
        let noun = state.noun();
        match self.hall.save_error() {
            Some(cause) if self.hall.has_unsaved_play() => {
                let cause = printable(&format!("{cause:#}"));
                Some(format!(
                    "The hall's {noun} is NOT SAVED: {cause}. It stood like this:\n{}",
                    joined(self.hall.unsaved().iter().map(report::text), "\n")
                ))
            }
            _ if state.is_under_way() => {
                Some(format!("The {noun} is saved. To resume it: {command}\n"))
            }
            _ if state.night().is_some() && state.has_begun() => Some(format!(
                "The night is over. For its record: {command} --report\n"
            )),
            _ => None,
        }
    }

    /// Leaves unsaid any ball that is no longer out.
    fn hush(&mut self) {
        if let Some(speaker) = &mut self.speaker {
            speaker.keep_to(self.hall.game().called());
        }
    }

    fn is_speaking(&self) -> bool {
        self.speaker.as_ref().is_some_and(Speaker::is_busy)
    }
}
