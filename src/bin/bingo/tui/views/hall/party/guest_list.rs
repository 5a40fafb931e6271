//! The list from which the host picks guests to take out.

use std::net::IpAddr;

use crossterm::event::KeyCode::{Char, Down, PageDown, PageUp, Up};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::widgets::{Row, StatefulWidget, Table, TableState, Widget};

use super::PartyAction;
use crate::party::Party;
use crate::text::counted;
use crate::tui::keys::{Keymap, Mode};
use crate::tui::spots::{Spot, Spots};
use crate::tui::theme::Theme;
use crate::tui::views::hall::action::Action;
use crate::tui::widgets::popup::{Popup, WIDEST, text_width};

#[derive(Clone)]
pub enum ListAction {
    Move(isize),
    /// Pick the guest on this line, or stop that.
    Pick(usize),
    /// Pick everyone who came from the same address as the guest at the cursor.
    PickAddress,
}

struct Entry {
    book: u32,
    name: String,
    address: Option<IpAddr>,
    is_picked: bool,
}

/// The guests as they were when the list opened, so that no line moves under the cursor.
pub struct GuestList {
    /// The newest first, but with those from one address together.
    entries: Vec<Entry>,
    cursor: usize,
}

impl GuestList {
    pub fn new(party: &Party) -> Self {
        let guests = Vec::from_iter(party.guests().iter().rev());
        let mut entries = Vec::from_iter(guests.iter().map(|guest| Entry {
            book: guest.book,
            name: guest.name.clone(),
            address: guest.address,
            is_picked: false,
        }));
        entries.sort_by_key(|entry| {
            guests
                .iter()
                .position(|guest| guest.address == entry.address)
        });
        Self { entries, cursor: 0 }
    }

    /// The books of those who are picked, or else of the guest at the cursor.
    fn chosen(&self) -> Vec<u32> {
        let is_any_picked = self.entries.iter().any(|entry| entry.is_picked);
        let lines = self.entries.iter().enumerate();
        let chosen =
            lines.filter(|&(line, entry)| entry.is_picked || !is_any_picked && line == self.cursor);
        chosen.map(|(_, entry)| entry.book).collect()
    }

    #[rustfmt::skip]
    pub fn keymap(&self) -> Keymap<Action> {
        let list = |action| Action::Party(PartyAction::List(action));
        let moves = [(Up, -1), (Down, 1), (PageUp, -10), (PageDown, 10)].map(|(key, step)| (key, list(ListAction::Move(step))));
        Keymap::new()
            .mode(Mode::Question)
            .keys("↑↓", moves, "move", "go to another guest")
            .keys("Space", [(Char(' '), list(ListAction::Pick(self.cursor)))], "pick", "pick this guest, or stop that")
            .key("Tab", list(ListAction::PickAddress), "same address", "pick everyone who came from this guest's address")
            .key("Enter", PartyAction::AskToRemove(self.chosen()).into(), "remove", "take out those who are picked, or else this one")
            .key("Esc", Action::Close, "close", "close this, and take nobody out")
            .on_wheel(list(ListAction::Move(-1)), list(ListAction::Move(1)))
            .on_click(move |spot| match spot {
                Spot::Item(line) => Some(list(ListAction::Pick(line))),
                _ => None,
            })
    }

    pub fn update(&mut self, action: ListAction) {
        match action {
            ListAction::Move(step) => {
                self.cursor = self
                    .cursor
                    .saturating_add_signed(step)
                    .min(self.entries.len() - 1)
            }
            ListAction::Pick(line) => {
                self.cursor = line;
                self.entries[line].is_picked ^= true;
            }
            ListAction::PickAddress => {
                let Entry {
                    address, is_picked, ..
                } = self.entries[self.cursor];
                for entry in self
                    .entries
                    .iter_mut()
                    .filter(|entry| entry.address == address)
                {
                    entry.is_picked = !is_picked;
                }
            }
        }
    }

    pub fn render(&self, area: Rect, buf: &mut Buffer, theme: &Theme) -> Spots {
        let row = |entry: &Entry| {
            let together = self
                .entries
                .iter()
                .filter(|other| other.address == entry.address)
                .count();
            let address = match entry.address {
                Some(address) if together > 1 => format!("{address} ({together} guests)"),
                address => address
                    .map(|address| address.to_string())
                    .unwrap_or_default(),
            };
            let mark = if entry.is_picked { "[x]" } else { "[ ]" };
            Row::new([mark.to_owned(), entry.name.clone(), address])
        };
        let title = format!(
            "Remove {} of {}",
            self.chosen().len(),
            counted(self.entries.len(), "guest")
        );
        let size = Size::new(
            text_width(WIDEST, area),
            (self.entries.len() as u16).min(area.height - 4),
        );
        let popup = Popup::new(&title, size, theme);
        let (place, mut state) = (
            popup.inner(area),
            TableState::new().with_selected(self.cursor),
        );
        popup.render(area, buf);
        let widths = [
            Constraint::Length(3),
            Constraint::Fill(1),
            Constraint::Fill(1),
        ];
        let table =
            Table::new(self.entries.iter().map(row), widths).row_highlight_style(theme.marked);
        StatefulWidget::render(table, place, buf, &mut state);
        place
            .rows()
            .zip((state.offset()..self.entries.len()).map(Spot::Item))
            .collect()
    }
}
