//! The end of a match: its winner, each game's result, and how the last game's odds swung.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Row, Widget};

use super::result;
use super::summary_layout::{COLUMNS, LARGEST, digits_height, hidden_rows, list_size, won_with};
use crate::duel::rivalry::Rivalry;
use crate::duel::score::GameResult;
use crate::duel::table::Table;
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::views::duel::table::controls::Controls;
use crate::tui::views::duel::table::odds;
use crate::tui::views::duel::widgets::BigScore;
use crate::tui::widgets::text::middle;

pub struct Summary<'a> {
    pub table: &'a Table,
    pub rivalry: Option<&'a Rivalry>,
    pub controls: &'a Controls,
    pub cx: &'a Context,
}

impl Widget for Summary<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        use Constraint::{Fill, Length};
        let Self {
            table,
            controls,
            cx,
            ..
        } = self;
        let (odds, theme) = (&controls.odds, &cx.theme);
        let page = middle(area, LARGEST).inner(Margin::new(1, 0));

        let [_, banner, _, score, remark, details] = page.layout(&Layout::vertical([
            Length(1),
            Length(1),
            Length(1),
            Length(digits_height(page.height)),
            Length(1),
            Fill(1),
        ]));

        if let Some(winner) = table.match_winner() {
            let words = format!(
                "  * * *  {} wins the match!  * * *  ",
                table.names[winner].shortened(40)
            );
            Line::from(Span::styled(words, theme.good.reversed()))
                .centered()
                .render(banner, buf);
        }
        BigScore {
            names: table.names.each_ref(),
            wins: table.score.wins.map(u64::from),
            theme,
        }
        .render(score, buf);

        let list = list_size(cx.size);
        if odds.is_empty() {
            self.render_games(middle(details, list), buf);
        } else {
            let [left, right] =
                details.layout(&Layout::horizontal([Length(list.width), Fill(1)]).spacing(1));
            self.render_games(left, buf);
            let frame = self.frame("The last game's odds");
            odds::render_chart(odds, &table.names, frame.inner(right), buf, theme);
            frame.render(right, buf);
        }

        // Confetti may fall round the score, where it hides nothing.
        controls.flourish.at(cx.now, Rect::ZERO, theme).render(
            Rect {
                height: details.y - area.y,
                ..area
            },
            buf,
        );
        let under_the_score = match (result::prompt(table, controls), self.rivalry) {
            (Some(prompt), _) => Line::styled(prompt, theme.accent),
            (_, Some([one, two])) => Line::from(format!(
                "Matches so far: {} {}-{} {}",
                one.name.shortened(20),
                one.all_matches(),
                two.all_matches(),
                two.name.shortened(20)
            )),
            (None, None) => Line::default(),
        };
        under_the_score.centered().render(remark, buf);
    }
}

impl Summary<'_> {
    fn frame(&self, title: &str) -> Block<'static> {
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.cx.theme.faint)
            .title(Span::styled(
                format!(" {title} "),
                self.cx.theme.strong.not_dim(),
            ))
            .padding(Padding::horizontal(1))
    }

    /// As many games as fit, ending with the last unless the list is scrolled.
    fn render_games(&self, area: Rect, buf: &mut Buffer) {
        let games = &self.table.score.games;
        let hidden = hidden_rows(games, self.cx.size);
        let scrolls = if hidden > 0 { ", ↑↓ for more" } else { "" };
        let rows = (1..)
            .zip(games)
            .flat_map(|(number, game)| self.game_rows(number, game))
            .skip(hidden.saturating_sub(self.controls.scrolled_back));
        let widths = COLUMNS
            .map(Constraint::Length)
            .into_iter()
            .chain([Constraint::Fill(1)]);
        ratatui::widgets::Table::new(rows, widths)
            .header(Row::new(["", "Winner", "Balls", "With"]).style(self.cx.theme.faint))
            .block(self.frame(&format!("{}{scrolls}", counted(games.len(), "game"))))
            .render(area, buf);
    }

    fn game_rows(&self, number: usize, game: &GameResult) -> Vec<Row<'static>> {
        let (names, theme) = (&self.table.names, &self.cx.theme);
        let winner = match game.won_with {
            [Some(_), Some(_)] => Span::styled("Both", theme.strong),
            _ => {
                let seat = usize::from(game.won_with[0].is_none());
                Span::styled(
                    names[seat].shortened(10).to_string(),
                    theme.players[seat].bold(),
                )
            }
        };
        let mut before = [
            Line::from(number.to_string()).right_aligned(),
            winner.into(),
            Line::from(game.draws.to_string()).right_aligned(),
        ];
        let row = |with| Row::new(std::mem::take(&mut before).into_iter().chain([with]));
        won_with(game, self.cx.size).into_iter().map(row).collect()
    }
}
