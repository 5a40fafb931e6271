//! The moves of a game under way, and the bag that its balls come from.

use std::time::{Duration, Instant};

use bingo::Bag;

use super::Referee;
use crate::duel::computer::Computer;
use crate::duel::moves::Refusal;
use crate::duel::options::{RacePace, Way};
use crate::duel::round::{Play, Round};
use crate::duel::seat::Seat;

/// Two people who press a key this close together mean one ball, though a quick link has shown the first.
const SAME_MOMENT: Duration = Duration::from_millis(200);

impl Referee {
    /// The game under way.
    pub(super) fn round(&mut self) -> Result<&mut Round, Refusal> {
        let round = self.table.round.as_mut().filter(|round| !round.is_over());
        round.ok_or(Refusal::NoGame)
    }

    /// Fills the bag and seats the computer, for a game that is new or has just been taken up.
    pub(super) fn prepare_round(&mut self) {
        (self.computer, self.is_computers_card_known) = (None, self.table.round.is_some());
        let Some(round) = &self.table.round else {
            return;
        };
        self.luck_for_offers = (round.way() == Way::Pick).then(|| self.dealer.luck_for_offers());
        self.bag = match (&mut self.luck_for_offers, round.offer()) {
            (_, Some(offer)) => Bag::in_order(&offer.drawn),
            (Some(luck), None) => Bag::shuffled(round.uncalled(), luck),
            // The players choose every ball, so not even a replay can run out.
            (None, None) if round.way().has_turns() => {
                Bag::in_order(&Vec::from_iter(round.uncalled().iter()))
            }
            (None, None) => self.dealer.bag(round.rules()),
        };
        let level = self.table.options.computer();
        self.computer = level.map(|level| Computer::new(level, self.dealer.computer_seed()));
        self.look_in_the_bag();
    }

    /// Tells the table all that it may know of the bag: whether that is empty, and any offer.
    fn look_in_the_bag(&mut self) {
        let Some(round) = &mut self.table.round else {
            return;
        };
        let (called, is_won) = (round.called(), round.is_won());
        let next = self.bag.next_after(called);
        round.is_bag_empty = next.is_none();
        if let Play::Pick(_, offer) = &mut round.play {
            let next = next.filter(|_| !is_won);
            *offer = next.and_then(|one| Some([one, self.bag.next_after(called.with(one))?]));
        }
    }

    /// When a race's next ball is due.
    pub(super) fn next_ball_at(&self) -> Option<Instant> {
        let round = self.table.round_under_way()?;
        let race = round.race().filter(|_| round.has_balls_left())?;
        race.clock.when(race.next_ball_at())
    }

    /// The pace cannot change once a race has a ball out.
    pub(super) fn set_pace(&mut self, pace: RacePace) -> Result<(), Refusal> {
        let round = self.round()?;
        if !round.balls().is_empty() {
            return Err(Refusal::GameUnderWay);
        }
        round
            .race_mut()
            .ok_or(Refusal::NotInThisGame)?
            .set_pace(pace);
        self.table.options.pace = pace;
        Ok(())
    }

    pub(super) fn draw_for(
        &mut self,
        seat: Seat,
        seen: usize,
        now: Instant,
    ) -> Result<(), Refusal> {
        let round = self.round()?;
        if round.race().is_some() || round.turn().is_some() {
            return Err(Refusal::NotInThisGame);
        }
        check_is_current(round, seen)?;
        if self.table.options.has_guest() {
            let is_twin = |(by, at): (Seat, Instant)| by != seat && now < at + SAME_MOMENT;
            if self.last_draw.is_some_and(is_twin) {
                return Err(Refusal::Stale);
            }
            self.last_draw = Some((seat, now));
        }
        self.draw(now);
        Ok(())
    }

    pub(super) fn point(&mut self, seat: Seat, ball: u8) -> Result<(), Refusal> {
        let round = self.round()?;
        round.check_call(seat, ball)?;
        round.turns_mut().ok_or(Refusal::NotInThisGame)?.pointed = Some(ball);
        Ok(())
    }

    pub(super) fn call_for(
        &mut self,
        seat: Seat,
        ball: u8,
        seen: usize,
        now: Instant,
    ) -> Result<(), Refusal> {
        let round = self.round()?;
        check_is_current(round, seen)?;
        round.check_call(seat, ball)?;
        let offered = round.offer().into_iter().flat_map(|offer| offer.drawn);
        round.passed.extend(offered.filter(|&other| other != ball));
        self.call(ball, now);
        Ok(())
    }

    /// Calls the next ball in the bag.
    pub(super) fn draw(&mut self, now: Instant) {
        let called = self.table.round.as_ref().map(Round::called);
        if let Some(ball) = called.and_then(|called| self.bag.next_after(called)) {
            self.call(ball, now);
        }
    }

    fn call(&mut self, ball: u8, now: Instant) {
        let Some(round) = &mut self.table.round else {
            return;
        };
        round.balls.push(ball);
        if let Some(race) = round.race_mut() {
            race.call(ball, now);
        }
        if let Some(turns) = round.turns_mut() {
            turns.pointed = None;
        }
        if let Some(luck) = &mut self.luck_for_offers {
            self.bag = Bag::shuffled(round.uncalled(), luck);
        }
        self.look_in_the_bag();
    }
}

/// Refuses a move whose maker had not `seen` the last ball.
fn check_is_current(round: &Round, seen: usize) -> Result<(), Refusal> {
    (seen == round.balls().len())
        .then_some(())
        .ok_or(Refusal::Stale)
}
