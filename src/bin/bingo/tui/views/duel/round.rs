//! One game at the table.

use std::time::{Duration, Instant};

use bingo::{Bag, Duel, Odds};

use crate::tui::context::Context;
use crate::tui::widgets::flourish::Flourish;

/// How long the keys must rest before the result takes any, so that a held or
/// hammered key cannot wipe it.
const QUIET: Duration = Duration::from_millis(700);

pub struct Round {
    pub duel: Duel,
    bag: Bag,
    /// Before the first ball, and after each that did not win.
    pub odds: Vec<Odds>,
    pub flourish: Flourish,
    /// Someone is still pressing the key that drew.
    pub points_at_keys: bool,
    held_until: Option<Instant>,
}

impl Round {
    pub fn new(bag: Bag, duel: Duel) -> Self {
        Self {
            odds: vec![duel.odds()],
            duel,
            bag,
            flourish: Flourish::None,
            points_at_keys: false,
            held_until: None,
        }
    }

    pub fn draw(&mut self, cx: &Context) {
        let Some(ball) = self.bag.next_after(self.duel.called()) else {
            return;
        };
        if self.duel.play(ball).is_err() {
            return;
        }
        if self.duel.is_won() {
            self.flourish = Flourish::Confetti(cx.now);
        } else {
            self.flourish = Flourish::Sparks(cx.now);
            self.odds.push(self.duel.odds());
        }
        if self.is_over() {
            self.hold(cx);
        }
    }

    /// It is won, or a replay has run out of balls.
    pub fn is_over(&self) -> bool {
        self.duel.is_won() || self.bag.next_after(self.duel.called()).is_none()
    }

    pub fn hold(&mut self, cx: &Context) {
        self.held_until = Some(cx.now + QUIET);
    }

    pub fn is_held(&self, cx: &Context) -> bool {
        self.held_until.is_some_and(|until| cx.now < until)
    }

    pub fn next_tick(&self, cx: &Context) -> Option<Instant> {
        self.flourish
            .next_frame(cx.now, &cx.theme)
            .or(self.held_until.filter(|_| self.is_held(cx)))
    }
}
