//! The hall's keys, while no dialog is open.

use crossterm::event::KeyCode::{BackTab, Char, Enter, Tab};

use super::auto::Auto;
use super::dialogs::{DialogAction, Opening};
use super::tickets::TicketsPage;
use crate::hall::game::Game;
use crate::tui::keys::Keymap;
use crate::tui::widgets::sheet::Move;

#[derive(Clone, Copy)]
pub enum GameAction {
    Draw,
    /// Enter, where it may be left over from an award or a ball by hand.
    PointAtSpace,
    TakeBack,
    Auto,
    Faster,
    Slower,
    Turn,
    Move(Move),
    AwardWinners,
    Nicknames,
    NewGame,
    Open(Opening),
    /// The start of a ball or an ID. Ignored, it would leave its Enter to draw a ball.
    Digit(char),
    Dialog(DialogAction),
}

/// The hint bar cannot hold them all, so it has those that matter just now.
pub fn keymap(
    game: &Game,
    auto: &Auto,
    tickets: Option<&TicketsPage>,
    enter_draws: bool,
) -> Keymap<GameAction> {
    use GameAction::{AwardWinners, Draw, Faster, NewGame, Nicknames, Open, Slower, TakeBack, Turn};
    let has_winners = tickets.is_some_and(|page| page.winners().is_some());
    let is_on = !game.playing_for().is_empty();
    let hint = |shown: bool, hint| if shown { hint } else { "" };
    let start_or_pause = hint(is_on, if auto.is_running() { "pause" } else { "auto" });
    let undo = hint(!game.calls().is_empty(), "undo");
    let other_page = if tickets.is_some() { "board" } else { "tickets" };
    let enter = if enter_draws { Draw } else { GameAction::PointAtSpace };
    let paces = [(Char('+'), Faster), (Char('='), Faster), (Char('-'), Slower)];
    Keymap::new()
        .when(has_winners, |keys| keys.key("w", AwardWinners, "award", "award the prize to the winners"))
        .keys("Space", [(Char(' '), Draw), (Enter, enter)], hint(is_on, "draw"), "draw a ball, as does Enter")
        .guard([Char(' '), Enter, Char('w')])
        .key("c", Open(Opening::Claim), "claim", "check a claim by its ticket's ID")
        .key("e", Open(Opening::ByEye), "", "award a prize to a ticket checked by eye")
        .key("x", Open(Opening::Withdraw), "", "withdraw the last award")
        .key("a", GameAction::Auto, start_or_pause, "start or pause auto-calling")
        .keys("+ -", paces, hint(auto.is_running(), "pace"), "auto-call faster or slower")
        .keys("Tab", [(Tab, Turn), (BackTab, Turn)], other_page, "turn between the board and the tickets")
        .key("u", TakeBack, undo, "take back the last ball, and any award that rested on it")
        .key(
            "m",
            Open(Opening::Hand),
            hint(is_on, "by hand"),
            "enter a ball from a real cage, or just type it",
        )
        .key(
            "n",
            NewGame,
            if is_on { "new" } else { "new game" },
            "start the next game; this one's record is kept",
        )
        .key("l", Open(Opening::Latecomers), "latecomers", "put more strips in play, for latecomers")
        .key("h", Nicknames, "", "hide or show the nicknames")
        .when(tickets.is_some(), |keys| keys.and(Move::keymap().map(GameAction::Move)))
        .otherwise(|key| key.digit().map(GameAction::Digit))
}
