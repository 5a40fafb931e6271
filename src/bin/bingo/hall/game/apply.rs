//! Which events a game takes, and what each changes. Saves are replayed through this.

use bingo::{NumberSet, Verdict};

use super::Game;
use super::corrections::Review;
use crate::bad_input::{BadInput, refuse};
use crate::hall::clock::Time;
use crate::hall::events::{Award, Correction, GameEvent};
use crate::hall::in_play::InPlay;
use crate::hall::phones::{PhoneBooks, PhoneEvent};
use crate::prizes::list::PrizeIndex;
use crate::prizes::prize::completing_call;
use crate::text::{LONGEST_NAME, counted, label};
use crate::tickets::{HallRules, Id};

impl Game {
    /// Refuses `event` if [`Game::apply`] would.
    pub fn check(&self, event: GameEvent) -> Result<GameEvent, BadInput> {
        self.clone().apply(event.clone())?;
        Ok(event)
    }

    /// Plays `event`, or refuses it and changes nothing.
    pub fn apply(&mut self, event: GameEvent) -> Result<(), BadInput> {
        let is_play = event.is_play();
        self.change(event)?;
        if is_play {
            self.announced = self.called();
        }
        Ok(())
    }

    fn change(&mut self, event: GameEvent) -> Result<(), BadInput> {
        match event {
            GameEvent::Draw(ball) => {
                self.call(ball, false)?;
                if !self.ever_drawn.contains(&ball) {
                    self.ever_drawn.push(ball);
                }
                Ok(())
            }
            GameEvent::Hand(ball) => self.call(ball, true),
            GameEvent::TakeBack(ball) => self.take_back(ball, Review::Thorough),
            GameEvent::StrictTakeBack(ball) => self.take_back(ball, Review::Strict),
            GameEvent::Award(prize, ticket) => {
                let award = self.check_award(prize, ticket)?;
                self.awards.push(award);
                Ok(())
            }
            GameEvent::AwardOnCall(prize, ticket, call) => {
                let award = self.check_award_on(prize, ticket, call)?;
                self.awards.push(award);
                Ok(())
            }
            GameEvent::AwardByNumbers(prize, numbers) => {
                let award = self.check_numbers(prize, numbers)?;
                self.awards.push(award);
                Ok(())
            }
            GameEvent::Correct(was, ball) => self.correct(was, ball),
            GameEvent::Insert { ball, before } => self.insert(ball, before),
            GameEvent::Remove(ball) => self.remove(ball),
            GameEvent::Withdraw => self.withdraw(),
            GameEvent::Name(award, name) => self.name(award, &name),
            GameEvent::InPlay(tickets) => self.put_in_play(tickets),
            GameEvent::Phones(event) => self.change_phones(event),
            GameEvent::SkipColumns(_) if self.rules() == HallRules::Ninety => {
                refuse!("only a 75-ball game can skip columns")
            }
            GameEvent::SkipColumns(skips) => {
                self.skips_columns = skips;
                Ok(())
            }
        }
    }

    /// Applies an `event` that happened `at` this time, if that is known.
    pub fn apply_at(&mut self, event: GameEvent, at: Option<Time>) -> Result<(), BadInput> {
        // Release 1.0 kept no times, and a later ball must not pass for the first.
        let is_timed = event.is_play() && (self.times.is_some() || !self.has_begun());
        self.apply(event)?;
        if let Some(at) = at.filter(|_| is_timed) {
            self.times = Some([self.times.map_or(at, |[first, _]| first), at]);
        }
        Ok(())
    }

    fn call(&mut self, ball: u8, is_by_hand: bool) -> Result<(), BadInput> {
        self.check_uncalled(ball)?;
        self.calls.push(ball);
        self.is_by_hand = is_by_hand;
        Ok(())
    }

    pub(super) fn check_uncalled(&self, ball: u8) -> Result<(), BadInput> {
        if !self.rules().balls().contains(&ball) {
            refuse!("{ball} is outside 1-{}", self.rules().last_ball());
        }
        if let Some(index) = self.calls.iter().position(|&called| called == ball) {
            refuse!("{ball} was already called, at call {}", index + 1);
        }
        Ok(())
    }

    /// The call that completes an `award`, among those that were out when it was given, if any does.
    /// Nothing is known of a ticket that was checked by eye, so the host's word stands.
    pub(super) fn completing_call(&self, award: &Award) -> Option<usize> {
        let calls = &self.calls[..award.call];
        let verdict = match award.ticket {
            Some(id) => self.prizes()[award.prize].prize.judge(&id.places(), calls),
            None if award.numbers.is_empty() => return Some(award.rests_on),
            None => Verdict::of(&[bingo::Way::all(award.numbers)], calls),
        };
        completing_call(verdict, calls)
    }

    fn name(&mut self, award: usize, name: &str) -> Result<(), BadInput> {
        let Some(award) = self.awards.get_mut(award) else {
            refuse!("there is no such award to name");
        };
        award.name = label(name, "a name", LONGEST_NAME)?;
        Ok(())
    }

