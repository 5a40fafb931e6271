//! The page for playing on screen: the tickets daubed, and those nearest the prize.

use bingo::Verdict;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, Widget};
use unicode_width::UnicodeWidthStr;

use super::board::prizes;
use super::board::scene::Scene;
use crate::hall::game::Game;
use crate::hall::standings::{Contender, Standings, TicketsInPlay, Winners};
use crate::hall::state::HallState;
use crate::text::{capitalised, clipped, counted, joined};
use crate::tickets::Id;
use crate::tui::views::strip_keys::Move;
use crate::tui::widgets::sheet::{Sheet, SheetLayout};
use crate::tui::widgets::text::Centred;
use crate::tui::widgets::tile::Tile;

#[derive(Default)]
pub struct TicketsPage {
    in_play: Option<TicketsInPlay>,
    standings: Standings,
    /// The game as it was when last ranked. Most keys do not change the game, and so need no new ranking.
    ranked: Option<Game>,
    /// The tickets in play are shown in sixes, which are whole strips unless a book has fewer.
    /// This is the index of the six that must be in view.
    place: u32,
}

impl TicketsPage {
    /// Ranks the tickets if the game has changed, and turns to a new winner.
    pub fn follow(&mut self, game: &Game) {
        if self.ranked.as_ref() == Some(game) {
            return;
        }
        self.ranked = Some(game.clone());
        let standings = self
            .in_play(game)
            .map(|tickets| tickets.standings(game))
            .unwrap_or_default();
        if let Some(winners) = standings
            .winners
            .as_ref()
            .filter(|&winners| Some(winners) != self.winners())
        {
            let index = self
                .in_play
                .as_ref()
                .map_or(0, |tickets| tickets.index_of(winners.tickets[0]));
            self.place = (index / 6) as u32;
        }
        self.standings = standings;
        self.go(Move::Strips(0));
    }

    /// The tickets that `game` is played on, which are made only when first needed.
    pub fn in_play(&mut self, game: &Game) -> Option<&mut TicketsInPlay> {
        if !self
            .in_play
            .as_ref()
            .is_some_and(|tickets| tickets.are_those_of(game))
        {
            self.in_play = game
                .in_play()
                .map(|strips| TicketsInPlay::new(game.rules(), strips));
        }
        self.in_play.as_mut()
    }

    pub const fn winners(&self) -> Option<&Winners> {
        self.standings.winners.as_ref()
    }

    pub fn go(&mut self, step: Move) {
        self.place = step.from(self.place, 0..=self.sixes().saturating_sub(1) as u32);
    }

    fn sixes(&self) -> usize {
        self.in_play
            .as_ref()
            .map_or(0, |tickets| tickets.count().div_ceil(6))
    }

    pub fn render(&self, scene: Scene, area: Rect, buf: &mut Buffer) {
        use Constraint::{Fill, Length};
        let (game, theme) = (scene.game(), scene.theme);
        let is_tall = area.height > 24;
        let [top, strips, headline, list] = area.layout(&Layout::vertical([
            Length(1),
            Fill(1),
            Length(1),
            Length(if is_tall { 3 } else { 2 }),
        ]));
        let mut ball = Line::from(vec![
            Span::styled(format!(" {} ", scene.caption()), theme.newest),
            Span::raw(format!("  {}  ", scene.count())),
        ]);
        let room = usize::from(area.width).saturating_sub(ball.width());
        ball.push_span(Span::styled(
            clipped(&prizes::playing_for(game), room),
            theme.accent,
        ));
        ball.centered().render(top, buf);

        let Some(in_play) = &self.in_play else {
            let advice = match scene.state.night() {
                Some(_) => "The tickets are bought, so there are none to show.",
                None => {
                    "No strips are in play on screen.\nPress l to put some in, or n for a new game."
                }
            };
            return Centred::new(advice).render(strips, buf);
        };
        if area.width < 78 || area.height < 19 {
            Centred::new("The tickets need a window of 80x24.").render(strips, buf);
        } else {
            self.render_strips(scene, in_play, strips, buf);
        }
        // In a tall window, the last ball is also drawn in large digits beside the list.
        let ball = Rect {
            width: if is_tall { 11 } else { 0 },
            ..headline.union(list)
        };
        if let Some(last) = game.calls().last() {
            Tile::new(last, theme.newest).render(ball, buf);
        }
        self.headline(scene, area.width)
            .centered()
            .render(headline, buf);
        self.render_nearest(scene.state, list.inner(Margin::new(ball.width, 0)), buf);
    }

