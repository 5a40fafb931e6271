//! The views that the program starts with.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use bingo::{Batch, Luck, Seed};

use crate::hall::settings::SettingsStore;
use crate::net::Network;
use crate::net::listener::Listener;
use crate::sitting::SittingStart;
use crate::sitting::joining::JoinStart;
use crate::sitting::setup::DuelSetup;
use crate::tickets::HallRules;
use crate::tui::context::Context;
use crate::tui::request::ViewName;
use crate::tui::view::AnyView;
use crate::tui::views::duel::DuelView;
use crate::tui::views::hall::{ClosedHall, HallStart, HallView, RoomView, WatchStart};
use crate::tui::views::home::Home;
use crate::tui::views::seeded::SeededView;
use crate::tui::views::strips::StripsView;

pub type Views = BTreeMap<ViewName, Box<dyn AnyView>>;

/// What the command line has set up. The view that it is for is shown first, and
/// with nothing set up the home screen is.
#[derive(Default)]
pub struct Start {
    pub duel: Option<DuelSetup>,
    /// The port that `--invite` has opened for that duel.
    pub listener: Option<Listener>,
    pub join: Option<JoinStart>,
    pub card: Option<Seed>,
    /// The strip to show, and how many from it to offer to print.
    pub strips: Option<(Batch, HallRules)>,
    pub hall: Option<HallStart>,
    pub watch: Option<WatchStart>,
    pub network: Network,
}

impl Start {
    pub(super) const fn first_view(&self) -> ViewName {
        match self {
            Self { duel: Some(_), .. } | Self { join: Some(_), .. } => ViewName::Duel,
            Self { card: Some(_), .. } => ViewName::Card,
            Self {
                strips: Some(_), ..
            } => ViewName::Strips,
            Self { hall: Some(_), .. } => ViewName::Hall,
            Self { watch: Some(_), .. } => ViewName::Room,
            _ => ViewName::Home,
        }
    }

    /// Makes every view but the solo game. The two-player game and the callers' settings are kept in the `state_folder`.
    pub(super) fn into_views(
        self,
        state_folder: Option<PathBuf>,
        luck: &mut Luck,
        cx: &Context,
    ) -> io::Result<Views> {
        fn boxed(view: impl AnyView) -> Box<dyn AnyView> {
            Box::new(view)
        }
        let store = state_folder.clone().map(SettingsStore::new);
        if let Some(watch) = self.watch {
            // The room's screen leads nowhere else.
            return Ok([(ViewName::Room, boxed(RoomView::new(watch, store, cx)))].into());
        }
        let duel = SittingStart {
            setup: self.duel,
            listener: self.listener,
            join: self.join,
            network: self.network.clone(),
        };
        let hall = match self.hall {
            Some(start) => boxed(HallView::new(start, store, self.network, cx)),
            None => boxed(ClosedHall::new(store, self.network)),
        };
        Ok(Views::from([
            (ViewName::Home, boxed(Home::default())),
            (ViewName::Duel, boxed(DuelView::new(duel, state_folder)?)),
            (
                ViewName::Card,
                boxed(SeededView::new(self.card, luck.fork())),
            ),
            (
                ViewName::Strips,
                boxed(StripsView::new(self.strips, luck.fork())),
            ),
            (ViewName::Hall, hall),
        ]))
    }
}
