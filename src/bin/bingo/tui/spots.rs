//! What on the screen can be clicked.
//!
//! Whatever draws a thing also says where it has drawn it, so that the two cannot disagree.
//! A view's keymap then says which action a click on that spot stands for.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// Words that name a key. A click on them presses it.
    Key(KeyCode),
    /// One of a list: a line of a menu, a field of a prompt, or a ball of an offer.
    Item(usize),
    /// One of the options in a prompt's field.
    Option { field: usize, option: usize },
    /// A cell of one of the cards or tickets that show.
    Cell {
        card: usize,
        row: usize,
        column: usize,
    },
}

/// Where two overlap, the later one is on top.
pub type Spots = Vec<(Rect, Spot)>;
