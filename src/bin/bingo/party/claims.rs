//! What a tap on `Bingo!` wins, and what is claimed for a phone that is asleep. The game judges
//! each ticket, just as it judges paper.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::rules::{Guest, Party};
use crate::hall::events::{Award, GameEvent};
use crate::hall::game::Game;
use crate::hall::state::HallState;
use crate::prizes::list::PrizeIndex;
use crate::prizes::prize::explain;
use crate::tickets::Id;

/// A tap this soon after a ball still counts for the ball before, since it may have been on its way.
const CROSSING: Duration = Duration::from_secs(2);
/// How long a game that runs itself waits for others to claim on the same ball.
const TIME_FOR_TIES: Duration = Duration::from_secs(5);

/// A claim that is neither awarded nor turned down yet. What it wins is worked out afresh each
/// time, since an award or a correction may change that.
#[derive(Serialize, Deserialize)]
pub struct PendingClaim {
    pub book: u32,
    /// The balls that it is in time for.
    on_balls: Vec<u8>,
    /// The program made it for a phone that was away. Unlike a tap, it asks for nothing that is late.
    #[serde(default)]
    is_automatic: bool,
    /// When the claim was made. One from before a restart has waited only since then.
    #[serde(skip)]
    made_at: Option<Instant>,
}

/// One prize that one of a guest's tickets can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PhoneClaim {
    pub ticket: Id,
    pub prize: PrizeIndex,
    /// The call that the claim was in time for, unless it is late.
    pub on_call: Option<usize>,
    /// The call that completed the ticket, which decides what it is worth.
    pub completed_at: usize,
    pub is_automatic: bool,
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

    /// Claims that are in time come first, and then those on the earliest ball. Equals share a prize.
    fn rank(&self) -> (bool, usize, usize) {
        (
            self.on_call.is_none(),
            self.on_call.unwrap_or(self.completed_at),
            self.prize.get(),
        )
    }
}

impl PendingClaim {
    const fn new(book: u32, on_balls: Vec<u8>, is_automatic: bool, now: Instant) -> Self {
        Self {
            book,
            on_balls,
            is_automatic,
            made_at: Some(now),
        }
    }

    /// The guest's best claims to every prize.
    fn claims(&self, guest: &Guest, game: &Game) -> Vec<PhoneClaim> {
        let prizes = game.prizes().indices();
        prizes
            .flat_map(|prize| self.claims_to(prize, guest, game))
            .collect()
    }

    fn claims_to(&self, prize: PrizeIndex, guest: &Guest, game: &Game) -> Vec<PhoneClaim> {
        let (Some(book), Some(made_at)) = (
            game.phones().and_then(|phones| phones.book(guest.book)),
            self.made_at,
        ) else {
            return Vec::new();
        };
        let tickets = game.phone_tickets(guest.book);
        let claim = |&ticket: &Id| {
            game.completed_at(ticket, prize)
                .filter(|_| !book.came_with(ticket, prize, game))?;
            let on_call = self.call_that_wins(ticket, prize, game);
            let completed_at =
                on_call.or_else(|| Some(game.check_award(prize, Some(ticket)).ok()?.rests_on))?;
            Some(PhoneClaim {
                ticket,
                prize,
                on_call,
                completed_at,
                is_automatic: self.is_automatic,
                ties_until: made_at + TIME_FOR_TIES,
            })
        };
        let (in_time, mut late): (Vec<_>, Vec<_>) = tickets
            .iter()
            .filter_map(claim)
            .partition(|claim| claim.on_call.is_some());
        let earliest = late.iter().map(|claim| claim.completed_at).min();
        late.retain(|claim| Some(claim.completed_at) == earliest);

        let pays_jackpot =
            |claim: &PhoneClaim| game.prizes()[prize].pays_jackpot_at(claim.completed_at);
        if self.is_automatic || guest.turned_down.contains(&prize.get()) {
            late.clear();
        }
        match (in_time.first(), late.first()) {
            // Being in time with one ticket must not cost the guest a jackpot that another has.
            (Some(now), Some(&before)) if pays_jackpot(&before) && !pays_jackpot(now) => {
                vec![PhoneClaim {
                    on_call: now.on_call,
                    ..before
                }]
            }
            (Some(_), _) => in_time,
            (None, _) => {
                // Once a prize is won, a late claim can only tie with a winner.
                let is_beaten = game
                    .awards_of(prize)
                    .next()
                    .is_some_and(|first| Some(first.rests_on) != earliest);
                let has_it = tickets.iter().any(|&own| game.has_won(own, prize));
                if is_beaten || has_it {
                    Vec::new()
                } else {
                    late
                }
            }
        }
    }

