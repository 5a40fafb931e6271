//! A claim before the host: the ticket daubed, and a verdict for each open prize.

use bingo::{Prize, TicketId, Verdict};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::dialogs::Reply;
use crate::hall::game::{Game, GameEvent};
use crate::hall::prizes::explain;
use crate::text::capitalised;
use crate::tui::keys::Keymap;
use crate::tui::theme::Theme;
use crate::tui::view::Context;
use crate::tui::widgets::dialog::{self, WIDEST};
use crate::tui::widgets::grid::{Grid, Shape, Tile};
use crate::tui::widgets::prompt::stepped;
use crate::tui::widgets::sheet;
use crate::tui::widgets::text::{self, Notice, wrapped};

const SHAPES: [Shape; 3] = [Shape::ruled(4, 1), Shape::ruled(8, 3), Shape::ruled(11, 5)];

#[derive(Clone, Copy)]
pub struct Claim {
    /// None if the host has checked it by eye.
    ticket: Option<TicketId>,
    selected: Option<Prize>,
}

#[derive(Clone, Copy)]
pub enum ClaimAction {
    Select(isize),
    Award(Prize),
    /// Check another ticket, whose ID may have been begun.
    Another(Option<char>),
    Close,
}

impl Claim {
    /// With the first prize selected that is rightly won, or else the first that can be given.
    pub fn new(ticket: Option<TicketId>, game: &Game) -> Self {
        let claim = Self { ticket, selected: None };
        let awardable = claim.awardable(game);
        let best = awardable.iter().find(|&&prize| match ticket {
            Some(_) => claim.verdict(prize, game) == Some(Verdict::Valid),
            // A second winner on the same ball is likelier than the next prize.
            None => game.is_awarded(prize),
        });
        Self { selected: best.or(awardable.first()).copied(), ..claim }
    }

    /// The same ticket's claim again, if it is valid for another prize.
    pub fn with_more_to_win(self, game: &Game) -> Option<Self> {
        Some(Self::new(self.ticket, game))
            .filter(|next| next.selected.and_then(|prize| next.verdict(prize, game)) == Some(Verdict::Valid))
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
        use ClaimAction::{Another, Award, Close, Select};
        let awardable = self.awardable(game);
        let keys = match self.selected.map(|prize| (prize, self.verdict(prize, game))) {
            Some((prize, Some(Verdict::Late { .. }))) => Keymap::new().key(
                "Enter",
                Award(prize),
                "award it anyway",
                "award this prize, though the claim is late",
            ),
            Some((prize, _)) => Keymap::new().key("Enter", Award(prize), "award", "award this prize"),
            None => Keymap::new().key("Enter", Close, "", "close this"),
        };
        keys.when(awardable.len() > 1, |keys| {
            keys.keys(
                "↑↓",
                [(KeyCode::Up, Select(-1)), (KeyCode::Down, Select(1))],
                "choose",
                "choose a prize",
            )
        })
        .guard([KeyCode::Enter])
        .key("c", Another(None), "another claim", "check another ticket")
        .key("Esc", Close, "close", "close this, and award nothing more")
        .otherwise(|key| key.digit().map(|digit| Another(Some(digit))))
    }

    pub fn update(&mut self, action: ClaimAction, game: &Game) -> Option<Reply> {
        match action {
            ClaimAction::Select(step) => {
                let prizes = self.awardable(game);
                let index = prizes.iter().position(|&prize| Some(prize) == self.selected)?;
                self.selected = Some(prizes[stepped(index, step, prizes.len())]);
                None
            }
            ClaimAction::Award(prize) => Some(Reply::Play(GameEvent::Award(prize, self.ticket))),
            ClaimAction::Another(_) | ClaimAction::Close => Some(Reply::Close),
        }
    }

    pub fn render(self, game: &Game, notice: &Notice, buf: &mut Buffer, cx: &Context) {
        let theme = &cx.theme;
        let mut lines: Vec<Line> =
            game.prizes().iter().flat_map(|&prize| self.lines(prize, game, theme)).collect();
        // The box would cover the foot of the screen, so an award just made is told of here.
        if *notice != Notice::None {
            lines.push(Line::default());
            lines.extend(notice.lines(WIDEST, theme));
        }
        let Some(id) = self.ticket else {
            let about =
                [Line::from("For a ticket with no ID, which you have checked yourself."), Line::default()];
            return dialog::show("Award by eye", WIDEST, about.into_iter().chain(lines).collect(), buf, cx);
        };
        let (body, rows) = (cx.body(), lines.len() as u16);
        let shape = Shape::largest(&SHAPES, |shape| {
            shape.size(9, 3).width + 8 <= body.width && shape.size(9, 3).height + rows + 8 <= body.height
        });
        let size = shape.size(9, 3);
        let inside = dialog::open(
            &format!("Ticket {id}"),
            Size::new(size.width.max(WIDEST), size.height + 1 + rows),
            buf,
            cx,
        );
        let [grid, verdicts] =
            inside.layout(&Layout::vertical([size.height, rows].map(Constraint::Length)).spacing(1));
        sheet::ticket(&id.ticket(), Grid::new(shape, theme.faint), grid, buf, |number| {
            Tile::daubed(number, game.calls(), theme.strong, theme)
        });
        text::lines(lines, verdicts, buf);
    }

    /// One prize's verdict, or why it has none. A UK stage that is not yet reached has no line.
    fn lines(self, prize: Prize, game: &Game, theme: &Theme) -> Vec<Line<'static>> {
        const INDENT: usize = 27;
        let won_at = game.awards_of(prize).next().map(|award| award.call);
        let (word, style, reason) = match (self.verdict(prize, game), won_at) {
            (_, Some(call)) if !game.open_prizes().contains(&prize) => {
                ("Closed", theme.faint, format!("won at call {call}"))
            }
            _ if !game.open_prizes().contains(&prize) => return Vec::new(),
            _ if self.ticket.is_some_and(|id| game.has_won(id, prize)) => {
                ("Awarded", theme.good, "this ticket has already won it".to_owned())
            }
            (None, None) => ("Open", Style::new(), String::new()),
            (None, Some(_)) => ("Open", Style::new(), "to share, until the next ball".to_owned()),
            (Some(verdict), _) => {
                let (word, reason) = explain(verdict, game.calls());
                let style = match verdict {
                    Verdict::Valid => theme.good,
                    Verdict::Late { .. } => theme.warning,
                    Verdict::Incomplete { .. } => theme.bad,
                };
                (word, style, reason)
            }
        };
        let (mark, name) =
            if self.selected == Some(prize) { ('›', theme.marked.bold()) } else { (' ', theme.strong) };
        let mut lead = vec![
            Span::styled(format!("{mark} "), theme.accent),
            Span::styled(format!(" {:11} ", capitalised(prize)), name),
            Span::styled(format!(" {word:11}"), style),
        ];
        let reason = wrapped(&reason, WIDEST - INDENT as u16, Style::new()).into_iter();
        reason
            .map(|line| {
                std::mem::replace(&mut lead, vec![" ".repeat(INDENT).into()])
                    .into_iter()
                    .chain(line)
                    .collect()
            })
            .collect()
    }
}
