//! Classic: either player draws a ball at random, and it is marked on both cards.

use std::time::{Duration, Instant};

use super::{Drum, Moment, Nature, USUAL_AIM};
use crate::duel::board::Board;
use crate::duel::goal::Goal;
use crate::duel::moves::{Move, Refusal};
use crate::duel::seat::Seat;

pub const NATURE: Nature = Nature {
    title: "Classic",
    about: "Luck: any key draws, and the first line wins",
    how_to_play: "Draw one ball after another. Both cards mark it for you.",
    aim: USUAL_AIM,
    step: "draw",
    check: |_, _| Ok(()),
    goals: Goal::usual,
    has_turns: false,
    has_clock: false,
    has_odds: true,
    hides_cards: false,
    deals_twins: false,
    gives_hints: true,
    counts_lines: false,
    marks_with_zero: true,
};

/// Two people who press a key this close together mean one ball, though a quick link has shown the first.
const SAME_MOMENT: Duration = Duration::from_millis(200);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Classic {
    /// Who last drew a ball at two computers, and when.
    last_draw: Option<(Seat, Instant)>,
}

impl Classic {
    pub fn apply(
        &mut self,
        board: &mut Board,
        seat: Seat,
        made: Move,
        drum: &Drum,
        Moment { now, round_trip }: Moment,
    ) -> Result<(), Refusal> {
        let Move::Draw { seen } = made else {
            return Err(Refusal::NotInThisGame);
        };
        board.check_is_current(seen)?;
        if self
            .last_draw
            .is_some_and(|(by, at)| by != seat && now < at + SAME_MOMENT)
        {
            return Err(Refusal::Stale);
        }
        self.last_draw = round_trip.and(Some((seat, now)));
        drum.draw(board);
        Ok(())
    }
}
