//! Marks in a race, and what keeps a race between two computers fair.
//!
//! A guest hears each ball half a round trip late, and their mark takes the other half to come.
//! Only the mark that wins decides anything, so the inviter's is held back for one round trip.

use std::time::{Duration, Instant};

use super::Referee;
use crate::duel::moves::Refusal;
use crate::duel::options::GUEST;
use crate::duel::seat::Seat;
use crate::duel::ways::race::HeldMark;

/// The guest answers the pings that time the link, so what they could gain by dawdling is capped.
const LONGEST_ROUND_TRIP: Duration = Duration::from_millis(750);

impl Referee {
    /// How long a message takes to the guest and back.
    pub fn set_round_trip(&mut self, round_trip: Duration) {
        self.round_trip = round_trip.min(LONGEST_ROUND_TRIP);
    }

    /// A player marks a `number` of their card, or is frozen because it has not been called.
    pub(super) fn mark(&mut self, seat: Seat, number: u8, now: Instant) -> Result<(), Refusal> {
        let delay = Some(self.round_trip)
            .filter(|_| self.table.options.has_guest())
            .unwrap_or_default();
        let round = self.round()?;
        if !round.numbers(seat).contains(number) {
            return Err(Refusal::NotOnCard(number));
        }
        let (is_called, would_win) = (
            round.called().contains(number),
            round.needs(seat).contains(number),
        );
        let race = round.race_mut().ok_or(Refusal::NotInThisGame)?;
        race.check_may_mark(seat, number, now)?;
        let time = race.clock.time(now);
        if !is_called {
            race.slips[seat] = Some((number, time));
        } else if seat == GUEST {
            race.mark(seat, number, time.saturating_sub(delay));
        } else if would_win && !delay.is_zero() {
            race.held = Some(HeldMark {
                seat,
                number,
                made_at: time,
                due_at: time + delay,
            });
        } else {
            race.mark(seat, number, time);
        }
        Ok(())
    }

    /// When a mark that is being held back is due.
    pub(super) fn held_mark_at(&self) -> Option<Instant> {
        let race = self.table.round_under_way()?.race()?;
        race.clock.when(race.held?.due_at)
    }

    pub(super) fn release_held_mark(&mut self) {
        if let Some(race) = self.round().ok().and_then(|round| round.race_mut())
            && let Some(HeldMark {
                seat,
                number,
                made_at,
                ..
            }) = race.held.take()
        {
            race.mark(seat, number, made_at);
            self.count_any_win();
        }
    }
}
