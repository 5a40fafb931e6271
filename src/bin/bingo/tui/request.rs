//! What a view may ask of the app, and what it may tell the home screen.

use bingo::Batch;

use crate::duel::options::{Level, Opponent, Options};
use crate::tickets::HallRules;

/// When the program ends, the views leave their text in this order. The duel's result line
/// comes last, where scripts look for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ViewName {
    Home,
    Room,
    Hall,
    Solo,
    Strips,
    Card,
    Duel,
}

/// Where a view sends the user.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    Show(ViewName),
    /// Go to a new two-player game, with these options.
    NewDuel(Options),
    /// Go to the list of other computers' games.
    Join,
    /// Go to the records of the two-player game.
    DuelRecords,
    /// Go to the two-player game that another bingo has stored.
    StoredDuel,
    /// Go to a solo game on this strip.
    PlaySolo(Batch, HallRules),
    /// Go to the hall, and offer a game on these strips.
    OfferGame(Batch, HallRules),
    /// Go to the hall, and offer to invite phones.
    Party,
    /// Quit, but ask first if something would be lost.
    Quit,
}

impl Request {
    /// The view that it leads to.
    pub const fn view(self) -> Option<ViewName> {
        match self {
            Self::Show(view) => Some(view),
            Self::NewDuel(_) | Self::Join | Self::DuelRecords | Self::StoredDuel => {
                Some(ViewName::Duel)
            }
            Self::PlaySolo(..) => Some(ViewName::Solo),
            Self::OfferGame(..) | Self::Party => Some(ViewName::Hall),
            Self::Quit => None,
        }
    }
}

/// What the home screen says of the two-player game.
#[derive(Default)]
pub struct Standing {
    /// How the game stands that Enter leads to, unless it is blank.
    pub own: Option<String>,
    /// How a different game stands, which another bingo has stored, or which waits while this one is a guest.
    pub other: Option<String>,
    /// Someone at another computer is in the game that Enter leads to.
    pub has_company: bool,
    /// The name of this computer's guest, who stays for a new game.
    pub guest: Option<String>,
    /// The level of the last game against the computer.
    pub level: Option<Level>,
    /// Whom a new game may be against for the score to go on.
    pub score_goes_on: Option<Opponent>,
    /// What such a game would still take the place of, if anything.
    pub game_at_stake: Option<String>,
    /// What any other new game would take the place of. If that is nothing, it is empty.
    pub at_stake: String,
    /// The record of the last pair to play.
    pub record: Option<String>,
    pub warning: Option<String>,
}
