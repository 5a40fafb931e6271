//! The one place where a move is applied or refused.
//!
//! The referee has the bag, keeps the score and the records, and makes the computer's moves.
//! Whoever calls the referee says what the time is.

use std::time::{Duration, Instant};

use bingo::{Card, Draft, Rules};

use super::computer::Computer;
use super::dealer::Dealer;
use super::moves::{Move, Refusal};
use super::name::Name;
use super::options::{COMPUTER, GUEST};
use super::rivalry::{Outcome, Rivalries};
use super::round::Round;
use super::score::{GameResult, Score};
use super::seat::Seat;
use super::table::{Presence, Stage, Table};
use super::told::result::patterns;
use super::ways::{Drum, Moment};

pub struct Referee {
    table: Table,
    pub(super) dealer: Dealer,
    pub records: Rivalries,
    drum: Drum,
    computer: Option<Computer>,
    /// A card that has been played on will not do for a game in which it is to be hidden.
    is_computers_card_known: bool,
    /// How long a message takes to the guest and back.
    pub round_trip: Duration,
}

impl Referee {
    /// With a blank table.
    pub fn new(dealer: Dealer) -> Self {
        Self {
            table: Table::default(),
            dealer,
            records: Rivalries::default(),
            drum: Drum::empty(),
            computer: None,
            is_computers_card_known: false,
            round_trip: Duration::ZERO,
        }
    }

    /// Goes on from where the `table` stands, with the balls that are not yet out shuffled afresh.
    pub fn resume(&mut self, table: Table) {
        self.table = table;
        self.dealer.start_over();
        self.prepare_round();
        self.start_if_ready();
    }

    /// What the person or the computer in this `seat` may know.
    pub fn table_for(&self, seat: Seat) -> Table {
        self.table.clone().seen_by(seat)
    }

    /// The `draft` with its empty cells filled at random.
    pub fn fill(&mut self, draft: Draft) -> Card {
        self.dealer.fill(draft)
    }

    /// Whether every game has the same balls, which belong to the rules that they were checked against.
    pub const fn replays(&self) -> bool {
        self.dealer.replays()
    }

    pub fn may_switch_rules(&self) -> bool {
        !self.replays()
            && self
                .table
                .options
                .way
                .check(Rules::SeventyFive, None)
                .is_ok()
    }

    /// The table with nothing left out, to be saved and never shown.
    pub const fn whole_table(&self) -> &Table {
        &self.table
    }

    /// Applies the move of this `seat`, or refuses it and changes nothing.
    pub fn play(&mut self, seat: Seat, made: Move, now: Instant) -> Result<(), Refusal> {
        let was_under_way = self.table.round_under_way().is_some();
        self.apply(seat, made, now)?;
        if was_under_way {
            self.count_any_win();
        }
        self.start_if_ready();
        self.show_computer(now);
        Ok(())
    }

    /// Gives the guest's seat to someone who has knocked. A stranger inherits nothing: any game
    /// ends, and the score starts again. Whoever comes back must say again that they are ready.
    pub fn seat_guest(&mut self, name: Name) {
        let table = &mut self.table;
        if !name.looks_like(&table.names[GUEST]) {
            table.clear();
            (table.cards[GUEST], table.score) = (None, Score::default());
        }
        if table.stages[GUEST] == Stage::Ready {
            table.stages[GUEST] = Stage::AtForm;
        }
        table.is_away[GUEST] = false;
        table.rename(GUEST, name);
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
        let game = self.table.round_under_way().and_then(Round::next_tick);
        computer.into_iter().chain(game).min()
    }

    /// Does the first thing that is due: the computer's move, or what the game does by itself.
    /// Returns whether anything was.
    pub fn tick(&mut self, now: Instant) -> bool {
        if let Some(made) = self
            .computer
            .as_mut()
            .and_then(|computer| computer.move_by(now))
        {
            return self.play(COMPUTER, made, now).is_ok();
        }
        let is_due = |round: &&mut Round| {
            !round.is_over() && round.next_tick().is_some_and(|time| time <= now)
        };
        let Some(round) = self.table.round.as_mut().filter(is_due) else {
            return false;
        };
        round.tick(&self.drum, now);
        self.count_any_win();
        self.show_computer(now);
        true
    }

