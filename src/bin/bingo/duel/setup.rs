//! What a two-player game starts from, on screen or in plain mode.

use std::io;

use bingo::{Bag, Card, Draft, Luck, Rules, Seed};

use crate::duel::name::Name;

/// What is settled before the first game. A missing card is asked for.
pub struct DuelSetup {
    pub names: [Name; 2],
    pub rules: Rules,
    pub cards: [Option<Card>; 2],
    pub dealer: Dealer,
}

impl DuelSetup {
    /// A game with no names or cards given.
    pub fn blank(dealer: Dealer) -> Self {
        Self {
            names: [0, 1].map(Name::unset),
            rules: Rules::default(),
            cards: [None; 2],
            dealer,
        }
    }
}

/// The source of random cards and of each game's balls.
pub struct Dealer {
    /// This is kept apart from `balls`, so that a seed's draws do not depend on how the cards were filled.
    cards: Luck,
    balls: Luck,
    replay: Option<Vec<u8>>,
}

impl Dealer {
    /// With a `replay`, every game draws just those balls.
    pub fn new(seed: Option<Seed>, replay: Option<Vec<u8>>) -> io::Result<Self> {
        let mut luck = Luck::new(seed)?;
        Ok(Self {
            cards: luck.fork(),
            balls: luck.fork(),
            replay,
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

    pub const fn replays(&self) -> bool {
        self.replay.is_some()
    }
}
