//! A claim before the host: the ticket daubed, and a verdict for each open prize.

use bingo::{Prize, TicketId, Verdict};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Span, Text};
use ratatui::widgets::{Cell, Row, Table, Widget};

use super::reply::{Opening, Reply};
use crate::hall::game::{Game, GameEvent};
use crate::hall::prizes::explain;
use crate::text::capitalised;
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::widgets::dialog::{Dialog, WIDEST};
use crate::tui::widgets::fields::stepped;
use crate::tui::widgets::grid::{Grid, Shape};
use crate::tui::widgets::text::{Notice, wrapped};
use crate::tui::widgets::tile::Tile;

/// The widths of the mark of selection, the prize, the verdict and the reason for it.
const COLUMNS: [u16; 4] = [1, 13, 10, WIDEST - 27];
const SHAPES: [Shape; 3] = [Shape::ruled(4, 1), Shape::ruled(8, 3), Shape::ruled(11, 5)];

#[derive(Clone, Copy)]
pub struct Claim {
    /// None if the host has checked it by eye.
    ticket: Option<TicketId>,
    selected: Option<Prize>,
}

#[derive(Clone)]
pub enum ClaimAction {
    Select(isize),
    Reply(Reply),
}

impl Claim {
    /// With the first prize selected that is rightly won, or else the first that can be given.
    pub fn new(ticket: Option<TicketId>, game: &Game) -> Self {
        let claim = Self {
            ticket,
            selected: None,
        };
        let awardable = claim.awardable(game);
        let best = awardable.iter().find(|&&prize| match ticket {
            Some(_) => claim.verdict(prize, game) == Some(Verdict::Valid),
            // A second winner on the same ball is likelier than the next prize.
            None => game.is_awarded(prize),
        });
        Self {
            selected: best.or(awardable.first()).copied(),
            ..claim
        }
    }

    /// The same ticket's claim again, if it is valid for another prize.
    pub fn with_more_to_win(self, game: &Game) -> Option<Self> {
        Some(Self::new(self.ticket, game)).filter(|next| {
            next.selected.and_then(|prize| next.verdict(prize, game)) == Some(Verdict::Valid)
        })
    }

    fn verdict(self, prize: Prize, game: &Game) -> Option<Verdict> {
        Some(prize.judge(&self.ticket?.ticket(), game.calls()))
    }

    fn awardable(self, game: &Game) -> Vec<Prize> {
        let mut prizes = game.open_prizes();
        prizes.retain(|&prize| game.check_award(prize, self.ticket).is_ok());
        prizes
    }

    pub fn keymap(self, game: &Game) -> Keymap<ClaimAction> {
        use ClaimAction::Select;
        let reply = ClaimAction::Reply;
        let keys = match self.selected {
            Some(prize) => {
                let (hint, help) = match self.verdict(prize, game) {
                    Some(Verdict::Late { .. }) => (
                        "award it anyway",
                        "award this prize, though the claim is late",
                    ),
                    _ => ("award", "award this prize"),
                };
                Keymap::new().key(
                    "Enter",
                    reply(Reply::Play(GameEvent::Award(prize, self.ticket))),
                    hint,
                    help,
                )
            }
            None => Keymap::new().key("Enter", reply(Reply::Close), "", "close this"),
        };
        let choices = [(KeyCode::Up, Select(-1)), (KeyCode::Down, Select(1))];
        keys.when(self.awardable(game).len() > 1, |keys| {
            keys.keys("↑↓", choices, "choose", "choose a prize")
        })
        .key(
            "c",
            reply(Reply::Open(Opening::Ticket)),
            "another claim",
            "check another ticket",
        )
        .key(
            "x",
            reply(Reply::Open(Opening::Withdraw)),
            "",
            "withdraw the last award",
        )
        .key(
            "Esc",
            reply(Reply::Close),
            "close",
            "close this, and award nothing more",
        )
        .guard([KeyCode::Enter])
        .otherwise(|key| key.digit().map(|digit| next_ticket(digit.into())))
        .on_paste(next_ticket)
    }

