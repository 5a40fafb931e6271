//! The inviter's end, which takes knocks, lets one guest in, and stands between them and the referee.

mod phone;

use std::io;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::discovery::Announcement;
use super::door::{Caller, CallerId, Door, Knock};
use super::protocol::{FromGuest, FromInviter, Reason, VERSION};
use super::results::Results;
use crate::duel::contacts::Invitation;
use crate::duel::memory::sent::SentTable;
use crate::duel::moves::Move;
use crate::duel::name::Name;
use crate::duel::options::GUEST;
use crate::duel::referee::Referee;
use crate::duel::seat::Seat;
use crate::duel::table::{Presence, Table};
use crate::duel::told::choices;
use crate::duel::ways::Way;
use crate::net::Network;
use crate::net::address::Address;
use crate::net::inbox::Inbox;
use crate::net::link::{End, Heard, Link};
use crate::net::listener::Listener;
use crate::net::server::{Arrival, Server};
use crate::secret::Secret;
use crate::web;
use crate::web::duel::form::Form;

/// How often a phone's page is looked over while a clock runs, for its countdown and its freezes.
const BETWEEN_PAGES: Duration = Duration::from_millis(100);
const BETWEEN_LOOKS: Duration = Duration::from_secs(2);

enum Event {
    Arrived(Arrival),
    Heard(CallerId, Heard<FromGuest>),
}

/// Dropping an inviter closes the port.
pub struct Inviter {
    /// The inbox is dropped first, which frees any thread that the listener would wait for.
    inbox: Inbox<Event>,
    listener: Listener,
    network: Network,
    /// The name and the way to play that are being announced, while the guest's seat is empty.
    announced: Option<((Name, Way), Option<Announcement>)>,
    door: Door,
    guest: Option<Caller>,
    pub invitation: Invitation,
    pub results: Results,
    /// The options that the guest last said that they had seen.
    seen: Option<String>,
    /// The table that the guest was last sent.
    sent: Option<Table>,
    /// Each address that a guest can type.
    pub ways_in: Vec<Address>,
    published_at: Option<Instant>,
    /// Why the last caller could not play, if it was for their version or ours.
    pub mismatch: Option<&'static str>,
    /// The card that a phone in the guest's seat is filling in.
    form: Form,
    programs_connected: u64,
    /// The server is dropped last, so that it can still send the phones their last pages.
    _server: Server,
}

impl Inviter {
    pub fn new(
        mut listener: Listener,
        invitation: Invitation,
        network: &Network,
    ) -> io::Result<Self> {
        let inbox = Inbox::new(network);
        let server = listener.serve(invitation.secret.clone(), inbox.sender(), Event::Arrived)?;
        Ok(Self {
            _server: server,
            inbox,
            ways_in: listener.ways_in(),
            listener,
            network: network.clone(),
            announced: None,
            door: Door::default(),
            guest: None,
            form: Form::new(invitation.draft),
            programs_connected: 0,
            invitation,
            results: Results::default(),
            seen: None,
            published_at: None,
            sent: None,
            mismatch: None,
        })
    }

    pub const fn address(&self) -> &Address {
        self.listener.address()
    }

    pub fn is_on_loopback(&self) -> bool {
        self.listener.is_on_loopback()
    }

    pub fn is_announced(&self) -> bool {
        matches!(self.announced, Some((_, Some(_))))
    }

    pub fn next_tick(&self, table: &Table) -> Option<Instant> {
        let is_running = table
            .round_under_way()
            .is_some_and(|round| round.way().nature().has_clock && !round.is_paused());
        match &self.guest {
            None if self.address().is_everywhere() => Some(self.published_at? + BETWEEN_LOOKS),
            Some(Caller::Phone(_)) if is_running => Some(self.published_at? + BETWEEN_PAGES),
            _ => None,
        }
    }

    /// The link to the game by one of its addresses.
    pub fn link(&self, address: &Address) -> String {
        address.link(&self.invitation.secret)
    }

    /// The knock that has waited longest for an answer.
    pub fn knock(&self) -> Option<Knock> {
        self.door.first_knock()
    }

