//! Getting a card on a phone: one tap deals it, or the player taps its 24 numbers in.

use bingo::{Card, CardError, Cell, Draft, Rules};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::card::grid;
use super::{DuelTap, agree, button, main_button};
use crate::duel::moves::Move;
use crate::duel::options::GUEST;
use crate::duel::table::Table;
use crate::duel::told::{other_player, ranges};
use crate::formats::card::CELLS;
use crate::text::capitalised;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FormTap {
    Open,
    Close,
    /// Go to the cell that has this index among the 24.
    GoTo(usize),
    Number(u8),
    Erase,
    Random,
}

#[derive(Default)]
pub struct Form {
    /// Row by row, with 0 for an empty cell. The inviter may change the rules under these.
    pub cells: [u8; CELLS],
    cursor: usize,
    /// The cell that the last tap filled, which the cursor has since left.
    just_filled: Option<usize>,
    is_open: bool,
    refusal: Option<CardError>,
}

fn cells_of(draft: Draft) -> [u8; CELLS] {
    let mut numbers = Cell::all().map(|cell| draft.get(cell));
    std::array::from_fn(|_| numbers.next().flatten().unwrap_or(0))
}

impl Form {
    /// A card that was being filled in opens where it was left.
    pub fn new(cells: [u8; CELLS]) -> Self {
        let mut form = Self {
            cells,
            ..Self::default()
        };
        form.is_open = !form.is_blank();
        form.go_to_next_empty();
        form
    }

    fn is_blank(&self) -> bool {
        self.cells == [0; CELLS]
    }

    /// The cells that these `rules` allow.
    fn draft(&self, rules: Rules) -> Draft {
        let mut draft = Draft::new(rules);
        for (cell, number) in Cell::all().zip(self.cells) {
            let _ = draft.set(cell, number.into());
        }
        draft
    }

    fn go_to_next_empty(&mut self) {
        let mut onwards = (self.cursor..CELLS).chain(0..self.cursor);
        self.cursor = onwards
            .find(|&index| self.cells[index] == 0)
            .unwrap_or(self.cursor);
    }

    /// `fill` completes a draft at random.
    pub fn update(&mut self, tap: FormTap, table: &Table, fill: impl FnOnce(Draft) -> Card) {
        let just_filled = self.just_filled.take();
        if matches!(tap, FormTap::Erase) && self.cells[self.cursor] == 0 {
            let before = (0..self.cursor).rfind(|&index| self.cells[index] != 0);
            self.cursor = just_filled.or(before).unwrap_or(self.cursor);
        }
        let (mut draft, cell) = (self.draft(table.rules), Cell::all().nth(self.cursor));
        self.refusal = None;
        match (tap, cell) {
            (FormTap::Open, _) => {
                self.is_open = true;
                if self.is_blank() {
                    (draft, self.cursor) = (
                        table.cards[GUEST].map_or(Draft::new(table.rules), Draft::from),
                        0,
                    );
                }
            }
            (FormTap::Close, _) => self.is_open = false,
            (FormTap::GoTo(index), _) => self.cursor = index.min(CELLS - 1),
            (FormTap::Number(number), Some(cell)) => {
                self.refusal = draft.set(cell, number.into()).err()
            }
            (FormTap::Erase, Some(cell)) => draft.clear(cell),
            (FormTap::Random, _) => draft = fill(draft).into(),
            (FormTap::Number(_) | FormTap::Erase, None) => {}
        }
        self.cells = cells_of(draft);
        if matches!(tap, FormTap::Number(_)) && self.refusal.is_none() {
            self.just_filled = Some(self.cursor);
            self.go_to_next_empty();
        }
    }

    /// `news` is what the other player has done meanwhile.
    pub(super) fn body(&self, table: &Table, news: &str) -> Markup {
        let form = |tap| DuelTap::Form(tap);
        if !self.is_open {
            let nature = table.options.way.nature();
            return html! {
                section #start {
                    h1 { (nature.title) }
                    p { (table.prize.as_ref().map_or(nature.aim.to_owned(), |prize| format!("The first to complete {} wins.", prize.title()))) }
                    (main_button("Deal", &agree(Move::Deal, table)))
                    (button("Choose my own numbers", &form(FormTap::Open)))
                    p.faint role="status" { (news) }
                }
            };
        }
        let draft = self.draft(table.rules);
        let clash = match self.refusal {
            Some(CardError::Repeat { cell, .. }) => Some(cell),
            _ => None,
        };
        let mut cells = Vec::from_iter(Cell::all().enumerate().map(|(index, cell)| {
            let number = draft.get(cell).map(|number| number.to_string()).unwrap_or_default();
            html! {
                button.cell.cursor[index == self.cursor].clash[clash == Some(cell)] type="button" aria-label={ (cell) ": " (number) }
                    aria-current=[(index == self.cursor).then_some("true")] data-tap=(form(FormTap::GoTo(index)).value()) { (number) }
            }
        }));
        cells.insert(CELLS / 2, free_centre());
        let column = Cell::all().nth(self.cursor).map_or(0, Cell::column);
        html! {
            section #form {
                (grid("Your card", None, cells.into_iter()))
                p.refusal[self.refusal.is_some()] role="status" {
                    @match &self.refusal {
                        Some(refusal) => { (capitalised(refusal)) "." }
                        None if draft.numbers().is_empty() => { "Tap " (ranges(table.rules)) "." }
                        None => { (draft.numbers().len()) " of " (CELLS) " filled. " (news) }
                    }
                }
                div.numbers role="group" aria-label="Numbers" {
                    @for number in table.rules.columns()[column].clone() {
                        button.taken[draft.numbers().contains(number)] type="button" data-tap=(form(FormTap::Number(number)).value()) { (number) }
                    }
                }
                div.actions {
                    (button("Back", &form(FormTap::Close)))
                    (button("Erase", &form(FormTap::Erase)))
                    @match draft.card() {
                        Some(card) => (main_button("Ready", &agree(Move::Ready(card), table))),
                        None => (button("Random", &form(FormTap::Random))),
                    }
                }
            }
        }
    }
}

fn free_centre() -> Markup {
    html! { span.cell.free.marked { "FREE" } }
}

/// The card that has been handed in, while the other player has yet to be ready.
pub(super) fn waiting(table: &Table) -> Markup {
    let numbers = table.cards[GUEST]
        .iter()
        .flat_map(|card| card.rows().concat());
    let cell = |number| {
        if number == 0 {
            free_centre()
        } else {
            html! { span.cell { (number) } }
        }
    };
    html! {
        section #waiting {
            p role="status" { b { "You are ready. " } (other_player(table).unwrap_or_default()) }
            (grid("Your card", None, numbers.map(cell)))
            div.actions { (button("Change my card", &DuelTap::Form(FormTap::Open))) }
        }
    }
}
