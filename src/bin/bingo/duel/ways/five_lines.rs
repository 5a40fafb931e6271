//! Five lines: the players take turns to call any number of their own cards, and five lines win.

use bingo::{Bag, Card, Luck, NumberSet, Rules, Seed};

use super::{Nature, Turns};
use crate::bad_input::{BadInput, refuse};
use crate::duel::board::{Board, lines};
use crate::duel::goal::{Goal, promise};
use crate::duel::moves::{Move, Refusal};
use crate::duel::options::Level;
use crate::duel::seat::Seat;
use crate::prizes::prize::PrizeRule;

pub const NATURE: Nature = Nature {
    title: "Five lines",
    about: "Planning: take turns to call your own numbers",
    how_to_play: "Take turns to call any number of your own card. Both cards mark it.",
    aim: "Five whole rows, columns or diagonals win.",
    step: "call",
    check,
    goals,
    has_turns: true,
    has_clock: false,
    has_odds: false,
    hides_cards: true,
    deals_twins: false,
    gives_hints: true,
    counts_lines: true,
    marks_with_zero: false,
};

/// One line for each letter of B I N G O.
pub const TO_WIN: usize = 5;

fn check(rules: Rules, prize: Option<&PrizeRule>) -> Result<(), BadInput> {
    if rules != Rules::Classic {
        refuse!(
            "Five lines needs the cards with numbers from 10 to 40, since 75-ball cards share too few: use those, or play another way"
        );
    }
    if let Some(prize) = prize {
        refuse!(
            "in Five lines only five lines win, so {} cannot: leave the prize out, or play another way",
            prize.title()
        );
    }
    Ok(())
}

/// Each of the 792 ways to choose five of the `card`'s twelve lines.
fn goals(card: Card, _: Option<&PrizeRule>) -> Vec<Goal> {
    let lines = Vec::from_iter(lines().map(|line| line.numbers(&card)));
    let goal = |chosen: u32| {
        let lines = (0..)
            .zip(&lines)
            .filter(|(index, _)| chosen >> index & 1 == 1);
        let numbers = lines.fold(NumberSet::EMPTY, |all, (_, &line)| all | line);
        Goal {
            name: "five lines".into(),
            numbers,
        }
    };
    let choices = (0..1_u32 << lines.len()).filter(|chosen| chosen.count_ones() as usize == TO_WIN);
    choices.map(goal).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct FiveLines {
    pub turns: Turns,
}

/// Refuses a number that the player in this `seat` could not call, whoever has the turn.
pub fn check_is_callable(board: &Board, seat: Seat, ball: u8) -> Result<(), Refusal> {
    match (
        board.called().contains(ball),
        board.numbers(seat).contains(ball),
    ) {
        (true, _) => Err(Refusal::CalledAlready(ball)),
        (_, false) => Err(Refusal::NotOnCard(ball)),
        (false, true) => Ok(()),
    }
}

impl FiveLines {
    pub fn check_call(&self, board: &Board, seat: Seat, ball: u8) -> Result<(), Refusal> {
        if self.turns.next(board) != Some(seat) {
            return Err(Refusal::NotYourTurn);
        }
        check_is_callable(board, seat, ball)
    }

    pub fn open_moves(&self, board: &Board, seat: Seat) -> Vec<Move> {
        let (seen, has_turn) = (board.draws(), self.turns.next(board) == Some(seat));
        let balls = (board.numbers(seat) - board.called())
            .iter()
            .filter(|_| has_turn);
        balls.map(|ball| Move::Call { ball, seen }).collect()
    }

    pub fn apply(&mut self, board: &mut Board, seat: Seat, made: Move) -> Result<(), Refusal> {
        match made {
            Move::Point(ball) => {
                self.check_call(board, seat, ball)?;
                self.turns.pointed = Some(ball);
            }
            Move::Call { ball, seen } => {
                board.check_is_current(seen)?;
                self.check_call(board, seat, ball)?;
                self.turns.pointed = None;
                board.balls.push(ball);
            }
            _ => return Err(Refusal::NotInThisGame),
        }
        Ok(())
    }
}

/// The number of its own card that the computer calls. The `seed` settles a choice between equals.
pub fn choose(board: &Board, seat: Seat, level: Level, seed: Seed) -> Option<u8> {
    let (card, called) = (board.cards()[seat]?, board.called());
    let lines = Vec::from_iter(lines().map(|line| line.numbers(&card) - called));
    let worth = |ball: u8| match level {
        Level::Easy => 0.0,
        // The fewer that its fullest line lacks, the better.
        Level::Normal => {
            let lacks = lines
                .iter()
                .filter(|line| line.contains(ball))
                .map(|line| line.len());
            -(lacks.min().unwrap_or_default() as f64)
        }
        Level::Hard => promise(board.goals(seat), called.with(ball)),
    };
    // The order is the same all game, so a pause cannot change its mind.
    let order = Bag::shuffled(card.numbers(), &mut Luck::seeded(seed));
    let (mut best, mut weighed) = (None, called);
    while let Some(ball) = order.next_after(weighed) {
        let worth = worth(ball);
        if best.is_none_or(|(_, most)| worth > most) {
            best = Some((ball, worth));
        }
        weighed = weighed.with(ball);
    }
    best.map(|(ball, _)| ball)
}
