//! A guest's page at a hall's party, drawn from just what that guest may see.

use bingo::Rules;
use maud::{Markup, html};

use super::{logo, message, name_form};
use crate::net::socket;
use crate::party::GuestAction;
use crate::party::views::{Break, GuestView, Message, PhoneView, SharedView};
use crate::tickets::{Face, HallRules};

pub fn read_tap(tap: socket::Tap) -> Option<GuestAction> {
    Some(match tap.value.as_str() {
        "join" => GuestAction::Join(tap.text),
        "name" => GuestAction::EditName,
        "rename" => GuestAction::Rename(tap.text),
        "ask" => GuestAction::AskBack,
        "help" => GuestAction::Help(true),
        "no-help" => GuestAction::Help(false),
        "bingo" => GuestAction::Bingo,
        number => GuestAction::Mark(number.parse().ok()?),
    })
}

pub fn page(board: &SharedView, view: &PhoneView) -> Markup {
    match view {
        PhoneView::Playing(hand) => guest_page(board, hand),
        PhoneView::Entrance { refusal, taken } => {
            entrance(&board.night, refusal.as_deref(), taken.as_deref())
        }
        PhoneView::WaitingForHost(code) => message(&format!(
            "The host is being asked for your tickets. Show them this number: {code}"
        )),
        PhoneView::Renaming(name, refusal) => name_form(
            "Your wins go with your name.",
            name,
            refusal.as_deref(),
            "rename",
            "Save",
        ),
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

fn guest_page(board: &SharedView, hand: &GuestView) -> Markup {
    let rest = board.rest.as_ref();
    let is_resting = hand.tickets.is_empty() || rest.is_some_and(|rest| !rest.takes_ties);
    html! {
        div #hall {
            header { (logo()) span.faint { (board.title) } button #me data-tap="name" aria-label={ (hand.name) ", change name" } { bdi { (hand.name) } } }
            @match rest {
                Some(rest) if is_resting => (resting(rest)),
                _ => (playing(board, hand)),
            }
        }
    }
}

fn resting(rest: &Break) -> Markup {
    html! {
        section #rest role="status" {
            h1 { (rest.heading) }
            p { (rest.words) }
            dl { @for (prize, names) in &rest.winners { dt { (prize) } dd { (names) } } }
        }
    }
}

fn playing(board: &SharedView, hand: &GuestView) -> Markup {
    html! {
        (calls(board))
        ul #prizes aria-label="Playing for" {
            @for prize in &board.prizes {
                li { span { (prize.words) } @for rows in &prize.patterns { (pattern(rows)) } }
            }
            @if let Some(rest) = &board.rest { li { span { (rest.heading) ". " (rest.words) } } }
        }
        div #tickets .cards[board.rules == HallRules::SeventyFive] {
            @for (number, face) in (1..).zip(&hand.tickets) { (ticket(number, face, hand)) }
        }
        div #notes role="status" {
            @for note in hand.notes.iter().chain(&board.news) {
                @match note {
                    Message::Plain(words) => p.faint { (words) },
                    Message::Good(words) => p.good { (words) },
                    Message::Bad(words) => p.refusal { (words) },
                    Message::Alert(words) => p.alert { (words) },
                }
            }
        }
        footer {
            button role="switch" aria-checked=(hand.is_helped) data-tap=(if hand.is_helped { "no-help" } else { "help" }) {
                "Mark for me"
            }
            button.main data-tap="bingo" disabled[!hand.may_claim] { "Bingo!" }
        }
    }
}

fn calls(board: &SharedView) -> Markup {
    const EARLIER: usize = 5;
    let rules = board.rules;
    let last = board.calls.last().copied();
    html! {
        section #calls {
            div.ball id={ "ball-" (last.unwrap_or(0)) } aria-hidden="true" {
                @if let Some(ball) = last {
                    @if let Some(letter) = rules.letter(ball) { small { (letter) } }
                    (ball)
                }
            }
            div {
                p #called aria-live="assertive" aria-atomic="true" {
                    @match last {
                        Some(ball) => {
                            span.spoken[board.nickname.is_some()] { (rules.call(ball)) " " }
                            (board.nickname.as_deref().unwrap_or_default())
                        }
                        None => "Eyes down!",
                    }
                }
                ol aria-label="The calls before" {
                    @for ball in board.calls.iter().rev().skip(1).take(EARLIER) { li { (ball) } }
                }
            }
            p.faint { (board.calls.len()) " of " (rules.last_ball()) }
        }
    }
}

fn ticket(number: usize, face: &Face, hand: &GuestView) -> Markup {
    let is_a_card = matches!(face, Face::Card(_));
    html! {
        div.ticket role="group" aria-label={ (if is_a_card { "Card " } else { "Ticket " }) (number) } {
            @if is_a_card { @for letter in Rules::LETTERS { b aria-hidden="true" { (letter) } } }
            @for &number in face.rows().flatten() {
                @if number == 0 {
                    i aria-hidden="true" { @if is_a_card { "★" } }
                } @else {
                    @let is_marked = hand.marks.contains(number);
                    @let is_missed = !is_marked && hand.missed.contains(number);
                    button class=[is_missed.then_some("missed")] aria-pressed=(is_marked) data-tap=(number) { (number) }
                }
            }
        }
    }
}

/// A small picture of one way to win.
fn pattern(rows: &[String]) -> Markup {
    let squares = |signs: &str| -> String {
        let cells = (0..).zip(rows).flat_map(|(y, row)| {
            let wanted = (0..)
                .zip(row.chars())
                .filter(|&(_, sign)| signs.contains(sign));
            wanted.map(move |(x, _): (u8, char)| format!("M{} {}h4v4h-4z", 5 * x, 5 * y))
        });
        cells.collect()
    };
    let (width, height) = (5 * rows.first().map_or(0, String::len), 5 * rows.len());
    html! {
        svg width=(width) height=(height) aria-hidden="true" {
            path.spare d=(squares(".")) {}
            path.maybe d=(squares("o*")) {}
            path d=(squares("x")) {}
        }
    }
}
