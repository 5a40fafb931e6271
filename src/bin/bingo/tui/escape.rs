//! Tells the Esc key from the first byte of an arrow, a click or a paste.
//!
//! A slow link can cut a sequence after that byte, and crossterm then reads an Esc and some
//! letters. So an Esc waits a moment for what follows it, as it does in an editor.

use std::mem;
use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

/// Long enough for the rest of a sequence, and too short for a person to notice.
const AFTER_ESC: Duration = Duration::from_millis(50);
/// crossterm drops the mark that ends a paste whose start it missed, so a pause this long ends it.
const AFTER_PASTE: Duration = Duration::from_millis(200);
/// No terminal sends a longer sequence.
const LONGEST_SEQUENCE: usize = 32;

#[derive(Default)]
pub enum Escape {
    #[default]
    None,
    /// An Esc has come, and nothing since.
    Alone,
    /// What has followed the Esc so far, from its `[` or `O` on.
    Sequence(String),
    Paste(String),
}

impl Escape {
    /// How long to wait for more events before calling [`Escape::finish`].
    pub const fn patience(&self) -> Option<Duration> {
        match self {
            Self::Alone => Some(AFTER_ESC),
            Self::Paste(_) => Some(AFTER_PASTE),
            Self::None | Self::Sequence(_) => None,
        }
    }

    /// Gives what was held back, since no more of it is coming.
    pub fn finish(&mut self) -> Option<Event> {
        match mem::take(self) {
            Self::Alone => Some(Event::Key(KeyCode::Esc.into())),
            Self::Paste(text) => Some(Event::Paste(text)),
            Self::None | Self::Sequence(_) => None,
        }
    }

    /// The events of a `bunch`, with each sequence that was cut made whole again.
    pub fn mend(&mut self, bunch: Vec<Event>) -> Vec<Event> {
        let mut mended = Vec::new();
        for (index, event) in bunch.into_iter().enumerate() {
            match (&mut *self, typed(&event)) {
                (Self::Alone, Some(c @ ('[' | 'O'))) => {
                    // An Esc and a whole sequence in one bunch are how a Mac sends Option and an arrow.
                    let alt = if index > 0 { "\x1b" } else { "" };
                    *self = Self::Sequence(format!("{alt}{c}"));
                }
                (Self::Sequence(sequence), Some(c)) if sequence.len() < LONGEST_SEQUENCE => {
                    sequence.push(c);
                    if sequence == "[200~" {
                        *self = Self::Paste(String::new());
                    } else if ('@'..='~').contains(&c) && sequence != "[[" {
                        mended.extend(meaning(sequence));
                        *self = Self::None;
                    }
                }
                (Self::Paste(text), Some(c)) => text.push(c),
                _ => {
                    mended.extend(self.finish());
                    if event == Event::Key(KeyCode::Esc.into()) {
                        *self = Self::Alone;
                    } else {
                        mended.push(event);
                    }
                }
            }
        }
        mended
    }
}

/// The character that crossterm has read as this `event`.
fn typed(event: &Event) -> Option<char> {
    let key = event.as_key_press_event()?;
    match (key.code, key.modifiers - KeyModifiers::SHIFT) {
        (KeyCode::Char(c), KeyModifiers::NONE) => Some(c),
        (KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
        (KeyCode::Enter, _) => Some('\r'),
        (KeyCode::Tab, _) => Some('\t'),
        _ => None,
    }
}

/// What a `sequence` stands for, if it is one that a game is played with. Any other is dropped.
fn meaning(sequence: &str) -> Option<Event> {
    if sequence.starts_with('\x1b') {
        return Some(Event::Key(KeyEvent::new(KeyCode::Null, KeyModifiers::ALT)));
    }
    let code = match sequence {
        "[A" | "OA" => KeyCode::Up,
        "[B" | "OB" => KeyCode::Down,
        "[C" | "OC" => KeyCode::Right,
        "[D" | "OD" => KeyCode::Left,
        _ => return mouse(sequence).map(Event::Mouse),
    };
    Some(Event::Key(code.into()))
}

/// Reads `[<0;12;5M`, which is the left button going down in column 12 of row 5.
fn mouse(sequence: &str) -> Option<MouseEvent> {
    let numbers = sequence.strip_prefix("[<")?.strip_suffix('M')?.split(';');
    let mut numbers = numbers.map(|number| number.parse::<u16>().ok());
    let kind = match numbers.next()?? {
        0 => MouseEventKind::Down(MouseButton::Left),
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    Some(MouseEvent {
        kind,
        column: numbers.next()??.checked_sub(1)?,
        row: numbers.next()??.checked_sub(1)?,
        modifiers: KeyModifiers::NONE,
    })
}
