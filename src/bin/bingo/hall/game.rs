//! The rules of a hosted game: which events it takes, and what each changes.

use bingo::{IdError, NumberSet, Rules, Verdict};

use super::clock::Time;
use super::events::{Award, Correction, GameEvent};
use super::in_play::InPlay;
use super::setup::GameSetup;
use crate::bad_input::{BadInput, refuse};
use crate::prizes::list::{PrizeIndex, PrizeList};
use crate::text::label;
use crate::tickets::{HallRules, Id};

const LONGEST_NAME: usize = 40;

/// The saved format whose rules a game follows. A game keeps the one that it began under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// A take-back also withdraws an award that was given before all that is left of the
    /// stage before it.
    One = 1,
    Two = 2,
}

impl Version {
    pub const LATEST: Self = Self::Two;
}

/// Only [`Game::apply`] changes it, so replaying the events rebuilds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    version: Version,
    setup: GameSetup,
    in_play: Option<InPlay>,
    /// The strips that were in play before each change, and how many balls were out then.
    earlier_strips: Vec<(InPlay, usize)>,
    skips_columns: bool,
    calls: Vec<u8>,
    ever_drawn: Vec<u8>,
    awards: Vec<Award>,
    corrections: Vec<Correction>,
    /// When the first ball came, and the last ball or award.
    times: Option<[Time; 2]>,
}

impl Game {
    pub fn new(setup: GameSetup) -> Self {
        Self::of_version(Version::LATEST, setup)
    }

    pub fn of_version(version: Version, setup: GameSetup) -> Self {
        Self {
            version,
            earlier_strips: Vec::new(),
            in_play: setup.tickets.clone(),
            setup,
            skips_columns: false,
            calls: Vec::new(),
            ever_drawn: Vec::new(),
            awards: Vec::new(),
            corrections: Vec::new(),
            times: None,
        }
    }

