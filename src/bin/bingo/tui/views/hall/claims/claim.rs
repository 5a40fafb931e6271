//! The box in which the host checks a claim: the marked ticket, and a verdict for each open prize.

use bingo::Verdict;
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Cell, Row, StatefulWidget, Table, TableState, Widget};

use super::verdicts;
use crate::hall::events::GameEvent;
use crate::hall::game::Game;
use crate::hall::room::{Check, claim_title};
use crate::hall::settings::ShownClaim;
use crate::hall::state::HallState;
use crate::hall::verdicts::{Finding, is_in_time};
use crate::party;
use crate::prizes::list::PrizeIndex;
use crate::text::{capitalised, clipped};
use crate::tickets::Id;
use crate::tui::keys::Keymap;
use crate::tui::spots::{Spot, Spots};
use crate::tui::theme::Theme;
use crate::tui::views::hall::action::{Action, Opening};
use crate::tui::views::hall::keys;
use crate::tui::views::hall::party::PartyAction;
use crate::tui::widgets::fields::stepped;
use crate::tui::widgets::grid::{Grid, Shape};
use crate::tui::widgets::headline::Headline;
use crate::tui::widgets::popup::{Popup, WIDEST, text_width};
use crate::tui::widgets::text::{Notice, selection, wrapped};
use crate::tui::widgets::tile::Tile;

const SHAPES: [Shape; 6] = [
    Shape::open(4, 1),
    Shape::ruled(4, 1),
    Shape::ruled(6, 1),
    Shape::ruled(9, 4),
    Shape::ruled(11, 5),
    Shape::ruled(20, 7),
];

#[derive(Clone, Copy)]
pub struct Claim {
    pub ticket: Id,
    pub selected: Option<PrizeIndex>,
    /// The claim as a phone made it, unless the host has opened this one.
    pub by_phone: Option<party::PhoneClaim>,
}

impl Claim {
    /// Opens a claim. It selects the first prize that the ticket wins on this ball, or else one
    /// that it tied for, or else the first that can be given.
    pub fn new(ticket: Id, game: &Game) -> Self {
        let claim = Self {
            ticket,
            selected: None,
            by_phone: None,
        };
        let rank = |&prize: &PrizeIndex| {
            (
                !is_in_time(ticket, prize, game),
                game.closed_at(prize).is_some(),
            )
        };
        Self {
            selected: claim.awardable(game).into_iter().min_by_key(rank),
            ..claim
        }
    }

    pub const fn of_phone(claim: party::PhoneClaim) -> Self {
        Self {
            ticket: claim.ticket,
            selected: Some(claim.prize),
            by_phone: Some(claim),
        }
    }

    /// The same ticket's claim again, if it is in time for another prize.
    pub fn with_more_to_win(self, game: &Game) -> Option<Self> {
        Some(Self::new(self.ticket, game)).filter(|next| {
            self.by_phone.is_none()
                && next
                    .selected
                    .is_some_and(|prize| is_in_time(self.ticket, prize, game))
        })
    }

    /// The claim as the room's screen shows it.
    pub fn shown(self, game: &Game) -> Option<ShownClaim> {
        Some(ShownClaim {
            ticket: self.ticket.to_string(),
            prize: self.at_issue(game)?.get(),
        })
    }

    /// The prize to give the verdict on: the selected one, else the nearest open one, else the last won.
    fn at_issue(self, game: &Game) -> Option<PrizeIndex> {
        let to_go = |&prize: &PrizeIndex| game.to_go(self.ticket, prize);
        let last_won = game.awards().last().map(|award| award.prize);
        self.selected
            .or_else(|| game.open_prizes().into_iter().min_by_key(to_go))
            .or(last_won)
    }

    fn awardable(self, game: &Game) -> Vec<PrizeIndex> {
        let can_be_given = |&prize: &PrizeIndex| game.check_award(prize, Some(self.ticket)).is_ok();
        game.prizes().indices().filter(can_be_given).collect()
    }

