//! What a view is told of the world outside it.

use std::time::Instant;

use ratatui::layout::Size;

use super::request::ViewName;
use super::theme::Theme;

#[derive(Clone, Copy, Debug)]
pub struct Context {
    /// Views read no clock but this, so that tests can set the time.
    pub now: Instant,
    /// When a key was last pressed, whatever it did.
    pub last_key_at: Instant,
    /// The action in hand was clicked, and so cannot be part of a word.
    pub is_click: bool,
    pub size: Size,
    /// The view that showed before the one that shows now.
    pub came_from: ViewName,
    pub theme: Theme,
    /// Whether Ctrl-Z has a shell to go back to.
    pub can_suspend: bool,
    /// Whether clicks and the wheel come to the program.
    pub has_mouse: bool,
}
