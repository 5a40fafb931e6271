//! How the flags of `bingo hall` bear on a saved game.

use std::path::PathBuf;

use bingo::{Batch, Luck, Seed, Series};

use super::game::Game;
use super::in_play::InPlay;
use super::setup::{GameSetup, USUAL_COUNT};
use crate::bad_input::BadInput;
use crate::prizes::list::PrizeList;
use crate::text::joined;
use crate::tickets::HallRules;

/// The parts of a set-up that the host has asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HallFlags {
    /// The programme of a night.
    pub night: Option<PathBuf>,
    pub series: Option<Seed>,
    pub start: Option<u32>,
    pub count: Option<u32>,
    pub rules: Option<HallRules>,
    /// The prizes as typed. They are parsed later, once it is known whether the game has 75 balls or 90.
    pub prizes: Option<String>,
    pub skip_columns: bool,
    pub seed: Option<Seed>,
    /// Start the next game, even if the flags agree with the saved one.
    pub new: bool,
}

impl HallFlags {
    /// The flags that describe a game, as a party remembers them.
    pub fn game_text(&self) -> String {
        let flags = [
            self.series.map(|series| format!("--series {series}")),
            self.start.map(|start| format!("--start {start}")),
            self.count.map(|count| format!("--count {count}")),
            self.rules
                .map(|rules| format!("--rules {}", rules.last_ball())),
            self.prizes.as_ref().map(|list| format!("--prizes {list}")),
        ];
        joined(flags.into_iter().flatten(), " ")
    }

    /// These flags, less those that describe a game, so that whatever is saved goes on.
    pub fn without_the_game(self) -> Self {
        Self {
            night: self.night,
            seed: self.seed,
            ..Self::default()
        }
    }
    /// Whether each flag that is given is true of `game`. The command that began a game
    /// still agrees with it after latecomers have joined, since a host will repeat it after a crash.
    pub fn agree_with(&self, game: &Game) -> bool {
        fn agrees<T: PartialEq>(flag: Option<T>, fact: Option<T>) -> bool {
            flag.is_none() || flag == fact
        }
        // A rehearsal with no ball drawn needs --seed again, or a real game would get its known balls.
        let would_start_rehearsal = game.setup_now().seed.is_some() && game.calls().is_empty();
        if would_start_rehearsal && self.seed.is_none() {
            return false;
        }
        [game.setup_at_start(), &game.setup_now()]
            .iter()
            .any(|setup| {
                let tickets = setup.tickets.as_ref();
                agrees(self.series, tickets.map(InPlay::series))
                    && agrees(self.start, tickets.map(|tickets| tickets.strips().first()))
                    && agrees(self.count, tickets.map(|tickets| tickets.strips().count()))
                    && agrees(self.rules, Some(setup.rules()))
                    && self.prizes.as_ref().is_none_or(|list| {
                        PrizeList::parse(list, setup.rules())
                            .is_ok_and(|list| list.text() == setup.prizes.text())
                    })
                    && agrees(self.seed, setup.seed)
            })
    }

    /// Whether any flag is given that applies only to a single game, and not to a night.
    pub const fn describe_a_game(&self) -> bool {
        self.series.is_some()
            || self.start.is_some()
            || self.count.is_some()
            || self.rules.is_some()
            || self.prizes.is_some()
    }

    /// Refuses a `--prizes` list that is wrong for every game it could mean, before any save is opened.
    pub fn check_prizes(&self) -> Result<(), BadInput> {
        match &self.prizes {
            Some(list) if self.read_prizes(list, HallRules::SeventyFive).is_err() => {
                self.read_prizes(list, HallRules::Ninety).map(drop)
            }
            _ => Ok(()),
        }
    }

    fn next_prizes(&self, before: &GameSetup) -> Result<PrizeList, BadInput> {
        // A new series means 90 balls, since the command that `bingo print` suggests omits --rules for 90.
        let is_another_series =
            self.series.is_some() && self.series != before.tickets.as_ref().map(InPlay::series);
        let rules = self.rules.unwrap_or(if is_another_series {
            HallRules::Ninety
        } else {
            before.rules()
        });
        match &self.prizes {
            Some(list) => self.read_prizes(list, rules),
            None if rules == before.rules() => Ok(before.prizes.clone()),
            None => Ok(PrizeList::usual(rules)),
        }
    }

    /// Parses `list` for the `likely` rules. If that fails and `--rules` was not given, it tries 90 balls.
    fn read_prizes(&self, list: &str, likely: HallRules) -> Result<PrizeList, BadInput> {
        let for_ninety = || {
            PrizeList::parse(list, HallRules::Ninety)
                .ok()
                .filter(|_| self.rules.is_none())
        };
        PrizeList::parse(list, self.rules.unwrap_or(likely))
            .or_else(|error| for_ninety().ok_or(error.within("--prizes")))
    }

    /// The game that follows one set up as `before`. It is the same but for the flags
    /// given, except that a seed is never carried over.
    pub fn next_game(&self, before: &GameSetup) -> anyhow::Result<GameSetup> {
        let prizes = self.next_prizes(before)?;
        let kept = before
            .tickets
            .as_ref()
            .filter(|_| prizes.rules() == before.rules())
            .filter(|tickets| self.series.is_none_or(|series| series == tickets.series()));
        Ok(GameSetup {
            tickets: self.next_tickets(kept)?,
            prizes,
            seed: self.seed,
        })
    }

    /// The strips that the flags ask for. Any series, start or count that they omit is taken from `kept`.
    fn next_tickets(&self, kept: Option<&InPlay>) -> anyhow::Result<Option<InPlay>> {
        let series = match (self.series, kept, self.start.or(self.count)) {
            (None, _, None) | (_, Some(_), None) => return Ok(kept.cloned()),
            (Some(series), ..) => series,
            (None, Some(kept), _) => kept.series(),
            (None, None, _) => Luck::system()?.short_seed(),
        };
        let start = self
            .start
            .or(kept.map(|kept| kept.strips().first()))
            .unwrap_or(1);
        let usual = kept.map_or(USUAL_COUNT, |kept| kept.strips().count());
        let count = self.count.unwrap_or(usual.min(Series::STRIPS - start + 1));
        let batch = Batch::new(series, start, count).map_err(BadInput::from)?;
        Ok(Some(InPlay::of_batch(batch)?))
    }
}
