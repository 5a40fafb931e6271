//! Who holds each ticket, and who has won what.
//!
//! A win belongs to a holder, and a name is only a label. The name is stored with each award, as
//! an event of its own. Those events are worked out here, as the host plays, so that opening a
//! record never depends on how names follow holders.

use super::events::{Award, GameEvent};
use super::game::Game;
use super::night::{NightEvent, Status};
use super::state::{Event, HallState};
use crate::text::visible;
use crate::tickets::Id;

/// One award that stands, by its index in the game that has the index `game`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub game: usize,
    pub award: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Holder {
    /// A night is sold by the book.
    Book(u32),
    /// A single game's strips may have been cut up.
    Ticket(Id),
    /// A guest, by the number of their book.
    Phone(u32),
    /// Someone whom the host has named for a bought ticket, by how that name looks.
    Named(String),
}

impl Holder {
    /// `book 12`, which tells this holder from another of the same name.
    pub fn tag(&self) -> String {
        match self {
            Self::Book(book) => format!("book {book}"),
            Self::Ticket(id) => format!("ticket {}", id.short()),
            Self::Phone(book) => format!("phone {book}"),
            Self::Named(_) => "bought ticket".to_owned(),
        }
    }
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

    pub fn holder_of(&self, ticket: Id) -> Holder {
        match self {
            _ if self.is_on_a_phone(ticket) => Holder::Phone(ticket.strip()),
            Self::Night(_) => Holder::Book(ticket.strip()),
            Self::Game(_) => Holder::Ticket(ticket),
        }
    }

    /// Nobody is known to hold a bought ticket until the host names them.
    pub fn winner_of(&self, award: &Award) -> Option<Holder> {
        match award.ticket {
            Some(ticket) => Some(self.holder_of(ticket)),
            None => (!award.name.is_empty()).then(|| Holder::Named(visible(&award.name))),
        }
    }

    /// The name on the `holder`'s last win, or else the one that they came with.
    pub fn name_of(&self, holder: &Holder) -> Option<&str> {
        let mut awards = self.wins_of(holder).into_iter().map(|(.., award)| award);
        let named = awards.rfind(|award| !award.name.is_empty());
        named
            .map(|award| award.name.as_str())
            .or_else(|| self.listed_name(holder))
    }

    /// The name that the programme or the list of phones gives the `holder`.
    pub fn listed_name(&self, holder: &Holder) -> Option<&str> {
        match *holder {
            Holder::Book(book) => self.night()?.programme().player(book),
            Holder::Phone(book) => Some(&self.game().phones()?.book(book)?.name),
            Holder::Ticket(_) | Holder::Named(_) => None,
        }
    }

    /// The programme's players, and then the guests in the game that is on.
    pub fn listed_holders(&self) -> Vec<Holder> {
        let books = (1..).take(self.players().len()).map(Holder::Book);
        let guests = self.game().phone_books().iter();
        books
            .chain(guests.map(|guest| Holder::Phone(guest.book)))
            .collect()
    }

    /// The `holder`'s tickets in the game that is on.
    pub fn tickets_of(&self, holder: &Holder) -> Vec<Id> {
        let game = self.game();
        match (holder, game.in_play()) {
            (&Holder::Book(book), Some(paper)) => paper.ids(game.rules(), book).collect(),
            (&Holder::Phone(book), _) => game.phone_tickets(book),
            (&Holder::Ticket(id), _) => vec![id],
            _ => Vec::new(),
        }
    }

    /// `Ann (001-1-70)`, or just the short ID if the `ticket`'s holder has no name. A phone shows
    /// no ID, so it is tagged only if another holder has that name too.
    pub fn name_and_id(&self, ticket: Id) -> String {
        let holder = self.holder_of(ticket);
        let Some(name) = self.name_of(&holder) else {
            return ticket.short();
        };
        if !matches!(holder, Holder::Phone(_)) {
            return format!("{name} ({})", ticket.short());
        }
        let is_alike = |player: &String| visible(player) == visible(name);
        match self.players().iter().any(is_alike) {
            true => format!("{name} ({})", holder.tag()),
            false => name.to_owned(),
        }
    }

    /// The event that puts its holder's name, if that is known, on the award that has just been given.
    pub(super) fn name_for_the_last_award(&self) -> Option<GameEvent> {
        let awards = self.game().awards();
        let name = self.name_of(&self.holder_of(awards.last()?.ticket?))?;
        Some(GameEvent::Name(awards.len() - 1, name.to_owned()))
    }

    /// Who has this `win`, if that is known.
    pub fn winner_at(&self, win: Win) -> Option<Holder> {
        let (.., award) = self.wins().into_iter().find(|(other, ..)| *other == win)?;
        self.winner_of(award)
    }

    /// The wins that this `holder` has.
    pub fn wins_of(&self, holder: &Holder) -> Vec<(Win, &Game, &Award)> {
        let mut wins = self.wins();
        wins.retain(|(.., award)| self.winner_of(award).as_ref() == Some(holder));
        wins
    }

    /// The event that puts a `name` on a `win`.
    pub(super) fn naming(&self, Win { game, award }: Win, name: &str) -> Event {
        match name.to_owned() {
            name if game == self.current() => Event::Game(GameEvent::Name(award, name)),
            name => Event::Night(NightEvent::Name { game, award, name }),
        }
    }
}
