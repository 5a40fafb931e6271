//! One table of keys feeds the dispatch, the hint bar and the help.
//!
//! # Typing
//!
//! People type names and numbers on screens where letters are keys. A guard against that should
//! cost no more than the slip that it prevents.
//!
//! 1. A letter that is a key acts at once. A box asks only when something would be lost.
//! 2. Where a prize is at stake, a letter asks first. The box gives way if the letter turns out to
//!    have begun a word. See [`Keymap::wary`].
//! 3. Text, once begun, takes every character, until it is entered or Esc drops it. Where a screen
//!    takes typing, a character that is no key begins text, and a capital is never a key. See
//!    [`Mode`] and [`Keymap::on_text`].
//! 4. `y` and `n` work in every question, and one that would lose something starts on No. See
//!    [`Dialog`](super::dialog::Dialog).
//! 5. A click never asks what a key would ask only for fear of typing.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::spots::Spot;
use crate::text::digit_or_space;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Plain(KeyCode),
    Ctrl(char),
    /// Alt with another key. A terminal sends the same for an Esc that another key comes with.
    Alt,
    /// Any other chord.
    Other,
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        let held = |modifier| event.modifiers.contains(modifier);
        match (
            event.code,
            held(KeyModifiers::CONTROL),
            held(KeyModifiers::ALT),
        ) {
            (code, false, false) => Self::Plain(code),
            // Also with Alt, which is how Ctrl-C reads just after Esc.
            (KeyCode::Char('c' | 'C'), true, _) => Self::Ctrl('c'),
            // Windows reports AltGr as Ctrl and Alt, and it never types a plain letter.
            (KeyCode::Char(c), true, true) if !c.is_ascii_alphanumeric() && !c.is_whitespace() => {
                Self::Plain(KeyCode::Char(c))
            }
            // Windows reports a line feed as Ctrl-Enter, and Unix as Ctrl-J.
            (KeyCode::Enter, true, false) => Self::Ctrl('j'),
            (KeyCode::Char('h'), true, false) => Self::Plain(KeyCode::Backspace),
            (KeyCode::Char(c), true, false) => Self::Ctrl(c.to_ascii_lowercase()),
            (_, _, true) => Self::Alt,
            _ => Self::Other,
        }
    }
}

impl Key {
    /// Whether this key is `code`, with Caps Lock on or off.
    pub fn is(self, code: KeyCode) -> bool {
        match self {
            Self::Plain(KeyCode::Char(c)) => KeyCode::Char(c.to_ascii_lowercase()) == code,
            _ => self == Self::Plain(code),
        }
    }

    /// The ASCII key for a digit or a space of any script. Any other key stays as it is.
    pub fn in_ascii(self) -> Self {
        let ascii = self.typed().and_then(digit_or_space);
        ascii.map_or(self, |c| Self::Plain(KeyCode::Char(c)))
    }

    /// The character that this key types.
    pub fn typed(self) -> Option<char> {
        match self {
            Self::Plain(KeyCode::Char(c)) if !c.is_control() => Some(c),
            _ => None,
        }
    }
}

/// What the hint bar and the help say of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Legend {
    pub keys: &'static str,
    /// A word or two for the hint bar. If empty, only the help lists the key.
    pub hint: &'static str,
    pub help: &'static str,
    /// The key that a click on the hint presses.
    pub code: Option<KeyCode>,
}

/// What a character means here. Only under `Keys` can it be one of the keys that all views have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A character may be a key.
    Keys,
    /// A box is open that has no use for any character but `y` and `n`.
    Question,
    /// Every character is typed into something that is meant to be a number.
    Numbers,
    /// Every character is typed, exactly as it is.
    Text,
    /// Not even Esc and F1 work, unless they are bound here.
    Locked,
}

impl Mode {
    /// The text that `c` begins or continues, if a box in this mode is to close for it. The
    /// `letters` are those just before it that were taken as keys.
    pub fn gives_way(self, letters: &str, c: char) -> Option<String> {
        let continues_a_word = match self {
            Self::Question if c.is_ascii_digit() => return Some(c.into()),
            // One letter may open a question and the next answer it. A third makes a word, as in "ann".
            Self::Question if matches!(c, 'y' | 'n') => letters.len() > 1,
            Self::Question => !letters.is_empty() || c.is_alphabetic(),
            // A capital may be a column's, as in B7.
            Self::Numbers => !letters.is_empty() && c.is_alphabetic() && !c.is_uppercase(),
            Self::Keys | Self::Text | Self::Locked => false,
        };
        continues_a_word.then(|| format!("{letters}{c}"))
    }
}

