//! Keeps an open hall's file and voice in step with its view.

use std::time::{Duration, Instant};

use crate::hall::flags::HallFlags;
use crate::hall::game::GameEvent;
use crate::hall::setup::GameSetup;
use crate::hall::speaker::Speaker;
use crate::hall::{self, Hall, Opened, report};
use crate::text::{printable, shell_word};
use crate::tui::context::Context;
use crate::tui::request::Request;
use crate::tui::views::hall::HallView;

/// How often a save that failed is tried again.
const SAVE_AGAIN: Duration = Duration::from_secs(1);
/// How often the voice is asked whether it has finished.
const LISTEN_AGAIN: Duration = Duration::from_millis(20);

/// A hall as the command line has opened it.
pub struct HallStart {
    pub opened: Opened,
    /// The time between calls, if they are to be automatic.
    pub pace: Option<Duration>,
    pub speaker: Option<Speaker>,
}

pub struct Hosting {
    pub hall: Hall,
    pub view: HallView,
    speaker: Option<Speaker>,
}

impl Hosting {
    pub fn new(
        HallStart {
            opened,
            pace,
            speaker,
        }: HallStart,
        cx: &Context,
    ) -> Self {
        Self {
            view: HallView::new(&opened, pace, cx),
            hall: opened.hall,
            speaker,
        }
    }

    /// The hall that `bingo hall` opens with no flags.
    pub fn usual(cx: &Context) -> anyhow::Result<Self> {
        let opened = Hall::open(hall::save_path(None)?, &HallFlags::default())?;
        Ok(Self::new(
            HallStart {
                opened,
                pace: None,
                speaker: None,
            },
            cx,
        ))
    }

    /// The `events` are on disk before they are shown or spoken.
    pub fn play(&mut self, events: &[GameEvent], cx: &Context) {
        if let Err(cause) = self.hall.play(events) {
            return self.view.refuse(cause);
        }
        self.view.played(events, self.hall.game(), cx);
        if let Some(speaker) = &mut self.speaker {
            if let [GameEvent::Draw(ball) | GameEvent::Hand(ball)] = *events {
                speaker.say(self.view.call(ball, self.hall.game()));
            }
            speaker.keep_to(self.hall.game().called());
        }
    }

    pub fn start_game(&mut self, setup: GameSetup, cx: &Context) {
        match self.hall.start_next(setup) {
            Ok(notice) => self.view.started(notice, self.hall.game(), cx),
            Err(cause) => self.view.refuse(cause),
        }
        if let Some(speaker) = &mut self.speaker {
            speaker.keep_to(self.hall.game().called());
        }
    }

    pub fn next_tick(&self, cx: &Context) -> Option<Instant> {
        if self.is_speaking() {
            return Some(cx.now + LISTEN_AGAIN);
        }
        let save_again = self.hall.save_error().map(|_| cx.now + SAVE_AGAIN);
        self.view
            .next_tick(self.hall.game(), cx)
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

    /// What to leave in the terminal. If the game could not be saved, that is its report.
    pub fn exit_text(&self) -> Option<String> {
        let game = self.hall.game();
        match self.hall.save_error() {
            Some(cause) if self.hall.has_unsaved_play() => {
                let cause = printable(&format!("{cause:#}"));
                Some(format!(
                    "The hall's game is NOT SAVED: {cause}. It stood like this:\n{}",
                    report::text(game)
                ))
            }
            _ if game.is_under_way() => {
                let file = shell_word(self.hall.path());
                Some(format!(
                    "The game is saved. To resume it: bingo hall --save {file}\n"
                ))
            }
            _ => None,
        }
    }

    fn is_speaking(&self) -> bool {
        self.speaker.as_ref().is_some_and(Speaker::is_busy)
    }
}
