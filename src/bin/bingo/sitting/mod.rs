//! One computer's two-player game as a whole: what is opened, saved and linked. There is no screen here.
//!
//! A front end looks at [`Sitting::table`], hands in moves, and lets time pass. Whether the referee
//! is here or at another computer is not its concern.

mod inviting;
pub mod joining;
mod memory_file;
mod opening;
mod saved;
pub mod setup;
mod unsaved;

use std::time::Instant;

use bingo::{Card, Draft};

use self::joining::Joining;
pub use self::opening::SittingStart;
use self::saved::SavedGame;
use crate::duel::last_cards::LastCards;
use crate::duel::moves::Move;
use crate::duel::name::Name;
use crate::duel::options::Level;
use crate::duel::rivalry::Rivalries;
use crate::duel::seat::Seat;
use crate::duel::table::{Presence, Table};
use crate::net::Network;
use crate::net::listener::Listener;
use crate::remote::inviter::Inviter;
use crate::remote::results::ResultMessage;

pub struct Sitting {
    saved: SavedGame,
    network: Network,
    remote: Remote,
    /// The port that the command line has opened, until the invitation takes it.
    listener: Option<Listener>,
    /// Goes up each time that another game takes the table's place. A move leaves it as it is.
    table_generation: u32,
    /// The user is at some other part of the program.
    is_elsewhere: bool,
}

/// The other computer, if there is one.
#[derive(Default)]
pub enum Remote {
    #[default]
    None,
    Inviting(Box<Inviter>),
    /// The game here needs a guest, but the port would not open, for this reason.
    CannotInvite(String),
    Joining(Box<Joining>),
}

impl Sitting {
    /// What the people at this computer may see of the game that they are in.
    pub fn table(&self) -> Table {
        let joined = self.joining().and_then(Joining::table);
        joined.cloned().unwrap_or_else(|| self.own_table())
    }

    /// This computer's own game, which waits while its player is a guest at another.
    fn own_table(&self) -> Table {
        self.saved.referee.table_for(Seat::One)
    }

    #[cfg(test)]
    pub const fn whole_table(&self) -> &Table {
        self.saved.referee.whole_table()
    }

    /// When this changes, whatever a screen has kept about the table is out of date.
    pub const fn table_generation(&self) -> u32 {
        self.table_generation
    }

    pub const fn remote(&self) -> &Remote {
        &self.remote
    }

    pub const fn records(&self) -> &Rivalries {
        &self.saved.referee.records
    }

    pub fn clear_record(&mut self, index: usize) {
        self.saved.referee.records.remove(index);
    }

    pub fn note_last_card(&mut self, seat: Seat, name: &Name, card: Card) {
        self.saved.last_cards.note(seat, name, card);
    }

    pub const fn last_cards(&self) -> &LastCards {
        &self.saved.last_cards
    }

    /// The level of the last game against the computer.
    pub const fn level(&self) -> Option<Level> {
        self.saved.level()
    }

    /// The `draft` with its empty cells filled at random.
    pub fn fill(&mut self, draft: Draft) -> Card {
        self.saved.referee.fill(draft)
    }

    /// Whether the cards can be switched to the other rules here.
    pub fn may_switch_rules(&self) -> bool {
        !self.is_guest() && self.saved.referee.may_switch_rules()
    }

    /// Every move goes this way, to the referee here or at the other computer. One that is refused
    /// changes nothing.
    pub fn play(&mut self, seat: Seat, made: Move, now: Instant) {
        if let Move::Rename(name) = &made
            && self.table().options.has_guest()
        {
            self.saved.contacts.give_name(name.clone());
        }
        match &mut self.remote {
            Remote::Joining(joining) => joining.play(made),
            _ => _ = self.saved.referee.play(seat, made, now),
        }
    }

    pub fn next_tick(&self) -> Option<Instant> {
        let inviter = self
            .inviter()
            .and_then(|inviter| inviter.next_tick(self.saved.referee.whole_table()));
        inviter
            .into_iter()
            .chain(self.saved.referee.next_tick())
            .min()
    }

