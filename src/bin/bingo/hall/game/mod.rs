//! A hosted game, and what can be asked of it.

mod apply;
mod corrections;

use bingo::{IdError, NumberSet, Rules, Verdict, Way};

pub use self::corrections::AwardChange;
use super::clock::Time;
use super::events::{Award, Correction};
use super::in_play::InPlay;
use super::phones::{PhoneBook, PhoneBooks};
use super::setup::GameSetup;
use crate::bad_input::{BadInput, refuse};
use crate::prizes::amount::Amount;
use crate::prizes::list::{PrizeIndex, PrizeList};
use crate::prizes::prize::completing_call;
use crate::text::counted;
use crate::tickets::{HallRules, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JackpotState {
    /// The jackpot can be won on the ball that shows, and on so many more.
    CallsLeft(usize),
    Won,
    Gone,
}

/// One hosted game. Only events change it, so replaying them rebuilds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: GameSetup,
    in_play: Option<InPlay>,
    /// The strips that were in play before each change, and how many balls were out then.
    earlier_strips: Vec<(InPlay, usize)>,
    phones: Option<PhoneBooks>,
    skips_columns: bool,
    /// Whether the last ball was entered by hand, even if it has been taken back since.
    is_by_hand: bool,
    calls: Vec<u8>,
    ever_drawn: Vec<u8>,
    awards: Vec<Award>,
    corrections: Vec<Correction>,
    /// The balls that were out at the last ball or award, before any correction since.
    announced: NumberSet,
    /// When the first ball came, and the last ball or award.
    times: Option<[Time; 2]>,
}

impl Game {
    pub fn new(setup: GameSetup) -> Self {
        Self {
            earlier_strips: Vec::new(),
            in_play: setup.tickets.clone(),
            setup,
            phones: None,
            skips_columns: false,
            is_by_hand: false,
            calls: Vec::new(),
            ever_drawn: Vec::new(),
            awards: Vec::new(),
            corrections: Vec::new(),
            announced: NumberSet::EMPTY,
            times: None,
        }
    }

    pub fn skipping_columns(self, skips_columns: bool) -> Self {
        Self {
            skips_columns,
            ..self
        }
    }

    /// Keeps the phones' books of the game that this one replaces, if they still suit it.
    pub fn with_phones_of(self, before: &Self) -> Self {
        let suits = |phones: &PhoneBooks| {
            self.rules() == before.rules()
                && self.in_play().map(InPlay::series) != Some(phones.series)
        };
        Self {
            phones: before.phones.clone().filter(suits),
            ..self
        }
    }

    pub const fn phones(&self) -> Option<&PhoneBooks> {
        self.phones.as_ref()
    }

    /// The books of the guests who play in this game.
    pub fn phone_books(&self) -> &[PhoneBook] {
        self.phones().map_or(&[], |phones| &phones.books)
    }

    /// The tickets of the guest who has this `book`, if they play in this game.
    pub fn phone_tickets(&self, book: u32) -> Vec<Id> {
        self.phones()
            .map_or_else(Vec::new, |phones| phones.tickets(self.rules(), book))
    }

    pub fn is_on_a_phone(&self, ticket: Id) -> bool {
        self.phones().map(|phones| phones.series) == Some(ticket.series())
    }

    /// The paper book that a `ticket` is in, unless it is on a phone.
    pub fn book_of(&self, ticket: Id) -> Option<u32> {
        (!self.is_on_a_phone(ticket)).then(|| ticket.strip())
    }

    pub const fn setup_at_start(&self) -> &GameSetup {
        &self.setup
    }

    /// The set-up, with any latecomers' strips.
    pub fn setup_now(&self) -> GameSetup {
        GameSetup {
            tickets: self.in_play.clone(),
            ..self.setup.clone()
        }
    }

    pub fn rules(&self) -> HallRules {
        self.setup.rules()
    }

