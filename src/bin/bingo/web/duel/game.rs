//! A game under way or just over: the ball, both cards, what is going on, and what can be done.

use std::time::Instant;

use maud::{Markup, html};

use super::form::FormTap;
use super::{DuelTap, agree, button, card, main_button};
use crate::duel::moves::Move;
use crate::duel::name::{Name, SHORT};
use crate::duel::options::GUEST;
use crate::duel::round::{Play, Round};
use crate::duel::seat::Seat;
use crate::duel::table::{Stage, Table};
use crate::duel::told::result::{Fate, match_line, reasons, result_line, verdict};
use crate::duel::told::{about_ball, call, how_near, what_it_adds, whose_turn};
use crate::text::joined;
use crate::web::celebration;

/// What a screen reader says whenever it changes.
pub fn spoken(table: &Table, round: &Round) -> String {
    let ball = round.shown_ball().map(|ball| {
        format!(
            "{}. {}",
            call(round.rules(), ball),
            about_ball(round, ball, &table.names).0
        )
    });
    let state = match round.turn() {
        _ if round.is_over() => Some(verdict(table, round, SHORT).1),
        turn => turn.map(|seat| whose_turn(table, seat, SHORT)),
    };
    joined(ball.into_iter().chain(state), ". ")
}

/// `news` is what the other player has done since the game ended.
pub fn body(table: &Table, round: &Round, news: &str, now: Instant) -> Markup {
    let (other, open) = (GUEST.other(), round.open_moves(GUEST, now));
    let names = table.short_names();
    let (fate, headline) = match round.is_over() {
        true => verdict(table, round, SHORT),
        false => (Fate::NoWinner, headline(table, round, now)),
    };
    let ball = round.shown_ball();
    let earlier = Vec::from_iter(
        round
            .balls()
            .iter()
            .take_while(|&&called| Some(called) != ball),
    );
    let near = |seat: Seat| how_near(round, seat).unwrap_or_default();
    let buzz = match fate {
        Fate::Won => Some("won".to_owned()),
        _ => (round.turn() == Some(GUEST)).then(|| format!("turn {}", round.draws())),
    };
    html! {
        section #game.lost[fate == Fate::Lost] data-buzz=[buzz] {
            div.call {
                @match ball {
                    Some(ball) => div.ball id={ "ball-" (ball) } {
                        @if let Some(letter) = round.rules().letter(ball) { small { (letter) } }
                        (ball)
                    },
                    None => div.ball.faint aria-hidden="true" { "·" },
                }
                div.news {
                    h1.good[fate == Fate::Won].turn[round.turn() == Some(GUEST)] { (headline) }
                    @if let Some(ball) = ball {
                        p { (caption(round, ball, &names)) }
                        p.faint.earlier aria-label="Earlier balls" { (joined(earlier.iter().rev(), " ")) }
                    }
                }
            }
            div.rival.one {
                (card::in_play(table, round, other, &[]))
                p { b { (names[other]) } " " (near(other)) }
            }
            div.own {
                (card::in_play(table, round, GUEST, &open))
                p { b { (names[GUEST]) } " " (near(GUEST)) }
            }
            div.foot { @if round.is_over() { (result(table, round, news)) } @else { (moves(table, round, &open)) } }
            @if fate == Fate::Won { (celebration("won", &result_line(round, &names))) }
        }
    }
}

/// The ball is named, so that this does not read as the end of the headline above it.
fn caption(round: &Round, ball: u8, names: &[Name; 2]) -> String {
    match about_ball(round, ball, names).0 {
        words if words.is_empty() => words,
        words => format!("{ball}: {words}"),
    }
}

/// What matters most just now, in a word or two.
fn headline(table: &Table, round: &Round, now: Instant) -> String {
    match round.play() {
        Play::Race(race) => match (race.clock.countdown(now), race.frozen_for(GUEST, now)) {
            (Some(count), _) => format!("Starting in {count}"),
            _ if round.is_hidden() => "Paused".to_owned(),
            _ if round.is_paused() => "Eyes down!".to_owned(),
            (_, Some(number)) => format!("Frozen: {number} is not called"),
            _ => "Mark your card".to_owned(),
        },
        Play::Classic(_) | Play::Pick(_) | Play::FiveLines(_) => match round.turn() {
            Some(seat) => whose_turn(table, seat, SHORT),
            None if round.draws() == 0 => "Eyes down!".to_owned(),
            None => format!("Draw {}", round.draws()),
        },
    }
}

/// The moves that no cell stands for, with any word on how to play. The buttons are at the very foot.
fn moves(table: &Table, round: &Round, open: &[Move]) -> Markup {
    let names = table.short_names();
    let (is_away, play) = (table.is_away[GUEST.other()], |made: &Move| {
        DuelTap::Play(made.clone())
    });
    let advice = match round.play() {
        _ if is_away => format!("{} is away from the table.", names[GUEST.other()]),
        // A racer may mark a number at any time after its call, and a phone may have slept through some.
        Play::Classic(_) | Play::Race(_) if !round.balls().is_empty() => {
            format!("Called: {}", round.called())
        }
        Play::Classic(_) => "Either of you may draw.".to_owned(),
        Play::Pick(_) => String::new(),
        Play::Race(_) => {
            "Tap each number that is called. A wrong mark freezes you for 2 s.".to_owned()
        }
        Play::FiveLines(_) => {
            "On your turn, tap a number to call it for both cards. Five whole lines win.".to_owned()
        }
    };
    html! {
        @match round.offer() {
            Some(offer) if !is_away => div #offer {
                @for ball in offer.balls() {
                    @let made = Move::Call { ball, seen: round.draws() };
                    @let winners = Seat::BOTH.map(|seat| round.needs(seat).contains(ball));
                    div {
                        button.main type="button" aria-disabled=[(!open.contains(&made)).then_some("true")] data-tap=(play(&made).value()) { (ball) }
                        p {
                            @match Seat::only(winners) {
                                Some(seat) => b { "wins for " (names[seat]) },
                                None if winners == [true; 2] => b { "wins for both" },
                                None => (what_it_adds(round, ball, &names)),
                            }
                        }
                    }
                }
            },
            _ => p.faint { (advice) },
        }
        div.actions {
            @for made in open {
                @match made {
                    Move::Draw { .. } => (main_button("Draw", &play(made))),
                    Move::GoOn if !is_away => (main_button(if round.draws() == 0 { "Start" } else { "Go on" }, &play(made))),
                    Move::Pause => (button("Pause", &play(made))),
                    _ => {},
                }
            }
        }
    }
}

/// The words take the place of the buttons of play, so a finger that is still drawing starts no game.
fn result(table: &Table, round: &Round, news: &str) -> Markup {
    let names = table.short_names();
    let of_the_match = table
        .options
        .first_to
        .filter(|_| table.match_winner().is_some());
    html! {
        @if table.stages[GUEST] != Stage::Ready {
            div #again.actions {
                @if let Some(card) = table.cards[GUEST] { (button("Same card", &agree(Move::Ready(card), table))) }
                (button("Edit", &DuelTap::Form(FormTap::Open)))
                (main_button("Deal", &agree(Move::Deal, table)))
            }
        }
        p #result role="status" {
            @if !news.is_empty() { b { (news) } " " }
            @if let Some(first_to) = of_the_match { b { (match_line(&table.score, first_to, &names)) "! " } }
            (result_line(round, &names)) ". "
            span.faint { (reasons(round, &names).first().filter(|_| of_the_match.is_none()).cloned().unwrap_or_default()) }
        }
    }
}
