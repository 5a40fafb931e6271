//! Turns the terminal's events into the app's inputs.
//!
//! A slow link, Windows and barcode scanners all send keys in bunches. Keys do the same in a
//! bunch as they do alone, so none but Esc is held back to see what follows it.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Size};

use super::escape::Escape;
use super::keys::Key;

/// A longer bunch is cut here, so that endless input cannot keep the screen from answering.
const LONGEST_BUNCH: usize = 1 << 16;
const ENTER: Key = Key::Plain(KeyCode::Enter);
const LINE_FEED: Key = Key::Ctrl('j');

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// One key, or several that came together.
    Keys(Vec<Key>),
    /// Text that the terminal itself has marked as pasted.
    Paste(String),
    Click(Position),
    /// The wheel has turned a notch: 1 is down, and -1 up.
    Wheel(isize),
    Resize(Size),
}

pub struct Keyboard {
    escape: Escape,
    last_key: Option<Key>,
    /// The keys that have been pressed and not released. Only Windows reports a release.
    down: Vec<KeyCode>,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self {
            escape: Escape::None,
            last_key: None,
            // The key that started the program may not be up yet.
            down: vec![KeyCode::Enter],
        }
    }
}

impl Keyboard {
    /// Waits for the terminal, and gives the inputs that came together. There may be none.
    pub fn read(&mut self) -> io::Result<Vec<Input>> {
        let events = match self.escape.patience() {
            Some(patience) if !event::poll(patience)? => Vec::from_iter(self.escape.finish()),
            _ => self.escape.mend(read_bunch()?),
        };
        Ok(self.translate(events))
    }

    /// The inputs for `events` that came together.
    fn translate(&mut self, events: Vec<Event>) -> Vec<Input> {
        let mut inputs = Vec::new();
        for event in events {
            match event {
                Event::Key(event) => {
                    let key = self.pressed(event).and_then(|key| self.key(key));
                    match (key, inputs.last_mut()) {
                        (Some(key), Some(Input::Keys(bunch))) => bunch.push(key),
                        (key, _) => inputs.extend(key.map(|key| Input::Keys(vec![key]))),
                    }
                }
                Event::Paste(text) => inputs.push(Input::Paste(text)),
                // Windows reports every movement of the mouse. Dropping those here saves a frame for each.
                Event::Mouse(mouse) => inputs.extend(match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => {
                        Some(Input::Click(Position::new(mouse.column, mouse.row)))
                    }
                    MouseEventKind::ScrollDown => Some(Input::Wheel(1)),
                    MouseEventKind::ScrollUp => Some(Input::Wheel(-1)),
                    _ => None,
                }),
                Event::Resize(width, height) => {
                    inputs.push(Input::Resize(Size::new(width, height)))
                }
                _ => {}
            }
        }
        inputs
    }

    /// A key counts when it goes down. But an Alt code, or a pasted character that the keyboard
    /// lacks, comes as a release alone. So does a shortcut that Windows Terminal has taken for
    /// itself, such as Ctrl+V, which must type nothing.
    fn pressed(&mut self, event: KeyEvent) -> Option<Key> {
        /// A dead key types nothing as it goes down, but may be released with its accent.
        const ACCENTS: &str = "¨´¸ˇ˘˙˚˛˝¯΄";
        let place = self.down.iter().position(|&code| code == event.code);
        if !event.is_release() {
            self.down.extend(place.is_none().then_some(event.code));
            return Some(event.into());
        }
        if self.down.is_empty() {
            let is_typed = |c: char| !c.is_ascii() && !ACCENTS.contains(c);
            let typed = event.code.as_char().filter(|&c| is_typed(c))?;
            let is_shortcut = event.modifiers.contains(KeyModifiers::CONTROL);
            return (!is_shortcut).then_some(Key::Plain(KeyCode::Char(typed)));
        }
        // If Shift was let go first, a key comes up as another character than it went down as.
        self.down.remove(place.unwrap_or(0));
        None
    }

    /// A carriage return, a line feed, or the two together are one Enter.
    fn key(&mut self, key: Key) -> Option<Key> {
        match (self.last_key.replace(key), key) {
            (Some(ENTER), LINE_FEED) => None,
            (_, LINE_FEED) => Some(ENTER),
            _ => Some(key),
        }
    }
}

