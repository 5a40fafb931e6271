//! The card that each player last played, to bring back with one key.

use bingo::Card;

use super::name::Name;
use super::seat::Seat;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LastCard {
    pub name: Name,
    pub card: Card,
}

/// One for each seat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LastCards(pub [Option<LastCard>; 2]);

impl LastCards {
    /// The last card of whoever has this `name`, even in the other seat, or else of this `seat`.
    pub fn of(&self, seat: Seat, name: &Name) -> Option<&LastCard> {
        let by_name = self
            .0
            .iter()
            .flatten()
            .find(|last| last.name.looks_like(name));
        by_name.or(self.0[seat].as_ref())
    }

    /// Players who have changed seats keep their cards.
    pub fn note(&mut self, seat: Seat, name: &Name, card: Card) {
        if self.0[seat.other()]
            .as_ref()
            .is_some_and(|other| other.name.looks_like(name))
        {
            self.0.swap(0, 1);
        }
        self.0[seat] = Some(LastCard {
            name: name.clone(),
            card,
        });
    }

    pub fn contains(&self, card: Card) -> bool {
        self.0.iter().flatten().any(|last| last.card == card)
    }
}
