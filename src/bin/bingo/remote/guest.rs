//! The guest's end, which knocks, sends moves, takes the tables that come back, and mends a broken link.

use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use super::discovery::Search;
use super::protocol::{FromGuest, FromInviter, Reason, VERSION};
use super::results::Results;
use crate::duel::moves::Move;
use crate::duel::name::Name;
use crate::duel::options::GUEST;
use crate::duel::rivalry::Rivalries;
use crate::duel::table::{Presence, Table};
use crate::duel::told::choices;
use crate::duel::ways::Way;
use crate::net::Network;
use crate::net::address::Address;
use crate::net::dial::dial;
use crate::net::inbox::Inbox;
use crate::net::link::{End, Link, Received};
use crate::secret::Secret;

/// A dead link is noticed within 4 s, so after this many tries the door is busy with someone else.
const MOST_TRIES_WHILE_BUSY: u8 = 20;

enum GuestEvent {
    Dialled(Result<(Address, TcpStream), String>),
    Received(Received<FromInviter>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Dialling,
    /// The inviter, who has this name and plays in this way, has yet to say yes.
    Knocking(Name, Way),
    Playing,
    /// The inviter has the same name, so the guest must give another.
    NameTaken,
    /// The guest has stopped trying, for this reason.
    Ended(String),
}

/// Dropping a guest tells the inviter.
pub struct GuestLink {
    /// Each try has a new inbox, so that nothing of an earlier link is received.
    inbox: Inbox<GuestEvent>,
    network: Network,
    addresses: Vec<Address>,
    name: Name,
    link: Option<Link<FromGuest>>,
    token: Option<Secret>,
    label: Option<Secret>,
    /// While the link is down the game is looked for, since its address may have changed.
    search: Option<Search>,
    busy_tries: u8,
    status: Status,
    /// The last table that was received. Once there is one, a broken link reconnects by itself.
    table: Option<Table>,
    pub results: Results,
}

impl GuestLink {
    /// Starts to dial the `addresses`, which are all of one game.
    pub fn join(addresses: Vec<Address>, name: Name, network: &Network) -> Self {
        let mut guest = Self {
            inbox: Inbox::new(network),
            network: network.clone(),
            addresses,
            name,
            link: None,
            token: None,
            label: None,
            search: None,
            busy_tries: 0,
            status: Status::Dialling,
            table: None,
            results: Results::default(),
        };
        guest.reconnect();
        guest
    }

    pub const fn status(&self) -> &Status {
        &self.status
    }

    pub const fn table(&self) -> Option<&Table> {
        self.table.as_ref()
    }

    pub fn addresses(&self) -> &[Address] {
        &self.addresses
    }

    pub fn address(&self) -> Option<&Address> {
        self.addresses.first()
    }

    /// Dials again, after the guest has stopped trying.
    pub fn reconnect(&mut self) {
        self.results.expect();
        self.busy_tries = 0;
        self.dial_after(Duration::ZERO);
    }

    /// Sends the move to the referee. While the link is down, it is dropped.
    pub fn play(&mut self, made: Move) {
        if let Some(link) = self
            .link
            .as_ref()
            .filter(|_| self.status == Status::Playing)
        {
            if matches!(made, Move::Ready(_) | Move::Deal) {
                self.results.expect();
            }
            link.send(FromGuest::Move(made));
        }
    }

    /// Tells the inviter of any result that either has yet to count. Call this once the `records` are saved.
    pub fn publish(&mut self, records: &Rivalries) {
        if let (Some(link), Some(table), Status::Playing) = (&self.link, &self.table, &self.status)
        {
            for news in self
                .results
                .take_unsent(records, &table.names[GUEST.other()])
            {
                link.send(FromGuest::Result(news));
            }
        }
    }

    /// Takes in what has been received, and returns whether there is anything new to show.
    pub fn receive(&mut self, now: Instant) -> bool {
        self.look_for_the_game();
        let (before, mut has_table) = (self.status.clone(), false);
        for event in self.inbox.take() {
            match event {
                GuestEvent::Dialled(Ok((address, stream))) => {
                    // The one that worked is the first to try after a break.
                    self.addresses.sort_by_key(|other| *other != address);
                    self.knock(stream, now);
                }
                GuestEvent::Dialled(Err(cause)) => self.on_disconnect(cause, now),
                GuestEvent::Received(Received::End(end)) => self.on_end(end, now),
                GuestEvent::Received(Received::Message(message)) => {
                    has_table |= self.on_message(message, now)
                }
            }
            // The rest is from a link that is gone.
            if self.link.is_none() {
                break;
            }
        }
        has_table || self.status != before || !self.results.received.is_empty()
    }

    /// If the game is now announced at other addresses, those are tried first.
    fn look_for_the_game(&mut self) {
        let (Some(search), Some(label)) = (&mut self.search, &self.label) else {
            return;
        };
        if search.receive()
            && let Some(game) = search.games.iter().find(|game| game.has_label(label))
        {
            let last = self
                .addresses
                .drain(..)
                .take(1)
                .filter(|last| !game.addresses.contains(last));
            self.addresses = game.addresses.iter().cloned().chain(last).collect();
        }
    }

