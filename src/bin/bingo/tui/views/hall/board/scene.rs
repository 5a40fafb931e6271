//! What the pages that a room reads are drawn from.

use std::time::Duration;

use crate::hall::events::Award;
use crate::hall::game::Game;
use crate::hall::room::Room;
use crate::hall::settings::CallerSettings;
use crate::hall::state::HallState;
use crate::text::joined;
use crate::tickets::HallRules;
use crate::tui::theme::Theme;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub state: &'a HallState,
    pub settings: &'a CallerSettings,
    /// How long the screen has been open. Patterns and pages of winners cycle by this time.
    pub open_for: Duration,
    pub theme: &'a Theme,
}

impl<'a> Scene<'a> {
    pub const fn room(self) -> Room<'a> {
        Room {
            state: self.state,
            settings: self.settings,
        }
    }

    pub fn game(self) -> &'a Game {
        self.state.game()
    }

    /// The last ball's nickname.
    pub fn nickname(self) -> Option<String> {
        self.settings
            .nicknames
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
        let Some(night) = self.state.night() else {
            return "Eyes down".to_owned();
        };
        format!(
            "Game {} {}",
            night.current() + 1,
            self.room().colour().unwrap_or_default()
        )
    }

    /// The right of the top line. What players need comes first, since the `rest` may be cut off.
    pub fn status(self, rest: &str) -> String {
        let colour = self.room().colour().map(|colour| format!("{colour} page"));
        let in_a_game = |words: Option<String>| words.filter(|_| !self.state.stage().is_a_break());
        let correction = self
            .game()
            .correction()
            .map(|words| format!("Correction: {words}"));
        let parts = [
            in_a_game(correction),
            in_a_game(self.room().jackpot()),
            colour,
            Some(self.state.title().to_owned()),
            Some(rest.to_owned()),
        ];
        joined(
            parts.into_iter().flatten().filter(|part| !part.is_empty()),
            " · ",
        )
    }

    /// The ticket that has an `award`, as the room knows it: `book 12`, or a short ID. A bought one has neither, nor has a phone's.
    fn winning_ticket(self, award: &Award) -> Option<String> {
        let on_paper = award.ticket.filter(|&id| !self.state.is_on_a_phone(id));
        on_paper.map(|id| match self.state {
            HallState::Night(_) => format!("book {}", id.strip()),
            HallState::Game(_) => id.short(),
        })
    }

    /// The winner's name, or else the ticket.
    pub fn short_winner(self, award: &Award) -> Option<String> {
        let name = Some(award.name.clone()).filter(|name| !name.is_empty());
        name.or_else(|| self.winning_ticket(award))
    }

    /// `Ann (book 12)`, or as much of that as is known.
    pub fn winner(self, award: &Award) -> Option<String> {
        match self.winning_ticket(award) {
            Some(ticket) if !award.name.is_empty() => Some(format!("{} ({ticket})", award.name)),
            _ => self.short_winner(award),
        }
    }

    pub fn title(self) -> String {
        self.room().title("Hall")
    }
}
