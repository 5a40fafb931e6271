//! The page that the host and the room both see, for the stage that the night has reached.

pub mod balls;
pub mod between_games;
pub mod calls;
pub mod ninety;
pub mod prizes;
pub mod scene;
pub mod seventy_five;
pub mod winners_list;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use self::scene::Scene;
use self::seventy_five::Board75;
use crate::hall::night::Stage;
use crate::tickets::HallRules;

/// Draws the page. Returns the area where sparks are drawn, which is empty except on the 90-ball board.
pub fn render(scene: Scene, area: Rect, buf: &mut Buffer) -> Rect {
    match (
        scene
            .state
            .night()
            .filter(|night| night.stage().is_a_break()),
        scene.game().rules(),
    ) {
        (Some(night), _) => between_games::render(scene, night, area, buf),
        (None, HallRules::SeventyFive) => Board75(scene).render(area, buf),
        (None, HallRules::Ninety) => return ninety::render(scene, area, buf),
    }
    Rect::ZERO
}

/// How long until the page may change by itself, as it cycles through patterns or pages of winners.
pub fn next_change(scene: Scene) -> Option<Duration> {
    let turns = match scene.state.stage() {
        Stage::Interval(_) | Stage::Results => true,
        Stage::Welcome | Stage::Game => {
            scene.theme.motion && seventy_five::patterns(scene.game()).len() > 1
        }
    };
    turns.then(|| Duration::from_secs(scene.open_for.as_secs() + 1) - scene.open_for)
}
