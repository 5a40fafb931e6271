//! The format of what the two-player game remembers. See `docs/formats.md`.

mod upgrade;

use std::time::Duration;

use bingo::{Card, Duel, NumberSet};
use serde::{Deserialize, Serialize};

use crate::bad_input::{BadInput, refuse};
use crate::duel::dealer::Dealer;
use crate::duel::last_cards::{LastCard, LastCards};
use crate::duel::name::Name;
use crate::duel::options::{self, Level, Options, PACES, PlayMode, RulesName};
use crate::duel::rivalry::Rivalries;
use crate::duel::round::Round;
use crate::duel::score::{GameResult, Score};
use crate::duel::table::Table;
use crate::pace::Pace;
use crate::prizes::prize::{PrizeRule, SavedPrize};
use crate::text::printable;
use crate::tickets::HallRules;

const FORMAT: &str = "bingo-duel";
const VERSION: u64 = 2;

#[derive(Default)]
pub struct Memory {
    pub last_cards: LastCards,
    pub rivalries: Rivalries,
    pub table: Option<Table>,
}

impl Memory {
    /// Whether it holds more than the last cards, and so may not be written over unasked.
    pub fn holds_play(&self) -> bool {
        self.table.is_some() || !self.rivalries.all().is_empty()
    }
}

pub fn write(last_cards: &LastCards, rivalries: &Rivalries, table: Option<&Table>) -> Vec<u8> {
    let last_card = |last: &LastCard| SavedLastCard {
        name: last.name.to_string(),
        card: SavedCard::of(last.card),
    };
    let file = File {
        format: FORMAT.to_owned(),
        version: VERSION,
        last_cards: last_cards
            .0
            .each_ref()
            .map(|last| last.as_ref().map(last_card)),
        records: rivalries.clone(),
        table: table.map(SavedTable::of),
    };
    let mut bytes = serde_json::to_vec(&file).expect("plain fields always serialise");
    bytes.push(b'\n');
    bytes
}

