//! What the app does for the two-player game alone, which goes on behind the other views.

use std::any::Any;

use ratatui::text::Text;

use super::App;
use crate::tui::request::ViewName;
use crate::tui::views::duel::DuelView;
use crate::tui::views::home::Home;

impl App {
    /// The room's screen has no other view, so there this finds nothing.
    pub fn find<V: Any>(&self) -> Option<&V> {
        self.views
            .values()
            .find_map(|view| (&**view as &dyn Any).downcast_ref())
    }

    pub fn find_mut<V: Any>(&mut self) -> Option<&mut V> {
        self.views
            .values_mut()
            .find_map(|view| (&mut **view as &mut dyn Any).downcast_mut())
    }

    /// The game's view, if it is the one that shows.
    pub(super) fn showing_duel(&mut self) -> Option<&mut DuelView> {
        let is_showing = self.showing == ViewName::Duel;
        self.find_mut().filter(|_| is_showing)
    }

    /// Whether to ring the terminal's bell. Asking uses the ring up.
    pub fn take_ring(&mut self) -> bool {
        self.find_mut().is_some_and(DuelView::take_ring)
    }

    /// Something that needs the user, to be said over whatever shows.
    pub(super) fn alert(&self) -> Option<String> {
        self.find().and_then(DuelView::alert)
    }

    /// What the help shows above the keys.
    pub(super) fn primer(&mut self) -> Text<'static> {
        let cx = self.cx;
        self.showing_duel()
            .map(|duel| duel.primer(&cx))
            .unwrap_or_default()
    }

    /// Tells the home screen how the game stands.
    pub(super) fn bring_news_home(&mut self) {
        let cx = self.cx;
        if self.showing == ViewName::Home
            && let Some(standing) = self.find_mut::<DuelView>().map(|duel| duel.news(&cx))
            && let Some(home) = self.find_mut::<Home>()
        {
            home.standing = standing;
        }
    }
}