    pub const fn in_play(&self) -> Option<&InPlay> {
        self.in_play.as_ref()
    }

    /// How many balls were out when `ticket` came into play.
    pub fn joined_at(&self, ticket: Id) -> usize {
        let last_without = self
            .earlier_strips
            .iter()
            .rfind(|(before, _)| !before.contains(ticket));
        last_without.map_or(0, |&(_, calls)| calls)
    }

    pub const fn prizes(&self) -> &PrizeList {
        &self.setup.prizes
    }

    /// `one line, ticket 000007-001-1-70, at call 7, late from call 6, worth £10, shared by 2, won by Ann`.
    pub fn describe(&self, award: &Award) -> String {
        self.describe_as(award, self.shared_by(award))
    }

    /// The same for an award that no longer stands, and so is shared with nobody.
    pub fn describe_withdrawn(&self, award: &Award) -> String {
        self.describe_as(award, None)
    }

    fn describe_as(&self, award: &Award, shared_by: Option<usize>) -> String {
        let ticket = award
            .ticket
            .map_or(award.check().to_owned(), |id| format!("ticket {id}"));
        let late = if award.is_late() {
            format!(", late from call {}", award.rests_on)
        } else {
            String::new()
        };
        let listed = &self.prizes()[award.prize];
        let mut words = format!("{listed}, {ticket}, at call {}{late}", award.call);
        let sharers = shared_by.map(|count| count.to_string()).unwrap_or_default();
        for (lead, text) in [
            ("worth", self.worth_of(award)),
            ("shared by", &sharers),
            ("won by", &award.name),
        ] {
            if !text.is_empty() {
                words += &format!(", {lead} {text}");
            }
        }
        words
    }

    /// What an `award` is really worth, which for a jackpot depends on the call that completed it.
    pub fn worth_of(&self, award: &Award) -> &str {
        self.prizes()[award.prize].worth_at(award.rests_on)
    }

    /// How many share what this `award` has won, if that is more than one. A jackpot and its
    /// consolation are two things to win.
    pub fn shared_by(&self, award: &Award) -> Option<usize> {
        let sharers = self
            .awards_of(award.prize)
            .filter(|other| self.worth_of(other) == self.worth_of(award));
        Some(sharers.count()).filter(|&count| count > 1)
    }

