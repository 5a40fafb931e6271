//! The rules that one ticket breaks.

use std::ops::RangeInclusive;

use bingo::{CardError, Cell, Columns, Draft, Rules, Ticket, TicketError};

use super::tickets::{Kind, RawTicket};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Grid(TicketError),
    #[error("in {0}, {1}")]
    Card(Cell, CardError),
    #[error("{0} is empty, and only the centre may be")]
    EmptyCell(Cell),
    #[error("the centre holds {0}, and must be free")]
    Centre(u8),
    #[error("it holds {0} numbers, and must hold 15")]
    Count(usize),
    #[error("{0} is outside 1-90")]
    NoBall(u8),
    #[error("it holds {0} twice")]
    Twice(u8),
    #[error("column {} holds {count} numbers, and must hold 1 to 3", column + 1)]
    ColumnCount { column: usize, count: u8 },
}

impl Fault {
    /// The rule that is broken, in general words, so that the report can count faults by kind.
    pub const fn rule(&self) -> &'static str {
        match self {
            Self::Grid(TicketError::RowCount { .. }) => "a row without 5 numbers",
            Self::Grid(TicketError::EmptyColumn { .. }) | Self::ColumnCount { count: 0, .. } => {
                "an empty column"
            }
            Self::Grid(TicketError::NotAscending { .. }) => "a column out of order",
            Self::Card(_, CardError::Repeat { .. }) | Self::Twice(_) => "a number twice",
            Self::Grid(_) | Self::Card(..) | Self::NoBall(_) => "a number out of range",
            Self::EmptyCell(_) => "an empty cell",
            Self::Centre(_) => "a number in the centre",
            Self::Count(_) => "a ticket without 15 numbers",
            Self::ColumnCount { .. } => "an overfull column",
        }
    }
}

pub fn of(ticket: &RawTicket, columns: Columns) -> Vec<Fault> {
    match ticket.kind {
        Kind::Grid => Ticket::broken_rules(ticket.rows(), columns)
            .into_iter()
            .map(Fault::Grid)
            .collect(),
        Kind::Numbers => of_numbers(ticket, columns),
        Kind::Card => of_card(ticket),
    }
}

/// Whether a 3x9 ticket's numbers suit these `columns`, whatever else is wrong with it.
pub fn fits(ticket: &RawTicket, columns: Columns) -> bool {
    if ticket.kind == Kind::Numbers {
        return column_counts(ticket, columns)
            .iter()
            .all(|count| (1..=3).contains(count));
    }
    let ranges = columns.ranges();
    // `|` and `&` avoid a branch on blank cells, which the processor could not predict.
    let is_home = |(&number, range): (&u8, &RangeInclusive<u8>)| {
        (number == 0) | (number >= *range.start()) & (number <= *range.end())
    };
    ticket
        .cells
        .chunks(9)
        .all(|row| row.iter().zip(&ranges).all(is_home))
}

/// How many of a ticket's numbers belong in each column.
pub fn column_counts(ticket: &RawTicket, columns: Columns) -> [u8; 9] {
    let first = u8::from(columns == Columns::Seeded);
    let mut counts = [0; 9];
    for number in ticket.cells {
        let column = (number.wrapping_sub(first) / 10).min(8);
        counts[usize::from(column)] += u8::from((1..=90).contains(&number));
    }
    counts
}

/// The faults of a ticket given only as its numbers. Rows need no check, since any 15 numbers with
/// one to three in each column can be laid out in rows of five.
fn of_numbers(ticket: &RawTicket, columns: Columns) -> Vec<Fault> {
    let mut faults = Vec::from_iter(
        Some(ticket.numbers().count())
            .filter(|&count| count != 15)
            .map(Fault::Count),
    );
    for (index, number) in ticket.numbers().enumerate() {
        if number > 90 {
            faults.push(Fault::NoBall(number));
        } else if ticket
            .numbers()
            .take(index)
            .any(|earlier| earlier == number)
        {
            faults.push(Fault::Twice(number));
        }
    }
    let counts = column_counts(ticket, columns).into_iter().enumerate();
    faults.extend(
        counts
            .filter(|(_, count)| !(1..=3).contains(count))
            .map(|(column, count)| Fault::ColumnCount { column, count }),
    );
    faults
}

fn of_card(card: &RawTicket) -> Vec<Fault> {
    let mut draft = Draft::new(Rules::SeventyFive);
    let fault = |cell: Cell| match card.cells[5 * cell.row() + cell.column()] {
        0 => Some(Fault::EmptyCell(cell)),
        number => draft
            .set(cell, number.into())
            .err()
            .map(|error| Fault::Card(cell, error)),
    };
    let centre = Some(card.cells[12])
        .filter(|&number| number != 0)
        .map(Fault::Centre);
    Cell::all().filter_map(fault).chain(centre).collect()
}