    /// Takes in what the other computer has said, and lets time pass. Returns whether there is anything new to show.
    pub fn tick(&mut self, now: Instant) -> bool {
        let has_received = match &mut self.remote {
            Remote::Inviting(inviter) => inviter.receive(&mut self.saved.referee, now),
            _ => self.receive_from_inviter(now),
        };
        self.count_results();
        if has_received && self.is_elsewhere {
            self.leave();
        }
        let has_changed = has_received | self.saved.referee.tick(now);
        // With nothing new to save, a page may still have changed: one at the door, or one with a countdown.
        if let (Remote::Inviting(inviter), false) = (&mut self.remote, has_changed) {
            inviter.publish(&self.saved.referee, now);
        }
        has_changed
    }

    /// Saves what has changed, and only then lets the other computer see it.
    pub fn save_and_send(&mut self, now: Instant) {
        if let Remote::Inviting(inviter) = &self.remote {
            self.saved.contacts.invitation = Some(inviter.invitation.clone());
            let referee = &mut self.saved.referee;
            if let Some(id) = referee
                .whole_table()
                .round
                .as_ref()
                .and_then(|round| round.id)
                .filter(|_| inviter.has_a_phone())
            {
                referee.records.settle(id);
            }
        }
        self.saved.save();
        match &mut self.remote {
            Remote::Inviting(inviter) => inviter.publish(&self.saved.referee, now),
            Remote::Joining(joining) => joining
                .guest
                .iter_mut()
                .for_each(|guest| guest.publish(&self.saved.referee.records)),
            Remote::None | Remote::CannotInvite(_) => {}
        }
    }

    fn count_results(&mut self) {
        let results = match &mut self.remote {
            Remote::Inviting(inviter) => Some(&mut inviter.results),
            Remote::Joining(joining) => joining.guest.as_mut().map(|guest| &mut guest.results),
            Remote::None | Remote::CannotInvite(_) => None,
        };
        for news in results
            .into_iter()
            .flat_map(|results| results.received.drain(..))
        {
            match news {
                ResultMessage::Owed(outcome) => self.saved.count(outcome),
                ResultMessage::Counted(id) => self.saved.referee.records.settle(id),
            }
        }
    }

    /// If the user must give a name before anything is sent to the network, this is the one to suggest.
    pub fn name_to_ask_for(&self) -> Option<String> {
        let (contacts, table) = (&self.saved.contacts, self.saved.referee.whole_table());
        let is_wanted = contacts.given_name().is_none()
            && (self.joining().is_some() || table.options.has_guest());
        let own = Some(&table.names[Seat::One]).filter(|&name| *name != Name::unset(Seat::One));
        is_wanted.then(|| {
            contacts
                .name
                .as_ref()
                .or(own)
                .map(Name::to_string)
                .unwrap_or_default()
        })
    }

    /// Sets the name that other computers see.
    pub fn give_name(&mut self, name: Name, now: Instant) {
        self.saved.contacts.give_name(name.clone());
        match &mut self.remote {
            Remote::Joining(joining) => joining.rename(name, &self.network),
            _ => self.play(Seat::One, Move::Rename(name), now),
        }
    }

    /// Waits until the disk has what was last saved.
    pub fn sync(&mut self) {
        self.saved.sync();
    }

    /// Tries again to save, and waits for the disk.
    pub fn save(&mut self) {
        self.saved.save();
        self.saved.sync();
    }

    /// The user has gone to another part of the program. Any invitation or search stops, unless the
    /// other player has already joined.
    pub fn leave(&mut self) {
        self.is_elsewhere = true;
        if self.list_of_games().is_some()
            || matches!(self.table().presence, Presence::Awaited | Presence::Left)
        {
            self.hang_up();
        }
    }

    /// Tells the other computer, and goes back to this one's own game.
    pub fn hang_up(&mut self) {
        self.disconnect(self.saved.referee.whole_table().is_unfinished());
    }

    /// Unless the game `is_kept` for later, its link and its guest's token end here.
    fn disconnect(&mut self, is_kept: bool) {
        match std::mem::take(&mut self.remote) {
            Remote::Joining(joining) => {
                self.table_generation += u32::from(joining.table().is_some())
            }
            Remote::Inviting(inviter) => {
                inviter.part(is_kept);
                self.saved.contacts.invitation.take_if(|_| !is_kept);
                self.saved.referee.await_guest();
            }
            Remote::None | Remote::CannotInvite(_) => {}
        }
    }

    /// A guest dials again. An inviter's port is opened again by the next [`Sitting::enter`].
    pub fn reconnect(&mut self) {
        match &mut self.remote {
            Remote::Joining(joining) => joining.reconnect(),
            _ => self.remote = Remote::None,
        }
    }
}

#[cfg(test)]
mod tests;