    /// The first of the claim's balls that wins the `prize` for this `ticket`.
    fn call_that_wins(&self, ticket: Id, prize: PrizeIndex, game: &Game) -> Option<usize> {
        let rule = &game.prizes()[prize].prize;
        let first_winner = game.awards_of(prize).map(|award| award.call).next();
        let mut calls = (1..)
            .zip(game.calls())
            .filter(|(_, ball)| self.on_balls.contains(ball));
        let wins = |call: usize| {
            rule.judge(&ticket.places(), &game.calls()[..call]) == bingo::Verdict::Valid
                && first_winner.is_none_or(|won_at| call <= won_at)
                && game.check_award_on(prize, ticket, call).is_ok()
        };
        calls.find_map(|(call, _)| wins(call).then_some(call))
    }
}

impl Party {
    pub(super) fn may_claim(&self, guest: &Guest, state: &HallState) -> bool {
        let is_on = !state.stage().is_a_break() && !state.game().calls().is_empty();
        is_on && !guest.must_wait && self.claims_of(guest, state.game()).next().is_none()
    }

    fn claims_of(&self, guest: &Guest, game: &Game) -> impl Iterator<Item = PhoneClaim> {
        let own = self
            .pending_claims
            .iter()
            .filter(|pending| pending.book == guest.book);
        own.flat_map(|pending| pending.claims(guest, game))
    }

    /// The guests who have a claim that waits for an answer.
    pub(super) fn claimants(&self, game: &Game) -> impl Iterator<Item = &Guest> {
        self.guests
            .iter()
            .filter(|guest| self.claims_of(guest, game).next().is_some())
    }

    /// The earlier balls that a tap still counts for.
    fn crossing(&self, now: Instant) -> impl Iterator<Item = &(u8, Instant)> {
        self.overtaken
            .iter()
            .filter(move |&&(_, at)| now <= at + CROSSING)
    }

    pub(super) fn claim(&mut self, index: usize, state: &HallState, now: Instant) {
        let (guest, game) = (&self.guests[index], state.game());
        if !self.may_claim(guest, state) {
            return;
        }
        let in_time = self
            .crossing(now)
            .map(|&(ball, _)| ball)
            .chain(game.calls().last().copied());
        let pending = PendingClaim::new(guest.book, in_time.collect(), false, now);
        let is_false = pending.claims(guest, game).is_empty();
        let refusal = is_false.then(|| what_is_missing(guest, game));
        let guest = &mut self.guests[index];
        (guest.must_wait, guest.refusal) = (is_false, refusal);
        if !is_false {
            self.pending_claims
                .retain(|other| other.book != pending.book);
            self.pending_claims.push(pending);
        }
    }

