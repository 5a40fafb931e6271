//! Games on the local network, announced and found by multicast DNS.

use std::collections::BTreeSet;
use std::net::{SocketAddr, SocketAddrV6};
use std::thread;
use std::time::{Duration, Instant};

use mdns_sd::{IfKind, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::duel::name::Name;
use crate::duel::seat::Seat;
use crate::duel::ways::Way;
use crate::net::Network;
use crate::net::address::Address;
use crate::net::inbox::Inbox;
use crate::net::listener::Listener;
use crate::secret::Secret;

const SERVICE: &str = "_bingo._tcp.local.";
/// More than fit on the screen are not kept.
const MOST_GAMES: usize = 8;
const MOST_ADDRESSES: usize = 8;
const BETWEEN_CHECKS: Duration = Duration::from_secs(3);

/// Dropping a daemon stops its thread, and takes back whatever it has announced.
struct Daemon(ServiceDaemon);

impl Drop for Daemon {
    fn drop(&mut self) {
        if let Ok(done) = self.0.shutdown() {
            let _ = done.recv_timeout(Duration::from_millis(200));
        }
    }
}

/// A game is announced for as long as this is kept.
pub struct Announcement(#[expect(dead_code, reason = "it is kept for its drop")] Daemon);

impl Announcement {
    /// There is none on loopback, or if the system allows none. The address still works then.
    pub fn new(
        listener: &Listener,
        label: &Secret,
        name: &Name,
        way: Way,
        network: &Network,
    ) -> Option<Self> {
        if !network.reaches_out || listener.is_on_loopback() {
            return None;
        }
        let label = format!("bingo-{}", label);
        let about = [("name", name.as_str()), ("way", way.title())];
        let (host, port) = (format!("{label}.local."), listener.address().port);
        let daemon = Daemon(ServiceDaemon::new().ok()?);
        let mut service = if listener.address().is_everywhere() {
            ServiceInfo::new(SERVICE, &label, &host, (), port, &about[..])
                .ok()?
                .enable_addr_auto()
        } else {
            let ips = &listener.ips;
            daemon.0.disable_interface(IfKind::All).ok()?;
            daemon
                .0
                .enable_interface(Vec::from_iter(ips.iter().copied().map(IfKind::Addr)))
                .ok()?;
            ServiceInfo::new(SERVICE, &label, &host, &ips[..], port, &about[..]).ok()?
        };
        service.set_requires_probe(false);
        daemon.0.register(service).ok()?;
        Some(Self(daemon))
    }
}

/// A game that someone says they have. Nothing in it is trusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundGame {
    label: String,
    pub name: Name,
    /// There is none if it is a way to play that this version lacks.
    pub way: Option<Way>,
    /// The likeliest to work comes first. There is at least one.
    pub addresses: Vec<Address>,
}

impl FoundGame {
    fn of(service: &ResolvedService) -> Option<Self> {
        let place = |ip: &ScopedIp| match ip {
            ScopedIp::V6(v6) if v6.addr().is_unicast_link_local() => {
                SocketAddrV6::new(*v6.addr(), service.port, 0, v6.scope_id().index).into()
            }
            _ => SocketAddr::new(ip.to_ip_addr(), service.port),
        };
        let mut places = Vec::from_iter(service.get_addresses().iter().map(place));
        places.sort_by_key(|place| (place.ip().is_loopback(), *place));
        places.truncate(MOST_ADDRESSES);
        let title = service.get_property_val_str("way");
        Some(Self {
            label: service.fullname.clone(),
            name: Name::new(Seat::One, service.get_property_val_str("name")?).ok()?,
            way: Way::ALL.into_iter().find(|way| Some(way.title()) == title),
            addresses: places.into_iter().map(Address::from).collect(),
        })
        .filter(|game| !game.addresses.is_empty())
    }

    pub fn has_label(&self, label: &Secret) -> bool {
        self.label.starts_with(&format!("bingo-{label}."))
    }

    /// A new invitation from the same computer has another label.
    fn is_same_as(&self, other: &Self) -> bool {
        let is_shared = |address: &Address| {
            other.addresses.contains(address) && !address.ip().is_some_and(|ip| ip.is_loopback())
        };
        self.label == other.label || self.addresses.iter().any(is_shared)
    }
}

/// A search looks for games for as long as it is kept.
pub struct Search {
    /// In the order in which they were first found, so that no line moves under the cursor.
    pub games: Vec<FoundGame>,
    inbox: Inbox<ServiceEvent>,
    _daemon: Daemon,
}

impl Search {
    /// There is none if the system allows none.
    pub fn start(network: &Network) -> Option<Self> {
        let daemon = Daemon(network.reaches_out.then(ServiceDaemon::new)?.ok()?);
        let (events, inbox) = (daemon.0.browse(SERVICE).ok()?, Inbox::new(network));
        let sender = inbox.sender();
        let asker = daemon.0.clone();
        let forward = move || {
            let (mut labels, mut ask_at) = (BTreeSet::new(), Instant::now() + BETWEEN_CHECKS);
            while !events.is_disconnected() {
                match events.recv_deadline(ask_at) {
                    Ok(ServiceEvent::ServiceResolved(service)) => {
                        labels
                            .extend((labels.len() < MOST_GAMES).then(|| service.fullname.clone()));
                        sender.send(ServiceEvent::ServiceResolved(service));
                    }
                    Ok(ServiceEvent::ServiceRemoved(kind, label)) => {
                        labels.remove(&label);
                        sender.send(ServiceEvent::ServiceRemoved(kind, label));
                    }
                    Ok(_) => {}
                    // A program that is killed takes nothing back, so each game is asked whether it is still there.
                    Err(_) => {
                        labels
                            .iter()
                            .for_each(|label| _ = asker.verify(label.clone(), BETWEEN_CHECKS));
                        ask_at = Instant::now() + BETWEEN_CHECKS;
                    }
                }
            }
        };
        thread::Builder::new().spawn(forward).ok()?;
        Some(Self {
            games: Vec::new(),
            inbox,
            _daemon: daemon,
        })
    }

    /// Takes in what has been heard, and returns whether the list has changed.
    pub fn receive(&mut self) -> bool {
        let before = self.games.clone();
        for event in self.inbox.take() {
            match event {
                ServiceEvent::ServiceResolved(service) => {
                    FoundGame::of(&service)
                        .into_iter()
                        .for_each(|game| self.note(game));
                }
                ServiceEvent::ServiceRemoved(_, label) => {
                    self.games.retain(|game| game.label != label)
                }
                _ => {}
            }
        }
        self.games != before
    }

    fn note(&mut self, found: FoundGame) {
        match self.games.iter().position(|game| game.is_same_as(&found)) {
            Some(index) => self.games[index] = found,
            None => self.games.push(found),
        }
        self.games.truncate(MOST_GAMES);
    }
}
