//! The shape that every view has, and what a view may ask of the app.

use std::time::Instant;

use bingo::Batch;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Text;

use super::context::Context;
use super::keys::Keymap;
use super::spots::Spots;
use crate::duel::options::Options;
use crate::tickets::HallRules;

/// Hosts zoom the text for the room, so the hall and the way back to it need less than the rest.
pub const ZOOMED: Size = Size::new(60, 18);

/// One screen of the program. It owns its model, and whatever saves that.
///
/// Only the view that shows gets keys and is drawn, but every view ticks and saves.
/// The three items that name the view's actions need `Self: Sized`, so that the app can
/// hold all the views as `dyn View` for everything else.
pub trait View {
    /// Something that the user can do here, however they ask for it.
    type Action
    where
        Self: Sized;

    /// The keys that work now. The hints and the help list the same keys.
    fn keymap(&self, cx: &Context) -> Keymap<Self::Action>
    where
        Self: Sized;

    /// Does the `action`, and saves what that changes.
    fn update(&mut self, action: Self::Action, cx: &Context) -> Option<Request>
    where
        Self: Sized;

    /// Draws the `top` line and the `body`, and gives what can be clicked there. Drawing changes nothing.
    fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) -> Spots;

    /// What the help shows above the keys.
    fn primer(&self, _cx: &Context) -> Text<'static> {
        Text::default()
    }

    /// The smallest window that it can be drawn in.
    fn smallest(&self) -> Size {
        Size::new(80, 24)
    }

    /// When it must next tick, and be drawn again. There is no such time while nothing moves.
    fn next_tick(&self, _cx: &Context) -> Option<Instant> {
        None
    }

    /// Lets time pass. Returns false only if it is sure to look as it did.
    fn tick(&mut self, _cx: &Context) -> bool {
        true
    }

    /// Stops whatever runs on a timer, since the user can no longer see it.
    fn pause(&mut self, _cx: &Context) {}

    /// Tries again to save whatever could not be saved.
    fn save(&mut self) {}

    /// What quitting now would lose, as the subject of a sentence.
    fn unsaved(&self) -> Option<&'static str> {
        None
    }

    /// Tidies up as the program ends, and gives what to leave in the terminal.
    fn close(&mut self) -> String {
        String::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewName {
    Home,
    Duel,
    Card,
    Strips,
    Hall,
}

/// Where a view sends the user.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    Show(ViewName),
    /// Go to a new two-player game, with these options.
    NewDuel(Options),
    /// Go to the records of the two-player game.
    DuelRecords,
    /// Go to the two-player game that another bingo has stored.
    StoredDuel,
    /// Go to the hall, and offer a game on these strips.
    OfferGame(Batch, HallRules),
    /// Quit, but ask first if something would be lost.
    Quit,
}
