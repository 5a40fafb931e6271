//! Who comes and goes: joining, sleeping, being taken out, and asking for lost tickets back.

use std::net::IpAddr;
use std::time::Instant;

use super::rules::{Guest, GuestAction, Party};
use crate::bad_input::{BadInput, refuse};
use crate::hall::game::Game;
use crate::hall::phones::MOST_PHONES;
use crate::hall::state::HallState;
use crate::net::knocks::{Source, TooMany};
use crate::secret::Secret;
use crate::text::{LONGEST_NAME, is_invisible, label, sentence, visible};

/// Each correction adds to the hall's record, so a guest may make only so many.
const MOST_RENAMES: u8 = 5;

/// A phone whose token is no guest's. It is forgotten when it goes, unless it has asked for tickets
/// or has lost them.
pub struct Stranger {
    token: Secret,
    /// Where its page is open from, while it is.
    address: Option<IpAddr>,
    admission: Admission,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Admission {
    New,
    Refused(String),
    /// They were a guest, and this is why they are not now.
    Unseated(&'static str),
    /// The name that they gave is on this book.
    NameTaken(u32),
    Asking(TicketRequest),
}

/// A phone asks for a guest's tickets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TicketRequest {
    pub book: u32,
    /// The phone shows this number, so that the host can tell it from any other that asks.
    pub code: u32,
}

impl Party {
    pub fn arrive(&mut self, token: &Secret, from: IpAddr) {
        match self.index_of(token) {
            Some(index) => self.wake(index, from),
            None => self.stranger(token).address = Some(from),
        }
    }

    fn wake(&mut self, index: usize, from: IpAddr) {
        let guest = &mut self.guests[index];
        (guest.is_here, guest.was_awake, guest.address) = (true, true, Some(from));
        guest.here_since = self.balls_called;
    }

    /// The page has closed. It is known to have shown the first `seen` of [`Party::balls_called`],
    /// so a link that died in silence has missed the rest.
    pub fn depart(&mut self, token: &Secret, seen: usize, game: &Game, now: Instant) {
        let Some(index) = self.index_of(token) else {
            self.stranger(token).address = None;
            return self.strangers.retain(|other| {
                other.token != *token
                    || matches!(
                        other.admission,
                        Admission::Asking(_) | Admission::Unseated(_)
                    )
            });
        };
        let unseen = self
            .balls_called
            .saturating_sub(seen.max(self.guests[index].here_since));
        let calls = game.calls();
        let missed = calls[calls.len().saturating_sub(unseen)..].to_vec();
        let guest = &mut self.guests[index];
        guest.is_here = false;
        guest
            .missed
            .extend(missed.iter().filter(|ball| !guest.marks.contains(ball)));
        self.claim_for(index, missed, game, now);
    }

    pub(super) fn admission(&self, token: &Secret) -> Option<&Admission> {
        let stranger = self.strangers.iter().find(|other| other.token == *token);
        stranger.map(|stranger| &stranger.admission)
    }

    fn stranger(&mut self, token: &Secret) -> &mut Stranger {
        let index = self
            .strangers
            .iter()
            .position(|other| other.token == *token);
        let index = index.unwrap_or_else(|| {
            self.strangers.push(Stranger {
                token: token.clone(),
                address: None,
                admission: Admission::New,
            });
            self.strangers.len() - 1
        });
        &mut self.strangers[index]
    }

    /// Gives the stranger with this `token` the tickets of the guest at this `index`.
    fn seat(&mut self, token: &Secret, index: usize) {
        (self.guests[index].token, self.guests[index].is_here) = (Some(token.clone()), false);
        let stranger = self
            .strangers
            .extract_if(.., |other| other.token == *token)
            .next();
        if let Some(from) = stranger.and_then(|stranger| stranger.address) {
            self.wake(index, from);
        }
    }

    fn guest_called(&self, name: &str) -> Option<&Guest> {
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
        let refused = |cause| Some(Admission::Refused(sentence(cause)));
        if let Some(admission) = admission.unwrap_or_else(refused) {
            self.stranger(token).admission = admission;
        }
    }

