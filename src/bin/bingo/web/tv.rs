//! The room's screen as a page, for a TV.

use maud::{Markup, html};
use qrcode::{Color, EcLevel, QrCode};

use super::hall::{all_balls, ball, earlier_calls, grid, messages, prizes};
use super::{celebration, logo};
use crate::hall::room::Check;
use crate::hall::verdicts::Tone;
use crate::party::tv::TvView;
use crate::party::views::Break;
use crate::text::counted;

/// More winners than this could not be read from across a room.
const MOST_WINNERS: usize = 23;

pub fn page(tv: &TvView) -> Markup {
    let calls = &tv.shared.calls;
    html! {
        div #tv data-say=[&tv.spoken] data-cheer=[&tv.win] {
            header { (logo()) span { (tv.shared.night) } b { (tv.heading) } }
            @match (&tv.check, &tv.read_back, &tv.arrivals) {
                (Some(check), ..) => (claim(check, calls)),
                (_, Some(numbers), _) => (read_back(numbers, calls)),
                (.., Some(names)) => (lobby(tv, names)),
                _ => (playing(tv)),
            }
            @if let Some(win) = &tv.win { (celebration(&win.replace(' ', "-"), win)) }
        }
    }
}

fn lobby(tv: &TvView, names: &[String]) -> Markup {
    html! {
        section #lobby {
            @if let Some(link) = &tv.link { figure { (code(link)) figcaption { (link) } } }
            div {
                h1 { @if tv.shared.night.is_empty() { "Bingo tonight" } @else { (tv.shared.night) } }
                p { @if tv.link.is_some() { "Scan with your phone's camera." } @else { "We start soon." } }
                @if !names.is_empty() { p.faint { (counted(names.len(), "guest")) } }
                ul { @for name in names { li { bdi { (name) } } } }
            }
        }
    }
}

fn playing(tv: &TvView) -> Markup {
    let view = &tv.shared;
    html! {
        section #show {
            div.now {
                @match &view.rest {
                    Some(rest) => { h1 { (rest.heading) } @if !rest.takes_ties { p { (rest.words) } } }
                    None => {
                        (ball(view))
                        h1 {
                            @if let Some(&ball) = view.calls.last() {
                                span.spoken { (view.rules.call(ball)) " " }
                                (view.nickname.as_deref().unwrap_or_default())
                            } @else { "Eyes down!" }
                        }
                        (earlier_calls(view))
                        p.next { @if let Some(seconds) = tv.seconds_to_ball { "Next ball in " b { (seconds) } } }
                    }
                }
            }
            @match &view.rest {
                Some(rest) => (winners(rest)),
                None => (all_balls(view, true)),
            }
            footer {
                @if view.rest.is_none() {
                    (prizes(view))
                    div.news role="status" { (messages(view.news.iter())) }
                }
            }
            @if let Some(link) = &tv.link { figure { (code(link)) figcaption { "Scan to join" } } }
        }
    }
}

fn winners(rest: &Break) -> Markup {
    let earlier = rest.winners.len().saturating_sub(MOST_WINNERS);
    html! {
        ul.winners.many[rest.winners.len() > 6].crowded[rest.winners.len() > 14] {
            @if earlier > 0 { li.faint { (counted(earlier, "earlier prize")) } }
            @for (prize, names) in &rest.winners[earlier..] { li { small { (prize) } " " b { (names) } } }
        }
    }
}

fn claim(check: &Check, calls: &[u8]) -> Markup {
    let tone = match check.finding.tone {
        Tone::Good => "good",
        Tone::Warning | Tone::Bad => "refusal",
        Tone::Closed | Tone::Undecided => "",
    };
    html! {
        section #claim role="status" {
            h1 { (check.title) }
            (grid(&check.ticket.face(), |number| marked(number, calls)))
            p class=(tone) { (check.sentence()) }
        }
    }
}

fn read_back(numbers: &[u8], calls: &[u8]) -> Markup {
    html! {
        section #claim role="status" {
            h1 { "Checking a claim" }
            div.numbers { @for &number in numbers { (marked(number, calls)) } }
        }
    }
}

fn marked(number: u8, calls: &[u8]) -> Markup {
    html! { b.marked[calls.contains(&number)] { (number) } }
}

/// The `link` as a QR code, inside the four empty modules that a scanner needs.
fn code(link: &str) -> Markup {
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else {
        return html! {};
    };
    let (width, side) = (code.width(), code.width() + 8);
    let dark = code
        .to_colors()
        .into_iter()
        .enumerate()
        .filter(|&(_, colour)| colour == Color::Dark);
    let path = String::from_iter(
        dark.map(|(at, _)| format!("M{} {}h1v1h-1z", at % width + 4, at / width + 4)),
    );
    html! { svg.code viewBox={ "0 0 " (side) " " (side) } role="img" aria-label="A code to scan" { path d=(path) {} } }
}
