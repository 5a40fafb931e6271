//! A table as it is written down, and the checks that it passes when it is read back.

use std::time::Duration;

use bingo::{Card, NumberSet, Rules};
use serde::{Deserialize, Serialize};

use super::card::SavedCard;
use crate::bad_input::{BadInput, refuse};
use crate::duel::board::Board;
use crate::duel::name::Name;
use crate::duel::options::{FirstTo, Opponent, Options, RulesName};
use crate::duel::round::{GameId, Play, Round};
use crate::duel::score::{GameResult, Score};
use crate::duel::seat::Seat;
use crate::duel::table::{Presence, Stage, Table};
use crate::duel::ways::clock::Clock;
use crate::duel::ways::pick::Pick;
use crate::duel::ways::race::{HeldMark, Race};
use crate::duel::ways::{Turns, Way};
use crate::pace::Pace;
use crate::prizes::prize::{PrizeRule, SavedPrize};
use crate::text::printable;
use crate::tickets::HallRules;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedTable {
    names: [String; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    sitting_out: Option<Name>,
    rules: RulesName,
    cards: [Option<SavedCard>; 2],
    stages: [Stage; 2],
    first_to: Option<u32>,
    way: Way,
    pace_ms: u32,
    opponent: Opponent,
    prize: Option<SavedPrize>,
    wins: [u32; 2],
    games: Vec<SavedResult>,
    /// Player 1 or 2.
    first_turn: u8,
    round: Option<SavedRound>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedResult {
    #[serde(skip_serializing_if = "Option::is_none")]
    way: Option<Way>,
    draws: usize,
    won_with: [Option<String>; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRound {
    id: Option<GameId>,
    /// A player who is ready for the next game may have handed in another card since.
    cards: [Option<SavedCard>; 2],
    balls: Vec<u8>,
    #[serde(default)]
    passed: Vec<u8>,
    offer: Option<[u8; 2]>,
    race: Option<SavedRace>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRace {
    marks: [Vec<u8>; 2],
    gap_ms: u32,
    reactions_ms: [Vec<u32>; 2],
    elapsed_ms: Option<u32>,
    /// A mark of player 1's that would win, and is being held back.
    held: Option<u8>,
}

pub fn milliseconds(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

pub fn duration(milliseconds: u32) -> Duration {
    Duration::from_millis(milliseconds.into())
}

impl SavedRound {
    fn of(round: &Round) -> Self {
        let (id, balls) = (round.id, round.balls().to_vec());
        let mut saved = Self {
            id,
            cards: round.cards().map(|card| card.map(SavedCard::of)),
            balls,
            passed: Vec::new(),
            offer: None,
            race: None,
        };
        match round.play() {
            Play::Classic(_) | Play::FiveLines(_) => {}
            Play::Pick(pick) => (saved.passed, saved.offer) = (pick.passed.clone(), pick.drawn),
            Play::Race(race) => saved.race = Some(SavedRace::of(race, round)),
        }
        saved
    }

    /// Brings a new `round` to where this one stood. A race is left paused.
    fn restore(self, round: &mut Round) -> Result<(), BadInput> {
        let Round { id, board, play } = round;
        *id = self.id;
        for ball in self.balls {
            if board.is_won() || !board.uncalled().contains(ball) {
                refuse!("{ball} cannot be the next ball");
            }
            board.balls.push(ball);
        }
        board.is_bag_empty = board.uncalled().is_empty();
        // Once a game is won, the saved first turn is that of the next.
        let as_it_began = |turns: &mut Turns| turns.first = turns.after(board.is_won().into());
        match (play, self.offer, self.race) {
            (Play::Pick(pick), drawn, None) => {
                as_it_began(&mut pick.turns);
                (pick.drawn, pick.passed) = (drawn, self.passed);
                check_pick(pick, board)
            }
            (Play::Race(_), _, None)
            | (Play::Classic(_) | Play::Pick(_) | Play::FiveLines(_), _, Some(_)) => {
                refuse!("its race does not fit its options")
            }
            (_, Some([first, second]), _) => refuse!("{first} and {second} cannot be offered"),
            (Play::Classic(_), _, None) => Ok(()),
            (Play::FiveLines(game), _, None) => {
                as_it_began(&mut game.turns);
                check_calls(game.turns, board)
            }
            (Play::Race(race), _, Some(saved)) => saved.restore(race, board),
        }
    }
}

fn read_cards(saved: [Option<SavedCard>; 2], rules: Rules) -> Result<[Option<Card>; 2], BadInput> {
    let [one, two] = saved.map(|card| card.map(SavedCard::read).transpose());
    let cards = [one?, two?];
    if cards.iter().flatten().any(|card| card.rules() != rules) {
        refuse!("a card and its game follow different rules");
    }
    Ok(cards)
}

fn check_pick(pick: &Pick, board: &Board) -> Result<(), BadInput> {
    let was_in_the_bag = |(out, _, passed)| {
        board.rules().balls().contains(passed) && !board.balls()[..=out].contains(&passed)
    };
    if pick.passed.len() > board.draws() || !pick.picks(board).all(was_in_the_bag) {
        refuse!("a ball was passed over that was not in the bag");
    }
    if let Some(balls @ [first, second]) = pick.drawn
        && (board.is_won() || (board.uncalled() & NumberSet::from_iter(balls)).len() != 2)
    {
        refuse!("{first} and {second} cannot be offered");
    }
    Ok(())
}

fn check_calls(turns: Turns, board: &Board) -> Result<(), BadInput> {
    for (out, &ball) in board.balls().iter().enumerate() {
        if board.cards()[turns.after(out)].is_some_and(|card| !card.numbers().contains(ball)) {
            refuse!("{ball} is not on the card of the player who called it");
        }
    }
    Ok(())
}

impl SavedRace {
    fn of(race: &Race, board: &Board) -> Self {
        let in_ms = |times: &Vec<Duration>| times.iter().copied().map(milliseconds).collect();
        Self {
            marks: Seat::BOTH.map(|seat| board.marked(seat).iter().collect()),
            gap_ms: race.gap.milliseconds,
            reactions_ms: race.reactions.each_ref().map(in_ms),
            elapsed_ms: race.elapsed.map(milliseconds),
            held: race.held.map(|held| held.number),
        }
    }

    fn restore(self, race: &mut Race, board: &mut Board) -> Result<(), BadInput> {
        let marks = self.marks.map(NumberSet::from_iter);
        let with_held = [marks[0] | self.held.into_iter().collect(), marks[1]];
        if Seat::BOTH
            .into_iter()
            .any(|seat| !with_held[seat].is_subset(board.unmarked(seat)))
        {
            refuse!("a number is marked that was not called for that card");
        }
        if !(1..=race.gap.milliseconds).contains(&self.gap_ms) {
            refuse!("its race does not fit its options");
        }
        (board.marks, race.is_stopped) = (Some(marks), board.draws() > 0);
        race.gap = Pace::new(self.gap_ms);
        race.elapsed = self.elapsed_ms.map(duration);
        let time = race.elapsed.unwrap_or_default();
        race.clock = Clock::paused(time);
        race.last_ball_at = race.is_stopped.then_some(time);
        race.held = self.held.map(|number| HeldMark {
            seat: Seat::One,
            number,
            made_at: time,
            due_at: time,
        });
        race.reactions = self
            .reactions_ms
            .map(|times| times.into_iter().map(duration).collect());
        Ok(())
    }
}

impl SavedTable {
    pub fn of(table: &Table) -> Self {
        let Options {
            first_to,
            way,
            pace,
            ..
        } = table.options;
        let result = |game: &GameResult| SavedResult {
            way: game.way,
            draws: game.draws,
            won_with: game.won_with.clone(),
        };
        Self {
            names: table.names.each_ref().map(Name::to_string),
            sitting_out: table.sitting_out.clone(),
            rules: RulesName::of(table.rules),
            cards: table.cards.map(|card| card.map(SavedCard::of)),
            stages: table.stages,
            first_to: first_to.map(FirstTo::get),
            way,
            pace_ms: pace.get().milliseconds,
            opponent: table.options.opponent,
            prize: table.prize.as_ref().map(PrizeRule::save),
            wins: table.score.wins,
            games: table.score.games.iter().map(result).collect(),
            first_turn: table.first_turn.number(),
            round: table.round.as_ref().map(SavedRound::of),
        }
    }

    pub fn read(self) -> Result<Table, BadInput> {
        let result = |saved: SavedResult| GameResult {
            way: saved.way,
            draws: saved.draws,
            won_with: saved
                .won_with
                .map(|patterns| patterns.as_deref().map(printable)),
        };
        let first = Name::new(Seat::One, &self.names[0])?;
        let second = Name::new(Seat::Two, &self.names[1])?.apart_from(&first);
        let rules = self.rules.rules();
        let options = Options {
            first_to: self.first_to.map(FirstTo::try_from).transpose()?,
            way: self.way,
            pace: self.pace_ms.try_into()?,
            opponent: self.opponent,
        };
        let mut table = Table {
            viewer: Seat::One,
            names: [first, second],
            sitting_out: self.sitting_out,
            options,
            presence: Presence::at_first(options),
            is_away: [false; 2],
            rules,
            prize: self
                .prize
                .map(|prize| prize.read(HallRules::SeventyFive))
                .transpose()?,
            cards: read_cards(self.cards, rules)?,
            stages: self.stages,
            score: Score {
                wins: self.wins,
                games: self.games.into_iter().map(result).collect(),
            },
            first_turn: self.first_turn.try_into().map_err(BadInput)?,
            round: None,
        };
        options.way.check(rules, table.prize.as_ref())?;
        if let Some(mut saved) = self.round {
            let mut round = Round::new(
                rules,
                read_cards(std::mem::take(&mut saved.cards), rules)?,
                options,
                table.prize.as_ref(),
                table.first_turn,
            );
            saved.restore(&mut round)?;
            table.round = Some(round);
        }
        Ok(table)
    }
}
