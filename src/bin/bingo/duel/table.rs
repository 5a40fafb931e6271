//! All that the players can know: who plays, how, the score, and the game so far.

use std::time::Instant;

use bingo::{Card, Rules};
use serde::{Deserialize, Serialize};

use super::moves::Refusal;
use super::name::Name;
use super::options::{GUEST, Opponent, Options};
use super::round::Round;
use super::score::Score;
use super::seat::Seat;
use super::ways::Way;
use crate::prizes::prize::PrizeRule;

/// A plain value, with no bag in it. The referee has the real one, and each seat is given a copy.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The seat that this copy is for.
    pub viewer: Seat,
    pub names: [Name; 2],
    /// The person whose seat the computer or a guest has taken. They get it back, so that their record goes on.
    pub sitting_out: Option<Name>,
    pub options: Options,
    pub rules: Rules,
    /// What wins, if not a line or the corners.
    pub prize: Option<PrizeRule>,
    /// The card that each seat has last handed in. Both follow the `rules`.
    pub cards: [Option<Card>; 2],
    pub stages: [Stage; 2],
    pub presence: Presence,
    /// Whether each player at two computers is looking at something else, which is not saved.
    pub is_away: [bool; 2],
    pub score: Score,
    /// Who has the first turn in the game that is under way, or else in the next.
    pub first_turn: Seat,
    /// The game at the table, which stays there once it is over.
    pub round: Option<Round>,
}

/// How far a person has got towards the next game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Filling in a card.
    AtForm,
    /// Waiting for the other.
    Ready,
    /// Playing, or looking at the result.
    AtTable,
}

/// Whether the player at the other computer is there. With no other computer, they always are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Here,
    /// Nobody has been let in yet.
    Awaited,
    /// The link is down, and may mend itself.
    CutOff,
    Left,
}

impl Presence {
    /// How a game with these `options` starts.
    pub fn at_first(options: Options) -> Self {
        if options.has_guest() {
            Self::Awaited
        } else {
            Self::Here
        }
    }
}

impl Default for Table {
    fn default() -> Self {
        Self {
            viewer: Seat::One,
            names: Seat::BOTH.map(Name::unset),
            sitting_out: None,
            options: Options::default(),
            rules: Rules::default(),
            prize: None,
            cards: [None; 2],
            stages: [Stage::AtForm; 2],
            presence: Presence::Here,
            is_away: [false; 2],
            score: Score::default(),
            first_turn: Seat::One,
            round: None,
        }
    }
}

impl Table {
    /// These people with these `options`, and no cards or score.
    pub fn afresh(&self, options: Options) -> Self {
        let mut fresh = Self {
            names: self.names.clone(),
            sitting_out: self.sitting_out.clone(),
            options: self.options,
            rules: Some(self.rules)
                .filter(|&rules| options.way.check(rules, None).is_ok())
                .unwrap_or_default(),
            presence: Presence::at_first(self.options),
            ..Self::default()
        };
        fresh.set_options(options);
        fresh
    }

    /// As [`Table::afresh`], but the score goes on, and so does any match, if that is possible.
    pub fn with_same_score(&self, options: Options) -> Self {
        if !self.options.opponent.is_like(options.opponent) || self.match_winner().is_some() {
            return self.afresh(options);
        }
        let first_to = self.options.first_to;
        Self {
            score: self.score.clone(),
            first_turn: self.first_turn,
            ..self.afresh(Options {
                first_to,
                ..options
            })
        }
    }

    /// This table, less what the person or the computer in this `seat` may not know.
    pub fn seen_by(mut self, seat: Seat) -> Self {
        self.viewer = seat;
        let sit_apart = !self.is_own(seat.other());
        if sit_apart {
            // The other's next card is theirs alone until a game is played on it.
            self.cards[seat.other()] = None;
            self.sitting_out.take_if(|_| seat == GUEST);
            self.round.take_if(|_| self.stages[seat] == Stage::AtForm);
        }
        if let Some(round) = &mut self.round {
            round.hide_from(seat, sit_apart);
            self.cards = self.cards.map(|card| card.filter(|_| !round.is_hidden()));
        }
        self
    }

    /// Whether this `seat` may choose the options and the kind of card.
    pub fn may_choose(&self, seat: Seat) -> bool {
        seat == Seat::One || self.options.opponent == Opponent::Here
    }

    /// Whether the person in this `seat` is at the viewer's keyboard.
    pub fn is_own(&self, seat: Seat) -> bool {
        seat == self.viewer || self.options.opponent == Opponent::Here
    }

    pub fn own_seats(&self) -> Vec<Seat> {
        Vec::from_iter(Seat::BOTH.into_iter().filter(|&seat| self.is_own(seat)))
    }

    /// The seats from left to right. A player's own card is on the left, whichever seat they have.
    pub const fn sides(&self) -> [Seat; 2] {
        [self.viewer, self.viewer.other()]
    }

    pub fn round_under_way(&self) -> Option<&Round> {
        self.round.as_ref().filter(|round| !round.is_over())
    }

    pub(super) fn round_to_play(&mut self) -> Result<&mut Round, Refusal> {
        let round = self.round.as_mut().filter(|round| !round.is_over());
        round.ok_or(Refusal::NoGame)
    }

    pub fn short_names(&self) -> [Name; 2] {
        self.names.each_ref().map(Name::short)
    }

    /// The names that the record of these games is kept under. Each level of the computer has its own.
    pub fn record_names(&self) -> [Name; 2] {
        let mut names = self.names.clone();
        if let Some(level) = self.options.computer() {
            let name = names[Seat::Two].noted(&level.title().to_lowercase());
            names[Seat::Two] = name.apart_from(&names[Seat::One]);
        }
        names
    }

