//! What the hall's dialogs are opened with, and what they answer.

use crate::hall::HallSetup;
use crate::hall::events::GameEvent;
use crate::hall::night::NightEvent;
use crate::hall::setup::GameSetup;
use crate::tickets::Id;

/// A dialog to open.
#[derive(Clone)]
pub enum Opening {
    /// Ask for the ID of a ticket that claims.
    Ticket,
    BallOrTicket,
    /// Judge this ticket's claim.
    Claim(Id),
    ByEye,
    Withdraw,
    DrawOn,
    Latecomers,
    /// Ask for the next game, and suggest this one.
    NewGame(GameSetup),
    /// Ask for the last winners' names.
    Name,
    /// List every call.
    Calls,
    /// Ask which of the night's games to turn to.
    Game,
    /// Ask for the prizes of the night's game that is on.
    Prizes,
}

/// What the host has decided.
#[derive(Clone)]
pub enum Reply {
    Close,
    Open(Opening),
    /// Open a prompt, with this typed into it.
    Type(Opening, String),
    Draw,
    Play(GameEvent),
    Start(HallSetup),
    Turn(NightEvent),
}
