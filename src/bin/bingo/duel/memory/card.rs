//! A card as it is written down.

use bingo::Card;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::bad_input::{BadInput, refuse};
use crate::duel::options::RulesName;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedCard {
    rules: RulesName,
    numbers: Vec<u8>,
}

impl SavedCard {
    pub fn of(card: Card) -> Self {
        let cells = card.rows().into_iter().flatten();
        Self {
            rules: RulesName::of(card.rules()),
            numbers: cells.filter(|&number| number != 0).collect(),
        }
    }

    pub fn read(self) -> Result<Card, BadInput> {
        let Ok(numbers) = self.numbers.try_into() else {
            refuse!("a card does not have 24 numbers");
        };
        Ok(Card::new(self.rules.rules(), numbers)?)
    }
}

/// With [`deserialize`], this serves `#[serde(with)]`.
pub fn serialize<S: Serializer>(card: &Card, serializer: S) -> Result<S::Ok, S::Error> {
    SavedCard::of(*card).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Card, D::Error> {
    SavedCard::deserialize(deserializer)?
        .read()
        .map_err(de::Error::custom)
}
