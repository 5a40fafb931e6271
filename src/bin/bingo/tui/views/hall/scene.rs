//! What the pages that a room reads are drawn from.

use std::time::Duration;

use crate::hall::events::Award;
use crate::hall::game::Game;
use crate::hall::nicknames::Nicknames;
use crate::hall::night::Stage;
use crate::hall::state::HallState;
use crate::tickets::HallRules;
use crate::tui::theme::Theme;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub state: &'a HallState,
    pub nicknames: &'a Nicknames,
    /// How long the screen has been open. Patterns and pages of winners cycle by this time.
    pub open_for: Duration,
    pub theme: &'a Theme,
}

impl<'a> Scene<'a> {
    pub fn game(self) -> &'a Game {
        self.state.game()
    }

    /// The last ball's nickname.
    pub fn nickname(self) -> Option<String> {
        self.nicknames
            .of(*self.game().calls().last()?, self.game().rules())
    }

    /// `22 · Two little ducks`, or `B 7`.
    pub fn caption(self) -> String {
        let rules = self.game().rules();
        match (self.game().calls().last(), self.nickname()) {
            (None, _) => "Eyes down!".to_owned(),
            (Some(&ball), Some(nickname)) => format!("{} · {nickname}", rules.call(ball)),
            (Some(&ball), None) if rules == HallRules::SeventyFive => rules.call(ball),
            (Some(ball), None) => format!("Ball {ball}"),
        }
    }

    /// `12 of 90`.
    pub fn count(self) -> String {
        format!(
            "{} of {}",
            self.game().calls().len(),
            self.game().rules().last_ball()
        )
    }

    /// The words shown in place of the large ball before the first one is called.
    pub fn before_the_first_ball(self) -> String {
        self.state.night().map_or("Eyes down".to_owned(), |night| {
            format!("Game {}", night.current() + 1)
        })
    }

    /// Who has an `award`: `Ann (book 12)`, or the ticket's short ID.
    pub fn winner(self, award: &Award) -> String {
        let ticket = award.ticket.map(|id| match self.state {
            HallState::Night(_) => format!("book {}", id.strip()),
            HallState::Game(_) => id.short(),
        });
        match (award.name.as_str(), ticket) {
            ("", ticket) => ticket.unwrap_or_else(|| "checked by eye".to_owned()),
            (name, None) => name.to_owned(),
            (name, Some(ticket)) => format!("{name} ({ticket})"),
        }
    }

    /// The top line's title: `Game 3 of 8`, and whether it is a rehearsal.
    pub fn title(self) -> String {
        let place = match (self.state.night(), self.state.stage()) {
            (None, _) => "Hall".to_owned(),
            (_, Stage::Interval(_)) => "Interval".to_owned(),
            (_, Stage::Results) => "Results".to_owned(),
            (Some(night), _) => night.place(night.current()),
        };
        match self.state.seed() {
            Some(seed) => format!("{place} · REHEARSAL, seed {seed}"),
            None => place,
        }
    }
}
