//! 90-ball tickets and 75-ball cards under one set of types, so that all else is written once.

use std::fmt;
use std::ops::RangeInclusive;
use std::slice::ChunksExact;

use bingo::{
    Batch, Card, CardId, CardSeries, IdError, NumberSet, Rules, Seed, SeriesStrip, Ticket, TicketId,
};
use serde::{Deserialize, Serialize};

/// Which game a hall plays, and so what a strip's six tickets are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum HallRules {
    /// Tickets of 3 rows and 9 columns, as in the UK and in tambola
    #[default]
    #[value(name = "90")]
    #[serde(rename = "90")]
    Ninety,
    /// Cards of 5 by 5 under B I N G O, as in North America
    #[value(name = "75")]
    #[serde(rename = "75")]
    SeventyFive,
}

/// Six tickets with their IDs.
pub type Strip = [(Id, Face); 6];

pub fn from_series(strip: &SeriesStrip) -> Strip {
    let mut tickets = strip
        .tickets()
        .map(|(id, &ticket)| (Id::Ticket(id), ticket.into()));
    std::array::from_fn(|_| tickets.next().expect("a strip has six tickets"))
}

impl HallRules {
    pub const fn last_ball(self) -> u8 {
        match self {
            Self::Ninety => 90,
            Self::SeventyFive => 75,
        }
    }

    pub const fn balls(self) -> RangeInclusive<u8> {
        1..=self.last_ball()
    }

    /// A ticket's columns and rows.
    pub const fn grid(self) -> (usize, usize) {
        match self {
            Self::Ninety => (9, 3),
            Self::SeventyFive => (5, 5),
        }
    }

    pub const fn other(self) -> Self {
        match self {
            Self::Ninety => Self::SeventyFive,
            Self::SeventyFive => Self::Ninety,
        }
    }

    pub fn letter(self, ball: u8) -> Option<char> {
        Rules::SeventyFive
            .letter(ball)
            .filter(|_| self == Self::SeventyFive)
    }

    /// `22`, or `B 7` where balls have letters.
    pub fn call(self, ball: u8) -> String {
        self.letter(ball)
            .map_or(ball.to_string(), |letter| format!("{letter} {ball}"))
    }

    /// What a command needs, to be about these rules.
    pub const fn flag(self) -> &'static str {
        match self {
            Self::Ninety => "",
            Self::SeventyFive => " --rules 75",
        }
    }

    pub fn id(self, series: Seed, strip: u32, place: u8) -> Option<Id> {
        match self {
            Self::Ninety => TicketId::new(series, strip, place).ok().map(Id::Ticket),
            Self::SeventyFive => CardId::new(series, strip, place).ok().map(Id::Card),
        }
    }

    pub fn strips(self, batch: Batch) -> Box<dyn Iterator<Item = Strip>> {
        match self {
            Self::Ninety => Box::new(batch.strips().map(|strip| from_series(&strip))),
            Self::SeventyFive => {
                let series = CardSeries::new(batch.series());
                let strips =
                    (batch.start()..=batch.last()).flat_map(move |number| series.strip(number));
                Box::new(strips.map(|cards| cards.map(|(id, card)| (Id::Card(id), card.into()))))
            }
        }
    }
}

/// `75-ball`.
impl fmt::Display for HallRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-ball", self.last_ball())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Id {
    Ticket(TicketId),
    Card(CardId),
}

impl Id {
    /// Reads an ID of either kind: a whole one, or a short one if the `series` is known.
    pub fn parse(text: &str, series: Option<Seed>) -> Result<Self, IdError> {
        let text = &String::from_iter(
            text.chars()
                .map(|c| crate::text::digit_or_space(c).unwrap_or(c)),
        );
        match series.map_or_else(|| text.parse(), |series| CardId::parse_in(text, series)) {
            Err(IdError::NotACard) => series
                .map_or_else(|| text.parse(), |series| TicketId::parse_in(text, series))
                .map(Self::Ticket),
            card => card.map(Self::Card),
        }
    }

