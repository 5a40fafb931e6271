//! The record between two names, which outlasts their matches.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::name::Name;
use super::options::GUEST;
use super::round::{GameId, Play};
use super::seat::Seat;
use super::table::Table;
use super::ways::Way;

/// Beyond this many, the pair who played longest ago is forgotten, to keep the file within its limit.
const MOST_PAIRS: usize = 500;
/// A result is sent again only if word that it was counted has been lost.
const MOST_IDS: usize = 200;
/// A friend is seldom owed more than one result, so this is as many friends.
const MOST_OWED: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rivalries {
    /// The pair who played last comes first.
    pairs: Vec<Rivalry>,
    /// The last games at two computers that are counted, the newest first.
    counted: Vec<GameId>,
    /// The games refereed here that their guests have not yet said that they have counted.
    owed: Vec<Outcome>,
    /// The games that have been counted since the records were last saved.
    #[serde(skip)]
    unsaved: Vec<Outcome>,
}

/// What the records need to know of a game that has been won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    pub id: Option<GameId>,
    pub names: [Name; 2],
    winners: [bool; 2],
    win: Win,
    race_ms: Option<u32>,
    match_winner: Option<Seat>,
    /// Whether the match has had games of several ways.
    is_mixed: bool,
}

impl Outcome {
    /// The outcome of the game at the `table`, if that is won.
    pub fn of(table: &Table) -> Option<Self> {
        let round = table.round.as_ref().filter(|round| round.is_won())?;
        Some(Self {
            id: round.id,
            names: table.record_names(),
            race_ms: match round.play() {
                Play::Race(race) => race
                    .elapsed
                    .and_then(|time| time.as_millis().try_into().ok()),
                Play::Classic(_) | Play::Pick(_) | Play::FiveLines(_) => None,
            },
            winners: round.winners(),
            win: Win {
                draws: round.balls().len(),
                way: round.way(),
            },
            match_winner: table.match_winner(),
            is_mixed: table.score.strays_from(round.way()),
        })
    }
}

pub type Rivalry = [Rival; 2];

/// What one player has won against the other. A shared win counts for both, as it does in the score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    pub name: Name,
    pub games: Tally,
    pub matches: Tally,
    /// The matches won that had games of several ways.
    #[serde(default)]
    pub mixed_matches: u32,
    /// How many of their last games in a row this player has won alone.
    pub streak: u32,
    pub quickest: Option<Win>,
    /// The shortest time in which this player has won a race.
    pub best_race_ms: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Win {
    pub draws: usize,
    pub way: Way,
}

/// Wins, in each way to play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally(BTreeMap<Way, u32>);

impl Tally {
    pub fn of(&self, way: Way) -> u32 {
        self.0.get(&way).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.0.values().copied().map(u64::from).sum()
    }

    fn add_one(&mut self, way: Way) {
        self.0.insert(way, self.of(way).saturating_add(1));
    }
}

impl Rival {
    pub fn all_matches(&self) -> u64 {
        self.matches.total() + u64::from(self.mixed_matches)
    }

    fn new(name: Name) -> Self {
        Self {
            name,
            games: Tally::default(),
            matches: Tally::default(),
            mixed_matches: 0,
            streak: 0,
            quickest: None,
            best_race_ms: None,
        }
    }
}

impl Rivalries {
    pub fn all(&self) -> &[Rivalry] {
        &self.pairs
    }

    /// Where the record of these `names` is among [`Rivalries::all`], whichever seats they had.
    pub fn position(&self, names: &[Name; 2]) -> Option<usize> {
        let has = |rivalry: &Rivalry, name| rivalry.iter().any(|rival| rival.name.looks_like(name));
        self.pairs
            .iter()
            .position(|rivalry| names.iter().all(|name| has(rivalry, name)))
    }

    pub fn between(&self, names: &[Name; 2]) -> Option<&Rivalry> {
        self.pairs.get(self.position(names)?)
    }

    pub fn remove(&mut self, index: usize) -> Option<Rivalry> {
        (index < self.pairs.len()).then(|| self.pairs.remove(index))
    }

    /// How many of the games that are counted here are not yet saved.
    pub const fn unsaved(&self) -> usize {
        self.unsaved.len()
    }

    pub fn note_saved(&mut self) {
        self.unsaved.clear();
    }

    /// Changes over to the `stored` records, and counts in them the games that are not yet saved.
    pub fn merge(&mut self, stored: Self) {
        let Self {
            unsaved, mut owed, ..
        } = std::mem::replace(self, stored);
        owed.retain(|outcome| unsaved.contains(outcome) && !self.owed.contains(outcome));
        self.owed.extend(owed);
        unsaved.into_iter().for_each(|outcome| self.count(outcome));
    }

    /// Counts a game that was refereed here. Any guest is then owed its result.
    pub fn count_and_owe(&mut self, outcome: Outcome) {
        self.owed.splice(..0, outcome.id.map(|_| outcome.clone()));
        self.owed.truncate(MOST_OWED);
        self.count(outcome);
    }

    /// The results that whoever has this `name` has yet to count, the oldest first.
    pub fn owed_to(&self, name: &Name) -> impl Iterator<Item = &Outcome> {
        self.owed
            .iter()
            .rev()
            .filter(|outcome| outcome.names[GUEST].looks_like(name))
    }

    /// The guest has counted the game with this `id`.
    pub fn settle(&mut self, id: GameId) {
        self.owed.retain(|outcome| outcome.id != Some(id));
    }

    pub fn has_counted(&self, outcome: &Outcome) -> bool {
        outcome.id.is_some_and(|id| self.counted.contains(&id))
    }

    /// Counts the game, unless it has been. The pair's record then has the two in their present seats.
    pub fn count(&mut self, outcome: Outcome) {
        let Outcome {
            id,
            ref names,
            winners,
            win,
            race_ms,
            match_winner,
            is_mixed,
        } = outcome;
        if self.has_counted(&outcome) {
            return;
        }
        self.counted.splice(..0, id);
        self.counted.truncate(MOST_IDS);
        let known = self.position(names).and_then(|index| self.remove(index));
        let mut rivalry = known.unwrap_or_else(|| names.clone().map(Rival::new));
        if !rivalry[0].name.looks_like(&names[0]) {
            rivalry.reverse();
        }
        for (seat, rival) in Seat::BOTH.into_iter().zip(&mut rivalry) {
            rival.name = names[seat].clone();
            let has_won_alone = Seat::only(winners) == Some(seat);
            rival.streak = if has_won_alone {
                rival.streak.saturating_add(1)
            } else {
                0
            };
            if winners[seat] {
                rival.games.add_one(win.way);
                rival.best_race_ms = rival.best_race_ms.into_iter().chain(race_ms).min();
                rival.quickest = rival
                    .quickest
                    .into_iter()
                    .chain([win])
                    .min_by_key(|win| win.draws);
            }
            if match_winner == Some(seat) && is_mixed {
                rival.mixed_matches = rival.mixed_matches.saturating_add(1);
            } else if match_winner == Some(seat) {
                rival.matches.add_one(win.way);
            }
        }
        self.pairs.insert(0, rivalry);
        self.pairs.truncate(MOST_PAIRS);
        self.unsaved.push(outcome);
    }
}
