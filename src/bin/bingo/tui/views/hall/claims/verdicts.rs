//! A verdict on the host's screen.

use bingo::Verdict;
use ratatui::text::{Line, Span};

use crate::hall::game::Game;
use crate::hall::verdicts::{Finding, Tone};
use crate::prizes::list::PrizeIndex;
use crate::tui::theme::Theme;

/// The finding's one word, in the colour of its tone.
pub fn word(finding: &Finding, theme: &Theme) -> Span<'static> {
    let style = match finding.tone {
        Tone::Good => theme.good,
        Tone::Warning => theme.warning,
        Tone::Bad => theme.bad,
        Tone::Closed => theme.faint,
        Tone::Undecided => theme.accent,
    };
    Span::styled(finding.word, style)
}

/// The word and its reason on one line.
pub fn line(finding: &Finding, theme: &Theme) -> Line<'static> {
    Line::styled(
        format!("{}: {}", finding.word, finding.reason),
        word(finding, theme).style,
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
