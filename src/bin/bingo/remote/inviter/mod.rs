//! The inviter's end, which takes knocks, lets one guest in, and stands between them and the referee.

mod phone;

use std::io;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::discovery::Announcement;
use super::door::{Door, JoinRequest, Visitor, VisitorId};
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
use crate::net::inbox::Inbox;
use crate::net::link::{End, Link, Received};
use crate::net::listener::Listener;
use crate::net::port::{Port, PortEvent};
use crate::secret::Secret;
use crate::web;
use crate::web::duel::form::Form;

/// How often a phone's page is looked over while a clock runs, for its countdown and its freezes.
const BETWEEN_PAGES: Duration = Duration::from_millis(100);
/// Dropping an inviter closes the port.
pub struct Inviter {
    /// What the programs that have connected say, each under its number.
    inbox: Inbox<(u64, Received<FromGuest>)>,
    network: Network,
    /// The name and the way to play that are being announced, while the guest's seat is empty.
    announced: Option<((Name, Way), Option<Announcement>)>,
    door: Door,
    guest: Option<Visitor>,
    pub invitation: Invitation,
    pub results: Results,
    /// The options that the guest last said that they had seen.
    seen: Option<String>,
    /// The table that the guest was last sent.
    sent: Option<Table>,
    published_at: Option<Instant>,
    /// Why the last visitor could not play, if it was for their version or ours.
    pub mismatch: Option<&'static str>,
    /// The card that a phone in the guest's seat is filling in.
    form: Form,
    programs_connected: u64,
    /// The port is dropped last, so that it can still send the phones their last pages.
    pub port: Port,
}

