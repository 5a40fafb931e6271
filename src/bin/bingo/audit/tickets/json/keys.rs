//! The keys that mean something in a file of tickets, where a shape cannot tell: 15 called balls
//! look just like a ticket. `docs/audit.md` lists them all, so that nobody has to guess.

/// The keys that may hold a ticket's ID, likeliest first. Case and punctuation are ignored in a key.
pub const ID_KEYS: [&str; 16] = [
    "id",
    "ticketid",
    "cardid",
    "serial",
    "serialnumber",
    "ticketnumber",
    "ticketno",
    "cardnumber",
    "code",
    "ticket",
    "card",
    "number",
    "no",
    "name",
    "holder",
    "player",
];
/// General words, which are never taken for a ticket's name when they are its key.
pub const PLAIN_KEYS: [&str; 14] = [
    "rows", "cells", "grid", "ticket", "tickets", "card", "cards", "numbers", "data", "matrix",
    "board", "values", "lines", "layout",
];
/// The keys that may hold a cell's number, when the cell is an object.
pub const CELL_KEYS: [&str; 5] = ["value", "number", "num", "val", "n"];
/// A field whose key starts with one of these words holds no tickets, whatever its shape.
pub const OTHER_FIELDS: [&str; 14] = [
    "called", "calls", "drawn", "draws", "marked", "marks", "prizes", "winners", "winning",
    "balls", "history", "sequence", "size", "shape",
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_key() {
        let manual = include_str!("../../../../../../docs/audit.md").to_lowercase();
        for keys in [&ID_KEYS[..], &PLAIN_KEYS, &CELL_KEYS, &OTHER_FIELDS] {
            let row = format!("| `{}` |", keys.join("`, `"));
            assert!(manual.contains(&row), "{row}");
        }
    }
}
