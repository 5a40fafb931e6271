//! What each cell of a card means just now.

use bingo::{NumberSet, Pattern};

use crate::duel::board::whole_lines;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The viewer may not see this card.
    Hidden,
    Unmarked,
    /// No way to win has this number.
    Useless,
    WouldWin,
    /// The number was called and never marked, and its player has lost.
    Overlooked,
    Marked,
    /// The cell is in a whole line, or in whatever has won.
    Won,
}

#[derive(Clone, Copy, Debug)]
pub struct ShownCell {
    /// The centre and a hidden cell have 0.
    pub number: u8,
    /// The number that the cell shows. The centre may have none, and then reads FREE.
    pub face: Option<u8>,
    pub meaning: Meaning,
    pub is_newest: bool,
}

pub struct ShownCard {
    pub cells: [[ShownCell; 5]; 5],
    pub whole_lines: Vec<Pattern>,
}

impl ShownCard {
    pub fn of(table: &Table, round: &Round, seat: Seat) -> Self {
        let (nature, is_over) = (round.way().nature(), round.is_over());
        let (card, rows, marked) = (
            round.cards()[seat],
            round.rows(seat),
            round.shown_marked(seat),
        );
        let tells_all = nature.gives_hints || is_over;
        let lined = card.filter(|_| tells_all && table.prize.is_none());
        let whole_lines = lined
            .map(|card| whole_lines(&card, marked))
            .unwrap_or_default();
        let wins = round.wins(seat).into_iter();
        let won = wins.fold(NumberSet::EMPTY, |all, goal| all | goal.numbers);
        let (needs, unmarked) = (round.needs(seat), round.unmarked(seat));
        // While there is an offer, the newest mark would compete with it for the eye.
        let newest = round
            .shown_ball()
            .filter(|_| tells_all && round.offer().is_none());
        let cell = |row: usize, column: usize| {
            let number = rows[row][column];
            let is_marked = number == 0 || marked.contains(number);
            let meaning = match () {
                _ if card.is_none() => Meaning::Hidden,
                // A loser's whole lines are joined up, but must not look like a win.
                _ if is_marked && round.has_lost(seat) => Meaning::Marked,
                _ if won.contains(number)
                    || whole_lines.iter().any(|line| line.covers(row, column)) =>
                {
                    Meaning::Won
                }
                _ if is_marked => Meaning::Marked,
                _ if is_over && won.is_empty() && unmarked.contains(number) => Meaning::Overlooked,
                _ if nature.gives_hints && !is_over && needs.contains(number) => Meaning::WouldWin,
                _ if table.prize.is_some() && !round.counts(seat, number) => Meaning::Useless,
                _ => Meaning::Unmarked,
            };
            let face = if is_marked && nature.marks_with_zero {
                Some(0)
            } else {
                (number != 0).then_some(number)
            };
            ShownCell {
                number,
                face,
                meaning,
                is_newest: is_marked && newest == Some(number),
            }
        };
        let cells = std::array::from_fn(|row| std::array::from_fn(|column| cell(row, column)));
        Self { cells, whole_lines }
    }
}
