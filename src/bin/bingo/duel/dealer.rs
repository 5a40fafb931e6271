//! The source of random cards, of each game's balls, and of the computer's luck.

use std::collections::BTreeSet;
use std::io;

use bingo::{Bag, Card, Cell, Draft, Luck, NumberSet, Rules, Seed};

use super::goal::Goal;
use crate::prizes::prize::PrizeRule;

pub struct Dealer {
    /// The cards, the balls and the computer each have their own luck, so that a seed's balls do not depend on how the cards
    /// were filled, or on who plays.
    cards: Luck,
    balls: Luck,
    computer: Luck,
    replay: Option<Vec<u8>>,
    seed: Option<Seed>,
}

impl Dealer {
    /// With a `replay`, every game draws just those balls.
    pub fn new(seed: Option<Seed>, replay: Option<Vec<u8>>) -> io::Result<Self> {
        let mut luck = Luck::new(seed)?;
        Ok(Self {
            cards: luck.fork(),
            balls: luck.fork(),
            computer: luck.fork(),
            replay,
            seed,
        })
    }

    /// A seed's balls start from their first game again, whatever has been played on it.
    pub fn start_over(&mut self) {
        if let Some(seed) = self.seed {
            let mut luck = Luck::seeded(seed);
            [_, self.balls, self.computer] = [(); 3].map(|()| luck.fork());
        }
    }

    pub fn fill(&mut self, draft: Draft) -> Card {
        draft.fill(&mut self.cards)
    }

    /// The `card` turned or mirrored, so that it looks different and has the very same ways to win.
    /// If the `prize` or the columns of a 75-ball card allow no such thing, it is the card itself.
    pub fn twin(&mut self, card: Card, prize: Option<&PrizeRule>) -> Card {
        let ways = |card| {
            let goals = Goal::usual(card, prize).into_iter();
            BTreeSet::from_iter(goals.map(|goal| Vec::from_iter(goal.numbers.iter())))
        };
        // The three bits of `way` say whether to mirror across, down and along the diagonal.
        let turned = |way: u8| {
            let cell = |cell: Cell| {
                let flipped =
                    |place: usize, bit: u8| if way & bit == 0 { place } else { 4 - place };
                let (row, column) = (flipped(cell.row(), 1), flipped(cell.column(), 2));
                if way & 4 == 0 {
                    card.rows()[row][column]
                } else {
                    card.rows()[column][row]
                }
            };
            let numbers = Vec::from_iter(Cell::all().map(cell)).try_into().ok()?;
            Card::new(card.rules(), numbers).ok()
        };
        let twins = (1..8).filter(|&way| turned(way).is_some_and(|twin| ways(twin) == ways(card)));
        let way = Bag::shuffled(twins.collect(), &mut self.cards).next_after(NumberSet::EMPTY);
        way.and_then(turned).unwrap_or(card)
    }

    pub fn bag(&mut self, rules: Rules) -> Bag {
        match &self.replay {
            Some(balls) => Bag::in_order(balls),
            None => Bag::shuffled(rules.balls(), &mut self.balls),
        }
    }

    /// What shuffles the bag for each offer of one game of Pick.
    pub fn luck_for_offers(&mut self) -> Luck {
        self.balls.fork()
    }

    /// A seed for how the computer plays in one game.
    pub fn computer_seed(&mut self) -> Seed {
        self.computer.short_seed()
    }

    /// Whether a seed or a replay decides the balls. Such games are not remembered.
    pub const fn is_repeatable(&self) -> bool {
        self.seed.is_some() || self.replays()
    }

    pub const fn replays(&self) -> bool {
        self.replay.is_some()
    }
}
