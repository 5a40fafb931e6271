//! Refuses files whose cells are not in reading order, since the audit would wrongly call every
//! ticket broken.

use super::file::{Kind, RawTicket};
use crate::bad_input::{BadInput, refuse};

/// How many tickets are checked, from the start of the file.
const SAMPLE: usize = 60;

pub fn check(tickets: &[RawTicket]) -> Result<(), BadInput> {
    let sample = &tickets[..tickets.len().min(SAMPLE)];
    let is_most = |count: usize| 2 * count > sample.len();
    match sample[0].kind {
        Kind::Card if is_most(sample.iter().filter(|card| is_by_column(card)).count()) => {
            refuse!(
                "its cards come column by column: give them in reading order, or under the keys B, I, N, G and O"
            )
        }
        // Five cards side by side are misread as one card a line, and the third line has all five centres.
        Kind::Card if sample.get(2).is_some_and(has_five_centres) => {
            refuse!("its cards stand side by side: put them one under another")
        }
        Kind::Grid => {
            let as_read = sample
                .iter()
                .filter(|ticket| ascends(ticket.rows()))
                .count();
            // Three tickets side by side are misread as one ticket a line, so test each three adjacent lines.
            let threes = sample
                .as_chunks::<3>()
                .0
                .iter()
                .filter(|three| three[2].line == three[0].line + 2);
            let across = threes
                .flat_map(|three| {
                    [0, 1, 2].map(|index| three.each_ref().map(|line| line.rows()[index]))
                })
                .filter(|&rows| ascends(rows))
                .count();
            if is_most(across) && !is_most(as_read) {
                refuse!("its tickets stand three abreast: put them one under another");
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn is_by_column(card: &RawTicket) -> bool {
    let letters: Vec<u8> = card.numbers().map(|number| (number - 1) / 15).collect();
    letters.is_sorted() && letters.first() == Some(&0) && letters.last() == Some(&4)
}

fn has_five_centres(card: &RawTicket) -> bool {
    (0..25).all(|index| (card.cells[index] == 0) == (index % 5 == 2))
}

fn ascends(rows: [[u8; 9]; 3]) -> bool {
    (0..9).all(|column| {
        rows.iter()
            .map(|row| row[column])
            .filter(|&number| number != 0)
            .is_sorted()
    })
}