    /// Claims for a guest whatever these `balls` have completed, which their phone did not get.
    pub(super) fn claim_for(&mut self, index: usize, balls: Vec<u8>, game: &Game, now: Instant) {
        let guest = &self.guests[index];
        let tickets = game.phone_tickets(guest.book);
        let is_complete = |prize| tickets.iter().any(|&ticket| game.to_go(ticket, prize) == 0);
        let is_given_long_ago = |prize| {
            game.closed_at(prize)
                .is_some_and(|call| call + balls.len() <= game.calls().len())
        };
        if !guest.was_awake
            || !game
                .prizes()
                .indices()
                .any(|prize| !is_given_long_ago(prize) && is_complete(prize))
        {
            return;
        }
        match self
            .pending_claims
            .iter_mut()
            .find(|pending| pending.book == guest.book)
        {
            Some(pending) => pending.on_balls.extend(balls),
            None => self
                .pending_claims
                .push(PendingClaim::new(guest.book, balls, true, now)),
        }
    }

    /// The claims to settle next, which are all to one prize and would share it.
    pub fn claims(&self, game: &Game) -> Vec<PhoneClaim> {
        let pending = self.pending_claims.iter();
        let claims =
            pending.filter_map(|pending| Some(pending.claims(self.guest(pending.book)?, game)));
        let mut claims = Vec::from_iter(claims.flatten());
        let first = claims.iter().map(PhoneClaim::rank).min();
        claims.retain(|claim| Some(claim.rank()) == first);
        claims
    }

    /// If a tap that would come before this `claim` may still be on its way, this is how long for.
    pub fn may_be_beaten_until(
        &self,
        claim: PhoneClaim,
        game: &Game,
        now: Instant,
    ) -> Option<Instant> {
        let beats_it = |&&(ball, _): &&(u8, Instant)| {
            self.guests.iter().any(|guest| {
                let rivals = PendingClaim::new(guest.book, vec![ball], true, now).claims_to(
                    claim.prize,
                    guest,
                    game,
                );
                rivals.iter().any(|rival| rival.rank() < claim.rank())
            })
        };
        self.crossing(now)
            .filter(beats_it)
            .map(|&(_, at)| at + CROSSING)
            .max()
    }

    /// The host gives nothing for this `claim`. One that was in time may be made again, in case that was a slip.
    pub fn turn_down(&mut self, claim: PhoneClaim) {
        let book = claim.ticket.strip();
        for guest in self.guests.iter_mut().filter(|guest| guest.book == book) {
            guest.refusal = Some(match claim.on_call {
                Some(_) => {
                    self.pending_claims.retain(|pending| pending.book != book);
                    "The host has not given you the prize.".to_owned()
                }
                None => {
                    guest.turned_down.insert(claim.prize.get());
                    "Your claim was late, and the host has not allowed it.".to_owned()
                }
            });
        }
    }

    /// Drops the claims that have nothing left to win. An automatic one is kept for as long as its
    /// ball is the last, since an award on that ball may open another prize.
    pub(super) fn drop_settled_claims(&mut self, game: &Game, now: Instant) {
        let guests = &mut self.guests;
        self.pending_claims.retain_mut(|pending| {
            pending.made_at.get_or_insert(now);
            let Some(guest) = guests.iter_mut().find(|guest| guest.book == pending.book) else {
                return false;
            };
            let has_claims = !pending.claims(guest, game).is_empty();
            guest.was_claimed_for |= has_claims && pending.is_automatic;
            let has_the_last_ball = game
                .calls()
                .last()
                .is_some_and(|ball| pending.on_balls.contains(ball));
            has_claims || pending.is_automatic && has_the_last_ball
        });
    }

    /// Tells the guest whose `award` the host has withdrawn. Nothing is claimed for them again without a tap.
    pub(super) fn on_withdrawn(&mut self, award: &Award, book: u32) {
        self.pending_claims
            .retain(|pending| !pending.is_automatic || pending.book != book);
        for guest in self.guests.iter_mut().filter(|guest| guest.book == book) {
            guest.withdrawn = Some(award.prize);
        }
    }
}

/// Says how the guest's nearest ticket falls short.
fn what_is_missing(guest: &Guest, game: &Game) -> String {
    let tickets = game.phone_tickets(guest.book);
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
