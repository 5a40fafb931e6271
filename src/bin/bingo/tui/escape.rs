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
/// crossterm drops the mark that ends a paste whose start it missed, and any byte of an old mouse
/// report that is not ASCII. So a pause this long ends either.
const AFTER_LOSS: Duration = Duration::from_millis(200);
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
    /// The bytes that have followed `[M`. A mouse report of the old kind has three.
    OldMouse(Vec<char>),
    Paste(String),
}

impl Escape {
    /// How long to wait for more events before calling [`Escape::finish`].
    pub const fn patience(&self) -> Option<Duration> {
        match self {
            Self::Alone => Some(AFTER_ESC),
            Self::Paste(_) | Self::OldMouse(_) => Some(AFTER_LOSS),
            Self::None | Self::Sequence(_) => None,
        }
    }

    /// Gives what was held back, since no more of it is coming.
    pub fn finish(&mut self) -> Option<Event> {
        match mem::take(self) {
            Self::Alone => Some(Event::Key(KeyCode::Esc.into())),
            Self::Paste(text) => Some(Event::Paste(text)),
            Self::None | Self::Sequence(_) | Self::OldMouse(_) => None,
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
                    } else if sequence == "[M" {
                        *self = Self::OldMouse(Vec::new());
                    } else if ('@'..='~').contains(&c) && sequence != "[[" {
                        mended.extend(meaning(sequence));
                        *self = Self::None;
                    }
                }
                (Self::OldMouse(bytes), Some(c)) => {
                    bytes.push(c);
                    if let [button, column, row] = bytes[..] {
                        let numbers =
                            [button, column, row].map(|c| u8::try_from(c).ok()?.checked_sub(32));
                        mended.extend(mouse(
                            numbers.into_iter().map(|number| number.map(u16::from)),
                        ));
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
        (KeyCode::Backspace, _) => Some('\x7f'),
        _ => None,
    }
}

/// The key or the click that a `sequence` stands for. Any other sequence is dropped.
fn meaning(sequence: &str) -> Option<Event> {
    if sequence.starts_with('\x1b') {
        return Some(Event::Key(KeyEvent::new(KeyCode::Null, KeyModifiers::ALT)));
    }
    let (start, last) = sequence.split_at(sequence.len() - 1);
    let mut numbers = start
        .trim_start_matches(['[', 'O', '<'])
        .split(';')
        .map(|number| number.parse::<u16>().ok());
    if start.starts_with("[<") {
        return mouse(numbers).filter(|_| last == "M");
    }
    let code = match (last, numbers.next()?) {
        // The Linux console's F1 to F5.
        ("A" | "B" | "C" | "D" | "E", _) if start == "[[" => KeyCode::F(last.as_bytes()[0] - b'@'),
        ("A", _) => KeyCode::Up,
        ("B", _) => KeyCode::Down,
        ("C", _) => KeyCode::Right,
        ("D", _) => KeyCode::Left,
        ("H", _) | ("~", Some(1 | 7)) => KeyCode::Home,
        ("F", _) | ("~", Some(4 | 8)) => KeyCode::End,
        ("Z", _) => KeyCode::BackTab,
        ("P" | "Q" | "R" | "S", _) => KeyCode::F(last.as_bytes()[0] - b'O'),
        ("~", Some(2)) => KeyCode::Insert,
        ("~", Some(3)) => KeyCode::Delete,
        ("~", Some(5)) => KeyCode::PageUp,
        ("~", Some(6)) => KeyCode::PageDown,
        ("~", Some(number @ 11..=15)) => KeyCode::F(number as u8 - 10),
        ("~", Some(number @ 17..=21)) => KeyCode::F(number as u8 - 11),
        ("~", Some(number @ 23..=24)) => KeyCode::F(number as u8 - 12),
        _ => return None,
    };
    // A second number is one more than the bits of the keys that are held.
    let held = numbers.next().flatten().unwrap_or(1).saturating_sub(1);
    let modifiers = [
        (1, KeyModifiers::SHIFT),
        (2, KeyModifiers::ALT),
        (4, KeyModifiers::CONTROL),
    ]
    .into_iter()
    .filter_map(|(bit, modifier)| (held & bit != 0).then_some(modifier));
    Some(Event::Key(KeyEvent::new(code, modifiers.collect())))
}

/// Reads a button, a column and a row. `0 12 5` is the left button going down in column 12 of row 5.
fn mouse(mut numbers: impl Iterator<Item = Option<u16>>) -> Option<Event> {
    let kind = match numbers.next()?? {
        0 => MouseEventKind::Down(MouseButton::Left),
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    Some(Event::Mouse(MouseEvent {
        kind,
        column: numbers.next()??.checked_sub(1)?,
        row: numbers.next()??.checked_sub(1)?,
        modifiers: KeyModifiers::NONE,
    }))
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    /// What crossterm makes of bytes that have lost their Esc.
    fn as_keys(text: &str) -> Vec<Event> {
        let code = |c| if c == '\x7f' { Backspace } else { Char(c) };
        text.chars().map(|c| Event::Key(code(c).into())).collect()
    }

    fn click(kind: MouseEventKind, column: u16, row: u16) -> Option<Event> {
        Some(Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }))
    }

