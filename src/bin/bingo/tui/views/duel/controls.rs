//! The table's keys, and what it keeps besides the game: cursors, odds and timers.

use std::time::{Duration, Instant};

use bingo::Odds;
use crossterm::event::KeyCode::{Char, Down, Enter, Up};

use super::pick_keys::{PickAction, Picker};
use super::race_keys::{self, RaceAction};
use super::summary_layout::hidden_rows;
use crate::duel::options::PACES;
use crate::duel::round::Round;
use crate::duel::table::Table;
use crate::tui::context::Context;
use crate::tui::keys::{Keymap, Mode};
use crate::tui::widgets::fields::stepped;
use crate::tui::widgets::flourish::Flourish;

/// How long the keys must rest before the result takes any, so that a held or
/// hammered key cannot wipe it.
const QUIET: Duration = Duration::from_millis(700);
/// How long the game that wins a match stays, before the match's summary.
const BEFORE_SUMMARY: Duration = Duration::from_millis(2_500);
/// How often a running race is drawn, for its countdown and its freezes.
const RACE_FRAME: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub enum PlayAction {
    Draw,
    Tick,

    Pick(PickAction),
    Race(RaceAction),

    /// A key that came while the result was being kept on screen.
    Hold,
    /// A key of the game came after its end.
    PointAtKeys,
    TurnPage,
    Scroll(isize),
}

#[derive(Default)]
pub struct Controls {
    /// The odds before the first ball and after each. A race's are added only once it is over.
    pub odds: Vec<Odds>,
    /// The next of the `odds`, if it has been worked out before its ball. It is never shown.
    ahead: Option<Odds>,
    /// The row and column of each player's cursor.
    pub cursors: [[usize; 2]; 2],
    pub picker: Picker,
    pub flourish: Flourish,
    /// Someone is still pressing a key of the game that is over.
    pub points_at_keys: bool,
    /// How many of the last rows of a match's games are scrolled out of its summary.
    pub scrolled_back: usize,
    /// Until then, keys are taken to be meant for a game that has just ended or paused.
    held_until: Option<Instant>,
    summary_at: Option<Instant>,
    shows_summary: bool,
    /// This game has no odds, as in Pick or with a prize of too many ways. That is found out once.
    has_no_odds: bool,
}

impl Controls {
    pub fn new(round: &Round) -> Self {
        let mut controls = Self {
            cursors: [[2, 2]; 2],
            ..Self::default()
        };
        controls.work_out_odds(round);
        controls
    }

    pub fn is_held(&self, cx: &Context) -> bool {
        self.held_until.is_some_and(|until| cx.now < until)
    }

    pub const fn shows_summary(&self) -> bool {
        self.shows_summary
    }

    pub fn keymap(&self, table: &Table, round: &Round, cx: &Context) -> Keymap<PlayAction> {
        if round.is_over() && self.is_held(cx) {
            return Keymap::new()
                .mode(Mode::Locked)
                .otherwise(|_| Some(PlayAction::Hold));
        }
        if round.is_over() {
            return self.result_keys(table);
        }
        if let Some(offer) = round.offer() {
            return Picker::keymap(offer, table).map(PlayAction::Pick);
        }
        let race_keys = round.race().map(|race| match round.balls() {
            _ if !race.clock.is_paused() => race_keys::running(table.options().computer.is_some()),
            [] => race_keys::before_the_start(),
            _ => race_keys::paused(self.is_held(cx)),
        });
        match race_keys {
            Some(keys) => keys.map(PlayAction::Race),
            None => Keymap::new().any_key(
                PlayAction::Draw,
                "to draw",
                "draw a ball; the first to complete a pattern wins",
            ),
        }
    }

    #[rustfmt::skip]
    fn result_keys(&self, table: &Table) -> Keymap<PlayAction> {
        use PlayAction::{PointAtKeys, Scroll, TurnPage};
        let other_page = if self.shows_summary { "cards" } else { "match" };
        let scrolls = [(Up, Scroll(1)), (Down, Scroll(-1))];
        Keymap::new()
            .when(table.match_winner().is_some(), |keys| {
                keys.key("Tab", TurnPage, other_page, "turn between the match and its last game")
            })
            .when(self.shows_summary, |keys| {
                keys.keys("↑↓", scrolls, "", "scroll through the games of a long match")
                    .with_hjkl()
                    .on_wheel(Scroll(1), Scroll(-1))
            })
            .otherwise(|key| (key.is(Enter) || key.is(Char(' '))).then_some(PointAtKeys))
    }

