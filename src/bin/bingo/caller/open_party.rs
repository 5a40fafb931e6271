//! A party with its port open: taps come in from the phones, and pages go out.

use std::cell::LazyCell;
use std::path::PathBuf;
use std::time::Instant;

use chrono::TimeDelta;

use crate::bad_input::BadInput;
use crate::hall::Hall;
use crate::hall::clock::Time;
use crate::hall::flags::HallFlags;
use crate::hall::room::Room;
use crate::hall::settings::CallerSettings;
use crate::hall::state::HallState;
use crate::net::Network;
use crate::net::address::Address;
use crate::net::listener::Listener;
use crate::net::port::{Port, PortEvent};
use crate::net::socket::Role;
use crate::party::Party;
use crate::party::file::{PartyFile, SavedParty};
use crate::party::tv::TvView;
use crate::party::views::SharedView;
use crate::secret::Secret;
use crate::web;

/// After this long with nothing under way, the next invitation is to a new party.
const LASTS: TimeDelta = TimeDelta::hours(24);

/// Opens the port at the address that is `wanted`. If any port will do, the one that the `saved`
/// party had comes first, since that is where its phones are dialling.
pub fn listen(wanted: &Address, saved: Option<&SavedParty>) -> Result<Listener, BadInput> {
    let last = saved.and_then(|saved| Address::read(&saved.address).ok());
    let again = last.filter(|_| wanted.port == 0).and_then(|last| {
        let mut address = wanted.clone();
        address.port = last.port;
        Listener::bind(&address).ok()
    });
    again.map_or_else(|| Listener::bind(wanted), Ok)
}

fn is_recent(saved: &SavedParty, now: Time) -> bool {
    now - saved.changed_at < LASTS
}

/// Whether the `saved` party is still on, and was started with these `flags`.
pub fn was_started_with(flags: &HallFlags, saved: &SavedParty, now: Time) -> bool {
    let text = &saved.party.started_with;
    is_recent(saved, now) && !flags.new && !text.is_empty() && *text == flags.game_text()
}

pub struct OpenParty {
    pub port: Port,
    /// The tokens of the pages that must be drawn again. `None` is all of them.
    stale: Option<Vec<Secret>>,
    saved: SavedParty,
    /// The newest guest's book when the party was last saved.
    last_book_saved: u32,
    file: Option<PartyFile>,
    /// What the pages were last drawn from.
    board: SharedView,
    /// What a TV last showed, and its HTML.
    tv: Option<(TvView, String)>,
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
        let mut file = path.map(PartyFile::new);
        let found = file.as_mut().map(PartyFile::read).transpose()?.flatten();
        let goes_on = |saved: &SavedParty| is_recent(saved, now) || hall.state().is_under_way();
        let mut saved = match found.filter(goes_on) {
            Some(saved) => saved,
            None => SavedParty::new(Secret::short()?, Party::default(), now),
        };
        saved.party = saved.party.resumed(hall.state());
        let last = Address::read(&saved.address).unwrap_or_else(|_| network.usual_address());
        let listener = listener.map_or_else(|| Listener::bind(&last), Ok)?;
        saved.address = listener.address().to_string();
        let mut port = Port::open(listener, saved.secret.clone(), &web::CONTENT, network)?;
        port.prefer(saved.link.as_deref().unwrap_or_default());
        Ok(Self {
            port,
            stale: None,
            last_book_saved: saved.party.last_book,
            saved,
            file,
            board: SharedView::default(),
            tv: None,
            save_error: None,
        })
    }

    pub const fn party(&self) -> &Party {
        &self.saved.party
    }

    /// The party, for the host to change. Any page may then differ.
    pub(super) fn party_mut(&mut self) -> &mut Party {
        self.stale = None;
        &mut self.saved.party
    }

    /// Takes in what the phones have sent.
    pub(super) fn receive(&mut self, state: &HallState, now: Instant) {
        self.port.refresh_addresses(now);
        let party = &mut self.saved.party;
        for event in self.port.receive(|token| party.is_guest(token)) {
            let token = match event {
                PortEvent::Program(_) => continue,
                PortEvent::Opened(page) | PortEvent::Closed(page) if page.role == Role::Viewer => {
                    continue;
                }
                PortEvent::Opened(page) => {
                    party.arrive(&page.token, page.ip);
                    page.token
                }
                PortEvent::Tap(token, tap) => {
                    if let Some(action) = web::party::read_tap(tap) {
                        party.tap(&token, action, state, now);
                    }
                    token
                }
                PortEvent::Closed(page) => {
                    party.depart(&page.token, page.confirmed(), state.game(), now);
                    continue;
                }
            };
            if let Some(stale) = &mut self.stale {
                stale.push(token);
            }
        }
    }

    /// A new guest's token is saved before the record has their name. The other way round, a kill
    /// between the two would leave the name taken by nobody.
    pub(super) fn follow(&mut self, hall: &mut Hall, now: Instant) -> anyhow::Result<()> {
        if self.last_book_saved != self.saved.party.last_book {
            self.save(hall);
        }
        self.saved.party.follow(hall, now)
    }

    fn save(&mut self, hall: &Hall) {
        self.last_book_saved = self.saved.party.last_book;
        self.saved.link = self.port.link();
        self.save_error = match &mut self.file {
            Some(file) => file
                .write(&mut self.saved, (hall.clock)())
                .err()
                .map(|error| format!("{error:#}")),
            None => Some("there is no home folder".to_owned()),
        };
    }

    pub(super) fn publish(
        &mut self,
        hall: &Hall,
        settings: &CallerSettings,
        waits_for_host: bool,
        seconds_to_ball: Option<u32>,
    ) {
        self.save(hall);
        let (party, state) = (&self.saved.party, hall.state());
        let board = party.board(state, &settings.nicknames, waits_for_host);
        let (viewers, phones): (Vec<_>, Vec<_>) = self
            .port
            .pages()
            .partition(|page| page.role == Role::Viewer);
        if !viewers.is_empty() {
            let view = party.tv(
                &board,
                Room { state, settings },
                self.port.link(),
                seconds_to_ball,
            );
            self.tv.take_if(|(shown, _)| *shown != view);
            let (_, html) = self.tv.get_or_insert_with(|| {
                let html = web::tv::page(&view).0;
                (view, html)
            });
            viewers.iter().for_each(|page| page.show(html));
        }
        let stale = self
            .stale
            .replace(Vec::new())
            .filter(|_| board == self.board);
        let common = LazyCell::new(|| web::party::common(&board));
        for page in phones {
            if stale
                .as_ref()
                .is_none_or(|stale| stale.contains(&page.token))
            {
                let html = web::party::page(&board, &common, &party.view_for(&page.token, state));
                page.show_numbered(&html.0, party.balls_called);
            }
        }
        self.board = board;
    }

    /// Waits until the disk has what was saved.
    pub(super) fn sync(&mut self) {
        if let Some(Err(error)) = self.file.as_ref().map(PartyFile::sync) {
            self.save_error = Some(format!("{error:#}"));
        }
    }

    /// Takes everyone out and forgets the secret, so that the link lets nobody in again.
    pub(super) fn end(mut self, hall: &mut Hall, now: Instant) -> anyhow::Result<()> {
        for page in self.port.pages() {
            page.dismiss(&web::message("The party is over. Thank you for playing.").0);
        }
        Party::default().follow(hall, now)?;
        self.file.take().map_or(Ok(()), PartyFile::delete)
    }
}
