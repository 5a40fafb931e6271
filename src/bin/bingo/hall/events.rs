//! What happens in a hosted game, and what it leaves behind.

use bingo::NumberSet;

use super::in_play::InPlay;
use super::phones::PhoneEvent;
use crate::prizes::list::PrizeIndex;
use crate::tickets::Id;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameEvent {
    /// A ball from the program's bag.
    Draw(u8),
    /// A ball from the host's own cage.
    Hand(u8),
    /// The last ball goes back.
    TakeBack(u8),
    /// A take-back as release 1.0 made it, which may withdraw more awards. Only a record gives one.
    StrictTakeBack(u8),
    /// A ball by hand was mistyped: the first number should have been the second.
    Correct(u8, u8),
    /// The host forgot to type a `ball`, which came out just `before` another.
    Insert {
        ball: u8,
        before: u8,
    },
    /// A ball by hand never came out of the cage.
    Remove(u8),
    /// A prize for a ticket, or for one checked by eye.
    Award(PrizeIndex, Option<Id>),
    /// A prize for a ticket that claimed on the call with this number, though more balls may be out by now.
    AwardOnCall(PrizeIndex, Id, usize),
    /// A prize for a bought ticket, whose winning numbers were read back.
    AwardByNumbers(PrizeIndex, NumberSet),
    /// The last award was a mistake.
    Withdraw,
    /// Names the winner of the award with this index. An empty name removes the name.
    Name(usize, String),
    /// The strips in play are now these.
    InPlay(InPlay),
    /// Whether to leave out the balls of columns that no prize needs.
    SkipColumns(bool),
    Phones(PhoneEvent),
}

impl GameEvent {
    /// Whether it is a ball or an award, and not a setting or a correction.
    pub const fn is_play(&self) -> bool {
        matches!(self, Self::Draw(_) | Self::Hand(_)) || self.is_an_award()
    }

    pub const fn is_an_award(&self) -> bool {
        matches!(
            self,
            Self::Award(..) | Self::AwardOnCall(..) | Self::AwardByNumbers(..)
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Award {
    pub prize: PrizeIndex,
    pub ticket: Option<Id>,
    /// The numbers that were read back for it, if any were.
    pub numbers: NumberSet,
    /// How many balls were out when it was given.
    pub call: usize,
    /// The number of the call that completed the prize. For a late claim it is earlier than `call`.
    pub rests_on: usize,
    /// The winner's name. It is empty unless the host has given one.
    pub name: String,
}

impl Award {
    pub const fn is_late(&self) -> bool {
        self.rests_on < self.call
    }

    pub const fn is_by_eye(&self) -> bool {
        self.ticket.is_none() && self.numbers.is_empty()
    }

    /// How its ticket was checked, if that has no ID.
    pub const fn check(&self) -> &'static str {
        if self.numbers.is_empty() {
            "checked by eye"
        } else {
            "checked by numbers"
        }
    }
}

/// Something that the host undid. Reports still list it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Correction {
    TakenBack {
        ball: u8,
        call: usize,
    },
    Corrected {
        was: u8,
        ball: u8,
        call: usize,
    },
    Inserted {
        ball: u8,
        call: usize,
    },
    Removed {
        ball: u8,
        call: usize,
    },
    Withdrawn(Award),
    /// A prize's worth was mistyped. Each text has any jackpot's terms too.
    Worth {
        prize: PrizeIndex,
        was: String,
        now: String,
        call: usize,
    },
}
