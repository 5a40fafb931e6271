//! All that the host can do: by a key, or by answering a dialog.

use crate::hall::HallSetup;
use crate::hall::events::GameEvent;
use crate::hall::night::NightEvent;
use crate::hall::setup::GameSetup;
use crate::tickets::Id;
use crate::tui::dialog::DialogAction;
use crate::tui::views::strip_keys::Move;

/// Something to open over the board.
#[derive(Clone)]
pub enum Opening {
    /// Ask for the ID of a ticket that claims.
    Ticket,
    BallOrTicket,
    /// Judge this ticket's claim.
    Claim(Id),
    ByEye,
    Withdraw,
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

#[derive(Clone)]
pub enum Action {
    /// Draw a ball, or first ask if that may be a mistake.
    Draw,
    DrawAnyway,
    /// Say that only Space draws just now, since this Enter is more likely a slip.
    PointAtSpace,
    /// Say how to end the break, in answer to a key that would draw.
    PointAhead,
    /// Take the last ball back, or first ask if an award rests on it.
    TakeBack,
    /// Start or pause auto-calling.
    Auto,
    AutoAnyway,
    Faster,
    Slower,
    /// Turn between the board and the tickets.
    TurnPage,
    Move(Move),
    /// Give the prize to the winners on the page of tickets.
    AwardWinners,
    Nicknames,
    SayAgain,
    /// Go on to the next game, or to a night's interval or results.
    Next,

    Open(Opening),
    /// Open a prompt, with this typed into it.
    Type(Opening, String),
    Dialog(DialogAction),
    /// Select the prize so many further down a claim.
    SelectPrize(isize),
    Close,

    Play(GameEvent),
    ChangeNight(NightEvent),
    /// Put the game or the night aside, and start this one.
    Start(HallSetup),
}
