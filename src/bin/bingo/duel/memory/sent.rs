//! A table as it is sent to a guest: what would be saved of it, and what matters only while it is live.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::saved::{SavedTable, duration, milliseconds};
use crate::bad_input::{BadInput, refuse};
use crate::duel::options::GUEST;
use crate::duel::round::Play;
use crate::duel::table::{Presence, Table};
use crate::duel::ways::clock::Clock;
use crate::duel::ways::five_lines;
use crate::duel::ways::race::Race;

/// No match comes near it, and it keeps the list of games quick to draw.
const MOST_GAMES: usize = 2_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SentTable {
    saved: SavedTable,
    is_away: [bool; 2],
    is_bag_empty: bool,
    /// How many whole lines the inviter's card has, while it is hidden.
    hidden_lines: usize,
    /// How many balls are out, while a race has stopped and they are hidden.
    hidden_balls: usize,
    race: Option<SentRace>,
}

/// All but `starts_in_ms` are times of the race's clock.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SentRace {
    time_ms: u32,
    /// There is none while it is paused.
    starts_in_ms: Option<u32>,
    last_ball_ms: Option<u32>,
    /// Each player's last wrong mark, and its time.
    slips: [Option<(u8, u32)>; 2],
}

impl SentTable {
    /// The `table` must be the guest's own copy.
    pub fn of(table: &Table, now: Instant) -> Self {
        let round = table.round.as_ref();
        let race = |race: &Race| SentRace {
            time_ms: milliseconds(race.clock.time(now)),
            starts_in_ms: race.clock.starts_in(now).map(milliseconds),
            last_ball_ms: race.last_ball_at.map(milliseconds),
            slips: race
                .slips
                .map(|slip| slip.map(|(number, at)| (number, milliseconds(at)))),
        };
        Self {
            saved: SavedTable::of(table),
            is_away: table.is_away,
            is_bag_empty: round.is_some_and(|round| !round.has_balls_left()),
            hidden_lines: round.map_or(0, |round| round.hidden_lines),
            hidden_balls: round.map_or(0, |round| round.hidden_balls),
            race: round.and_then(|round| match round.play() {
                Play::Race(on) => Some(race(on)),
                Play::Classic(_) | Play::Pick(_) | Play::FiveLines(_) => None,
            }),
        }
    }

    /// A table from another computer must pass every check that a saved one does.
    pub fn read(self, now: Instant) -> Result<Table, BadInput> {
        let mut table = Table {
            viewer: GUEST,
            is_away: self.is_away,
            presence: Presence::Here,
            ..self.saved.read()?
        };
        if !table.options.has_guest() || table.score.games.len() > MOST_GAMES {
            refuse!("it is not a game for two computers");
        }
        let Some(round) = &mut table.round else {
            return Ok(table);
        };
        if round.id.is_none() {
            refuse!("its game has no ID");
        }
        let board = &mut round.board;
        (board.hidden_lines, board.hidden_balls) = (
            self.hidden_lines,
            self.hidden_balls.min(board.uncalled().len()),
        );
        board.is_bag_empty |= self.is_bag_empty;
        let nature = table.options.way.nature();
        let is_rightly_hidden = match board.cards().map(|card| card.is_some()) {
            [true, true] => !board.is_hidden(),
            [false, true] => {
                nature.hides_cards
                    && !board.is_hidden()
                    && !board.is_won()
                    && self.hidden_lines < five_lines::TO_WIN
            }
            [false, false] => nature.has_clock && board.is_hidden() && board.balls().is_empty(),
            [true, false] => false,
        };
        if !is_rightly_hidden {
            refuse!("it hides what the rules do not");
        }
        if let (Play::Race(race), Some(sent)) = (&mut round.play, self.race) {
            race.is_stopped = board.is_hidden();
            race.clock = Clock::set(duration(sent.time_ms), sent.starts_in_ms.map(duration), now);
            race.last_ball_at = sent.last_ball_ms.map(duration);
            race.slips = sent
                .slips
                .map(|slip| slip.map(|(number, at)| (number, duration(at))));
        }
        Ok(table)
    }
}