    fn withdraw(&mut self) -> Result<(), BadInput> {
        let Some(award) = self.awards.pop() else {
            refuse!("there is no award to withdraw");
        };
        self.corrections.push(Correction::Withdrawn(award));
        Ok(())
    }

    /// The award that would be made, or why it cannot be.
    pub fn check_award(&self, prize: PrizeIndex, ticket: Option<Id>) -> Result<Award, BadInput> {
        self.check_claim(prize, ticket, NumberSet::EMPTY, self.calls.len())
    }

    /// The same for a claim that was made on an earlier `call`, or on this one.
    pub fn check_award_on(
        &self,
        prize: PrizeIndex,
        ticket: Id,
        call: usize,
    ) -> Result<Award, BadInput> {
        if !(1..=self.calls.len()).contains(&call) {
            refuse!("there has been no call {call}");
        }
        self.check_claim(prize, Some(ticket), NumberSet::EMPTY, call)
    }

    /// The award that would be made to a ticket with these winning `numbers`, or why it cannot be.
    pub fn check_numbers(&self, prize: PrizeIndex, numbers: NumberSet) -> Result<Award, BadInput> {
        let (award, listed) = (
            self.check_claim(prize, None, numbers, self.calls.len())?,
            &self.prizes()[prize],
        );
        let fewest = listed.prize.fewest_numbers();
        if numbers.len() < fewest {
            refuse!(
                "{listed} takes at least {}: type the rest",
                counted(fewest, "number")
            );
        }
        Ok(award)
    }

    fn check_claim(
        &self,
        prize: PrizeIndex,
        ticket: Option<Id>,
        numbers: NumberSet,
        claimed_on: usize,
    ) -> Result<Award, BadInput> {
        if self.calls.is_empty() {
            refuse!("no ball has been called yet");
        }
        let listed = &self.prizes()[prize];
        // A tie that is checked after more balls counts as given together with the first award.
        let call = match self.is_awarded(prize) {
            true => self.closed_at(prize).unwrap_or(self.calls.len()),
            false => claimed_on,
        };
        let award = Award {
            prize,
            ticket,
            numbers,
            call,
            rests_on: call,
            name: String::new(),
        };
        let rests_on = self.completing_call(&award);
        let ties =
            |at: usize| at == call || self.awards_of(prize).any(|winner| winner.rests_on == at);
        let is_a_tie = self.is_awarded(prize) && !award.is_by_eye() && rests_on.is_some_and(ties);
        if !is_a_tie && !self.open_prizes().contains(&prize) {
            refuse!("{listed} is not open");
        }
        if let Some(id) = ticket {
            self.check_in_play(id)?;
            if self.has_won(id, prize) {
                refuse!("{id} has already won {}", listed.prize.title());
            }
        }
        match (rests_on, ticket) {
            (Some(rests_on), _) => Ok(Award { rests_on, ..award }),
            (None, Some(id)) => refuse!("{id} is incomplete for {listed}"),
            (None, None) => refuse!("not called: {}", numbers - self.called()),
        }
    }

    fn change_phones(&mut self, event: PhoneEvent) -> Result<(), BadInput> {
        let (called, has_begun) = (self.called(), self.has_begun());
        match (event, &mut self.phones) {
            (PhoneEvent::Deal { .. }, Some(_)) if has_begun => {
                refuse!("the game has begun, so the phones keep their tickets")
            }
            (PhoneEvent::Deal { series, per_book }, phones) => {
                if self.in_play.as_ref().map(InPlay::series) == Some(series) {
                    refuse!("series {series} is on paper");
                }
                let mut dealt = PhoneBooks::new(series, per_book)?;
                dealt.books = phones.take().map_or_else(Vec::new, |before| before.books);
                *phones = Some(dealt);
            }
            (_, None) => refuse!("no books have been dealt to phones"),
            (PhoneEvent::Join { book, name }, Some(phones)) => phones.join(book, &name, called)?,
            (PhoneEvent::Rename { book, name }, Some(phones)) => phones.rename(book, &name)?,
            (PhoneEvent::Leave { book }, Some(phones)) => {
                phones.books.retain(|holder| holder.book != book)
            }
        }
        Ok(())
    }

    fn put_in_play(&mut self, next: InPlay) -> Result<(), BadInput> {
        if self.phones().map(|phones| phones.series) == Some(next.series()) {
            refuse!(
                "series {} is on the phones: give paper another",
                next.series()
            );
        }
        if let Some(now) = &self.in_play
            && now.series() != next.series()
        {
            refuse!("this game is on {now}: another series needs a new game");
        }
        let winners = self.awards.iter().filter_map(|award| award.ticket);
        let mut winners = winners.filter(|&winner| !self.is_on_a_phone(winner));
        if self.in_play.is_some()
            && let Some(winner) =
                winners.find(|&winner| self.check_in_play(winner).is_ok() && !next.contains(winner))
        {
            refuse!(
                "that leaves out {winner}, which has won: keep it in, or withdraw its award first"
            );
        }
        let before = self.in_play.replace(next);
        self.earlier_strips
            .extend(before.map(|before| (before, self.calls.len())));
        Ok(())
    }
}
