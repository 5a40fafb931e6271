//! The hall's keys, while no dialog is open.

use crossterm::event::KeyCode::{BackTab, Char, Enter, PageDown, Right, Tab};

use super::action::{Action, Opening};
use super::tickets::TicketsPage;
use crate::hall::events::GameEvent;
use crate::hall::night::Stage;
use crate::hall::state::HallState;
use crate::tickets::HallRules;
use crate::timer::Timer;
use crate::tui::keys::Keymap;
use crate::tui::views::strip_keys::Move;

/// Builds the keymap. The hint bar cannot hold every key, so only those that matter now have a hint.
#[rustfmt::skip]
pub fn keymap(state: &HallState, auto: &Timer, tickets: Option<&TicketsPage>, party: Keymap<Action>) -> Keymap<Action> {
    if state.stage().is_a_break() {
        return in_a_break(state).and(party).and(leaving(state));
    }
    let game = state.game();
    let has_winners = tickets.is_some_and(|page| page.winners().is_some());
    let (is_on, uses_a_cage) = (!game.is_over(), state.uses_a_cage());
    // Enter also confirms a typed ball or an award. After either, another Enter is probably a slip.
    let enter_draws = !uses_a_cage && !game.may_be_shared();
    let by_hand = || {
        Keymap::new().keys(
            "0-9",
            [],
            hint(is_on, "enter a ball"),
            "type a ball from a real cage, a ticket's ID or a player's name",
        )
    };
    // A presenter's clicker sends PageDown or Right. These draw, except on the page of tickets.
    let clicks = [(PageDown, Action::Draw), (Right, Action::Draw)]
        .into_iter()
        .filter(|_| tickets.is_none());
    let draws = [
        (Char(' '), Action::Draw),
        (
            Enter,
            if enter_draws {
                Action::Draw
            } else {
                Action::PointAtSpace
            },
        ),
    ];
    let paces = [
        (Char('+'), Action::Faster),
        (Char('='), Action::Faster),
        (Char('-'), Action::Slower),
    ];
    let turns = [(Tab, Action::TurnPage), (BackTab, Action::TurnPage)];
    let next = |hint| next_game(state, hint);
    Keymap::new()
        .when(has_winners, |keys| {
            keys.key("w", Action::AskToAward, "award", "award the prize to the winners")
        })
        .when(!is_on, |keys| keys.and(next(true)))
        .when(uses_a_cage, |keys| keys.and(by_hand()))
        .keys(
            "Space",
            draws.into_iter().chain(clicks.clone()),
            hint(is_on && !uses_a_cage, "draw"),
            "draw a ball, as do Enter, and PgDn and → on the board",
        )
        .key("c", Action::Open(Opening::Ticket), "claim", "check a claim by its book's number, its ID or its player's name")
        .key("e", Action::Open(Opening::ReadBack), "", "check a bought ticket by its numbers, or award by eye")
        .key("@", Action::Open(Opening::Name), hint(game.may_be_shared(), "name"), "name any winner")
        .key("x", Action::Open(Opening::Withdraw), "", "withdraw the last award")
        .key(
            "a",
            Action::AskToAuto,
            if auto.is_running() {
                "pause"
            } else {
                hint(is_on && !uses_a_cage, "auto")
            },
            "start or pause auto-calling",
        )
        .keys("+ -", paces, hint(auto.is_running(), "pace"), "auto-call faster or slower")
        .keys("Tab", turns, if tickets.is_some() { "board" } else { "tickets" }, "turn between the board and the tickets")
        .and(party)
        .key("u", Action::TakeBack, hint(!game.calls().is_empty(), "undo"), "take back the last ball, and any award that rested on it")
        .key("f", Action::Open(Opening::Correction), hint(uses_a_cage, "fix"), "fix the calls: change, insert or remove a ball")
        .when(!uses_a_cage, |keys| keys.and(by_hand()))
        .key("r", offer("Say the last call again?", Action::SayAgain), "", "say the last call again")
        .when(is_on, |keys| keys.and(next(state.night().is_none())))
        .and(setting_up(state, !game.has_begun()))
        .key("h", offer("Hide or show the nicknames?", Action::Nicknames), "", "hide or show the nicknames")
        .when(game.rules() == HallRules::SeventyFive, |keys| {
            let question = if game.skips_columns() { "Draw from every column again?" } else { "Skip the columns that no prize needs?" };
            let skip = Action::Play(GameEvent::SkipColumns(!game.skips_columns()));
            keys.key("s", offer(question, skip), "", "skip the columns that no prize needs, or stop that")
        })
        .key("v", Action::Open(Opening::Calls), "", "view every call so far, in order")
        .when(tickets.is_some(), |keys| {
            keys.and(Move::keymap().map(Action::Move))
        })
        .and(leaving(state))
        .guard([Char(' '), Enter])
        .guard(clicks.map(|(key, _)| key))
        .on_paste(ball_or_ticket)
}

/// Takes Esc over while play is under way, or a night's room waits for it. On the home screen, the next ball's digits would open other views.
#[rustfmt::skip]
fn leaving(state: &HallState) -> Keymap<Action> {
    let is_awaited = state.night().is_some() && !state.has_begun();
    Keymap::new().when(state.is_under_way() || is_awaited, |keys| {
        keys.key("Esc", Action::Leave, "menu", "go to the home screen, after asking; nothing is lost")
    })
}

fn in_a_break(state: &HallState) -> Keymap<Action> {
    let draws = [Char(' '), Enter, PageDown, Right].map(|key| (key, Action::PointAhead));
    next_game(state, state.stage() != Stage::Results)
        .key(
            "@",
            Action::Open(Opening::Name),
            hint(!state.wins().is_empty(), "names"),
            "name any winner",
        )
        .and(setting_up(state, true))
        .unlisted(draws)
}

#[rustfmt::skip]
pub fn next_game(state: &HallState, is_hinted: bool) -> Keymap<Action> {
    match state {
        HallState::Game(_) => Keymap::new().key("n", Action::Next, "new game", "start the next game; this one's record is kept"),
        HallState::Night(_) => Keymap::new()
            .key("n", Action::Next, hint(is_hinted, "next"), "go on to the next game, or the interval"),
    }
}

#[rustfmt::skip]
fn setting_up(state: &HallState, is_hinted: bool) -> Keymap<Action> {
    let has_books = state.night().is_none_or(|night| night.check_has_books().is_ok());
    let words = if state.stage() == Stage::Welcome { "books sold" } else { "latecomers" };
    let keys = Keymap::new().key("l", Action::Open(Opening::Latecomers), hint(has_books, words), "let latecomers in, or say which are sold");
    keys.when(state.night().is_some(), |keys| {
        keys.key(
            "$",
            Action::Open(Opening::Prizes),
            hint(is_hinted && state.stage() != Stage::Results, "prizes"),
            "change this game's prizes, or after its first ball their worth",
        )
        .key("j", Action::Open(Opening::Game), hint(is_hinted, "go to a game"), "jump to any game, or play one again")
        .key("k", offer("Start or stop naming the colour of each page?", Action::Colours), "", "name the colour of each game's page, or stop that")
    })
}

const fn hint(is_shown: bool, hint: &'static str) -> &'static str {
    if is_shown { hint } else { "" }
}

pub fn offer(question: &'static str, action: Action) -> Action {
    Action::Offer(question, Box::new(action))
}

pub fn ball_or_ticket(text: String) -> Action {
    Action::Type(Opening::BallOrTicket, text)
}
