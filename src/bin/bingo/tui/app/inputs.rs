//! How a key, a paste or a click becomes an action of the view that shows.

use crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::{Action, App, Flow};
use crate::tui::input::text_of;
use crate::tui::keys::{Key, Mode};
use crate::tui::overlay;
use crate::tui::request::{Request, ViewName};
use crate::tui::spots::Spot;
use crate::tui::view::ZOOMED;

impl App {
    /// Takes the `keys` one by one. Of those that draw a ball, or are otherwise guarded, only
    /// the first counts, so that a stray paste can do little harm.
    pub(super) fn take_bunch(&mut self, keys: &[Key]) -> Flow {
        self.cx.last_key_at = self.cx.now;
        if let Some(text) = text_of(keys).filter(|text| (self.keymap().is_paste)(text)) {
            return self.paste(text);
        }
        let (mut has_had_one, mut flow) = (false, Flow::Go);
        for &key in keys {
            let key = if self.keymap().mode == Mode::Text {
                key
            } else {
                key.in_ascii()
            };
            match key {
                Key::Ctrl('c') => return Flow::Quit,
                Key::Ctrl('z') if self.cx.can_suspend => return Flow::Suspend,
                Key::Ctrl('z') => continue,
                Key::Ctrl('l') => {
                    flow = Flow::Repaint;
                    continue;
                }
                _ => {}
            }
            if let Some(earlier) = self.repeat_guard.settle(Some(key), self.cx.now) {
                self.press(earlier);
            }
            let own = self.keymap();
            let is_guarded = own.guarded.iter().any(|&code| key.is(code));
            let is_one_too_many = (is_guarded || own.takes_one_of_a_bunch)
                && std::mem::replace(&mut has_had_one, true);
            if !is_one_too_many
                && self.repeat_guard.press(key, is_guarded, self.cx.now)
                && self.press(key) == Flow::Quit
            {
                return Flow::Quit;
            }
        }
        flow
    }

    pub(super) fn press(&mut self, key: Key) -> Flow {
        let own = self.keymap();
        if !self.fits() {
            return self.press_unseen(key);
        }
        let letters = std::mem::take(&mut self.letters);
        // The question whether to quit is the app's own, so the text goes to the view beneath it.
        let beneath = self.view().any_keymap(&self.cx);
        if let Some(c) = key.typed().filter(|_| beneath.is_wary && !self.cx.is_click) {
            let word = own.mode.gives_way(&letters, c);
            if let Some(action) = word.and_then(|word| beneath.typed(word)) {
                self.overlay = None;
                return self.update(Action::View(action));
            }
            match own.mode {
                Mode::Keys if c.is_lowercase() => self.letters = c.into(),
                Mode::Question if c.is_lowercase() => self.letters = format!("{letters}{c}"),
                _ => {}
            }
        }
        let common = overlay::common_keys(&own, &self.cx).map(Action::Common);
        let as_a_key = own.bound(key).or_else(|| common.bound(key));
        let action = match key.typed().filter(|_| own.takes_typing()) {
            Some(c) if as_a_key.is_none() || c.is_uppercase() => {
                self.letters.clear();
                own.typed(c.into())
            }
            _ => as_a_key.or_else(|| own.unbound(key)),
        };
        action.map_or(Flow::Go, |action| self.update(action))
    }

    /// Handles a key while the window is too small: Esc goes home, and `q` quits if that loses nothing.
    fn press_unseen(&mut self, key: Key) -> Flow {
        if key.is(KeyCode::Esc) && self.is_at_least(ZOOMED) {
            self.overlay = None;
            self.follow(Request::Show(ViewName::Home));
        }
        let quits = key.is(KeyCode::Char('q')) && self.unsaved().is_none();
        if quits { Flow::Quit } else { Flow::Go }
    }

    pub(super) fn paste(&mut self, text: String) -> Flow {
        // If the paste has an Enter of its own, one that a hand adds to it is a double tap.
        if text.ends_with(['\r', '\n']) {
            self.repeat_guard
                .press(Key::Plain(KeyCode::Enter), false, self.cx.now);
        }
        self.update_if_seen(self.keymap().pasted(text))
    }

    pub(super) fn click(&mut self, place: Position) -> Flow {
        let spot = self.spot_at(place);
        self.cx.is_click = true;
        let flow = match (self.repeat_guard.click(place, spot, self.cx.now), spot) {
            (true, Some(Spot::Key(code))) => self.take_bunch(&[Key::Plain(code)]),
            (true, Some(spot)) => self.update_if_seen(self.keymap().clicked(spot)),
            _ => Flow::Rest,
        };
        self.cx.is_click = false;
        flow
    }

    pub(super) fn update_if_seen(&mut self, action: Option<Action>) -> Flow {
        self.letters.clear();
        match action {
            Some(action) if self.fits() => self.update(action),
            _ => Flow::Rest,
        }
    }
}
