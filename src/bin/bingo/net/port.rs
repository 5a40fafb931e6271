//! The one port of an invitation: its link, and the pages that are open on it.
//!
//! The two-player game and the party each put a door of their own behind it.

use std::io;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::Receiver;
use tokio::sync::mpsc::error::TryRecvError;

use super::Network;
use super::address::Address;
use super::listener::Listener;
use super::server::{Arrival, Server};
use super::site::Content;
use super::socket::{Page, Role, Tap};
use crate::secret::Secret;

/// How often this computer's addresses are looked up, in case it has moved to another network.
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);

/// A page is known by its token. There is one page at most for each.
pub enum PortEvent {
    /// Another `bingo` has connected.
    Program(TcpStream),
    /// Any other page that had this one's token has closed first.
    Opened(Page),
    Tap(Secret, Tap),
    Closed(Page),
}

/// Dropping a port closes it.
pub struct Port {
    /// The oldest first, each with the taps that it has sent.
    pages: Vec<(Page, Receiver<Tap>)>,
    listener: Listener,
    secret: Secret,
    content: &'static Content,
    /// Each address that a guest can use. The first is the one that shows.
    addresses: Vec<Address>,
    looked_at: Instant,
    /// The server is dropped last, so that it can still send each page its last words.
    server: Server,
}

impl Port {
    /// Serves the `content` under the `secret`.
    pub fn open(
        mut listener: Listener,
        secret: Secret,
        content: &'static Content,
        network: &Network,
    ) -> io::Result<Self> {
        Ok(Self {
            server: Server::start(listener.take_sockets(), secret.clone(), content, network)?,
            pages: Vec::new(),
            addresses: listener.addresses(),
            listener,
            secret,
            content,
            looked_at: Instant::now(),
        })
    }

    pub const fn listener(&self) -> &Listener {
        &self.listener
    }

    /// The address that shows. With no network at all there is none.
    pub fn address(&self) -> Option<&Address> {
        self.addresses.first()
    }

    pub fn link(&self) -> Option<String> {
        Some(self.address()?.link(&self.secret))
    }

    /// The link for a browser on this computer. Only on `localhost` can a page keep the computer awake.
    pub fn local_link(&self) -> Option<String> {
        let address = self.listener.address();
        match address.is_everywhere() {
            true => Some(format!("http://localhost:{}/{}", address.port, self.secret)),
            false => self.link(),
        }
    }

    pub const fn has_other_addresses(&self) -> bool {
        self.addresses.len() > 1
    }

    pub fn next_address(&mut self) {
        if self.has_other_addresses() {
            self.addresses.rotate_left(1);
        }
    }

    /// Shows this `link`, if it is one of the port's.
    pub fn prefer(&mut self, link: &str) {
        let place = self
            .addresses
            .iter()
            .position(|address| address.link(&self.secret) == link);
        self.addresses.rotate_left(place.unwrap_or(0));
    }

    /// When [`Port::refresh_addresses`] next has something to do.
    pub fn next_tick(&self) -> Option<Instant> {
        self.listener
            .address()
            .is_everywhere()
            .then(|| self.looked_at + BETWEEN_LOOKS)
    }

    /// Keeps to the address that shows for as long as that works. Returns whether any has changed.
    pub fn refresh_addresses(&mut self, now: Instant) -> bool {
        if self.next_tick().is_none_or(|due| now < due) {
            return false;
        }
        self.looked_at = now;
        let (shown, before) = (
            self.link(),
            std::mem::replace(&mut self.addresses, self.listener.addresses()),
        );
        self.prefer(&shown.unwrap_or_default());
        self.addresses != before
    }

    #[cfg(test)]
    pub const fn allow_only(&mut self, pages: usize) {
        self.server.most_pages = pages;
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.pages.iter().map(|(page, _)| page)
    }

    /// What has happened since the last call. If too many pages are open, one that is no guest's is
    /// closed, so a guest can always come back.
    pub fn receive(&mut self, is_guest: impl Fn(&Secret) -> bool) -> Vec<PortEvent> {
        let mut events = self.take_taps();
        for arrival in self.server.take_arrivals() {
            let (page, taps) = match arrival {
                Arrival::Page(page, taps) => (page, taps),
                Arrival::Program(stream) => {
                    events.push(PortEvent::Program(stream));
                    continue;
                }
            };
            // Two windows of one browser would otherwise take the place from each other for ever.
            for (old, _) in self
                .pages
                .extract_if(.., |(old, _)| old.token == page.token)
            {
                old.dismiss(&(self.content.message)(
                    "This game has been opened in another window. Reload this one to play here.",
                ));
                events.push(PortEvent::Closed(old));
            }
            events.push(PortEvent::Opened(page.clone()));
            self.pages.push((page, taps));
            if self.pages.len() > self.server.most_pages {
                let (page, _) = self.pages.remove(self.least_needed(&is_guest));
                page.dismiss(&(self.content.message)(
                    "Too many pages are open. Reload this one to try again.",
                ));
                events.push(PortEvent::Closed(page));
            }
        }
        events.extend(self.take_taps());
        events
    }

    /// The index of the oldest stranger's page, or else of the newest TV's, so that no flood closes the room's own.
    fn least_needed(&self, is_guest: impl Fn(&Secret) -> bool) -> usize {
        let is_a_stranger = |page: &Page| page.role == Role::Player && !is_guest(&page.token);
        let newest_tv = || {
            self.pages
                .iter()
                .rposition(|(page, _)| page.role == Role::Viewer)
        };
        let found = self.pages().position(is_a_stranger).or_else(newest_tv);
        found.unwrap_or(self.pages.len() - 1)
    }

    /// Each page has a queue of its own, so one that floods it delays no other.
    fn take_taps(&mut self) -> Vec<PortEvent> {
        let mut events = Vec::new();
        self.pages.retain_mut(|(page, taps)| {
            loop {
                match taps.try_recv() {
                    Ok(tap) => events.push(PortEvent::Tap(page.token.clone(), tap)),
                    Err(TryRecvError::Empty) => return true,
                    Err(TryRecvError::Disconnected) => {
                        events.push(PortEvent::Closed(page.clone()));
                        return false;
                    }
                }
            }
        });
        events
    }
}