    pub fn skipping_columns(self, skips_columns: bool) -> Self {
        Self {
            skips_columns,
            ..self
        }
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

    /// `one line, ticket 000007-001-1-70, at call 7, late from call 6, worth £10, won by Ann`.
    pub fn describe(&self, award: &Award) -> String {
        let ticket = award
            .ticket
            .map_or("checked by eye".to_owned(), |id| format!("ticket {id}"));
        let late = if award.rests_on < award.call {
            format!(", late from call {}", award.rests_on)
        } else {
            String::new()
        };
        let listed = &self.prizes()[award.prize];
        let mut words = format!("{listed}, {ticket}, at call {}{late}", award.call);
        for (lead, text) in [("worth", &listed.worth), ("won by", &award.name)] {
            if !text.is_empty() {
                words += &format!(", {lead} {text}");
            }
        }
        words
    }

    pub const fn skips_columns(&self) -> bool {
        self.skips_columns
    }

    /// The balls that are not drawn just now: on request, those of the columns that no prize still to win uses.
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

    pub fn calls(&self) -> &[u8] {
        &self.calls
    }

    pub fn called(&self) -> NumberSet {
        self.calls().into()
    }

    /// Every ball that has left the bag, in order. Those taken back come out again first.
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

    /// When the first ball came, and the last ball or award. Version 1 has no times.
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

    /// Whether `ticket` has won `prize`, or another of the same name.
    pub fn has_won(&self, ticket: Id, prize: PrizeIndex) -> bool {
        self.awards.iter().any(|award| {
            award.ticket == Some(ticket) && self.prizes().are_namesakes(award.prize, prize)
        })
    }

    /// Whether `ticket` cannot have `prize`, since it won another of that name.
    pub fn is_barred(&self, ticket: Id, prize: PrizeIndex) -> bool {
        self.has_won(ticket, prize)
            && !self
                .awards_of(prize)
                .any(|award| award.ticket == Some(ticket))
    }

    /// The prizes that can be claimed. One that is awarded can be shared until the next ball.
    pub fn open_prizes(&self) -> Vec<PrizeIndex> {
        let is_open = |&prize: &PrizeIndex| {
            self.is_reached(prize)
                && self
                    .awards_of(prize)
                    .all(|award| award.call == self.calls.len())
        };
        self.prizes().indices().filter(is_open).collect()
    }

    /// The open prizes that nobody has won yet.
    pub fn playing_for(&self) -> Vec<PrizeIndex> {
        let mut prizes = self.open_prizes();
        prizes.retain(|&prize| !self.is_awarded(prize));
        prizes
    }

    /// Whether a prize was awarded on this ball, so that the next would shut out a tie.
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

    fn check_in_play(&self, id: Id) -> Result<(), BadInput> {
        if id.rules() != self.rules() {
            refuse!(
                "{id} is a {} ticket, and this is a {} game",
                id.rules(),
                self.rules()
            );
        }
        match &self.in_play {
            Some(tickets) if id.series() != tickets.series() => {
                refuse!(
                    "{id} is from another series, {}: this game is on {tickets}",
                    id.series()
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

    /// Refuses `event` if [`Game::apply`] would.
    pub fn check(&self, event: GameEvent) -> Result<GameEvent, BadInput> {
        self.clone().apply(event.clone())?;
        Ok(event)
    }

    /// Plays `event`, or refuses it and changes nothing.
    pub fn apply(&mut self, event: GameEvent) -> Result<(), BadInput> {
        match event {
            GameEvent::Draw(ball) => {
                self.call(ball)?;
                if !self.ever_drawn.contains(&ball) {
                    self.ever_drawn.push(ball);
                }
                Ok(())
            }
            GameEvent::Hand(ball) => self.call(ball),
            GameEvent::TakeBack(ball) => self.take_back(ball),
            GameEvent::Award(prize, ticket) => {
                let award = self.check_award(prize, ticket)?;
                self.awards.push(award);
                Ok(())
            }
            GameEvent::Withdraw => self.withdraw(),
            GameEvent::Name(award, name) => self.name(award, &name),
            GameEvent::InPlay(tickets) => self.put_in_play(tickets),
            GameEvent::SkipColumns(_) if self.rules() == HallRules::Ninety => {
                refuse!("only a 75-ball game can skip columns")
            }
            GameEvent::SkipColumns(skips) => {
                self.skips_columns = skips;
                Ok(())
            }
        }
    }

    /// Applies an `event` that happened `at` this time, if that is known.
    pub fn apply_at(&mut self, event: GameEvent, at: Option<Time>) -> Result<(), BadInput> {
        let is_play = matches!(
            event,
            GameEvent::Draw(_) | GameEvent::Hand(_) | GameEvent::Award(..)
        );
        self.apply(event)?;
        if let Some(at) = at.filter(|_| is_play) {
            self.times = Some([self.times.map_or(at, |[first, _]| first), at]);
        }
        Ok(())
    }

    fn call(&mut self, ball: u8) -> Result<(), BadInput> {
        if !self.rules().balls().contains(&ball) {
            refuse!("{ball} is outside 1-{}", self.rules().last_ball());
        }
        if let Some(index) = self.calls.iter().position(|&called| called == ball) {
            refuse!("{ball} was already called, at call {}", index + 1);
        }
        self.calls.push(ball);
        Ok(())
    }

    fn take_back(&mut self, ball: u8) -> Result<(), BadInput> {
        let call = self.calls.len();
        if self.calls.pop_if(|last| *last == ball).is_none() {
            refuse!("{ball} is not the last ball called");
        }
        self.corrections.push(Correction::TakenBack { ball, call });
        for (_, joined_at) in &mut self.earlier_strips {
            *joined_at = self.calls.len().min(*joined_at);
        }
        // An award stays if it rests on an earlier ball and the stage before it stays.
        // It may have been given before the award that now holds that stage.
        let mut fallen = std::mem::take(&mut self.awards);
        loop {
            let kept = self.awards.len();
            for award in std::mem::take(&mut fallen) {
                if award.rests_on < call && self.is_reached(award.prize) {
                    self.awards.push(Award {
                        call: award.call.min(call - 1),
                        ..award
                    });
                } else {
                    fallen.push(award);
                }
            }
            if self.awards.len() == kept || self.version == Version::One {
                break;
            }
        }
        self.corrections
            .extend(fallen.into_iter().map(Correction::Withdrawn));
        Ok(())
    }

    fn name(&mut self, award: usize, name: &str) -> Result<(), BadInput> {
        if self.version == Version::One {
            refuse!("a game begun in release 1.0 has no place for names: the next game will");
        }
        let Some(award) = self.awards.get_mut(award) else {
            refuse!("there is no such award to name");
        };
        award.name = label(name, "a name", LONGEST_NAME)?;
        Ok(())
    }

    fn withdraw(&mut self) -> Result<(), BadInput> {
        let Some(award) = self.awards.pop() else {
            refuse!("there is no award to withdraw");
        };
        self.corrections.push(Correction::Withdrawn(award));
        Ok(())
    }

    /// The award that would be made, or why it cannot be.
    pub fn check_award(&self, prize: PrizeIndex, ticket: Option<Id>) -> Result<Award, BadInput> {
        let call = self.calls.len();
        if call == 0 {
            refuse!("no ball has been called yet");
        }
        let listed = &self.prizes()[prize];
        if !self.open_prizes().contains(&prize) {
            refuse!("{listed} is not open");
        }
        let mut rests_on = call;
        if let Some(id) = ticket {
            self.check_in_play(id)?;
            if self.has_won(id, prize) {
                refuse!("{id} has already won {}", listed.prize.title());
            }
            match listed.prize.judge(&id.face().places(), &self.calls) {
                Verdict::Valid => {}
                Verdict::Late { call, .. } => rests_on = call,
                Verdict::Incomplete { .. } => refuse!("{id} is incomplete for {listed}"),
            }
        }
        Ok(Award {
            prize,
            ticket,
            call,
            rests_on,
            name: String::new(),
        })
    }

    fn put_in_play(&mut self, next: InPlay) -> Result<(), BadInput> {
        if let Some(now) = &self.in_play
            && now.series() != next.series()
        {
            refuse!("this game is on {now}: another series needs a new game");
        }
        if self.version == Version::One {
            let keeps_all = self
                .in_play()
                .is_none_or(|now| next.strips().with(now.strips()) == *next.strips());
            if !keeps_all || next.as_batch().is_none() {
                refuse!(
                    "a game begun in release 1.0 can only widen its one run of strips: leave no gap, and leave none out"
                );
            }
        }
        let mut winners = self.awards.iter().filter_map(|award| award.ticket);
        if self.in_play.is_some()
            && let Some(winner) =
                winners.find(|&winner| self.check_in_play(winner).is_ok() && !next.contains(winner))
        {
            refuse!(
                "that leaves out {winner}, which has won: keep it in, or withdraw its award first"
            );
        }
        let before = self.in_play.replace(next);
        self.earlier_strips
            .extend(before.map(|before| (before, self.calls.len())));
        Ok(())
    }
}
