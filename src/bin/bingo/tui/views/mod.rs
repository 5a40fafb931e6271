//! The views, and the one list of them.

mod duel;
mod hall;
mod home;
mod overlays;
mod seeded;
mod strips;

use std::io;

use bingo::{Batch, Luck, Seed};

pub use self::hall::HallStart;
pub use self::home::Home;
pub use self::overlays::{Help, QuitQuestion};
use super::view::View;
use crate::duel::setup::{Dealer, DuelSetup};

/// What the command line has set up. The view that it is for is shown first;
/// with nothing set, the home screen is.
#[derive(Default)]
pub struct Start {
    pub duel: Option<DuelSetup>,
    pub card: Option<Seed>,
    /// The strip to show, and how many from it to offer to print.
    pub strips: Option<Batch>,
    pub hall: Option<HallStart>,
}

pub type Views = Vec<Box<dyn View>>;

/// The views in the order of the home screen, and the one to show first.
pub fn all(start: Start) -> io::Result<(Views, Option<usize>)> {
    let mut luck = Luck::system()?;
    let open_duel = DuelSetup::open(Dealer::new(None, None)?);
    let views: [(bool, Box<dyn View>); _] = [
        (start.duel.is_some(), Box::new(duel::DuelView::new(start.duel.unwrap_or(open_duel)))),
        (start.card.is_some(), Box::new(seeded::SeededView::new(start.card, luck.fork()))),
        (start.strips.is_some(), Box::new(strips::StripsView::new(start.strips, luck.fork()))),
        (start.hall.is_some(), Box::new(hall::HallView::new(start.hall))),
    ];
    let first = views.iter().position(|(started, _)| *started);
    Ok((views.into_iter().map(|(_, view)| view).collect(), first))
}
