//! The pages shown before, between and after a night's games: the welcome, the interval and the results.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table, Widget};

use super::scene::Scene;
use crate::hall::clock::hour_and_minute;
use crate::hall::events::Award;
use crate::hall::game::Game;
use crate::hall::names::Win;
use crate::hall::night::{Night, Stage};
use crate::prizes::listed::Listed;
use crate::text::{capitalised, counted, joined};
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::text::{Centred, middle, wrapped};

/// How long a page of a long list of winners stays.
const SECONDS_A_PAGE: u64 = 8;

pub struct BetweenGames<'a> {
    pub scene: Scene<'a>,
    pub night: &'a Night,
}

impl Widget for BetweenGames<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { scene, night } = self;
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
        let page = scene.colour().map(|colour| format!("on the {colour} page"));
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

        let winners = self.winners();
        let large = (area.height / if winners.is_empty() { 3 } else { 5 }).max(3);
        let above = [
            large,
            if second.is_empty() { 0 } else { large },
            words.len() as u16,
        ];
        let list = area
            .height
            .saturating_sub(above.iter().sum::<u16>() + 3)
            .min(winners.len() as u16 + 1);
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
        self.render_winners(&winners, list, buf);
    }
}

impl BetweenGames<'_> {
    /// The game, the prize and the winner of each award.
    fn winners(&self) -> Vec<[String; 3]> {
        let row = |(win, game, award): (Win, &Game, &Award)| {
            let prize = capitalised(game.prizes()[award.prize].with(game.worth_of(award)));
            let shared = game
                .describe_sharing(award)
                .map(|sharing| format!(", {sharing}"));
            [
                format!("Game {}", win.game + 1),
                prize + &shared.unwrap_or_default(),
                self.scene.winner(award).unwrap_or_default(),
            ]
        };
        self.scene.state.wins().into_iter().map(row).collect()
    }

    fn render_winners(&self, winners: &[[String; 3]], area: Rect, buf: &mut Buffer) {
        let theme = self.scene.theme;
        let [list, foot] = area.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
        ]));
        let pages: Vec<_> = winners.chunks(list.height.max(1).into()).collect();
        let Some(page) =
            (self.scene.open_for.as_secs() / SECONDS_A_PAGE).checked_rem(pages.len() as u64)
        else {
            return;
        };
        let widths = [0, 1, 2].map(|column| {
            winners
                .iter()
                .map(|row| Span::raw(&row[column]).width() as u16)
                .max()
                .unwrap_or(0)
        });
        let styles = [theme.accent, Style::new(), theme.good];
        let rows = pages[page as usize].iter().map(|row| {
            Row::new(
                row.iter()
                    .zip(styles)
                    .map(|(text, style)| Span::styled(text.as_str(), style)),
            )
        });
        let columns = [
            Constraint::Length(widths[0]),
            Constraint::Max(widths[1]),
            Constraint::Max(widths[2]),
        ];
        Table::new(rows, columns).column_spacing(2).render(
            middle(list, Size::new(widths.iter().sum::<u16>() + 4, list.height)),
            buf,
        );
        if pages.len() > 1 {
            Line::styled(format!("Page {} of {}", page + 1, pages.len()), theme.faint)
                .centered()
                .render(foot, buf);
        }
    }
}