    fn dial_after(&mut self, wait: Duration) {
        (self.inbox, self.link, self.status) = (Inbox::new(&self.network), None, Status::Dialling);
        let (addresses, network, sender) = (
            self.addresses.clone(),
            self.network.clone(),
            self.inbox.sender(),
        );
        let dialler = thread::Builder::new().spawn(move || {
            thread::sleep(wait);
            sender.send(GuestEvent::Dialled(dial(&addresses, &network)));
        });
        if let Err(error) = dialler {
            self.status = Status::Ended(format!("This computer cannot dial: {error}."));
        }
    }

    fn knock(&mut self, stream: TcpStream, now: Instant) {
        let sender = self.inbox.sender();
        match Link::open(stream, move |received| {
            sender.send(GuestEvent::Received(received))
        }) {
            Ok(link) => {
                link.send(FromGuest::Knock {
                    name: self.name.clone(),
                    token: self.token.clone(),
                });
                self.link = Some(link);
            }
            Err(_) => self.on_end(End::Broken, now),
        }
    }

    /// Returns whether the `message` was a table.
    fn on_message(&mut self, message: FromInviter, now: Instant) -> bool {
        match message {
            FromInviter::Wait { name, way } if self.status != Status::Playing => {
                self.status = Status::Knocking(name, way);
            }
            FromInviter::Welcome { token, label } => {
                (self.token, self.label, self.status) = (Some(token), Some(label), Status::Playing);
                (self.search, self.busy_tries) = (None, 0);
                self.results.start_over();
            }
            FromInviter::Result(news) if self.status == Status::Playing => {
                self.results.on_message(news, &self.name)
            }
            FromInviter::Table(sent) if self.status == Status::Playing => match sent.read(now) {
                Ok(table) => {
                    let is_new = self.table.as_ref().is_none_or(|last| {
                        last.presence != Presence::Here || choices(last) != choices(&table)
                    });
                    if let Some(link) = self.link.as_ref().filter(|_| is_new) {
                        link.send(FromGuest::Seen(choices(&table)));
                    }
                    self.name = table.names[GUEST].clone();
                    self.table = Some(table);
                    return true;
                }
                Err(cause) => self.end(
                    format!("The other bingo sent a game that breaks the rules: {cause}."),
                    now,
                ),
            },
            FromInviter::TurnedAway(Reason::Busy) if self.busy_tries < MOST_TRIES_WHILE_BUSY => {
                self.busy_tries += 1;
                self.dial_after(self.network.between_tries);
            }
            FromInviter::TurnedAway(Reason::NameTaken) if self.table.is_none() => {
                (self.link, self.status) = (None, Status::NameTaken)
            }
            FromInviter::TurnedAway(reason) => self.end(reason.explain(self.inviter()), now),
            FromInviter::Bye { is_kept: true } if self.table.is_some() => {
                self.wait_for_inviter(Presence::Left, now)
            }
            FromInviter::Bye { .. } => self.end(format!("{} has left.", self.inviter()), now),
            FromInviter::Wait { .. } | FromInviter::Table(_) | FromInviter::Result(_) => {
                self.on_end(End::Junk, now)
            }
        }
        false
    }

    fn inviter(&self) -> &str {
        match (&self.status, &self.table) {
            (Status::Knocking(name, _), _) => name.as_str(),
            (_, Some(table)) => table.names[GUEST.other()].as_str(),
            _ => "The inviter",
        }
    }

    fn on_end(&mut self, end: End, now: Instant) {
        let cause = match end {
            End::Broken => {
                let cause = "The link closed before you were let in. Check that the invitation is still open, and that the address is a game of bingo's.";
                return self.on_disconnect(cause.to_owned(), now);
            }
            End::Junk => {
                "What answers there is not a game of bingo. Check the address and the port."
            }
            End::OtherVersion(version) if version < VERSION => {
                "The inviter has an older bingo. They need to upgrade."
            }
            End::OtherVersion(_) => "The inviter has a newer bingo. You need to upgrade.",
        };
        self.end(cause.to_owned(), now);
    }

    /// Dials again if a game has begun, and otherwise ends for this `cause`.
    fn on_disconnect(&mut self, cause: String, now: Instant) {
        match self.table.as_ref().map(|table| table.presence) {
            None => self.end(cause, now),
            Some(Presence::Here) => self.wait_for_inviter(Presence::CutOff, now),
            Some(presence) => self.wait_for_inviter(presence, now),
        }
    }

    fn wait_for_inviter(&mut self, presence: Presence, now: Instant) {
        self.set_presence(presence, now);
        if self.search.is_none()
            && !self
                .address()
                .and_then(Address::ip)
                .is_some_and(|ip| ip.is_loopback())
        {
            self.search = Search::start(&self.network);
        }
        self.dial_after(self.network.between_tries);
    }

    /// With no referee in reach, the guest pauses and hides a race as the referee would.
    fn set_presence(&mut self, presence: Presence, now: Instant) {
        self.table = self.table.take().map(|mut table| {
            table.set_presence(presence, now);
            table.seen_by(GUEST)
        });
    }

    fn end(&mut self, cause: String, now: Instant) {
        self.set_presence(Presence::Left, now);
        self.search = None;
        (self.inbox, self.link, self.status) =
            (Inbox::new(&self.network), None, Status::Ended(cause));
    }
}

impl Drop for GuestLink {
    fn drop(&mut self) {
        if let Some(link) = self.link.take() {
            link.part(FromGuest::Bye);
        }
    }
}