    /// Takes in what has been heard, and hands the guest's moves to the `referee`.
    /// Returns whether there is anything new to show.
    pub fn receive(&mut self, referee: &mut Referee, now: Instant) -> bool {
        let before = (self.knock(), self.mismatch);
        let mut has_changed = false;
        // This computer may have moved to another network.
        if self.guest.is_none()
            && self
                .published_at
                .is_some_and(|time| now >= time + BETWEEN_LOOKS)
        {
            has_changed =
                std::mem::replace(&mut self.ways_in, self.listener.ways_in()) != self.ways_in;
        }
        for event in self.inbox.take() {
            has_changed |= match event {
                Event::Arrived(Arrival::Program(stream)) => self.connect(stream),
                Event::Arrived(Arrival::Phone(phone)) => self.greet(phone, referee, now),
                Event::Arrived(Arrival::Tap(id, tap)) => {
                    self.hear_tap(CallerId::Phone(id), tap, referee, now)
                }
                Event::Arrived(Arrival::Gone(id)) => {
                    self.hear(CallerId::Phone(id), Heard::End(End::Broken), referee, now)
                }
                Event::Heard(id, heard) => self.hear(id, heard, referee, now),
            };
        }
        if let Some(guest) = &self.guest {
            referee.round_trip = guest.round_trip();
        }
        has_changed || before != (self.knock(), self.mismatch)
    }

    /// Sends the guest the table if it has changed, or announces the game while there is no guest.
    /// Call this once the table is saved, so that nothing shows over there that a kill here could lose.
    pub fn publish(&mut self, referee: &Referee, now: Instant) {
        let table = referee.table_for(GUEST);
        let about = (table.names[Seat::One].clone(), table.options.way);
        self.door.show(&about.0, about.1);
        self.published_at = Some(now);
        match &self.guest {
            None if self
                .announced
                .as_ref()
                .is_some_and(|(announced, _)| *announced == about) =>
            {
                return;
            }
            None => {
                let announcement = Announcement::new(
                    &self.listener,
                    &self.invitation.label,
                    &about.0,
                    about.1,
                    &self.network,
                );
                return self.announced = Some((about, announcement));
            }
            Some(Caller::Phone(phone)) => phone.show(&web::duel::page(&table, &self.form, now)),
            Some(Caller::Program { link, .. }) => {
                // A result goes first, so that the record is right by the time that the win shows.
                for news in self.results.due(&referee.records, &table.names[GUEST]) {
                    link.send(FromInviter::Result(news));
                }
                if self.sent.as_ref() != Some(&table) {
                    link.send(FromInviter::Table(Box::new(SentTable::of(&table, now))));
                    self.sent = Some(table);
                }
            }
        }
        self.announced = None;
    }

    /// Says yes to the `knock`, if its caller is still there.
    pub fn admit(&mut self, knock: &Knock, referee: &mut Referee, now: Instant) {
        if let (Some(caller), Ok(fresh)) = (self.door.take(knock.id), Secret::long()) {
            let token = match &caller {
                Caller::Program { .. } => fresh,
                Caller::Phone(phone) => phone.token.clone(),
            };
            // Whatever the last guest had filled in is not this one's to see.
            (self.form, self.invitation.draft) = Default::default();
            referee.seat_guest(knock.name.clone());
            self.results.expect();
            self.welcome(caller, token, referee, now);
        }
    }

    pub fn decline(&mut self, knock: &Knock, now: Instant) {
        self.door.decline(knock, now);
    }

    /// A connection that cannot be set up is simply dropped. Either way the table is as it was.
    fn connect(&mut self, stream: TcpStream) -> bool {
        self.programs_connected += 1;
        let (number, sender) = (self.programs_connected, self.inbox.sender());
        if let Ok(from) = stream.peer_addr()
            && let Ok(link) = Link::open(stream, move |heard| {
                sender.send(Event::Heard(CallerId::Program(number), heard))
            })
        {
            let ip = from.ip().to_canonical();
            self.door.add(Caller::Program { number, ip, link }, None);
        }
        false
    }

    fn is_guest(&self, id: CallerId) -> bool {
        self.guest.as_ref().is_some_and(|guest| guest.id() == id)
    }

    /// Returns whether the table has changed.
    fn hear(
        &mut self,
        id: CallerId,
        heard: Heard<FromGuest>,
        referee: &mut Referee,
        now: Instant,
    ) -> bool {
        if self.is_guest(id) {
            self.hear_guest(heard, referee, now)
        } else {
            self.hear_caller(id, heard, referee, now)
        }
    }

