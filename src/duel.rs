//! What a two-player game starts from, on screen or in plain mode.

use std::{fmt, io};

use bingo::{Bag, Card, Draft, Luck, Rules, Seed};

use crate::bad_input::{BadInput, refuse};
use crate::formats::text::{clipped, printable, quoted};

/// A player's name, safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    const LONGEST: usize = 40;

    /// The name of `player` (0 or 1), who is `Player 1` or `Player 2` if `typed` is blank.
    pub fn new(player: usize, typed: &str) -> Result<Self, BadInput> {
        let name = printable(&typed.split_whitespace().collect::<Vec<_>>().join(" "));
        match name.chars().count() {
            0 => Ok(Self::unset(player)),
            1..=Self::LONGEST => Ok(Self(name)),
            _ => refuse!(
                "{} is too long for a name: use {} characters at most",
                quoted(&name),
                Self::LONGEST
            ),
        }
    }

    fn unset(player: usize) -> Self {
        Self(format!("Player {}", player + 1))
    }

    /// The name in so many `columns` at most.
    pub fn shortened(&self, columns: usize) -> Self {
        Self(clipped(&self.0, columns))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What is settled before the first game. A missing card is asked for.
pub struct Setup {
    pub names: [Name; 2],
    pub rules: Rules,
    pub cards: [Option<Card>; 2],
    pub dealer: Dealer,
}

impl Setup {
    /// A game with nothing settled.
    pub fn open(dealer: Dealer) -> Self {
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
    /// Apart from `balls`, so that a seed's draws do not depend on how the cards were filled.
    cards: Luck,
    balls: Luck,
    replay: Option<Vec<u8>>,
}

impl Dealer {
    /// With a `replay`, every game draws just those balls.
    pub fn new(seed: Option<Seed>, replay: Option<Vec<u8>>) -> io::Result<Self> {
        let mut luck = seed.map_or_else(Luck::system, |seed| Ok(Luck::seeded(seed)))?;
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
