//! Each way to play's part of the screen, a file each: its keys, and what it draws between, on and
//! under the cards. The matches here are how they are reached.

mod classic;
pub mod cursor;
mod five_lines;
mod pick;
mod race;

use std::time::Instant;

use bingo::{NumberSet, Pattern};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::BorderType;

use self::cursor::Cursor;
use self::five_lines::{CallAction, Caller};
use self::pick::{PickAction, Picker};
use self::race::RaceAction;
use super::table::{TableScreen, odds};
use crate::duel::moves::Move;
use crate::duel::round::{Play, Round};
use crate::duel::seat::Seat;
use crate::duel::table::Table;
use crate::duel::ways::Way;
use crate::tui::keys::Keymap;
use crate::tui::spots::Spots;

#[derive(Clone)]
pub enum WayAction {
    Draw,
    Pick(PickAction),
    Race(RaceAction),
    FiveLines(CallAction),
}

/// What the players here are about to do, which the referee knows nothing of.
#[derive(Default)]
pub struct Intent {
    cursors: [Cursor; 2],
    picker: Picker,
    caller: Caller,
    typed: race::Typed,
}

/// What a way draws over a card.
#[derive(Default)]
pub struct Overlay {
    pub frames: Vec<(Cursor, BorderType)>,
    /// The lines that the number at the cursor would finish.
    pub near_lines: Vec<Pattern>,
    /// The numbers that would win once the chosen ball was called.
    pub would_need: NumberSet,
    /// A racer's cursor, and whether they are frozen.
    pub racer: Option<(Cursor, bool)>,
    /// What stands under the card, in place of how near it is to a win.
    pub caption: Option<Line<'static>>,
}

impl Intent {
    pub fn keymap(&self, table: &Table, round: &Round) -> Keymap<WayAction> {
        match round.play() {
            Play::Classic(_) => classic::keymap(),
            Play::Pick(_) => pick::keymap(table, round),
            Play::Race(race) => race::keymap(table, round, race).map(WayAction::Race),
            Play::FiveLines(_) => self.caller.keymap(table, round).map(WayAction::FiveLines),
        }
    }

    /// Gives the move that the `action` comes to, if any, and whose it is.
    pub fn update(
        &mut self,
        action: WayAction,
        table: &Table,
        round: &Round,
        now: Instant,
    ) -> Option<(Seat, Move)> {
        let seen = round.draws();
        match action {
            WayAction::Draw => Some((table.viewer, Move::Draw { seen })),
            WayAction::Pick(action) => Some((
                round.turn()?,
                Move::Call {
                    ball: self.picker.update(action)?,
                    seen,
                },
            )),
            WayAction::Race(action) => race::update(action, self, table, round, now),
            WayAction::FiveLines(action) => {
                let seat = five_lines::seat_with_cursor(table, round);
                let ball = self
                    .caller
                    .update(action, round, seat, &mut self.cursors[seat])?;
                Some((seat, Move::Call { ball, seen }))
            }
        }
    }

    /// A ball has been called, so the turn is a new one.
    pub fn next_turn(&mut self) {
        (self.picker, self.caller.complaint) = (Picker::default(), None);
    }
}

/// Draws the `way`'s own things between the cards, or gives `None` to have the ball there.
pub fn render_centre(screen: &TableScreen, area: Rect, buf: &mut Buffer) -> Option<Spots> {
    match screen.round.play() {
        Play::Pick(_) => Some(pick::render_centre(
            screen,
            screen.round.offer()?,
            area,
            buf,
        )),
        Play::Race(race) => race::render_centre(screen, race, area, buf),
        Play::Classic(_) | Play::FiveLines(_) => None,
    }
}

pub fn render_foot(screen: &TableScreen, area: Rect, buf: &mut Buffer) {
    match screen.round.play() {
        Play::Classic(_) => odds::render_bar(screen, area, buf),
        Play::Pick(_) => screen
            .round
            .offer()
            .into_iter()
            .for_each(|offer| pick::render_foot(screen, offer, area, buf)),
        Play::Race(race) => race::render_foot(screen, race, area, buf),
        Play::FiveLines(_) => five_lines::render_foot(screen, area, buf),
    }
}

pub fn overlay(screen: &TableScreen, seat: Seat) -> Overlay {
    match screen.round.play() {
        _ if screen.round.is_over() => Overlay::default(),
        Play::Classic(_) => Overlay::default(),
        Play::Pick(_) => pick::overlay(screen, seat),
        Play::Race(race) => race::overlay(screen, race, seat),
        Play::FiveLines(_) => five_lines::overlay(screen, seat),
    }
}

/// What the help says wins, and pictures of that written as for `--prize`.
pub const fn primer(way: Way) -> (&'static str, &'static [&'static str]) {
    match way {
        Way::Classic | Way::Pick | Way::Race => classic::PRIMER,
        Way::FiveLines => five_lines::PRIMER,
    }
}
