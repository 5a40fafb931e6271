//! The hall's keys, while no dialog is open.

use crossterm::event::KeyCode::{BackTab, Char, Enter, Tab};

use super::auto::Auto;
use super::dialogs::DialogAction;
use super::reply::{Opening, Reply};
use super::tickets::TicketsPage;
use crate::hall::game::Game;
use crate::tickets::HallRules;
use crate::tui::keys::Keymap;
use crate::tui::views::strip_keys::Move;

#[derive(Clone)]
pub enum Action {
    Draw,
    /// Enter, where it is more likely a slip than a draw.
    PointAtSpace,
    TakeBack,
    Auto,
    Faster,
    Slower,
    TurnPage,
    Move(Move),
    AwardWinners,
    Nicknames,
    SkipColumns,
    NewGame,
    /// Do as a dialog's answer would, such as to open one.
    Reply(Reply),
    Dialog(DialogAction),
}

/// The hint bar cannot hold all the keys, so only those that matter just now have a hint.
pub fn keymap(
    game: &Game,
    auto: &Auto,
    tickets: Option<&TicketsPage>,
    enter_draws: bool,
) -> Keymap<Action> {
    use Action::{
        AwardWinners, Draw, Faster, NewGame, Nicknames, PointAtSpace, Slower, TakeBack, TurnPage,
    };
    let open = |opening| Action::Reply(Reply::Open(opening));
    let has_winners = tickets.is_some_and(|page| page.winners().is_some());
    let is_on = !game.playing_for().is_empty();

    let hint = |shown: bool, hint| if shown { hint } else { "" };
    let start_or_pause = hint(is_on, if auto.is_running() { "pause" } else { "auto" });
    let undo = hint(!game.calls().is_empty(), "undo");
    let other_page = if tickets.is_some() {
        "board"
    } else {
        "tickets"
    };
    let new = if is_on { "new" } else { "new game" };

    let draws = [
        (Char(' '), Draw),
        (Enter, if enter_draws { Draw } else { PointAtSpace }),
    ];
    let paces = [
        (Char('+'), Faster),
        (Char('='), Faster),
        (Char('-'), Slower),
    ];
    let turns = [(Tab, TurnPage), (BackTab, TurnPage)];
    Keymap::new()
        .when(has_winners, |keys| {
            keys.key("w", AwardWinners, "award", "award the prize to the winners")
        })
        .keys(
            "Space",
            draws,
            hint(is_on, "draw"),
            "draw a ball, as does Enter",
        )
        .key(
            "c",
            open(Opening::Ticket),
            "claim",
            "check a claim by its ticket's ID",
        )
        .key(
            "e",
            open(Opening::ByEye),
            "",
            "award a prize to a ticket checked by eye",
        )
        .key("x", open(Opening::Withdraw), "", "withdraw the last award")
        .key(
            "a",
            Action::Auto,
            start_or_pause,
            "start or pause auto-calling",
        )
        .keys(
            "+ -",
            paces,
            hint(auto.is_running(), "pace"),
            "auto-call faster or slower",
        )
        .keys(
            "Tab",
            turns,
            other_page,
            "turn between the board and the tickets",
        )
        .key(
            "u",
            TakeBack,
            undo,
            "take back the last ball, and any award that rested on it",
        )
        .key(
            "m",
            open(Opening::BallOrTicket),
            hint(is_on, "by hand"),
            "enter a ball from a real cage, or just type it",
        )
        .key(
            "n",
            NewGame,
            new,
            "start the next game; this one's record is kept",
        )
        .key(
            "l",
            open(Opening::Latecomers),
            "latecomers",
            "let latecomers in, or say which strips are sold",
        )
        .and(match game.rules() {
            HallRules::Ninety => {
                Keymap::new().key("h", Nicknames, "", "hide or show the nicknames")
            }
            // A small n starts a new game, so that letter must be a capital.
            HallRules::SeventyFive => Keymap::new()
                .key(
                    "s",
                    Action::SkipColumns,
                    "",
                    "skip the columns that no prize needs, or stop that",
                )
                .unlisted(
                    ['b', 'i', 'N', 'g', 'o']
                        .map(|letter| (Char(letter), ball_or_ticket(letter.into()))),
                ),
        })
        .when(tickets.is_some(), |keys| {
            keys.and(Move::keymap().map(Action::Move))
        })
        .guard([Char(' '), Enter, Char('u'), Char('w')])
        // If digits were ignored, the Enter that follows them would draw a ball.
        .otherwise(|key| key.digit().map(|digit| ball_or_ticket(digit.into())))
        .on_paste(ball_or_ticket)
}

fn ball_or_ticket(text: String) -> Action {
    Action::Reply(Reply::Type(Opening::BallOrTicket, text))
}