/// Waits for one of the terminal's events, and takes with it any that are already there.
fn read_bunch() -> io::Result<Vec<Event>> {
    // Given no time at all, crossterm would not even look.
    const A_GLANCE: Duration = Duration::from_micros(50);
    // A busy computer can put this thread off until the time is up, so a no is asked again.
    let is_more = || io::Result::Ok(event::poll(A_GLANCE)? || event::poll(A_GLANCE)?);
    let mut events = vec![event::read()?];
    while events.len() < LONGEST_BUNCH && is_more()? {
        events.push(event::read()?);
    }
    Ok(events)
}

/// What the `keys` type, if that is all they do.
pub fn text_of(keys: &[Key]) -> Option<String> {
    let typed = |&key: &Key| match key {
        ENTER => Some('\n'),
        Key::Plain(KeyCode::Tab) => Some('\t'),
        _ => key.typed(),
    };
    keys.iter().map(typed).collect()
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEventKind;

    use super::*;

    /// The text of each bunch, when each key is pressed and released as on Windows.
    fn translated(bunches: &[&str]) -> Vec<String> {
        let events = |c: char| {
            let press = match c {
                '\r' => KeyCode::Enter.into(),
                '\n' => KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL),
                '⏎' => KeyEvent::new(KeyCode::Enter, KeyModifiers::CONTROL),
                _ => KeyCode::Char(c).into(),
            };
            [
                press,
                KeyEvent {
                    kind: KeyEventKind::Release,
                    ..press
                },
            ]
            .map(Event::Key)
        };
        let mut translator = Keyboard::default();
        let inputs = bunches
            .iter()
            .flat_map(|bunch| translator.translate(bunch.chars().flat_map(events).collect()));
        let text = |input| match input {
            Input::Keys(keys) => text_of(&keys).unwrap(),
            other => panic!("{other:?}"),
        };
        inputs.map(text).collect()
    }

    #[test]
    fn cr_lf_is_one_enter_wherever_it_is_cut() {
        assert_eq!(translated(&["21 FREE\r\n22"]), ["21 FREE\n22"]);
        assert_eq!(translated(&["4\r", "\n", "5\r⏎"]), ["4\n", "5\n"]);
        assert_eq!(translated(&["\n\n", "\r\r"]), ["\n\n", "\n\n"]);
    }

    #[test]
    fn a_shortcut_that_the_terminal_has_taken_types_nothing() {
        let released = |c| {
            KeyEvent::new_with_kind(
                KeyCode::Char(c),
                KeyModifiers::CONTROL,
                KeyEventKind::Release,
            )
        };
        let events = ['l', 'v', '=', 'м'].map(|c| Event::Key(released(c)));
        assert_eq!(Keyboard::default().translate(events.into()), []);
    }

    #[test]
    fn an_alt_code_is_typed_and_no_other_release_is() {
        use KeyEventKind::{Press, Release};
        let events = [
            // The last letter of the command.
            ('l', Release),
            ('£', Release),
            // A 2 on a French keyboard, with Shift let go first.
            ('2', Press),
            ('é', Release),
            ('¨', Release),
            ('ë', Press),
            ('e', Release),
            // Ctrl+V, with Ctrl let go first.
            ('v', Release),
            ('€', Release),
        ];
        let events = events.map(|(c, kind)| {
            Event::Key(KeyEvent::new_with_kind(
                KeyCode::Char(c),
                KeyModifiers::NONE,
                kind,
            ))
        });
        let typed = "£2ë€".chars().map(|c| Key::Plain(KeyCode::Char(c)));
        assert_eq!(
            Keyboard::default().translate(events.into()),
            [Input::Keys(typed.collect())]
        );
    }
}
