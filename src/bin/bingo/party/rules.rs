//! The guests, their marks, and how they keep in step with the hall.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::time::Instant;

use bingo::NumberSet;
use serde::{Deserialize, Serialize};

use super::claims::PendingClaim;
use super::door::Stranger;
use crate::hall::Hall;
use crate::hall::events::{Award, GameEvent};
use crate::hall::game::Game;
use crate::hall::holders::Holder;
use crate::hall::night::Stage;
use crate::hall::phones::{MOST_PHONES, PhoneEvent, tickets_per_phone};
use crate::hall::state::HallState;
use crate::net::knocks::KnockLimits;
use crate::prizes::list::PrizeIndex;
use crate::secret::Secret;
use crate::text::sentence;
use crate::tickets::Id;

/// What a guest can do on the page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GuestAction {
    Join(String),
    /// Ask the host for the tickets of the guest whose name was found to be taken.
    AskBack,
    /// Show the field in which to correct one's name, or put it away.
    EditName(bool),
    Rename(String),
    Mark(u8),
    /// Have the tickets marked, or stop that.
    Help(bool),
    Bingo,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Party {
    pub is_door_closed: bool,
    /// How many tickets a phone has, if the host has said.
    pub tickets: Option<u8>,
    /// The game's flags in the command that invited. The same command opens the party again,
    /// whatever the host has changed since.
    #[serde(default)]
    pub started_with: String,
    /// In the order in which they came.
    pub(super) guests: Vec<Guest>,
    /// No book is given twice, even after its guest has left.
    pub last_book: u32,
    /// The game that the marks and the claims belong to, known by the series of its phones' tickets.
    pub(super) series: Option<u32>,
    #[serde(rename = "shouts")]
    pub(super) pending_claims: Vec<PendingClaim>,

    #[serde(skip)]
    pub(super) strangers: Vec<Stranger>,
    #[serde(skip)]
    pub(super) limits: KnockLimits,
    #[serde(skip)]
    pub(super) requests_made: u32,
    /// How many balls have been called since the party was opened, in all its games.
    #[serde(skip)]
    pub balls_called: usize,
    /// The game's calls and awards at the last [`Party::follow`], to tell what is new.
    #[serde(skip)]
    followed: (Vec<u8>, Vec<Award>),
    /// How many balls were out when the last award was given, unless that has been withdrawn.
    #[serde(skip)]
    pub(super) awarded_at: Option<usize>,
    /// Earlier balls, each with the time when the next was called. A claim just after that still counts for it.
    #[serde(skip)]
    pub(super) overtaken: Vec<(u8, Instant)>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Guest {
    pub book: u32,
    pub name: String,
    /// A guest who is known only from the record has none, until the host says which phone is theirs.
    pub(super) token: Option<Secret>,
    /// Whether their tickets are marked for them.
    pub(super) is_helped: bool,
    pub(super) marks: BTreeSet<u8>,
    /// The balls that were called while their phone was away.
    pub(super) missed: BTreeSet<u8>,
    /// The prizes for which the host has turned down their late claim.
    pub(super) turned_down: BTreeSet<usize>,
    /// Where their phone last connected from.
    #[serde(default)]
    pub address: Option<IpAddr>,
    /// Their phone has been awake at some time in this game, so it is played for while it is away.
    #[serde(default)]
    pub(super) was_awake: bool,
    /// A prize has been claimed for them in this game.
    #[serde(default)]
    pub(super) was_claimed_for: bool,

    #[serde(skip)]
    pub is_here: bool,
    /// What [`Party::balls_called`] was when their phone last woke.
    #[serde(skip)]
    pub(super) here_since: usize,
    #[serde(skip)]
    pub(super) is_editing_name: bool,
    #[serde(skip)]
    pub(super) renames: u8,
    /// A prize that was theirs and has been taken back, until they have seen that.
    #[serde(skip)]
    pub(super) withdrawn: Option<PrizeIndex>,
    /// Why their last tap was refused.
    #[serde(skip)]
    pub(super) refusal: Option<String>,
    /// They have made a false claim, and may not claim again until the next ball.
    #[serde(skip)]
    pub(super) must_wait: bool,
}

impl Guest {
    /// Forgets the calls that they missed, but for those that they have still to mark.
    fn keep_missed_to_mark(&mut self, game: &Game) {
        if self.missed.is_empty() {
            return;
        }
        let tickets = game.phone_tickets(self.book).into_iter();
        let own = NumberSet::from_iter(tickets.flat_map(|id| id.places().numbers().iter()));
        self.missed
            .retain(|ball| own.contains(*ball) && !self.is_helped && !self.marks.contains(ball));
    }
}

impl Party {
    /// Fits a saved party to a hall that has just opened. A guest whom only the hall's record has
    /// keeps their book, and can ask for it back.
    pub fn resumed(mut self, state: &HallState) -> Self {
        let game = state.game();
        // A party from another game may have given the same books to other people.
        if game.is_under_way()
            && game
                .phones()
                .is_some_and(|phones| Some(phones.series.get()) != self.series)
        {
            self.guests.retain(|guest| {
                state
                    .listed_name(&Holder::Phone(guest.book))
                    .is_none_or(|name| name == guest.name)
            });
        }
        for holder in game.phone_books().iter().filter(|_| game.is_under_way()) {
            if self.guest(holder.book).is_none() {
                self.guests.push(Guest {
                    book: holder.book,
                    name: holder.name.clone(),
                    marks: game.called().iter().collect(),
                    ..Guest::default()
                });
            }
        }
        self.guests
            .drain(..self.guests.len().saturating_sub(MOST_PHONES));
        let games = state.games().into_iter();
        let in_the_record = games.flat_map(|(_, game, _)| {
            let holders = game.phone_books().iter();
            let winners = game.awards().iter().filter_map(|award| award.ticket);
            let winners = winners.filter(|&id| game.is_on_a_phone(id)).map(Id::strip);
            holders.map(|holder| holder.book).chain(winners)
        });
        let given = in_the_record.chain(self.guests.iter().map(|guest| guest.book));
        self.last_book = given.fold(self.last_book, u32::max);
        self.followed = (game.calls().to_vec(), game.awards().to_vec());
        self
    }

    pub fn guests(&self) -> &[Guest] {
        &self.guests
    }

    pub fn guest(&self, book: u32) -> Option<&Guest> {
        self.guests.iter().find(|guest| guest.book == book)
    }

    pub fn is_guest(&self, token: &Secret) -> bool {
        self.index_of(token).is_some()
    }

    pub(super) fn index_of(&self, token: &Secret) -> Option<usize> {
        let is_theirs = |guest: &Guest| guest.token.as_ref() == Some(token);
        self.guests.iter().position(is_theirs)
    }

    /// How many tickets a phone gets in a game that has not begun.
    pub fn tickets_each(&self, state: &HallState) -> u8 {
        let planned = state
            .night()
            .and_then(|night| night.programme().tickets_per_phone());
        tickets_per_phone(self.tickets.or(planned), state.game().rules())
    }

    /// Takes a tap from the phone with this `token`. [`Party::follow`] then deals to anyone new.
    pub fn tap(&mut self, token: &Secret, tap: GuestAction, state: &HallState, now: Instant) {
        let game = state.game();
        let Some(index) = self.index_of(token) else {
            return self.tap_at_the_door(token, tap, state, now);
        };
        let guest = &mut self.guests[index];
        match tap {
            GuestAction::Mark(ball) if game.called().contains(ball) => {
                guest.marks.insert(ball);
                guest.refusal.take_if(|_| !guest.must_wait);
            }
            GuestAction::Mark(_) if guest.must_wait => {}
            GuestAction::Mark(ball) => guest.refusal = Some(format!("{ball} has not been called.")),
            GuestAction::Help(is_helped) => {
                guest.is_helped = is_helped;
                guest.marks = game.called().iter().collect();
            }
            GuestAction::Bingo => self.claim(index, state, now),
            GuestAction::EditName(is_shown) => {
                (guest.is_editing_name, guest.refusal) = (is_shown, None)
            }
            GuestAction::Rename(name) => {
                let refusal = self.correct_name(index, &name).err();
                let guest = &mut self.guests[index];
                guest.is_editing_name = refusal.is_some();
                guest.refusal = refusal.map(sentence);
            }
            GuestAction::Join(_) | GuestAction::AskBack => {}
        }
    }

    /// Deals tickets to any guest who has none, and updates the guests for new calls and awards.
    pub fn follow(&mut self, hall: &mut Hall, now: Instant) -> anyhow::Result<()> {
        let events = self.deal_events(hall.state())?;
        if !events.is_empty() {
            hall.play(&Vec::from_iter(events.into_iter().map(GameEvent::Phones)))?;
        }
        for (book, name) in self.corrected_names(hall.state()) {
            hall.rename(&Holder::Phone(book), &name)?;
        }
        let game = hall.game();
        let series = game.phones().map(|phones| phones.series.get());
        if std::mem::replace(&mut self.series, series) != series {
            self.start_game(game);
        }
        if self.followed.0 != game.calls() || self.followed.1 != game.awards() {
            self.follow_calls(game, now);
        }
        self.drop_settled_claims(game, now);
        Ok(())
    }

    /// The guests who have another name in the game's list of phones, or on a win in another game.
    fn corrected_names(&self, state: &HallState) -> Vec<(u32, String)> {
        let is_corrected = |guest: &&Guest| {
            let (holder, differs) = (Holder::Phone(guest.book), |name| name != guest.name);
            state.listed_name(&holder).is_some_and(differs)
                || guest.renames > 0 && state.name_of(&holder).is_some_and(differs)
        };
        let guests = self.guests.iter().filter(is_corrected);
        guests
            .map(|guest| (guest.book, guest.name.clone()))
            .collect()
    }

    /// The events that bring the game's list of phones into line with the guests.
    fn deal_events(&self, state: &HallState) -> std::io::Result<Vec<PhoneEvent>> {
        let (game, per_book) = (state.game(), self.tickets_each(state));
        if game.is_over() || state.stage() == Stage::Results {
            return Ok(Vec::new());
        }
        let series = match game.phones() {
            None if self.guests.is_empty() => None,
            None => Some(state.series_for_phones()?),
            Some(phones) => {
                Some(phones.series).filter(|_| phones.per_book != per_book && !game.has_begun())
            }
        };
        let held = BTreeSet::from_iter(game.phone_books().iter().map(|holder| holder.book));
        let wanted = BTreeSet::from_iter(self.guests.iter().map(|guest| guest.book));
        let newcomers = self
            .guests
            .iter()
            .filter(|guest| !held.contains(&guest.book));
        let deal = series.map(|series| PhoneEvent::Deal { series, per_book });
        let leaves = held
            .difference(&wanted)
            .map(|&book| PhoneEvent::Leave { book });
        let joins = newcomers.map(|guest| PhoneEvent::Join {
            book: guest.book,
            name: guest.name.clone(),
        });
        Ok(deal.into_iter().chain(leaves).chain(joins).collect())
    }

    /// Starts on another game. If the host has gone back to one, its balls are marked for everyone.
    fn start_game(&mut self, game: &Game) {
        for guest in &mut self.guests {
            *guest = Guest {
                book: guest.book,
                name: std::mem::take(&mut guest.name),
                token: guest.token.take(),
                is_helped: guest.is_helped,
                address: guest.address,
                is_here: guest.is_here,
                was_awake: guest.is_here,
                here_since: self.balls_called,
                renames: guest.renames,
                marks: game.called().iter().collect(),
                ..Guest::default()
            };
        }
        self.pending_claims.clear();
        self.overtaken.clear();
        self.awarded_at = None;
        self.followed = (game.calls().to_vec(), game.awards().to_vec());
    }

    fn follow_calls(&mut self, game: &Game, now: Instant) {
        let followed = (game.calls().to_vec(), game.awards().to_vec());
        let (before, awards) = std::mem::replace(&mut self.followed, followed);
        if game.awards().len() != awards.len() {
            self.awarded_at = (game.awards().len() > awards.len()).then_some(game.calls().len());
        }
        for award in &awards {
            let is_withdrawn = |&id: &Id| game.is_on_a_phone(id) && !game.has_won(id, award.prize);
            if let Some(ticket) = award.ticket.filter(is_withdrawn) {
                self.on_withdrawn(award, ticket.strip());
            }
        }
        // What was claimed on an earlier ball is settled first, so that no claim outlives its ball.
        self.drop_settled_claims(game, now);
        let (called, fresh) = (game.called(), game.called() - before[..].into());
        if let Some(&last) = before.last()
            && game.calls().len() > before.len()
            && game.calls().starts_with(&before)
        {
            self.overtaken.retain(|&(ball, _)| ball != last);
            self.overtaken.push((last, now));
        }
        self.balls_called += fresh.len();
        for index in 0..self.guests.len() {
            let guest = &mut self.guests[index];
            (guest.refusal, guest.must_wait) = (None, false);
            guest
                .withdrawn
                .take_if(|_| guest.is_here && !fresh.is_empty());
            guest.marks.retain(|&ball| called.contains(ball));
            guest.missed.retain(|&ball| called.contains(ball));
            if !guest.is_here {
                guest.missed.extend(fresh.iter());
                self.claim_for(index, fresh.iter().collect(), game, now);
            } else if !fresh.is_empty() {
                guest.keep_missed_to_mark(game);
            }
        }
    }
}
