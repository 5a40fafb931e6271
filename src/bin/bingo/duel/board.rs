//! What every way to play has: two cards, the balls so far, and what those complete.

use std::rc::Rc;

use bingo::{Card, NumberSet, Odds, Pattern, Rules};

use super::goal::Goal;
use super::moves::Refusal;
use super::seat::Seat;

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    rules: Rules,
    /// A seat's copy lacks any card that the seat may not see.
    cards: [Option<Card>; 2],
    /// How many whole lines such a card has.
    pub(super) hidden_lines: usize,
    /// The ways to win on each card that can be seen.
    goals: [Rc<[Goal]>; 2],
    pub(super) balls: Vec<u8>,
    /// How many balls are out, while no seat may see which.
    pub(super) hidden_balls: usize,
    /// What the players have marked. Without this, every ball marks itself.
    pub(super) marks: Option<[NumberSet; 2]>,
    /// A replay's bag may be empty before all the balls are out.
    pub(super) is_bag_empty: bool,
}

/// The rows, the columns and the two diagonals.
pub fn lines() -> impl Iterator<Item = Pattern> {
    // The corners are the one pattern that has only four cells.
    let cells = |pattern: Pattern| {
        (0..25)
            .filter(|index| pattern.covers(index / 5, index % 5))
            .count()
    };
    Pattern::all().filter(move |&pattern| cells(pattern) == 5)
}

/// The lines of the `card` that are all `marked`.
pub fn whole_lines(card: &Card, marked: NumberSet) -> Vec<Pattern> {
    Vec::from_iter(lines().filter(|line| line.numbers(card).is_subset(marked)))
}

impl Board {
    pub fn new(rules: Rules, cards: [Option<Card>; 2], goals: impl Fn(Card) -> Vec<Goal>) -> Self {
        Self {
            rules,
            cards,
            hidden_lines: 0,
            goals: cards.map(|card| card.into_iter().flat_map(&goals).collect()),
            balls: Vec::new(),
            hidden_balls: 0,
            marks: None,
            is_bag_empty: false,
        }
    }

    /// Takes the `seat`'s card out, and leaves only the count of its whole lines.
    pub(super) fn hide_card(&mut self, seat: Seat) {
        self.hidden_lines = self.lines(seat);
        (self.cards[seat], self.goals[seat]) = (None, Rc::default());
    }

    /// Takes out the cards, the marks and the balls, and leaves only the count of the balls.
    pub(super) fn hide_all(&mut self) {
        (self.cards, self.goals, self.marks) =
            ([None; 2], Default::default(), Some(Default::default()));
        self.hidden_balls += self.balls.drain(..).count();
    }

    pub const fn is_hidden(&self) -> bool {
        self.hidden_balls > 0
    }

    /// How many balls are out.
    pub const fn draws(&self) -> usize {
        self.balls.len() + self.hidden_balls
    }

    /// Refuses a move whose maker had not `seen` the last ball.
    pub(super) fn check_is_current(&self, seen: usize) -> Result<(), Refusal> {
        (seen == self.draws()).then_some(()).ok_or(Refusal::Stale)
    }

    pub const fn cards(&self) -> [Option<Card>; 2] {
        self.cards
    }

    /// A card's cells. The centre is 0, and so is every cell of a card that is hidden.
    pub fn rows(&self, seat: Seat) -> [[u8; 5]; 5] {
        self.cards[seat].map_or([[0; 5]; 5], |card| card.rows())
    }

    /// The numbers that a card is seen to have.
    pub fn numbers(&self, seat: Seat) -> NumberSet {
        self.cards[seat].map_or(NumberSet::EMPTY, |card| card.numbers())
    }

    /// How many whole lines a player has marked.
    pub fn lines(&self, seat: Seat) -> usize {
        self.cards[seat].map_or(self.hidden_lines, |card| {
            whole_lines(&card, self.marked(seat)).len()
        })
    }