    fn ask_back(&mut self, token: &Secret, book: u32, now: Instant) -> Result<Admission, BadInput> {
        match self
            .limits
            .check(&Source::Token(token.clone()), self.requests().count(), now)
        {
            Ok(()) => self.requests_made += 1,
            Err(TooMany::Noes) => refuse!("the host said no"),
            Err(TooMany::Waiting) => {
                refuse!("others are asking the host just now: try again in a moment")
            }
        }
        let code = 10 + self.requests_made;
        Ok(Admission::Asking(TicketRequest { book, code }))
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
        let name = read_name(name)?;
        if let Some(guest) = self.guest_called(&name) {
            return Ok(Some(Admission::NameTaken(guest.book)));
        }
        // The page of a new stranger says why there is no room, for as long as that is so.
        if self.check_room().is_err() {
            return Ok(Some(Admission::New));
        }
        self.last_book = self.last_book.saturating_add(1);
        self.guests.push(Guest {
            book: self.last_book,
            name,
            marks: state.game().called().iter().collect(),
            ..Guest::default()
        });
        self.seat(token, self.guests.len() - 1);
        Ok(None)
    }

    /// The guest at this `index` corrects their own name.
    pub(super) fn correct_name(&mut self, index: usize, typed: &str) -> Result<(), BadInput> {
        let (name, guest) = (read_name(typed)?, &self.guests[index]);
        if self
            .guest_called(&name)
            .is_some_and(|other| other.book != guest.book)
        {
            refuse!("{name} is taken: add to your name, as with a surname");
        }
        if guest.renames >= MOST_RENAMES {
            refuse!("you have changed your name {MOST_RENAMES} times, which is the most");
        }
        let guest = &mut self.guests[index];
        guest.renames += u8::from(guest.name != name);
        guest.name = name;
        Ok(())
    }

    /// The host corrects the name of the guest who has this `book`.
    pub fn rename(&mut self, book: u32, name: &str) {
        for guest in self
            .guests
            .iter_mut()
            .filter(|guest| guest.book == book && !name.is_empty())
        {
            name.clone_into(&mut guest.name);
        }
    }

    /// The requests that wait for an answer, each with the guest whose tickets it asks for.
    pub fn requests(&self) -> impl Iterator<Item = (TicketRequest, &Guest)> {
        self.strangers
            .iter()
            .filter_map(|stranger| match stranger.admission {
                Admission::Asking(request) => Some((request, self.guest(request.book)?)),
                _ => None,
            })
    }

    pub fn answer(
        &mut self,
        request: TicketRequest,
        is_yes: bool,
        now: Instant,
    ) -> Result<(), BadInput> {
        let asker = self
            .strangers
            .iter()
            .find(|other| other.admission == Admission::Asking(request));
        let index = self
            .guests
            .iter()
            .position(|guest| guest.book == request.book);
        let (Some(token), Some(index)) = (asker.map(|asker| asker.token.clone()), index) else {
            refuse!("that phone has stopped asking, so nothing is changed");
        };
        if is_yes {
            self.unseat(index, "Your tickets are now on another phone.");
            self.seat(&token, index);
        } else {
            self.stranger(&token).admission = Admission::Refused("The host said no.".to_owned());
            self.limits.note_no(Source::Token(token), now);
        }
        Ok(())
    }

    /// Takes the guests with these `books` out. What they have won stands.
    pub fn remove(&mut self, books: &[u32]) {
        while let Some(index) = self
            .guests
            .iter()
            .position(|guest| books.contains(&guest.book))
        {
            self.unseat(index, "The host has taken you out of the game.");
            self.guests.remove(index);
        }
    }

    /// Tells the guest's phone why it has their tickets no longer, now or when it next wakes.
    fn unseat(&mut self, index: usize, why: &'static str) {
        let guest = &mut self.guests[index];
        let address = guest.address.filter(|_| guest.is_here);
        if let Some(token) = guest.token.take() {
            let stranger = self.stranger(&token);
            (stranger.address, stranger.admission) = (address, Admission::Unseated(why));
        }
    }
}

fn read_name(typed: &str) -> Result<String, BadInput> {
    let name = label(typed, "a name", LONGEST_NAME)?;
    if is_invisible(&name) {
        refuse!("that name cannot be seen: type a letter or two");
    }
    Ok(name)
}
