//! The end of a match: its winner, each game's result, and how the last game's odds swung.

use bingo::Odds;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Row, Table, Widget};

use super::odds::OddsChart;
use super::result;
use crate::duel::matchup::Matchup;
use crate::duel::options::PlayMode;
use crate::duel::score::GameResult;
use crate::text::{counted, joined};
use crate::tui::context::Context;
use crate::tui::widgets::digits::BigDigits;
use crate::tui::widgets::flourish::Flourish;
use crate::tui::widgets::text::{Centred, middle, wrapped};

/// Beyond this, more room only spreads it thin.
const LARGEST: Size = Size::new(140, 40);

const fn digits_height(page_height: u16) -> u16 {
    if page_height >= 32 { 9 } else { 5 }
}

/// The list's columns before the last, which are a game's number, its winner and its draws.
const COLUMNS: [u16; 3] = [3, 10, 5];

/// The size of the list of games with its border, on a screen of this size.
fn list_size(screen: Size) -> Size {
    let (width, height) = (
        screen.width.min(LARGEST.width),
        screen.height.saturating_sub(2).min(LARGEST.height),
    );
    // The banner and the blank rows take four.
    Size::new(
        (width / 2).max(47),
        height.saturating_sub(digits_height(height) + 4),
    )
}

/// What the game was won with, in as many rows as the list's last column needs.
fn won_with(game: &GameResult, screen: Size) -> Vec<Line<'static>> {
    // The border and the padding take four columns, and the gaps three.
    let width = list_size(screen).width - COLUMNS.iter().sum::<u16>() - 7;
    wrapped(
        &joined(game.won_with.iter().flatten(), "; "),
        width,
        Style::new(),
    )
}

/// How many of the rows that list these `games` there is no room for.
pub fn hidden_rows(games: &[GameResult], screen: Size) -> usize {
    let rows: usize = games.iter().map(|game| won_with(game, screen).len()).sum();
    // The border and the header take three.
    (rows + 3).saturating_sub(list_size(screen).height.into())
}

pub struct Summary<'a> {
    pub matchup: &'a Matchup,
    pub odds: &'a [Odds],
    /// How many of the list's last rows are scrolled out of view.
    pub scrolled_back: usize,
    pub points_at_keys: bool,
    pub flourish: Flourish,
    pub cx: &'a Context,
}

impl Widget for Summary<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        use Constraint::{Fill, Length};
        let Self {
            matchup,
            odds,
            flourish,
            cx,
            ..
        } = self;
        let theme = &cx.theme;
        let page = middle(area, LARGEST).inner(Margin::new(1, 0));

        let [_, banner, _, score, _, details] = page.layout(&Layout::vertical([
            Length(1),
            Length(1),
            Length(1),
            Length(digits_height(page.height)),
            Length(1),
            Fill(1),
        ]));

        if let Some(winner) = matchup.match_winner() {
            let words = format!(
                "  * * *  {} wins the match!  * * *  ",
                matchup.names[winner].shortened(40)
            );
            Line::from(Span::styled(words, theme.good.reversed()))
                .centered()
                .render(banner, buf);
        }
        self.render_score(score, buf);

        let list = list_size(cx.size);
        if odds.is_empty() {
            self.render_games(middle(details, list), buf);
        } else {
            let [left, right] =
                details.layout(&Layout::horizontal([Length(list.width), Fill(1)]).spacing(1));
            self.render_games(left, buf);
            let frame = self.frame(match matchup.options().mode {
                PlayMode::Race => "Last game's odds, by ball",
                _ => "The last game's odds",
            });
            OddsChart {
                odds,
                names: &matchup.names,
                theme,
            }
            .render(frame.inner(right), buf);
            frame.render(right, buf);
        }

        // Confetti may fall round the score, where it hides nothing.
        flourish.at(cx.now, Rect::ZERO, theme).render(
            Rect {
                height: details.y - area.y,
                ..area
            },
            buf,
        );
        if self.points_at_keys {
            result::pointer(theme).centered().render(
                Rect {
                    y: details.y - 1,
                    height: 1,
                    ..page
                },
                buf,
            );
        }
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

    /// Each player's wins in blocks, between their names.
    fn render_score(&self, area: Rect, buf: &mut Buffer) {
        use Constraint::{Fill, Length};
        let digits_width = 3 * area.height;
        let widths = [
            Fill(1),
            Length(digits_width),
            Length(3),
            Length(digits_width),
            Fill(1),
        ];
        let [name1, wins1, dash, wins2, name2] =
            area.layout(&Layout::horizontal(widths).flex(Flex::Center));
        Centred::new("▄▄▄").render(dash, buf);
        for (player, (name, place)) in [(name1, wins1), (name2, wins2)].into_iter().enumerate() {
            let colour = self.cx.theme.players[player];
            let wins = self.matchup.score().wins[player].to_string();
            match BigDigits::fit(&wins, place.as_size()) {
                Some(digits) => digits.style(colour).render(place, buf),
                None => Centred::new(Line::styled(wins, colour.bold())).render(place, buf),
            }
            let label = self.matchup.names[player].shortened(name.width.into());
            let label = Line::from(Span::styled(label.to_string(), colour.bold()));
            let label = if player == 0 {
                label.right_aligned()
            } else {
                label
            };
            label.render(middle(name, Size::new(name.width, 1)), buf);
        }
    }

    /// As many games as fit, ending with the last unless the list is scrolled.
    fn render_games(&self, area: Rect, buf: &mut Buffer) {
        let games = &self.matchup.score().games;
        let hidden = hidden_rows(games, self.cx.size);
        let scrolls = if hidden > 0 { ", ↑↓ for more" } else { "" };
        let rows = (1..)
            .zip(games)
            .flat_map(|(number, game)| self.game_rows(number, game))
            .skip(hidden.saturating_sub(self.scrolled_back));
        let widths = COLUMNS
            .map(Constraint::Length)
            .into_iter()
            .chain([Constraint::Fill(1)]);
        Table::new(rows, widths)
            .header(Row::new(["", "Winner", "Draws", "With"]).style(self.cx.theme.faint))
            .block(self.frame(&format!("{}{scrolls}", counted(games.len(), "game"))))
            .render(area, buf);
    }

    fn game_rows(&self, number: usize, game: &GameResult) -> Vec<Row<'static>> {
        let (names, theme) = (&self.matchup.names, &self.cx.theme);
        let winner = match game.won_with {
            [Some(_), Some(_)] => Span::styled("Both", theme.strong),
            _ => {
                let player = usize::from(game.won_with[0].is_none());
                Span::styled(
                    names[player].shortened(10).to_string(),
                    theme.players[player].bold(),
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