    fn apply(&mut self, seat: Seat, made: Move, now: Instant) -> Result<(), Refusal> {
        match made {
            Move::Rename(name)
                if self.table.options.has_guest()
                    && name.looks_like(&self.table.names[seat.other()]) =>
            {
                return Err(Refusal::NameTaken);
            }
            Move::Rename(name) if self.table.presence == Presence::Awaited => {
                self.table.rename(seat, name)
            }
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
            Move::SetOptions(..) | Move::SetRules(_) if !self.table.may_choose(seat) => {
                return Err(Refusal::NotYourChoice);
            }
            Move::SetRules(_) if !self.may_switch_rules() => return Err(Refusal::OtherRules),
            Move::SetOptions(options, prize) => {
                options
                    .way
                    .check(self.table.rules, prize.as_ref())
                    .or(Err(Refusal::OtherRules))?;
                self.between_games()?.set_options(options);
                self.table.prize = prize;
            }
            Move::SetRules(rules) => self.between_games()?.set_rules(rules),
            Move::StepAway => self.table.step_away(seat, now),
            Move::ComeBack => self.table.is_away[seat] = false,
            _ if self.table.presence != Presence::Here => return Err(Refusal::OtherIsAway),
            Move::Pause | Move::GoOn if !self.table.can_pause() => {
                return Err(Refusal::NotInThisGame);
            }
            Move::GoOn if self.table.is_away.contains(&true) => return Err(Refusal::OtherIsAway),
            Move::Pause | Move::GoOn => self
                .table
                .round_to_play()?
                .set_paused(made == Move::Pause, now),
            Move::SetPace(_)
            | Move::Draw { .. }
            | Move::Point(_)
            | Move::Call { .. }
            | Move::Mark(_) => {
                let round_trip = self.table.options.has_guest().then_some(self.round_trip);
                let round = self.table.round_to_play()?;
                round.apply(
                    seat,
                    made.clone(),
                    &mut self.drum,
                    Moment { now, round_trip },
                )?;
                if let Move::SetPace(pace) = made {
                    self.table.options.pace = pace;
                }
            }
        }
        Ok(())
    }

    /// Fills the drum and seats the computer, for a game that is new or has just been opened.
    fn prepare_round(&mut self) {
        (self.computer, self.is_computers_card_known) = (None, self.table.round.is_some());
        if let Some(round) = &mut self.table.round {
            self.drum = round.fill_drum(&mut self.dealer);
            let level = self.table.options.computer();
            self.computer = level.map(|level| Computer::new(level, self.dealer.computer_seed()));
        }
    }

    fn between_games(&mut self) -> Result<&mut Table, Refusal> {
        match self.table.round_under_way() {
            Some(_) => Err(Refusal::GameUnderWay),
            None => Ok(&mut self.table),
        }
    }

    /// A random card. A way may ask for the twin of any that the other is ready with.
    fn deal(&mut self, seat: Seat) -> Card {
        let table = &self.table;
        let is_twin =
            table.options.way.nature().deals_twins && table.stages[seat.other()] == Stage::Ready;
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
        let is_spent = self.is_computers_card_known && table.options.way.nature().hides_cards;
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
        if round.way().nature().has_turns {
            table.first_turn = table.first_turn.other();
        }
        if table.options.first_to.is_some() {
            table.score.games.push(GameResult {
                way: Some(round.way()),
                draws: round.balls().len(),
                won_with: Seat::BOTH.map(|seat| winners[seat].then(|| patterns(round, seat))),
            });
        }
        if let Some(outcome) = Outcome::of(table) {
            self.records.count_and_owe(outcome);
        }
    }
}
