//! Finding whoever the host means by a typed name or a book's number.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::holders::Holder;
use super::state::HallState;
use crate::bad_input::{BadInput, refuse};
use crate::formats::numbers;
use crate::text::{joined, quoted, visible};

impl HallState {
    /// Whoever `typed` stands for: a book in play by its number alone, or a player or a guest by
    /// name. Gives `None` for anything else, which may be a ticket's ID.
    pub fn holder_called(&self, typed: &str) -> Result<Option<Holder>, BadInput> {
        let in_play = self.game().in_play();
        // An ID without its dashes has six digits or more.
        let holder = match numbers::strips(typed) {
            Ok(book) if typed.chars().count() < 6 => in_play.map(|_| Holder::Book(book)),
            _ => self.holder_named(typed)?,
        };
        match (&holder, self.night(), in_play) {
            (&Some(Holder::Book(book)), Some(night), _) => night.check_sold(book)?,
            (&Some(Holder::Book(strip)), None, Some(in_play))
                if !in_play.strips().contains(strip) =>
            {
                refuse!("strip {strip} is not in play: this game is on {in_play}")
            }
            _ => {}
        }
        Ok(holder)
    }

    /// The one holder whose name is `typed`, or has a word that starts so. A player who has been
    /// renamed still answers to the name that is printed on their tickets.
    fn holder_named(&self, typed: &str) -> Result<Option<Holder>, BadInput> {
        let holders = self.listed_holders();
        // A card's ID has one letter among its digits, and a name may have digits too.
        let letters = typed.chars().filter(|c| c.is_alphabetic()).count();
        if holders.is_empty() || letters <= usize::from(typed.starts_with(char::is_numeric)) {
            return Ok(None);
        }
        let wanted = plain_letters(typed);
        let holders_where = |matches: &dyn Fn(&str) -> bool| {
            Vec::from_iter(holders.iter().filter(|holder| {
                let names = [self.listed_name(holder), self.name_of(holder)];
                let tagged = names[0].map(|_| self.name_and_tag(holder));
                names.into_iter().flatten().any(matches)
                    || tagged.is_some_and(|tagged| visible(&tagged) == visible(typed))
            }))
        };
        // A name as it is spelled comes before one that only reads like it, such as Zoe before Zoë.
        let exact = holders_where(&|name| visible(name) == visible(typed));
        let whole = holders_where(&|name| plain_letters(name) == wanted);
        let partly = holders_where(&|name| {
            let words = Vec::from_iter(name.split(|c| !is_part_of_a_word(c)).map(plain_letters));
            (0..words.len()).any(|first| words[first..].concat().starts_with(&wanted))
        });
        match (&exact[..], &whole[..], &partly[..]) {
            (&[holder], ..) | (_, &[holder], _) | (.., &[holder]) => Ok(Some(holder.clone())),
            (.., []) => refuse!(
                "nobody is called {}: type the name as their ticket or phone has it, or the book's number",
                quoted(typed)
            ),
            (.., several) => {
                let named = several
                    .iter()
                    .take(4)
                    .map(|holder| self.name_and_tag(holder));
                refuse!(
                    "{} may be {}: type one of those",
                    quoted(typed),
                    joined(named, " or ")
                )
            }
        }
    }

    /// `Ann book 2`, which [`HallState::holder_called`] takes for that holder alone.
    pub fn name_and_tag(&self, holder: &Holder) -> String {
        format!(
            "{} {}",
            self.listed_name(holder).unwrap_or_default(),
            holder.tag()
        )
    }
}

fn is_part_of_a_word(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c)
}

/// A `name` as it is typed in a hurry: in small letters, with no accents, spaces or punctuation.
fn plain_letters(name: &str) -> String {
    // The marks of other scripts are kept, since many of them are vowels.
    let is_accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
    let plain = |c: char| match c {
        'ø' => "o".to_owned(),
        'ł' => "l".to_owned(),
        'đ' => "d".to_owned(),
        'ı' => "i".to_owned(),
        'ß' => "ss".to_owned(),
        'æ' => "ae".to_owned(),
        'œ' => "oe".to_owned(),
        c => c.to_string(),
    };
    let name = visible(name);
    let letters = name
        .nfd()
        .filter(|&c| is_part_of_a_word(c) && !is_accent(c));
    letters.map(plain).collect()
}
