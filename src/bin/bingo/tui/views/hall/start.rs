//! How the hall's view is opened, and what shows if it cannot be.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::HallView;
use crate::hall::flags::HallFlags;
use crate::hall::settings::{CallerSettings, HallFiles, SettingsStore};
use crate::hall::speaker::Speaker;
use crate::hall::{self, Opened};
use crate::net::Network;
use crate::net::listener::Listener;
use crate::text::{capitalised, printable};
use crate::tui::context::Context;
use crate::tui::keys::Keymap;
use crate::tui::request::{Request, ViewName};
use crate::tui::spots::Spots;
use crate::tui::view::{AnyView, View, ZOOMED};
use crate::tui::widgets::bars::Heading;
use crate::tui::widgets::popup::{Message, WIDEST, text_width};
use crate::tui::widgets::text::wrapped;

/// A hall as the command line has opened it.
pub struct HallStart {
    pub opened: Opened,
    pub settings: CallerSettings,
    /// Whether a game that has not begun starts calling by itself.
    pub calls_by_itself: bool,
    pub speaker: Option<Speaker>,
    /// Whether nothing in particular was asked for, so that a night which was left unfinished may be meant.
    pub offers_last_night: bool,
    /// The port that `--invite` has opened for phones.
    pub listener: Option<Listener>,
    /// The game's flags, if the command invites.
    pub game_flags: Option<String>,
    pub tickets_per_phone: Option<u8>,
}

impl HallStart {
    /// The hall that `bingo hall` opens with no flags.
    pub fn usual() -> anyhow::Result<Self> {
        let opened = hall::open(hall::save_path(None, None)?, &HallFlags::default())?;
        Ok(Self {
            offers_last_night: true,
            ..opened.into()
        })
    }

    /// The night in these `files`, with the pace, the voice and the nicknames that it had.
    pub fn night(files: HallFiles, store: &SettingsStore) -> anyhow::Result<Self> {
        let settings = store.read(&files.record);
        let speaker = settings
            .say
            .as_deref()
            .map(|say| Speaker::new(say.as_ref()))
            .transpose()?;
        let flags = HallFlags {
            night: files.programme,
            ..HallFlags::default()
        };
        Ok(Self {
            settings,
            speaker,
            ..hall::open(files.record, &flags)?.into()
        })
    }
}

impl From<Opened> for HallStart {
    fn from(opened: Opened) -> Self {
        Self {
            opened,
            settings: CallerSettings::default(),
            calls_by_itself: false,
            speaker: None,
            offers_last_night: false,
            listener: None,
            game_flags: None,
            tickets_per_phone: None,
        }
    }
}

/// Stands in for a hall that is not open, and says why it could not be opened. The saved game is
/// neither read nor locked until someone goes into the hall.
pub struct ClosedHall {
    cause: String,
    store: Option<SettingsStore>,
    network: Network,
}

impl ClosedHall {
    pub const fn new(store: Option<SettingsStore>, network: Network) -> Self {
        Self {
            cause: String::new(),
            store,
            network,
        }
    }
}

impl View for ClosedHall {
    type Action = Request;

    #[rustfmt::skip]
    fn keymap(&self, _: &Context) -> Keymap<Request> {
        let retry = Request::Show(ViewName::Hall);
        Keymap::new().key("Enter", retry, "try again", "try to open the saved game again")
    }

    fn update(&mut self, request: Request, _: &Context) -> Option<Request> {
        Some(request)
    }

    fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) -> Spots {
        let width = text_width(WIDEST, body);
        let cause = wrapped(&self.cause, width, Style::new());
        Heading::new("Hall", "", &cx.theme).render(top, buf);
        Message::new("The hall cannot open", width, cause, &cx.theme).render(body, buf);
        Spots::new()
    }

    fn successor(&mut self, cx: &Context) -> Option<Box<dyn AnyView>> {
        match HallStart::usual() {
            Ok(start) => Some(Box::new(HallView::new(
                start,
                self.store.take(),
                self.network.clone(),
                cx,
            ))),
            Err(cause) => {
                self.cause = printable(&capitalised(format!("{cause:#}")));
                None
            }
        }
    }

    fn smallest(&self) -> Size {
        ZOOMED
    }
}
