//! The hall's keys, while no dialog is open.

use crossterm::event::KeyCode::{BackTab, Char, Enter, PageDown, Right, Tab};

use super::action::{Action, Opening};
use super::tickets::TicketsPage;
use crate::hall::events::GameEvent;
use crate::hall::night::Stage;
use crate::hall::state::HallState;
use crate::tickets::HallRules;
use crate::tui::dialog::Dialog;
use crate::tui::keys::{Keymap, Mode};
use crate::tui::views::auto::Auto;
use crate::tui::views::strip_keys::Move;

/// Builds the keymap. The hint bar cannot hold every key, so only those that matter now have a hint.
#[rustfmt::skip]
pub fn keymap(state: &HallState, auto: &Auto, tickets: Option<&TicketsPage>) -> Keymap<Action> {
    if state.stage().is_a_break() {
        return in_a_break(state).and(leaving(state));
    }
    let game = state.game();
    let has_winners = tickets.is_some_and(|page| page.winners().is_some());
    let (is_on, uses_a_cage) = (!game.is_over(), state.uses_a_cage());
    // Enter also confirms a typed ball or an award. After either, another Enter is probably a slip.
    let enter_draws = !uses_a_cage && !game.may_be_shared();
    let by_hand = || {
        Keymap::new().key(
            "m",
            Action::Open(Opening::BallOrTicket),
            hint(is_on, "enter a ball"),
            "enter a ball from a real cage, or just type it",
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
            keys.key("w", Action::AwardWinners, "award", "award the prize to the winners")
        })
        .when(!is_on, |keys| keys.and(next(true)))
        .when(uses_a_cage, |keys| keys.and(by_hand()))
        .keys(
            "Space",
            draws.into_iter().chain(clicks.clone()),
            hint(is_on && !uses_a_cage, "draw"),
            "draw a ball, as do Enter, and PgDn and → on the board",
        )
        .key("c", Action::Open(Opening::Ticket), "claim", "check a claim by its ID, its book, or its player's name")
        .key("e", Action::Open(Opening::ReadBack), "", "check a bought ticket by its numbers, or award by eye")
        .key("t", Action::Open(Opening::Name), hint(game.may_be_shared(), "name"), "name any winner")
        .key("x", Action::Open(Opening::Withdraw), "", "withdraw the last award")
        .key(
            "a",
            Action::Auto,
            if auto.is_running() {
                "pause"
            } else {
                hint(is_on && !uses_a_cage, "auto")
            },
            "start or pause auto-calling",
        )
        .keys("+ -", paces, hint(auto.is_running(), "pace"), "auto-call faster or slower")
        .keys("Tab", turns, if tickets.is_some() { "board" } else { "tickets" }, "turn between the board and the tickets")
        .key("u", Action::TakeBack, hint(!game.calls().is_empty(), "undo"), "take back the last ball, and any award that rested on it")
        .key("f", Action::Open(Opening::Correction), hint(uses_a_cage, "fix"), "fix the calls: change, insert or remove a ball")
        .when(!uses_a_cage, |keys| keys.and(by_hand()))
        .key("r", Action::SayAgain, "", "say the last call again")
        .when(is_on, |keys| keys.and(next(state.night().is_none())))
        .and(setting_up(state, !game.has_begun()))
        .key("h", Action::Nicknames, "", "hide or show the nicknames")
        .and(match game.rules() {
            HallRules::Ninety => Keymap::new(),
            // A letter of BINGO starts a typed ball. N must be a capital, as n starts the next game.
            HallRules::SeventyFive => Keymap::new()
                .key(
                    "s",
                    Action::Play(GameEvent::SkipColumns(!game.skips_columns())),
                    "",
                    "skip the columns that no prize needs, or stop that",
                )
                .unlisted(
                    ['b', 'i', 'N', 'g', 'o']
                        .map(|letter| (Char(letter), ball_or_ticket(letter.into()))),
                ),
        })
        .key("v", Action::Open(Opening::Calls), "", "view every call so far, in order")
        .when(tickets.is_some(), |keys| {
            keys.and(Move::keymap().map(Action::Move))
        })
        .and(leaving(state))
        .guard([Char(' '), Enter, Char('u'), Char('w'), Char('r')])
        .guard(clicks.map(|(key, _)| key))
        // If digits were ignored, the Enter that follows them would draw a ball.
        .otherwise(|key| key.digit().map(|digit| ball_or_ticket(digit.into())))
        .on_paste(ball_or_ticket)
}

/// The keys for a `question` that a stray key may have raised. Any key but `y` closes it, and a
/// digit also opens the prompt for a ball, so that the digit is not lost.
pub fn in_doubt(question: &Dialog<Action>) -> Keymap<Action> {
    let keys = question.keymap().map(Action::Dialog).mode(Mode::Locked);
    // `y` is guarded so that a pasted word such as "Guy" cannot both raise the question and answer it.
    keys.guard([Char('y')])
        .otherwise(|key| {
            Some(
                key.digit()
                    .map_or(Action::Close, |digit| ball_or_ticket(digit.into())),
            )
        })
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
            "t",
            Action::Open(Opening::Name),
            hint(!state.wins().is_empty(), "names"),
            "name any winner",
        )
        .and(setting_up(state, true))
        .unlisted(draws)
}

#[rustfmt::skip]
fn next_game(state: &HallState, is_hinted: bool) -> Keymap<Action> {
    match state {
        HallState::Game(_) => Keymap::new().key("n", Action::Next, "new game", "start the next game; this one's record is kept"),
        HallState::Night(_) => Keymap::new()
            .key("n", Action::Next, hint(is_hinted, "next"), "go on to the next game, or the interval")
            .guard([Char('n')]),
    }
}

#[rustfmt::skip]
fn setting_up(state: &HallState, is_hinted: bool) -> Keymap<Action> {
    let has_books = state.night().is_none_or(|night| night.check_has_books().is_ok());
    let words = if state.stage() == Stage::Welcome { "books sold" } else { "latecomers" };
    let keys = Keymap::new().key("l", Action::Open(Opening::Latecomers), hint(has_books, words), "let latecomers in, or say which are sold");
    keys.when(state.night().is_some(), |keys| {
        keys.key(
            "p",
            Action::Open(Opening::Prizes),
            hint(is_hinted && state.stage() != Stage::Results, "prizes"),
            "change this game's prizes, before its first ball",
        )
        .key("j", Action::Open(Opening::Game), hint(is_hinted, "go to a game"), "jump to any game, or play one again")
        .key("k", Action::Colours, "", "name the colour of each game's page, or stop that")
    })
}

const fn hint(is_shown: bool, hint: &'static str) -> &'static str {
    if is_shown { hint } else { "" }
}

fn ball_or_ticket(text: String) -> Action {
    Action::Type(Opening::BallOrTicket, text)
}
