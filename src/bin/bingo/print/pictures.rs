//! Tickets to send to a phone: a picture each, named by its ID.

use std::path::Path;

use bingo::Batch;

use super::png::Picture;
use super::strips::last_id;
use super::ticket::TicketLayout;
use super::title::Title;
use crate::store::atomic::{self, Existing};
use crate::tickets::{Face, HallRules, Id};

/// In pixels: more than most phones have across, and less than chats shrink.
const WIDTH: u32 = 1200;

/// What the pictures of one series share.
pub struct Pictures {
    layout: TicketLayout,
    frame: Picture,
}

impl Pictures {
    /// For the tickets of a `batch`, or of any strip before it.
    pub fn new(batch: Batch, rules: HallRules, title: &Title) -> Self {
        let layout = match rules {
            HallRules::Ninety => TicketLayout::new(rules, [360.0, 168.0], 30.0),
            HallRules::SeventyFive => TicketLayout::new(rules, [300.0, 345.0], 27.0),
        };
        Self {
            layout,
            frame: Picture::of(&layout.frame(title, last_id(batch, rules), None), WIDTH),
        }
    }

    /// Returns false if there is a file of that name, and it is kept.
    pub fn write(
        &self,
        id: Id,
        face: &Face,
        folder: &Path,
        existing: Existing,
    ) -> anyhow::Result<bool> {
        let path = folder.join(format!("{id}.png"));
        if existing == Existing::Keep && path.symlink_metadata().is_ok() {
            return Ok(false);
        }
        let mut picture = self.frame.clone();
        picture.draw(&self.layout.ticket(0, id, face));
        atomic::write_whole(&path, existing, |file| picture.write(file))?;
        Ok(true)
    }
}