    pub const fn rules(self) -> HallRules {
        match self {
            Self::Ticket(_) => HallRules::Ninety,
            Self::Card(_) => HallRules::SeventyFive,
        }
    }

    pub const fn series(self) -> Seed {
        match self {
            Self::Ticket(id) => id.series(),
            Self::Card(id) => id.series(),
        }
    }

    pub const fn strip(self) -> u32 {
        match self {
            Self::Ticket(id) => id.strip(),
            Self::Card(id) => id.strip(),
        }
    }

    pub const fn place(self) -> u8 {
        match self {
            Self::Ticket(id) => id.place(),
            Self::Card(id) => id.place(),
        }
    }

    /// Its place in its strip, as its ID has it: `3`, or `C` for a card.
    pub const fn place_name(self) -> &'static str {
        let names = match self {
            Self::Ticket(_) => ["1", "2", "3", "4", "5", "6"],
            Self::Card(_) => ["A", "B", "C", "D", "E", "F"],
        };
        names[self.place() as usize - 1]
    }

    /// `Ticket 3`, or `Card C`.
    pub fn title(self) -> String {
        let noun = if matches!(self, Self::Card(_)) {
            "Card"
        } else {
            "Ticket"
        };
        format!("{noun} {}", self.place_name())
    }

    pub fn short(self) -> String {
        match self {
            Self::Ticket(id) => id.short(),
            Self::Card(id) => id.short(),
        }
    }

    pub fn places(self) -> Places {
        self.face().places()
    }

    pub fn face(self) -> Face {
        match self {
            Self::Ticket(id) => id.ticket().into(),
            Self::Card(id) => id.card().into(),
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ticket(id) => id.fmt(f),
            Self::Card(id) => id.fmt(f),
        }
    }
}

/// What is printed on a ticket: its cells row by row, with 0 for a blank and for the free centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Ticket([[u8; 9]; 3]),
    Card([[u8; 5]; 5]),
}

impl From<Ticket> for Face {
    fn from(ticket: Ticket) -> Self {
        Self::Ticket(ticket.rows())
    }
}

impl From<Card> for Face {
    fn from(card: Card) -> Self {
        Self::Card(card.rows())
    }
}

impl Face {
    pub fn rows(&self) -> ChunksExact<'_, u8> {
        match self {
            Self::Ticket(rows) => rows.as_flattened().chunks_exact(9),
            Self::Card(rows) => rows.as_flattened().chunks_exact(5),
        }
    }

    pub fn places(&self) -> Places {
        let mut numbers = [0; 25];
        match self {
            Self::Ticket(rows) => {
                let filled = rows.as_flattened().iter().filter(|&&number| number != 0);
                for (place, &number) in numbers.iter_mut().zip(filled) {
                    *place = number;
                }
            }
            Self::Card(rows) => numbers.copy_from_slice(rows.as_flattened()),
        }
        Places(numbers)
    }
}

/// A ticket's numbers as a prize's picture counts them: five to a row, with blanks left out.
/// A place with no number, such as the free centre, holds 0.
#[derive(Clone, Copy, Debug)]
pub struct Places([u8; 25]);

impl Places {
    /// Each place that has a number, with that number.
    pub fn iter(&self) -> impl Iterator<Item = (u8, u8)> {
        (0..).zip(self.0).filter(|&(_, number)| number != 0)
    }

    /// The places whose numbers are among `numbers`.
    pub fn holding(&self, numbers: NumberSet) -> NumberSet {
        self.iter()
            .filter(|&(_, number)| numbers.contains(number))
            .map(|(place, _)| place)
            .collect()
    }

    pub const fn at(&self, place: u8) -> u8 {
        self.0[place as usize]
    }

    pub fn place_of(&self, number: u8) -> Option<usize> {
        self.0.iter().position(|&other| other == number)
    }

    /// The numbers in these `places`.
    pub fn numbers_in(&self, places: NumberSet) -> NumberSet {
        self.iter()
            .filter(|&(place, _)| places.contains(place))
            .map(|(_, number)| number)
            .collect()
    }

    pub fn numbers(&self) -> NumberSet {
        self.iter().map(|(_, number)| number).collect()
    }
}
