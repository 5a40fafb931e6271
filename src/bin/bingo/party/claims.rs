//! What a tap on `Bingo!` wins. The game judges each ticket, just as it judges paper.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::rules::{Guest, Party};
use crate::hall::events::GameEvent;
use crate::hall::game::Game;
use crate::hall::state::HallState;
use crate::prizes::list::PrizeIndex;
use crate::prizes::prize::explain;
use crate::tickets::Id;

/// A tap this soon after a ball still counts for the ball before, since it may have been on its way.
const CROSSING: Duration = Duration::from_secs(2);
/// How long a game that runs itself waits for others to claim on the same ball.
const TIME_FOR_TIES: Duration = Duration::from_secs(5);

/// A true claim that is neither awarded nor turned down yet. What it wins is worked out afresh each time, since an
/// award or a correction may change that.
#[derive(Serialize, Deserialize)]
pub struct PendingClaim {
    pub book: u32,
    /// The balls that it is in time for. A late one has none.
    on_balls: Vec<u8>,
    /// When the claim was made. One from before a restart has waited only since then.
    #[serde(skip)]
    made_at: Option<Instant>,
}

/// One prize that one of a guest's tickets can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PhoneClaim {
    pub ticket: Id,
    pub prize: PrizeIndex,
    /// The call that completed it, unless the claim is late.
    pub on_call: Option<usize>,
    /// Others have until this time to tie with the claim.
    pub ties_until: Instant,
}

impl PhoneClaim {
    pub const fn award(self) -> GameEvent {
        match self.on_call {
            Some(call) => GameEvent::AwardOnCall(self.prize, self.ticket, call),
            None => GameEvent::Award(self.prize, Some(self.ticket)),
        }
    }
}

impl PendingClaim {
    fn claims(&self, guest: &Guest, game: &Game) -> Vec<PhoneClaim> {
        let Some(holder) = game.phones().and_then(|phones| phones.holder(guest.book)) else {
            return Vec::new();
        };
        let tickets = guest.tickets(game);
        let claim = |ticket: Id, prize: PrizeIndex| {
            // As on paper, a latecomer cannot win on balls that were out before they came.
            let rule = &game.prizes()[prize].prize;
            if rule.to_go(&ticket.places(), holder.out_before & game.called()) == 0 {
                return None;
            }
            let on_call = if self.on_balls.is_empty() {
                let has_it = tickets.iter().any(|&own| game.has_won(own, prize));
                let may_ask = !has_it && !guest.turned_down.contains(&prize.get());
                game.check_award(prize, Some(ticket))
                    .ok()
                    .filter(|_| may_ask)?;
                None
            } else {
                Some(self.call_that_wins(ticket, prize, game)?)
            };
            Some(PhoneClaim {
                ticket,
                prize,
                on_call,
                ties_until: self.made_at? + TIME_FOR_TIES,
            })
        };
        let pairs = game
            .prizes()
            .indices()
            .flat_map(|prize| tickets.iter().map(move |&ticket| (ticket, prize)));
        pairs
            .filter_map(|(ticket, prize)| claim(ticket, prize))
            .collect()
    }

    fn call_that_wins(&self, ticket: Id, prize: PrizeIndex, game: &Game) -> Option<usize> {
        let calls = (1..).zip(game.calls());
        let mut in_time =
            calls.filter_map(|(call, ball)| self.on_balls.contains(ball).then_some(call));
        in_time.find(|&call| {
            game.check_award_on(prize, ticket, call)
                .is_ok_and(|award| (award.call, award.rests_on) == (call, call))
        })
    }
}

impl Party {
    pub(super) fn may_claim(&self, guest: &Guest, state: &HallState) -> bool {
        let is_on = !state.stage().is_a_break() && !state.game().calls().is_empty();
        is_on && !guest.must_wait && !self.has_pending_claim(guest)
    }

    pub(super) fn has_pending_claim(&self, guest: &Guest) -> bool {
        self.pending_claims
            .iter()
            .any(|pending| pending.book == guest.book)
    }

    pub(super) fn claim(&mut self, index: usize, state: &HallState, now: Instant) {
        let (guest, game) = (&self.guests[index], state.game());
        if !self.may_claim(guest, state) {
            return;
        }
        let crossed = self
            .overtaken
            .iter()
            .filter(|&&(_, at)| now <= at + CROSSING);
        let in_time = crossed
            .map(|&(ball, _)| ball)
            .chain(game.calls().last().copied());
        let mut pending_claims =
            [in_time.collect(), Vec::new()]
                .into_iter()
                .map(|on_balls| PendingClaim {
                    book: guest.book,
                    on_balls,
                    made_at: Some(now),
                });
        let pending = pending_claims.find(|pending| !pending.claims(guest, game).is_empty());
        let refusal = pending.is_none().then(|| what_is_missing(guest, game));
        let guest = &mut self.guests[index];
        (guest.must_wait, guest.refusal) = (refusal.is_some(), refusal);
        self.pending_claims.extend(pending);
    }

    /// The claims to settle next: all that were in time for one prize on the earliest ball, or else one that was late.
    pub fn claims(&self, game: &Game) -> Vec<PhoneClaim> {
        let pending_claims = self
            .pending_claims
            .iter()
            .filter_map(|pending| Some(pending.claims(self.guest(pending.book)?, game)));
        let mut claims = Vec::from_iter(pending_claims.flatten());
        let rank = |claim: &PhoneClaim| (claim.on_call.unwrap_or(usize::MAX), claim.prize.get());
        let first = claims.iter().map(rank).min();
        claims.retain(|claim| Some(rank(claim)) == first);
        if claims.first().is_some_and(|claim| claim.on_call.is_none()) {
            claims.truncate(1);
        }
        claims
    }

    /// The host gives nothing for this `claim`. One that was in time may be made again, in case that was a slip.
    pub fn turn_down(&mut self, claim: PhoneClaim) {
        let book = claim.ticket.strip();
        self.pending_claims.retain(|pending| pending.book != book);
        for guest in self.guests.iter_mut().filter(|guest| guest.book == book) {
            guest.refusal = Some(match claim.on_call {
                Some(_) => "The host has not given you the prize.".to_owned(),
                None => {
                    guest.turned_down.insert(claim.prize.get());
                    "Your claim was late, and the host has not allowed it.".to_owned()
                }
            });
        }
    }

    pub(super) fn drop_settled_claims(&mut self, game: &Game, now: Instant) {
        let guests = &self.guests;
        self.pending_claims.retain_mut(|pending| {
            pending.made_at.get_or_insert(now);
            let guest = guests.iter().find(|guest| guest.book == pending.book);
            guest.is_some_and(|guest| !pending.claims(guest, game).is_empty())
        });
    }
}

/// Says how the guest's nearest ticket falls short.
fn what_is_missing(guest: &Guest, game: &Game) -> String {
    let tickets = guest.tickets(game);
    let pairs = game
        .playing_for()
        .into_iter()
        .flat_map(|prize| tickets.iter().map(move |&ticket| (ticket, prize)));
    let nearest = pairs
        .filter(|&(ticket, prize)| !game.has_won(ticket, prize))
        .min_by_key(|&(ticket, prize)| game.to_go(ticket, prize));
    let Some((ticket, prize)) = nearest else {
        return "There is nothing more for you to claim in this game.".to_owned();
    };
    let listed = &game.prizes()[prize];
    match game.to_go(ticket, prize) {
        0 => format!("Your {listed} was complete too long ago to count."),
        _ => {
            let (_, missing) = explain(game.judge(ticket, prize), game.calls());
            format!("Not yet {listed}: {missing}.")
        }
    }
}