    /// Whether there is a score, or a ball drawn.
    pub fn has_been_played(&self) -> bool {
        let has_a_ball = |round: &Round| round.draws() > 0;
        self.score.wins != [0; 2] || self.round.as_ref().is_some_and(has_a_ball)
    }

    /// Whether a game or a match is begun and not finished.
    pub fn has_more_to_play(&self) -> bool {
        let is_in_match = self.options.first_to.is_some() && self.match_winner().is_none();
        self.has_been_played() && (self.round_under_way().is_some() || is_in_match)
    }

    /// Whether there is more to play, if only a game that has yet to draw its first ball.
    pub fn is_unfinished(&self) -> bool {
        self.has_more_to_play() || self.round_under_way().is_some()
    }

    /// `Ann 2-1 Bob, Pick, first to 3, at draw 12`.
    pub fn standing(&self) -> String {
        let [one, two] = self.short_names();
        let [first, second] = self.score.wins;
        let mut text = format!("{one} {first}-{second} {two}");
        if self.options.way != Way::Classic {
            text += &format!(", {}", self.options.way.title());
        }
        match (self.options.first_to, self.match_winner()) {
            (Some(_), Some(_)) => text += ", match over",
            (Some(wins), None) => text += &format!(", first to {wins}"),
            (None, _) => {}
        }
        if let Some(round) = self.round_under_way() {
            text += &format!(", at {}", round.progress());
        }
        text
    }

    /// Whether seating someone with this `name` would end a game or a score that is not theirs.
    pub fn would_be_lost_to(&self, name: &Name) -> bool {
        !name.looks_like(&self.names[GUEST])
            && (self.has_been_played() || self.round_under_way().is_some())
    }

    /// Whether nothing at all has been chosen or played.
    pub fn is_blank(&self) -> bool {
        let blank = Self::default();
        (&self.names, self.cards, self.options) == (&blank.names, blank.cards, blank.options)
            && self.prize.is_none()
            && !self.has_been_played()
    }

    pub fn match_winner(&self) -> Option<Seat> {
        self.score.match_winner(self.options.first_to?)
    }

    /// Makes the `seat` ready with this `card`, whose rules become the table's.
    pub fn hand_in(&mut self, seat: Seat, card: Card) {
        self.set_rules(card.rules());
        (self.cards[seat], self.stages[seat]) = (Some(card), Stage::Ready);
    }

    /// If they are other rules than before, both players need another card.
    pub fn set_rules(&mut self, rules: Rules) {
        if std::mem::replace(&mut self.rules, rules) != rules {
            (self.cards, self.stages, self.round) = ([None; 2], [Stage::AtForm; 2], None);
        }
    }

    /// Takes effect from the next game, so the table is cleared. A new opponent
    /// or a new match starts from no score, and a match may be lengthened.
    pub fn set_options(&mut self, options: Options) {
        let has_new_opponent = !options.opponent.is_like(self.options.opponent);
        let has_new_match = options.first_to.is_some() && self.options.first_to.is_none();
        if has_new_opponent {
            if self.options.opponent == Opponent::Here {
                self.sitting_out = Some(self.names[Seat::Two].clone());
            }
            let name = match options.opponent {
                Opponent::Here => self.sitting_out.take().unwrap_or(Name::unset(Seat::Two)),
                Opponent::Computer(_) => Name::computer(),
                Opponent::Guest => Name::unset(Seat::Two),
            };
            (self.presence, self.is_away) = (Presence::at_first(options), [false; 2]);
            self.rename(Seat::Two, name);
            (self.cards[Seat::Two], self.stages[Seat::Two]) = (None, Stage::AtForm);
        }
        if has_new_opponent || has_new_match || self.match_winner().is_some() {
            self.score = Score::default();
        }
        if options.first_to.is_none() {
            self.score.games.clear();
        }
        // Cards that have been played on may not suit another way: they may be known, or be no twins.
        if options.way != self.options.way && self.round.is_some() {
            (self.cards, self.stages) = ([None; 2], [Stage::AtForm; 2]);
        }
        // A guest must see the new options before a game starts under them.
        if options.has_guest() {
            self.stages[GUEST] = Stage::AtForm;
        }
        self.options = options;
        self.clear();
    }

    /// A race pauses while the other player is not there.
    pub fn set_presence(&mut self, presence: Presence, now: Instant) {
        self.presence = presence;
        if presence != Presence::Here {
            self.stop_the_clock(now);
        }
    }

    /// A race pauses, too, when either looks at something else.
    pub fn step_away(&mut self, seat: Seat, now: Instant) {
        self.is_away[seat] = true;
        self.stop_the_clock(now);
    }

    fn stop_the_clock(&mut self, now: Instant) {
        if self.options.way.nature().has_clock
            && let Ok(round) = self.round_to_play()
        {
            round.set_paused(true, now);
        }
    }

    /// Whether the game has something that runs by itself: a race's clock, or the computer's turns.
    pub fn can_pause(&self) -> bool {
        let nature = self.options.way.nature();
        let runs = nature.has_clock || nature.has_turns && self.options.computer().is_some();
        runs && self.round_under_way().is_some()
    }

    /// A name that looks like the other player's gets a number.
    pub fn rename(&mut self, seat: Seat, name: Name) {
        self.names[seat] = name.apart_from(&self.names[seat.other()]);
    }

    /// Takes the game away, which sends whoever was looking at it back to their form.
    pub fn clear(&mut self) {
        self.round = None;
        for stage in self
            .stages
            .iter_mut()
            .filter(|stage| **stage == Stage::AtTable)
        {
            *stage = Stage::AtForm;
        }
    }
}
