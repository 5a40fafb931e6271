//! Tickets to send to a phone: a picture each.

use std::path::Path;

use bingo::Batch;

use super::banner::{Banner, BookGame};
use super::drawing::{Canvas, Step};
use super::game_style::GameStyle;
use super::png::Picture;
use super::strips::last_id;
use super::ticket::{TRIM, TicketLayout};
use super::title::Title;
use crate::bad_input::BadInput;
use crate::store::atomic::{self, Existing};
use crate::tickets::{Face, HallRules, Id};

/// A picture's width in pixels: wider than most phone screens, but not so wide that chat apps shrink it.
const WIDTH: u32 = 1200;

/// What the pictures of one series share.
pub struct Pictures {
    layout: TicketLayout,
    banner: Option<Banner>,
    frame: Picture,
}

impl Pictures {
    /// Prepares the frame that the pictures share, with room for the widest ID in the `batch`.
    /// With a `game`, each has the banner of a book's page above its ticket.
    pub fn new(
        batch: Batch,
        rules: HallRules,
        title: &Title,
        game: Option<BookGame>,
    ) -> Result<Self, BadInput> {
        let layout = match rules {
            HallRules::Ninety => TicketLayout::new(rules, [360.0, 168.0], 30.0),
            HallRules::SeventyFive => TicketLayout::new(rules, [300.0, 345.0], 27.0),
        };
        let Canvas {
            size: [width, mut height],
            mut drawing,
        } = layout.frame(title, last_id(batch, rules), None);
        let banner = game.map(|game| Banner::for_a_picture(width, game));
        if let Some((banner, game)) = banner.zip(game) {
            let shared = banner.shared(game, GameStyle::of_game(game.index, false))?;
            drawing.push(Step::Inset([0.0, height], shared.drawing));
            height += banner.height() + TRIM;
        }
        let frame = Picture::of(
            &Canvas {
                size: [width, height],
                drawing,
            },
            WIDTH,
        );
        Ok(Self {
            layout,
            banner,
            frame,
        })
    }

    /// Writes one ticket's picture, for any `player` whose book it is in. Returns false if there is
    /// a file at `path`, which is to be kept.
    pub fn write(
        &self,
        (id, face): (Id, Face),
        player: Option<&str>,
        path: &Path,
        existing: Existing,
    ) -> anyhow::Result<bool> {
        if existing == Existing::Keep && path.symlink_metadata().is_ok() {
            return Ok(false);
        }
        let mut drawing = self.layout.ticket(0, id, &face);
        if let Some(banner) = self.banner {
            drawing.push(Step::Inset(
                [0.0, self.layout.size[1]],
                banner.owner_in_one_line(id.strip(), player)?,
            ));
        }
        let mut picture = self.frame.clone();
        picture.draw(&drawing);
        atomic::write_whole(path, existing, |file| picture.write(file))?;
        Ok(true)
    }
}
