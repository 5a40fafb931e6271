//! A party with its port open: taps come in from the phones, and pages go out.

use std::path::{Path, PathBuf};
use std::time::Instant;

use chrono::TimeDelta;

use super::file::{self, PartyFile, SavedParty};
use super::rules::Party;
use crate::bad_input::BadInput;
use crate::hall::Hall;
use crate::hall::nicknames::Nicknames;
use crate::net::Network;
use crate::net::address::Address;
use crate::net::inbox::Inbox;
use crate::net::listener::Listener;
use crate::net::server::{Arrival, Server};
use crate::net::socket::Phone;
use crate::secret::Secret;
use crate::web::message;
use crate::web::party::{GuestAction, SharedView};

/// After this long with nothing under way, the next invitation is to a new party.
const LASTS: TimeDelta = TimeDelta::hours(24);

/// Opens the port at the address that is `wanted`. If any port will do, the one that the party in
/// this `file` had comes first, since that is where its phones are dialling.
pub fn listen(wanted: &Address, file: Option<&Path>) -> Result<Listener, BadInput> {
    let saved = file.map(file::read).transpose()?.flatten();
    let last = saved.and_then(|saved| Address::read(&saved.address).ok());
    let again = last.filter(|_| wanted.port == 0).and_then(|last| {
        let mut address = wanted.clone();
        address.port = last.port;
        Listener::bind(&address).ok()
    });
    again.map_or_else(|| Listener::bind(wanted), Ok)
}

/// The fields are dropped in their order, which lets the server's thread end.
pub struct OpenParty {
    inbox: Inbox<Arrival>,
    /// Each open page, and whether it must be drawn again.
    phones: Vec<(Phone, bool)>,
    _server: Server,
    listener: Listener,
    addresses: Vec<Address>,
    saved: SavedParty,
    file: Option<PartyFile>,
    /// What the pages were last drawn from.
    board: SharedView,
    /// Why the party could not be saved, if it could not.
    pub save_error: Option<String>,
}

impl OpenParty {
    /// Invites to the party that is kept at `path`, or else to a new one. With no `listener` it
    /// listens where that party did, or in the usual place.
    pub fn open(
        listener: Option<Listener>,
        path: Option<PathBuf>,
        hall: &Hall,
        network: &Network,
    ) -> anyhow::Result<Self> {
        let now = (hall.clock)();
        let found = path.as_deref().map(file::read).transpose()?.flatten();
        let goes_on =
            |saved: &SavedParty| now - saved.changed_at < LASTS || hall.state().is_under_way();
        let mut saved = match found.filter(goes_on) {
            Some(saved) => saved,
            None => SavedParty::new(Secret::short()?, Party::default(), now),
        };
        saved.party = saved.party.resumed(hall.state());
        let last = Address::read(&saved.address).unwrap_or_else(|_| network.usual_address());
        let mut listener = listener.map_or_else(|| listen(&last, None), Ok)?;
        saved.address = listener.address().to_string();
        let inbox = Inbox::new(network);
        let mut invitation = Self {
            _server: listener.serve(saved.secret.clone(), inbox.sender(), |arrival| arrival)?,
            inbox,
            phones: Vec::new(),
            listener,
            addresses: Vec::new(),
            saved,
            file: path.map(PartyFile::new),
            board: SharedView::default(),
            save_error: None,
        };
        invitation.refresh_addresses();
        Ok(invitation)
    }

    pub const fn party(&self) -> &Party {
        &self.saved.party
    }

    /// The party, for the host to change. Any page may then differ.
    pub fn party_mut(&mut self) -> &mut Party {
        self.phones
            .iter_mut()
            .for_each(|(_, is_stale)| *is_stale = true);
        &mut self.saved.party
    }

    pub const fn listener(&self) -> &Listener {
        &self.listener
    }

    pub fn link(&self) -> Option<&str> {
        self.saved.link.as_deref()
    }

    pub const fn has_other_links(&self) -> bool {
        self.addresses.len() > 1
    }

    /// Finds this computer's addresses as they are now, and keeps to the one that showed if it is still among them.
    pub fn refresh_addresses(&mut self) {
        self.addresses = self.listener.addresses();
        self.turn_link(0);
    }

    /// Shows the link for the address that is this many `steps` further on.
    pub fn turn_link(&mut self, steps: usize) {
        let links = Vec::from_iter(
            self.addresses
                .iter()
                .map(|way| way.link(&self.saved.secret)),
        );
        let shown = links
            .iter()
            .position(|link| Some(link.as_str()) == self.link());
        let next = shown.map_or(0, |shown| (shown + steps) % links.len());
        self.saved.link = links.into_iter().nth(next);
    }

    /// Takes in what the phones have sent.
    pub fn receive(&mut self, hall: &mut Hall, now: Instant) -> anyhow::Result<()> {
        let party = &mut self.saved.party;
        for arrival in self.inbox.take() {
            match arrival {
                Arrival::Program(_) => {}
                Arrival::Phone(phone) => {
                    let is_replaced = |(other, _): &mut (Phone, bool)| other.token == phone.token;
                    for (old, _) in self.phones.extract_if(.., is_replaced) {
                        old.dismiss(&message("Your tickets are open in another window."));
                    }
                    party.arrive(&phone.token);
                    self.phones.push((phone, true));
                }
                Arrival::Tap(id, tap) => {
                    let from = self.phones.iter_mut().find(|(phone, _)| phone.id == id);
                    if let Some(((phone, is_stale), tap)) = from.zip(GuestAction::read(tap)) {
                        party.tap(&phone.token, tap, hall.state(), now);
                        *is_stale = true;
                    }
                }
                Arrival::Gone(id) => {
                    for (phone, _) in self.phones.extract_if(.., |(phone, _)| phone.id == id) {
                        party.depart(&phone.token);
                    }
                }
            }
        }
        party.follow(hall, now)
    }

    /// Saves the party, and only then sends each phone whatever has changed for it.
    pub fn show(&mut self, hall: &Hall, nicknames: &Nicknames) {
        self.save_error = match &mut self.file {
            Some(file) => file
                .write(&mut self.saved, (hall.clock)())
                .err()
                .map(|error| format!("{error:#}")),
            None => Some("there is no home folder".to_owned()),
        };
        let (party, state) = (&self.saved.party, hall.state());
        let board = party.board(state, nicknames);
        let is_news = board != self.board;
        for (phone, is_stale) in &mut self.phones {
            if std::mem::take(is_stale) || is_news {
                phone.show(&party.page(&phone.token, &board, state));
            }
        }
        self.board = board;
    }

    /// Waits until the disk has what was saved.
    pub fn sync(&mut self) {
        if let Some(Err(error)) = self.file.as_ref().map(PartyFile::sync) {
            self.save_error = Some(format!("{error:#}"));
        }
    }

    /// Takes everyone out and forgets the secret, so that the link lets nobody in again.
    pub fn end(mut self, hall: &mut Hall, now: Instant) -> anyhow::Result<()> {
        for (phone, _) in self.phones.drain(..) {
            phone.dismiss(&message("The party is over. Thank you for playing."));
        }
        Party::default().follow(hall, now)?;
        self.file.take().map_or(Ok(()), PartyFile::delete)
    }
}