/// The keys that work now, and the actions that they stand for.
pub struct Keymap<A> {
    pub mode: Mode,
    pub legends: Vec<Legend>,
    /// The keys that count only once when they are held or tapped twice.
    pub guarded: Vec<KeyCode>,
    /// Every key draws a ball here, so only the first of a bunch counts.
    pub takes_one_of_a_bunch: bool,
    /// A prize is at stake here, so any letter is taken for the possible start of a name.
    pub is_wary: bool,
    /// Whether a bunch of keys that types this text is a paste, though the terminal has not said so.
    pub is_paste: Box<dyn Fn(&str) -> bool>,
    bound: Vec<(KeyCode, A)>,
    otherwise: Box<dyn Fn(Key) -> Option<A>>,
    on_text: Option<Box<dyn Fn(String) -> A>>,
    on_paste: Box<dyn Fn(String) -> Option<A>>,
    on_click: Box<dyn Fn(Spot) -> Option<A>>,
    /// What a notch of the wheel up stands for, and one down.
    wheel: Option<[A; 2]>,
}

impl<A: Clone + 'static> Keymap<A> {
    pub fn new() -> Self {
        Self {
            mode: Mode::Keys,
            legends: Vec::new(),
            guarded: Vec::new(),
            takes_one_of_a_bunch: false,
            is_wary: false,
            is_paste: Box::new(|_| false),
            on_text: None,
            bound: Vec::new(),
            otherwise: Box::new(|_| None),
            on_paste: Box::new(|_| None),
            on_click: Box::new(|_| None),
            wheel: None,
        }
    }

    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Binds the key whose name is `key`: a character, `Enter`, `Esc` or `Tab`.
    pub fn key(self, key: &'static str, action: A, hint: &'static str, help: &'static str) -> Self {
        let code = match key {
            "Enter" => Some(KeyCode::Enter),
            "Esc" => Some(KeyCode::Esc),
            "Tab" => Some(KeyCode::Tab),
            _ => key.parse().ok().map(KeyCode::Char),
        };
        #[cfg(test)]
        assert!(code.is_some(), "no key is named {key}");
        self.keys(key, code.map(|code| (code, action)), hint, help)
    }

    /// Binds several keys under one name.
    pub fn keys(
        mut self,
        keys: &'static str,
        bound: impl IntoIterator<Item = (KeyCode, A)>,
        hint: &'static str,
        help: &'static str,
    ) -> Self {
        let first = self.bound.len();
        self.bound.extend(bound);
        let code = self.bound.get(first).map(|&(code, _)| code);
        self.legends.push(Legend {
            keys,
            hint,
            help,
            code,
        });
        self
    }

    /// Has every key that is neither bound nor common to all views stand for the `action`.
    /// ↑ and ↓ are left out, since a terminal that keeps the mouse sends them for its wheel.
    pub fn any_key(mut self, action: A, hint: &'static str, help: &'static str) -> Self {
        self.takes_one_of_a_bunch = true;
        self.keys(
            "Press any key",
            [(KeyCode::Char(' '), action.clone())],
            hint,
            help,
        )
        .otherwise(move |key| {
            let is_wheel = key.is(KeyCode::Up) || key.is(KeyCode::Down);
            (!is_wheel && key != Key::Alt).then(|| action.clone())
        })
    }

    /// Has `h` `j` `k` `l` do what the arrows that are bound so far do.
    pub fn with_hjkl(self) -> Self {
        use KeyCode::{Char, Down, Left, Right, Up};
        let twins = [('h', Left), ('j', Down), ('k', Up), ('l', Right)]
            .map(|(letter, arrow)| Some((Char(letter), self.bound(Key::Plain(arrow))?)));
        self.unlisted(twins.into_iter().flatten())
    }

    /// Says what a click on a spot stands for. A click on a hint needs none of this.
    pub fn on_click(self, action: impl Fn(Spot) -> Option<A> + 'static) -> Self {
        Self {
            on_click: Box::new(action),
            ..self
        }
    }

    pub fn on_wheel(self, up: A, down: A) -> Self {
        Self {
            wheel: Some([up, down]),
            ..self
        }
    }

    /// Binds keys that neither the hint bar nor the help has a line for.
    pub fn unlisted(mut self, bound: impl IntoIterator<Item = (KeyCode, A)>) -> Self {
        self.bound.extend(bound);
        self
    }

    /// Has these keys count only once when they are held or tapped twice.
    pub fn guard(mut self, keys: impl IntoIterator<Item = KeyCode>) -> Self {
        self.guarded.extend(keys);
        self
    }

    /// Says what the keys stand for that are neither bound here nor common to all views.
    pub fn otherwise(self, action: impl Fn(Key) -> Option<A> + 'static) -> Self {
        Self {
            otherwise: Box::new(action),
            ..self
        }
    }

    /// Makes this a screen that takes typing, and says what the text stands for that is begun on it.
    pub fn on_text(self, action: fn(String) -> A) -> Self {
        Self {
            on_text: Some(Box::new(action)),
            ..self
        }
    }

    /// For a screen that takes typing where a prize is at stake. A box over it gives way to text,
    /// and `q` asks before it quits.
    pub fn wary(self) -> Self {
        Self {
            is_wary: true,
            ..self
        }
    }

    /// Says what a paste stands for. Without this, it is ignored.
    pub fn on_paste(self, action: fn(String) -> A) -> Self {
        Self {
            on_paste: Box::new(move |text| Some(action(text))),
            ..self
        }
    }

    /// These keys and the `other`'s.
    pub fn and(mut self, other: Self) -> Self {
        self.bound.extend(other.bound);
        self.guarded.extend(other.guarded);
        self.wheel = self.wheel.or(other.wheel);
        self.legends.extend(other.legends);
        self
    }

    /// Like [`Keymap::and`], but with the `other`'s keys listed first.
    pub fn after(mut self, mut other: Self) -> Self {
        other.legends.append(&mut self.legends);
        self.and(other)
    }

    /// Binds more keys with `add`, if the `condition` holds.
    pub fn when(self, condition: bool, add: impl FnOnce(Self) -> Self) -> Self {
        if condition { add(self) } else { self }
    }

    /// These keys with each action wrapped, so that a view can use the keymap of one of its parts.
    pub fn map<B: 'static>(self, wrap: fn(A) -> B) -> Keymap<B> {
        let Self {
            on_text,
            otherwise,
            on_paste,
            on_click,
            ..
        } = self;
        Keymap {
            mode: self.mode,
            legends: self.legends,
            guarded: self.guarded,
            takes_one_of_a_bunch: self.takes_one_of_a_bunch,
            is_wary: self.is_wary,
            is_paste: self.is_paste,
            bound: self
                .bound
                .into_iter()
                .map(|(code, action)| (code, wrap(action)))
                .collect(),
            on_text: on_text.map(|on_text| Box::new(move |text| wrap(on_text(text))) as _),
            otherwise: Box::new(move |key| otherwise(key).map(wrap)),
            on_paste: Box::new(move |text| on_paste(text).map(wrap)),
            on_click: Box::new(move |spot| on_click(spot).map(wrap)),
            wheel: self.wheel.map(|actions| actions.map(wrap)),
        }
    }

    pub fn bound(&self, key: Key) -> Option<A> {
        let bound = self.bound.iter().find(|(code, _)| key.is(*code));
        bound.map(|(_, action)| action.clone())
    }

    /// Whether letters are keys here, and any other character begins text.
    pub fn takes_typing(&self) -> bool {
        self.mode == Mode::Keys && self.on_text.is_some()
    }

    pub fn typed(&self, text: String) -> Option<A> {
        self.on_text.as_ref().map(|action| action(text))
    }

    pub fn unbound(&self, key: Key) -> Option<A> {
        (self.otherwise)(key)
    }

    pub fn clicked(&self, spot: Spot) -> Option<A> {
        (self.on_click)(spot)
    }

    pub fn wheeled(&self, step: isize) -> Option<A> {
        Some(self.wheel.as_ref()?[usize::from(step > 0)].clone())
    }

    pub fn pasted(&self, text: String) -> Option<A> {
        (self.on_paste)(text)
    }
}
