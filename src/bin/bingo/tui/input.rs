//! Turns the terminal's events into keys and pastes.
//!
//! Windows and barcode scanners send a paste as plain keys. So text keys are held
//! back for an instant, and those that come faster than anyone types are one paste.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Size;

use super::keys::Key;
use crate::formats::encoding::LARGEST;

/// How long a lone key waits for another. Every key's frame is this much later.
const FIRST_GAP: Duration = Duration::from_millis(3);
/// How long a paste may falter. A held key repeats more slowly than this.
const LATER_GAP: Duration = Duration::from_millis(20);
/// A line feed this soon after a carriage return belongs to it.
const LINE_END_GAP: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Paste(String),
    Resize(Size),
}

#[derive(Default)]
pub struct Gatherer {
    /// The keys held back.
    text: String,
    /// The last text key, and when it came.
    last: Option<(char, Instant)>,
}

impl Gatherer {
    /// Takes an `event` that came `at` this time, and gives whatever is now ready, with its own time.
    pub fn push(&mut self, event: Event, at: Instant) -> Vec<(Input, Instant)> {
        let input = match event {
            Event::Key(key) if key.is_release() => return Vec::new(),
            Event::Key(key) => match character(key) {
                Some(c) => return self.hold_back(c, at),
                None => Input::Key(key.into()),
            },
            Event::Paste(text) => Input::Paste(text),
            Event::Resize(width, height) => Input::Resize(Size::new(width, height)),
            _ => return Vec::new(),
        };
        let mut ready = self.flush();
        ready.push((input, at));
        ready
    }

    /// When to call [`Gatherer::flush`] if nothing more comes.
    pub fn due(&self) -> Option<Instant> {
        let (_, at) = self.last?;
        match self.text.chars().take(2).count() {
            0 => None,
            1 => Some(at + FIRST_GAP),
            _ => Some(at + LATER_GAP),
        }
    }

    /// Gives up the keys held back.
    pub fn flush(&mut self) -> Vec<(Input, Instant)> {
        let Some((_, at)) = self.last else {
            return Vec::new();
        };
        let text = std::mem::take(&mut self.text);
        if is_paste(&text) {
            return vec![(Input::Paste(text), at)];
        }
        let key = |c: char| match c {
            '\r' | '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            _ => KeyCode::Char(c),
        };
        text.chars()
            .map(|c| (Input::Key(Key::Plain(key(c))), at))
            .collect()
    }

    fn hold_back(&mut self, c: char, at: Instant) -> Vec<(Input, Instant)> {
        let ready = if self.due().is_some_and(|due| at > due) {
            self.flush()
        } else {
            Vec::new()
        };
        let ends_cr_lf =
            c == '\n' && matches!(self.last, Some(('\r', before)) if at < before + LINE_END_GAP);
        // One character over the limit is enough for the paste to be refused.
        if !ends_cr_lf && self.text.len() <= LARGEST {
            self.text.push(c);
        }
        self.last = Some((c, at));
        ready
    }
}

/// The character of pasted text that `event` may stand for.
fn character(event: KeyEvent) -> Option<char> {
    let is_ctrl = event.modifiers == KeyModifiers::CONTROL;
    match (event.code, Key::from(event)) {
        // A line feed is Ctrl-J on Unix, and Ctrl-Enter on Windows.
        (KeyCode::Char('j') | KeyCode::Enter, _) if is_ctrl => Some('\n'),
        (_, Key::Plain(KeyCode::Enter)) => Some('\r'),
        (_, Key::Plain(KeyCode::Tab)) => Some('\t'),
        (_, key) => key.typed(),
    }
}

/// Rolling fingers and slow links bunch keys up too, so a paste must also hold a number or a word.
fn is_paste(text: &str) -> bool {
    let chars = || text.chars();
    let has_word = chars()
        .zip(chars().skip(1))
        .any(|(a, b)| a.is_alphabetic() && b.is_alphabetic());
    chars().count() >= 3 && (has_word || chars().any(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEventKind;

    use super::*;

    /// What comes of `text` sent as keys, so many milliseconds apart.
    fn gathered(text: &str, gap: u64) -> Vec<Input> {
        let (mut gatherer, mut at, mut inputs) = (Gatherer::default(), Instant::now(), Vec::new());
        for c in text.chars() {
            let press = match c {
                '\r' => KeyCode::Enter.into(),
                '\n' => KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL),
                '\x03' => KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL),
                _ => KeyCode::Char(c).into(),
            };
            for event in [
                press,
                KeyEvent {
                    kind: KeyEventKind::Release,
                    ..press
                },
            ] {
                inputs.extend(gatherer.push(Event::Key(event), at));
            }
            at += Duration::from_millis(gap);
        }
        inputs.extend(gatherer.flush());
        inputs.into_iter().map(|(input, _)| input).collect()
    }

    fn keys(text: &str) -> Vec<Input> {
        let code = |c| {
            if c == '\r' {
                KeyCode::Enter
            } else {
                KeyCode::Char(c)
            }
        };
        text.chars()
            .map(|c| Input::Key(Key::Plain(code(c))))
            .collect()
    }

    #[test]
    fn text_that_comes_faster_than_anyone_types_is_one_paste() {
        assert_eq!(
            gathered("21 FREE\r\n22", 2),
            [Input::Paste("21 FREE\r22".to_owned())]
        );
        assert_eq!(gathered("21 FREE", 15), keys("21 FREE"));
    }

    #[test]
    fn keys_that_are_only_bunched_up_stay_keys() {
        for text in ["12", "qy", "     ", "r\rr\r"] {
            assert_eq!(gathered(text, 0), keys(text));
        }
    }

    #[test]
    fn cr_lf_is_one_enter_at_any_speed_of_a_scanner() {
        for gap in [0, 10, 50] {
            assert_eq!(gathered("4\r\n", gap), keys("4\r"));
        }
        assert_eq!(gathered("\n\n", 10), keys("\r\r"));
    }

    #[test]
    fn ctrl_c_ends_a_paste_of_any_length() {
        let inputs = gathered(&format!("{}\x03", "1".repeat(LARGEST + 100)), 0);
        assert_eq!(
            inputs,
            [
                Input::Paste("1".repeat(LARGEST + 1)),
                Input::Key(Key::Ctrl('c'))
            ]
        );
    }
}
