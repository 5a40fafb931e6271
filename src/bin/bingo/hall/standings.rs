//! Which of the tickets in play are nearest to a prize.

use bingo::{Batch, NumberSet, Prize, TicketId};

use super::game::{Game, GameEvent};

/// More than any screen lists.
const MOST_LISTED: usize = 40;

/// Every ticket in play, as the three sets of numbers that a prize is judged on.
pub struct TicketsInPlay {
    batch: Batch,
    tickets: Vec<[NumberSet; 3]>,
}

/// The tickets that completed a prize first, and are still to be given it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Winners {
    pub prize: Prize,
    pub tickets: Vec<TicketId>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contender {
    pub ticket: TicketId,
    pub prize: Prize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standings {
    pub winners: Option<Winners>,
    /// Those still short of a prize, nearest first.
    pub nearest: Vec<Contender>,
}

impl TicketsInPlay {
    pub fn new(batch: Batch) -> Self {
        let mut tickets = Vec::with_capacity(batch.count() as usize * 6);
        tickets.extend(
            batch
                .strips()
                .flat_map(|strip| strip.strip().tickets().map(|ticket| ticket.lines())),
        );
        Self { batch, tickets }
    }

    pub const fn batch(&self) -> Batch {
        self.batch
    }

    pub fn standings(&self, game: &Game) -> Standings {
        let (called, playing_for) = (game.called(), game.playing_for());
        let mut winners = None;
        // The nearest so far, as how many to go, the ticket's index and its prize.
        let mut nearest: Vec<(usize, usize, Prize)> = Vec::new();
        for prize in game.open_prizes() {
            let listed = playing_for.contains(&prize);
            let mut complete = Vec::new();
            let mut to_beat = nearest
                .get(MOST_LISTED - 1)
                .map_or(usize::MAX, |last| last.0);
            for (index, lines) in self.tickets.iter().enumerate() {
                let to_go = prize.to_go(lines, called);
                if to_go == 0 {
                    complete.push(index);
                } else if listed && to_go < to_beat {
                    nearest.insert(
                        nearest.partition_point(|other| other.0 <= to_go),
                        (to_go, index, prize),
                    );
                    nearest.truncate(MOST_LISTED);
                    to_beat = nearest
                        .get(MOST_LISTED - 1)
                        .map_or(usize::MAX, |last| last.0);
                }
            }
            winners = winners.or_else(|| self.first_of(&complete, prize, game));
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
    fn first_of(&self, complete: &[usize], prize: Prize, game: &Game) -> Option<Winners> {
        let called_by: Vec<NumberSet> = (0..=game.calls().len())
            .map(|call| game.calls()[..call].into())
            .collect();
        let mut earliest = game.calls().len();
        let mut first = Vec::new();
        for &index in complete {
            let id = self.id(index)?;
            let is_done_by = |call: usize| prize.to_go(&self.tickets[index], called_by[call]) == 0;
            // A latecomer's ticket cannot win on balls that were out before it came into play.
            if !is_done_by(earliest) || is_done_by(game.joined_at(id)) {
                continue;
            }
            while is_done_by(earliest - 1) {
                earliest -= 1;
                first.clear();
            }
            first.push(id);
        }
        first.retain(|&id| !game.has_won(id, prize));
        (!first.is_empty()).then_some(Winners {
            prize,
            tickets: first,
            call: earliest,
        })
    }

    fn id(&self, index: usize) -> Option<TicketId> {
        TicketId::new(
            self.batch.series(),
            self.batch.start() + (index / 6) as u32,
            (index % 6) as u8 + 1,
        )
        .ok()
    }
}