    pub fn update(&mut self, action: PlayAction, table: &mut Table, cx: &Context) {
        let Some(round) = table.round() else {
            return;
        };
        let (balls_before, was_over) = (round.balls().len(), round.is_over());
        self.act(action, table, cx);

        let Some(round) = table.round() else {
            return;
        };
        if round.balls().len() > balls_before {
            self.flourish = Flourish::Sparks(cx.now);
        }
        if round.is_over() && !was_over {
            self.held_until = Some(cx.now + QUIET);
            self.summary_at = table.match_winner().map(|_| cx.now + BEFORE_SUMMARY);
            if round.is_won() {
                self.flourish = Flourish::Confetti(cx.now);
            }
        }
        self.work_out_odds(round);
    }

    /// Works out the next ball's odds, which would otherwise be half of the wait for its frame.
    pub fn work_ahead(&mut self, round: &Round) {
        let is_up_to_date = self.odds.len() == round.balls().len() + 1;
        if is_up_to_date && self.ahead.is_none() {
            self.ahead = round.odds_after_next_ball();
        }
    }

    pub fn next_tick(&self, table: &Table, cx: &Context) -> Option<Instant> {
        let round = table.round()?;
        let is_racing =
            !round.is_over() && round.race().is_some_and(|race| !race.clock.is_paused());
        let times = [
            table.next_tick(),
            is_racing.then(|| cx.now + RACE_FRAME),
            self.flourish.next_frame(cx.now, &cx.theme),
            self.held_until.filter(|_| self.is_held(cx)),
            self.summary_at,
            self.picker.due,
        ];
        times.into_iter().flatten().min()
    }

    fn act(&mut self, action: PlayAction, table: &mut Table, cx: &Context) {
        match action {
            PlayAction::Draw => table.draw(),
            PlayAction::Tick => {
                table.tick(cx.now);
                self.picker.tick(table, cx.now);
                if self.summary_at.take_if(|at| cx.now >= *at).is_some() {
                    self.shows_summary = true;
                    self.flourish = Flourish::Confetti(cx.now);
                }
            }
            PlayAction::Pick(action) => self.picker.update(action, table),
            PlayAction::Race(action) => self.race(action, table, cx),
            PlayAction::Hold => self.held_until = Some(cx.now + QUIET),
            PlayAction::PointAtKeys => self.points_at_keys = true,
            PlayAction::TurnPage => {
                self.shows_summary = !self.shows_summary;
                self.summary_at = None;
            }
            PlayAction::Scroll(step) => {
                let hidden = hidden_rows(&table.score().games, cx.size);
                self.scrolled_back = self.scrolled_back.saturating_add_signed(step).min(hidden);
            }
        }
    }

    fn race(&mut self, action: RaceAction, table: &mut Table, cx: &Context) {
        let race = table.round().and_then(Round::race);
        let is_frozen = |player| race.is_some_and(|race| race.frozen_for(player, cx.now).is_some());
        match action {
            RaceAction::Run => table.run(cx.now),
            RaceAction::Pause | RaceAction::Stray => {
                table.pause(cx.now);
                self.held_until = Some(cx.now + QUIET);
            }
            RaceAction::Faster => table.set_pace(table.options().pace.faster(&PACES)),
            RaceAction::Slower => table.set_pace(table.options().pace.slower(&PACES)),
            RaceAction::Move(player, _) | RaceAction::MarkAt(player, _) if is_frozen(player) => {}
            RaceAction::Move(player, [down, right]) => {
                let [row, column] = self.cursors[player];
                self.cursors[player] = [stepped(row, down, 5), stepped(column, right, 5)];
            }
            RaceAction::MarkAt(player, cell) => {
                self.cursors[player] = cell;
                self.race(RaceAction::Mark(player), table, cx);
            }
            RaceAction::Mark(player) => {
                let [row, column] = self.cursors[player];
                if let Some(round) = table.round() {
                    table.mark(player, round.cards()[player].rows()[row][column], cx.now);
                }
            }
        }
    }

    /// A race's odds are a hint, so they wait for its end.
    fn work_out_odds(&mut self, round: &Round) {
        if !self.has_no_odds && (round.race().is_none() || round.is_over()) {
            if round.balls().len() >= self.odds.len() {
                self.odds.extend(self.ahead.take());
            }
            while let Some(odds) = round.odds_after(self.odds.len()) {
                self.odds.push(odds);
            }
            self.has_no_odds = self.odds.is_empty();
        }
    }
}
