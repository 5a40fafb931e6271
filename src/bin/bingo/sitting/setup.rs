//! What the two-player game starts from, on screen or in plain mode.

use crate::duel::dealer::Dealer;
use crate::duel::table::Table;

pub struct DuelSetup {
    /// With what the flags have given. A card that is missing is asked for.
    pub table: Table,
    pub dealer: Dealer,
}

#[cfg(test)]
impl DuelSetup {
    /// The plain game, with no names or cards given.
    pub fn blank(dealer: Dealer) -> Self {
        Self {
            table: Table::default(),
            dealer,
        }
    }
}
