use std::{fmt, io};

use rand::SeedableRng;
use rand::rngs::{ChaCha20Rng, SysRng};

use super::random;
use super::seed::Seed;
use super::set::NumberSet;

/// The source of chance for draws and random cards: ChaCha20, a cryptographic generator.
pub struct Luck(ChaCha20Rng);

impl Luck {
    /// Luck that nobody can foresee, keyed by the operating system.
    pub fn system() -> io::Result<Self> {
        ChaCha20Rng::try_from_rng(&mut SysRng)
            .map(Self)
            .map_err(|error| io::Error::other(error.to_string()))
    }

    /// Luck that is the same for `seed` on every platform and in every release.
    pub fn seeded(seed: Seed) -> Self {
        let mut key = [0; 32];
        key[..4].copy_from_slice(&seed.get().to_le_bytes());
        Self(ChaCha20Rng::from_seed(key))
    }

    /// [`Luck::seeded`] if there is a `seed`, and otherwise [`Luck::system`].
    pub fn new(seed: Option<Seed>) -> io::Result<Self> {
        seed.map_or_else(Self::system, |seed| Ok(Self::seeded(seed)))
    }

    /// A separate stream, so that using one never shifts what the other gives.
    #[must_use]
    pub fn fork(&mut self) -> Self {
        Self(ChaCha20Rng::from_rng(&mut self.0))
    }

    /// A seed of exactly six digits, short enough to read aloud.
    pub fn short_seed(&mut self) -> Seed {
        Seed(100_000 + random::below(&mut self.0, 900_000) as u32)
    }
}

/// Shows nothing of the key, which would give the coming balls away.
impl fmt::Debug for Luck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Luck").finish_non_exhaustive()
    }
}

/// Balls in the order in which they will come out.
///
/// A bag does not change as it is drawn from: the next ball is its first one not
/// yet called. So a ball that is taken back comes out again in its old place.
#[derive(Clone, PartialEq, Eq)]
pub struct Bag(Vec<u8>);

impl Bag {
    /// `balls` in random order, every order being equally likely.
    pub fn shuffled(balls: NumberSet, luck: &mut Luck) -> Self {
        let mut order: Vec<u8> = balls.iter().collect();
        random::shuffle(&mut luck.0, &mut order);
        Self(order)
    }

    /// A bag that gives `balls` in the given order, for replays. Any that a
    /// [`NumberSet`] cannot hold are left out.
    pub fn in_order(balls: &[u8]) -> Self {
        let set = NumberSet::from(balls);
        Self(
            balls
                .iter()
                .copied()
                .filter(|&ball| set.contains(ball))
                .collect(),
        )
    }

    /// The next ball, or `None` once all of them are `called`.
    pub fn next_after(&self, called: NumberSet) -> Option<u8> {
        self.0.iter().copied().find(|&ball| !called.contains(ball))
    }
}

/// Shows nothing of the order.
impl fmt::Debug for Bag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bag").finish_non_exhaustive()
    }
}
