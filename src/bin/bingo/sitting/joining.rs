//! Finding another computer's game, and sitting at its table. This computer's own game waits meanwhile.

use std::time::Instant;

use bingo::{Card, Draft};

use super::{Remote, Sitting};
use crate::duel::moves::Move;
use crate::duel::name::Name;
use crate::duel::options::GUEST;
use crate::duel::table::Table;
use crate::net::address::Address;
use crate::net::discovery::Search;
use crate::net::guest::{Guest, Status};

/// What `bingo join` was given.
#[derive(Default)]
pub struct JoinStart {
    /// Without one, the games on the network are listed.
    pub address: Option<Address>,
    pub name: Option<Name>,
    pub card: Option<GivenCard>,
}

#[derive(Clone, Copy)]
pub enum GivenCard {
    Random,
    This(Card),
}

pub struct Joining {
    pub name: Name,
    card: Option<GivenCard>,
    /// The card from the command line was for other rules than the game's.
    pub has_unfit_card: bool,
    pub search: Option<Search>,
    /// The address that was last typed or joined, to be tried again or edited.
    pub address: Option<Address>,
    guest: Option<Guest>,
}

impl Joining {
    /// The inviter's table, once the guest has been let in.
    pub fn table(&self) -> Option<&Table> {
        self.guest.as_ref()?.table()
    }

    pub fn status(&self) -> Option<&Status> {
        self.guest.as_ref().map(Guest::status)
    }

    pub fn is_trying(&self) -> bool {
        self.status()
            .is_some_and(|status| !matches!(status, Status::Ended(_)))
    }

    /// Why the guest has stopped trying.
    pub fn why_ended(&self) -> Option<&str> {
        match self.status()? {
            Status::Ended(cause) => Some(cause),
            _ => None,
        }
    }

    pub(super) fn play(&mut self, made: Move) {
        if let Some(guest) = &mut self.guest {
            guest.play(made);
        }
    }

    pub(super) fn try_again(&mut self) {
        self.guest.iter_mut().for_each(Guest::try_again);
    }
}

impl Sitting {
    pub fn joining(&self) -> Option<&Joining> {
        match &self.remote {
            Remote::Joining(joining) => Some(joining),
            _ => None,
        }
    }

    /// The search for a game, until the user is let in to one.
    pub fn list_of_games(&self) -> Option<&Joining> {
        self.joining().filter(|joining| joining.table().is_none())
    }

    /// Whether the user is at another computer's table.
    pub fn is_guest(&self) -> bool {
        self.joining()
            .is_some_and(|joining| joining.table().is_some())
    }

    pub fn start_joining(
        &mut self,
        JoinStart {
            address,
            name,
            card,
        }: JoinStart,
    ) {
        self.hang_up();
        let contacts = &self.keeper.contacts;
        let last = contacts.joined.as_deref().map(Address::read);
        self.remote = Remote::Joining(Box::new(Joining {
            name: name.unwrap_or_else(|| contacts.usual_name(GUEST)),
            card,
            has_unfit_card: false,
            search: address
                .is_none()
                .then(|| Search::start(&self.network))
                .flatten(),
            address: last.and_then(Result::ok),
            guest: None,
        }));
        address
            .into_iter()
            .for_each(|address| self.dial_typed(address));
    }

    /// Knocks at a game that has these `addresses`.
    pub fn dial(&mut self, addresses: Vec<Address>) {
        if let Remote::Joining(joining) = &mut self.remote {
            joining.guest = Some(Guest::join(addresses, joining.name.clone(), &self.network));
        }
    }

    pub fn dial_typed(&mut self, address: Address) {
        if let Remote::Joining(joining) = &mut self.remote {
            joining.address = Some(address.clone());
        }
        self.dial(vec![address]);
    }

    pub fn stop_dialling(&mut self) {
        if let Remote::Joining(joining) = &mut self.remote {
            joining.guest = None;
        }
    }

    /// Sets the name to knock with.
    pub fn knock_as(&mut self, name: Name) {
        if let Remote::Joining(joining) = &mut self.remote {
            joining.name = name;
        }
    }

    /// Takes in what the search and the inviter have said. Returns whether there is anything new to show.
    pub(super) fn hear_inviter(&mut self, now: Instant) -> bool {
        let Remote::Joining(joining) = &mut self.remote else {
            return false;
        };
        let has_found = joining.search.as_mut().is_some_and(Search::receive);
        let Some(guest) = &mut joining.guest else {
            return has_found;
        };
        let was_outside = guest.table().is_none();
        let has_heard = guest.receive(now, |outcome| self.keeper.count(outcome));
        if let Some(table) = guest.table().filter(|_| was_outside) {
            self.keeper.contacts.joined = guest.address().map(Address::to_string);
            self.keeper.contacts.name = Some(joining.name.clone());
            self.tables_opened += 1;
            joining.search = None;
            // The card from the command line is for the next game, unless one is under way or has just ended.
            let card = match joining.card.take().filter(|_| table.round.is_none()) {
                Some(GivenCard::Random) => Some(self.keeper.referee.fill(Draft::new(table.rules))),
                Some(GivenCard::This(card)) => Some(card),
                None => None,
            };
            joining.has_unfit_card = card.is_some_and(|card| card.rules() != table.rules);
            card.into_iter()
                .for_each(|card| guest.play(Move::Ready(card)));
        }
        has_found || has_heard
    }
}
