//! Tells a key that is meant from one that is held down or bounces.
//!
//! A terminal reports neither releases nor repeats, so only the timing can tell.
//! A held key repeats after 250 ms to a second, and from then on within 100 ms.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::keys::Key;
use super::spots::Spot;

/// A press this soon after the last is a double tap or a repeat.
const DOUBLE_TAP: Duration = Duration::from_millis(300);
/// A press this soon after the last may be a held key's first repeat.
const FIRST_REPEAT: Duration = Duration::from_millis(1_100);
/// A key that is held repeats again within this time, which is how it differs from a second tap.
const NEXT_REPEAT: Duration = Duration::from_millis(100);

/// A click this soon after another in the same place is the second of a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
struct Press {
    key: Key,
    at: Instant,
    is_guarded: bool,
}

#[derive(Default)]
pub struct RepeatGuard {
    last: Option<Press>,
    /// The last press may be a held key's first repeat, so it is not acted on until that is known.
    is_in_doubt: bool,
    last_click: Option<(Position, Option<Spot>, Instant)>,
}

impl RepeatGuard {
    /// Notes a press, and says whether to act on it now. One that `is_guarded`
    /// may be dropped, or be given later by [`RepeatGuard::settle`].
    pub fn press(&mut self, key: Key, is_guarded: bool, at: Instant) -> bool {
        self.is_in_doubt = false;
        let Some(last) = self
            .last
            .replace(Press {
                key,
                at,
                is_guarded,
            })
            .filter(|_| is_guarded)
        else {
            return true;
        };
        let gap = at.saturating_duration_since(last.at);
        // Space and Enter both draw, so one just after the other is a double tap too.
        let is_space_or_enter = |key: Key| key.is(KeyCode::Char(' ')) || key.is(KeyCode::Enter);
        let is_its_twin = last.is_guarded && is_space_or_enter(last.key) && is_space_or_enter(key);
        if gap <= DOUBLE_TAP && (last.key == key || is_its_twin) {
            return false;
        }
        self.is_in_doubt = gap <= FIRST_REPEAT && last.key == key;
        !self.is_in_doubt
    }

    /// Notes a click, and says whether to act on it. The second of a double click would land on
    /// whatever the first has brought up, so it counts only if it is on the same hint again.
    pub fn click(&mut self, place: Position, spot: Option<Spot>, at: Instant) -> bool {
        self.last_click
            .replace((place, spot, at))
            .is_none_or(|(last_place, last_spot, last_at)| {
                let is_double =
                    last_place == place && at.saturating_duration_since(last_at) <= DOUBLE_CLICK;
                !is_double || last_spot == spot && matches!(spot, Some(Spot::Key(_)))
            })
    }

    /// When the press in doubt will have proved to be a tap.
    pub fn due(&self) -> Option<Instant> {
        self.last
            .filter(|_| self.is_in_doubt)
            .map(|last| last.at + NEXT_REPEAT)
    }

    /// Gives the press in doubt once it has proved to be a tap: no repeat came in time, or the `next` key is another.
    pub fn settle(&mut self, next: Option<Key>, now: Instant) -> Option<Key> {
        let (key, due) = (self.last?.key, self.due()?);
        if now < due && next.is_none_or(|next| next == key) {
            return None;
        }
        self.is_in_doubt = false;
        Some(key)
    }
}
