//! The format of what the two-player game remembers. See `docs/formats.md`.

pub mod card;
mod saved;
pub mod sent;
mod upgrade;

use serde::{Deserialize, Serialize};

use self::card::SavedCard;
use self::saved::SavedTable;
use crate::bad_input::{BadInput, refuse};
use crate::duel::contacts::Contacts;
use crate::duel::last_cards::{LastCard, LastCards};
use crate::duel::name::Name;
use crate::duel::options::Level;
use crate::duel::rivalry::Rivalries;
use crate::duel::seat::Seat;
use crate::duel::table::{Stage, Table};
use crate::store::format::Header;

const FORMAT: &str = "bingo-duel";
const VERSION: u64 = 4;

#[derive(Default)]
pub struct Memory {
    pub last_cards: LastCards,
    pub rivalries: Rivalries,
    pub contacts: Contacts,
    /// The level of the last game against the computer.
    pub level: Option<Level>,
    pub table: Option<Table>,
}

impl Memory {
    /// Whether there is more here than the last cards, and so may not be written over unasked.
    pub fn holds_play(&self) -> bool {
        self.table.is_some() || !self.rivalries.all().is_empty()
    }
}

pub fn write(memory: &Memory) -> Vec<u8> {
    let last_card = |last: &LastCard| SavedLastCard {
        name: last.name.to_string(),
        card: SavedCard::of(last.card),
    };
    let file = File {
        format: FORMAT.to_owned(),
        version: VERSION,
        last_cards: memory
            .last_cards
            .0
            .each_ref()
            .map(|last| last.as_ref().map(last_card)),
        records: memory.rivalries.clone(),
        two_computers: memory.contacts.clone(),
        level: memory.level,
        table: memory.table.as_ref().map(SavedTable::of),
    };
    let mut bytes = serde_json::to_vec(&file).expect("plain fields always serialise");
    bytes.push(b'\n');
    bytes
}

/// An empty file remembers nothing.
pub fn read(bytes: &[u8]) -> Result<Memory, Unreadable> {
    if bytes.is_empty() {
        return Ok(Memory::default());
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if let Ok(Header { format, version }) = serde_json::from_slice(bytes)
        && format == FORMAT
        && version > VERSION
    {
        return Err(Unreadable::LaterVersion);
    }
    read_known_version(bytes).map_err(Unreadable::Damaged)
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it is from a later version of bingo, so upgrade, or move it away")]
    LaterVersion,
    #[error("it is damaged ({0}), so move it away")]
    Damaged(BadInput),
}

fn read_known_version(bytes: &[u8]) -> Result<Memory, BadInput> {
    let file = match serde_json::from_slice(bytes)
        .map(upgrade::to_today)
        .and_then(serde_json::from_value::<File>)
    {
        Ok(file) if file.format == FORMAT && file.version == VERSION => file,
        _ => refuse!("not a remembered game"),
    };
    let mut last_cards = LastCards::default();
    for (seat, saved) in Seat::BOTH.into_iter().zip(file.last_cards) {
        if let Some(SavedLastCard { name, card }) = saved {
            last_cards.0[seat] = Some(LastCard {
                name: Name::new(seat, &name)?,
                card: card.read()?,
            });
        }
    }
    let mut table = file.table.map(SavedTable::read).transpose()?;
    // A replay may have ended for want of balls, and has a full bag again.
    if let Some(table) = table
        .as_mut()
        .filter(|table| table.round_under_way().is_some())
    {
        table.stages = [Stage::AtTable; 2];
    }
    let lacks_a_card = |table: &Table| {
        let is_ready_without =
            |seat: Seat| table.stages[seat] == Stage::Ready && table.cards[seat].is_none();
        Seat::BOTH.into_iter().any(is_ready_without)
            || table
                .round
                .iter()
                .any(|round| round.cards().contains(&None))
    };
    if table.as_ref().is_some_and(lacks_a_card) {
        refuse!("a game lacks a card");
    }
    Ok(Memory {
        last_cards,
        rivalries: file.records,
        contacts: file.two_computers,
        level: file.level,
        table,
    })
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u64,
    last_cards: [Option<SavedLastCard>; 2],
    records: Rivalries,
    two_computers: Contacts,
    level: Option<Level>,
    table: Option<SavedTable>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedLastCard {
    name: String,
    card: SavedCard,
}

#[cfg(test)]
mod tests;
