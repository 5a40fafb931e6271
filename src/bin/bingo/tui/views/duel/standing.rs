//! What the home screen is told of the two-player game.

use super::DuelView;
use crate::duel::options::GUEST;
use crate::duel::rivalry::Rivalry;
use crate::duel::table::{Presence, Table};
use crate::text::joined;
use crate::tui::request::Standing;

impl DuelView {
    /// `other` is any second game that the user could turn to.
    pub(super) fn standing(&self, other: Option<Table>) -> Standing {
        let place = if self.table.options.has_guest() {
            "By invitation: "
        } else {
            ""
        };
        let own = (self.has_typing() || !self.table.is_blank()).then(|| self.table.standing());
        let has_company =
            self.table.options.has_guest() && self.table.presence != Presence::Awaited;
        let own_at_stake = match &own {
            Some(standing) if self.table.has_more_to_play() && !self.sitting.is_guest() => {
                Some(standing.as_str())
            }
            _ => self.has_typing().then_some("the numbers typed"),
        };
        let other_at_stake = other
            .as_ref()
            .filter(|other| other.has_more_to_play())
            .map(Table::standing);
        let game_at_stake = match self.table.round_under_way() {
            Some(round) if round.draws() > 0 => {
                Some(format!("the one under way, at {}", round.progress()))
            }
            _ => self.has_typing().then(|| "the numbers typed".to_owned()),
        };
        let record = |[one, two]: &Rivalry| {
            format!(
                "{} {}-{} {}, in all games",
                one.name.shortened(17),
                one.games.total(),
                two.games.total(),
                two.name.shortened(17)
            )
        };
        Standing {
            at_stake: joined(
                own_at_stake.into_iter().chain(other_at_stake.as_deref()),
                " and ",
            ),
            score_goes_on: Some(self.table.options.opponent)
                .filter(|_| self.is_in_play() && other.is_none()),
            game_at_stake,
            has_company,
            guest: self
                .sitting
                .inviter()
                .filter(|_| has_company)
                .map(|_| self.table.names[GUEST].short().to_string()),
            level: self.sitting.level(),
            own: own.map(|own| format!("{place}{own}")),
            other: other.as_ref().map(Table::standing),
            record: self.sitting.records().all().first().map(record),
            warning: self.sitting.warning(),
        }
    }
}
