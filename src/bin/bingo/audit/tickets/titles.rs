//! The lines of a file that hold no cells.
//!
//! A badly damaged ticket has no cells either, and must not be mistaken for a title. So a file is
//! refused if one run of titles is longer than the shortest run by as many lines as a ticket takes.

use super::line::{bare, letters};
use crate::bad_input::BadInput;
use crate::text::quoted;

/// How many lines from the top of the file are remembered, since they may be repeated on each page.
const MOST_REPEATED: usize = 10;

/// The titles between two tickets.
#[derive(Clone, Default)]
struct Gap {
    lines: usize,
    /// The last of these titles, and its line number.
    last: (String, u32),
}

#[derive(Default)]
pub struct Titles {
    gap: Gap,
    /// The first lines above the first ticket.
    heading: Vec<String>,
    /// The fewest lines in a gap. There is none until the first ticket has begun.
    shortest: Option<usize>,
    longest: Gap,
    /// The latest title since the last ticket that could be a ticket's name.
    name: String,
    /// A counter that goes up at each title which names a strip.
    pub strip: u32,
}

impl Titles {
    pub fn add(&mut self, line: &str, number: u32) {
        let title = bare(line);
        let lower = title.to_lowercase();
        if lower.contains("strip") && !lower.contains("ticket") && !lower.contains("card") {
            self.strip += 1;
            return;
        }
        // A line of five words or more is taken for column headings, unless it starts with "ticket".
        let words = title
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty());
        if lower.starts_with("ticket ") || words.count() < 5 {
            title.clone_into(&mut self.name);
        }
        if self.shortest.is_none() && self.heading.len() < MOST_REPEATED {
            self.heading.push(line.to_owned());
        } else if self.heading.iter().any(|heading| heading == line) {
            return;
        }
        self.gap = Gap {
            lines: self.gap.lines + 1,
            last: (line.to_owned(), number),
        };
    }

    /// Notes that a ticket begins, and gives the name that stands above it, if any does.
    pub fn begin_ticket(&mut self) -> String {
        let gap = std::mem::take(&mut self.gap);
        let is_first = self.shortest.is_none();
        self.shortest = Some(
            self.shortest
                .map_or(gap.lines, |lines| lines.min(gap.lines)),
        );
        if !is_first && gap.lines > self.longest.lines {
            self.longest = gap;
        }
        std::mem::take(&mut self.name)
    }

    /// Refuses titles that may be the remains of a ticket, given that a ticket takes this many
    /// `lines`. Otherwise gives the name under the last ticket, which may be empty.
    pub fn finish(self, lines: usize) -> Result<String, BadInput> {
        let is_like_a_heading = |title: &String| letters(title) == letters(&self.gap.last.0);
        let heads_no_ticket = self.gap.lines > 0 && self.heading.iter().any(is_like_a_heading);
        let (line, number) = if self.longest.lines >= self.shortest.unwrap_or(0) + lines {
            &self.longest.last
        } else if self.gap.lines >= lines || heads_no_ticket {
            &self.gap.last
        } else {
            return Ok(self.name);
        };
        Err(not_a_ticket(line).within(format!("line {number}")))
    }
}

pub fn not_a_ticket(line: &str) -> BadInput {
    BadInput(format!(
        "{} stands where a ticket should: put the ticket back, or take the line out",
        quoted(line)
    ))
}
