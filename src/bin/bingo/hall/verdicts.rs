//! How a verdict is worded, alike for a printed ticket and for numbers that are read back.

use bingo::Verdict;

use super::events::Award;
use super::game::Game;
use crate::prizes::list::PrizeIndex;
use crate::prizes::prize::{completing_call, explain};
use crate::text::joined;
use crate::tickets::Id;

/// A verdict in one word, and the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub word: &'static str,
    pub tone: Tone,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Warning,
    Bad,
    Closed,
    Undecided,
}

impl Finding {
    pub fn new(word: &'static str, tone: Tone, reason: impl Into<String>) -> Self {
        Self {
            word,
            tone,
            reason: reason.into(),
        }
    }

    /// The `verdict` after these `calls`.
    pub fn of_verdict(verdict: Verdict, calls: &[u8]) -> Self {
        let (word, reason) = explain(verdict, calls);
        let tone = match verdict {
            Verdict::Valid => Tone::Good,
            Verdict::Late { .. } => Tone::Warning,
            Verdict::Incomplete { .. } => Tone::Bad,
        };
        Self { word, tone, reason }
    }

    /// For a claim to a closed prize that would be this `award`.
    pub fn of_tie(award: &Award, game: &Game) -> Self {
        let (call, ball) = (award.rests_on, game.calls()[award.rests_on - 1]);
        Self::new(
            "Tied",
            Tone::Good,
            format!("complete at call {call} (ball {ball})"),
        )
    }

    /// Gives `None` for a `prize` that has yet to open.
    pub fn of_ticket(ticket: Id, prize: PrizeIndex, game: &Game) -> Option<Self> {
        if !game.open_prizes().contains(&prize) {
            if let Ok(tie) = game.check_award(prize, Some(ticket)) {
                return Some(Self::of_tie(&tie, game));
            }
            let call = game.closed_at(prize)?;
            return Some(Self::new(
                "Closed",
                Tone::Closed,
                format!("won at call {call}"),
            ));
        }
        if game.has_won(ticket, prize) {
            return Some(match game.is_barred(ticket, prize) {
                true => Self::new("Barred", Tone::Warning, "this ticket won an earlier one"),
                false => Self::new("Awarded", Tone::Good, "this ticket has already won it"),
            });
        }
        let verdict = game.judge(ticket, prize);
        let mut finding = Self::of_verdict(verdict, game.calls());
        let warning = jackpot_warning(verdict, prize, game);
        finding.reason = joined([finding.reason.as_str()].into_iter().chain(warning), "; ");
        Some(finding)
    }
}

/// Whether a `ticket`'s claim to a `prize` that can be given is valid or a tie, and so is not late.
pub fn is_in_time(ticket: Id, prize: PrizeIndex, game: &Game) -> bool {
    game.closed_at(prize).is_some() || game.judge(ticket, prize) == Verdict::Valid
}

/// Says that a claim would be paid the jackpot, even if the screens say that it has gone.
pub fn jackpot_warning(verdict: Verdict, prize: PrizeIndex, game: &Game) -> Option<&'static str> {
    completing_call(verdict, game.calls())
        .is_some_and(|call| game.prizes()[prize].pays_jackpot_at(call))
        .then_some("if awarded, it wins the jackpot")
}