    /// A phone's claim comes up unasked, so a key that was meant to draw must do no harm. A late
    /// one takes no Enter while it `is_new`.
    #[rustfmt::skip]
    pub fn phone_keymap(claim: party::PhoneClaim, is_new: bool) -> Keymap<Action> {
        let (hint, help) = match claim.on_call {
            Some(_) => ("award", "award this prize, to be shared by all who claimed on that ball"),
            None => ("award it anyway", "award this prize, though the claim is late"),
        };
        Keymap::new()
            .when(claim.on_call.is_some() || !is_new, |keys| keys.key("Enter", PartyAction::Award.into(), hint, help))
            .key("c", Action::Open(Opening::Ticket), "", "check a ticket on paper first")
            .key("u", Action::TakeBack, "", "take back the last ball")
            .key("Esc", PartyAction::TurnDown(claim).into(), "turn down", "give nothing for this claim")
            .unlisted([(KeyCode::Char(' '), Action::SelectPrize(claim.prize))])
            .guard([KeyCode::Enter])
            .on_text(keys::ball_or_ticket)
            .on_paste(keys::ball_or_ticket)
    }

    #[rustfmt::skip]
    pub fn keymap(self, game: &Game) -> Keymap<Action> {
        let keys = match self.selected {
            Some(prize) => {
                let (hint, help) = verdicts::award_key(game.judge(self.ticket, prize), prize, game);
                Keymap::new().key("Enter", Action::PlayWithCare(GameEvent::Award(prize, Some(self.ticket))), hint, help)
            }
            None => Keymap::new().key("Enter", Action::Close, "", "close this"),
        };
        let prizes = self.awardable(game);
        let index = prizes.iter().position(|&prize| Some(prize) == self.selected).unwrap_or(0);
        keys.when(prizes.len() > 1, |keys| {
            let [up, down] = [-1, 1].map(|step| Action::SelectPrize(prizes[stepped(index, step, prizes.len())]));
            keys.keys("↑↓", [(KeyCode::Up, up.clone()), (KeyCode::Down, down.clone())], "choose", "choose a prize").on_wheel(up, down)
        })
        .on_click(move |spot| prizes.iter().find(|prize| spot == Spot::Item(prize.get())).copied().map(Action::SelectPrize))
        .key("c", Action::Open(Opening::Ticket), "another claim", "check another ticket")
        .key("x", Action::Open(Opening::Withdraw), "", "withdraw the last award")
        .key("Esc", Action::Close, "close", "close this, and award nothing more")
        .guard([KeyCode::Enter])
        .on_text(next_ticket)
        .on_paste(next_ticket)
    }

    pub fn render(
        self,
        state: &HallState,
        notice: &Notice,
        area: Rect,
        buf: &mut Buffer,
        theme: &Theme,
    ) -> Spots {
        let (game, width) = (state.game(), text_width(WIDEST, area));
        let title = self.title(state);
        let widths = column_widths(game, width);
        let (mut rows, mut rows_height, mut table) = (Vec::new(), 0, TableState::new());
        let mut listed = Vec::new();
        for prize in game.prizes().indices() {
            if let Some((row, height)) = self.row(prize, widths, game, theme) {
                if self.selected == Some(prize) {
                    table.select(Some(rows.len()));
                }
                rows.push(row);
                listed.push((prize, height));
                rows_height += height;
            }
        }
        let notice = Text::from(notice.lines(width, theme));
        let notice_rows = notice.height() as u16;
        // The rows taken by the box's border, the blank rows and the notice.
        let others = 3 + notice_rows.min(1) + notice_rows;

        // The verdict stands in large letters if that leaves room for all the rest.
        let spare = area
            .height
            .saturating_sub(SHAPES[0].ticket_size(game.rules()).height + rows_height + others);
        let large = if spare >= 4 {
            (area.height / 6).clamp(3, spare - 1) + 1
        } else {
            0
        };
        let others = others + large;
        let shape = Shape::largest(&SHAPES, |shape| {
            let size = shape.ticket_size(game.rules());
            size.width + 8 <= area.width && size.height + rows_height + others <= area.height
        });
        let above = shape.ticket_size(game.rules());
        // If there are too many prizes to show, the table scrolls to the one selected.
        let room = area.height.saturating_sub(above.height + others);
        let all_fit = rows_height <= room;
        let rows_height = rows_height.min(room);
        let heights = [
            above.height,
            1 + large,
            rows_height,
            notice_rows.min(1),
            notice_rows,
        ];
        let popup = Popup::new(
            &title,
            Size::new(above.width.max(width), heights.iter().sum()),
            theme,
        );
        let [top, gap, verdicts, _, foot] = popup.inner(area).layout(&Layout::vertical(heights));
        popup.render(area, buf);
        daubed(self.ticket, shape, game, theme).render(top, buf);
        if let Some(finding) = self
            .at_issue(game)
            .and_then(|prize| self.finding(prize, game))
        {
            let word = verdicts::word(&finding, theme);
            Headline::new(&word.content, word.style)
                .only_if_large()
                .render(gap.inner(Margin::new(0, 1)), buf);
        }
        if !all_fit {
            let words = format!(
                "Not all {} prizes fit. ↑↓ reach any that can be won.",
                rows.len()
            );
            Line::styled(words, theme.faint).centered().render(gap, buf);
        }
        StatefulWidget::render(Table::new(rows, widths), verdicts, buf, &mut table);
        notice.render(foot, buf);
        let lines = listed
            .into_iter()
            .skip(table.offset())
            .flat_map(|(prize, height)| vec![Spot::Item(prize.get()); height.into()]);
        verdicts.rows().zip(lines).collect()
    }