    /// Moves the selection among the prizes that can be given.
    pub fn select(&mut self, step: isize, game: &Game) {
        let prizes = self.awardable(game);
        if let Some(index) = prizes
            .iter()
            .position(|&prize| Some(prize) == self.selected)
        {
            self.selected = Some(prizes[stepped(index, step, prizes.len())]);
        }
    }

    pub fn render(self, game: &Game, notice: &Notice, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let (rows, heights): (Vec<Row>, Vec<u16>) = game
            .prizes()
            .iter()
            .filter_map(|&prize| self.row(prize, game, theme))
            .unzip();
        let notice = Text::from(notice.lines(WIDEST, theme));
        let notice_rows = notice.height() as u16;
        let below = [1, heights.iter().sum(), notice_rows.min(1), notice_rows];
        let rows_below: u16 = below.iter().sum();

        let shape = Shape::largest(&SHAPES, |shape| {
            shape.size(9, 3).width + 8 <= area.width
                && shape.size(9, 3).height + rows_below + 7 <= area.height
        });
        let (title, above) = match self.ticket {
            Some(id) => (format!("Ticket {id}"), shape.size(9, 3)),
            None => ("Award by eye".to_owned(), Size::new(WIDEST, 1)),
        };
        let dialog = Dialog::new(
            &title,
            Size::new(above.width.max(WIDEST), above.height + rows_below),
            theme,
        );
        let [top, _, verdicts, _, foot] = dialog
            .inner(area)
            .layout(&Layout::vertical([above.height].into_iter().chain(below)));
        dialog.render(area, buf);
        match self.ticket {
            Some(id) => {
                let tile = |number| Tile::daubed(number, game.calls(), theme.strong, theme);
                Grid::ticket(shape, &id.ticket(), tile)
                    .border(theme.faint)
                    .render(top, buf);
            }
            None => "For a ticket with no ID, which you have checked yourself.".render(top, buf),
        }
        Table::new(rows, COLUMNS).render(verdicts, buf);
        notice.render(foot, buf);
    }

    /// One prize's row, and its height.
    fn row(self, prize: Prize, game: &Game, theme: &Theme) -> Option<(Row<'static>, u16)> {
        let (word, reason) = self.finding(prize, game, theme)?;
        let reason = wrapped(&reason, COLUMNS[3], Style::new());
        let height = reason.len() as u16;
        let (mark, style) = if self.selected == Some(prize) {
            ("›", theme.marked.bold())
        } else {
            ("", theme.strong)
        };
        let cells = [
            Cell::new(Span::styled(mark, theme.accent)),
            Cell::new(Span::styled(format!(" {:11} ", capitalised(prize)), style)),
            Cell::new(word),
            Cell::new(reason),
        ];
        Some((Row::new(cells).height(height), height))
    }

    /// A word on the claim to `prize`, and the reason for it. A stage not yet reached has none.
    fn finding(self, prize: Prize, game: &Game, theme: &Theme) -> Option<(Span<'static>, String)> {
        if !game.open_prizes().contains(&prize) {
            let call = game.awards_of(prize).next()?.call;
            return Some((
                Span::styled("Closed", theme.faint),
                format!("won at call {call}"),
            ));
        }
        if self.ticket.is_some_and(|id| game.has_won(id, prize)) {
            return Some((
                Span::styled("Awarded", theme.good),
                "this ticket has already won it".to_owned(),
            ));
        }
        let Some(verdict) = self.verdict(prize, game) else {
            let reason = if game.is_awarded(prize) {
                "to share, until the next ball"
            } else {
                ""
            };
            return Some((Span::raw("Open"), reason.to_owned()));
        };
        let (word, reason) = explain(verdict, game.calls());
        let style = match verdict {
            Verdict::Valid => theme.good,
            Verdict::Late { .. } => theme.warning,
            Verdict::Incomplete { .. } => theme.bad,
        };
        Some((Span::styled(word, style), reason))
    }
}

/// Digits or a scanner go straight on to the next ticket.
fn next_ticket(text: String) -> ClaimAction {
    ClaimAction::Reply(Reply::Type(Opening::Ticket, text))
}