    /// Returns whether the caller has taken the seat.
    fn hear_caller(
        &mut self,
        id: CallerId,
        heard: Heard<FromGuest>,
        referee: &mut Referee,
        now: Instant,
    ) -> bool {
        let Some(caller) = self.door.take(id) else {
            return false;
        };
        match heard {
            Heard::Message(FromGuest::Knock {
                token: Some(token), ..
            }) if self.invitation.token.as_ref() == Some(&token) => {
                self.welcome(caller, token, referee, now);
                return true;
            }
            Heard::Message(FromGuest::Knock { name, .. }) => {
                let Table {
                    names: [own, guests],
                    options,
                    ..
                } = referee.table_for(GUEST);
                match self.guest {
                    Some(_) if name.looks_like(&guests) && matches!(id, CallerId::Program(_)) => {
                        self.door.turn_away(caller, Reason::Busy)
                    }
                    Some(_) => self.door.turn_away(caller, Reason::Full),
                    None if name.looks_like(&own) => self.door.turn_away(caller, Reason::NameTaken),
                    None => self.door.queue(
                        caller,
                        name,
                        FromInviter::Wait {
                            name: own,
                            way: options.way,
                        },
                        now,
                    ),
                }
            }
            Heard::End(End::OtherVersion(version)) => {
                self.mismatch = Some(if version < VERSION {
                    "Someone tried to join with an older bingo. They need to upgrade."
                } else {
                    "Someone tried to join with a newer bingo. You need to upgrade."
                });
            }
            Heard::Message(_) | Heard::End(_) => {}
        }
        false
    }

    /// Returns whether the table has changed.
    fn hear_guest(&mut self, heard: Heard<FromGuest>, referee: &mut Referee, now: Instant) -> bool {
        let presence = match heard {
            Heard::Message(FromGuest::Move(made)) => return self.play(made, referee, now),
            Heard::Message(FromGuest::Seen(options)) => {
                self.seen = Some(options);
                return false;
            }
            Heard::Message(FromGuest::Result(news)) => {
                self.results
                    .hear(news, &referee.whole_table().names[Seat::One]);
                return true;
            }
            Heard::Message(FromGuest::Bye) => {
                self.invitation.token = None;
                Presence::Left
            }
            Heard::Message(FromGuest::Knock { .. }) | Heard::End(_) => Presence::CutOff,
        };
        self.guest = None;
        referee.set_presence(presence, now);
        true
    }

    /// A guest's word that they are ready may have crossed with new options, and is then no agreement to those.
    fn play(&self, made: Move, referee: &mut Referee, now: Instant) -> bool {
        let is_outdated = matches!(made, Move::Ready(_) | Move::Deal)
            && self
                .seen
                .as_ref()
                .is_some_and(|seen| *seen != choices(referee.whole_table()));
        !is_outdated && referee.play(GUEST, made, now).is_ok()
    }

    fn welcome(&mut self, caller: Caller, token: Secret, referee: &mut Referee, now: Instant) {
        // A guest whose old link was not yet known to be dead has missed some of any race.
        referee.set_presence(Presence::CutOff, now);
        referee.set_presence(Presence::Here, now);
        if let Caller::Program { link, .. } = &caller {
            link.send(FromInviter::Welcome {
                token: token.clone(),
                label: self.invitation.label.clone(),
            });
        }
        // Two windows of one browser would otherwise take the seat from each other for ever.
        if let Some(Caller::Phone(earlier)) = self.guest.take() {
            earlier.dismiss(&web::message("This game is now open in another window."));
        }
        self.results.start_over();
        self.door.turn_away_knocks(Reason::Full);
        (self.guest, self.invitation.token, self.sent, self.mismatch) =
            (Some(caller), Some(token), None, None);
    }
    /// Tells the guest whether their game `is_kept` for later, and closes the port.
    pub fn part(mut self, is_kept: bool) {
        match self.guest.take() {
            Some(Caller::Program { link, .. }) => link.part(FromInviter::Bye { is_kept }),
            Some(Caller::Phone(phone)) if is_kept => phone.show(&web::message(
                "Your friend has left. The game goes on when they open it again.",
            )),
            Some(Caller::Phone(phone)) => phone.dismiss(&web::message(
                "Your friend has left. Thank you for playing.",
            )),
            None => {}
        }
    }
}
