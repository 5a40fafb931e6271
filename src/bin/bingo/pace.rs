//! The time between balls that come by themselves.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub milliseconds: u32,
}

impl Pace {
    pub const fn new(milliseconds: u32) -> Self {
        Self { milliseconds }
    }

    pub const fn duration(self) -> Duration {
        Duration::from_millis(self.milliseconds as u64)
    }

    pub const fn seconds(self) -> f64 {
        self.duration().as_secs_f64()
    }

    /// The next shorter of these `steps`, which are milliseconds in rising order.
    pub fn faster(self, steps: &[u32]) -> Self {
        let step = steps.iter().rfind(|&&step| step < self.milliseconds);
        step.map_or(self, |&step| Self::new(step))
    }

    pub fn slower(self, steps: &[u32]) -> Self {
        let step = steps.iter().find(|&&step| step > self.milliseconds);
        step.map_or(self, |&step| Self::new(step))
    }
}
