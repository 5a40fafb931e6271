//! The page for playing on screen: the tickets daubed, and those nearest the prize.

use bingo::{Batch, TicketId, Verdict};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::board;
use crate::hall::game::Game;
use crate::hall::standings::{Contender, Standings, TicketsInPlay, Winners};
use crate::text::{capitalised, clipped, counted, joined};
use crate::tui::theme::Theme;
use crate::tui::view::Context;
use crate::tui::widgets::grid::Tile;
use crate::tui::widgets::sheet::{Move, Sheet};
use crate::tui::widgets::text::{self, centred_lines};

#[derive(Default)]
pub struct TicketsPage {
    field: Option<TicketsInPlay>,
    standings: Standings,
    /// The game as it was ranked, since most keys leave it as it is.
    ranked: Option<Game>,
    /// The strip that must be in view.
    strip: u32,
}

impl TicketsPage {
    /// Ranks the tickets if the game has changed, and turns to a new winner.
    pub fn follow(&mut self, game: &Game) {
        if self.ranked.as_ref() == Some(game) {
            return;
        }
        self.ranked = Some(game.clone());
        if self.field.as_ref().map(TicketsInPlay::batch) != game.in_play() {
            self.field = game.in_play().map(TicketsInPlay::new);
        }
        let standings = self.field.as_ref().map(|field| field.standings(game)).unwrap_or_default();
        if let Some(winners) = standings.winners.as_ref().filter(|&winners| Some(winners) != self.winners()) {
            self.strip = winners.tickets[0].strip();
        }
        self.standings = standings;
        self.go(Move::Strips(0));
    }

    pub const fn winners(&self) -> Option<&Winners> {
        self.standings.winners.as_ref()
    }

    pub fn go(&mut self, step: Move) {
        if let Some(in_play) = self.field.as_ref().map(TicketsInPlay::batch) {
            self.strip = step.from(self.strip, in_play.start()..=in_play.last());
        }
    }

    pub fn render(&self, game: &Game, nicknames: bool, area: Rect, buf: &mut Buffer, cx: &Context) {
        let theme = &cx.theme;
        let list_height = if area.height > 24 { 3 } else { 2 };
        let heights = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(list_height),
        ];
        let [top, strips, headline, list] = area.layout(&Layout::vertical(heights));
        let ball = Line::from(vec![
            Span::styled(format!(" {} ", board::caption(game, nicknames)), theme.newest),
            Span::raw(format!("  {}  ", board::count(game))),
            Span::styled(board::playing_for(game), theme.accent),
        ]);
        centred_lines([ball], top, buf);

        let Some(in_play) = self.field.as_ref().map(TicketsInPlay::batch) else {
            centred_lines(
                [
                    "No strips are in play on screen.".into(),
                    "Press l to put some in this game, or n for a new game.".into(),
                ],
                strips,
                buf,
            );
            return;
        };
        let sheet = Sheet::new(Rect { x: 0, width: cx.size.width, ..strips }, in_play.count().min(3));
        let count = sheet.strips().min(in_play.count());
        if let Ok(shown) = Batch::new(in_play.series(), self.strip.min(in_play.last() + 1 - count), count) {
            sheet.render(
                shown,
                buf,
                theme,
                |id| self.title(id, game, theme),
                |number| Tile::daubed(number, game.calls(), theme.strong, theme),
            );
        }
        // With room to spare, the ball stands in blocks beside the list.
        let foot = headline.union(list);
        let ball = Rect { width: if list_height > 2 { 11 } else { 0 }, ..foot };
        game.calls().last().inspect(|&last| Tile::new(last, theme.newest).render(ball, buf));
        centred_lines([self.headline(game, area.width, theme)], headline, buf);
        self.list(game, list.inner(Margin::new(ball.width, 0)), buf);
    }

    fn title(&self, id: TicketId, game: &Game, theme: &Theme) -> Span<'static> {
        let (lines, called) = (id.ticket().lines(), game.called());
        let to_go = game.playing_for().iter().map(|prize| prize.to_go(&lines, called)).min();
        let (status, style) = match (self.winners(), to_go) {
            (Some(winners), _) if winners.tickets.contains(&id) => {
                ("BINGO!".to_owned(), theme.good.reversed())
            }
            _ if let Some(award) = game.awards().iter().rfind(|award| award.ticket == Some(id)) => {
                (format!("won {}", award.prize), theme.good)
            }
            (_, Some(0)) => ("complete".to_owned(), theme.warning),
            (_, Some(1)) => ("1 to go".to_owned(), theme.warning),
            (_, Some(to_go)) => (format!("{to_go} to go"), Style::new()),
            (_, None) => return Span::raw(id.short()),
        };
        Span::styled(format!("{} · {status}", id.short()), style)
    }

    fn headline(&self, game: &Game, width: u16, theme: &Theme) -> Line<'static> {
        let Some(Winners { prize, tickets, call }) = self.winners() else {
            return Line::styled(
                if self.standings.nearest.is_empty() { "" } else { "Nearest" },
                theme.strong,
            );
        };
        let who = match tickets.len() {
            1 | 2 => joined(tickets.iter().map(|id| id.short()), " and "),
            many => counted(many, "ticket"),
        };
        let when = if *call < game.calls().len() { format!(" at call {call}") } else { String::new() };
        let text = format!(" BINGO! {}: {who}{when}. Press w to award it. ", capitalised(prize));
        Line::from(Span::styled(clipped(&text, width.into()), theme.good.reversed()))
    }

    fn list(&self, game: &Game, area: Rect, buf: &mut Buffer) {
        const WIDTH: u16 = 39;
        let line = |&Contender { ticket, prize }: &Contender| {
            let needs = match prize.judge(&ticket.ticket(), game.calls()) {
                Verdict::Incomplete { missing, needed, .. } if missing.len() == needed && needed <= 3 => {
                    format!("needs {missing}")
                }
                Verdict::Incomplete { needed, .. } => format!("needs {needed} more"),
                _ => "complete".to_owned(),
            };
            Line::from(clipped(&format!(" {} {needs}, {prize}", ticket.short()), WIDTH.into()))
        };
        let chunks = self.standings.nearest.chunks(area.height.max(1).into());
        let columns = Layout::horizontal(
            chunks.clone().take((area.width / WIDTH).into()).map(|_| Constraint::Length(WIDTH)),
        )
        .flex(Flex::Center);
        for (&column, contenders) in columns.split(area).iter().zip(chunks) {
            text::lines(contenders.iter().map(line), column, buf);
        }
    }
}
