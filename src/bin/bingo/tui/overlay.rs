//! What every view has: the common keys, the help, and the question whether to quit.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{Row, Table, Widget};

use super::context::Context;
use super::keys::{Key, Keymap, Legend, Mode};
use super::request::{Request, View};
use super::theme::Theme;
use super::widgets::dialog::{self, Dialog, Message};

/// The keys that work in every view, less those that a view has its `own` use for.
pub fn common_keys<A: Clone + 'static>(own: &Keymap<A>, cx: &Context) -> Keymap<Request> {
    const HELP: &str = "show this help";
    let mut keys = Keymap::new();
    if own.mode == Mode::Locked {
        return keys;
    }
    let is_free = |code: KeyCode| own.bound(Key::Plain(code)).is_none();
    if is_free(KeyCode::Esc) {
        keys = keys.key(
            "Esc",
            Request::Show(View::Home),
            "menu",
            "go to the home screen; nothing is lost",
        );
    }
    let f1 = (KeyCode::F(1), Request::Help);
    if own.mode == Mode::Text {
        return keys.keys("F1", [f1], "help", HELP);
    }
    if is_free(KeyCode::F(1)) {
        keys = keys.keys("?", [(KeyCode::Char('?'), Request::Help), f1], "help", HELP);
    }
    let help = if cx.can_suspend {
        "quit; Ctrl-C quits at once, and Ctrl-Z suspends"
    } else {
        "quit; Ctrl-C quits at once"
    };
    keys.key("q", Request::Quit, "quit", help)
}

/// What can open over any view.
pub enum Overlay {
    /// Every key of the view beneath.
    Help {
        own: Vec<Legend>,
        common: Vec<Legend>,
    },
    /// Whether to quit, though this would be lost.
    ConfirmQuit(&'static str),
}

impl Overlay {
    pub fn help<A: Clone + 'static>(keys: Keymap<A>, cx: &Context) -> Self {
        Self::Help {
            common: common_keys(&keys, cx).legends,
            own: keys.legends,
        }
    }

    pub fn keymap(&self) -> Keymap<Request> {
        use KeyCode::{Char, Enter, Esc, F};
        match self {
            Self::Help { .. } => {
                let closing = [Esc, F(1), Char('?'), Enter, Char(' ')]
                    .map(|code| (code, Request::CloseOverlay));
                Keymap::new().keys("Esc", closing, "close", "")
            }
            Self::ConfirmQuit(_) => dialog::yes_or_no(Request::QuitNow, Request::CloseOverlay),
        }
    }

    pub fn render(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        match self {
            Self::Help { own, common } => render_help(own, common, area, buf, theme),
            Self::ConfirmQuit(work) => {
                Message::question(
                    "Quit?",
                    &format!("{work} would be lost. Quit anyway?"),
                    theme,
                )
                .render(area, buf);
            }
        }
    }
}

fn render_help(own: &[Legend], common: &[Legend], area: Rect, buf: &mut Buffer, theme: &Theme) {
    const GAP: u16 = 2;
    let widest = |text: fn(&Legend) -> &str| {
        own.iter()
            .chain(common)
            .map(|legend| Line::from(text(legend)).width() as u16)
            .max()
            .unwrap_or(0)
    };
    let widths = [widest(|legend| legend.keys), widest(|legend| legend.help)];
    let row = |legend: &Legend| {
        Row::new([
            Line::styled(legend.keys, theme.accent).right_aligned(),
            legend.help.into(),
        ])
    };
    let rows: Vec<Row> = own
        .iter()
        .map(row)
        .chain([Row::default().height(1)])
        .chain(common.iter().map(row))
        .collect();
    let dialog = Dialog::new(
        "Help",
        Size::new(widths[0] + GAP + widths[1], rows.len() as u16),
        theme,
    );
    dialog.render(area, buf);
    Table::new(rows, widths)
        .column_spacing(GAP)
        .render(dialog.inner(area), buf);
}
