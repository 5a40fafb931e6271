//! The source of random cards, of each game's balls, and of the computer's luck.

use std::io;

use bingo::{Bag, Card, Draft, Luck, Rules, Seed};

pub struct Dealer {
    /// Each has luck of its own, so that a seed's balls do not depend on how the cards
    /// were filled, or on who plays.
    cards: Luck,
    balls: Luck,
    computer: Luck,
    replay: Option<Vec<u8>>,
    is_seeded: bool,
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
            is_seeded: seed.is_some(),
        })
    }

    pub fn fill(&mut self, draft: Draft) -> Card {
        draft.fill(&mut self.cards)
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
        self.is_seeded || self.replays()
    }

    pub const fn replays(&self) -> bool {
        self.replay.is_some()
    }
}
