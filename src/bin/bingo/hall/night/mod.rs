//! The rules of a night: a programme, its games, and which of them is on.

mod edits;

use bingo::Seed;
use chrono::TimeDelta;

use super::clock::Time;
use super::events::GameEvent;
use super::game::Game;
use super::programme::{MOST_GAMES, Programme};
use super::setup::GameSetup;
use crate::bad_input::{BadInput, refuse};
use crate::formats::runs::Runs;
use crate::prizes::list::PrizeList;
use crate::tickets::{HallRules, Id};

/// Games are named by their index, which is one less than their number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NightEvent {
    /// The host has edited the programme.
    Programme(Programme),
    /// Turn to this game, as it stands.
    GoTo(usize),
    /// Turn to this game, and start it afresh.
    Replay(usize),
    /// Take the interval before this game.
    Interval(usize),
    /// Play the current game for these prizes, whatever the programme says. Once it has begun, only their worth may differ.
    Prizes(PrizeList),
    /// Name the winner of an award, in a game other than the current one.
    Name {
        game: usize,
        award: usize,
        name: String,
    },
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Nothing has happened yet. The first game is ready, and a ball starts it.
    Welcome,
    Game,
    /// A break before the next game, with the time at which it ends, if that is known.
    Interval(Option<Time>),
    Results,
}

/// What has become of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    ToPlay,
    UnderWay,
    Played,
    /// The game was left with prizes still to win.
    Unfinished,
    Skipped,
    /// The game was given up, and played again.
    Replayed,
}

/// One game of the programme.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Slot {
    game: Game,
    /// Earlier attempts at this game, which the host abandoned to play it afresh.
    replayed: Vec<Game>,
}

/// A night of games. Only events change it, so replaying them rebuilds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Night {
    programme: Programme,
    /// The last name that each book has had, even if an edit has since shortened `players`.
    holders: Vec<String>,
    /// Makes the draws repeatable, for a rehearsal.
    seed: Option<Seed>,
    /// The books in play, once the host has said in the hall which they are.
    sold: Option<Runs>,
    skips_columns: bool,
    /// Whether the night's last ball, in whichever game, was entered by hand.
    is_by_hand: bool,
    slots: Vec<Slot>,
    current: usize,
    /// How many games the night has gone past.
    passed: usize,
    stage: Stage,
}

impl Night {
    pub fn new(programme: Programme, seed: Option<Seed>) -> Self {
        let mut night = Self {
            holders: programme.players().to_vec(),
            programme,
            seed,
            sold: None,
            skips_columns: false,
            is_by_hand: false,
            slots: Vec::new(),
            current: 0,
            passed: 0,
            stage: Stage::Welcome,
        };
        night.add_slots();
        night
    }

    pub const fn programme(&self) -> &Programme {
        &self.programme
    }

    pub const fn seed(&self) -> Option<Seed> {
        self.seed
    }

    pub const fn is_by_hand(&self) -> bool {
        self.is_by_hand
    }

    pub const fn stage(&self) -> Stage {
        self.stage
    }

    /// The index of the current game. During an interval, that is the game which comes next.
    pub const fn current(&self) -> usize {
        self.current
    }

    pub fn game(&self) -> &Game {
        &self.slots[self.current].game
    }

    /// `Game 3 of 8`.
    pub fn place(&self, index: usize) -> String {
        format!("Game {} of {}", index + 1, self.slots.len())
    }

    /// When its last ball or award came.
    pub fn last_played_at(&self) -> Option<Time> {
        self.games()
            .filter_map(|(_, game, _)| Some(game.times()?[1]))
            .max()
    }

    pub fn has_begun(&self) -> bool {
        self.games().any(|(_, game, _)| game.has_begun())
    }

    /// Whether it has reached its results, or has nothing left to play before them.
    pub fn is_finished(&self) -> bool {
        let is_played_out = self.game().is_over() && self.next() == Some(NightEvent::End);
        self.has_begun() && (self.stage == Stage::Results || is_played_out)
    }

    /// Every game in order, with its index and status. Abandoned attempts come before their replay.
    pub fn games(&self) -> impl Iterator<Item = (usize, &Game, Status)> {
        self.slots.iter().enumerate().flat_map(|(index, slot)| {
            let replayed = slot
                .replayed
                .iter()
                .map(move |game| (index, game, Status::Replayed));
            replayed.chain([(index, &slot.game, self.status(index))])
        })
    }

