//! The keys of a race.

use crossterm::event::KeyCode::{self, Char, Down, Enter, Esc, Left, Right, Up};

use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::tui::keys::{Key, Keymap, Mode};
use crate::tui::spots::Spot;

#[derive(Clone)]
pub enum RaceAction {
    Run,
    Pause,
    Faster,
    Slower,
    /// A player's cursor goes this many rows down and columns right.
    Move(Seat, [isize; 2]),
    Mark(Seat),
    /// A player's cursor goes to this row and column, and marks it.
    MarkAt(Seat, [usize; 2]),
    /// A key came that was meant for the race, which has just been paused.
    Stray,
}

/// Each player's keys for up, left, down, right and marking. An AZERTY keyboard has
/// `z` and `q` where others have `w` and `a`.
const PLAYERS_KEYS: [(Seat, [KeyCode; 5]); 3] = [
    (
        Seat::One,
        [Char('w'), Char('a'), Char('s'), Char('d'), Char(' ')],
    ),
    (
        Seat::One,
        [Char('z'), Char('q'), Char('s'), Char('d'), Char(' ')],
    ),
    (Seat::Two, [Up, Left, Down, Right, Enter]),
];

/// While a race runs, the common keys are off: `q` is among player 1's, and `?` next to player 2's.
pub fn running(table: &Table) -> Keymap<RaceAction> {
    let own = table.own_seats();
    let pauses = [Char('p'), Esc].map(|key| (key, RaceAction::Pause));
    Keymap::new()
        .mode(Mode::Locked)
        .keys("p", pauses, "pause", "")
        .unlisted(players_moves(table))
        .guard([Char('p')])
        .otherwise(|key| (key == Key::Alt).then_some(RaceAction::Pause))
        .on_click(move |spot| match spot {
            Spot::Cell { card, row, column } => {
                let seat = own.iter().find(|&&seat| seat as usize == card)?;
                Some(RaceAction::MarkAt(*seat, [row, column]))
            }
            _ => None,
        })
}

#[rustfmt::skip]
pub fn before_the_start(table: &Table) -> Keymap<RaceAction> {
    use RaceAction::{Faster, Run, Slower};
    let paces = [(Char('+'), Faster), (Char('='), Faster), (Char('-'), Slower)];
    Keymap::new()
        .any_key(Run, "to start", "start; the balls then come faster and faster")
        .keys("+ -", paces, "pace", "start faster or slower")
        .and(players_legends(table))
}

/// The players' keys do nothing, so that neither can end the pause by mistake. While it
/// `is_new`, one of them may not have noticed it, so not even `q` does.
pub fn paused(table: &Table, is_new: bool) -> Keymap<RaceAction> {
    Keymap::new()
        .key("p", RaceAction::Run, "go on", "go on, or pause")
        .unlisted(is_new.then_some((Char('q'), RaceAction::Stray)))
        .and(players_legends(table))
}

/// The help can be read only while the race stands, when these keys do other things, so it says when they work.
#[rustfmt::skip]
fn players_legends(table: &Table) -> Keymap<RaceAction> {
    let keys = Keymap::new().keys("", [], "", "").keys("", [], "", "While the balls are coming, only these keys work:");
    let keys = if table.own_seats().len() == 1 {
        keys.keys("←↑↓→", [], "", "move your cursor, as do w a s d")
            .keys("Space", [], "", "mark the number, as do Enter and a click")
    } else {
        keys.keys("w a s d", [], "", "move player 1's cursor (z q s d on AZERTY); Space marks")
            .keys("←↑↓→", [], "", "move player 2's cursor; Enter marks")
    };
    keys.keys("p Esc", [], "", "pause")
        .keys("", [], "", "A wrong mark freezes you for two seconds.")
        .guard([Char('p'), Char(' '), Enter])
}

/// Someone who plays alone may use either side of the keyboard.
fn players_moves(table: &Table) -> Vec<(KeyCode, RaceAction)> {
    let mut moves = Vec::new();
    for (side, [up, left, down, right, mark]) in PLAYERS_KEYS {
        let seat = if table.is_own(side) {
            side
        } else {
            table.viewer
        };
        let steps = [
            (up, [-1, 0]),
            (left, [0, -1]),
            (down, [1, 0]),
            (right, [0, 1]),
        ];
        moves.extend(steps.map(|(key, step)| (key, RaceAction::Move(seat, step))));
        moves.push((mark, RaceAction::Mark(seat)));
    }
    moves
}
