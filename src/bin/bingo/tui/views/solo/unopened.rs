//! Stands in for the solo game until someone opens it.
//!
//! Dealing the first strip builds the generator's tables, which would slow every start.

use bingo::Luck;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::SoloView;
use crate::tui::context::Context;
use crate::tui::keys::Keymap;
use crate::tui::request::Request;
use crate::tui::spots::Spots;
use crate::tui::view::{AnyView, View};

/// This view never shows, since its successor always opens.
pub struct UnopenedSolo(pub Luck);

impl View for UnopenedSolo {
    type Action = ();

    fn keymap(&self, _: &Context) -> Keymap<()> {
        Keymap::new()
    }

    fn update(&mut self, (): (), _: &Context) -> Option<Request> {
        None
    }

    fn render(&self, _: Rect, _: Rect, _: &mut Buffer, _: &Context) -> Spots {
        Spots::new()
    }

    fn successor(&mut self, _: &Context) -> Option<Box<dyn AnyView>> {
        Some(Box::new(SoloView::new(self.0.fork())))
    }
}