impl Inviter {
    pub fn new(listener: Listener, invitation: Invitation, network: &Network) -> io::Result<Self> {
        Ok(Self {
            port: Port::open(listener, invitation.secret.clone(), &web::CONTENT, network)?,
            inbox: Inbox::new(network),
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

    pub fn is_announced(&self) -> bool {
        matches!(self.announced, Some((_, Some(_))))
    }

    pub fn next_tick(&self, table: &Table) -> Option<Instant> {
        let is_running = table
            .round_under_way()
            .is_some_and(|round| round.way().nature().has_clock && !round.is_paused());
        match &self.guest {
            None => self.port.next_tick(),
            Some(Visitor::Phone(_)) if is_running => Some(self.published_at? + BETWEEN_PAGES),
            _ => None,
        }
    }

    /// The knock that has waited longest for an answer.
    pub fn knock(&self) -> Option<JoinRequest> {
        self.door.first_request()
    }

    /// Takes in what has come, and hands the guest's moves to the `referee`.
    /// Returns whether there is anything new to show.
    pub fn receive(&mut self, referee: &mut Referee, now: Instant) -> bool {
        let before = (self.knock(), self.mismatch);
        let mut has_changed = self.guest.is_none() && self.port.refresh_addresses(now);
        let guests_token = self.invitation.token.clone();
        for event in self
            .port
            .receive(|token| guests_token.as_ref() == Some(token))
        {
            has_changed |= match event {
                PortEvent::Program(stream) => self.connect(stream),
                PortEvent::Opened(page) => self.on_page_opened(page, referee, now),
                PortEvent::Tap(token, tap) => {
                    self.on_tap(&VisitorId::Phone(token), tap, referee, now)
                }
                PortEvent::Closed(page) => {
                    self.on_page_closed(&VisitorId::Phone(page.token), referee, now)
                }
            };
        }
        for (number, received) in self.inbox.take() {
            has_changed |= self.on_message(&VisitorId::Program(number), received, referee, now);
        }
        if let Some(guest) = &self.guest {
            referee.round_trip = guest.round_trip().median();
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
                    self.port.listener(),
                    &self.invitation.label,
                    &about.0,
                    about.1,
                    &self.network,
                );
                return self.announced = Some((about, announcement));
            }
            Some(Visitor::Phone(phone)) => {
                phone.show(&web::duel::page(&table, &self.form, self.seen.as_deref(), now).0)
            }
            Some(Visitor::Program { link, .. }) => {
                // A result goes first, so that the record is right by the time that the win shows.
                for news in self
                    .results
                    .take_unsent(&referee.records, &table.names[GUEST])
                {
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

    /// Says yes to the `knock`, if its visitor is still there.
    pub fn admit(&mut self, knock: &JoinRequest, referee: &mut Referee, now: Instant) {
        if let (Some(visitor), Ok(fresh)) = (self.door.take(&knock.id), Secret::long()) {
            let token = match &visitor {
                Visitor::Program { .. } => fresh,
                Visitor::Phone(phone) => phone.token.clone(),
            };
            // Whatever the last guest had filled in is not this one's to see.
            (self.form, self.invitation.draft, self.seen) = Default::default();
            referee.seat_guest(knock.name.clone());
            self.results.expect();
            let is_awake = self.port.pages().any(|page| page.token == token);
            self.welcome(visitor, token, referee, now);
            if self.has_a_phone() && !is_awake {
                self.on_page_closed(&knock.id, referee, now);
            }
        }
    }

    pub fn decline(&mut self, knock: &JoinRequest, now: Instant) {
        self.door.decline(knock, now);
    }

    /// A connection that cannot be set up is simply dropped. Either way the table is as it was.
    fn connect(&mut self, stream: TcpStream) -> bool {
        self.programs_connected += 1;
        let (number, sender) = (self.programs_connected, self.inbox.sender());
        if let Ok(from) = stream.peer_addr()
            && let Ok(link) = Link::open(stream, move |received| sender.send((number, received)))
        {
            let ip = from.ip().to_canonical();
            self.door.add(Visitor::Program { number, ip, link }, None);
        }
        false
    }

    fn is_guest(&self, id: &VisitorId) -> bool {
        self.guest.as_ref().is_some_and(|guest| guest.id() == *id)
    }

    /// Returns whether the table has changed.
    fn on_message(
        &mut self,
        id: &VisitorId,
        received: Received<FromGuest>,
        referee: &mut Referee,
        now: Instant,
    ) -> bool {
        if self.is_guest(id) {
            self.on_guest_message(received, referee, now)
        } else {
            self.on_visitor_message(id, received, referee, now)
        }
    }

    /// Returns whether the visitor has taken the seat.
    fn on_visitor_message(
        &mut self,
        id: &VisitorId,
        received: Received<FromGuest>,
        referee: &mut Referee,
        now: Instant,
    ) -> bool {
        let Some(visitor) = self.door.take(id) else {
            return false;
        };
        match received {
            Received::Message(FromGuest::Knock {
                token: Some(token), ..
            }) if self.invitation.token.as_ref() == Some(&token) => {
                self.welcome(visitor, token, referee, now);
                return true;
            }
            Received::Message(FromGuest::Knock { name, .. }) => {
                let Table {
                    names: [own, guests],
                    options,
                    ..
                } = referee.table_for(GUEST);
                match self.guest {
                    Some(_) if name.looks_like(&guests) && matches!(id, VisitorId::Program(_)) => {
                        self.door.turn_away(visitor, Reason::Busy)
                    }
                    Some(_) => self.door.turn_away(visitor, Reason::Full),
                    None if name.looks_like(&own) => {
                        self.door.turn_away(visitor, Reason::NameTaken)
                    }
                    None => self.door.queue(
                        visitor,
                        name,
                        FromInviter::Wait {
                            name: own,
                            way: options.way,
                        },
                        now,
                    ),
                }
            }
            Received::End(End::OtherVersion(version)) => {
                self.mismatch = Some(if version < VERSION {
                    "Someone tried to join with an older bingo. They need to upgrade."
                } else {
                    "Someone tried to join with a newer bingo. You need to upgrade."
                });
            }
            Received::Message(_) | Received::End(_) => {}
        }
        false
    }

    /// Returns whether the table has changed.
    fn on_guest_message(
        &mut self,
        received: Received<FromGuest>,
        referee: &mut Referee,
        now: Instant,
    ) -> bool {
        let presence = match received {
            Received::Message(FromGuest::Move(made)) => return self.play(made, referee, now),
            Received::Message(FromGuest::Seen(options)) => {
                self.seen = Some(options);
                return false;
            }
            Received::Message(FromGuest::Result(news)) => {
                self.results
                    .on_message(news, &referee.whole_table().names[Seat::One]);
                return true;
            }
            Received::Message(FromGuest::Bye) => {
                self.invitation.token = None;
                Presence::Left
            }
            Received::Message(FromGuest::Knock { .. }) | Received::End(_) => Presence::CutOff,
        };
        self.guest = None;
        referee.set_presence(presence, now);
        true
    }

    /// A guest's Ready or Deal is ignored if the options changed while it was on its way.
    fn play(&self, made: Move, referee: &mut Referee, now: Instant) -> bool {
        let is_outdated = matches!(made, Move::Ready(_) | Move::Deal)
            && self
                .seen
                .as_ref()
                .is_some_and(|seen| *seen != choices(referee.whole_table()));
        !is_outdated && referee.play(GUEST, made, now).is_ok()
    }

    fn welcome(&mut self, visitor: Visitor, token: Secret, referee: &mut Referee, now: Instant) {
        // A guest whose old link was not yet known to be dead has missed some of any race.
        referee.set_presence(Presence::CutOff, now);
        referee.set_presence(Presence::Here, now);
        if let Visitor::Program { link, .. } = &visitor {
            link.send(FromInviter::Welcome {
                token: token.clone(),
                label: self.invitation.label.clone(),
            });
        }
        self.results.start_over();
        self.door.turn_away_knocks(Reason::Full);
        (self.guest, self.invitation.token, self.sent, self.mismatch) =
            (Some(visitor), Some(token), None, None);
    }
    /// Tells the guest whether their game `is_kept` for later, and closes the port.
    pub fn part(mut self, is_kept: bool) {
        match self.guest.take() {
            Some(Visitor::Program { link, .. }) => link.part(FromInviter::Bye { is_kept }),
            Some(Visitor::Phone(phone)) if is_kept => phone.show(
                &web::message("Your friend has left. The game goes on when they open it again.").0,
            ),
            Some(Visitor::Phone(phone)) => {
                phone.dismiss(&web::message("Your friend has left. Thank you for playing.").0)
            }
            None => {}
        }
    }
}
