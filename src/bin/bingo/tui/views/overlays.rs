//! What can open over any view.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::tui::keys::{Keymap, Legend};
use crate::tui::view::{Context, Effect, Legends, Update, View};
use crate::tui::widgets::dialog;

/// Every key of the view beneath.
pub struct Help(Legends);

impl Help {
    pub const fn new(legends: Legends) -> Self {
        Self(legends)
    }
}

impl Update for Help {
    type Action = Effect;

    fn keymap(&self, _: &Context) -> Keymap<Effect> {
        let closing = [KeyCode::Esc, KeyCode::F(1), KeyCode::Char('?'), KeyCode::Enter, KeyCode::Char(' ')];
        Keymap::new().keys("Esc", closing.map(|code| (code, Effect::Back)), "close", "")
    }

    fn update(&mut self, effect: Effect, _: &Context) -> Option<Effect> {
        Some(effect)
    }
}

impl View for Help {
    fn render(&self, _: Rect, buf: &mut Buffer, cx: &Context) {
        let Legends { own, everywhere, .. } = &self.0;
        let keys = own.iter().chain(everywhere).map(|legend| legend.keys.chars().count()).max().unwrap_or(0);
        let line = |legend: &Legend| {
            Line::from(vec![
                Span::styled(format!("{:>keys$}  ", legend.keys), cx.theme.accent),
                legend.help.into(),
            ])
        };
        let lines: Vec<Line> =
            own.iter().map(line).chain([Line::default()]).chain(everywhere.iter().map(line)).collect();
        let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
        dialog::show("Help", width, lines, buf, cx);
    }
}

/// Whether to quit, though this would be lost.
pub struct QuitQuestion(pub &'static str);

impl Update for QuitQuestion {
    type Action = Effect;

    fn keymap(&self, _: &Context) -> Keymap<Effect> {
        dialog::answers(Effect::Quit, Effect::Back)
    }

    fn update(&mut self, effect: Effect, _: &Context) -> Option<Effect> {
        Some(effect)
    }
}

impl View for QuitQuestion {
    fn render(&self, _: Rect, buf: &mut Buffer, cx: &Context) {
        dialog::ask("Quit?", &format!("{} would be lost. Quit anyway?", self.0), buf, cx);
    }
}
