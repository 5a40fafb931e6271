//! What the screen keeps of a game besides its table: the players' intent, the odds, and timers.

use std::time::{Duration, Instant};

use bingo::Odds;
use crossterm::event::KeyCode::{Char, Down, Enter, Up};

use crate::duel::moves::Move;
use crate::duel::round::{Play, Round};
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::ways::hindsight::{self, CostlyPick};
use crate::tui::context::Context;
use crate::tui::keys::{Keymap, Mode};
use crate::tui::views::duel::after::summary_layout::hidden_rows;
use crate::tui::views::duel::ways::{Intent, WayAction};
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
    Way(WayAction),
    /// A key that came while the result was being kept on screen.
    Hold,
    /// A key of the game came after its end.
    PointAtKeys,
    TurnPage,
    Scroll(isize),
}

#[derive(Default)]
pub struct Controls {
    /// The odds before the first ball and after each.
    pub odds: Vec<Odds>,
    /// After a game of Pick against the computer, once it has been worked out.
    pub costliest_pick: Option<Option<CostlyPick>>,
    /// Something has been worked out since the last frame.
    has_news: bool,
    pub intent: Intent,
    pub flourish: Flourish,
    /// Someone is still pressing a key of the game that is over.
    pub points_at_keys: bool,
    /// How many of the last rows of a match's games are scrolled out of its summary.
    pub scrolled_back: usize,
    /// Until then, keys are taken to be meant for a game that has just ended or paused.
    held_until: Option<Instant>,
    summary_at: Option<Instant>,
    shows_summary: bool,
    /// The odds have been tried and are too slow, as for a prize with very many ways.
    has_no_odds: bool,
}

impl Controls {
    pub fn is_held(&self, cx: &Context) -> bool {
        self.held_until.is_some_and(|until| cx.now < until)
    }

    /// How much of the winning line and of the banner is lit, from 0 to 1, until all of it is.
    pub fn share_lit(&self, cx: &Context) -> Option<f32> {
        /// The part of a win's flourish that the lighting takes.
        const LIGHTING: f32 = 0.7;
        let progress = self.flourish.progress(cx.now, &cx.theme)?;
        (matches!(self.flourish, Flourish::Win(_)) && progress < LIGHTING)
            .then_some(progress / LIGHTING)
    }

    pub const fn shows_summary(&self) -> bool {
        self.shows_summary
    }

    pub fn keymap(&self, table: &Table, round: &Round, cx: &Context) -> Keymap<PlayAction> {
        // Just after a pause one racer may not have noticed it, and `q` is among their keys.
        let stray =
            (round.is_paused() && self.is_held(cx)).then_some((Char('q'), PlayAction::Hold));
        // The keys that start a game must not go on to play it, if they are held or tapped twice.
        let starters = [Char('f'), Char('r')]
            .into_iter()
            .filter(|_| round.draws() == 0);
        let keys = self.intent.keymap(table, round).map(PlayAction::Way);
        keys.unlisted(stray).guard(starters)
    }

    #[rustfmt::skip]
    pub fn result_keys(&self, table: &Table, cx: &Context) -> Keymap<PlayAction> {
        use PlayAction::{PointAtKeys, Scroll, TurnPage};
        if self.is_held(cx) {
            return held_keys();
        }
        let other_page = if self.shows_summary { "cards" } else { "match" };
        let scrolls = [(Up, Scroll(1)), (Down, Scroll(-1))];
        Keymap::new()
            .when(table.match_winner().is_some(), |keys| {
                keys.key("Tab", TurnPage, other_page, "turn between the match and its last game")
            })
            .when(self.shows_summary, |keys| {
                keys.keys("↑↓", scrolls, "", "scroll through the games of a long match")
                    .on_wheel(Scroll(1), Scroll(-1))
            })
            .unlisted([Enter, Char(' ')].map(|key| (key, PointAtKeys)))
    }

    /// Gives the move that the `action` comes to, if any, and whose it is.
    pub fn update(
        &mut self,
        action: PlayAction,
        table: &Table,
        cx: &Context,
    ) -> Option<(Seat, Move)> {
        match action {
            PlayAction::Way(action) => {
                return self
                    .intent
                    .update(action, table, table.round.as_ref()?, cx.now);
            }
            PlayAction::Hold => self.held_until = Some(cx.now + QUIET),
            PlayAction::PointAtKeys => self.points_at_keys = true,
            PlayAction::TurnPage => {
                self.shows_summary = !self.shows_summary;
                self.summary_at = None;
            }
            PlayAction::Scroll(step) => {
                let hidden = hidden_rows(&table.score.games, cx.size);
                self.scrolled_back = self.scrolled_back.saturating_add_signed(step).min(hidden);
            }
        }
        None
    }

    /// Greets whatever is new on the `table`, since it stood as `before`.
    pub fn follow(&mut self, before: &Table, table: &Table, now: Instant) {
        let id = |table: &Table| table.round.as_ref().map(|round| round.id);
        if id(before) != id(table) {
            *self = Self::default();
            return;
        }
        let (Some(earlier), Some(round)) = (before.round_under_way(), &table.round) else {
            if table.round_under_way().is_some() {
                *self = Self::default();
            }
            return;
        };
        if round.draws() > earlier.draws() {
            self.flourish = Flourish::Sparks(now);
            self.intent.next_turn();
        }
        if round.way().nature().has_clock && round.is_paused() && !earlier.is_paused() {
            self.held_until = Some(now + QUIET);
        }
        if round.is_over() {
            self.held_until = Some(now + QUIET);
            self.summary_at = table.match_winner().map(|_| now + BEFORE_SUMMARY);
            self.flourish = Flourish::Win(now);
        }
    }

    pub fn next_tick(&self, table: &Table, cx: &Context) -> Option<Instant> {
        let round = table.round.as_ref()?;
        let is_racing = !round.is_over() && round.way().nature().has_clock && !round.is_paused();
        let times = [
            self.has_news.then_some(cx.now),
            is_racing.then(|| cx.now + RACE_FRAME),
            self.flourish.next_frame(cx.now, &cx.theme),
            self.held_until.filter(|_| self.is_held(cx)),
            self.summary_at,
        ];
        times.into_iter().flatten().min()
    }

    pub fn tick(&mut self, table: &Table, cx: &Context) {
        self.has_news = false;
        if self.summary_at.take_if(|at| cx.now >= *at).is_some() {
            self.shows_summary = true;
            if table.match_winner().is_some_and(|seat| table.is_own(seat)) {
                self.flourish = Flourish::Confetti(cx.now);
            }
        }
    }

    /// The odds and the costliest pick take longer than a frame, so a ball shows first and they
    /// follow in the next.
    pub fn work_out(&mut self, table: &Table, round: &Round) {
        if let Some(level) = table.options.computer()
            && let Play::Pick(pick) = round.play()
            && round.is_over()
            && self.costliest_pick.is_none()
        {
            self.costliest_pick = Some(hindsight::costliest_pick(round, pick, table.viewer, level));
            self.has_news = true;
        }
        if !self.has_no_odds {
            while let Some(odds) = round.odds_after(self.odds.len()) {
                self.odds.push(odds);
                self.has_news = true;
            }
            self.has_no_odds = self.odds.is_empty();
        }
    }
}

/// Takes every key for one that was meant for a game which has just ended or paused.
pub fn held_keys() -> Keymap<PlayAction> {
    Keymap::new()
        .mode(Mode::Locked)
        .otherwise(|_| Some(PlayAction::Hold))
}
