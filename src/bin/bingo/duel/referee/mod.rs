//! The one place where a move is applied or refused.
//!
//! The referee has the bag, keeps the score and the records, and makes the computer's moves.
//! It reads no clock: whoever calls it says what the time is.

mod in_a_game;
mod marking;

use std::time::{Duration, Instant};

use bingo::{Bag, Card, Draft, Luck};

use super::computer::Computer;
use super::dealer::Dealer;
use super::moves::{Move, Refusal};
use super::name::Name;
use super::options::{COMPUTER, GUEST, Way};
use super::rivalry::{Outcome, Rivalries};
use super::round::Round;
use super::score::{GameResult, Score};
use super::seat::Seat;
use super::table::{Presence, Stage, Table};
use super::told::patterns;

pub struct Referee {
    table: Table,
    pub dealer: Dealer,
    pub records: Rivalries,
    bag: Bag,
    /// In Pick the bag is shuffled again after each call, and its first two balls are the offer.
    luck_for_offers: Option<Luck>,
    computer: Option<Computer>,
    /// It has been played on, so it will not do for a game in which it is to be hidden.
    is_computers_card_known: bool,
    round_trip: Duration,
    /// Who last drew a ball at two computers, and when.
    last_draw: Option<(Seat, Instant)>,
}

impl Referee {
    /// With a blank table.
    pub fn new(dealer: Dealer) -> Self {
        Self {
            table: Table::default(),
            dealer,
            records: Rivalries::default(),
            bag: Bag::in_order(&[]),
            luck_for_offers: None,
            computer: None,
            is_computers_card_known: false,
            round_trip: Duration::ZERO,
            last_draw: None,
        }
    }

    /// Goes on from where the `table` stands, with the balls that are not yet out shuffled afresh.
    pub fn take_up(&mut self, table: Table) {
        self.table = table;
        self.dealer.start_over();
        self.prepare_round();
        self.start_if_ready();
    }

    /// What the person or the computer in this `seat` may know.
    pub fn table_for(&self, seat: Seat) -> Table {
        let mut table = Table {
            viewer: seat,
            ..self.table.clone()
        };
        if !table.is_own(seat.other()) {
            // The other's next card is theirs alone until a game is played on it.
            table.cards[seat.other()] = None;
            table.sitting_out.take_if(|_| seat == GUEST);
            table.round.take_if(|_| table.stages[seat] == Stage::AtForm);
            if let Some(round) = table
                .round
                .as_mut()
                .filter(|round| round.way() == Way::FiveLines && !round.is_over())
            {
                round.hide(seat.other());
            }
        }
        table
    }

    /// The table with nothing left out, to be saved. It is not for showing.
    pub const fn whole_table(&self) -> &Table {
        &self.table
    }

    /// Applies the move of this `seat`, or refuses it and changes nothing.
    pub fn play(&mut self, seat: Seat, made: Move, now: Instant) -> Result<(), Refusal> {
        let was_won = self.table.round.as_ref().is_some_and(Round::is_won);
        self.apply(seat, made, now)?;
        if !was_won {
            self.count_any_win();
        }
        self.start_if_ready();
        self.show_computer(now);
        Ok(())
    }

    /// Gives the guest's seat to someone with this `name`. They take over any game that is under
    /// way. Otherwise a stranger starts from no score.
    pub fn seat_guest(&mut self, name: Name) {
        let table = &mut self.table;
        let name = name.apart_from(&table.names[GUEST.other()]);
        if !name.looks_like(&table.names[GUEST]) && table.round_under_way().is_none() {
            table.clear();
            (table.cards[GUEST], table.stages[GUEST]) = (None, Stage::AtForm);
            table.score = Score::default();
        }
        table.names[GUEST] = name;
    }

    /// Play waits while the guest is not there.
    pub fn set_presence(&mut self, presence: Presence, now: Instant) {
        self.table.set_presence(presence, now);
        self.start_if_ready();
    }

    /// The invitation is closed. An unfinished game waits for the next, and a finished one is cleared away.
    pub fn await_guest(&mut self) {
        self.table.presence = Presence::at_first(self.table.options);
        if !self.table.is_unfinished() {
            self.table.clear();
        }
    }