    pub fn goals(&self, seat: Seat) -> &[Goal] {
        &self.goals[seat]
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub fn balls(&self) -> &[u8] {
        &self.balls
    }

    pub fn called(&self) -> NumberSet {
        self.balls().into()
    }

    pub fn uncalled(&self) -> NumberSet {
        self.rules().balls() - self.called()
    }

    pub const fn has_balls_left(&self) -> bool {
        !self.is_bag_empty
    }

    pub fn marked(&self, seat: Seat) -> NumberSet {
        self.marks
            .map_or(self.numbers(seat) & self.called(), |marks| marks[seat])
    }

    /// The numbers on a player's card that are called and not marked.
    pub fn unmarked(&self, seat: Seat) -> NumberSet {
        (self.numbers(seat) & self.called()) - self.marked(seat)
    }

    /// The newest ball, or once the game is won the one that won it. Where the players mark by hand,
    /// others may have come since.
    pub fn shown_ball(&self) -> Option<u8> {
        let wins = Seat::BOTH.map(|seat| self.wins(seat)).concat();
        let is_in_a_win = |&ball: &u8| wins.iter().any(|goal| goal.numbers.contains(ball));
        let winning = self.balls.iter().copied().rfind(is_in_a_win);
        winning.or(self.balls.last().copied())
    }

    /// What a player's marks complete.
    pub fn wins(&self, seat: Seat) -> Vec<&Goal> {
        let marked = self.marked(seat);
        Vec::from_iter(
            self.goals(seat)
                .iter()
                .filter(|goal| goal.to_go(marked) == 0),
        )
    }

    /// The numbers of which any one, once marked, would win for a player.
    pub fn needs(&self, seat: Seat) -> NumberSet {
        self.needs_with(seat, self.marked(seat))
    }

    /// The numbers that would win for a player once `ball` was called, and would not now.
    pub fn new_needs(&self, seat: Seat, ball: u8) -> NumberSet {
        self.needs_with(seat, self.marked(seat).with(ball)) - self.needs(seat)
    }

    fn needs_with(&self, seat: Seat, marked: NumberSet) -> NumberSet {
        let near = self
            .goals(seat)
            .iter()
            .filter(|goal| goal.to_go(marked) == 1);
        near.flat_map(|goal| (goal.numbers - marked).iter())
            .collect()
    }

    /// Whether `number` is part of any way to win for a player.
    pub fn counts(&self, seat: Seat, number: u8) -> bool {
        self.goals(seat)
            .iter()
            .any(|goal| goal.numbers.contains(number))
    }

    /// Whether the two cards can only ever win together.
    pub fn is_always_shared(&self) -> bool {
        Seat::BOTH.into_iter().all(|seat| {
            let mut goals = self.goals(seat).iter();
            goals.all(|goal| self.is_won_with(seat.other(), goal.numbers))
        })
    }

    /// Whether a player would have won if all these `balls` were marked.
    pub fn is_won_with(&self, seat: Seat, balls: NumberSet) -> bool {
        self.goals(seat)
            .iter()
            .any(|goal| goal.numbers.is_subset(balls))
    }

    fn is_won_by(&self, balls: NumberSet) -> bool {
        Seat::BOTH
            .into_iter()
            .any(|seat| self.is_won_with(seat, balls))
    }

    pub fn winners(&self) -> [bool; 2] {
        Seat::BOTH.map(|seat| self.is_won_with(seat, self.marked(seat)))
    }

    pub fn is_won(&self) -> bool {
        self.winners().contains(&true)
    }

    pub fn has_lost(&self, seat: Seat) -> bool {
        self.is_won() && !self.winners()[seat]
    }

    /// Whether the game is won, or a replay has run out of balls that could win it.
    pub fn is_over(&self) -> bool {
        self.is_won() || self.is_bag_empty && !self.is_hidden() && !self.is_won_by(self.called())
    }

    /// The odds after this many `draws`, with every ball marked. There are none after the ball
    /// that wins, or if the prize has too many ways for them to be quick.
    pub(super) fn odds_at_random(&self, draws: usize) -> Option<Odds> {
        let balls = self.balls.get(..draws)?;
        if self.is_won_by(balls[..draws.saturating_sub(1)].into()) {
            return None;
        }
        let [first, second] =
            Seat::BOTH.map(|seat| Vec::from_iter(self.goals(seat).iter().map(|goal| goal.numbers)));
        Odds::of_race([&first, &second], balls.into())
    }
}
