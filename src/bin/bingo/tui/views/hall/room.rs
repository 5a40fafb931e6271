//! The room's screen: what the host's board shows, and a claim as it is checked. It only reads.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Margin, Rect};
use ratatui::widgets::Widget;

use super::claim::Claim;
use super::interlude::Interlude;
use super::page;
use super::scene::Scene;
use crate::hall::night::Stage;
use crate::hall::settings::CallerSettings;
use crate::hall::state::HallState;
use crate::tui::context::Context;
use crate::tui::widgets::bars::Heading;
use crate::tui::widgets::flourish::Flourish;
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::text::{Centred, wrapped};

pub struct RoomView {
    /// There is none until a hall has saved something.
    state: Option<HallState>,
    settings: CallerSettings,
    /// Why the record cannot be read just now.
    trouble: Option<String>,
    flourish: Flourish,
    opened_at: Instant,
}

impl RoomView {
    pub fn new(state: Option<HallState>, cx: &Context) -> Self {
        Self {
            state,
            settings: CallerSettings::default(),
            trouble: None,
            flourish: Flourish::None,
            opened_at: cx.now,
        }
    }

    pub fn show(&mut self, state: HallState, cx: &Context) {
        let progress =
            |state: &HallState| (state.game().calls().len(), state.game().awards().len());
        let (calls, awards) = progress(&state);
        match self.state.as_ref().map(progress) {
            Some((before, given)) if calls == before && awards > given => {
                self.flourish = Flourish::Confetti(cx.now)
            }
            Some((before, _)) if calls == before + 1 => self.flourish = Flourish::Sparks(cx.now),
            _ => {}
        }
        (self.state, self.trouble) = (Some(state), None);
    }

    /// What was last read stays on the screen.
    pub fn show_trouble(&mut self, trouble: Option<String>) {
        self.trouble = trouble;
    }

    /// Returns whether the `settings` is news.
    pub fn show_settings(&mut self, settings: CallerSettings) -> bool {
        std::mem::replace(&mut self.settings, settings) != self.settings
    }

    /// When it will look different, even if the hall does nothing.
    pub fn next_frame(&self, cx: &Context) -> Option<Instant> {
        let next_turn = self
            .scene(cx)
            .and_then(page::next_turn)
            .map(|wait| cx.now + wait);
        self.flourish.next_frame(cx.now, &cx.theme).or(next_turn)
    }

    pub fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) {
        let area = body.inner(Margin::new(1, 0));
        let Some(scene) = self.scene(cx) else {
            let words = self.trouble.as_deref().unwrap_or(
                "Waiting for the hall to open. This screen then follows it, and q closes it.",
            );
            let [title, under] =
                area.layout(&Layout::vertical([area.height / 2, 4]).flex(Flex::Center));
            Headline::new("Bingo", cx.theme.accent).render(title, buf);
            return Centred::new(wrapped(words, area.width, cx.theme.strong)).render(under, buf);
        };
        let night = scene.state.night();
        let title = night.map_or("", |night| night.programme().title());
        Heading::new(
            scene.title(),
            self.trouble.as_deref().unwrap_or(title),
            &cx.theme,
        )
        .render(top, buf);

        let claim = self
            .settings
            .claim
            .as_ref()
            .and_then(|shown| Claim::of_shown(shown, scene.game()));
        let mut ball = Rect::ZERO;
        match (claim, night) {
            (Some(claim), _) => claim.render_for_room(scene.game(), area, buf, &cx.theme),
            (None, Some(night)) if night.stage() == Stage::Welcome => {
                Interlude { scene, night }.render(area, buf)
            }
            (None, _) => ball = page::render(scene, area, buf),
        }
        self.flourish.at(cx.now, ball, &cx.theme).render(body, buf);
    }

    fn scene<'a>(&'a self, cx: &'a Context) -> Option<Scene<'a>> {
        Some(Scene {
            state: self.state.as_ref()?,
            nicknames: &self.settings.nicknames,
            open_for: cx.now.saturating_duration_since(self.opened_at),
            theme: &cx.theme,
        })
    }
}
