//! The report as text.

use crate::hall::clock::hour_and_minute;
use crate::hall::events::Correction;
use crate::hall::game::Game;
use crate::hall::night::{Night, Status};
use crate::hall::state::HallState;
use crate::hall::totals::{grand_total, totals};
use crate::text::joined;

pub fn text(state: &HallState) -> String {
    let mut lines = state
        .night()
        .map_or_else(|| of_game(state.game()), of_night);
    let totals = totals(state);
    let in_all = grand_total(state);
    lines.extend((!totals.is_empty() || in_all.is_some()).then(String::new));
    lines.extend(
        totals
            .iter()
            .map(|total| format!("Total for {}: {}", total.label, total.winnings.written())),
    );
    lines.extend(in_all.map(|total| format!("Paid in all: {total}")));
    lines
        .iter()
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
}

fn of_night(night: &Night) -> Vec<String> {
    let first_ball = night
        .games()
        .filter_map(|(_, game, _)| Some(game.times()?[0]))
        .min();
    let date = first_ball.map(|time| time.date_naive().to_string());
    let heading = [
        night.programme().title().to_owned(),
        date.unwrap_or_default(),
    ];
    let mut lines = vec![format!(
        "Night: {}",
        joined(heading.iter().filter(|part| !part.is_empty()), ", ")
    )];
    for (index, game, status) in night.games() {
        let times = game
            .times()
            .map(|times| format!(", {}", times.map(hour_and_minute).join(" to ")));
        lines.push(String::new());
        lines.push(format!(
            "{}: {}{}",
            night.place(index),
            status.name(),
            times.unwrap_or_default()
        ));
        let name = &night.programme().games()[index].name;
        lines.extend((!name.is_empty()).then(|| format!("Name: {name}")));
        if game.has_begun() {
            lines.extend(of_game(game));
        }
        let lead = if matches!(status, Status::ToPlay | Status::UnderWay) {
            "To win"
        } else {
            "Not won"
        };
        let not_won = game
            .prizes()
            .indices()
            .filter(|&prize| !game.is_awarded(prize));
        lines.extend(not_won.map(|prize| format!("{lead}: {}", game.prizes()[prize].with_worth())));
    }
    lines
}

fn of_game(game: &Game) -> Vec<String> {
    let mut lines = vec![format!("Calls: {}", joined(game.calls(), " "))];
    lines.extend(corrections(game));
    for award in game.awards() {
        lines.push(format!("Winner: {}", game.describe(award)));
        lines.extend((!award.numbers.is_empty()).then(|| format!("Read back: {}", award.numbers)));
    }
    lines.push(format!("Game: {}", game.setup_now()));
    lines
}

pub fn corrections(game: &Game) -> impl Iterator<Item = String> {
    game.corrections()
        .iter()
        .map(|correction| match correction {
            Correction::TakenBack { ball, call } => format!("Taken back: {ball} at call {call}"),
            Correction::Corrected { was, ball, call } => {
                format!("Corrected: {was} to {ball} at call {call}")
            }
            // These start as the line above does, by which `bingo check` finds where the calls end.
            Correction::Inserted { ball, call } => {
                format!("Corrected: {ball} inserted at call {call}")
            }
            Correction::Removed { ball, call } => {
                format!("Corrected: {ball} removed at call {call}")
            }
            Correction::Worth {
                prize,
                was,
                now,
                call,
            } => {
                let [was, now] =
                    [was, now].map(|worth| if worth.is_empty() { "nothing" } else { worth });
                format!(
                    "Corrected: the worth of {} from {was} to {now} at call {call}",
                    game.prizes()[*prize]
                )
            }
            Correction::Withdrawn(award) => {
                format!("Withdrawn: {}", game.describe_withdrawn(award))
            }
        })
}
