//! Keeps the room's screen in step with a hall in another terminal, by reading its files.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::hall::record;
use crate::hall::settings::SettingsStore;
use crate::hall::state::HallState;
use crate::store::journal;
use crate::text::{printable, shown};
use crate::tui::context::Context;
use crate::tui::views::hall::RoomView;

const LOOK_AGAIN: Duration = Duration::from_millis(50);

/// Which hall to follow.
pub struct WatchStart {
    /// Its record. With none named, it is whichever hall was used last.
    pub record: Option<PathBuf>,
    /// What to show until there is a record.
    pub expected: Option<HallState>,
}

pub struct Watching {
    pub view: RoomView,
    record: Option<PathBuf>,
    store: Option<SettingsStore>,
    /// The record's bytes as they were last read, or why they could not be.
    seen: Result<Vec<u8>, String>,
    /// When the screen moves by itself.
    next_frame: Option<Instant>,
}

impl Watching {
    pub fn new(
        WatchStart { record, expected }: WatchStart,
        store: Option<SettingsStore>,
        cx: &Context,
    ) -> Self {
        let mut watching = Self {
            view: RoomView::new(expected, cx),
            record,
            store,
            seen: Ok(Vec::new()),
            next_frame: None,
        };
        watching.look(cx);
        watching
    }

    pub fn next_tick(&self, cx: &Context) -> Instant {
        let look_again = cx.now + LOOK_AGAIN;
        self.next_frame
            .map_or(look_again, |frame| frame.min(look_again))
    }

    /// Reads the hall's files. Returns whether the screen needs drawing again.
    pub fn look(&mut self, cx: &Context) -> bool {
        let Some(path) = self
            .record
            .clone()
            .or_else(|| self.store.as_ref().map(SettingsStore::last_record))
        else {
            return false;
        };
        let mut has_changed = self.next_frame.is_some_and(|frame| frame <= cx.now);
        if let Some(store) = &self.store {
            has_changed |= self.view.show_settings(store.read(&path));
        }
        let found = journal::peek(&path).map_err(|cause| printable(&format!("{cause:#}")));
        if found != self.seen {
            has_changed = true;
            let read =
                |bytes: &Vec<u8>| record::read(bytes).map_err(|cause| cause.within(shown(&path)).0);
            match found
                .as_ref()
                .map_err(String::clone)
                .and_then(read)
                .map(|saved| saved.state)
            {
                Ok(Some((state, _))) => self.view.show(state, cx),
                // The file is empty for a moment between two games.
                Ok(None) => self.view.show_trouble(None),
                Err(cause) => self.view.show_trouble(Some(cause)),
            }
            self.seen = found;
        }
        if has_changed {
            self.next_frame = self.view.next_frame(cx);
        }
        has_changed
    }
}
