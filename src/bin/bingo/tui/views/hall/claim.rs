//! A claim before the host: the ticket daubed, and a verdict for each open prize.

use bingo::Verdict;
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Cell, Row, StatefulWidget, Table, TableState, Widget};

use super::reply::{Opening, Reply};
use crate::hall::game::{Game, GameEvent};
use crate::prizes::list::PrizeIndex;
use crate::prizes::prize::explain;
use crate::text::{capitalised, clipped};
use crate::tickets::Id;
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::widgets::dialog::{Dialog, WIDEST};
use crate::tui::widgets::fields::stepped;
use crate::tui::widgets::grid::{Grid, Shape};
use crate::tui::widgets::text::{Notice, wrapped};
use crate::tui::widgets::tile::Tile;

const SHAPES: [Shape; 4] = [
    Shape::open(4, 1),
    Shape::ruled(4, 1),
    Shape::ruled(8, 3),
    Shape::ruled(11, 5),
];

#[derive(Clone, Copy)]
pub struct Claim {
    /// None if the host has checked it by eye.
    ticket: Option<Id>,
    selected: Option<PrizeIndex>,
}

#[derive(Clone)]
pub enum ClaimAction {
    Select(isize),
    Reply(Reply),
}

impl Claim {
    /// With the first prize selected that is rightly won, or else the first that can be given.
    pub fn new(ticket: Option<Id>, game: &Game) -> Self {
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

    fn verdict(self, prize: PrizeIndex, game: &Game) -> Option<Verdict> {
        Some(
            game.prizes()[prize]
                .prize
                .judge(&self.ticket?.face().places(), game.calls()),
        )
    }

    fn awardable(self, game: &Game) -> Vec<PrizeIndex> {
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
        let widths = column_widths(game);
        let (mut rows, mut rows_height, mut state) = (Vec::new(), 0, TableState::new());
        for prize in game.prizes().indices() {
            if let Some((row, height)) = self.row(prize, widths, game, theme) {
                if self.selected == Some(prize) {
                    state.select(Some(rows.len()));
                }
                rows.push(row);
                rows_height += height;
            }
        }
        let notice = Text::from(notice.lines(WIDEST, theme));
        let notice_rows = notice.height() as u16;
        // The box's border, the blank rows and the notice.
        let others = 3 + notice_rows.min(1) + notice_rows;

        let shape = Shape::largest(&SHAPES, |shape| {
            let size = shape.ticket_size(game.rules());
            let air = if shape.cell.height > 1 { 5 } else { 0 };
            size.width + 8 <= area.width && size.height + rows_height + others + air <= area.height
        });
        let (title, above) = match self.ticket {
            Some(id) => (format!("Ticket {id}"), shape.ticket_size(game.rules())),
            None => ("Award by eye".to_owned(), Size::new(WIDEST, 1)),
        };
        // If there are too many prizes to show, the table scrolls to the one selected.
        let room = area.height.saturating_sub(above.height + others);
        let all_fit = rows_height <= room;
        let rows_height = rows_height.min(room);
        let heights = [
            above.height,
            1,
            rows_height,
            notice_rows.min(1),
            notice_rows,
        ];
        let dialog = Dialog::new(
            &title,
            Size::new(above.width.max(WIDEST), heights.iter().sum()),
            theme,
        );
        let [top, gap, verdicts, _, foot] = dialog.inner(area).layout(&Layout::vertical(heights));
        dialog.render(area, buf);
        match self.ticket {
            Some(id) => {
                let tile = |number| Tile::daubed(number, game.calls(), theme.strong, theme);
                Grid::ticket(shape, &id.face(), theme, tile)
                    .border(theme.faint)
                    .render(top, buf);
            }
            None => "For a ticket with no ID, which you have checked yourself.".render(top, buf),
        }
        if !all_fit {
            let words = format!(
                "Not all {} prizes fit. The arrows reach any that can be awarded.",
                rows.len()
            );
            Line::styled(words, theme.faint).centered().render(gap, buf);
        }
        StatefulWidget::render(Table::new(rows, widths), verdicts, buf, &mut state);
        notice.render(foot, buf);
    }

    /// One prize's row, and its height.
    fn row(
        self,
        prize: PrizeIndex,
        widths: [u16; 4],
        game: &Game,
        theme: &Theme,
    ) -> Option<(Row<'static>, u16)> {
        let (word, reason) = self.finding(prize, game, theme)?;
        let reason = wrapped(&reason, widths[3], Style::new());
        let height = reason.len() as u16;
        let (mark, style) = if self.selected == Some(prize) {
            ("›", theme.marked.bold())
        } else {
            ("", theme.strong)
        };
        let name = clipped(
            &capitalised(&game.prizes()[prize]),
            usize::from(widths[1]) - 2,
        );
        let cells = [
            Cell::new(Span::styled(mark, theme.accent)),
            Cell::new(Line::styled(format!(" {name}"), style)),
            Cell::new(word),
            Cell::new(reason),
        ];
        Some((Row::new(cells).height(height), height))
    }

    /// A word on the claim to `prize`, and the reason for it. A stage not yet reached has none.
    fn finding(
        self,
        prize: PrizeIndex,
        game: &Game,
        theme: &Theme,
    ) -> Option<(Span<'static>, String)> {
        if !game.open_prizes().contains(&prize) {
            let call = game.awards_of(prize).next()?.call;
            return Some((
                Span::styled("Closed", theme.faint),
                format!("won at call {call}"),
            ));
        }
        if let Some(id) = self.ticket.filter(|&id| game.has_won(id, prize)) {
            let (word, style, reason) = if game.is_barred(id, prize) {
                ("Barred", theme.warning, "this ticket won an earlier one")
            } else {
                ("Awarded", theme.good, "this ticket has already won it")
            };
            return Some((Span::styled(word, style), reason.to_owned()));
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

/// The widths of the mark of selection, the prize, the verdict and the reason for it.
fn column_widths(game: &Game) -> [u16; 4] {
    let longest = game
        .prizes()
        .listed()
        .iter()
        .map(|listed| Span::raw(listed.to_string()).width())
        .max();
    let name = longest.unwrap_or(0).clamp(11, 26) as u16 + 2;
    [1, name, 10, WIDEST - name - 14]
}

/// Digits or a scanner go straight on to the next ticket.
fn next_ticket(text: String) -> ClaimAction {
    ClaimAction::Reply(Reply::Type(Opening::Ticket, text))
}