    fn render_strips(&self, scene: Scene, in_play: &TicketsInPlay, strips: Rect, buf: &mut Buffer) {
        let (game, theme) = (scene.game(), scene.theme);
        // Two tickets abreast need the page's margins too.
        let strips = strips.outer(Margin::new(1, 0));
        let layout = SheetLayout::new(game.rules(), strips.as_size(), self.sixes().min(3) as u32);
        let count = self.sixes().min(layout.strips() as usize);
        let first = (self.place as usize).min(self.sixes() - count);
        let six = |place: usize| {
            (6 * place..6 * place + 6)
                .filter_map(|index| in_play.id(index))
                .map(|id| (id, id.face()))
                .collect()
        };
        Sheet {
            layout,
            strips: (first..first + count).map(six).collect(),
            title: &|id| self.title(id, scene, layout.title_room()),
            tile: &|_, number| Tile::daubed(number, game.calls(), theme.strong, theme),
            theme,
        }
        .render(strips, buf);
    }

    /// Whose ticket it is and how it stands, in so many columns of `room`.
    fn title(&self, id: Id, scene: Scene, room: usize) -> Span<'static> {
        let (game, theme) = (scene.game(), scene.theme);
        let to_go = game
            .playing_for()
            .iter()
            .map(|&prize| game.to_go(id, prize))
            .min();
        let (status, style) = match (self.winners(), to_go) {
            (Some(winners), _) if winners.tickets.contains(&id) => {
                ("BINGO!".to_owned(), theme.good.reversed())
            }
            _ if let Some(award) = game.awards().iter().rfind(|award| award.ticket == Some(id)) => {
                // A card's top edge has no room for the prize.
                let status = match id {
                    Id::Ticket(_) => clipped(&format!("won {}", game.prizes()[award.prize]), 18),
                    Id::Card(_) => "won".to_owned(),
                };
                (status, theme.good)
            }
            (_, Some(0)) => ("complete".to_owned(), theme.warning),
            (_, Some(1)) => ("1 to go".to_owned(), theme.warning),
            (_, Some(to_go)) => (format!("{to_go} to go"), Style::new()),
            (_, None) => return Span::raw(label(id, scene.state, room)),
        };
        // A card's top edge is narrow.
        let between = if matches!(id, Id::Card(_)) {
            " "
        } else {
            " · "
        };
        let status = format!("{between}{status}");
        Span::styled(
            label(id, scene.state, room.saturating_sub(status.width())) + &status,
            style,
        )
    }

    fn headline(&self, scene: Scene, width: u16) -> Line<'static> {
        let (game, theme) = (scene.game(), scene.theme);
        let Some(Winners {
            prize,
            tickets,
            call,
        }) = self.winners()
        else {
            return Line::styled(
                if self.standings.nearest.is_empty() {
                    ""
                } else {
                    "Nearest"
                },
                theme.strong,
            );
        };
        let who = match tickets.len() {
            1 | 2 => joined(
                tickets
                    .iter()
                    .map(|&id| label(id, scene.state, 28 / tickets.len())),
                " and ",
            ),
            many => counted(many, "ticket"),
        };
        let when = if *call < game.calls().len() {
            format!(" at call {call}")
        } else {
            String::new()
        };
        let text = format!(
            " BINGO! {}: {who}{when}. Press w to award it. ",
            capitalised(&game.prizes()[*prize])
        );
        Line::from(Span::styled(
            clipped(&text, width.into()),
            theme.good.reversed(),
        ))
    }

    fn render_nearest(&self, state: &HallState, area: Rect, buf: &mut Buffer) {
        const WIDTH: u16 = 39;
        let game = state.game();
        let line = |&Contender { ticket, prize }: &Contender| {
            let needs = match game.judge(ticket, prize) {
                Verdict::Incomplete {
                    missing, needed, ..
                } if missing.len() == needed && needed <= 3 => {
                    format!("needs {missing}")
                }
                Verdict::Incomplete { needed, .. } => format!("needs {needed} more"),
                _ => "complete".to_owned(),
            };
            Line::from(clipped(
                &format!(
                    " {} {needs}, {}",
                    label(ticket, state, 12),
                    game.prizes()[prize]
                ),
                WIDTH.into(),
            ))
        };
        let chunks = self.standings.nearest.chunks(area.height.max(1).into());
        let columns = Layout::horizontal(
            chunks
                .clone()
                .take((area.width / WIDTH).into())
                .map(|_| Constraint::Length(WIDTH)),
        )
        .flex(Flex::Center);
        for (&column, contenders) in columns.split(area).iter().zip(chunks) {
            List::new(contenders.iter().map(line)).render(column, buf);
        }
    }
}

/// What a `ticket` is called in so many `columns`: by its holder's name if that is known, with as
/// much of its ID as there is room for.
fn label(ticket: Id, state: &HallState, columns: usize) -> String {
    let Some(name) = state.name_of(&state.holder_of(ticket)) else {
        return ticket.short();
    };
    let has_others = state
        .game()
        .in_play()
        .is_some_and(|in_play| in_play.per_strip() > 1);
    match format!("{name} {}", ticket.short()) {
        whole if whole.width() <= columns => whole,
        _ if has_others => format!(
            "{} {}",
            clipped(name, columns.saturating_sub(2)),
            ticket.place_name()
        ),
        _ => clipped(name, columns),
    }
}
