//! The record between two names, which outlasts their matches.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::name::Name;
use super::options::PlayMode;
use super::table::Table;

/// Beyond this many, the pair who played longest ago is forgotten. It keeps the file within its limit.
const MOST_PAIRS: usize = 500;

/// The pair who played last comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rivalries(Vec<Rivalry>);

pub type Rivalry = [Rival; 2];

/// What one player has won against the other. A shared win counts for both, as it does in the score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    pub name: Name,
    pub games: Tally,
    pub matches: Tally,
    /// How many of their last games in a row this player has won alone.
    pub streak: u32,
    pub quickest: Option<Win>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Win {
    pub draws: usize,
    #[serde(rename = "way")]
    pub mode: PlayMode,
}

/// Wins, in each way to play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally(BTreeMap<PlayMode, u32>);

impl Tally {
    pub fn of(&self, mode: PlayMode) -> u32 {
        self.0.get(&mode).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.0.values().copied().map(u64::from).sum()
    }

    fn add_one(&mut self, mode: PlayMode) {
        self.0.insert(mode, self.of(mode).saturating_add(1));
    }
}

impl Rival {
    fn new(name: Name) -> Self {
        Self {
            name,
            games: Tally::default(),
            matches: Tally::default(),
            streak: 0,
            quickest: None,
        }
    }
}

impl Rivalries {
    pub fn all(&self) -> &[Rivalry] {
        &self.0
    }

    /// Where the record of these `names` is among [`Rivalries::all`], whichever seats they had.
    pub fn position(&self, names: &[Name; 2]) -> Option<usize> {
        let has = |rivalry: &Rivalry, name| rivalry.iter().any(|rival| rival.name.looks_like(name));
        self.0
            .iter()
            .position(|rivalry| names.iter().all(|name| has(rivalry, name)))
    }

    pub fn between(&self, names: &[Name; 2]) -> Option<&Rivalry> {
        self.0.get(self.position(names)?)
    }

    pub fn remove(&mut self, index: usize) -> Option<Rivalry> {
        (index < self.0.len()).then(|| self.0.remove(index))
    }

    /// Counts the game that has just been won at the `matchup`'s table. The record then has
    /// the two in their present seats.
    pub fn count(&mut self, table: &Table) {
        let Some(round) = table.round().filter(|round| round.is_won()) else {
            return;
        };
        let (names, winners) = (&table.names, round.winners());
        let known = self.position(names).and_then(|index| self.remove(index));
        let mut rivalry = known.unwrap_or_else(|| names.clone().map(Rival::new));
        if !rivalry[0].name.looks_like(&names[0]) {
            rivalry.reverse();
        }
        let win = Win {
            draws: round.balls().len(),
            mode: round.mode(),
        };
        for (player, rival) in rivalry.iter_mut().enumerate() {
            rival.name = names[player].clone();
            let has_won_alone = winners[player] && !winners[1 - player];
            rival.streak = if has_won_alone {
                rival.streak.saturating_add(1)
            } else {
                0
            };
            if winners[player] {
                rival.games.add_one(win.mode);
                rival.quickest = rival
                    .quickest
                    .into_iter()
                    .chain([win])
                    .min_by_key(|win| win.draws);
            }
            if table.match_winner() == Some(player) {
                rival.matches.add_one(win.mode);
            }
        }
        self.0.insert(0, rivalry);
        self.0.truncate(MOST_PAIRS);
    }
}
