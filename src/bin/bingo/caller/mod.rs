//! A hall as it runs: when to draw, to wait for ties, to award and to go on. There is no screen here.
//!
//! A front end reads the [`Caller`]'s hall, hands in what the host does, and says what the time is.

pub mod open_party;

use std::time::Instant;

use self::open_party::OpenParty;
use crate::bad_input::{BadInput, refuse};
use crate::hall::events::GameEvent;
use crate::hall::game::Game;
use crate::hall::holders::{Holder, Win};
use crate::hall::night::NightEvent;
use crate::hall::settings::CallerSettings;
use crate::hall::state::HallState;
use crate::hall::{Hall, HallSetup};
use crate::pace::Pace;
use crate::party::{Party, PhoneClaim};
use crate::timer::{Timer, TimerState};

/// What the caller has played by itself, or why it could not.
pub type Played = Result<Vec<GameEvent>, BadInput>;

pub struct Caller {
    hall: Hall,
    timer: Timer,
    /// Whether the timer starts by itself with each game, as `--auto` asks.
    starts_by_itself: bool,
    party: Option<OpenParty>,
    /// The host has awarded the claims, but a better one may be on its way until this time.
    awarded_from: Option<Instant>,
    /// Why the phones could not be dealt their tickets, until that has been reported.
    failure: Option<BadInput>,
}

impl Caller {
    pub fn new(hall: Hall, pace: Option<Pace>, starts_by_itself: bool) -> Self {
        let mut timer = Timer::new(pace);
        if pace.is_some() && hall.game().is_under_way() {
            timer.resume_paused();
        }
        Self {
            hall,
            timer,
            awarded_from: None,
            starts_by_itself,
            party: None,
            failure: None,
        }
    }

    pub const fn hall(&self) -> &Hall {
        &self.hall
    }

    pub const fn state(&self) -> &HallState {
        self.hall.state()
    }

    pub fn game(&self) -> &Game {
        self.hall.game()
    }

    pub const fn timer(&self) -> &Timer {
        &self.timer
    }

    pub const fn party(&self) -> Option<&OpenParty> {
        self.party.as_ref()
    }

    /// Whether every prize is won, or no ball is left to draw.
    pub fn is_finished(&self) -> bool {
        self.game().is_over() || self.hall.next_ball().is_none()
    }

    /// Whether the timer will start with the next ball. A night or a party waits for its host to
    /// draw each game's first, since the room is still settling until then.
    pub fn waits_for_first_ball(&self) -> bool {
        let state = self.state();
        self.starts_by_itself
            && (state.night().is_some() || self.party.is_some())
            && !state.stage().is_a_break()
            && !state.game().has_begun()
            && !state.uses_a_cage()
    }

    /// Starts the timer as `--auto` asks, unless that has to wait for a first ball.
    pub fn start_by_itself(&mut self, now: Instant) {
        if self.starts_by_itself && self.state().night().is_none() && self.party.is_none() {
            self.run(now);
        }
    }

    pub fn run(&mut self, now: Instant) {
        self.timer.run(now);
        self.settle(now);
    }

    /// Stops the timer, and any award that was waiting.
    pub const fn pause(&mut self) {
        self.awarded_from = None;
        self.timer.pause();
    }

    pub fn faster(&mut self) {
        self.timer.faster();
    }

    pub fn slower(&mut self) {
        self.timer.slower();
    }

    /// Gives the room a whole wait again, if the timer is running. If not, the host is calling by hand.
    pub const fn restart_wait(&mut self, now: Instant) {
        match self.timer.state() {
            TimerState::Running { .. } => self.timer.run(now),
            TimerState::Off | TimerState::Paused => self.timer.turn_off(),
            TimerState::Held { .. } => {}
        }
    }

    pub fn draw(&mut self, now: Instant) -> Played {
        let game = self.game();
        match self.hall.next_ball() {
            Some(ball) => self.play(vec![GameEvent::Draw(ball)], now),
            None if game.skipped().is_empty() => {
                refuse!("all {} balls are out", game.rules().last_ball())
            }
            None => refuse!("all the balls of the columns in play are out: s draws the others too"),
        }
    }

    /// Plays and saves the `events`, and gives them back.
    pub fn play(&mut self, events: Vec<GameEvent>, now: Instant) -> Played {
        let was_waiting = self.waits_for_first_ball();
        let played = self.hall.play(&events);
        match events[..] {
            _ if played.is_err() => {}
            [GameEvent::Draw(_)] if was_waiting => self.timer.run(now),
            [GameEvent::Draw(_) | GameEvent::Hand(_)] => self.restart_wait(now),
            _ => {}
        }
        self.settle(now);
        played.map(|()| events)
    }

    /// Gives a `name` to the winner of `win`, for all their wins and on their phone.
    pub fn name(&mut self, win: Win, name: &str, now: Instant) -> Result<(), BadInput> {
        self.hall.name(win, name)?;
        if let Some(Holder::Phone(book)) = self.state().winner_at(win) {
            self.change_party(now, |party, _| party.rename(book, name));
        }
        Ok(())
    }

    pub fn change_night(&mut self, event: NightEvent, now: Instant) -> anyhow::Result<()> {
        self.hall.change_night(event)?;
        self.timer.turn_off();
        self.settle(now);
        Ok(())
    }

    /// Starts a new game or night, and returns a notice for the host.
    pub fn start_next(&mut self, setup: HallSetup, now: Instant) -> anyhow::Result<String> {
        let notice = self.hall.start_next(setup)?;
        self.settle(now);
        Ok(notice)
    }

