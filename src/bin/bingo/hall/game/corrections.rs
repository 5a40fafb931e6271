//! Putting the calls or a worth right, and what that does to the awards.

use bingo::NumberSet;

use super::Game;
use crate::bad_input::{BadInput, refuse};
use crate::hall::events::{Award, Correction, GameEvent};
use crate::prizes::list::PrizeList;
use crate::text::in_words;

/// What a correction would do to one award.
pub struct AwardChange {
    pub before: Award,
    /// The award afterwards is `None` if it would be withdrawn.
    pub after: Option<Award>,
}

/// Which awards can hold a prize's earlier stages, when a correction has undone some.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Review {
    /// Any that stands.
    Thorough,
    /// Only one that was given before the prize was.
    Strict,
}

impl Game {
    pub(super) fn take_back(&mut self, ball: u8, review: Review) -> Result<(), BadInput> {
        let call = self.calls.len();
        if self.calls.pop_if(|last| *last == ball).is_none() {
            refuse!("{ball} is not the last ball called");
        }
        self.corrections.push(Correction::TakenBack { ball, call });
        for (_, joined_at) in &mut self.earlier_strips {
            *joined_at = self.calls.len().min(*joined_at);
        }
        self.review_awards(review, |_, award| {
            (award.rests_on < call).then(|| Award {
                call: award.call.min(call - 1),
                ..award.clone()
            })
        });
        Ok(())
    }

    /// The index of the call of `ball`, if the host typed that and so may have slipped.
    pub fn correctable(&self, ball: u8) -> Result<usize, BadInput> {
        match self.calls.iter().position(|&called| called == ball) {
            None => refuse!("{ball} has not been called: give a number that is on the board"),
            Some(_) if self.ever_drawn.contains(&ball) => {
                refuse!("the program drew {ball}, so it was not mistyped: u takes balls back")
            }
            Some(index) => Ok(index),
        }
    }

    pub(super) fn correct(&mut self, was: u8, ball: u8) -> Result<(), BadInput> {
        let index = self.correctable(was)?;
        self.check_uncalled(ball)?;
        self.calls[index] = ball;
        self.corrections.push(Correction::Corrected {
            was,
            ball,
            call: index + 1,
        });
        self.review_awards(Review::Thorough, |game, award| {
            game.judged_again(award.clone())
        });
        Ok(())
    }

    pub(super) fn insert(&mut self, ball: u8, before: u8) -> Result<(), BadInput> {
        self.check_uncalled(ball)?;
        let index = self.correctable(before)?;
        self.calls.insert(index, ball);
        self.corrections.push(Correction::Inserted {
            ball,
            call: index + 1,
        });
        self.renumber(|call| call + usize::from(call > index), None);
        Ok(())
    }

    pub(super) fn remove(&mut self, ball: u8) -> Result<(), BadInput> {
        let index = self.correctable(ball)?;
        self.calls.remove(index);
        self.corrections.push(Correction::Removed {
            ball,
            call: index + 1,
        });
        self.renumber(|call| call - usize::from(call > index), Some(index + 1));
        Ok(())
    }

    /// Gives the prizes the worth that they have in the `corrected` list, which may differ in nothing else.
    pub fn correct_worth(&mut self, corrected: &PrizeList) -> Result<(), BadInput> {
        let Some(corrected) = self.prizes().with_worth_of(corrected) else {
            refuse!(
                "only a prize's worth can change after a game's first ball: j starts this one afresh"
            );
        };
        for prize in corrected.indices() {
            let (was, now) = (self.prizes()[prize].terms(), corrected[prize].terms());
            if was != now {
                let call = self.calls.len();
                self.corrections.push(Correction::Worth {
                    prize,
                    was,
                    now,
                    call,
                });
            }
        }
        self.setup.prizes = corrected;
        Ok(())
    }

    /// Changes every call's number that the game holds to its `new_number`, and judges the awards
    /// again. An award by eye is withdrawn if it was given on the call that is `removed`, as it is
    /// when that ball is taken back.
    fn renumber(&mut self, new_number: impl Fn(usize) -> usize, removed: Option<usize>) {
        for (_, joined_at) in &mut self.earlier_strips {
            *joined_at = new_number(*joined_at);
        }
        self.review_awards(Review::Thorough, |game, award| {
            if award.is_by_eye() && removed == Some(award.rests_on) {
                return None;
            }
            game.judged_again(Award {
                call: new_number(award.call),
                rests_on: new_number(award.rests_on),
                ..award.clone()
            })
        });
    }

    /// The `award` as the calls now make it, unless they leave it incomplete.
    fn judged_again(&self, award: Award) -> Option<Award> {
        Some(Award {
            rests_on: self.completing_call(&award)?,
            ..award
        })
    }

    /// Keeps each award that still `stands`, as it then is, if the prizes before it are still won.
    /// One award may depend on an award later in the list, so it repeats until no more are kept.
    fn review_awards(&mut self, review: Review, stands: impl Fn(&Self, &Award) -> Option<Award>) {
        let mut fallen = std::mem::take(&mut self.awards);
        loop {
            let kept = self.awards.len();
            for award in std::mem::take(&mut fallen) {
                match stands(self, &award).filter(|_| self.is_reached(award.prize)) {
                    Some(award) => self.awards.push(award),
                    None => fallen.push(award),
                }
            }
            if self.awards.len() == kept || review == Review::Strict {
                break;
            }
        }
        self.corrections
            .extend(fallen.into_iter().map(Correction::Withdrawn));
    }

    /// The balls that corrections have put on the board since the last ball or award, and those
    /// that they have taken off.
    pub fn just_corrected(&self) -> (NumberSet, NumberSet) {
        (
            self.called() - self.announced,
            self.announced - self.called(),
        )
    }

    /// What players must mark or unmark after a correction, such as `26, not 62`. It stays until the next ball or award.
    pub fn correction(&self) -> Option<String> {
        let (on, off) = self.just_corrected();
        let [on, off] = [on, off].map(|balls| in_words(balls.iter()));
        match (on.is_empty(), off.is_empty()) {
            (true, true) => None,
            (false, true) => Some(format!("mark {on}")),
            (true, false) => Some(format!("unmark {off}")),
            (false, false) => Some(format!("{on}, not {off}")),
        }
    }

    /// The awards that `event` would withdraw or make late, or whose worth it would change. It gives
    /// the refusal if the event would be refused.
    pub fn awards_changed_by(&self, event: GameEvent) -> Result<Vec<AwardChange>, BadInput> {
        let mut game = self.clone();
        game.apply(event)?;
        let withdrawn = &game.corrections[self.corrections.len()..];
        let mut standing = game.awards.clone();
        let change = |before: &Award| {
            let is_withdrawn = withdrawn.contains(&Correction::Withdrawn(before.clone()));
            let place = standing.iter().position(|award| {
                (award.prize, award.ticket, award.numbers)
                    == (before.prize, before.ticket, before.numbers)
            });
            let after = place
                .filter(|_| !is_withdrawn)
                .map(|place| standing.remove(place));
            let is_as_good = after.as_ref().is_some_and(|after| {
                game.worth_of(after) == self.worth_of(before)
                    && (before.is_late() || !after.is_late())
            });
            (!is_as_good).then(|| AwardChange {
                before: before.clone(),
                after,
            })
        };
        Ok(self.awards.iter().filter_map(change).collect())
    }
}
