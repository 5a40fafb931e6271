//! What each named winner takes home in all.

use crate::hall::events::Award;
use crate::hall::game::Game;
use crate::hall::state::HallState;
use crate::prizes::amount::Amount;
use crate::text::{joined, visible};

pub struct Total<'a> {
    pub name: &'a str,
    /// The winner's first award that is worth anything.
    pub first: &'a Award,
    /// A sum for each unit.
    sums: Vec<Amount<'a>>,
    /// The prizes that are no amounts.
    things: Vec<String>,
}

/// The totals, in the order of each winner's first win. A try that was given up counts for nothing.
pub fn totals(state: &HallState) -> Vec<Total<'_>> {
    let mut totals: Vec<Total> = Vec::new();
    for (_, game, award) in state.wins() {
        if award.name.is_empty() || game.worth_of(award).is_empty() {
            continue;
        }
        let name = visible(&award.name);
        let index = totals.iter().position(|total| visible(total.name) == name);
        let index = index.unwrap_or_else(|| {
            totals.push(Total {
                name: &award.name,
                first: award,
                sums: Vec::new(),
                things: Vec::new(),
            });
            totals.len() - 1
        });
        totals[index].add(game, award);
    }
    totals
}

impl<'a> Total<'a> {
    fn add(&mut self, game: &'a Game, award: &Award) {
        let Some(share) = game.share_of(award) else {
            let sharing = game
                .describe_sharing(award)
                .map(|sharing| format!(" ({sharing})"));
            self.things.push(format!(
                "{}{}",
                game.worth_of(award),
                sharing.unwrap_or_default()
            ));
            return;
        };
        match self
            .sums
            .iter_mut()
            .find_map(|sum| Some((sum.plus(share)?, sum)))
        {
            Some((more, sum)) => *sum = more,
            None => self.sums.push(share),
        }
    }

    /// `£12.50 + 50p + A hamper (shared by 2)`.
    pub fn written(&self) -> String {
        let sums = self.sums.iter().map(Amount::to_string);
        joined(sums.chain(self.things.iter().cloned()), " + ")
    }
}
