//! The room's screen: what the host's board shows, and a claim as it is checked.
//! The screen follows a hall in another terminal by reading its files, and writes nothing.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Margin, Rect, Size};
use ratatui::widgets::Widget;

use super::board;
use super::board::between_games;
use super::board::scene::Scene;
use super::claims::{claim, read_back};
use super::party::invitation::InvitationPage;
use crate::hall::night::Stage;
use crate::hall::record;
use crate::hall::settings::{CallerSettings, SettingsStore};
use crate::hall::state::HallState;
use crate::party;
use crate::store::journal;
use crate::text::{printable, shown};
use crate::tui::context::Context;
use crate::tui::keys::Keymap;
use crate::tui::request::Request;
use crate::tui::spots::Spots;
use crate::tui::view::{View, ZOOMED};
use crate::tui::widgets::bars::Heading;
use crate::tui::widgets::flourish::Flourish;
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::text::{Centred, wrapped};

const LOOK_AGAIN: Duration = Duration::from_millis(50);

/// Which hall to follow.
pub struct WatchStart {
    /// The path of the hall's record. If it is `None`, the screen follows whichever hall was used last.
    pub record: Option<PathBuf>,
    /// What to show until there is a record.
    pub expected: Option<HallState>,
}

pub struct RoomView {
    record: Option<PathBuf>,
    store: Option<SettingsStore>,
    /// The record's bytes as they were last read, or why they could not be.
    seen: Result<Vec<u8>, String>,
    /// What the screen shows. It is `None` until there is a record or a programme to read.
    state: Option<HallState>,
    settings: CallerSettings,
    /// A party's link, while the host wants it shown.
    link: Option<String>,
    /// Why the record cannot be read just now. What was last read stays on the screen.
    trouble: Option<String>,
    flourish: Flourish,
    opened_at: Instant,
    /// When the screen will look different, even if the hall does nothing.
    next_frame: Option<Instant>,
}

impl View for RoomView {
    type Action = ();

    fn keymap(&self, _: &Context) -> Keymap<()> {
        // Esc is made to do nothing here, so that a stray press cannot send the room's screen to the menu.
        Keymap::new().unlisted([(KeyCode::Esc, ())])
    }

    fn update(&mut self, (): (), _: &Context) -> Option<Request> {
        None
    }

    fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) -> Spots {
        let area = body.inner(Margin::new(1, 0));
        let Some(scene) = self.scene(cx) else {
            let words = self.trouble.as_deref().unwrap_or(
                "Waiting for the hall to open. This screen then follows it, and q closes it.",
            );
            let [title, under] =
                area.layout(&Layout::vertical([area.height / 2, 4]).flex(Flex::Center));
            Headline::new("Bingo", cx.theme.accent).render(title, buf);
            Centred::new(wrapped(words, area.width, cx.theme.strong)).render(under, buf);
            return Spots::new();
        };
        let night = scene.state.night();
        let status = self.trouble.clone().unwrap_or_else(|| scene.status(""));
        Heading::new(scene.title(), status, &cx.theme).render(top, buf);

        let mut ball = Rect::ZERO;
        let holders = scene.game().phone_books().iter();
        let invitation = InvitationPage {
            link: self.link.clone(),
            is_door_closed: false,
            guests: holders.map(|holder| (&*holder.name, true)).collect(),
            advice: String::new(),
            theme: &cx.theme,
        };
        match (scene.room().check(), night) {
            (Some(check), _) => claim::render_for_room(&check, scene.game(), area, buf, &cx.theme),
            (None, _) if invitation.has_code(area) => invitation.render(area, buf),
            (None, Some(night)) if night.stage() == Stage::Welcome => {
                between_games::render(scene, night, area, buf)
            }
            (None, _) => ball = board::render(scene, area, buf),
        }
        if let Some(numbers) = &self.settings.checking {
            read_back::render_for_room(numbers, scene.game(), body, buf, &cx.theme);
        }
        self.flourish.at(cx.now, ball, &cx.theme).render(body, buf);
        Spots::new()
    }

    fn smallest(&self) -> Size {
        ZOOMED
    }

    fn next_tick(&self, cx: &Context) -> Option<Instant> {
        self.next_frame
            .into_iter()
            .chain([cx.now + LOOK_AGAIN])
            .min()
    }

    /// Reads the hall's files.
    fn tick(&mut self, cx: &Context) -> bool {
        let Some(path) = self
            .record
            .clone()
            .or_else(|| Some(self.store.as_ref()?.last_used().record))
        else {
            return false;
        };
        let settings = self
            .store
            .as_ref()
            .map(|store| store.read(&path))
            .unwrap_or_default();
        let found = journal::peek(&path).map_err(|cause| printable(&format!("{cause:#}")));
        let store = self.store.as_ref().filter(|_| settings.inviting);
        let link = store.and_then(|store| party::file::read(&store.party_file(&path)).ok()??.link);
        let is_due = self.next_frame.is_some_and(|frame| frame <= cx.now);
        if found == self.seen && settings == self.settings && link == self.link && !is_due {
            return false;
        }
        if found != self.seen {
            let read =
                |bytes: Vec<u8>| record::read(&bytes).map_err(|cause| cause.within(shown(&path)).0);
            let saved = found.clone().and_then(read);
            self.trouble = saved.as_ref().err().cloned();
            // A new file is empty for a moment.
            if let Some((state, _)) = saved.ok().and_then(|saved| saved.state) {
                self.show(state, cx);
            }
        }
        (self.seen, self.settings, self.link) = (found, settings, link);
        let next_change = self
            .scene(cx)
            .and_then(board::next_change)
            .map(|wait| cx.now + wait);
        self.next_frame = self.flourish.next_frame(cx.now, &cx.theme).or(next_change);
        true
    }
}

impl RoomView {
    pub fn new(
        WatchStart { record, expected }: WatchStart,
        store: Option<SettingsStore>,
        cx: &Context,
    ) -> Self {
        let mut view = Self {
            record,
            store,
            seen: Ok(Vec::new()),
            state: expected,
            settings: CallerSettings::default(),
            link: None,
            trouble: None,
            flourish: Flourish::None,
            opened_at: cx.now,
            next_frame: None,
        };
        view.tick(cx);
        view
    }

    /// Takes up the hall's new `state`, with sparks for a ball and confetti for an award.
    fn show(&mut self, state: HallState, cx: &Context) {
        let progress =
            |state: &HallState| (state.game().calls().len(), state.game().awards().len());
        let (calls, awards) = progress(&state);
        let is_corrected = !state.game().just_corrected().0.is_empty();
        match self.state.as_ref().map(progress) {
            Some((before, given)) if calls == before && awards > given => {
                self.flourish = Flourish::Confetti(cx.now)
            }
            Some((before, _)) if calls == before + 1 && !is_corrected => {
                self.flourish = Flourish::Sparks(cx.now)
            }
            _ => {}
        }
        self.state = Some(state);
    }

    fn scene<'a>(&'a self, cx: &'a Context) -> Option<Scene<'a>> {
        Some(Scene {
            state: self.state.as_ref()?,
            settings: &self.settings,
            open_for: cx.now.saturating_duration_since(self.opened_at),
            theme: &cx.theme,
        })
    }
}