    /// Each sequence without its Esc, and what xterm's and the Linux console's manuals say that it is.
    #[rustfmt::skip]
    fn sequences() -> Vec<(&'static str, Option<Event>)> {
        const LEFT: MouseEventKind = MouseEventKind::Down(MouseButton::Left);
        let keys = [
            ("[A", Up), ("[B", Down), ("[C", Right), ("[D", Left), ("OA", Up), ("OB", Down), ("OC", Right), ("OD", Left),
            ("[H", Home), ("OH", Home), ("[1~", Home), ("[7~", Home), ("[F", End), ("OF", End), ("[4~", End), ("[8~", End),
            ("[2~", Insert), ("[3~", Delete), ("[5~", PageUp), ("[6~", PageDown), ("[Z", BackTab),
            ("OP", F(1)), ("OQ", F(2)), ("OR", F(3)), ("OS", F(4)), ("[11~", F(1)), ("[[A", F(1)), ("[[E", F(5)),
            ("[15~", F(5)), ("[17~", F(6)), ("[21~", F(10)), ("[23~", F(11)), ("[24~", F(12)),
        ];
        let chord = |code, held| Some(Event::Key(KeyEvent::new(code, held)));
        let others = [
            ("[1;5C", chord(Right, KeyModifiers::CONTROL)),
            ("[1;3D", chord(Left, KeyModifiers::ALT)),
            ("[6;2~", chord(PageDown, KeyModifiers::SHIFT)),
            ("[<0;12;5M", click(LEFT, 11, 4)),
            ("[<65;1;1M", click(MouseEventKind::ScrollDown, 0, 0)),
            ("[M ,%", click(LEFT, 11, 4)),
            ("[M`\x7f!", click(MouseEventKind::ScrollUp, 94, 0)),
            // A button going up, in both kinds of report, and the keypad's 5.
            ("[<0;12;5m", None), ("[M#,%", None), ("[E", None), ("OE", None),
        ];
        keys.map(|(text, code)| (text, Some(Event::Key(code.into())))).into_iter().chain(others).collect()
    }

    #[test]
    fn every_sequence_survives_a_cut_at_every_byte_and_the_next_key_is_typed() {
        for (sequence, meant) in sequences() {
            for cut in 0..=sequence.len() {
                let mut escape = Escape::default();
                let bunches = [
                    vec![Event::Key(Esc.into())],
                    as_keys(&sequence[..cut]),
                    as_keys(&sequence[cut..]),
                    as_keys("x"),
                ];
                let mended = bunches.map(|bunch| escape.mend(bunch)).concat();
                let expected = Vec::from_iter(meant.clone().into_iter().chain(as_keys("x")));
                assert_eq!(mended, expected, "{sequence:?} cut at {cut}");
            }
        }
    }

    #[test]
    fn a_cut_paste_is_one_paste_and_an_old_report_that_lost_a_byte_types_nothing() {
        for (rest, meant) in [
            ("[200~4 q", Some(Event::Paste("4 q".into()))),
            ("[M !", None),
        ] {
            let mut escape = Escape::default();
            assert_eq!(escape.mend(vec![Event::Key(Esc.into())]), []);
            assert_eq!(escape.mend(as_keys(rest)), []);
            assert!(escape.patience().is_some());
            assert_eq!(escape.finish(), meant);
        }
    }
}
