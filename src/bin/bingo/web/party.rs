//! A guest's page at a hall's party, drawn from just what that guest may see.

use bingo::{NumberSet, Rules};
use maud::{Markup, html};

use super::{logo, name_form};
use crate::net::socket;
use crate::tickets::{Face, HallRules};

/// What a guest can do on the page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GuestAction {
    Join(String),
    /// Ask the host for the tickets of the guest whose name was found to be taken.
    AskBack,
    Mark(u8),
    /// Have the tickets marked, or stop that.
    Help(bool),
    Bingo,
}

impl GuestAction {
    pub fn read(tap: socket::Tap) -> Option<Self> {
        Some(match tap.value.as_str() {
            "join" => Self::Join(tap.text),
            "ask" => Self::AskBack,
            "help" => Self::Help(true),
            "no-help" => Self::Help(false),
            "bingo" => Self::Bingo,
            number => Self::Mark(number.parse().ok()?),
        })
    }
}

/// What every guest sees alike.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SharedView {
    pub title: String,
    pub rules: HallRules,
    pub calls: Vec<u8>,
    pub nickname: Option<String>,
    pub prizes: Vec<PrizeView>,
    /// Who has just claimed or won, and any correction.
    pub news: Vec<Message>,
    /// In an interval, and once a game or the night is over.
    pub rest: Option<Break>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrizeView {
    pub words: String,
    /// Some of its ways to win, as [`Target::drawing`](crate::prizes::target::Target::drawing) gives them.
    pub patterns: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Break {
    pub heading: String,
    pub words: String,
    /// Each prize, and who won it.
    pub winners: Vec<(String, String)>,
    /// Whether the last prize can still be shared, so that the tickets stay in sight.
    pub takes_ties: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Plain(String),
    Good(String),
    Bad(String),
    Alert(String),
}

/// What only one guest sees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuestView {
    pub name: String,
    pub tickets: Vec<Face>,
    pub marks: NumberSet,
    pub missed: NumberSet,
    pub is_helped: bool,
    pub may_claim: bool,
    pub notes: Vec<Message>,
}

/// The page for someone who has no tickets yet. They may ask for those of a name that is `taken`.
pub fn entrance(title: &str, refusal: Option<&str>, taken: Option<&str>) -> Markup {
    let invited = match title {
        "" => "You are invited to play.".to_owned(),
        title => format!("You are invited to {title}."),
    };
    html! {
        div #entrance {
            (name_form(&invited, refusal, "join"))
            @if let Some(name) = taken { button data-tap="ask" { "I am " bdi { (name) } } }
        }
    }
}

pub fn page(board: &SharedView, hand: &GuestView) -> Markup {
    let rest = board.rest.as_ref();
    let is_resting = hand.tickets.is_empty() || rest.is_some_and(|rest| !rest.takes_ties);
    html! {
        div #hall {
            header { (logo()) span.faint { (board.title) } bdi { (hand.name) } }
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
