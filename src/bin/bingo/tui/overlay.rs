//! What every view has: the common keys, the help, and the question whether to quit.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Span, Text};
use ratatui::widgets::{Paragraph, Widget};

use super::context::Context;
use super::dialog::{Dialog, DialogAction};
use super::keys::{Key, Keymap, Legend, Mode};
use super::request::{Request, ViewName};
use super::spots::Spots;
use super::theme::Theme;
use super::widgets::popup::Popup;
use super::widgets::text::wrapped;

/// What the keys do that belong to no one view.
#[derive(Clone)]
pub enum Action {
    Request(Request),
    /// Ask whether to quit, since `q` may be the start of a name.
    AskToQuit,
    Help,
    /// Show the help from this line on.
    ScrollHelp(u16),
    CloseHelp,
    /// Answer the question whether to quit.
    Dialog(DialogAction),
}

/// The keys that work in every view, less those that a view has its `own` use for.
#[rustfmt::skip]
pub fn common_keys<A: Clone + 'static>(own: &Keymap<A>, cx: &Context) -> Keymap<Action> {
    const HELP: &str = "show this help";
    let mut keys = Keymap::new();
    if own.mode == Mode::Locked {
        return keys;
    }
    let is_free = |code: KeyCode| own.bound(Key::Plain(code)).is_none();
    if is_free(KeyCode::Esc) {
        keys = keys.key("Esc", Action::Request(Request::Show(ViewName::Home)), "menu", "go to the home screen; nothing is lost");
    }
    let f1 = (KeyCode::F(1), Action::Help);
    if own.mode != Mode::Keys {
        return keys.keys("F1", [f1], "help", HELP);
    }
    if is_free(KeyCode::F(1)) {
        keys = keys.keys("?", [(KeyCode::Char('?'), Action::Help), f1], "help", HELP);
    }
    let help = if cx.can_suspend {
        "quit; Ctrl-C quits at once, and Ctrl-Z suspends"
    } else {
        "quit; Ctrl-C quits at once"
    };
    let quit = if own.is_wary && !cx.is_click { Action::AskToQuit } else { Action::Request(Request::Quit) };
    keys.key("q", quit, "quit", help)
        .when(cx.has_mouse, |keys| keys.keys("Mouse", [], "", "click a hint to press it; hold Shift to select text"))
}

/// `unsaved` is what quitting would lose, as the subject of a sentence.
pub fn quit_question(unsaved: Option<&str>) -> Dialog<()> {
    match unsaved {
        Some(unsaved) => Dialog::question(
            "Quit?",
            format!("{unsaved} would be lost. Quit anyway?"),
            (),
        ),
        None => Dialog::offer("Quit?", "The game is saved. Close the hall?", ()),
    }
}

/// What can open over any view.
pub enum Overlay {
    Help(Help),
    ConfirmQuit(Dialog<()>),
}

/// Every key of the view beneath, under that view's primer.
pub struct Help {
    primer: Text<'static>,
    own: Vec<Legend>,
    common: Vec<Legend>,
    /// The first line shown, if not all fit.
    pub top: u16,
}

impl Overlay {
    pub fn help<A: Clone + 'static>(primer: Text<'static>, keys: Keymap<A>, cx: &Context) -> Self {
        Self::Help(Help {
            primer,
            common: common_keys(&keys, cx).legends,
            own: keys.legends,
            top: 0,
        })
    }

    pub fn keymap(&self, cx: &Context) -> Keymap<Action> {
        use KeyCode::{Char, Down, Enter, Esc, F, PageDown, PageUp, Up};
        match self {
            Self::Help(help) => {
                let closing =
                    [Esc, F(1), Char('?'), Enter, Char(' ')].map(|code| (code, Action::CloseHelp));
                // The heading, the hints and the box take four rows.
                let hidden = (help.text(cx.size.width, &cx.theme).height() as u16)
                    .saturating_sub(cx.size.height.saturating_sub(4));
                let top = hidden.min(help.top);
                let scrolls = [
                    (Up, top.saturating_sub(1)),
                    (Down, top + 1),
                    (PageUp, 0),
                    (PageDown, hidden),
                ]
                .map(|(key, line)| (key, Action::ScrollHelp(line)));
                Keymap::new()
                    .when(hidden > 0, |keys| {
                        keys.keys("↑↓", scrolls, "more", "").with_hjkl()
                    })
                    .on_wheel(
                        Action::ScrollHelp(top.saturating_sub(1)),
                        Action::ScrollHelp(top + 1),
                    )
                    .keys("Esc", closing, "close", "")
            }
            Self::ConfirmQuit(question) => question.keymap().map(Action::Dialog),
        }
    }

    pub fn render(&self, area: Rect, buf: &mut Buffer, theme: &Theme) -> Spots {
        match self {
            Self::Help(help) => {
                let text = help.text(area.width, theme);
                let popup = Popup::new(
                    "Help",
                    Size::new(text.width() as u16, text.height() as u16),
                    theme,
                );
                let inner = popup.inner(area);
                let top = (text.height() as u16)
                    .saturating_sub(inner.height)
                    .min(help.top);
                popup.render(area, buf);
                Paragraph::new(text).scroll((top, 0)).render(inner, buf);
                Spots::new()
            }
            Self::ConfirmQuit(question) => question.render(area, buf, theme),
        }
    }
}

impl Help {
    /// The primer, and then each key beside its help, for a screen this `wide`.
    fn text(&self, wide: u16, theme: &Theme) -> Text<'static> {
        let Self { own, common, .. } = self;
        let widths = own
            .iter()
            .chain(common)
            .map(|legend| Span::raw(legend.keys).width());
        let width = widths.max().unwrap_or(0);
        let lines_of = |legend: &Legend| {
            let mut lines = wrapped(
                legend.help,
                wide.saturating_sub(width as u16 + 8),
                Style::new(),
            );
            for (index, line) in lines.iter_mut().enumerate() {
                let keys = if index == 0 { legend.keys } else { "" };
                line.spans
                    .insert(0, Span::styled(format!("{keys:>width$}  "), theme.accent));
            }
            lines
        };
        let mut text = self.primer.clone();
        text.extend(own.iter().flat_map(lines_of));
        text.push_line("");
        text.extend(common.iter().flat_map(lines_of));
        text
    }
}
