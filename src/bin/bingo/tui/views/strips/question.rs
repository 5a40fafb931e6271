//! Asking where to go in the browser.

use bingo::Seed;

use crate::bad_input::BadInput;
use crate::formats::numbers;
use crate::tickets::{HallRules, Id};
use crate::tui::dialog::Dialog;
use crate::tui::widgets::fields::TextField;

#[derive(Clone, Copy)]
pub enum Question {
    /// A strip's number or a ticket's ID.
    Strip,
    Ticket,
    Series,
    Number,
}

pub enum Destination {
    Strip(u32),
    Ticket(Id),
    Series(Seed),
    /// A number to light up, or none.
    Number(Option<u8>),
}

impl Question {
    pub fn dialog(self, series: Seed, rules: HallRules) -> Dialog<Destination> {
        let find = format!(
            "A number from 1 to {} to light up, or nothing to light none.",
            rules.last_ball()
        );
        let (title, about) = match self {
            Self::Strip => (
                "Strip",
                "A strip's number, from 1 to 10,000,000, or a ticket's ID.",
            ),
            Self::Ticket => (
                "Ticket",
                "A ticket's ID: whole, or short if it is from this series.",
            ),
            Self::Series => ("Series", "A series' number, from 0 to 1,000,000,000."),
            Self::Number => ("Find", &*find),
        };
        let suggestion = if matches!(self, Self::Series) {
            series.to_string()
        } else {
            String::new()
        };
        let label = if matches!(self, Self::Number) {
            "Number"
        } else {
            "Go to"
        };
        Dialog::one_field(
            title,
            about,
            TextField::number(label, suggestion),
            move |text| self.read(text, series, rules),
        )
    }

    /// Reads the answer, given while the browser shows `series`.
    fn read(self, text: &str, series: Seed, rules: HallRules) -> Result<Destination, BadInput> {
        Ok(match self {
            Self::Strip if !is_id(text, series) => Destination::Strip(numbers::strips(text)?),
            Self::Strip | Self::Ticket => Destination::Ticket(Id::parse(text, Some(series))?),
            Self::Series => Destination::Series(numbers::seed(text)?),
            Self::Number if text.is_empty() => Destination::Number(None),
            Self::Number => Destination::Number(Some(numbers::whole(
                text,
                1..=rules.last_ball().into(),
            )? as u8)),
        })
    }
}

/// Whether `text` is a ticket's ID. A strip's number has no dashes or padding, and is within the series.
fn is_id(text: &str, series: Seed) -> bool {
    let has_dashes = text.trim_start_matches('-').contains('-');
    let is_padded = text.starts_with('0') && text.len() >= 6;
    has_dashes
        || is_padded
        || numbers::strips(text).is_err() && Id::parse(text, Some(series)).is_ok()
}
