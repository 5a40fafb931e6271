//! Who has which book, and who has won what.
//!
//! A name is stored with each award, as an event of its own. Those events are worked out here,
//! as the host plays, so that opening a record never depends on how names follow books.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::events::{Award, GameEvent};
use super::game::Game;
use super::night::{NightEvent, Status};
use super::state::{Event, HallState};
use crate::bad_input::{BadInput, refuse};
use crate::formats::numbers;
use crate::text::{joined, quoted, visible};
use crate::tickets::Id;

/// One award that stands, by its index in the game that has the index `game`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub game: usize,
    pub award: usize,
}

impl HallState {
    /// Every award that stands, in the order of the games.
    pub fn wins(&self) -> Vec<(Win, &Game, &Award)> {
        let games = self
            .games()
            .into_iter()
            .filter(|&(.., status)| status != Status::Replayed);
        let wins = games.flat_map(|(index, game, _)| {
            let awards = game.awards().iter().enumerate();
            awards.map(move |(award, details)| (Win { game: index, award }, game, details))
        });
        wins.collect()
    }

    /// The index of the game that is on.
    pub fn current(&self) -> usize {
        self.night().map_or(0, |night| night.current())
    }

    /// Whether one person must hold both tickets. A night is sold by the book, but a single game's
    /// strips may have been cut up.
    fn have_one_holder(&self, one: Id, other: Id) -> bool {
        match (self.is_on_a_phone(one), self.is_on_a_phone(other), self) {
            (true, true, _) | (false, false, Self::Night(_)) => one.strip() == other.strip(),
            _ => one == other,
        }
    }

    /// The name of whoever holds this `ticket`, if that is known.
    pub fn holder_of(&self, ticket: Id) -> Option<&str> {
        self.last_won_under(|won| self.have_one_holder(won, ticket))
            .or_else(|| Some(&self.game().phones()?.holder_of(ticket)?.name))
            .or_else(|| {
                self.night()?
                    .programme()
                    .player(self.game().book_of(ticket)?)
            })
    }

    /// `Ann (001-1-70)`, or just the short ID if nobody is known to hold the `ticket`. A phone shows no ID.
    pub fn name_and_id(&self, ticket: Id) -> String {
        match self.holder_of(ticket) {
            Some(name) if self.is_on_a_phone(ticket) => name.to_owned(),
            Some(name) => format!("{name} ({})", ticket.short()),
            None => ticket.short(),
        }
    }

    /// The name on the last win of a ticket that `matches`.
    fn last_won_under(&self, matches: impl Fn(Id) -> bool) -> Option<&str> {
        let mut awards = self.wins().into_iter().map(|(.., award)| award);
        let named =
            awards.rfind(|award| award.ticket.is_some_and(&matches) && !award.name.is_empty());
        named.map(|award| award.name.as_str())
    }

    /// The event that puts its holder's name, if that is known, on the award that has just been given.
    pub(super) fn name_for_the_last_award(&self) -> Option<GameEvent> {
        let awards = self.game().awards();
        let name = self.holder_of(awards.last()?.ticket?)?;
        Some(GameEvent::Name(awards.len() - 1, name.to_owned()))
    }

    /// The events that give a `name` to the winner of `win`, and to every other win of the same person.
    pub fn naming(&self, win: Win, name: &str) -> Vec<Event> {
        let wins = self.wins();
        let ticket = wins
            .iter()
            .find(|(other, ..)| *other == win)
            .and_then(|(.., award)| award.ticket);
        let event = |Win { game, award }: Win| match name.to_owned() {
            name if game == self.current() => Event::Game(GameEvent::Name(award, name)),
            name => Event::Night(NightEvent::Name { game, award, name }),
        };
        let others = wins.iter().filter(|(other, _, award)| {
            let tickets = ticket.zip(award.ticket);
            *other != win && tickets.is_some_and(|(one, two)| self.have_one_holder(one, two))
        });
        [win]
            .into_iter()
            .chain(others.map(|&(other, ..)| other))
            .map(event)
            .collect()
    }

    /// The book in play that `typed` stands for: its number alone, or the name of whoever has it.
    /// Gives `None` for anything else, which may be a ticket's ID.
    pub fn book_called(&self, typed: &str) -> Result<Option<u32>, BadInput> {
        let Some(in_play) = self.game().in_play() else {
            return Ok(None);
        };
        // An ID without its dashes has six digits or more.
        let book = match numbers::strips(typed) {
            Ok(book) if typed.chars().count() < 6 => Some(book),
            _ => self.player_called(typed)?,
        };
        match (book, self.night()) {
            (Some(book), Some(night)) => night.check_sold(book)?,
            (Some(strip), None) if !in_play.strips().contains(strip) => {
                refuse!("strip {strip} is not in play: this game is on {in_play}")
            }
            _ => {}
        }
        Ok(book)
    }

    /// The book of the one player whose name is `typed`, or has a word that starts so. A player who
    /// has been renamed still answers to the name that is printed on their tickets.
    fn player_called(&self, typed: &str) -> Result<Option<u32>, BadInput> {
        let players = self
            .night()
            .map_or(&[][..], |night| night.programme().players());
        // A card's ID has one letter among its digits, and a name may have digits too.
        let letters = typed.chars().filter(|c| c.is_alphabetic()).count();
        if players.is_empty() || letters <= usize::from(typed.starts_with(char::is_numeric)) {
            return Ok(None);
        }
        let wanted = plain_letters(typed);
        let books_where = |matches: &dyn Fn(&str) -> bool| {
            let books = (1..).zip(players);
            Vec::from_iter(books.filter(|&(book, printed)| {
                let renamed =
                    self.last_won_under(|won| won.strip() == book && !self.is_on_a_phone(won));
                matches(printed) || renamed.is_some_and(matches)
            }))
        };
        // A name as it is spelled comes before one that only reads like it, such as Zoe before Zoë.
        let exact = books_where(&|name| visible(name) == visible(typed));
        let whole = books_where(&|name| plain_letters(name) == wanted);
        let partly = books_where(&|name| {
            let words = Vec::from_iter(name.split(|c| !is_part_of_a_word(c)).map(plain_letters));
            (0..words.len()).any(|first| words[first..].concat().starts_with(&wanted))
        });
        match (&exact[..], &whole[..], &partly[..]) {
            ([(book, _)], ..) | (_, [(book, _)], _) | (.., [(book, _)]) => Ok(Some(*book)),
            (.., []) => refuse!(
                "nobody is called {}: type the name as their ticket has it, or the book's number",
                quoted(typed)
            ),
            (.., several) => {
                let named = several
                    .iter()
                    .take(4)
                    .map(|(book, name)| format!("{name} (book {book})"));
                refuse!(
                    "{} may be {}: type more of the name, or the book's number",
                    quoted(typed),
                    joined(named, " or ")
                )
            }
        }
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
