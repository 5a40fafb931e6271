//! Taking up an edit of the programme, while the night is on.

use super::{Night, Status};
use crate::bad_input::{BadInput, refuse};
use crate::hall::in_play::InPlay;
use crate::hall::programme::Programme;
use crate::prizes::listed::Jackpot;

impl Night {
    /// Refuses an `edited` programme that changes or removes a game which has begun.
    pub fn check_edit(&self, edited: &Programme) -> Result<(), BadInput> {
        for (index, game, status) in self.games().filter(|(_, game, _)| game.has_begun()) {
            let (number, planned) = (index + 1, &self.programme.games()[index].prizes);
            let Some(now) = edited.games().get(index).map(|game| &game.prizes) else {
                refuse!("game {number} has begun, and is no longer there: put it back");
            };
            match (self.programme.books(), edited.books()) {
                (Some(was), now) if now.map(InPlay::series) != Some(was.series()) => refuse!(
                    "game {number} has begun, so the series cannot change: put back series = {}{}",
                    was.series(),
                    if now.is_none() { ", and the books" } else { "" }
                ),
                (Some(was), Some(now)) if now.per_strip() != was.per_strip() => refuse!(
                    "game {number} has begun, so the books cannot change: put back tickets_per_book = {}",
                    was.per_strip()
                ),
                (None, Some(_)) => {
                    refuse!("game {number} has begun on bought tickets: put back books = 0")
                }
                _ => {}
            }
            let may_differ = status == Status::Replayed && now.rules() == game.rules();
            if !(may_differ || now.is_written_as(planned) || now.is_written_as(game.prizes())) {
                refuse!(
                    "game {number} has begun, so it cannot change: put back rules = {}, prizes = {:?} and worth = {:?}{}",
                    planned.rules().last_ball(),
                    planned.spelled_out(),
                    planned.worths(),
                    match &planned.last().jackpot {
                        Some(Jackpot {
                            within,
                            consolation,
                        }) => format!(", with within = {within} and consolation = {consolation:?}"),
                        None if now.last().jackpot.is_some() => ", with no within".to_owned(),
                        None => String::new(),
                    }
                );
            }
        }
        Ok(())
    }

    pub(super) fn adopt(&mut self, edited: Programme) -> Result<(), BadInput> {
        self.check_edit(&edited)?;
        let before = std::mem::replace(&mut self.programme, edited);
        self.slots.truncate(self.programme.games().len());
        // Prizes changed on screen are kept, unless the edit changes that same game's prizes.
        for (index, before) in before.games().iter().enumerate().take(self.slots.len()) {
            let now = &self.programme.games()[index].prizes;
            if *now != before.prizes && !self.slots[index].game.has_begun() {
                self.slots[index].game = self.fresh_game(index, now.clone());
            }
        }
        self.add_slots();
        if self.current >= self.slots.len() {
            self.current = self.slots.len() - 1;
            self.end();
        }
        Ok(())
    }
}