    pub fn status(&self, index: usize) -> Status {
        let game = &self.slots[index].game;
        let is_on = index == self.current && self.stage != Stage::Results;
        match (game.has_begun(), is_on) {
            _ if game.is_over() => Status::Played,
            (true, true) => Status::UnderWay,
            (true, false) => Status::Unfinished,
            (false, false) if index < self.passed => Status::Skipped,
            (false, _) => Status::ToPlay,
        }
    }

    /// What comes next: an interval, the next game that is not over, or the end. After the end, nothing.
    pub fn next(&self) -> Option<NightEvent> {
        // After a replay of an earlier game, the night goes on from where it had got to.
        let reached = self
            .slots
            .iter()
            .rposition(|slot| slot.game.has_begun())
            .unwrap_or(0);
        let later = (reached.max(self.current + 1)..self.slots.len())
            .find(|&index| !self.slots[index].game.is_over());
        let has_interval =
            self.programme.games()[self.current].interval > 0 && reached <= self.current;
        match (self.stage, later) {
            (Stage::Interval(_), _) => Some(NightEvent::GoTo(self.current)),
            (Stage::Results, None) => None,
            (_, None) => Some(NightEvent::End),
            (_, Some(next)) if has_interval && next == self.current + 1 => {
                Some(NightEvent::Interval(next))
            }
            (_, Some(next)) => Some(NightEvent::GoTo(next)),
        }
    }

    /// Reads the ID of a ticket that may claim in the game that is on.
    pub fn claimant(&self, typed: &str) -> Result<Id, BadInput> {
        let id_in = |index: usize| {
            let game = &self.slots[index].game;
            let series = self.programme.strips_of(index)?.series();
            Id::parse(typed, Some(series))
                .ok()
                .filter(|id| (id.series(), id.rules()) == (series, game.rules()))
        };
        let Some((index, id)) =
            (0..self.slots.len()).find_map(|index| Some((index, id_in(index)?)))
        else {
            return self.game().claimant(typed);
        };
        if index != self.current {
            // A mistyped short ID can happen to pass the check digits of another game.
            let doubt = if Id::parse(typed, None).is_ok() {
                ""
            } else {
                ", or the ID is mistyped"
            };
            refuse!(
                "this is game {}'s page{doubt}: game {} is being played",
                index + 1,
                self.current + 1
            );
        }
        self.check_sold(id.strip())?;
        self.game().check_in_play(id)?;
        Ok(id)
    }

    pub fn check_sold(&self, book: u32) -> Result<(), BadInput> {
        if let Some(sold) = self
            .game()
            .in_play()
            .filter(|sold| !sold.strips().contains(book))
        {
            let whose = self.programme.player(book).map(|name| format!(" ({name})"));
            refuse!(
                "book {book}{} was not sold, so it is not in play: those sold are {}, and the key l adds to them",
                whose.unwrap_or_default(),
                sold.strips()
            );
        }
        Ok(())
    }

    /// Applies an `event` to the game that is on.
    pub fn play(&mut self, event: GameEvent, at: Option<Time>) -> Result<(), BadInput> {
        // Guests come and go at any stage, and their books bear on no other game.
        if matches!(event, GameEvent::Phones(_)) {
            return self.slots[self.current].game.apply(event);
        }
        let is_a_setting = matches!(
            event,
            GameEvent::InPlay(_) | GameEvent::SkipColumns(_) | GameEvent::Name(..)
        );
        match self.stage {
            Stage::Interval(_) if !is_a_setting => {
                refuse!("it is the interval: n starts game {}", self.current + 1)
            }
            Stage::Results if !is_a_setting => refuse!("the night is over: j goes back to a game"),
            _ if matches!(event, GameEvent::InPlay(_)) => self.check_has_books()?,
            _ => {}
        }
        self.slots[self.current].game.apply_at(event.clone(), at)?;
        match event {
            GameEvent::InPlay(sold) => self.sold = Some(sold.strips().clone()),
            GameEvent::SkipColumns(skips) => self.skips_columns = skips,
            GameEvent::Draw(_) | GameEvent::Hand(_) => {
                (self.stage, self.is_by_hand) = (Stage::Game, self.game().is_by_hand())
            }
            _ => {}
        }
        if is_a_setting {
            self.renew_games_to_come();
        }
        Ok(())
    }

