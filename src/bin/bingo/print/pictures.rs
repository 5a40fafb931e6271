//! Tickets to send to a phone: a picture each, named by its ID.

use std::path::Path;

use bingo::Batch;

use super::png::Picture;
use super::strips::last_id;
use super::ticket::TicketLayout;
use super::title::Title;
use crate::store::atomic::{self, Existing};
use crate::tickets::{Face, HallRules, Id};

/// A picture's width in pixels: wider than most phone screens, but not so wide that chat apps shrink it.
const WIDTH: u32 = 1200;

/// What the pictures of one series share.
pub struct Pictures {
    layout: TicketLayout,
    frame: Picture,
}

impl Pictures {
    /// Prepares the frame that the pictures share, with room for the widest ID in the `batch`.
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

    /// Writes one ticket's picture. Returns false if a file of that name exists and is to be kept.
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
