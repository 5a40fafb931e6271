//! The format of what the two-player game remembers. See `docs/formats.md`.

use bingo::{Card, Duel, NumberSet};
use serde::{Deserialize, Serialize};

use super::dealer::Dealer;
use super::last_cards::{LastCard, LastCards};
use super::matchup::Matchup;
use super::name::Name;
use super::options::{self, Level, Options, PACES, RulesName};
use super::round::Round;
use super::score::{GameResult, Score};
use crate::bad_input::{BadInput, refuse};
use crate::pace::Pace;
use crate::prizes::prize::{Prize, SavedPrize};
use crate::text::printable;
use crate::tickets::HallRules;

const FORMAT: &str = "bingo-duel";
const VERSION: u64 = 1;

#[derive(Default)]
pub struct Memory {
    pub last_cards: LastCards,
    pub matchup: Option<Matchup>,
}

pub fn write(last_cards: &LastCards, matchup: Option<&Matchup>) -> Vec<u8> {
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
        matchup: matchup.map(SavedMatchup::of),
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
    read_this_version(bytes, dealer)
        .or_else(|cause| refuse!("it is damaged ({cause}), so move it away"))
}

fn read_this_version(bytes: &[u8], dealer: &mut Dealer) -> Result<Memory, BadInput> {
    let file = match serde_json::from_slice::<File>(bytes) {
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
        matchup: file.matchup.map(|saved| saved.read(dealer)).transpose()?,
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
    #[serde(rename = "evening")]
    matchup: Option<SavedMatchup>,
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
struct SavedMatchup {
    names: [String; 2],
    cards: [Option<SavedCard>; 2],
    first_to: Option<u32>,
    daub: bool,
    pace_ms: u32,
    computer: Option<Level>,
    prize: Option<SavedPrize>,
    wins: [u32; 2],
    games: Vec<SavedResult>,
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
    /// What each player has marked by hand.
    marks: [Vec<u8>; 2],
}

impl SavedMatchup {
    fn of(matchup: &Matchup) -> Self {
        let Options {
            first_to,
            daub,
            pace,
            computer,
        } = matchup.options;
        let result = |game: &GameResult| SavedResult {
            draws: game.draws,
            won_with: game.won_with.clone(),
        };
        let round = |round: &Round| SavedRound {
            balls: round.balls().to_vec(),
            marks: [0, 1].map(|player| {
                if daub {
                    round.marked(player).iter().collect()
                } else {
                    Vec::new()
                }
            }),
        };
        Self {
            names: matchup.names.each_ref().map(Name::to_string),
            cards: matchup.cards.map(|card| card.map(SavedCard::of)),
            first_to,
            daub,
            pace_ms: pace.milliseconds,
            computer,
            prize: matchup.prize().map(Prize::save),
            wins: matchup.score.wins,
            games: matchup.score.games.iter().map(result).collect(),
            round: matchup.round().map(round),
        }
    }

    fn read(self, dealer: &mut Dealer) -> Result<Matchup, BadInput> {
        if !PACES.contains(&self.pace_ms) {
            refuse!("{} ms is no pace", self.pace_ms);
        }
        let options = Options {
            first_to: self
                .first_to
                .map(|wins| options::first_to(&wins.to_string()))
                .transpose()?,
            daub: self.daub,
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
            (Some(duel), Some(SavedRound { balls, marks })) => {
                let mut round = Round::new(&duel, options, prize.as_ref(), dealer);
                round.restore(&balls, marks.map(NumberSet::from_iter))?;
                Some(round)
            }
        };
        Ok(Matchup {
            names: [first, second],
            cards,
            options,
            prize,
            score,
            round,
        })
    }
}

#[cfg(test)]
mod tests;
