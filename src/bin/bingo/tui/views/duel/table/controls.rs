//! The table's keys, and what it keeps besides the game: cursors, odds and timers.

use std::time::{Duration, Instant};

use bingo::Odds;
use crossterm::event::KeyCode::{Backspace, Char, Down, Enter, Esc, Up};

use crate::duel::moves::Move;
use crate::duel::options::Way;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::ways::hindsight::{self, CostlyPick};
use crate::text::clipped;
use crate::tui::context::Context;
use crate::tui::keys::{Keymap, Mode};
use crate::tui::views::duel::after::summary_layout::hidden_rows;
use crate::tui::views::duel::ways::cursor::Cursor;
use crate::tui::views::duel::ways::five_lines::{CallAction, Caller};
use crate::tui::views::duel::ways::pick::{PickAction, Picker};
use crate::tui::views::duel::ways::race::{self, RaceAction};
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
    Pick(PickAction),
    Race(RaceAction),
    FiveLines(CallAction),

    /// A key that came while the result was being kept on screen.
    Hold,
    /// A key of the game came after its end.
    PointAtKeys,
    /// Text at the result. Nothing there reads it, but its letters must not act as keys.
    Chat(String),
    DropChat,
    TurnPage,
    Scroll(isize),
}

#[derive(Default)]
pub struct Controls {
    /// The odds before the first ball and after each. A race's are added only once it is over.
    pub odds: Vec<Odds>,
    /// After a game of Pick against the computer, once it has been worked out.
    pub costliest_pick: Option<Option<CostlyPick>>,
    /// Something has been worked out since the last frame.
    has_news: bool,
    pub cursors: [Cursor; 2],
    pub picker: Picker,
    pub caller: Caller,
    pub flourish: Flourish,
    /// Someone is still pressing a key of the game that is over.
    pub points_at_keys: bool,
    /// What is being typed at the result.
    pub chat: String,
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
        if round.is_over() && !self.chat.is_empty() {
            let drops = [Esc, Enter, Backspace].map(|key| (key, PlayAction::DropChat));
            return Keymap::new()
                .mode(Mode::Text)
                .keys("Esc", drops, "drop", "drop what is typed")
                .otherwise(|key| key.typed().map(|c| PlayAction::Chat(c.into())));
        }
        if round.is_over() {
            return self.result_keys(table);
        }
        if let Some(offer) = round.offer() {
            return Picker::keymap(offer, round, table).map(PlayAction::Pick);
        }
        if let Some(seat) = seat_with_cursor(table, round) {
            return self
                .caller
                .keymap(seat, round.turn() == Some(seat))
                .map(PlayAction::FiveLines);
        }
        let race_keys = round.race().map(|race| match round.balls() {
            _ if !race.clock.is_paused() => race::running(table),
            [] => race::before_the_start(table),
            _ => race::paused(table, self.is_held(cx)),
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
        let round = table.round.as_ref()?;
        let seen = round.balls().len();
        match action {
            PlayAction::Draw => return Some((table.viewer, Move::Draw { seen })),
            PlayAction::Pick(action) => {
                let ball = self.picker.update(action)?;
                return Some((round.turn()?, Move::Call { ball, seen }));
            }
            PlayAction::FiveLines(action) => {
                let seat = seat_with_cursor(table, round)?;
                let ball = self
                    .caller
                    .update(action, round, seat, &mut self.cursors[seat])?;
                return Some((seat, Move::Call { ball, seen }));
            }
            PlayAction::Race(action) => return self.race(action, table, cx),
            PlayAction::Hold => self.held_until = Some(cx.now + QUIET),
            PlayAction::PointAtKeys => self.points_at_keys = true,
            PlayAction::Chat(text) => self.chat = clipped(&format!("{}{text}", self.chat), 24),
            PlayAction::DropChat => self.chat.clear(),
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
        if round.balls().len() > earlier.balls().len() {
            (self.flourish, self.picker) = (Flourish::Sparks(now), Picker::default());
            self.caller.complaint = None;
        }
        if round.race().is_some() && round.is_paused() && !earlier.is_paused() {
            self.held_until = Some(now + QUIET);
        }
        if round.is_over() {
            self.held_until = Some(now + QUIET);
            self.summary_at = table.match_winner().map(|_| now + BEFORE_SUMMARY);
            if round.is_won() {
                self.flourish = Flourish::Confetti(now);
            }
        }
    }

    pub fn next_tick(&self, table: &Table, cx: &Context) -> Option<Instant> {
        let round = table.round.as_ref()?;
        let is_racing = !round.is_over() && round.race().is_some() && !round.is_paused();
        let times = [
            self.has_news.then_some(cx.now),
            is_racing.then(|| cx.now + RACE_FRAME),
            self.flourish.next_frame(cx.now, &cx.theme),
            self.held_until.filter(|_| self.is_held(cx)),
            self.summary_at,
        ];
        times.into_iter().flatten().min()
    }

    pub fn tick(&mut self, cx: &Context) {
        self.has_news = false;
        if self.summary_at.take_if(|at| cx.now >= *at).is_some() {
            self.shows_summary = true;
            self.flourish = Flourish::Confetti(cx.now);
        }
    }

    /// The odds and the costliest pick take longer than a frame, so a ball shows first and they
    /// follow in the next. A race's odds are a hint, so they wait for its end.
    pub fn work_out(&mut self, table: &Table, round: &Round) {
        if let Some(level) = table.options.computer()
            && round.way() == Way::Pick
            && round.is_over()
            && self.costliest_pick.is_none()
        {
            self.costliest_pick = Some(hindsight::costliest_pick(round, table.viewer, level));
            self.has_news = true;
        }
        if !self.has_no_odds && (round.race().is_none() || round.is_over()) {
            while let Some(odds) = round.odds_after(self.odds.len()) {
                self.odds.push(odds);
                self.has_news = true;
            }
            self.has_no_odds = self.odds.is_empty();
        }
    }

    fn race(&mut self, action: RaceAction, table: &Table, cx: &Context) -> Option<(Seat, Move)> {
        let round = table.round.as_ref()?;
        let race = round.race()?;
        let made = match action {
            RaceAction::Run => Move::GoOn,
            RaceAction::Pause | RaceAction::Stray => {
                self.held_until = Some(cx.now + QUIET);
                Move::Pause
            }
            RaceAction::Faster => Move::SetPace(table.options.pace.faster()),
            RaceAction::Slower => Move::SetPace(table.options.pace.slower()),
            RaceAction::Move(seat, _) | RaceAction::MarkAt(seat, _)
                if race.frozen_for(seat, cx.now).is_some() =>
            {
                return None;
            }
            RaceAction::Move(seat, step) => {
                self.cursors[seat].step(step);
                return None;
            }
            RaceAction::MarkAt(seat, cell) => {
                self.cursors[seat] = Cursor(cell);
                return self.race(RaceAction::Mark(seat), table, cx);
            }
            RaceAction::Mark(seat) => {
                return Some((seat, Move::Mark(self.cursors[seat].number(round, seat))));
            }
        };
        Some((table.viewer, made))
    }
}

/// In Five lines, the person here whose cursor the keys move: whoever has the turn, or the only one.
pub fn seat_with_cursor(table: &Table, round: &Round) -> Option<Seat> {
    let turn = round.turn().filter(|_| round.way() == Way::FiveLines)?;
    Some(if table.is_own(turn) {
        turn
    } else {
        table.viewer
    })
}
