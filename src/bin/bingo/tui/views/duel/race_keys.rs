//! The keys of a race.

use crossterm::event::KeyCode::{self, Char, Down, Enter, Esc, Left, Right, Up};

use super::table::TableAction;
use crate::duel::round::Round;
use crate::tui::keys::{Keymap, Mode};

/// Each player's keys for up, left, down, right and marking.
const PLAYERS_KEYS: [[KeyCode; 5]; 2] = [
    [Char('w'), Char('a'), Char('s'), Char('d'), Char(' ')],
    [Up, Left, Down, Right, Enter],
];

/// While a race runs, the common keys are off: `q` is next to player 1's, and `?` to player 2's.
pub fn race_keys(is_alone: bool) -> Keymap<TableAction> {
    let pauses = [Char('p'), Esc].map(|key| (key, TableAction::Pause));
    Keymap::new()
        .mode(Mode::Locked)
        .keys("p", pauses, "pause", "")
        .and(pace_keys())
        .unlisted(players_moves(is_alone))
        .guard([Char('p')])
}

/// Before a race, any key starts it. In a pause the players' keys do nothing, so that neither can end it by mistake.
#[rustfmt::skip]
pub fn waiting_keys(round: &Round) -> Keymap<TableAction> {
    let keys = if round.balls().is_empty() {
        Keymap::new()
            .keys("Press any key", [], "to start", "start; the balls then come by themselves")
            .keys("p", [], "", "pause, as does Esc")
            .otherwise(|_| Some(TableAction::Run))
    } else {
        Keymap::new().key("p", TableAction::Run, "go on", "go on, or pause")
    };
    keys.and(pace_keys())
        .keys("w a s d", [], "", "move player 1's cursor; Space marks")
        .keys("←↑↓→", [], "", "move player 2's cursor; Enter marks")
        .keys("", [], "", "a wrong mark freezes you for two seconds")
        .guard([Char('p'), Char(' '), Enter])
}

fn pace_keys() -> Keymap<TableAction> {
    use TableAction::{Faster, Slower};
    let paces = [
        (Char('+'), Faster),
        (Char('='), Faster),
        (Char('-'), Slower),
    ];
    Keymap::new().keys("+ -", paces, "pace", "call the balls faster or slower")
}

/// Someone who plays alone may use either side of the keyboard.
fn players_moves(is_alone: bool) -> Vec<(KeyCode, TableAction)> {
    let mut moves = Vec::new();
    for (side, [up, left, down, right, mark]) in PLAYERS_KEYS.into_iter().enumerate() {
        let player = if is_alone { 0 } else { side };
        for (key, step) in [
            (up, [-1, 0]),
            (left, [0, -1]),
            (down, [1, 0]),
            (right, [0, 1]),
        ] {
            moves.push((key, TableAction::Move(player, step)));
        }
        moves.push((mark, TableAction::Mark(player)));
    }
    moves
}