    /// What the winner of an `award` that stands takes home, if its worth is an amount.
    pub fn share_of(&self, award: &Award) -> Option<Amount<'_>> {
        Some(Amount::read(self.worth_of(award))?.share(self.shared_by(award).unwrap_or(1)))
    }

    /// `shared by 2, £5 each`, if the `award` is shared.
    pub fn describe_sharing(&self, award: &Award) -> Option<String> {
        let winners = self.shared_by(award)?;
        Some(match self.share_of(award) {
            Some(each) => format!("shared by {winners}, {each} each"),
            None => format!("shared by {winners}"),
        })
    }

    /// How many share the first award of `prize`.
    pub fn prize_shared_by(&self, prize: PrizeIndex) -> Option<usize> {
        self.shared_by(self.awards_of(prize).next()?)
    }

    /// How the last prize's jackpot stands, if it has one.
    pub fn jackpot(&self) -> Option<JackpotState> {
        let within = self.prizes().last().jackpot.as_ref()?.within;
        let wins_it = |award: &Award| self.prizes()[award.prize].pays_jackpot_at(award.rests_on);
        Some(match within.checked_sub(self.calls.len()) {
            _ if self.awards.iter().any(wins_it) => JackpotState::Won,
            Some(left) => JackpotState::CallsLeft(left),
            None => JackpotState::Gone,
        })
    }

    pub const fn skips_columns(&self) -> bool {
        self.skips_columns
    }

    /// The balls to leave in the bag if the host skips columns: those that no prize still to win can use.
    pub fn skipped(&self) -> NumberSet {
        let to_win = self
            .prizes()
            .indices()
            .filter(|&prize| !self.is_awarded(prize));
        let used: NumberSet = to_win
            .flat_map(|prize| self.prizes()[prize].prize.places().iter())
            .map(|place| place % 5)
            .collect();
        if !self.skips_columns || used.is_empty() {
            return NumberSet::EMPTY;
        }
        (0..)
            .zip(Rules::SeventyFive.columns())
            .filter(|&(column, _)| !used.contains(column))
            .flat_map(|(_, balls)| balls)
            .collect()
    }

    pub const fn is_by_hand(&self) -> bool {
        self.is_by_hand
    }

    pub fn calls(&self) -> &[u8] {
        &self.calls
    }

    pub fn called(&self) -> NumberSet {
        self.calls().into()
    }

    /// Every ball that the program has drawn, in order, including any that were taken back.
    pub fn ever_drawn(&self) -> &[u8] {
        &self.ever_drawn
    }

    pub fn awards(&self) -> &[Award] {
        &self.awards
    }

    pub fn awards_of(&self, prize: PrizeIndex) -> impl Iterator<Item = &Award> {
        self.awards.iter().filter(move |award| award.prize == prize)
    }

    pub fn corrections(&self) -> &[Correction] {
        &self.corrections
    }

    /// When the first ball came, and the last ball or award, if the first ball has a time.
    pub const fn times(&self) -> Option<[Time; 2]> {
        self.times
    }

    /// Every prize is won.
    pub fn is_over(&self) -> bool {
        self.playing_for().is_empty()
    }

    pub fn has_begun(&self) -> bool {
        !self.calls.is_empty() || !self.corrections.is_empty()
    }

    /// Balls are called and prizes are left.
    pub fn is_under_way(&self) -> bool {
        !self.calls.is_empty() && !self.is_over()
    }

    pub fn is_awarded(&self, prize: PrizeIndex) -> bool {
        self.awards_of(prize).next().is_some()
    }

    /// The verdict on `ticket` for `prize`, with the balls that are out now.
    pub fn judge(&self, ticket: Id, prize: PrizeIndex) -> Verdict {
        self.prizes()[prize]
            .prize
            .judge(&ticket.places(), &self.calls)
    }

    /// The verdict on a ticket with no ID, whose winning `numbers` have been read back.
    pub fn judge_numbers(&self, numbers: NumberSet) -> Verdict {
        Verdict::of(&[Way::all(numbers)], &self.calls)
    }

    /// The call that first completed `prize` for a `ticket`, if any has.
    pub fn completed_at(&self, ticket: Id, prize: PrizeIndex) -> Option<usize> {
        completing_call(self.judge(ticket, prize), &self.calls)
    }

    /// How many more numbers `ticket` needs for `prize`.
    pub fn to_go(&self, ticket: Id, prize: PrizeIndex) -> usize {
        self.prizes()[prize]
            .prize
            .to_go(&ticket.places(), self.called())
    }

    /// Whether `ticket` has won `prize`, or another of the same name.
    pub fn has_won(&self, ticket: Id, prize: PrizeIndex) -> bool {
        self.awards.iter().any(|award| {
            award.ticket == Some(ticket) && self.prizes().are_namesakes(award.prize, prize)
        })
    }

    /// Whether a card with these `numbers` may be one that has won `prize`, or another of the same
    /// name. A reading may leave a number out or add one, so it is enough that either lies within the other.
    pub fn numbers_have_won(&self, numbers: NumberSet, prize: PrizeIndex) -> bool {
        let checked = self.awards.iter().filter(|award| !award.is_by_eye());
        checked
            .filter(|award| self.prizes().are_namesakes(award.prize, prize))
            .any(|award| {
                let known = award
                    .ticket
                    .map_or(award.numbers, |id| id.places().numbers());
                numbers.is_subset(known) || known.is_subset(numbers)
            })
    }

    /// Refuses a `prize` that no ticket could have with so few balls out. A record is not held to
    /// this as it is opened, since older ones have such awards.
    pub fn check_enough_balls(&self, prize: PrizeIndex) -> Result<(), BadInput> {
        let (listed, out) = (&self.prizes()[prize], self.calls.len());
        let fewest = listed.prize.fewest_numbers();
        if out < fewest {
            refuse!("{listed} takes at least {fewest} balls, so nobody has it after {out}");
        }
        Ok(())
    }

    /// Whether `ticket` cannot have `prize`, since it won another of that name.
    pub fn is_barred(&self, ticket: Id, prize: PrizeIndex) -> bool {
        self.has_won(ticket, prize)
            && !self
                .awards_of(prize)
                .any(|award| award.ticket == Some(ticket))
    }

    /// The prizes that can be claimed. An awarded prize stays open for ties until the next ball.
    pub fn open_prizes(&self) -> Vec<PrizeIndex> {
        let is_open = |&prize: &PrizeIndex| {
            self.is_reached(prize)
                && self
                    .awards_of(prize)
                    .all(|award| award.call == self.calls.len())
        };
        self.prizes().indices().filter(is_open).collect()
    }

    /// The call at which `prize` was awarded, if another ball has come since. Only a tie can then share it.
    pub fn closed_at(&self, prize: PrizeIndex) -> Option<usize> {
        Some(self.awards_of(prize).next()?.call).filter(|&call| call < self.calls.len())
    }

    /// The open prizes that nobody has won yet.
    pub fn playing_for(&self) -> Vec<PrizeIndex> {
        let mut prizes = self.open_prizes();
        prizes.retain(|&prize| !self.is_awarded(prize));
        prizes
    }

    /// Whether a prize was awarded on the current ball, so that drawing another would shut out a tie.
    pub fn may_be_shared(&self) -> bool {
        self.awards
            .iter()
            .any(|award| award.call == self.calls.len())
    }

    fn is_reached(&self, prize: PrizeIndex) -> bool {
        self.prizes()
            .before(prize)
            .all(|before| self.is_awarded(before))
    }

    /// Reads the ID of a ticket that may claim.
    pub fn claimant(&self, typed: &str) -> Result<Id, BadInput> {
        let id = match Id::parse(typed, self.in_play().map(InPlay::series)) {
            Err(IdError::NotADigit(_)) if self.rules() == HallRules::SeventyFive => {
                Err(IdError::NotACard)
            }
            Err(_)
                if self.rules() == HallRules::SeventyFive
                    && !typed.contains(char::is_alphabetic) =>
            {
                Err(IdError::NotACard)
            }
            id => id,
        }?;
        self.check_in_play(id)?;
        Ok(id)
    }

    pub(super) fn check_in_play(&self, id: Id) -> Result<(), BadInput> {
        if id.rules() != self.rules() {
            refuse!(
                "{id} is a {} ticket, and this is a {} game",
                id.rules(),
                self.rules()
            );
        }
        if let Some(phones) = self.phones().filter(|_| self.is_on_a_phone(id)) {
            if phones.book_of(id).is_none() {
                refuse!("{id} is of the phones' series, and no guest has it");
            }
            return Ok(());
        }
        match &self.in_play {
            Some(tickets) if id.series() != tickets.series() => {
                refuse!(
                    "{id} is from another series, {}: this game is on {tickets}",
                    id.series()
                )
            }
            Some(tickets) if id.place() > tickets.per_strip() => {
                refuse!(
                    "{id} is not in play: each book has just {} a game",
                    counted(tickets.per_strip(), "ticket")
                )
            }
            Some(tickets) if !tickets.contains(id) => {
                refuse!(
                    "strip {} is not in play: this game is on {tickets}, and the key l lets latecomers in",
                    id.strip()
                )
            }
            _ => Ok(()),
        }
    }
}
