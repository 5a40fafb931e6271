//! Pick: the players take turns to pick one of two balls, for both cards. The other goes back in the bag.

use bingo::{Bag, NumberSet};

use super::{Drum, Nature, Turns, USUAL_AIM};
use crate::duel::board::Board;
use crate::duel::dealer::Dealer;
use crate::duel::goal::{Goal, promise};
use crate::duel::moves::{Move, Refusal};
use crate::duel::options::Level;
use crate::duel::seat::Seat;

pub const NATURE: Nature = Nature {
    title: "Pick",
    about: "Judgement: take turns to pick one of two balls",
    how_to_play: "Take turns to pick one of two balls. Both cards mark it.",
    aim: USUAL_AIM,
    step: "draw",
    check: |_, _| Ok(()),
    goals: Goal::usual,
    has_turns: true,
    has_clock: false,
    has_odds: false,
    hides_cards: false,
    deals_twins: false,
    gives_hints: true,
    counts_lines: false,
    marks_with_zero: false,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    pub turns: Turns,
    /// The balls on offer, in the order in which they came out of the bag.
    pub drawn: Option<[u8; 2]>,
    /// The ball that was turned down at each turn. A game from release 1.2 lacks the first ones.
    pub passed: Vec<u8>,
}

/// Two balls, of which one is to be picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Whose turn it is.
    pub seat: Seat,
    /// The two balls, in the order in which they came out of the bag.
    pub drawn: [u8; 2],
}

impl Offer {
    /// The lower ball, and then the higher.
    pub fn balls(self) -> [u8; 2] {
        let [first, second] = self.drawn;
        [first.min(second), first.max(second)]
    }
}

impl Pick {
    pub const fn new(turns: Turns) -> Self {
        Self {
            turns,
            drawn: None,
            passed: Vec::new(),
        }
    }

    /// There is no offer once the game is won, or of a last ball.
    pub fn offer(&self, board: &Board) -> Option<Offer> {
        Some(Offer {
            drawn: self.drawn?,
            seat: self.turns.next(board)?,
        })
    }

    /// A game that is opened again keeps the offer that it had.
    pub fn fill_drum(&mut self, board: &mut Board, dealer: &mut Dealer) -> Drum {
        let luck = Some(dealer.luck_for_offers());
        let mut drum = Drum {
            luck,
            ..Drum::empty()
        };
        if self.drawn.is_none() {
            self.make_offer(board, &mut drum);
        }
        drum
    }

    /// Shuffles the balls that are left, and offers the first two.
    fn make_offer(&mut self, board: &mut Board, drum: &mut Drum) {
        if let Some(luck) = &mut drum.luck {
            drum.bag = Bag::shuffled(board.uncalled(), luck);
        }
        let (bag, called) = (&drum.bag, board.called());
        let first = bag.next_after(called);
        board.is_bag_empty = first.is_none();
        let first = first.filter(|_| !board.is_won());
        self.drawn = first.and_then(|first| Some([first, bag.next_after(called.with(first))?]));
    }

    pub fn check_call(&self, board: &Board, seat: Seat, ball: u8) -> Result<(), Refusal> {
        match self.offer(board) {
            None => Err(Refusal::NotInThisGame),
            Some(offer) if offer.seat != seat => Err(Refusal::NotYourTurn),
            Some(offer) if offer.drawn.contains(&ball) => Ok(()),
            Some(_) => Err(Refusal::NotOffered(ball)),
        }
    }

    pub fn open_moves(&self, board: &Board, seat: Seat) -> Vec<Move> {
        let seen = board.draws();
        match self.offer(board) {
            Some(offer) if offer.seat == seat => {
                offer.balls().map(|ball| Move::Call { ball, seen }).into()
            }
            Some(_) => Vec::new(),
            None => vec![Move::Draw { seen }],
        }
    }

    pub fn apply(
        &mut self,
        board: &mut Board,
        seat: Seat,
        made: Move,
        drum: &mut Drum,
    ) -> Result<(), Refusal> {
        match made {
            Move::Point(ball) => {
                self.check_call(board, seat, ball)?;
                self.turns.pointed = Some(ball);
            }
            Move::Call { ball, seen } => {
                board.check_is_current(seen)?;
                self.check_call(board, seat, ball)?;
                self.passed.extend(
                    self.drawn
                        .into_iter()
                        .flatten()
                        .filter(|&other| other != ball),
                );
                self.turns.pointed = None;
                board.balls.push(ball);
                self.make_offer(board, drum);
            }
            Move::Draw { seen } if self.drawn.is_none() => {
                board.check_is_current(seen)?;
                drum.draw(board);
            }
            _ => return Err(Refusal::NotInThisGame),
        }
        Ok(())
    }

    /// For each pick that is known, how many balls were out, the ball picked, and the ball passed over.
    pub fn picks(&self, board: &Board) -> impl Iterator<Item = (usize, u8, u8)> {
        // A last ball is drawn, not picked.
        let picked = board.balls().iter().take(board.rules().balls().len() - 1);
        let pairs = picked.enumerate().rev().zip(self.passed.iter().rev());
        pairs.map(|((out, &ball), &passed)| (out, ball, passed))
    }
}

/// The ball of the `offer` that the computer picks at this `level`, with these balls `called`.
pub fn choose(board: &Board, called: NumberSet, offer: Offer, level: Level) -> u8 {
    let worth = |ball: u8| {
        let promise = |seat| promise(board.goals(seat), called.with(ball));
        match level {
            Level::Easy => 0.0,
            Level::Normal => promise(offer.seat),
            Level::Hard => promise(offer.seat) - promise(offer.seat.other()),
        }
    };
    // Between equals the computer takes the first out of the bag, which is to pick at random.
    let [first, second] = offer.drawn;
    if worth(second) > worth(first) {
        second
    } else {
        first
    }
}
