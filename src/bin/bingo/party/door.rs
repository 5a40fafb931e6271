//! Who comes and goes: joining, sleeping, being taken out, and asking for lost tickets back.

use std::time::Instant;

use super::rules::{Guest, GuestAction, Party};
use crate::bad_input::{BadInput, refuse};
use crate::hall::phones::MOST_PHONES;
use crate::hall::state::HallState;
use crate::net::knocks::{Source, TooMany};
use crate::secret::Secret;
use crate::text::{LONGEST_NAME, capitalised, is_invisible, label, visible};

/// An open page whose token is no guest's.
pub struct Stranger {
    pub token: Secret,
    pub admission: Admission,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Admission {
    New,
    Refused(String),
    /// The name that they gave is on this book.
    NameTaken(u32),
    /// They wait for the host to give them this book.
    Asking(u32),
}

/// A phone that asks for a guest's tickets. An answer holds only for the phone that it was asked about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TicketRequest {
    pub book: u32,
    token: Secret,
}

impl Party {
    pub fn arrive(&mut self, token: &Secret) {
        match self.index_of(token) {
            Some(index) => self.guests[index].is_here = true,
            None if self.admission(token).is_some() => {}
            None => self.set_admission(token, Admission::New),
        }
    }

    pub fn depart(&mut self, token: &Secret) {
        self.strangers.retain(|stranger| stranger.token != *token);
        if let Some(index) = self.index_of(token) {
            self.guests[index].is_here = false;
        }
    }

    pub(super) fn admission(&self, token: &Secret) -> Option<&Admission> {
        let stranger = self.strangers.iter().find(|other| other.token == *token);
        stranger.map(|stranger| &stranger.admission)
    }

    fn set_admission(&mut self, token: &Secret, admission: Admission) {
        self.strangers.retain(|stranger| stranger.token != *token);
        self.strangers.push(Stranger {
            token: token.clone(),
            admission,
        });
    }

    pub fn guest_called(&self, name: &str) -> Option<&Guest> {
        let name = visible(name);
        self.guests
            .iter()
            .find(|guest| visible(&guest.name) == name)
    }

    pub(super) fn tap_at_the_door(
        &mut self,
        token: &Secret,
        tap: GuestAction,
        state: &HallState,
        now: Instant,
    ) {
        let admission = match (tap, self.admission(token)) {
            (GuestAction::Join(name), _) => self.join(token, &name, state),
            (GuestAction::AskBack, Some(&Admission::NameTaken(book))) => {
                self.ask_back(token, book, now).map(Some)
            }
            _ => return,
        };
        match admission {
            Ok(None) => {}
            Ok(Some(admission)) => self.set_admission(token, admission),
            Err(cause) => self.set_admission(
                token,
                Admission::Refused(format!("{}.", capitalised(cause))),
            ),
        }
    }

    fn ask_back(&self, token: &Secret, book: u32, now: Instant) -> Result<Admission, BadInput> {
        let is_asking = |stranger: &&Stranger| matches!(stranger.admission, Admission::Asking(_));
        let waiting = self.strangers.iter().filter(is_asking).count();
        match self
            .limits
            .check(&Source::Token(token.clone()), waiting, now)
        {
            Ok(()) => Ok(Admission::Asking(book)),
            Err(TooMany::Noes) => refuse!("the host said no"),
            Err(TooMany::Waiting) => {
                refuse!("others are asking the host just now: try again in a moment")
            }
        }
    }

    /// Refuses a new guest, whatever their name, if there is no way in.
    pub(super) fn check_room(&self) -> Result<(), BadInput> {
        if self.is_door_closed {
            refuse!("the host has closed the door: ask them to open it");
        }
        if self.guests.len() >= MOST_PHONES {
            refuse!("the party is full, with {MOST_PHONES} phones: ask the host to make room");
        }
        Ok(())
    }

    /// Makes a guest of the stranger, or gives what becomes of them instead.
    fn join(
        &mut self,
        token: &Secret,
        name: &str,
        state: &HallState,
    ) -> Result<Option<Admission>, BadInput> {
        // The length is checked first, so that a flood of long names costs little.
        let name = label(name, "a name", LONGEST_NAME)?;
        if let Some(guest) = self.guest_called(&name) {
            return Ok(Some(Admission::NameTaken(guest.book)));
        }
        self.check_room()?;
        if is_invisible(&name) {
            refuse!("that name cannot be seen: type a letter or two");
        }
        // Winnings are added up by name, so a guest may not share one with a book on paper.
        let mut on_paper = state
            .night()
            .into_iter()
            .flat_map(|night| night.programme().players());
        if on_paper.any(|other| visible(other) == visible(&name)) {
            refuse!("{name} is taken: add to your name, as with a surname");
        }
        self.strangers.retain(|stranger| stranger.token != *token);
        self.last_book = self.last_book.saturating_add(1);
        self.guests.push(Guest {
            book: self.last_book,
            name,
            token: Some(token.clone()),
            is_here: true,
            marks: state.game().called().iter().collect(),
            ..Guest::default()
        });
        Ok(None)
    }

    /// The knock that has waited longest, with the guest whose tickets it asks for.
    pub fn knock(&self) -> Option<(TicketRequest, &Guest)> {
        self.strangers.iter().find_map(|stranger| {
            let Admission::Asking(book) = stranger.admission else {
                return None;
            };
            let token = stranger.token.clone();
            Some((TicketRequest { book, token }, self.guest(book)?))
        })
    }

    pub fn answer(
        &mut self,
        knock: &TicketRequest,
        is_yes: bool,
        now: Instant,
    ) -> Result<(), BadInput> {
        if self.admission(&knock.token) != Some(&Admission::Asking(knock.book)) {
            refuse!("that phone has stopped asking, so nothing is changed");
        }
        self.set_admission(
            &knock.token,
            Admission::Refused("The host said no.".to_owned()),
        );
        if is_yes {
            self.unseat(knock.book, "Your tickets are now on another phone.");
            self.strangers
                .retain(|stranger| stranger.token != knock.token);
            for guest in self
                .guests
                .iter_mut()
                .filter(|guest| guest.book == knock.book)
            {
                (guest.token, guest.is_here) = (Some(knock.token.clone()), true);
            }
        } else {
            self.limits.note_no(Source::Token(knock.token.clone()), now);
        }
        Ok(())
    }

    /// Takes a guest out. What they have won stands.
    pub fn remove(&mut self, book: u32) {
        self.unseat(book, "The host has taken you out of the game.");
        self.guests.retain(|guest| guest.book != book);
        self.pending_claims.retain(|pending| pending.book != book);
    }

    /// Tells the phone that has this `book` why it has it no longer.
    fn unseat(&mut self, book: u32, why: &str) {
        let here = self.guest(book).filter(|guest| guest.is_here);
        if let Some(token) = here.and_then(|guest| guest.token.clone()) {
            self.set_admission(&token, Admission::Refused(why.to_owned()));
        }
    }
}
