//! What each holder takes home, and what is paid out in all.

use super::events::Award;
use super::game::Game;
use super::holders::Holder;
use super::state::HallState;
use crate::prizes::amount::Amount;
use crate::text::{joined, visible};

pub struct Total<'a> {
    pub holder: Holder,
    /// The holder's name. It has their tag too if it is another winner's as well, or is only the tag if they have none.
    pub label: String,
    /// The holder's first award that is worth anything.
    pub first: &'a Award,
    pub winnings: Winnings<'a>,
}

#[derive(Default)]
pub struct Winnings<'a> {
    /// A sum for each currency.
    sums: Vec<Amount<'a>>,
    /// The prizes that are not money.
    things: Vec<String>,
}

/// The totals, in the order of each holder's first win. A try that was given up counts for nothing.
pub fn totals(state: &HallState) -> Vec<Total<'_>> {
    let mut totals: Vec<Total> = Vec::new();
    for (_, game, award) in state.wins() {
        let Some(holder) = state
            .winner_of(award)
            .filter(|_| !game.worth_of(award).is_empty())
        else {
            continue;
        };
        let index = totals.iter().position(|total| total.holder == holder);
        let index = index.unwrap_or_else(|| {
            totals.push(Total {
                label: state.name_of(&holder).unwrap_or_default().to_owned(),
                holder,
                first: award,
                winnings: Winnings::default(),
            });
            totals.len() - 1
        });
        totals[index].winnings.add(game, award);
    }
    let names = Vec::from_iter(totals.iter().map(|total| visible(&total.label)));
    for (total, name) in totals.iter_mut().zip(&names) {
        if name.is_empty() {
            total.label = total.holder.tag();
        } else if names.iter().filter(|&other| other == name).count() > 1 {
            total.label += &format!(" ({})", total.holder.tag());
        }
    }
    totals
}

/// All the money that has been won, with that of winners who are not known, if there is any.
pub fn grand_total(state: &HallState) -> Option<String> {
    let mut all = Winnings::default();
    for (_, game, award) in state.wins() {
        all.add(game, award);
    }
    (!all.sums.is_empty()).then(|| joined(&all.sums, " + "))
}

impl<'a> Winnings<'a> {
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
