//! All that the host can do: by a key, or by answering a dialog.

use std::path::PathBuf;

use super::party::PartyAction;
use crate::hall::HallSetup;
use crate::hall::events::GameEvent;
use crate::hall::holders::{Holder, Win};
use crate::hall::night::NightEvent;
use crate::hall::programme::Programme;
use crate::hall::settings::HallFiles;
use crate::hall::setup::GameSetup;
use crate::prizes::list::PrizeIndex;
use crate::tickets::Id;
use crate::tui::dialog::DialogAction;
use crate::tui::views::strip_keys::Move;

/// Something to open over the board.
#[derive(Clone)]
pub enum Opening {
    /// Ask for the ID of a ticket that claims.
    Ticket,
    /// Ask for a ball from the cage, a ticket's ID or a player's name.
    BallOrTicket,
    /// Judge this ticket's claim.
    Claim(Id),
    /// Ask which of this holder's tickets claims.
    Tickets(Holder),
    /// Check a ticket that has no ID: by its numbers, or by eye.
    ReadBack,
    /// Ask which ball was mistyped, forgotten or never called.
    Correction,
    Withdraw,
    Latecomers,
    /// Ask how to set up the next game, with this set-up as the suggestion.
    NewGame(GameSetup),
    /// Ask for a winner's name.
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
    /// Say how to call a ball, in answer to an Enter that was probably pressed by mistake.
    PointAtSpace,
    /// Say how to end the break, in answer to a key that would draw.
    PointAhead,
    /// Ask whether to take the last ball back.
    TakeBack,
    /// Pause auto-calling, and ask whether to start it.
    AskToAuto,
    Auto,
    Faster,
    Slower,
    /// Turn between the board and the tickets.
    TurnPage,
    Move(Move),
    /// Ask whether to give the prize to the winners on the page of tickets.
    AskToAward,
    AwardWinners,
    /// Ask this question, which starts on Yes, and then do the action.
    Offer(&'static str, Box<Action>),
    /// Go on with the auto-calling that a question has paused, and then do the action.
    Resume(Box<Action>),
    Nicknames,
    /// Name the colour of each game's page, or stop that.
    Colours,
    SayAgain,
    /// Ask whether to go on to the next game, or to a night's interval or results.
    Next,
    /// Ask whether to leave a game or a night that is under way.
    Leave,
    /// Go to the home screen.
    LeaveAnyway,

    Open(Opening),
    /// Open a prompt, with this typed into it.
    Type(Opening, String),
    Dialog(DialogAction),
    /// Select a prize in the open claim.
    SelectPrize(PrizeIndex),
    ReadBack(ReadBackAction),
    Close,
    Party(PartyAction),

    Play(GameEvent),
    /// Play it, but first ask if it may be a slip that gives or changes an award.
    PlayWithCare(GameEvent),
    Name(Win, String),
    /// Show how the programme's file differs from the printed books, and ask whether that is meant.
    AskAboutEdit,
    AgreeTo(PathBuf, Programme),
    ChangeNight(NightEvent),
    /// Leave this hall for the night that is saved in these files.
    OpenNight(HallFiles),
    /// Put the current game or night aside, and start this new one.
    Start(HallSetup),
    /// The same for the one that the command line has proposed, which may call by itself.
    StartProposed(HallSetup),
}

/// What the host can do while checking a ticket by its numbers.
#[derive(Clone)]
pub enum ReadBackAction {
    Type(String),
    Backspace,
    /// Select the prize this many further on.
    Choose(isize),
}
