mod corrections;
mod night;
mod rules;
mod saving;

use std::fs;
use std::path::PathBuf;

use bingo::Seed;
use tempfile::TempDir;

use super::events::GameEvent;
use super::events::GameEvent::{Award, Draw, Hand, InPlay, TakeBack};
use super::flags::HallFlags;
use super::game::Game;
use super::setup::GameSetup;
use super::standings::TicketsInPlay;
use super::*;
use crate::formats::runs::Runs;
use crate::prizes::list::{PrizeIndex, PrizeList};
use crate::testing::half_past_seven;
use crate::tickets::{HallRules, Id};

const VERSION_1: &[u8] = include_bytes!("../../../../../tests/saves/version-1.jsonl");

const VERSION_2: &[u8] = include_bytes!("../../../../../tests/saves/version-2.jsonl");

/// The first two rows of series 7, strip 1, ticket 1.
const TOP: [u8; 5] = [4, 26, 36, 53, 82];
const MIDDLE: [u8; 5] = [7, 10, 38, 40, 73];

const LINE: PrizeIndex = PrizeIndex::at(0);
const TWO_LINES: PrizeIndex = PrizeIndex::at(1);
const HOUSE: PrizeIndex = PrizeIndex::at(2);

mod tambola {
    use super::PrizeIndex;

    pub const EARLY_FIVE: PrizeIndex = PrizeIndex::at(0);
    pub const TOP: PrizeIndex = PrizeIndex::at(1);
    pub const MIDDLE: PrizeIndex = PrizeIndex::at(2);
    pub const BOTTOM: PrizeIndex = PrizeIndex::at(3);
    pub const CORNERS: PrizeIndex = PrizeIndex::at(4);
    pub const HOUSE: PrizeIndex = PrizeIndex::at(5);
}

fn strips(start: u32, count: u32) -> in_play::InPlay {
    in_play::InPlay::new(Seed::new(7).unwrap(), Runs::counting(start, count)).unwrap()
}

fn id(strip: u32, place: u8) -> Id {
    HallRules::Ninety
        .id(Seed::new(7).unwrap(), strip, place)
        .unwrap()
}

fn game(prizes: &str, calls: &[&[u8]]) -> Game {
    let mut game = Game::new(GameSetup {
        prizes: PrizeList::parse(prizes, HallRules::Ninety).unwrap(),
        tickets: Some(strips(1, 10)),
        seed: None,
    });
    calls
        .concat()
        .into_iter()
        .for_each(|ball| game.apply(Hand(ball)).unwrap());
    game
}

fn refusal(game: &mut Game, event: GameEvent) -> String {
    let before = game.clone();
    let refusal = game.apply(event).unwrap_err().0;
    assert_eq!(*game, before);
    refusal
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn holding(bytes: &[u8]) -> Self {
        let folder = Self::new();
        fs::write(folder.path(), bytes).unwrap();
        folder
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("night.jsonl")
    }

    fn open(&self, flags: HallFlags) -> anyhow::Result<Opened> {
        let mut opened = open(self.path(), &flags)?;
        opened.hall.clock = half_past_seven;
        Ok(opened)
    }

    fn hall(&self) -> Hall {
        self.open(HallFlags::default()).unwrap().hall
    }

    fn refusal(&self, flags: HallFlags) -> String {
        let before = fs::read(self.path()).unwrap();
        let refusal = self.open(flags).err().unwrap().to_string();
        assert_eq!(fs::read(self.path()).unwrap(), before);
        refusal
    }
}

fn draw(hall: &mut Hall) -> u8 {
    let ball = hall.next_ball().unwrap();
    hall.play(&[Draw(ball)]).unwrap();
    ball
}

fn saved_game(bytes: &[u8]) -> Game {
    record::read(bytes).unwrap().state.unwrap().0.game().clone()
}
