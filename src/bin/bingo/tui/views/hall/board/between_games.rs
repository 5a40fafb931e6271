//! The pages shown before, between and after a night's games: the welcome, the interval and the results.

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::widgets::Widget;

use super::scene::Scene;
use super::winners_list::WinnersList;
use crate::hall::clock::hour_and_minute;
use crate::hall::night::{Night, Stage};
use crate::prizes::listed::Listed;
use crate::text::{counted, joined};
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::text::{Centred, wrapped};

pub fn render(scene: Scene, night: &Night, area: Rect, buf: &mut Buffer) {
    let theme = scene.theme;
    let (first, second) = match night.stage() {
        Stage::Interval(until) => (
            "Interval",
            until
                .map(|until| format!("Back at {}", hour_and_minute(until)))
                .unwrap_or_default(),
        ),
        Stage::Results => ("Thank you", String::new()),
        Stage::Welcome | Stage::Game => ("Welcome", night.programme().title().to_owned()),
    };
    let next = joined(
        night
            .game()
            .prizes()
            .listed()
            .iter()
            .map(Listed::with_worth),
        ", ",
    );
    let name = Some(scene.state.game_name(night.current())).filter(|name| !name.is_empty());
    let page = scene
        .room()
        .colour()
        .map(|colour| format!("on the {colour} page"));
    let about: String = name
        .map(str::to_owned)
        .into_iter()
        .chain(page)
        .map(|words| format!("{words}, "))
        .collect();
    let words = match night.stage() {
        Stage::Interval(_) => format!(
            "Interval. {second}.\nNext is game {}, {about}for {next}.",
            night.current() + 1
        ),
        Stage::Results => "Thank you for playing.".to_owned(),
        Stage::Welcome | Stage::Game => format!(
            "Welcome to {} of bingo.\nThe first is {about}for {next}.",
            counted(night.programme().games().len(), "game")
        ),
    };
    let mut words = wrapped(&words, area.width, theme.strong);
    words.truncate(4);

    // Once there are winners, they have most of the page.
    let winners = WinnersList::new(scene);
    let large = (area.height / if winners.is_empty() { 3 } else { 8 }).max(3);
    let above = [
        large,
        if second.is_empty() { 0 } else { large },
        words.len() as u16,
    ];
    let room = area
        .height
        .saturating_sub(above.iter().sum::<u16>() + above[1].min(1) + 2);
    let list = if winners.is_empty() { 0 } else { room };
    let heights = [
        above[0],
        above[1].min(1),
        above[1],
        1,
        above[2],
        list.min(1),
        list,
    ];
    let [top, _, under, _, plain, _, list] =
        area.layout(&Layout::vertical(heights).flex(Flex::Center));
    Headline::new(first, theme.accent).render(top, buf);
    Headline::new(&second, theme.strong).render(under, buf);
    Centred::new(words).render(plain, buf);
    winners.render(list, buf);
}
