//! Which events a game takes, and what each changes. Saves are replayed through this.

use bingo::{NumberSet, Verdict};

use super::{Game, Version};
use crate::bad_input::{BadInput, refuse};
use crate::hall::clock::Time;
use crate::hall::events::{Award, Correction, GameEvent};
use crate::hall::in_play::InPlay;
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
        match event {
            GameEvent::Draw(ball) => {
                self.call(ball, false)?;
                if !self.ever_drawn.contains(&ball) {
                    self.ever_drawn.push(ball);
                }
                Ok(())
            }
            GameEvent::Hand(ball) => self.call(ball, true),
            GameEvent::TakeBack(ball) => self.take_back(ball),
            GameEvent::Award(prize, ticket) => {
                let award = self.check_award(prize, ticket)?;
                self.awards.push(award);
                Ok(())
            }
            GameEvent::AwardByNumbers(prize, numbers) => {
                let award = self.check_numbers(prize, numbers)?;
                self.awards.push(award);
                Ok(())
            }
            GameEvent::Correct(was, ball) => self.correct(was, ball),
            GameEvent::Withdraw => self.withdraw(),
            GameEvent::Name(award, name) => self.name(award, &name),
            GameEvent::InPlay(tickets) => self.put_in_play(tickets),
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
        let is_play = matches!(
            event,
            GameEvent::Draw(_)
                | GameEvent::Hand(_)
                | GameEvent::Award(..)
                | GameEvent::AwardByNumbers(..)
        );
        self.apply(event)?;
        if let Some(at) = at.filter(|_| is_play) {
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

    fn check_uncalled(&self, ball: u8) -> Result<(), BadInput> {
        if !self.rules().balls().contains(&ball) {
            refuse!("{ball} is outside 1-{}", self.rules().last_ball());
        }
        if let Some(index) = self.calls.iter().position(|&called| called == ball) {
            refuse!("{ball} was already called, at call {}", index + 1);
        }
        Ok(())
    }

    fn take_back(&mut self, ball: u8) -> Result<(), BadInput> {
        let call = self.calls.len();
        if self.calls.pop_if(|last| *last == ball).is_none() {
            refuse!("{ball} is not the last ball called");
        }
        self.corrections.push(Correction::TakenBack { ball, call });
        for (_, joined_at) in &mut self.earlier_strips {
            *joined_at = self.calls.len().min(*joined_at);
        }
        self.review_awards(|_, award| {
            (award.rests_on < call).then(|| Award {
                call: award.call.min(call - 1),
                ..award.clone()
            })
        });
        Ok(())
    }

    /// The index of the call of `ball`, if that could have been mistyped.
    pub fn correctable(&self, ball: u8) -> Result<usize, BadInput> {
        match self.calls.iter().position(|&called| called == ball) {
            None => refuse!(
                "{ball} has not been called: give the number that is on the board by mistake"
            ),
            Some(_) if self.ever_drawn.contains(&ball) => {
                refuse!("the program drew {ball}, so it was not mistyped: u takes balls back")
            }
            Some(index) => Ok(index),
        }
    }

    fn correct(&mut self, was: u8, ball: u8) -> Result<(), BadInput> {
        let index = self.correctable(was)?;
        self.check_uncalled(ball)?;
        self.calls[index] = ball;
        self.corrections.push(Correction::Corrected {
            was,
            ball,
            call: index + 1,
        });
        self.review_awards(|game, award| {
            Some(Award {
                rests_on: game.completing_call(award)?,
                ..award.clone()
            })
        });
        Ok(())
    }

    /// Keeps each award that still `stands`, as it then is, if the prizes before it are still won.
    /// That may depend on an award later in the list, so it repeats until no more are kept.
    fn review_awards(&mut self, stands: impl Fn(&Self, &Award) -> Option<Award>) {
        let mut fallen = std::mem::take(&mut self.awards);
        loop {
            let kept = self.awards.len();
            for award in std::mem::take(&mut fallen) {
                match stands(self, &award).filter(|_| self.is_reached(award.prize)) {
                    Some(award) => self.awards.push(award),
                    None => fallen.push(award),
                }
            }
            if self.awards.len() == kept || self.version == Version::One {
                break;
            }
        }
        self.corrections
            .extend(fallen.into_iter().map(Correction::Withdrawn));
    }

    /// The call that completes an `award`, among those that were out when it was given, if any does.
    /// Nothing is known of a ticket that was checked by eye, so the host's word stands.
    fn completing_call(&self, award: &Award) -> Option<usize> {
        let calls = &self.calls[..award.call];
        let verdict = match award.ticket {
            Some(id) => self.prizes()[award.prize].prize.judge(&id.places(), calls),
            None if award.numbers.is_empty() => return Some(award.rests_on),
            None => Verdict::of(&[bingo::Way::all(award.numbers)], calls),
        };
        completing_call(verdict, calls)
    }

    /// The awards that `event` would withdraw, or why it would be refused.
    pub fn awards_undone_by(&self, event: GameEvent) -> Result<Vec<Award>, BadInput> {
        let mut after = self.clone();
        after.apply(event)?;
        let fallen = |correction| match correction {
            Correction::Withdrawn(award) => Some(award),
            _ => None,
        };
        Ok(after
            .corrections
            .drain(self.corrections.len()..)
            .filter_map(fallen)
            .collect())
    }

    fn name(&mut self, award: usize, name: &str) -> Result<(), BadInput> {
        if self.version == Version::One {
            refuse!("a game begun in release 1.0 has no place for names: the next game will");
        }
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
        let call = self.calls.len();
        if call == 0 {
            refuse!("no ball has been called yet");
        }
        let listed = &self.prizes()[prize];
        if !self.open_prizes().contains(&prize) {
            refuse!("{listed} is not open");
        }
        if let Some(id) = ticket {
            self.check_in_play(id)?;
            if self.has_won(id, prize) {
                refuse!("{id} has already won {}", listed.prize.title());
            }
        }
        let award = Award {
            prize,
            ticket,
            numbers: NumberSet::EMPTY,
            call,
            rests_on: call,
            name: String::new(),
        };
        match (self.completing_call(&award), ticket) {
            (None, Some(id)) => refuse!("{id} is incomplete for {listed}"),
            (rests_on, _) => Ok(Award {
                rests_on: rests_on.unwrap_or(call),
                ..award
            }),
        }
    }

    /// The award that would be made to a ticket with these winning `numbers`, or why it cannot be.
    pub fn check_numbers(&self, prize: PrizeIndex, numbers: NumberSet) -> Result<Award, BadInput> {
        let (award, listed) = (
            Award {
                numbers,
                ..self.check_award(prize, None)?
            },
            &self.prizes()[prize],
        );
        let Some(rests_on) = self.completing_call(&award) else {
            refuse!("not called: {}", numbers - self.called());
        };
        let fewest = listed.prize.fewest_numbers();
        if numbers.len() < fewest {
            refuse!(
                "{listed} takes at least {}: type the rest",
                counted(fewest, "number")
            );
        }
        Ok(Award { rests_on, ..award })
    }

    fn put_in_play(&mut self, next: InPlay) -> Result<(), BadInput> {
        if let Some(now) = &self.in_play
            && now.series() != next.series()
        {
            refuse!("this game is on {now}: another series needs a new game");
        }
        if self.version == Version::One {
            let keeps_all = self
                .in_play()
                .is_none_or(|now| next.strips().with(now.strips()) == *next.strips());
            if !keeps_all || next.as_batch().is_none() {
                refuse!(
                    "a game begun in release 1.0 can only widen its one run of strips: leave no gap, and leave none out"
                );
            }
        }
        let mut winners = self.awards.iter().filter_map(|award| award.ticket);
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
