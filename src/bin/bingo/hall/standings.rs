//! Which of the tickets in play are nearest to a prize.

use super::events::GameEvent;
use super::game::Game;
use super::in_play::InPlay;
use super::marked_tickets::{MarkedTickets, called_by};
use crate::prizes::list::PrizeIndex;
use crate::tickets::{HallRules, Id};

/// How many of the nearest tickets are kept, which is more than any screen lists.
const MOST_LISTED: usize = 40;

/// Every ticket in play.
pub struct TicketsInPlay {
    rules: HallRules,
    in_play: InPlay,
    /// The strips' numbers, in order.
    strips: Vec<u32>,
    tickets: MarkedTickets,
}

/// The tickets that completed a prize first, and are still to be given it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Winners {
    pub prize: PrizeIndex,
    pub tickets: Vec<Id>,
    pub call: usize,
}

impl Winners {
    /// The events that give them the prize.
    pub fn awards(&self) -> Vec<GameEvent> {
        self.tickets
            .iter()
            .map(|&id| GameEvent::Award(self.prize, Some(id)))
            .collect()
    }
}

/// The tickets that have as good a claim as one that is being checked, or a better.
#[derive(Default)]
pub struct Rivals {
    /// Those that completed on the same ball.
    pub tied: Vec<Id>,
    /// Those that completed before it, each with its call, from the earliest.
    pub earlier: Vec<(Id, usize)>,
}

impl Rivals {
    /// Adds the tickets on phones that completed `prize` by the call `claimed_at`, and could still be given it.
    pub fn add_phones(&mut self, claimed_at: usize, prize: PrizeIndex, game: &Game) {
        for guest in game.phone_books() {
            for id in game.phone_tickets(guest.book) {
                match game.completed_at(id, prize) {
                    _ if game.has_won(id, prize) || guest.came_with(id, prize, game) => {}
                    Some(call) if call == claimed_at => self.tied.push(id),
                    Some(call) if call < claimed_at => self.earlier.push((id, call)),
                    _ => {}
                }
            }
        }
        self.earlier.sort_by_key(|&(_, call)| call);
    }

    /// Leaves out the tickets that are claiming.
    pub fn without(mut self, claimants: &[Id]) -> Self {
        self.tied.retain(|id| !claimants.contains(id));
        self.earlier.retain(|(id, _)| !claimants.contains(id));
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contender {
    pub ticket: Id,
    pub prize: PrizeIndex,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standings {
    pub winners: Option<Winners>,
    /// Those still short of a prize, nearest first.
    pub nearest: Vec<Contender>,
}

impl TicketsInPlay {
    pub fn new(rules: HallRules, in_play: &InPlay) -> Self {
        Self {
            rules,
            in_play: in_play.clone(),
            strips: in_play.strips().iter().collect(),
            tickets: MarkedTickets::of(rules, std::slice::from_ref(in_play)),
        }
    }

    /// Whether these are the tickets that `game` is played on.
    pub fn are_those_of(&self, game: &Game) -> bool {
        (self.rules, Some(&self.in_play)) == (game.rules(), game.in_play())
    }

    pub fn standings(&mut self, game: &Game) -> Standings {
        self.tickets.mark(game.called());
        let playing_for = game.playing_for();
        let mut winners = None;
        // The nearest tickets so far, each as its count of numbers to go, its index and its prize.
        let mut nearest: Vec<(u32, usize, PrizeIndex)> = Vec::new();
        for open in game.open_prizes() {
            let prize = &game.prizes()[open].prize;
            let is_listed = playing_for.contains(&open);
            let mut complete = Vec::new();
            let mut to_beat = nearest.get(MOST_LISTED - 1).map_or(u32::MAX, |last| last.0);
            for (index, to_go) in self.tickets.to_go(prize).into_iter().enumerate() {
                if to_go == 0 {
                    complete.push(index);
                } else if is_listed && to_go < to_beat {
                    nearest.insert(
                        nearest.partition_point(|other| other.0 <= to_go),
                        (to_go, index, open),
                    );
                    nearest.truncate(MOST_LISTED);
                    to_beat = nearest.get(MOST_LISTED - 1).map_or(u32::MAX, |last| last.0);
                }
            }
            winners = winners.or_else(|| self.first_of(&complete, open, game));
        }
        let nearest = nearest.into_iter().filter_map(|(_, index, prize)| {
            Some(Contender {
                ticket: self.id(index)?,
                prize,
            })
        });
        Standings {
            winners,
            nearest: nearest.collect(),
        }
    }

    /// Those of the `complete` tickets that completed `prize` first, and have yet to be given
    /// it. So if the host drew on past a winner, the prize is still that winner's.
    fn first_of(&self, complete: &[usize], prize: PrizeIndex, game: &Game) -> Option<Winners> {
        let called_by = called_by(game.calls());
        let listed = &game.prizes()[prize].prize;
        // A latecomer's ticket cannot win on balls that were out before it came into play.
        let may_win = |index| {
            self.id(index).is_some_and(|id| {
                !game.is_barred(id, prize)
                    && !self
                        .tickets
                        .is_done(index, listed, called_by[game.joined_at(id)])
            })
        };
        let (call, first) =
            self.tickets
                .first_done(listed, &called_by, complete.iter().copied(), may_win);
        let ids = first.into_iter().filter_map(|index| self.id(index));
        let tickets: Vec<Id> = ids.filter(|&id| !game.has_won(id, prize)).collect();
        (!tickets.is_empty()).then_some(Winners {
            prize,
            tickets,
            call,
        })
    }

    /// The tickets that completed `prize` no later than a claim that was complete at the call
    /// `claimed_at`, and could still be given it.
    pub fn rivals(&mut self, claimed_at: usize, prize: PrizeIndex, game: &Game) -> Rivals {
        let mut rivals = Rivals::default();
        let (listed, called_by) = (
            &game.prizes()[prize].prize,
            called_by(&game.calls()[..claimed_at]),
        );
        self.tickets.mark(called_by[claimed_at]);
        let to_go = self.tickets.to_go(listed).into_iter().enumerate();
        for (index, _) in to_go.filter(|&(_, to_go)| to_go == 0) {
            let Some(id) = self.id(index).filter(|&id| !game.has_won(id, prize)) else {
                continue;
            };
            match called_by.partition_point(|&called| !self.tickets.is_done(index, listed, called))
            {
                call if call == claimed_at => rivals.tied.push(id),
                // A latecomer's ticket cannot win on balls that were out before it came into play.
                call if call > game.joined_at(id) => rivals.earlier.push((id, call)),
                _ => {}
            }
        }
        rivals.earlier.sort_by_key(|&(_, call)| call);
        rivals
    }

    pub const fn count(&self) -> usize {
        self.strips.len() * self.in_play.per_strip() as usize
    }

    /// The ticket that has this `index` among those in play.
    pub fn id(&self, index: usize) -> Option<Id> {
        let per_strip = usize::from(self.in_play.per_strip());
        self.rules.id(
            self.in_play.series(),
            *self.strips.get(index / per_strip)?,
            (index % per_strip) as u8 + 1,
        )
    }

    pub fn index_of(&self, ticket: Id) -> usize {
        let strips_before = self.strips.partition_point(|&strip| strip < ticket.strip());
        strips_before * usize::from(self.in_play.per_strip()) + usize::from(ticket.place()) - 1
    }
}
