//! The parts of a hall's pages that are the same for everyone.

use bingo::Rules;
use maud::{Markup, html};

use crate::party::views::{Break, Message, SharedView};
use crate::tickets::Face;

/// The newest ball.
pub fn ball(view: &SharedView) -> Markup {
    let last = view.calls.last().copied();
    html! {
        div.ball id={ "ball-" (last.unwrap_or(0)) } aria-hidden="true" {
            @if let Some(ball) = last {
                @if let Some(letter) = view.rules.letter(ball) { small { (letter) } }
                (ball)
            }
        }
    }
}

/// The few calls before the newest, and how many balls are out.
pub fn earlier_calls(view: &SharedView) -> Markup {
    const EARLIER: usize = 5;
    html! {
        div.earlier {
            ol aria-label="The calls before" {
                @for ball in view.calls.iter().rev().skip(1).take(EARLIER) { li { (ball) } }
            }
            p.faint { (view.calls.len()) " of " (view.rules.last_ball()) }
        }
    }
}

/// A place for every ball. One that has not been called is blank, unless it `shows_uncalled`.
pub fn all_balls(view: &SharedView, shows_uncalled: bool) -> Markup {
    let has_letters = view.rules.letter(1).is_some();
    html! {
        div.board.lettered[has_letters] role="group" aria-label="Called so far" {
            @for ball in view.rules.balls() {
                @if let Some(letter) = view.rules.letter(ball).filter(|_| ball % 15 == 1) { em { (letter) } }
                @if view.calls.contains(&ball) {
                    b class=[(view.calls.last() == Some(&ball)).then_some("newest")] { (ball) }
                } @else if shows_uncalled {
                    i aria-hidden="true" { (ball) }
                } @else {
                    i {}
                }
            }
        }
    }
}

pub fn prizes(view: &SharedView) -> Markup {
    html! {
        ul #prizes aria-label="Playing for" {
            @for prize in &view.prizes {
                li {
                    span { (prize.words) @if let Some(placing) = &prize.placing { " " small { (placing) } } }
                    @for rows in &prize.patterns { (pattern(rows)) }
                }
            }
            @if let Some(rest) = &view.rest { li { span { (rest.heading) ". " (rest.words) } } }
        }
    }
}

pub fn messages<'a>(messages: impl Iterator<Item = &'a Message>) -> Markup {
    html! {
        @for message in messages {
            @match message {
                Message::Plain(words) => p.faint { (words) },
                Message::Good(words) => p.good { (words) },
                Message::Bad(words) => p.refusal { (words) },
                Message::Alert(words) => p.alert { (words) },
            }
        }
    }
}

/// The winners so far, under the reader's own `winnings`.
pub fn resting(rest: &Break, winnings: Option<&str>) -> Markup {
    html! {
        section #rest role="status" {
            h1 { (rest.heading) }
            p { (rest.words) }
            @if let Some(winnings) = winnings { p.alert { (winnings) } }
            dl { @for (prize, names) in &rest.winners { dt { (prize) } dd { (names) } } }
        }
    }
}

/// A ticket in rows, with each of its numbers as `cell` draws it.
pub fn grid(face: &Face, cell: impl Fn(u8) -> Markup) -> Markup {
    let is_a_card = matches!(face, Face::Card(_));
    html! {
        div.ticket role="table" {
            @if is_a_card {
                div role="row" { @for letter in Rules::LETTERS { b role="columnheader" { (letter) } } }
            }
            @for row in face.rows() {
                div role="row" {
                    @for &number in row {
                        @if number != 0 {
                            span role="cell" { (cell(number)) }
                        } @else if is_a_card {
                            i role="cell" aria-label="free" { "★" }
                        } @else {
                            i aria-hidden="true" {}
                        }
                    }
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
        svg viewBox={ "0 0 " (width) " " (height) } aria-hidden="true" {
            path.spare d=(squares(".")) {}
            path.maybe d=(squares("o*")) {}
            path d=(squares("x")) {}
        }
    }
}