    fn title(self, state: &HallState) -> String {
        match self.by_phone {
            Some(claim) if claim.is_automatic => {
                format!(
                    "Claimed for {}, whose phone is asleep",
                    state.name_and_id(self.ticket)
                )
            }
            _ => claim_title(self.ticket, state),
        }
    }

    /// One prize's row, and its height.
    fn row(
        self,
        prize: PrizeIndex,
        widths: [u16; 4],
        game: &Game,
        theme: &Theme,
    ) -> Option<(Row<'static>, u16)> {
        let finding = self.finding(prize, game)?;
        let reason = wrapped(&finding.reason, widths[3], Style::new());
        let height = reason.len() as u16;
        let (mark, style) = selection(self.selected == Some(prize), theme);
        let name = clipped(
            &capitalised(&game.prizes()[prize]),
            usize::from(widths[1]) - 2,
        );
        let cells = [
            Cell::new(Span::styled(mark.to_string(), theme.accent)),
            Cell::new(Line::styled(format!(" {name}"), style)),
            Cell::new(verdicts::word(&finding, theme)),
            Cell::new(reason),
        ];
        Some((Row::new(cells).height(height), height))
    }

    /// Gives `None` for a `prize` that has yet to open.
    fn finding(self, prize: PrizeIndex, game: &Game) -> Option<Finding> {
        // A tap that crossed with the next ball is judged as of its own.
        if let Some(claim) = self
            .by_phone
            .filter(|claim| claim.prize == prize && claim.on_call.is_some())
            && let Some(calls) = game.calls().get(..claim.completed_at)
        {
            let mut finding = Finding::of_verdict(Verdict::Valid, calls);
            if game.prizes()[prize].pays_jackpot_at(claim.completed_at) {
                finding.reason += "; it wins the jackpot";
            }
            return Some(finding);
        }
        Finding::of_ticket(self.ticket, prize, game)
    }
}

/// Fills the room's screen with the ticket and the one verdict that the host is looking at.
pub fn render_for_room(check: &Check, game: &Game, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let word = verdicts::word(&check.finding, theme);
    let large = (area.height / 5).max(3);
    let shape = Shape::largest(&SHAPES, |shape| {
        let size = shape.ticket_size(game.rules());
        size.width <= area.width && size.height + large + 4 <= area.height
    });
    let heights = [large, 1, shape.ticket_size(game.rules()).height, 3];
    let [verdict, _, ticket, words] = area.layout(&Layout::vertical(heights).flex(Flex::Center));
    Headline::new(&word.content, word.style).render(verdict, buf);
    daubed(check.ticket, shape, game, theme).render(ticket, buf);
    let mut lines = vec![Line::styled(check.title.as_str(), theme.strong)];
    lines.extend(wrapped(&check.sentence(), area.width, word.style));
    Text::from(lines).centered().render(words, buf);
}

fn daubed(id: Id, shape: Shape, game: &Game, theme: &Theme) -> Grid<'static> {
    let tile = |number| Tile::daubed(number, game.calls(), theme.strong, theme);
    Grid::ticket(shape, &id.face(), theme, tile).border(theme.faint)
}

/// The widths of the mark of selection, the prize, the verdict and the reason for it.
fn column_widths(game: &Game, width: u16) -> [u16; 4] {
    let longest = game
        .prizes()
        .listed()
        .iter()
        .map(|listed| Span::raw(listed.to_string()).width())
        .max();
    let name = longest
        .unwrap_or(0)
        .clamp(11, 26)
        .min(usize::from(width) / 3) as u16
        + 2;
    [1, name, 10, width - name - 14]
}

/// Opens the prompt for a claim with `text` in it, so that typing or scanning starts the next claim at once.
fn next_ticket(text: String) -> Action {
    Action::Type(Opening::Ticket, text)
}
