//! How a verdict is worded, alike for a printed ticket and for numbers that are read back.

use bingo::Verdict;
use ratatui::text::Span;

use crate::hall::events::Award;
use crate::hall::game::Game;
use crate::prizes::list::PrizeIndex;
use crate::prizes::prize::{completing_call, explain};
use crate::tui::theme::Theme;

/// The one word, and the reason for it.
pub fn worded(verdict: Verdict, game: &Game, theme: &Theme) -> (Span<'static>, String) {
    let (word, reason) = explain(verdict, game.calls());
    let style = match verdict {
        Verdict::Valid => theme.good,
        Verdict::Late { .. } => theme.warning,
        Verdict::Incomplete { .. } => theme.bad,
    };
    (Span::styled(word, style), reason)
}

/// The word for a claim to a closed prize that would be this `award`, and the reason for it.
pub fn tied(award: &Award, game: &Game, theme: &Theme) -> (Span<'static>, String) {
    let (call, ball) = (award.rests_on, game.calls()[award.rests_on - 1]);
    (
        Span::styled("Tied", theme.good),
        format!("complete at call {call} (ball {ball})"),
    )
}

/// The hint and the help for the key that awards the prize.
pub fn award_key(verdict: Verdict, prize: PrizeIndex, game: &Game) -> (&'static str, &'static str) {
    match verdict {
        _ if game.closed_at(prize).is_some() => {
            ("give its share", "give this ticket its share of the prize")
        }
        Verdict::Late { .. } => (
            "award it anyway",
            "award this prize, though the claim is late",
        ),
        _ => ("award", "award this prize"),
    }
}

/// Says that a claim would be paid the jackpot, even if the screens say that it has gone.
pub fn jackpot_warning(verdict: Verdict, prize: PrizeIndex, game: &Game) -> Option<&'static str> {
    completing_call(verdict, game.calls())
        .is_some_and(|call| game.prizes()[prize].pays_jackpot_at(call))
        .then_some("if awarded, it wins the jackpot")
}
