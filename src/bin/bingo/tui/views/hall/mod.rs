//! The caller's screen.
//!
//! [`keys`] turns a key into an [`Action`], [`update`] does it, and [`screen`] draws the result.
//! Over the [`board`] or the [`tickets`] come the [`claims`], the [`dialogs`] and the [`party`]. The
//! [`room`]'s screen is drawn from the same parts.

mod action;
mod board;
mod claims;
mod dialogs;
mod keys;
mod notices;
mod party;
mod room;
mod screen;
mod start;
mod tickets;
mod update;

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use self::action::Action;
use self::claims::claim::Claim;
use self::dialogs::Cover;
pub use self::room::{RoomView, WatchStart};
pub use self::start::{ClosedHall, HallStart};
use self::tickets::TicketsPage;
use crate::caller::Caller;
use crate::hall::Opened;
use crate::hall::settings::{CallerSettings, SettingsStore};
use crate::hall::speaker::Speaker;
use crate::net::Network;
use crate::tui::context::Context;
use crate::tui::keys::{Keymap, Mode};
use crate::tui::request::Request;
use crate::tui::spots::Spots;
use crate::tui::view::{View, ZOOMED};
use crate::tui::widgets::flourish::Flourish;
use crate::tui::widgets::text::Notice;

/// How often a save that failed is tried again.
const SAVE_AGAIN: Duration = Duration::from_secs(1);
/// How often the voice is asked whether it has finished.
const LISTEN_AGAIN: Duration = Duration::from_millis(20);
/// How long a box that came up unasked takes to be noticed.
const TO_NOTICE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Board,
    Tickets,
    Invitation,
}

pub struct HallView {
    caller: Caller,
    speaker: Option<Speaker>,
    settings: CallerSettings,
    /// Where the settings are stored, and a copy of what is stored there, so that only a change is written.
    stored: Option<(SettingsStore, CallerSettings)>,
    network: Network,

    page: Page,
    tickets: TicketsPage,
    cover: Option<Cover>,
    notice: Notice,
    flourish: Flourish,
    opened_at: Instant,
    /// When a phone's claim last came up.
    claim_came_at: Instant,
}

impl View for HallView {
    type Action = Action;

    #[rustfmt::skip]
    fn keymap(&self, cx: &Context) -> Keymap<Action> {
        let game = self.caller.game();
        let keys = match &self.cover {
            Some(Cover::Dialog(dialog)) => dialog.keymap().map(Action::Dialog),
            _ if let Some(claim) = self.shown_phone_claim() => {
                return Claim::phone_keymap(claim, cx.now < self.claim_came_at + TO_NOTICE).wary();
            }
            Some(Cover::Claim(claim)) => return claim.keymap(game).wary(),
            Some(Cover::ReadBack(read_back)) => read_back.keymap(game),
            Some(Cover::Guests(list)) => return list.keymap().wary(),
            Some(Cover::Calls | Cover::Refusal(_)) => {
                let closing = [KeyCode::Esc, KeyCode::Enter].map(|key| (key, Action::Close));
                Keymap::new().mode(Mode::Question).keys("Esc", closing, "close", "close this")
            }
            None => match (self.page, self.caller.party()) {
                (Page::Invitation, Some(invitation)) => self.invitation_keys(invitation),
                (page, _) => {
                    let tickets = (page == Page::Tickets).then_some(&self.tickets);
                    keys::keymap(self.caller.state(), self.caller.timer(), tickets, self.party_keys())
                        .when(self.caller.hall().programme_error().is_some(), |keys| keys.key("y", Action::AskAboutEdit, "", "see how an edit differs from the printed books, and say yes"))
                }
            },
        };
        keys.on_text(keys::ball_or_ticket).wary()
    }

    fn update(&mut self, action: Action, cx: &Context) -> Option<Request> {
        // The programme's file is read again at each key, so that nothing has to watch it for edits.
        let game_before = self.caller.game().clone();
        let is_edited = self.caller.follow_programme(cx.now);
        let is_outdated = |cover: &Cover| {
            is_edited && (cover.holds_a_copy() || game_before != *self.caller.game())
        };
        self.notice = Notice::None;
        let request = if self.cover.as_ref().is_some_and(is_outdated) {
            // The key was meant for the box as it stood, so it goes with the box.
            self.act_or_refuse(Action::Close, cx);
            self.notice
                .put_first("What was open is out of date, so it is closed: open it again.");
            None
        } else {
            self.act_or_refuse(action, cx)
        };
        if is_edited {
            self.tell_of_edit();
        }
        request
    }

    fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) -> Spots {
        self.render_screen(top, body, buf, cx)
    }

    fn open(&mut self, request: Request, cx: &Context) {
        match request {
            Request::OfferGame(strips, rules) => self.offer_strips(strips, rules),
            // A question that the hall has opened with comes first.
            Request::Party if self.cover.is_none() => {
                _ = self.act_or_refuse(party::PartyAction::Show.into(), cx)
            }
            _ => {}
        }
    }

    fn smallest(&self) -> Size {
        ZOOMED
    }

    fn next_tick(&self, cx: &Context) -> Option<Instant> {
        if self.is_speaking() {
            return Some(cx.now + LISTEN_AGAIN);
        }
        let next_change = board::next_change(self.scene(cx)).filter(|_| self.page == Page::Board);
        let times = [
            next_change.map(|wait| cx.now + wait),
            self.flourish.next_frame(cx.now, &cx.theme),
            self.caller.next_tick(cx.now),
            Some(self.claim_came_at + TO_NOTICE)
                .filter(|&noticed| noticed > cx.now && self.caller.party().is_some()),
            self.caller.hall().save_error().map(|_| cx.now + SAVE_AGAIN),
        ];
        times.into_iter().flatten().min()
    }

    fn tick(&mut self, cx: &Context) -> bool {
        self.save();
        if let Some(speaker) = &mut self.speaker
            && let Err(failure) = speaker.go_on(cx.now)
        {
            self.speaker = None;
            self.notice = Notice::refused(failure);
        }
        self.caller.receive(cx.now);
        while let Some(played) = self.caller.step(cx.now, self.is_speaking()) {
            // Clear the last notice, which would otherwise cover the prizes until a key is pressed.
            if matches!(self.notice, Notice::Done(_)) {
                self.notice = Notice::None;
            }
            if let Err(cause) = self.announce(played, cx) {
                self.notice = Notice::refused(cause);
            }
            self.follow_game(cx);
        }
        self.bring_up_claims(cx);
        self.store_settings();
        self.caller.publish(&self.settings, cx.now);
        true
    }

    /// The phones are drawn after the host's own frame, so that 200 of them do not slow a key.
    fn sync(&mut self, cx: &Context) {
        self.caller.publish(&self.settings, cx.now);
        self.caller.sync();
    }

    fn pause(&mut self, _: &Context) {
        self.caller.pause();
    }

    fn save(&mut self) {
        self.caller.save();
    }

    fn unsaved(&self) -> Option<&'static str> {
        self.caller
            .hall()
            .has_unsaved_play()
            .then_some("What the hall could not save")
    }

    fn close(&mut self, cx: &Context) -> String {
        // This ends the voice, and takes any claim off the room's screen.
        (self.speaker, self.cover) = (None, None);
        self.sync(cx);
        let address = self
            .caller
            .party()
            .map(|party| party.port.listener().address());
        let parting = notices::parting(self.caller.hall(), address);
        self.caller.hang_up();
        self.store_settings();
        parting
    }
}

impl HallView {
    pub fn new(
        start: HallStart,
        store: Option<SettingsStore>,
        network: Network,
        cx: &Context,
    ) -> Self {
        let HallStart {
            opened:
                Opened {
                    hall,
                    notice,
                    proposed,
                },
            settings,
            calls_by_itself,
            speaker,
            offers_last_night,
            listener,
            game_flags,
            tickets_per_phone,
        } = start;
        let state = hall.state();
        let is_fresh = !state.has_begun();
        let night_offer = store
            .as_ref()
            .filter(|_| offers_last_night && proposed.is_none() && state.night().is_none())
            .and_then(|store| dialogs::offer_night(store.last_used()));
        let stored = store.map(|store| {
            // The room's screen stays with a night that is on offer, until this hall is played in.
            if night_offer.is_none() {
                store.note_in_use(&hall);
            }
            let found = store.read(hall.path());
            (store, found)
        });
        let mut view = Self {
            speaker,
            stored,
            network,
            page: Page::Board,
            tickets: TicketsPage::default(),
            cover: proposed
                .map(|next| dialogs::confirm_proposed(&hall, next))
                .or(night_offer)
                .map(Cover::dialog),
            notice: if notice.is_empty() {
                notices::arrived(state)
            } else {
                Notice::Done(notice)
            },
            flourish: Flourish::None,
            opened_at: cx.now,
            claim_came_at: cx.now,
            caller: Caller::new(hall, settings.pace(), calls_by_itself),
            settings,
        };
        if let Some(Err(cause)) = listener.map(|listener| view.invite(Some(listener), cx)) {
            view.notice = Notice::refused(cause);
        }
        view.caller.change_party(cx.now, |party, _| {
            party.tickets = tickets_per_phone.or(party.tickets);
            party.started_with = game_flags.unwrap_or_default();
        });
        if is_fresh {
            view.caller.start_by_itself(cx.now);
        }
        view.tell_of_waiting();
        view.bring_up_claims(cx);
        view.store_settings();
        view
    }

    /// Writes the settings if they have changed, for the room's screen and for a restart. If that
    /// fails, the next call tries again.
    fn store_settings(&mut self) {
        self.settings.pace_ms = self
            .caller
            .timer()
            .chosen_pace()
            .map(|pace| pace.milliseconds);
        self.settings.claim = match &self.cover {
            Some(Cover::Claim(claim)) => claim.shown(self.caller.game()),
            _ => None,
        };
        self.settings.checking = match &self.cover {
            Some(Cover::ReadBack(read_back)) => Some(read_back.numbers()),
            _ => None,
        };
        // Until a game begins the room has nothing better to show.
        let is_gathering = !self.caller.state().has_begun();
        self.settings.inviting = self.caller.party().is_some_and(|invitation| {
            !invitation.party().is_door_closed && (is_gathering || self.page == Page::Invitation)
        });
        if let Some((store, stored)) = &mut self.stored
            && *stored != self.settings
            && store.write(self.caller.hall().path(), &self.settings)
        {
            stored.clone_from(&self.settings);
        }
    }

    fn is_speaking(&self) -> bool {
        self.speaker.as_ref().is_some_and(Speaker::is_busy)
    }
}
