//! Finding another computer's game, and sitting at its table. This computer's own game waits meanwhile.

use std::time::Instant;

use bingo::{Card, Draft};

use super::{Remote, Sitting};
use crate::duel::moves::Move;
use crate::duel::name::Name;
use crate::duel::options::GUEST;
use crate::duel::table::Table;
use crate::net::Network;
use crate::net::address::Address;
use crate::remote::discovery::Search;
use crate::remote::guest::{GuestLink, Status};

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
    pub has_card_for_other_rules: bool,
    pub search: Option<Search>,
    /// The address that was last typed or joined, to be tried again or edited.
    pub address: Option<Address>,
    pub(super) guest: Option<GuestLink>,
    /// What to do first, while the user has yet to give a name.
    first_step: Option<FirstStep>,
}

enum FirstStep {
    Search,
    Dial(Address),
}

impl Joining {
    /// The inviter's table, once the guest has been let in.
    pub fn table(&self) -> Option<&Table> {
        self.guest.as_ref()?.table()
    }

    pub fn status(&self) -> Option<&Status> {
        self.guest.as_ref().map(GuestLink::status)
    }

    pub fn is_connecting(&self) -> bool {
        self.status()
            .is_some_and(|status| !matches!(status, Status::Ended(_) | Status::NameTaken))
    }

    /// Why the guest has stopped trying.
    pub fn failure(&self) -> Option<&str> {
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

    /// With a name to go by, whatever was waiting for one goes ahead.
    pub(super) fn rename(&mut self, name: Name, network: &Network) {
        self.name = name;
        let refused = self
            .guest
            .take()
            .filter(|guest| *guest.status() == Status::NameTaken);
        let addresses = match self.first_step.take() {
            Some(FirstStep::Search) => return self.search = Search::start(network),
            Some(FirstStep::Dial(address)) => Some(vec![address]),
            None => refused.map(|guest| guest.addresses().to_vec()),
        };
        self.guest =
            addresses.map(|addresses| GuestLink::join(addresses, self.name.clone(), network));
    }

    pub(super) fn reconnect(&mut self) {
        self.guest.iter_mut().for_each(GuestLink::reconnect);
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
        let contacts = &mut self.saved.contacts;
        name.into_iter().for_each(|name| contacts.give_name(name));
        let last = contacts.joined.as_deref().map(Address::read);
        let mut joining = Joining {
            name: Name::unset(GUEST),
            card,
            has_card_for_other_rules: false,
            search: None,
            address: address.clone().or(last.and_then(Result::ok)),
            guest: None,
            first_step: Some(address.map_or(FirstStep::Search, FirstStep::Dial)),
        };
        if let Some(name) = contacts.given_name() {
            joining.rename(name.clone(), &self.network);
        }
        self.remote = Remote::Joining(Box::new(joining));
    }

    /// Knocks at a game that has these `addresses`.
    pub fn dial(&mut self, addresses: Vec<Address>) {
        if let Remote::Joining(joining) = &mut self.remote {
            joining.guest = Some(GuestLink::join(
                addresses,
                joining.name.clone(),
                &self.network,
            ));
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

    /// Takes in what the search and the inviter have said. Returns whether there is anything new to show.
    pub(super) fn receive_from_inviter(&mut self, now: Instant) -> bool {
        let Remote::Joining(joining) = &mut self.remote else {
            return false;
        };
        let has_found = joining.search.as_mut().is_some_and(Search::receive);
        let Some(guest) = &mut joining.guest else {
            return has_found;
        };
        let was_outside = guest.table().is_none();
        let has_received = guest.receive(now);
        if let Some(table) = guest.table().filter(|_| was_outside) {
            self.saved.contacts.joined = guest.address().map(Address::to_string);
            self.table_generation += 1;
            joining.search = None;
            // The card from the command line is for the next game, unless one is under way or has just ended.
            let card = match joining.card.take().filter(|_| table.round.is_none()) {
                Some(GivenCard::Random) => Some(self.saved.referee.fill(Draft::new(table.rules))),
                Some(GivenCard::This(card)) => Some(card),
                None => None,
            };
            joining.has_card_for_other_rules = card.is_some_and(|card| card.rules() != table.rules);
            card.into_iter()
                .for_each(|card| guest.play(Move::Ready(card)));
        }
        has_found || has_received
    }
}
