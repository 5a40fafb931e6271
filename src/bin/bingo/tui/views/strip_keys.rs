//! The keys that move through a run of strips, in the browser and in the hall.

use std::ops::RangeInclusive;

use crossterm::event::KeyCode;

use crate::tui::keys::Keymap;

/// A move through a run of strips.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    Strips(i32),
    Pages(i32),
    First,
    Last,
}

impl Move {
    #[rustfmt::skip]
    pub fn keymap() -> Keymap<Self> {
        use KeyCode::{Down, End, Home, Left, PageDown, PageUp, Right, Up};
        let [back, on] = [Self::Strips(-1), Self::Strips(1)];
        Keymap::new()
            .keys("←→", [(Left, back), (Up, back), (Right, on), (Down, on)], "strip", "go back or on a strip, as do ↑ and ↓")
            .keys("PgUp PgDn", [(PageUp, Self::Pages(-1)), (PageDown, Self::Pages(1))], "", "go back or on ten strips")
            .keys("Home End", [(Home, Self::First), (End, Self::Last)], "", "go to the first strip, or the last")
            .on_wheel(back, on)
    }

    /// Where it leads from `strip`, staying `within` the run.
    pub fn from(self, strip: u32, within: RangeInclusive<u32>) -> u32 {
        let target = match self {
            Self::Strips(step) => strip.saturating_add_signed(step),
            Self::Pages(step) => strip.saturating_add_signed(10 * step),
            Self::First => u32::MIN,
            Self::Last => u32::MAX,
        };
        target.clamp(*within.start(), *within.end())
    }
}
