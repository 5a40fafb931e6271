//! What the whole room may be told, on a second terminal or on a TV.

use super::game::JackpotState;
use super::night::Stage;
use super::settings::CallerSettings;
use super::state::HallState;
use super::verdicts::{Finding, Tone, is_in_time};
use crate::print::colour_of_game;
use crate::text::{clipped, counted};
use crate::tickets::Id;

#[derive(Clone, Copy)]
pub struct Room<'a> {
    pub state: &'a HallState,
    pub settings: &'a CallerSettings,
}

/// A claim as the room sees it being checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    pub ticket: Id,
    pub title: String,
    pub prize: String,
    pub finding: Finding,
}

impl Check {
    /// `Valid for one line (£5): complete at call 31 (ball 7)`.
    pub fn sentence(&self) -> String {
        format!(
            "{} for {}: {}",
            self.finding.word, self.prize, self.finding.reason
        )
    }
}

impl Room<'_> {
    /// The claim that the host is looking at, unless its ticket or prize is not in this game.
    pub fn check(self) -> Option<Check> {
        let (game, shown) = (self.state.game(), self.settings.claim.as_ref()?);
        let prize = game.prizes().indices().nth(shown.prize)?;
        let ticket = game.claimant(&shown.ticket).ok()?;
        // Whether a late claim wins is for the host to decide, so the room is not told that it is late.
        let is_undecided =
            game.check_award(prize, Some(ticket)).is_ok() && !is_in_time(ticket, prize, game);
        Some(Check {
            ticket,
            title: claim_title(ticket, self.state),
            prize: game.prizes()[prize].with_worth(),
            finding: match is_undecided {
                true => Finding::new("Checking", Tone::Undecided, "one moment, please"),
                false => Finding::of_ticket(ticket, prize, game)?,
            },
        })
    }

    /// The colour of the current game's page, in capitals, if the host wants that named.
    pub fn colour(self) -> Option<&'static str> {
        let night = self
            .state
            .night()
            .filter(|night| night.stage() != Stage::Results)?;
        self.settings
            .colours
            .then(|| colour_of_game(night.current()))
    }

    /// `Jackpot: 12 calls left`.
    pub fn jackpot(self) -> Option<String> {
        Some(match self.state.game().jackpot()? {
            JackpotState::CallsLeft(0) => "Jackpot: on this ball".to_owned(),
            JackpotState::CallsLeft(left) => format!("Jackpot: {} left", counted(left, "call")),
            JackpotState::Won => "Jackpot won".to_owned(),
            JackpotState::Gone => "Jackpot gone".to_owned(),
        })
    }

    /// `Game 3 of 8`, and whether it is a rehearsal. A game that is no part of a night is called `single`.
    pub fn title(self, single: &str) -> String {
        let place = match (self.state.night(), self.state.stage()) {
            (None, _) => single.to_owned(),
            (_, Stage::Interval(_)) => "Interval".to_owned(),
            (_, Stage::Results) => "Results".to_owned(),
            (Some(night), _) => match self.state.game_name(night.current()) {
                "" => night.place(night.current()),
                name => format!("{} · {}", night.place(night.current()), clipped(name, 20)),
            },
        };
        match self.state.seed() {
            Some(seed) => format!("{place} · REHEARSAL, seed {seed}"),
            None => place,
        }
    }
}

/// `Ann calls Bingo!`, or `Ticket 000007-003-1-10` and whose it is if that is known.
pub fn claim_title(ticket: Id, state: &HallState) -> String {
    if state.is_on_a_phone(ticket) {
        return format!("{} calls Bingo!", state.name_and_id(ticket));
    }
    let name = state
        .name_of(&state.holder_of(ticket))
        .map(|name| format!(" · {}", clipped(name, 22)));
    format!("Ticket {ticket}{}", name.unwrap_or_default())
}