/// An empty file remembers nothing. The `dealer` shuffles the balls that a game has left.
pub fn read(bytes: &[u8], dealer: &mut Dealer) -> Result<Memory, BadInput> {
    if bytes.is_empty() {
        return Ok(Memory::default());
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if let Ok(Header { format, version }) = serde_json::from_slice(bytes)
        && format == FORMAT
        && version > VERSION
    {
        refuse!("it is from a later version of bingo, so upgrade, or move it away");
    }
    read_known_version(bytes, dealer)
        .or_else(|cause| refuse!("it is damaged ({cause}), so move it away"))
}

fn read_known_version(bytes: &[u8], dealer: &mut Dealer) -> Result<Memory, BadInput> {
    let file = match serde_json::from_slice(bytes)
        .map(upgrade::to_version_2)
        .and_then(serde_json::from_value::<File>)
    {
        Ok(file) if file.format == FORMAT && file.version == VERSION => file,
        _ => refuse!("not a remembered game"),
    };
    let mut last_cards = LastCards::default();
    for (seat, saved) in file.last_cards.into_iter().enumerate() {
        if let Some(SavedLastCard { name, card }) = saved {
            last_cards.0[seat] = Some(LastCard {
                name: Name::new(seat, &name)?,
                card: card.read()?,
            });
        }
    }
    Ok(Memory {
        last_cards,
        rivalries: file.records,
        table: file.table.map(|saved| saved.read(dealer)).transpose()?,
    })
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u64,
    last_cards: [Option<SavedLastCard>; 2],
    records: Rivalries,
    #[serde(rename = "evening")]
    table: Option<SavedTable>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedLastCard {
    name: String,
    card: SavedCard,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedCard {
    rules: RulesName,
    numbers: Vec<u8>,
}

impl SavedCard {
    fn of(card: Card) -> Self {
        let cells = card.rows().into_iter().flatten();
        Self {
            rules: RulesName::of(card.rules()),
            numbers: cells.filter(|&number| number != 0).collect(),
        }
    }

    fn read(self) -> Result<Card, BadInput> {
        let Ok(numbers) = self.numbers.try_into() else {
            refuse!("a card does not have 24 numbers");
        };
        Ok(Card::new(self.rules.rules(), numbers)?)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedTable {
    names: [String; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    sitting_out: Option<Name>,
    cards: [Option<SavedCard>; 2],
    first_to: Option<u32>,
    way: PlayMode,
    pace_ms: u32,
    computer: Option<Level>,
    prize: Option<SavedPrize>,
    wins: [u32; 2],
    games: Vec<SavedResult>,
    /// Player 1 or 2.
    first_pick: usize,
    round: Option<SavedRound>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedResult {
    draws: usize,
    won_with: [Option<String>; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRound {
    balls: Vec<u8>,
    offer: Option<[u8; 2]>,
    race: Option<SavedRace>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRace {
    marks: [Vec<u8>; 2],
    gap_ms: u32,
    reactions_ms: [Vec<u32>; 2],
}

impl SavedRound {
    fn of(round: &Round) -> Self {
        let milliseconds = |time: &Duration| time.as_millis().try_into().unwrap_or(u32::MAX);
        Self {
            balls: round.balls().to_vec(),
            offer: round.offer().map(|offer| offer.drawn),
            race: round.race().map(|race| SavedRace {
                marks: race.marks.map(|marks| marks.iter().collect()),
                gap_ms: race.gap.milliseconds,
                reactions_ms: race
                    .reactions
                    .each_ref()
                    .map(|times| times.iter().map(milliseconds).collect()),
            }),
        }
    }

    /// Brings a new `round` to where this one stood.
    fn restore(self, round: &mut Round) -> Result<(), BadInput> {
        let marks = self
            .race
            .as_ref()
            .map(|race| race.marks.clone().map(NumberSet::from_iter));
        round.restore(&self.balls, marks.unwrap_or_default())?;
        if let Some(offer) = self.offer {
            round.restore_offer(offer)?;
        }
        match (round.race_mut(), self.race) {
            (None, None) => {}
            (Some(race), Some(saved)) if (1..=race.gap.milliseconds).contains(&saved.gap_ms) => {
                let duration = |milliseconds: u32| Duration::from_millis(milliseconds.into());
                race.gap = Pace::new(saved.gap_ms);
                race.reactions = saved
                    .reactions_ms
                    .map(|times| times.into_iter().map(duration).collect());
            }
            _ => refuse!("its race does not fit its options"),
        }
        Ok(())
    }
}

impl SavedTable {
    fn of(table: &Table) -> Self {
        let Options {
            first_to,
            mode,
            pace,
            computer,
        } = table.options;
        let result = |game: &GameResult| SavedResult {
            draws: game.draws,
            won_with: game.won_with.clone(),
        };
        Self {
            names: table.names.each_ref().map(Name::to_string),
            sitting_out: table.sitting_out.clone(),
            cards: table.cards.map(|card| card.map(SavedCard::of)),
            first_to,
            way: mode,
            pace_ms: pace.milliseconds,
            computer,
            prize: table.prize().map(PrizeRule::save),
            wins: table.score.wins,
            games: table.score.games.iter().map(result).collect(),
            first_pick: table.first_pick + 1,
            round: table.round().map(SavedRound::of),
        }
    }

    fn read(self, dealer: &mut Dealer) -> Result<Table, BadInput> {
        if !PACES.contains(&self.pace_ms) {
            refuse!("{} ms is no pace", self.pace_ms);
        }
        let first_pick @ (0 | 1) = self.first_pick.wrapping_sub(1) else {
            refuse!("there is no player {}", self.first_pick);
        };
        let options = Options {
            first_to: self
                .first_to
                .map(|wins| options::first_to(&wins.to_string()))
                .transpose()?,
            mode: self.way,
            pace: Pace::new(self.pace_ms),
            computer: self.computer,
        };
        let result = |saved: SavedResult| GameResult {
            draws: saved.draws,
            won_with: saved
                .won_with
                .map(|patterns| patterns.as_deref().map(printable)),
        };
        let score = Score {
            wins: self.wins,
            games: self.games.into_iter().map(result).collect(),
        };
        let first = Name::new(0, &self.names[0])?;
        let second = Name::new(1, &self.names[1])?.apart_from(&first);

        let prize = self
            .prize
            .map(|prize| prize.read(HallRules::SeventyFive))
            .transpose()?;
        let [one, two] = self.cards.map(|card| card.map(SavedCard::read).transpose());
        let cards = [one?, two?];
        let duel = cards[0]
            .zip(cards[1])
            .map(|cards| Duel::new(cards.into()))
            .transpose();
        let round = match (duel?, self.round) {
            (_, None) => None,
            (None, Some(_)) => refuse!("a game lacks a card"),
            (Some(duel), Some(saved)) => {
                let mut round = Round::new(&duel, options, prize.as_ref(), first_pick, dealer);
                saved.restore(&mut round)?;
                Some(round)
            }
        };
        Ok(Table {
            names: [first, second],
            sitting_out: self.sitting_out,
            cards,
            options,
            prize,
            score,
            first_pick,
            round,
        })
    }
}

#[cfg(test)]
mod tests;