    /// Takes up any edit of the programme's file. Returns whether there was one.
    pub fn follow_programme(&mut self, now: Instant) -> bool {
        let is_edited = self.hall.follow_programme();
        if is_edited {
            self.settle(now);
        }
        is_edited
    }

    pub fn invite(&mut self, party: OpenParty, now: Instant) {
        self.party = Some(party);
        self.settle(now);
    }

    /// Lets the host `change` the party, if there is one.
    pub fn change_party<T>(
        &mut self,
        now: Instant,
        change: impl FnOnce(&mut Party, &HallState) -> T,
    ) -> Option<T> {
        let outcome = change(self.party.as_mut()?.party_mut(), self.hall.state());
        self.settle(now);
        Some(outcome)
    }

    pub fn next_address(&mut self) {
        if let Some(party) = &mut self.party {
            party.port.next_address();
        }
    }

    pub fn end_party(&mut self, now: Instant) -> anyhow::Result<()> {
        let ended = self
            .party
            .take()
            .map(|party| party.end(&mut self.hall, now));
        self.settle(now);
        ended.unwrap_or(Ok(()))
    }

    /// Closes the port, and leaves the party to be opened again.
    pub fn hang_up(&mut self) {
        self.party = None;
    }

    /// The phones' claims that are to be settled next.
    pub fn claims(&self) -> Vec<PhoneClaim> {
        let party = self
            .party
            .as_ref()
            .filter(|_| !self.state().stage().is_a_break());
        party.map_or_else(Vec::new, |open| open.party().claims(self.game()))
    }

    /// Awards the claims. If a tap that beats them may have crossed with the last ball, that waits a moment.
    pub fn award_claims(&mut self, now: Instant) -> Played {
        let claims = self.claims();
        let rival = self.party.as_ref().zip(claims.first());
        self.awarded_from = rival
            .and_then(|(open, &claim)| open.party().may_be_beaten_until(claim, self.game(), now))
            .filter(|&until| now < until);
        if self.awarded_from.is_some() {
            return Ok(Vec::new());
        }
        self.play(claims.into_iter().map(PhoneClaim::award).collect(), now)
    }

    /// Gives nothing for this `claim`. The host's yes to it does not pass on to the next.
    pub fn turn_down(&mut self, claim: PhoneClaim, now: Instant) {
        self.awarded_from = None;
        self.change_party(now, |party, _| party.turn_down(claim));
    }

    /// When the claims will be awarded, if the host does nothing.
    pub fn awards_at(&self) -> Option<Instant> {
        let due = self.awarded_from.or(self.timer.held_until());
        due.filter(|_| !self.claims().is_empty())
    }

    /// Takes in what the phones have sent.
    pub fn receive(&mut self, now: Instant) {
        if let Some(party) = &mut self.party {
            party.receive(self.hall.state(), now);
        }
        self.settle(now);
    }

    /// Does the first thing that is due, if anything is. No ball is drawn while the voice `is_speaking`.
    pub fn step(&mut self, now: Instant, is_speaking: bool) -> Option<Played> {
        let played = if let Some(cause) = self.failure.take() {
            return Some(Err(cause));
        } else if self.awards_at().is_some_and(|due| due <= now) {
            self.award_claims(now)
        } else if self.timer.is_due(now) && !is_speaking {
            self.draw(now)
        } else {
            return None;
        };
        if played.is_err() {
            self.timer.pause();
        }
        Some(played)
    }

    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let port = self.party.as_ref().and_then(|party| party.port.next_tick());
        [self.timer.next_tick(now), self.awarded_from, port]
            .into_iter()
            .flatten()
            .min()
    }

    /// Saves the party, and only then sends each phone whatever has changed for it.
    pub fn publish(&mut self, settings: &CallerSettings, now: Instant) {
        let seconds_to_ball = self.timer.seconds_left(now);
        let is_stopped = self.timer.state() == TimerState::Paused && self.game().is_under_way();
        let waits_for_host = is_stopped || !self.claims().is_empty() && self.awards_at().is_none();
        if let Some(party) = &mut self.party {
            party.publish(&self.hall, settings, waits_for_host, seconds_to_ball);
        }
    }

    /// Waits until the disk has the party.
    pub fn sync(&mut self) {
        self.party.iter_mut().for_each(OpenParty::sync);
    }

    /// Tries again to save the record, if the last save failed.
    pub fn save(&mut self) {
        if self.hall.save_error().is_some() {
            self.hall.save();
        }
    }

    /// Brings the party and the timer into step with the game, after any change. A claim holds the
    /// timer while others may tie with it. With paper in play it stops the timer, since only the
    /// host can hear a tie on paper.
    fn settle(&mut self, now: Instant) {
        if let Some(party) = &mut self.party
            && let Err(cause) = party.follow(&mut self.hall, now)
        {
            self.failure = Some(BadInput(format!("{cause:#}")));
        }
        let ties_until = self.claims().iter().map(|claim| claim.ties_until).min();
        self.awarded_from.take_if(|_| ties_until.is_none());
        match (self.timer.state(), ties_until) {
            (TimerState::Off | TimerState::Paused, _) => {}
            (_, Some(_)) if self.state().has_paper() => self.timer.pause(),
            (_, Some(until)) => self.timer.hold(until),
            (_, None) if self.is_finished() => self.timer.turn_off(),
            (TimerState::Held { until }, None) if until <= now => self.timer.run(now),
            (TimerState::Held { .. } | TimerState::Running { .. }, None) => {}
        }
    }
}

#[cfg(test)]
mod tests;
