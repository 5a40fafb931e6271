//! Taking up an edit of the programme, while the night is on.

use super::{Night, Status};
use crate::bad_input::{BadInput, refuse};
use crate::formats::runs::Runs;
use crate::hall::events::GameEvent;
use crate::hall::in_play::InPlay;
use crate::hall::programme::Programme;
use crate::prizes::listed::Jackpot;
use crate::text::visible;

impl Night {
    /// Refuses an `edited` programme that contradicts what has been played or handed out.
    pub fn check_edit(&self, edited: &Programme) -> Result<(), BadInput> {
        self.check_begun_games(edited)?;
        if self.current >= edited.games().len() {
            refuse!(
                "the hall is at game {}, which is no longer there: put it back. In the hall, n skips a game and j goes to another",
                self.current + 1
            );
        }
        if let Some((name, was, now)) = self.first_player_moved_in(edited) {
            refuse!(
                "{name} has book {was}, and would move to book {now}: put players back as it was, and add \
                 new names at its end. If a guest did not come, keep the name, and take the book out of play with l"
            );
        }
        Ok(())
    }

    /// The first player whose name is on another book in the `edited` programme, with the book here and there.
    fn first_player_moved_in(&self, edited: &Programme) -> Option<(&str, usize, usize)> {
        let names = Vec::from_iter(edited.players().iter().map(|name| visible(name)));
        (1..).zip(&self.holders).find_map(|(was, name)| {
            let seen = visible(name);
            let now = names.iter().position(|other| *other == seen)? + 1;
            // An older record may have left a name on two books, and it may stay on its present one.
            let is_there_now = self.programme.player(now as u32).map(visible) == Some(seen);
            (!is_there_now && now != was).then_some((name.as_str(), was, now))
        })
    }

    /// The event that puts in play the books of those who have joined `players` since the
    /// programme was as `before`, if any of those books is not in play.
    pub fn books_for_new_players(&self, before: &Programme) -> Option<GameEvent> {
        let [had, has] =
            [before, &self.programme].map(|programme| programme.players().len() as u32);
        let added = has.checked_sub(had).filter(|&added| added > 0)?;
        let in_play = self.game().in_play()?;
        let books = in_play.strips().with(&Runs::counting(had + 1, added));
        let wider = in_play.with_strips(books).ok()?;
        (wider != *in_play).then_some(GameEvent::InPlay(wider))
    }

    /// Refuses an `edited` programme that changes or removes a game which has begun.
    fn check_begun_games(&self, edited: &Programme) -> Result<(), BadInput> {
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
            if !(may_differ
                || now.is_written_as(planned)
                || game.prizes().with_worth_of(now).is_some())
            {
                refuse!(
                    "game {number} has begun, so only its worth can change: put back rules = {}, prizes = {:?} and worth = {:?}{}",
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

    /// Takes up an edit. It may move a player or end the night, since older records hold such edits and must still open.
    pub(super) fn adopt(&mut self, edited: Programme) -> Result<(), BadInput> {
        self.check_begun_games(&edited)?;
        let listed = edited.players().len().min(self.holders.len());
        self.holders.splice(..listed, edited.players().to_vec());
        let before = std::mem::replace(&mut self.programme, edited);
        self.slots.truncate(self.programme.games().len());
        // Prizes changed on screen are kept, unless the edit changes that same game's prizes.
        for (index, before) in before.games().iter().enumerate().take(self.slots.len()) {
            let now = &self.programme.games()[index].prizes;
            let has_begun = self.slots[index].game.has_begun();
            if has_begun && !now.is_written_as(&before.prizes) {
                self.slots[index].game.correct_worth(now)?;
            } else if !has_begun && *now != before.prizes {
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
