//! A card's twelve lines, of which five win a game of Five lines.

use bingo::{Card, NumberSet, Pattern};

/// One for each letter of B I N G O.
pub const TO_WIN: usize = 5;

/// The rows, the columns and the two diagonals.
pub fn all() -> impl Iterator<Item = Pattern> {
    // The corners are the one pattern that has only four cells.
    let cells = |pattern: Pattern| {
        (0..25)
            .filter(|index| pattern.covers(index / 5, index % 5))
            .count()
    };
    Pattern::all().filter(move |&pattern| cells(pattern) == 5)
}

/// The lines of the `card` that are all `marked`.
pub fn whole(card: &Card, marked: NumberSet) -> Vec<Pattern> {
    Vec::from_iter(all().filter(|line| line.numbers(card).is_subset(marked)))
}

/// The numbers of each of the 792 ways to choose five of the `card`'s lines.
pub fn sets_of_five(card: &Card) -> Vec<NumberSet> {
    let lines = Vec::from_iter(all().map(|line| line.numbers(card)));
    let numbers_of = |chosen: u32| {
        let lines = lines
            .iter()
            .enumerate()
            .filter(|(index, _)| chosen >> index & 1 == 1);
        lines.fold(NumberSet::EMPTY, |all, (_, &line)| all | line)
    };
    let choices = (0..1_u32 << lines.len()).filter(|chosen| chosen.count_ones() as usize == TO_WIN);
    choices.map(numbers_of).collect()
}