    /// Applies `event`, or refuses it and changes nothing.
    pub fn apply(&mut self, event: NightEvent, at: Option<Time>) -> Result<(), BadInput> {
        match event {
            NightEvent::Programme(edited) => self.adopt(edited)?,
            NightEvent::GoTo(index) => self.turn_to(index)?,
            NightEvent::Replay(index) => {
                self.turn_to(index)?;
                let Slot { game, replayed } = &mut self.slots[index];
                if game.has_begun() {
                    let fresh = Game::new(game.setup_now());
                    replayed.push(std::mem::replace(game, fresh));
                }
            }
            NightEvent::Interval(index) => {
                self.turn_to(index)?;
                let minutes = self.programme.games()[index.saturating_sub(1)].interval;
                self.stage = Stage::Interval(
                    at.and_then(|at| at.checked_add_signed(TimeDelta::minutes(minutes.into()))),
                );
            }
            NightEvent::Prizes(prizes) if self.game().has_begun() => {
                self.slots[self.current].game.correct_worth(&prizes)?
            }
            NightEvent::Prizes(prizes) => {
                if prizes.rules() != self.game().rules() {
                    refuse!("the pages are printed for a {} game", self.game().rules());
                }
                self.slots[self.current].game = self.fresh_game(self.current, prizes);
            }
            NightEvent::Name { game, award, name } => match self.slots.get_mut(game) {
                Some(slot) => slot.game.apply(GameEvent::Name(award, name))?,
                None => refuse!("there is no such game: the night has {}", self.slots.len()),
            },
            NightEvent::End => self.end(),
        }
        self.renew_games_to_come();
        Ok(())
    }

    pub fn check_has_books(&self) -> Result<(), BadInput> {
        if self.programme.books().is_none() {
            refuse!("this night is on bought tickets, so there are no books to put in play");
        }
        Ok(())
    }

    fn turn_to(&mut self, index: usize) -> Result<(), BadInput> {
        if index >= self.slots.len() {
            refuse!("there is no such game: the night has {}", self.slots.len());
        }
        (self.current, self.passed, self.stage) = (index, self.passed.max(index), Stage::Game);
        Ok(())
    }

    const fn end(&mut self) {
        (self.passed, self.stage) = (self.slots.len(), Stage::Results);
    }

    fn add_slots(&mut self) {
        for index in self.slots.len()..self.programme.games().len() {
            let game = self.fresh_game(index, self.programme.games()[index].prizes.clone());
            self.slots.push(Slot {
                game,
                replayed: Vec::new(),
            });
        }
    }

    /// Rebuilds each game that has not begun, so that it has the current books and skips the right columns.
    fn renew_games_to_come(&mut self) {
        for index in 0..self.slots.len() {
            let game = &self.slots[index].game;
            if !game.has_begun() {
                self.slots[index].game = self.fresh_game(index, game.prizes().clone());
            }
        }
    }

    fn fresh_game(&self, index: usize, prizes: PrizeList) -> Game {
        let planned = self.programme.strips_of(index);
        let sold = planned
            .as_ref()
            .zip(self.sold.clone())
            .and_then(|(planned, sold)| planned.with_strips(sold).ok());
        // In a rehearsal each game, and each replay of it, has balls of its own.
        let replays = self.slots.get(index).map_or(0, |slot| slot.replayed.len());
        let offset = (index + replays * MOST_GAMES as usize) as u64;
        let seed = self.seed.and_then(|seed| {
            Seed::new((u64::from(seed.get()) + offset) % (u64::from(Seed::MAX.get()) + 1)).ok()
        });
        let skips = self.skips_columns && prizes.rules() == HallRules::SeventyFive;
        let game = Game::new(GameSetup {
            prizes,
            tickets: sold.or(planned),
            seed,
        })
        .skipping_columns(skips);
        match self.slots.get(index) {
            Some(slot) => game.with_phones_of(&slot.game),
            None => game,
        }
    }
}

impl Status {
    pub const fn name(self) -> &'static str {
        match self {
            Self::ToPlay => "to play",
            Self::UnderWay => "under way",
            Self::Played => "played",
            Self::Unfinished => "unfinished",
            Self::Skipped => "skipped",
            Self::Replayed => "replayed",
        }
    }
}

impl Stage {
    /// Whether this is the interval or the results, when no ball can be called.
    pub const fn is_a_break(self) -> bool {
        matches!(self, Self::Interval(_) | Self::Results)
    }
}
