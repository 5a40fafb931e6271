//! The time of day, for the record.

use chrono::{DateTime, FixedOffset, Local, SubsecRound};

/// A moment, as the hall's own clock showed it.
pub type Time = DateTime<FixedOffset>;

pub fn now() -> Time {
    Local::now().fixed_offset().trunc_subsecs(0)
}

/// `19:30`.
pub fn hour_and_minute(time: Time) -> String {
    time.format("%H:%M").to_string()
}
