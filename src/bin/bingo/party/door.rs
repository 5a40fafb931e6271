//! Who comes and goes: joining, sleeping, being taken out, and asking for lost tickets back.

use super::rules::{Guest, Party};
use crate::bad_input::{BadInput, refuse};
use crate::hall::phones::MOST_PHONES;
use crate::hall::state::HallState;
use crate::secret::Secret;
use crate::text::{LONGEST_NAME, capitalised, is_invisible, label, visible};
use crate::web::party::GuestAction;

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

    pub(super) fn tap_at_the_door(&mut self, token: &Secret, tap: GuestAction, state: &HallState) {
        match (tap, self.admission(token)) {
            (GuestAction::Join(name), _) => match self.guest_called(&name) {
                Some(guest) => self.set_admission(token, Admission::NameTaken(guest.book)),
                None => {
                    if let Err(cause) = self.admit(token, &name, state) {
                        self.set_admission(
                            token,
                            Admission::Refused(format!("{}.", capitalised(cause))),
                        );
                    }
                }
            },
            (GuestAction::AskBack, Some(&Admission::NameTaken(book))) => {
                self.set_admission(token, Admission::Asking(book))
            }
            _ => {}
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

    fn admit(&mut self, token: &Secret, name: &str, state: &HallState) -> Result<(), BadInput> {
        self.check_room()?;
        let name = label(name, "a name", LONGEST_NAME)?;
        if is_invisible(&name) {
            refuse!("that name cannot be seen: type a letter or two");
        }
        // Winnings are added up by name, so a guest may not share one with a book on paper.
        let mut on_paper = state
            .night()
            .into_iter()
            .flat_map(|night| night.programme().players());
        if self.guest_called(&name).is_some()
            || on_paper.any(|other| visible(other) == visible(&name))
        {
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
        Ok(())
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

    pub fn answer(&mut self, knock: &TicketRequest, is_yes: bool) -> Result<(), BadInput> {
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
