//! A guest's page at a hall's party, drawn from just what that guest may see.

use maud::{Markup, html};

use super::hall::{all_balls, ball, earlier_calls, grid, messages, prizes, resting};
use super::{celebration, logo, message, name_form};
use crate::net::socket;
use crate::party::GuestAction;
use crate::party::views::{GuestView, PhoneView, SharedView};
use crate::tickets::{Face, HallRules};

pub fn read_tap(tap: socket::Tap) -> Option<GuestAction> {
    Some(match tap.value.as_str() {
        "join" => GuestAction::Join(tap.text),
        "name" => GuestAction::EditName(true),
        "keep-name" => GuestAction::EditName(false),
        "rename" => GuestAction::Rename(tap.text),
        "ask" => GuestAction::AskBack,
        "help" => GuestAction::Help(true),
        "no-help" => GuestAction::Help(false),
        "bingo" => GuestAction::Bingo,
        number => GuestAction::Mark(number.parse().ok()?),
    })
}

/// The calls and the prizes. Every guest's page has the same, so they are drawn once.
pub fn common(board: &SharedView) -> Markup {
    html! { (calls(board)) (prizes(board)) }
}

pub fn page(board: &SharedView, common: &Markup, view: &PhoneView) -> Markup {
    match view {
        PhoneView::Playing(hand) => guest_page(board, common, hand),
        PhoneView::Entrance { refusal, taken } => {
            entrance(&board.night, refusal.as_deref(), taken.as_deref())
        }
        PhoneView::WaitingForHost(code) => message(&format!(
            "The host is being asked for your tickets. Show them this number: {code}"
        )),
        PhoneView::Renaming(name, refusal) => html! {
            div #entrance {
                (name_form("Your wins go with your name.", name, refusal.as_deref(), "rename", "Save"))
                button data-tap="keep-name" { "Cancel" }
            }
        },
    }
}

/// The page for someone who has no tickets yet. They may ask for those of a name that is `taken`.
fn entrance(title: &str, refusal: Option<&str>, taken: Option<&str>) -> Markup {
    let invited = match title {
        "" => "You are invited to play.".to_owned(),
        title => format!("You are invited to {title}."),
    };
    html! {
        div #entrance {
            (name_form(&invited, "", refusal, "join", "Join"))
            @if let Some(name) = taken { button data-tap="ask" { "I am " bdi { (name) } } }
        }
    }
}

fn guest_page(board: &SharedView, common: &Markup, hand: &GuestView) -> Markup {
    let rest = board.rest.as_ref();
    let is_resting = hand.tickets.is_empty() || rest.is_some_and(|rest| !rest.takes_ties);
    html! {
        div #hall.playing[!is_resting] data-buzz=[&hand.won] {
            header {
                (logo())
                span.faint { (board.title) }
                button #me data-tap="name" aria-label={ (hand.name) ", change name" } { bdi { (hand.name) } }
            }
            @match rest {
                Some(rest) if is_resting => (resting(rest, hand.winnings.as_deref())),
                _ => { (common) (playing(board, hand)) }
            }
        }
    }
}

fn playing(board: &SharedView, hand: &GuestView) -> Markup {
    html! {
        div #tickets .cards[board.rules == HallRules::SeventyFive] {
            @for (number, (face, is_one_away)) in (1..).zip(hand.tickets.iter().zip(&hand.is_one_away)) {
                (ticket(number, face, *is_one_away, hand))
            }
        }
        div #notes role="status" {
            (messages(hand.notes.iter().chain(&board.news)))
            @if let Some(winnings) = &hand.winnings { p.good { (winnings) } }
        }
        footer {
            button role="switch" aria-checked=(hand.is_helped) data-tap=(if hand.is_helped { "no-help" } else { "help" }) {
                "Mark for me"
            }
            // A button that is really disabled would lose the focus.
            button.main data-tap="bingo" aria-disabled=[(!hand.may_claim).then_some("true")] { "Bingo!" }
        }
        @if let Some(won) = &hand.won { (celebration(&won.replace(' ', "-"), won)) }
    }
}

fn calls(board: &SharedView) -> Markup {
    let rules = board.rules;
    html! {
        section #calls {
            details {
                summary aria-label="All the calls" { (ball(board)) }
                (all_balls(board, false))
            }
            div {
                p #called aria-live="assertive" aria-atomic="true" {
                    @match board.calls.last() {
                        Some(&ball) => {
                            span.spoken[board.nickname.is_some()] { (rules.call(ball)) " " }
                            (board.nickname.as_deref().unwrap_or_default())
                        }
                        None => "Eyes down!",
                    }
                }
                (earlier_calls(board))
            }
        }
    }
}

fn ticket(number: usize, face: &Face, is_one_away: bool, hand: &GuestView) -> Markup {
    let is_a_card = matches!(face, Face::Card(_));
    let cell = |number: u8| {
        let is_marked = hand.marks.contains(number);
        let is_missed = !is_marked && hand.missed.contains(number);
        html! { button class=[is_missed.then_some("missed")] aria-pressed=(is_marked) data-tap=(number) { (number) } }
    };
    html! {
        div.holder.near[is_one_away] role="group" aria-label={ (if is_a_card { "Card " } else { "Ticket " }) (number) } {
            (grid(face, cell))
            @if is_one_away { p { "1 to go" } }
        }
    }
}
