//! The shape that every view has.

use std::any::Any;
use std::rc::Rc;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::context::Context;
use super::keys::Keymap;
use super::request::Request;
use super::spots::Spots;

/// Hosts zoom the text for the room, so the hall and the way back to it need less than the rest.
pub const ZOOMED: Size = Size::new(60, 18);

/// One screen of the program. It owns its model, and whatever saves that.
///
/// Only the view that shows gets keys and is drawn, but every view ticks and saves.
/// The three items that name the view's actions need `Self: Sized`, so that the app can
/// hold every view as an [`AnyView`].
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

    /// The view is about to show, because of this `request`.
    fn open(&mut self, _request: Request, _cx: &Context) {}

    /// If it only stands in for a view that is opened when it is first wanted, it gives that view.
    fn successor(&mut self, _cx: &Context) -> Option<Box<dyn AnyView>> {
        None
    }

    /// The smallest window that it can be drawn in.
    fn smallest(&self) -> Size {
        Size::new(80, 24)
    }

    /// When it must next tick, and be drawn again. There is no such time while nothing moves.
    fn next_tick(&self, _cx: &Context) -> Option<Instant> {
        None
    }

    /// Lets time pass. Returns false only if it is sure to look as it did, which saves a frame if it shows.
    fn tick(&mut self, _cx: &Context) -> bool {
        true
    }

    /// Stops whatever runs on a timer, since the user can no longer see it.
    fn pause(&mut self, _cx: &Context) {}

    /// Waits until the disk has what was saved. That is slow, so it is left until a frame has gone out.
    fn sync(&mut self, _cx: &Context) {}

    /// Tries again to save whatever could not be saved.
    fn save(&mut self) {}

    /// What quitting now would lose, as the subject of a sentence.
    fn unsaved(&self) -> Option<&'static str> {
        None
    }

    /// Tidies up as the program ends, and gives what to leave in the terminal.
    fn close(&mut self, _cx: &Context) -> String {
        String::new()
    }
}

/// The action of some view. It only ever goes back to the view whose keymap gave it.
pub type AnyAction = Rc<dyn Any>;

/// A view with the type of its actions hidden, so that the app can treat all views alike.
pub trait AnyView: View + Any {
    fn any_keymap(&self, cx: &Context) -> Keymap<AnyAction>;

    fn any_update(&mut self, action: AnyAction, cx: &Context) -> Option<Request>;
}

impl<V: View<Action: Clone> + 'static> AnyView for V {
    fn any_keymap(&self, cx: &Context) -> Keymap<AnyAction> {
        self.keymap(cx).map(|action| Rc::new(action) as AnyAction)
    }

    fn any_update(&mut self, action: AnyAction, cx: &Context) -> Option<Request> {
        self.update(action.downcast_ref::<V::Action>()?.clone(), cx)
    }
}