    /// When [`Referee::tick`] next has something to do.
    pub fn next_tick(&self) -> Option<Instant> {
        let computer = self.computer.as_ref().and_then(Computer::next_move_at);
        [computer, self.held_mark_at(), self.next_ball_at()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Does the first thing that is due: the computer's move, a held mark or a race's next ball.
    /// Returns whether anything was.
    pub fn tick(&mut self, now: Instant) -> bool {
        if let Some(made) = self
            .computer
            .as_mut()
            .and_then(|computer| computer.move_by(now))
        {
            return self.play(COMPUTER, made, now).is_ok();
        }
        if self.held_mark_at().is_some_and(|time| time <= now) {
            self.release_held_mark();
            return true;
        }
        let is_due = self.next_ball_at().is_some_and(|time| time <= now);
        if is_due {
            self.draw(now);
            self.show_computer(now);
        }
        is_due
    }

    fn apply(&mut self, seat: Seat, made: Move, now: Instant) -> Result<(), Refusal> {
        match made {
            Move::Rename(name) => self.between_games()?.rename(seat, name),
            Move::Ready(card) if card.rules() != self.table.rules => {
                return Err(Refusal::OtherRules);
            }
            Move::Ready(card) => self.between_games()?.hand_in(seat, card),
            Move::Deal => {
                self.between_games()?;
                let card = self.deal(seat);
                self.table.hand_in(seat, card);
            }
            Move::TakeBackCard => self.take_back_card(seat)?,
            Move::SetOptions(options, prize) => {
                options
                    .way
                    .check(self.table.rules, prize.as_ref())
                    .or(Err(Refusal::OtherRules))?;
                self.between_games()?.set_options(options);
                self.table.prize = prize;
            }
            Move::SetRules(rules) => {
                self.table
                    .options
                    .way
                    .check(rules, None)
                    .or(Err(Refusal::OtherRules))?;
                self.between_games()?.set_rules(rules);
            }
            Move::StepAway => self.table.step_away(seat, now),
            Move::ComeBack => self.table.is_away[seat] = false,
            _ if self.table.presence != Presence::Here => return Err(Refusal::OtherIsAway),
            Move::SetPace(pace) => self.set_pace(pace)?,
            Move::Draw { seen } => self.draw_for(seat, seen, now)?,
            Move::Point(ball) => self.point(seat, ball)?,
            Move::Call { ball, seen } => self.call_for(seat, ball, seen, now)?,
            Move::Mark(number) => self.mark(seat, number, now)?,
            Move::Pause | Move::GoOn if !self.table.can_pause() => {
                return Err(Refusal::NotInThisGame);
            }
            Move::Pause => self.round()?.set_paused(true, now),
            Move::GoOn if self.table.is_away.contains(&true) => return Err(Refusal::OtherIsAway),
            Move::GoOn => self.round()?.set_paused(false, now),
        }
        Ok(())
    }

    fn between_games(&mut self) -> Result<&mut Table, Refusal> {
        match self.table.round_under_way() {
            Some(_) => Err(Refusal::GameUnderWay),
            None => Ok(&mut self.table),
        }
    }

    /// A random card. In a race it is the twin of any that the other is ready with, so that speed alone decides.
    fn deal(&mut self, seat: Seat) -> Card {
        let table = &self.table;
        let is_twin = table.options.way == Way::Race && table.stages[seat.other()] == Stage::Ready;
        match table.cards[seat.other()].filter(|_| is_twin) {
            Some(other) => self.dealer.twin(other, table.prize.as_ref()),
            None => self.dealer.fill(Draft::new(table.rules)),
        }
    }

    /// The last game stays until nobody is looking at it. The computer takes another card too.
    fn take_back_card(&mut self, seat: Seat) -> Result<(), Refusal> {
        let table = self.between_games()?;
        table.stages[seat] = Stage::AtForm;
        if table.options.computer().is_some() {
            (table.cards[COMPUTER], table.stages[COMPUTER]) = (None, Stage::AtForm);
        }
        if table.stages == [Stage::AtForm; 2] {
            table.clear();
        }
        Ok(())
    }

    /// Starts a game once each person is ready. After a match, that starts the next match.
    fn start_if_ready(&mut self) {
        let table = &mut self.table;
        let is_ready = |seat| table.stages[seat] == Stage::Ready || table.options.is_computer(seat);
        if !Seat::BOTH.into_iter().all(is_ready) || table.presence != Presence::Here {
            return;
        }
        let is_spent = self.is_computers_card_known && table.options.way == Way::FiveLines;
        if table.options.computer().is_some() && (table.cards[COMPUTER].is_none() || is_spent) {
            self.table.cards[COMPUTER] = Some(self.deal(COMPUTER));
        }
        let table = &mut self.table;
        if table.match_winner().is_some() {
            table.score = Score::default();
        }
        table.stages = [Stage::AtTable; 2];
        table.round = Some(Round::new(
            table.rules,
            table.cards,
            table.options,
            table.prize.as_ref(),
            table.first_turn,
        ));
        self.prepare_round();
    }

    /// Lets the computer look at the table, as it does after every change.
    fn show_computer(&mut self, now: Instant) {
        if let Some(mut computer) = self.computer.take() {
            computer.see(&self.table_for(COMPUTER), now);
            self.computer = Some(computer);
        }
    }

    fn count_any_win(&mut self) {
        let table = &mut self.table;
        let Some(round) = table.round.as_ref().filter(|round| round.is_won()) else {
            return;
        };
        let winners = round.winners();
        for (wins, has_won) in table.score.wins.iter_mut().zip(winners) {
            *wins = wins.saturating_add(has_won.into());
        }
        if round.way().has_turns() {
            table.first_turn = table.first_turn.other();
        }
        if table.options.first_to.is_some() {
            table.score.games.push(GameResult {
                draws: round.balls().len(),
                won_with: Seat::BOTH.map(|seat| winners[seat].then(|| patterns(round, seat))),
            });
        }
        if let Some(outcome) = Outcome::of(table) {
            self.records.count(outcome);
        }
    }
}
